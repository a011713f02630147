// The squares that the attacker covers (利き) round the king: enough to see, without making a
// check, where the king could flee from it.
#pragma once

#include "rules/generate.h"
#include "search/heuristics/window.h"

enum { MAX_SLIDERS = 3 * MAX_OF_A_KIND };

typedef struct {
    Bitboard occupied;    // without the king, which shields no square behind it
    Bitboard once, twice; // covered by steps
    Bitboard sliding, sliding_twice;
    int slider_count;
    Square sliders[MAX_SLIDERS];
    Bitboard reach[MAX_SLIDERS];
} AttackMap;

FORCE_INLINE void attack_map_fill(AttackMap *attacks, const Position *pos, Color attacker) {
    const Rules *rules = pos->rules;
    const Square king = pos->king[opponent(attacker)];
    attacks->occupied = position_occupied(pos) ^ rules->bit[king];
    attacks->once = attacks->twice = attacks->sliding = attacks->sliding_twice = 0;
    attacks->slider_count = 0;
    FOR_EACH_SQUARE (from, pos->side[attacker] & rules->at[king].within_three) {
        const Bitboard steps = rules->steps[pos->board[from]][from];
        attacks->twice |= attacks->once & steps;
        attacks->once |= steps;
    }
    FOR_EACH_SQUARE (from, pos->side[attacker] & position_sliders(pos)) {
        const Bitboard reach = piece_attacks(rules, pos->board[from] & ~8, from, attacks->occupied);
        attacks->sliders[attacks->slider_count] = from;
        attacks->reach[attacks->slider_count++] = reach;
        attacks->sliding_twice |= attacks->sliding & reach;
        attacks->sliding |= reach;
    }
}

// The attack map without the piece that is to give check. It serves all that piece's checks.
typedef struct {
    Square origin;
    Bitboard occupied, cover;
    WindowSet room; // the squares round the king that no step covers
    WindowSet defenders;
    int line_count; // of the sliders that cover any of the room
    Square sliders[MAX_SLIDERS];
    WindowSet lines[MAX_SLIDERS];
} Support;

// NO_SQUARE for a drop.
FORCE_INLINE Square origin_of(Move move) {
    return MIN(move_from(move), NO_SQUARE);
}

// The window must be round the king.
FORCE_INLINE void support_fill(Support *support, const AttackMap *attacks, const Position *pos,
                               const Window *window, Square origin) {
    const Rules *rules = pos->rules;
    const Bitboard left = origin == NO_SQUARE ? 0 : rules->steps[pos->board[origin]][origin];
    Bitboard cover = attacks->twice | (attacks->once & ~left);
    const WindowSet room = window_set(window, rules->at[window->centre].around & ~cover);
    int count = 0;
    for (int i = 0; i < attacks->slider_count; i++) {
        const Square slider = attacks->sliders[i];
        Bitboard reach = slider == origin ? 0 : attacks->reach[i];
        if (bitboard_holds(&attacks->reach[i], origin))
            reach |=
                ray_attacks(rules, origin, rules->at[slider].direction[origin], attacks->occupied);
        cover |= reach;
        support->sliders[count] = slider;
        support->lines[count] = window_set(window, reach) & room;
        count += support->lines[count] != 0;
    }
    support->origin = origin;
    support->occupied = attacks->occupied ^ rules->bit[origin];
    support->cover = cover;
    support->room = room;
    support->defenders = window_set(window, pos->side[opponent(pos->turn)]);
    support->line_count = count;
}

typedef struct {
    WindowSet flights;
    bool is_supported, king_can_take; // the checking piece
} CheckEffect;

FORCE_INLINE CheckEffect check_effect(const Support *support, const Position *pos,
                                      const Window *window, Move check) {
    const Rules *rules = pos->rules;
    const Square to = move_to(check);
    const WindowSet arrival = window_set(window, rules->bit[to]);
    const Bitboard reach =
        piece_attacks(rules, position_piece_after(pos, check), to, support->occupied);
    WindowSet flights =
        support->room & (~support->defenders | arrival) & ~window_set(window, reach);
    for (int i = 0; i < support->line_count; i++) {
        const Bitboard shadow = rules->at[to].ray[rules->at[support->sliders[i]].direction[to]];
        flights &= ~support->lines[i] | window_set(window, shadow);
    }
    return (CheckEffect){flights, bitboard_holds(&support->cover, to), (flights & arrival) != 0};
}

FORCE_INLINE int flight_count(CheckEffect effect) {
    return __builtin_popcountll(effect.flights);
}
