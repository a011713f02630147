// Sets of squares.
#pragma once

#include "rules/types.h"

__extension__ typedef unsigned __int128 Bitboard;

FORCE_INLINE Bitboard bitboard_of(Square square) {
    return (Bitboard)1 << square;
}

FORCE_INLINE bool bitboard_has(Bitboard set, Square square) {
    return ((square < 64 ? (uint64_t)set : (uint64_t)(set >> 64)) >> (square & 63) & 1) != 0;
}

// The set must not be empty.
FORCE_INLINE Square bitboard_first(Bitboard set) {
    const uint64_t low = (uint64_t)set;
    return __builtin_ctzll(low ? low : (uint64_t)(set >> 64)) + (low ? 0 : 64);
}

// The set must not be empty.
FORCE_INLINE Square bitboard_last(Bitboard set) {
    const uint64_t high = (uint64_t)(set >> 64);
    return (high ? 127 : 63) - __builtin_clzll(high ? high : (uint64_t)set);
}

FORCE_INLINE bool bitboard_has_many(Bitboard set) {
    return (set & (set - 1)) != 0;
}

FORCE_INLINE int bitboard_count(Bitboard set) {
    return __builtin_popcountll((uint64_t)set) + __builtin_popcountll((uint64_t)(set >> 64));
}

FORCE_INLINE Square bitboard_pop(Bitboard *set) {
    const Square square = bitboard_first(*set);
    *set &= *set - 1;
    return square;
}

// Declares `square` and runs the statement for each member. `break` does not leave the loop.
#define FOR_EACH_SQUARE(square, set)                                                               \
    for (Bitboard square##_rest = (set); square##_rest;)                                           \
        for (Square square = bitboard_pop(&square##_rest), square##_once = 1; square##_once;       \
             square##_once = 0)
