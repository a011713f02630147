#include "analysis/brinkmate/ordering.h"

#include "rules/movegen.h"

bool declines_promotion(const Position *pos, Move move) {
    const Kind kind = piece_kind(position_mover(pos, move));
    const Bitboard zone = pos->rules->zone[pos->turn];
    return !move_is_drop(move) && !move_promotes(move) && rules_promotes(pos->rules, kind) &&
           (kind == PAWN || kind == BISHOP || kind == ROOK) &&
           (bitboard_has(zone, move_from(move)) || bitboard_has(zone, move_to(move)));
}

// `cost` is that of the verdict which the mover wants.
static uint8_t corrected(uint8_t cost, const Position *pos, Move move) {
    enum { DECLINING = 4 * COST_DOUBLING };
    return (uint8_t)MIN(cost + DECLINING * declines_promotion(pos, move), UINT8_MAX);
}

int attacks_of(const Position *pos, CostedMove *attacks) {
    Move moves[MAX_MOVES];
    const int count = legal_moves(pos, moves);
    for (int i = 0; i < count; i++)
        attacks[i].move = moves[i];
    estimate_move_costs(pos, pos->turn, 0, attacks, count);
    for (CostedMove *attack = attacks; attack < attacks + count; attack++)
        attack->costs.proof = corrected(attack->costs.proof, pos, attack->move);
    return count;
}

int defences_of(const Position *pos, const Threat *threat, CostedMove *defences) {
    const Color attacker = opponent(pos->turn);
    Move moves[MAX_MOVES];
    int count = 0;
    for (int i = 0, legal = legal_moves(pos, moves); i < legal; i++)
        if (!threat_ignores(threat, moves[i]))
            defences[count++].move = moves[i];
    estimate_move_costs(pos, attacker, threat->has_proof ? threat->touched : 0, defences, count);
    for (CostedMove *defence = defences; defence < defences + count; defence++)
        defence->costs.disproof = corrected(defence->costs.disproof, pos, defence->move);
    return count;
}
