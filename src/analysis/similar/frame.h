// The board as it is seen from the defender's king, with the attacker playing up. Squares, pieces
// and moves then look the same wherever a problem stands, and whichever side attacks.
#pragma once

#include "analysis/piece_change.h"
#include "analysis/similar/corpus.h"

typedef struct {
    const Rules *rules;
    Square king;
    Color attacker;
    int right, down; // 1, or -1 where the frame runs against the board
} Frame;

// Without a mirror image, or also with one. That would reverse the pieces of a one-row game.
static inline int frame_orientations(const Rules *rules) {
    return rules->game.ranks > 1 ? 2 : 1;
}

static inline Frame frame_at(const Rules *rules, Square king, Color attacker, bool mirrored) {
    const int down = attacker == SENTE ? 1 : -1;
    return (Frame){rules, king, attacker, mirrored ? -down : down, down};
}

static inline Frame frame_of(const Position *pos, Color attacker, bool mirrored) {
    return frame_at(pos->rules, pos->king[opponent(attacker)], attacker, mirrored);
}

// About the square on which the king is mated.
static inline Frame frame_of_mate(const CorpusEntry *entry, bool mirrored) {
    return frame_at(entry->pos.rules, entry->mated_on, entry->attacker, mirrored);
}

static inline Step frame_step(const Frame *frame, Square square) {
    const Rules *rules = frame->rules;
    return (Step){(int8_t)(frame->right * (rules->column[square] - rules->column[frame->king])),
                  (int8_t)(frame->down * (rules->row[square] - rules->row[frame->king]))};
}

// The square of `to` that is what `square` is to `from`; NO_SQUARE if that is off the board.
static inline Square frame_carry(const Frame *from, const Frame *to, Square square) {
    const Rules *rules = to->rules;
    const Step step = frame_step(from, square);
    return square_at(rules, rules->game.files - rules->column[to->king] - to->right * step.right,
                     1 + rules->row[to->king] + to->down * step.down);
}

// Sente's, if it is the attacker's.
static inline Piece frame_piece(const Frame *frame, Piece piece) {
    const Color color = piece_color(piece) == frame->attacker ? SENTE : GOTE;
    return piece == NO_PIECE ? NO_PIECE : piece_of(color, piece_kind(piece));
}

// The same number for pieces that move alike and stand alike.
static inline uint32_t frame_code(const Frame *frame, Piece piece, Square square) {
    const Step step = frame_step(frame, square);
    return (uint32_t)(piece_by_movement(frame_piece(frame, piece)) | (uint8_t)step.right << 8 |
                      (uint8_t)step.down << 16);
}

// The same for a move, counted from 1 at the end of the entry's line. It holds what a score sheet
// does: the piece, where it goes, 打 and 成.
static inline uint32_t frame_closing_code(const Frame *frame, const Corpus *corpus,
                                          const CorpusEntry *entry, int from_end) {
    const size_t place = entry->first_move + (size_t)(entry->plies - from_end);
    const Move move = corpus->moves[place];
    return frame_code(frame, corpus->movers[place], move_to(move)) |
           (uint32_t)move_is_drop(move) << 24 | (uint32_t)move_promotes(move) << 25;
}
