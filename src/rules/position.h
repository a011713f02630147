// A position is a plain value: copy it, then play a move on the copy.
#pragma once

#include "rules/rules.h"

// Pieces that move alike share a bitboard. A horse is in BISHOPS and in KING_MOVERS.
enum { PAWNS, LANCES, KNIGHTS, SILVERS, BISHOPS, ROOKS, GOLDS, KING_MOVERS, GROUP_COUNT };

typedef struct {
    Bitboard side[2];
    Bitboard group[GROUP_COUNT];
    Bitboard checkers; // of the side to move
    const Rules *rules;
    uint64_t board_key; // the board and the turn, without the hands
    Hand hand[2];
    Color turn;
    uint8_t king[2]; // NO_SQUARE if absent
    Piece board[MAX_SQUARES + 1];
} Position;

#define GOTE_TURN_KEY UINT64_C(0xD6E8FEB86659FD93)

// The same as an assignment, for which compilers pick a string instruction that is slow at this
// size.
FORCE_INLINE void position_copy(Position *to, const Position *from) {
    enum { HALF = sizeof(Position) / 32 * 16 };
    __builtin_memcpy(to, from, HALF);
    __builtin_memcpy((char *)to + HALF, (const char *)from + HALF, sizeof(Position) - HALF);
}

FORCE_INLINE Bitboard position_occupied(const Position *pos) {
    return pos->side[SENTE] | pos->side[GOTE];
}

FORCE_INLINE bool position_in_check(const Position *pos) {
    return pos->checkers != 0;
}

// Identifies the board, the turn and both hands.
FORCE_INLINE uint64_t position_key(const Position *pos) {
    const uint64_t hands =
        pos->hand[SENTE] * 0x9E3779B97F4A7C15U + (pos->hand[GOTE] >> 8) * 0xC2B2AE3D27D4EB4FU;
    return pos->board_key ^ ((hands ^ hands >> 32) * 0x94D049BB133111EBU);
}

// Has a king reached the far rank in a game with the try rule? Then there are no more moves.
FORCE_INLINE bool position_ended_by_try(const Position *pos) {
    const Rules *rules = pos->rules;
    return rules->game.has_try && ((rules->try_rank[SENTE] & rules->bit[pos->king[SENTE]]) ||
                                   (rules->try_rank[GOTE] & rules->bit[pos->king[GOTE]]));
}

// The piece that `move` picks up or drops.
FORCE_INLINE Piece position_mover(const Position *pos, Move move) {
    return move_is_drop(move) ? piece_of(pos->turn, move_dropped(move))
                              : pos->board[move_from(move)];
}

// The piece as it stands after `move`.
FORCE_INLINE Piece position_piece_after(const Position *pos, Move move) {
    return (Piece)(position_mover(pos, move) + (move_promotes(move) ? 8 : 0));
}

// Adds the piece to the bitboards and the key, or takes it out of them.
FORCE_INLINE void position_toggle(Position *pos, Square square, Piece piece) {
    static const uint8_t GROUP_OF[KIND_COUNT] = {0,       PAWNS, LANCES, KNIGHTS,     SILVERS,
                                                 BISHOPS, ROOKS, GOLDS,  KING_MOVERS, GOLDS,
                                                 GOLDS,   GOLDS, GOLDS,  BISHOPS,     ROOKS};
    const Bitboard bit = pos->rules->bit[square];
    pos->side[piece_color(piece)] ^= bit;
    pos->group[GROUP_OF[piece_kind(piece)]] ^= bit;
    pos->group[KING_MOVERS] ^= pos->rules->bit[piece_kind(piece) >= HORSE ? square : NO_SQUARE];
    pos->board_key ^= pos->rules->keys[piece][square];
}

// No bitboard may hold the square. The kings and the checkers are left to the caller.
FORCE_INLINE void position_add(Position *pos, Square square, Piece piece) {
    position_toggle(pos, square, piece);
    pos->board[square] = piece;
}
