// How the attacker's pieces surround the king: enough to see, without making a check, where the
// king could flee from it.
#pragma once

#include "rules/generate.h"
#include "search/window.h"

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

// The siege without the piece that is to give check. It serves all that piece's checks.
typedef struct {
    Square origin;
    Bitboard occupied, cover;
    Patch room; // the squares round the king that no step covers
    Patch defenders;
    int line_count; // of the sliders that cover any of the room
    Square sliders[MAX_SLIDERS];
    Patch lines[MAX_SLIDERS];
} Support;

// NO_SQUARE for a drop.
FORCE_INLINE Square origin_of(Move move) {
    return MIN(move_from(move), NO_SQUARE);
}

// The window must be round the king.
FORCE_INLINE void support_survey(Support *support, const Siege *siege, const Position *pos,
                                 const Window *window, Square origin) {
    const Rules *rules = pos->rules;
    const Bitboard left = origin == NO_SQUARE ? 0 : rules->steps[pos->board[origin]][origin];
    Bitboard cover = siege->twice | (siege->once & ~left);
    const Patch room = window_patch(window, rules->at[window->centre].around & ~cover);
    int count = 0;
    for (int i = 0; i < siege->slider_count; i++) {
        const Square slider = siege->sliders[i];
        Bitboard reach = slider == origin ? 0 : siege->reach[i];
        if (bitboard_holds(&siege->reach[i], origin))
            reach |=
                ray_attacks(rules, origin, rules->at[slider].direction[origin], siege->occupied);
        cover |= reach;
        support->sliders[count] = slider;
        support->lines[count] = window_patch(window, reach) & room;
        count += support->lines[count] != 0;
    }
    support->origin = origin;
    support->occupied = siege->occupied ^ rules->bit[origin];
    support->cover = cover;
    support->room = room;
    support->defenders = window_patch(window, pos->side[opponent(pos->turn)]);
    support->line_count = count;
}

typedef struct {
    Patch flights;
    bool is_supported, king_can_take; // the checking piece
} Aftermath;

FORCE_INLINE Aftermath aftermath_of(const Support *support, const Position *pos,
                                    const Window *window, Move check) {
    const Rules *rules = pos->rules;
    const Square to = move_to(check);
    const Patch arrival = window_patch(window, rules->bit[to]);
    const Bitboard reach =
        piece_attacks(rules, position_arriver(pos, check), to, support->occupied);
    Patch flights = support->room & (~support->defenders | arrival) & ~window_patch(window, reach);
    for (int i = 0; i < support->line_count; i++) {
        const Bitboard shadow = rules->at[to].ray[rules->at[support->sliders[i]].direction[to]];
        flights &= ~support->lines[i] | window_patch(window, shadow);
    }
    return (Aftermath){flights, bitboard_holds(&support->cover, to), (flights & arrival) != 0};
}

FORCE_INLINE int flight_count(Aftermath aftermath) {
    return __builtin_popcountll(aftermath.flights);
}
