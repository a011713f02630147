// The Japanese words of boards and moves. The `take` functions read folded text (text.h) and move
// past what they find.
#pragma once

#include "format/notation/game_label.h"
#include "rules/record.h"

// A name is read before the game is known, as the board's size comes last.
typedef struct {
    const char *text;
    Kind kind;
    bool is_animal; // of dobutsu
} PieceName;

// NULL if there is none.
const PieceName *piece_name_take(const char **text);

// NO_KIND if the game has no such piece.
Kind piece_name_kind(const Rules *rules, const PieceName *name);

// lishogi writes dobutsu with K, R, B and P for L, G, E and C. Other letters stay as they are.
char dobutsu_letter(char letter);

// A game's letter in either case, with + if promoted; NO_KIND if there is none.
Kind piece_letter_take(const Rules *rules, const char **text);

// 一 to 九; 0 if there is none.
int numeral_take(const char **text);

// A number in digits, or in kanji up to 九十九; -1 if there is none.
int count_take(const char **text);

// A rank's number or letter beside a row, and the blanks round it; 0 if there is none.
int rank_label_take(const char **text);

// The plies of 3手詰 or 3手必至; -1 if there is no such remark.
int length_remark_take(const char **text);

// A square of any board.
typedef struct {
    int file, rank;
} Coordinates;

// 7六, 76, 七六, 7f, 12一.
bool coordinates_take(const char **text, Coordinates *at);

enum { NO_COLOR = -1 };

// ▲☗ or ▽△☖▼ and their likes, and 先手 下手 or 後手 上手: a Color, or NO_COLOR.
int side_mark_take(const char **text);
int side_word_take(const char **text);

// ▼ is gote's by its direction, but some go by its colour and many use it as a bullet.
bool starts_with_dark_gote_mark(const char *text);

// 先手 or 後手.
const char *side_word(Color color);

// ENDING_NONE if there is none.
Ending ending_take(const char **text);

// Starts a comment that stands for a KI2 result line, where Kifu for JS would refuse that line or
// the comments after it.
#define ENDING_COMMENT "【終局】"

// The header that names the game where the board's size does not.
#define HEADER_GAME "ゲーム"
#define HEADER_HANDICAP "手合割"

// The game that a header ゲーム or game names; NULL for any other header.
const Game *header_game(const char *key, const char *value, RuleSettings *settings);
