// Moves, squares, pieces and hands as people write them.
#pragma once

#include "base/buffer.h"
#include "rules/legality.h"
#include "rules/record.h"

typedef enum {
    NOTATION_JAPANESE, // ▲２二角成, ▽同　銀, ▲５二金打
    NOTATION_USI,      // 8h2b+, 3a2b, G*5b
    NOTATION_WESTERN,  // Bx22+, Sx22, G*52
} Notation;

// Returned by value: `puts(move_text(pos, move, NO_MOVE, notation).text)`.
typedef struct {
    char text[48];
} MoveText;

typedef struct {
    char text[128];
} HandText;

// The move must be legal in `pos`. `previous` is the move that led there, for 同, or NO_MOVE.
MoveText move_text(const Position *pos, Move move, Move previous, Notation notation);

// The moves of a line from `pos`, with spaces between them.
void line_text(const Position *pos, const Move *moves, int count, Notation notation, Buffer *out);

// In whole lines of a few moves. USI stays on one, to be pasted after "moves".
void line_add_wrapped(const Position *pos, const Move *moves, int count, Notation notation,
                      Buffer *out);

// The same after the move `previous`, and cut short with " ..." after `most` moves.
void line_excerpt(const Position *pos, Move previous, const Move *moves, int count, int most,
                  Notation notation, Buffer *out);

// ５二, 5b or 52.
MoveText square_text(const Rules *rules, Square square, Notation notation);

// As in a move: 成銀 or +S.
const char *piece_text(const Rules *rules, Kind kind, Notation notation);

// "金 銀 歩十七" or "なし"; in the other notations "G S 17P" or "-".
HandText hand_text(const Rules *rules, Hand hand, Notation notation);

// 1 to 99: 十七.
MoveText kanji_number(int number);

// As KIF has it: 投了.
const char *ending_text(Ending ending);

typedef enum {
    PARSED_LEGAL,
    PARSED_ILLEGAL,
    PARSED_AMBIGUOUS,       // several pieces fit
    PARSED_NEEDS_PROMOTION, // neither 成 nor 不成 is said; the candidates are those two, in order
    PARSED_NOT_A_MOVE,
} ParseStatus;

enum { MAX_CANDIDATES = 24 };

typedef struct {
    ParseStatus status;
    Move move;       // if legal; if illegal, the move meant, or NO_MOVE if there is no telling
    MoveFault fault; // if illegal
    int candidate_count;
    Move candidates[MAX_CANDIDATES]; // all legal
} ParsedMove;

// One move in any notation, in either width: ５二金, 52金打, 同玉, ▲２二馬(８八), G*5b, G*52,
// Bx22+. Unless it is legal, `error` (which may be NULL) says why and lists the candidates.
ParsedMove move_parse(const Position *pos, Move previous, const char *text, size_t length,
                      Error *error);

// Finds the next move in a text of several: they may be parted by spaces, commas or nothing,
// be numbered, follow 正解 and end in まで3手詰. Sets `*text` to its start and returns its length,
// or 0 at the end.
size_t move_split(const char **text);

// Each takes the whole text, in any notation. NO_SQUARE or NO_KIND if it is not one in this game.
Square square_parse(const Rules *rules, const char *text);
Kind kind_parse(const Rules *rules, const char *text); // 成銀, 全, +S, +s, "promoted silver"

// 金銀歩十七, 桂,歩7, GS17P, なし, - or nothing.
bool hand_parse(const Rules *rules, const char *text, Hand *hand, Error *error);

// For a look at a hand before the game is known.
bool hand_parse_any_game(const char *text, Hand *hand);

// Moves past なし or the like in folded text.
bool hand_none_take(const char **text);

// Moves past what may part the pieces of a hand, in folded text.
void hand_separators_skip(const char **text);
