// A record's moves as the paragraphs of a submission sheet (投稿用紙), for its text and its page.
#pragma once

#include "format/sheet/marks.h"
#include "format/stream/printers.h"

typedef enum {
    SECTION_MAIN_LINE,
    SECTION_VARIATIONS,  // other moves of the defender
    SECTION_TRIES,       // other moves of the attacker that end in 不詰
    SECTION_OTHER_LINES, // the rest of the attacker's
    SECTION_REMARKS,
    SECTION_COUNT
} SheetSection;

const char *section_name(SheetSection section);

// What a reader of English needs beside that name. The gloss is "" in Japanese.
const char *section_english(SheetSection section);
const char *section_gloss(SheetSection section);

// Within a paragraph's text: where a line may break, what encloses a mark, and what begins a
// comment, which runs to the end.
#define SHEET_BREAK "\x1F"
#define SHEET_MARK "\x01"
#define SHEET_COMMENT "\x02"

typedef struct {
    SheetSection section;
    Mark mark; // of the move that it gives another for, or NO_MARK
    Buffer text;
} Paragraph;

// Starts as {0}. A mark stands in a paragraph before any paragraph that it heads.
typedef struct {
    Paragraph *paragraphs;
    int count;
    size_t capacity;
} SheetLayout;

// False, with the printer's error set, if memory is short or the letters run out.
bool sheet_lay_out(SheetLayout *layout, Printer *printer);
void sheet_layout_free(SheetLayout *layout);
