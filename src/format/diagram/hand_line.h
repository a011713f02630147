// What one line says about the hands (持駒), as people write it. All take folded text.
#pragma once

#include "format/notation/side_words.h"
#include "format/stream/line.h"

typedef enum {
    HAND_ABSENT,
    HAND_DOUBTFUL,  // pieces that cannot be read as a hand: an error, unless the hand is given too
    HAND_MENTIONED, // in a title, or as 先手: 桂, which could be a player
    HAND_LABELLED,  // the line is a hand and nothing else
} HandCertainty;

typedef struct {
    Owner owner;
    bool may_be_name;   // it has no word for a hand
    bool has_odd_label; // not 持駒 as programs write it
    const char *value;  // the pieces, and whatever follows them
} HandLine;

// A hand that begins the text.
bool hand_line_parse(const char *folded, HandLine *hand);

// The other side's hand, where it follows a first on the line.
bool starts_other_hand(const char *text, HandLine *hand);

typedef struct {
    HandCertainty certainty;
    int count; // a third is there only to be refused
    HandLine hands[3];
    // Of a doubtful hand: its pieces are set off after other words, which may name the defender.
    bool has_unknown_label, may_be_defenders;
} LineHands;

// A quick look, also at text that is not folded: false if it has no word for a hand.
bool may_mention_hand(const char *text);

// Every hand in a line of any kind: its own, in a caption, beside a row or after a list of pieces.
LineHands line_hands(const char *folded, LineKind kind);

// Where hands are written beside a row of the board; NULL where there is none.
typedef struct {
    const char *left, *right;
} RowHands;
RowHands row_hands(const char *row);

// The length of a hand's value without what closes the phrase: a bracket, です。, (3手詰), the
// other hand or a row.
size_t hand_value_length(const char *value);

// 残り全部 and the like.
bool hand_value_is_rest(const char *value);

// Does it begin with a piece, なし or 残り? And is it a hand's whole value, which may be blank?
bool starts_like_hand(const char *text);
bool is_hand_value(const char *value);

// 3手詰, 後手番, a hint, the author, or (5分で初段).
bool is_closing_remark(const char *text);

// Is the text nothing but a hand's value, as where a long hand runs on?
bool is_bare_hand(const char *folded);

// Where the pieces that end the text begin, or NULL. A move (52金) is not among them.
const char *trailing_pieces(const char *folded);
