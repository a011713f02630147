#include "search/move_costs.h"

#include "search/heuristics/brinkmate_features.h"
#include "search/heuristics/network.h"

void estimate_move_costs(const Position *pos, Color attacker, Bitboard touched, CostedMove *moves,
                         int count) {
    enum { UNIT = ROW_SCALE * OUTPUT_SCALE / COST_DOUBLING };
    const Network *network = &BRINKMATE_NETWORKS[pos->turn == attacker];
    BrinkView brink;
    brink_view_fill(&brink, pos, attacker, touched);
    Layer scene = {0};
    for (CostedMove *move = moves; move < moves + count; move++) {
        uint16_t features[BRINKMATE_FEATURES];
        move->checks = gives_check(pos, move->move);
        if (brink_features(&brink, move->move, move->checks, features))
            scene = layer_of_scene(network, &brink.view, &brink.scan.window);
        const Estimate outputs = network_outputs(network, &scene, features, BRINKMATE_FEATURES);
        move->costs = (Costs){(uint8_t)MIN(outputs.proof / UNIT, UINT8_MAX),
                              (uint8_t)MIN(outputs.disproof / UNIT, UINT8_MAX)};
    }
}
