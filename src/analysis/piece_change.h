// One piece added, removed, moved or exchanged: how a repair alters a diagram, and how twins
// differ.
#pragma once

#include "rules/types.h"

// In place of a square: the hand of the piece's owner.
enum { IN_HAND = NO_SQUARE };

typedef struct {
    Piece before, after; // NO_PIECE before it is added, and after it is removed
    uint8_t from, to;    // the same, unless it is moved
} PieceChange;

typedef enum { PIECE_REMOVED, PIECE_MOVED, PIECE_EXCHANGED, PIECE_ADDED } PieceChangeKind;

static inline PieceChange change_on(Square square, Piece before, Piece after) {
    return (PieceChange){before, after, (uint8_t)square, (uint8_t)square};
}

static inline PieceChange change_of_square(Piece piece, Square from, Square to) {
    return (PieceChange){piece, piece, (uint8_t)from, (uint8_t)to};
}

static inline PieceChangeKind change_kind(PieceChange change) {
    if (change.before == NO_PIECE)
        return PIECE_ADDED;
    if (change.after == NO_PIECE)
        return PIECE_REMOVED;
    return change.from == change.to ? PIECE_EXCHANGED : PIECE_MOVED;
}

// One piece for all that move alike: と, 成香, 成桂 and 成銀 give the gold.
static inline Piece piece_by_movement(Piece piece) {
    const Kind kind = piece_kind(piece);
    return kind >= PRO_PAWN && kind <= PRO_SILVER ? piece_of(piece_color(piece), GOLD) : piece;
}
