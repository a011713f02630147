// Reading and writing in tests: anything unexpected fails the test.
#pragma once

#include "format/round_trip.h"
#include "support/support.h"

#include <string.h>

// Every record of the text as a USI line without its "position ", and every error as
// "error ID line N: cause"; a line each. Valid until the next call.
const char *read_with(const char *text, ReadOptions options);
const char *read_all(const char *text);

// The first record. Valid until the next call.
Record *record_of(const char *text);

// The record as it is written, and what that dropped (which may be NULL).
const char *written(const Record *record, Format format, Dropped *dropped);

#define assert_has(text, part) assert_has_at(text, part, __LINE__)
void assert_has_at(const char *text, const char *part, int line);

// 4k4/9/4P4/9/9/9/9/9/9 as a BOD's board, and 2k2/5/2P2/5/5 as a diagram's.
#define BOD_BOARD                                                                                  \
    "  ９ ８ ７ ６ ５ ４ ３ ２ １\n+---------------------------+\n"                       \
    "| ・ ・ ・ ・v玉 ・ ・ ・ ・|一\n| ・ ・ ・ ・ ・ ・ ・ ・ ・|二\n"       \
    "| ・ ・ ・ ・ 歩 ・ ・ ・ ・|三\n| ・ ・ ・ ・ ・ ・ ・ ・ ・|四\n"       \
    "| ・ ・ ・ ・ ・ ・ ・ ・ ・|五\n| ・ ・ ・ ・ ・ ・ ・ ・ ・|六\n"       \
    "| ・ ・ ・ ・ ・ ・ ・ ・ ・|七\n| ・ ・ ・ ・ ・ ・ ・ ・ ・|八\n"       \
    "| ・ ・ ・ ・ ・ ・ ・ ・ ・|九\n+---------------------------+\n"
#define BOD(gote, sente) "後手の持駒：" gote "\n" BOD_BOARD "先手の持駒：" sente "\n"
#define BOD_IS(hands) "sfen 4k4/9/4P4/9/9/9/9/9/9 b " hands " 1\n"

#define EMPTY_ROW "|　　|　　|　　|　　|　　|\n"
#define ROWS                                                                                       \
    "|　　|　　|▽玉|　　|　　|\n" EMPTY_ROW "|　　|　　|▲歩|　　|　　|\n" EMPTY_ROW EMPTY_ROW
#define DIAGRAM "▽持駒:なし\n" ROWS "▲持駒:金\n"
#define DIAGRAM_SFEN "2k2/5/2P2/5/5 b G 1"
#define DIAGRAM_IS "sfen " DIAGRAM_SFEN "\n"

#define OPENING "手合割：平手\n1 ７六歩(77)\n2 ３四歩(33)\n"
#define OPENING_IS "startpos moves 7g7f 3c3d"
