// A line of input, and the kinds that it may be of.
#pragma once

#include "base/common.h"

typedef enum {
    // These may stand before a record of any format.
    LINE_TEXT,
    LINE_UNREADABLE, // not text in any encoding that applies
    LINE_REMARK,     // # ...
    LINE_HEADER,     // 作者：...
    LINE_COMMENT,    // * ...
    LINE_BOOKMARK,   // & ...

    // The diagram, BOD, KIF and KI2, which mix freely.
    LINE_SIGNATURE, // #KIF version=2.0
    LINE_HAND,
    LINE_MORE_HAND, // its pieces, run on from the line above
    LINE_TURN,
    LINE_PLAYED, // 手数＝171
    LINE_HANDICAP,
    LINE_BORDER,
    LINE_FILE_LABELS,
    LINE_ROW,
    LINE_PIECES,  // 攻方：２三龍
    LINE_HEADING, // 手数----指手--
    LINE_MOVES,
    LINE_SUMMARY, // まで7手詰
    LINE_VARIATION,
    LINE_NOTE, // under a sheet's main line: 【変化】, イ 同玉は…

    LINE_CSA,
    LINE_PSN,
    LINE_JSON,
    LINE_SFEN,
    LINE_COLUMNS, // a table's first row
    LINE_CELLS,   // a table's row with a position in it
    LINE_EOF,     // of the input
} LineKind;

static inline bool line_is_of_board(LineKind kind) {
    return kind == LINE_ROW || kind == LINE_BORDER || kind == LINE_FILE_LABELS ||
           kind == LINE_PIECES;
}

// Its pointers are valid until a line is dropped.
typedef struct {
    const char *raw;    // as written, with its indentation
    const char *text;   // without blanks at either end
    const char *folded; // the same, folded (text.h) and without a forum's > in front
    size_t length;      // of `text`
    long number;
    LineKind kind;
    bool after_blank;
    bool is_doubtful;   // it may belong to the record before
    int blank_lines;    // before it, as far as a few
    long disputed_line; // the number of a hand that could be this record's or its neighbour's
} Line;
