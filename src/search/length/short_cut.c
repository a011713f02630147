// A short cut takes a tenth of the nodes from the position where it begins that it takes from the
// start, and its proof number stays low. So all the positions are searched in step, up to a proof
// number that rises.
#include "search/length/short_cut.h"

#include "rules/movegen.h"
#include "search/table/lookup.h"

enum { FIRST_PROOF = 256, LAST_PROOF = 4000, TURN_NODES = 500, LEAST_PLIES = 5 };

static bool mates_within(LengthOracle *oracle, const Position *pos, int plies, uint32_t most_proof,
                         uint64_t last_node) {
    Prover *prover = oracle->prover;
    const Query query = query_of(pos, oracle->attacker, plies, oracle->counting);
    Result result = tt_probe(prover->table, &query);
    while (result.verdict == VERDICT_UNKNOWN && result.proof < most_proof &&
           prover_nodes(prover) < last_node && prover->stop == STOP_NONE)
        result = prover_settle(prover, pos, oracle->attacker, &query, TURN_NODES);
    return result.verdict == VERDICT_MATE && oracle_within(oracle, pos, plies);
}

bool line_has_short_cut(LengthOracle *oracle, const Position *start, const Move *line, int plies,
                        uint64_t nodes) {
    const uint64_t last_node = prover_nodes(oracle->prover) + nodes;
    for (uint32_t most_proof = FIRST_PROOF; most_proof <= LAST_PROOF;
         most_proof += most_proof / 2) {
        Position pos = *start;
        for (int ply = 0; plies - ply >= LEAST_PLIES; position_play(&pos, line[ply++]))
            if (pos.turn == oracle->attacker &&
                mates_within(oracle, &pos, plies - ply - 2, most_proof, last_node))
                return true;
    }
    return false;
}
