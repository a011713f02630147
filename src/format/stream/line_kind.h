// Telling from one line what it is, and so which format it belongs to.
#pragma once

#include "format/notation/names.h"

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

// Takes the line folded, and without blanks at either end.
LineKind line_kind(const char *folded);

// Lines of these kinds are known without folding, and never need it.
bool line_is_verbatim(const char *text);

// 第1問, No.12 and the like, which begin a problem; and ヒント and the like, which follow one.
bool line_is_numbered_title(const char *folded);
bool line_is_hint(const char *folded);

// Moves after 正解, 作意 or 解答, or after USI's "moves".
bool line_is_answer(const char *folded);

// The number that begins the line, if a space or a dot follows it as one does a move's; else -1.
int move_number_of(const char *folded);

// The value of a folded header line with that key, or NULL.
const char *header_value(const char *folded, const char *key);

// The key of a folded header line, if it is one that KIF defines or names the game; else NULL.
const char *known_header_key(const char *folded);

// Where a row of cells has a position: the delimiter is 0 if it has none, or nothing else.
typedef struct {
    char delimiter;
    size_t column;
} PositionCell;
PositionCell position_cell(const char *folded);

// Does a cell hold a position, if quotes are taken for plain characters?
bool has_position_in_cell(const char *text, char delimiter);

// What parts the cells of a row that has a cell "sfen"; 0 if it has none.
char columns_delimiter(const char *text);

// Is it surely one more row of a table with this delimiter, which is 0 outside a table?
bool line_is_plain_row(const char *text, char delimiter);
