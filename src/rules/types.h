// Colours, pieces, squares and moves.
#pragma once

#include "base/common.h"

typedef enum { SENTE, GOTE } Color;

// A small game reuses these slots and gives them its own steps: see game.c.
enum {
    NO_KIND,
    PAWN,
    LANCE,
    KNIGHT,
    SILVER,
    BISHOP,
    ROOK,
    GOLD, // PAWN to GOLD can be held in hand
    KING,
    PRO_PAWN,
    PRO_LANCE,
    PRO_KNIGHT,
    PRO_SILVER,
    HORSE,
    DRAGON,
    KIND_COUNT = 16
};
typedef int Kind;

// A kind and its owner; 0 on an empty square.
typedef uint8_t Piece;
enum { NO_PIECE = 0, PIECE_COUNT = 32 };

// Counted in SFEN order: along the top rank from its left, then down.
typedef int Square;
enum { MAX_SQUARES = 81, NO_SQUARE = MAX_SQUARES };

// Bits 0-6: the destination. 7-13: the origin, or DROP_ORIGIN plus a kind. 14: promotion.
typedef uint16_t Move;
enum { NO_MOVE = 0, MOVE_PASS = 1 << 7 | 1, DROP_ORIGIN = 96, MOVE_PROMOTES = 1 << 14 };

// No position within the piece limits of hand.h has more legal moves.
enum { MAX_MOVES = 1536 };

FORCE_INLINE Color opponent(Color color) {
    return (Color)(color ^ 1);
}

FORCE_INLINE bool kind_is_promoted(Kind kind) {
    return kind > KING;
}

FORCE_INLINE Kind kind_promoted(Kind kind) {
    return kind + 8;
}

FORCE_INLINE Kind kind_unpromoted(Kind kind) {
    return kind == KING ? KING : kind & 7;
}

FORCE_INLINE Piece piece_of(Color color, Kind kind) {
    return (Piece)(color << 4 | kind);
}

FORCE_INLINE Kind piece_kind(Piece piece) {
    return piece & 15;
}

FORCE_INLINE Color piece_color(Piece piece) {
    return (Color)(piece >> 4);
}

FORCE_INLINE Move move_on_board(Square from, Square to, bool promotes) {
    return (Move)(to | from << 7 | (promotes ? MOVE_PROMOTES : 0));
}

FORCE_INLINE Move move_drop(Kind kind, Square to) {
    return (Move)(to | (DROP_ORIGIN + kind) << 7);
}

FORCE_INLINE Square move_to(Move move) {
    return move & 127;
}

FORCE_INLINE Square move_from(Move move) {
    return move >> 7 & 127;
}

FORCE_INLINE bool move_is_drop(Move move) {
    return move_from(move) >= DROP_ORIGIN;
}

FORCE_INLINE Kind move_dropped(Move move) {
    return move_from(move) - DROP_ORIGIN;
}

FORCE_INLINE bool move_promotes(Move move) {
    return (move & MOVE_PROMOTES) != 0;
}
