// The formats and their names.
#pragma once

#include "base/common.h"

typedef enum {
    FORMAT_DIAGRAM,
    FORMAT_BOD,
    FORMAT_SFEN,
    FORMAT_USI,
    FORMAT_KIF, // written in CP932
    FORMAT_KIFU,
    FORMAT_KI2, // written in CP932
    FORMAT_KI2U,
    FORMAT_CSA,  // V2.2
    FORMAT_CSA3, // V3.0
    FORMAT_JKF,
    FORMAT_SHEET,
    FORMAT_SVG,
    FORMAT_HTML,
    FORMAT_SHEET_HTML,
    FORMAT_COUNT
} Format;

const char *format_name(Format format);

// Without the dot.
const char *format_extension(Format format);

// Both are false if there is no such format. Case does not matter.
bool format_named(const char *name, Format *format);
bool format_of_path(const char *path, Format *format);

// False for those that show one position only.
bool format_holds_moves(Format format);

static inline bool format_is_sheet(Format format) {
    return format == FORMAT_SHEET || format == FORMAT_SHEET_HTML;
}

// Begins a sheet, before the number of its version.
#define SHEET_SIGNATURE "#tsume sheet version="

// {0} is the usual.
typedef struct {
    bool nama; // on a sheet, 生 for 不成
} WriteOptions;

// What a record has and its written form has not.
enum {
    DROPPED_MOVES = 1 << 0,
    DROPPED_VARIATIONS = 1 << 1,
    DROPPED_COMMENTS = 1 << 2,
    DROPPED_TIMES = 1 << 3,
    DROPPED_BOOKMARKS = 1 << 4,
    DROPPED_HEADERS = 1 << 5,
    DROPPED_ENDING = 1 << 6,
    DROPPED_MOVE_NUMBER = 1 << 7,
    DROPPED_CHARACTERS = 1 << 8, // those that CP932 lacks, written as 〓
    DROPPED_GAME = 1 << 9,       // where the board's size does not tell it
};
typedef unsigned Dropped;
