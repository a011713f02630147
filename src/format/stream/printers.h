// The formats' writers, all in UTF-8. Each adds to `dropped` what only it can tell; writer.c knows
// the rest. Those that return false have set `error`.
#pragma once

#include "format/format.h"
#include "rules/record.h"

typedef struct {
    const Record *record;
    long index; // within the file
    Buffer *out;
    Dropped dropped;
    Error *error;
    WriteOptions options;
    bool names_rest; // a board has 残り全部 for such a hand
} Printer;

bool diagram_print(Printer *printer);
bool bod_print(Printer *printer);
bool sfen_print(Printer *printer);
bool usi_print(Printer *printer);
bool kif_print(Printer *printer);
bool ki2_print(Printer *printer);
bool csa_print(Printer *printer);
bool csa3_print(Printer *printer);
bool jkf_print(Printer *printer);
bool sheet_print(Printer *printer);
bool sheet_html_print(Printer *printer);
bool svg_print(Printer *printer);
bool html_print(Printer *printer);

// What stands before and after a page's records.
void html_begin(Buffer *out);
void html_end(Buffer *out);
void sheet_html_begin(Buffer *out);

// The headers, then the board or (if `may_name`) the name of the start, as KIF and KI2 begin.
void bod_print_head(Printer *printer, bool may_name);

// Each line of the text, after the prefix.
void lines_print(Buffer *out, const char *prefix, const char *text);

// For each node, the seconds that its side has used so far; to be freed. NULL if the record has no
// times, or if memory is short, which fails `out`.
int64_t *clock_totals(Printer *printer);

// False, naming the format and the game, for dobutsu and for boards wider than `files`.
bool has_csa_codes(const Printer *printer, const char *format, int files);
