// Pieces in hand (持駒): a byte for each kind, so that hands add, subtract and compare as numbers.
#pragma once

#include "rules/types.h"

typedef uint64_t Hand;

// The most pieces of one kind that a position may have, board and hands together.
enum { MAX_PAWNS = 99, MAX_OF_A_KIND = 15 };

#define HAND_GUARDS UINT64_C(0x8080808080808080)

FORCE_INLINE Hand hand_of(Kind kind) {
    return (Hand)1 << 8 * kind;
}

FORCE_INLINE int hand_count(Hand hand, Kind kind) {
    return (int)(hand >> 8 * kind & 0xFF);
}

FORCE_INLINE Hand hand_with_count(Hand hand, Kind kind, int count) {
    return (hand & ~(0xFF * hand_of(kind))) | (Hand)count * hand_of(kind);
}

// Does `hand` hold at least everything in `other`?
FORCE_INLINE bool hand_covers(Hand hand, Hand other) {
    return ((hand - other) & HAND_GUARDS) == 0;
}

// All ones in the byte of each kind of which `hand` has at least as many as `other`.
FORCE_INLINE Hand hand_mask_at_least(Hand hand, Hand other) {
    return ((((hand | HAND_GUARDS) - other) & HAND_GUARDS) >> 7) * 0xFF;
}

// All ones in the byte of each kind that `hand` lacks.
FORCE_INLINE Hand hand_mask_missing(Hand hand) {
    return hand_mask_at_least(0, hand);
}

FORCE_INLINE Hand hand_max(Hand a, Hand b) {
    return b ^ ((a ^ b) & hand_mask_at_least(a, b));
}

FORCE_INLINE Hand hand_min(Hand a, Hand b) {
    return a ^ ((a ^ b) & hand_mask_at_least(a, b));
}

// What `hand` has beyond `other`, kind by kind.
FORCE_INLINE Hand hand_beyond(Hand hand, Hand other) {
    return hand - hand_min(hand, other);
}

FORCE_INLINE int hand_total(Hand hand) {
    return (int)(hand * UINT64_C(0x0101010101010101) >> 56);
}

// The kinds in the order that SFEN and diagrams write them.
static const Kind HAND_ORDER[] = {ROOK, BISHOP, GOLD, SILVER, KNIGHT, LANCE, PAWN};
