// Going through a position's checks without playing them.
#pragma once

#include "search/heuristics/attack_map.h"

typedef struct {
    const AttackMap *attacks;
    Window window;
    Support support; // for the piece that gave the last check
} CheckScan;

FORCE_INLINE void check_scan_begin(CheckScan *scan, AttackMap *attacks, const Position *pos,
                                   Move first) {
    attack_map_fill(attacks, pos, pos->turn);
    scan->attacks = attacks;
    scan->window = window_round(pos->rules, pos->turn, pos->king[opponent(pos->turn)]);
    support_fill(&scan->support, attacks, pos, &scan->window, origin_of(first));
}

FORCE_INLINE CheckEffect check_scan_effect(CheckScan *scan, const Position *pos, Move check) {
    if (origin_of(check) != scan->support.origin)
        support_fill(&scan->support, scan->attacks, pos, &scan->window, origin_of(check));
    return check_effect(&scan->support, pos, &scan->window, check);
}

// Might a pawn drop be missing from the checks because it would mate (打ち歩詰め)?
FORCE_INLINE bool checking_pawn_is_banned(const Position *pos, const Move *checks,
                                          const Move *end) {
    const Color us = pos->turn;
    const Bitboard front = pos->rules->at[pos->king[opponent(us)]].pawn_sources[us];
    if (!hand_count(pos->hand[us], PAWN) || !(front & ~position_occupied(pos)) ||
        pawn_drop_doubles(pos, us, bitboard_first(front)))
        return false;
    while (end > checks && end[-1] != move_drop(PAWN, bitboard_first(front)))
        end--;
    return end == checks;
}
