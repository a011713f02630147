// What a move's text says, and which moves that fits. Reading and writing share one test of fit,
// so whatever is written is read back as the same move.
#pragma once

#include "format/notation/names.h"
#include "format/notation/notation.h"

typedef enum { ANY_SIDE, FROM_LEFT, FROM_RIGHT, STRAIGHT } Approach; // 左 右 直
typedef enum { ANY_MOTION, FORWARD, SIDEWAYS, BACKWARD } Motion;     // 上 寄 引

typedef struct {
    Square to, from; // `from` may be NO_SQUARE
    Kind kind;       // before the move; with `from`, also after it
    bool drops, stays_on_board;
    Approach approach;
    Motion motion;
    Setting promotion;
} MovePattern;

// The mover's pieces of that kind that reach the square, pinned ones too.
Bitboard pieces_reaching(const Position *pos, Kind kind, Square to);

Motion motion_of(const Position *pos, Square from, Square to);

// Those of the pieces that the pattern's approach and motion describe.
Bitboard pattern_filter(const Position *pos, const MovePattern *pattern, Bitboard pieces);

ParsedMove pattern_resolve(const Position *pos, const MovePattern *pattern);

// A move that is fully spelt out: legal, or illegal with its fault.
ParsedMove move_judged(const Position *pos, Move move);

// Reads one move from folded text and moves past it; `error` is set unless it is legal.
ParsedMove move_take(const Position *pos, Move previous, const char **text, Error *error);

// Moves past a Japanese move of whatever game, without its side's mark.
bool japanese_move_take(const char **text);

// These move past the label of an answer (正解：, 作意, 【解答】), and past まで or 迄, in folded
// text.
bool answer_label_take(const char **text);
bool summary_word_take(const char **text);

// Past what magazines put between moves: commas, arrows, and marks such as (イ) for a variation.
void skip_between_moves(const char **text);

// Does the folded text begin with a whole Japanese move, of whatever game?
bool starts_with_japanese_move(const char *text);

// Do the moves that begin the folded text run on into a sentence, as in ▲５二金が好手?
bool is_prose_after_move(const char *text);

// Without the side's mark: as in KI2 (５二金右, 打 only where needed), and as in KIF (５二金(41)).
MoveText move_text_ki2(const Position *pos, Move move, Move previous);
MoveText move_text_kif(const Position *pos, Move move, Move previous);

// As in magazines: 52金右, 同玉, and with `nama` 23銀生. A board of over nine files keeps 10一.
MoveText move_text_magazine(const Position *pos, Move move, Move previous, bool nama);
MoveText square_text_magazine(const Rules *rules, Square square);

// Could the move, which must be legal, have promoted, and did not?
bool move_declines_promotion(const Position *pos, Move move);

// Does it go where `previous` went (同)?
static inline bool move_retakes(Move move, Move previous) {
    return previous != NO_MOVE && previous != MOVE_PASS && move_to(previous) == move_to(move);
}
