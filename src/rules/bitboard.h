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

// The same for a set in memory, of which it reads one word.
FORCE_INLINE bool bitboard_holds(const Bitboard *set, Square square) {
    const size_t half = (size_t)square / 64 ^ (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
    uint64_t word = 0;
    __builtin_memcpy(&word, (const char *)set + half * sizeof word, sizeof word);
    return (word >> (square & 63) & 1) != 0;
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

// A walk over a set, a word at a time: compilers make slow code for arithmetic on 128 bits.
typedef struct {
    uint64_t word, next_word;
    Square base;
} SquareWalk;

FORCE_INLINE SquareWalk walk_of(Bitboard set) {
    return (SquareWalk){(uint64_t)set, (uint64_t)(set >> 64), 0};
}

FORCE_INLINE bool walk_goes_on(SquareWalk *walk) {
    if (walk->word)
        return true;
    *walk = (SquareWalk){walk->next_word, 0, 64};
    return walk->word != 0;
}

// Declares `square` and runs the statement for each member. `break` does not leave the loop.
#define FOR_EACH_SQUARE(square, set)                                                               \
    for (SquareWalk square##_walk = walk_of(set); walk_goes_on(&square##_walk);                    \
         square##_walk.word &= square##_walk.word - 1)                                             \
        for (Square square = square##_walk.base + __builtin_ctzll(square##_walk.word),             \
                    square##_once = 1;                                                             \
             square##_once; square##_once = 0)
