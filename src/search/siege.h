// How the attacker's pieces surround the king: enough to see, without making a check, where the
// king could flee from it.
#pragma once

#include "rules/generate.h"

enum { MAX_SLIDERS = 3 * MAX_OF_A_KIND };

typedef struct {
    Bitboard occupied;    // without the king, which shields no square behind it
    Bitboard once, twice; // covered by steps
    Bitboard sliding, sliding_twice;
    int slider_count;
    Square sliders[MAX_SLIDERS];
    Bitboard reach[MAX_SLIDERS];
} Siege;

FORCE_INLINE void siege_survey(Siege *siege, const Position *pos, Color attacker) {
    const Rules *rules = pos->rules;
    const Square king = pos->king[opponent(attacker)];
    siege->occupied = position_occupied(pos) ^ rules->bit[king];
    siege->once = siege->twice = siege->sliding = siege->sliding_twice = 0;
    siege->slider_count = 0;
    FOR_EACH_SQUARE (from, pos->side[attacker] & rules->at[king].within_three) {
        const Bitboard steps = rules->steps[pos->board[from]][from];
        siege->twice |= siege->once & steps;
        siege->once |= steps;
    }
    FOR_EACH_SQUARE (from, pos->side[attacker] & position_sliders(pos)) {
        const Bitboard reach = piece_attacks(rules, pos->board[from] & ~8, from, siege->occupied);
        siege->sliders[siege->slider_count] = from;
        siege->reach[siege->slider_count++] = reach;
        siege->sliding_twice |= siege->sliding & reach;
        siege->sliding |= reach;
    }
}

// What the attacker covers after the check: exact on the squares round the king.
FORCE_INLINE Bitboard siege_cover_after(const Siege *siege, const Position *pos, Move check) {
    const Rules *rules = pos->rules;
    const Square from = move_is_drop(check) ? NO_SQUARE : move_from(check);
    const Square to = move_to(check);
    const Bitboard changed = rules->bit[from] | rules->bit[to];
    const Bitboard occupied = (siege->occupied | changed) ^ rules->bit[from];
    const Bitboard left = move_is_drop(check) ? 0 : rules->steps[pos->board[from]][from];
    Bitboard cover = siege->twice | (siege->once & ~left) |
                     piece_attacks(rules, position_arriver(pos, check), to, occupied);
    for (int i = 0; i < siege->slider_count; i++) {
        const Square slider = siege->sliders[i];
        if (slider != from)
            cover |= siege->reach[i] & changed
                         ? piece_attacks(rules, pos->board[slider] & ~8, slider, occupied)
                         : siege->reach[i];
    }
    return cover;
}

FORCE_INLINE Bitboard siege_flights(const Position *pos, Move check, Bitboard cover) {
    const Color defender = opponent(pos->turn);
    return pos->rules->at[pos->king[defender]].around & ~cover &
           (~pos->side[defender] | pos->rules->bit[move_to(check)]);
}
