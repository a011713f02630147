// Which pieces cover which squares (利き).
#pragma once

#include "rules/position.h"

// The squares along one ray, up to and including the first that is occupied.
FORCE_INLINE Bitboard ray_attacks(const Rules *rules, Square from, int direction,
                                  Bitboard occupied) {
    const Bitboard ray = rules->at[from].ray[direction];
    const Bitboard blockers = ray & occupied;
    if (direction >= RIGHT)
        return ray & (blockers ^ (blockers - 1));
    // Square 0 has no rays toward lower squares, so it can stand for "no blocker".
    return ray ^ rules->at[bitboard_last(blockers | 1)].ray[direction];
}

FORCE_INLINE Bitboard lance_attacks(const Rules *rules, Color color, Square from,
                                    Bitboard occupied) {
    return color == SENTE ? ray_attacks(rules, from, UP, occupied)
                          : ray_attacks(rules, from, DOWN, occupied);
}

ONE_COPY Bitboard bishop_attacks(const Rules *rules, Square from, Bitboard occupied) {
    return ray_attacks(rules, from, UP_LEFT, occupied) |
           ray_attacks(rules, from, UP_RIGHT, occupied) |
           ray_attacks(rules, from, DOWN_LEFT, occupied) |
           ray_attacks(rules, from, DOWN_RIGHT, occupied);
}

ONE_COPY Bitboard rook_attacks(const Rules *rules, Square from, Bitboard occupied) {
    return ray_attacks(rules, from, UP, occupied) | ray_attacks(rules, from, LEFT, occupied) |
           ray_attacks(rules, from, RIGHT, occupied) | ray_attacks(rules, from, DOWN, occupied);
}

FORCE_INLINE Bitboard piece_attacks(const Rules *rules, Piece piece, Square from,
                                    Bitboard occupied) {
    const Bitboard steps = rules->steps[piece][from];
    const Kind kind = piece_kind(piece);
    if (!(1U << kind & (1U << LANCE | 1U << BISHOP | 1U << ROOK | 1U << HORSE | 1U << DRAGON)))
        return steps;
    if (kind == LANCE)
        return lance_attacks(rules, piece_color(piece), from, occupied);
    return steps | ((kind & 7) == BISHOP ? bishop_attacks(rules, from, occupied)
                                         : rook_attacks(rules, from, occupied));
}

// The ray that starts beside `from` and passes through `toward`; empty if they are not in line.
FORCE_INLINE Bitboard ray_through(const Rules *rules, Square from, Square toward) {
    return rules->at[from].ray[rules->at[from].direction[toward]];
}

// The squares strictly between two; empty if they are not in line.
FORCE_INLINE Bitboard squares_between(const Rules *rules, Square a, Square b) {
    return ray_through(rules, a, b) & ray_through(rules, b, a);
}

FORCE_INLINE Bitboard position_sliders(const Position *pos) {
    return pos->group[LANCES] | pos->group[BISHOPS] | pos->group[ROOKS];
}

// The sliders of `color` that would reach `target` on an empty board.
FORCE_INLINE Bitboard snipers_of(const Position *pos, Color color, Square target) {
    const SquareTables *at = &pos->rules->at[target];
    return ((at->diagonals & pos->group[BISHOPS]) | (at->orthogonals & pos->group[ROOKS]) |
            (at->ray[color == SENTE ? DOWN : UP] & pos->group[LANCES])) &
           pos->side[color];
}

FORCE_INLINE Bitboard step_attackers(const Position *pos, Color color, Square target) {
    const SquareTables *at = &pos->rules->at[target];
    return ((at->pawn_sources[color] & pos->group[PAWNS]) |
            (at->knight_sources[color] & pos->group[KNIGHTS]) |
            (at->silver_sources[color] & pos->group[SILVERS]) |
            (at->gold_sources[color] & pos->group[GOLDS]) |
            (at->around & pos->group[KING_MOVERS])) &
           pos->side[color];
}

// The pieces of `color` that cover `target`, pinned or not, if `occupied` were what blocks sliders.
FORCE_INLINE Bitboard attackers_of(const Position *pos, Color color, Square target,
                                   Bitboard occupied) {
    Bitboard attackers = step_attackers(pos, color, target);
    FOR_EACH_SQUARE (sniper, snipers_of(pos, color, target))
        attackers |=
            pos->rules
                ->bit[squares_between(pos->rules, target, sniper) & occupied ? NO_SQUARE : sniper];
    return attackers;
}

// The pieces, of either side, that stand alone between the king of `color` and an enemy slider.
FORCE_INLINE Bitboard king_blockers(const Position *pos, Color color) {
    const Square king = pos->king[color];
    Bitboard blockers = 0;
    if (king == NO_SQUARE)
        return blockers;
    FOR_EACH_SQUARE (sniper, snipers_of(pos, opponent(color), king)) {
        const Bitboard between = squares_between(pos->rules, king, sniper) & position_occupied(pos);
        if (!bitboard_has_many(between))
            blockers |= between;
    }
    return blockers;
}

// The pieces that check the king of `color`.
FORCE_INLINE Bitboard checkers_of(const Position *pos, Color color) {
    const Square king = pos->king[color];
    return king == NO_SQUARE ? 0 : attackers_of(pos, opponent(color), king, position_occupied(pos));
}
