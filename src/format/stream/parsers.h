// The formats' parsers. An `extent` function says how many of the next lines make one record; a
// `read` function reads those lines into the builder.
#pragma once

#include "format/csa/csa_headers.h"
#include "format/stream/builder.h"
#include "format/stream/lines.h"
#include "format/text/json.h"

// The diagram, BOD, KIF and KI2, which are parsed as one: `format` is set to the likeliest name.
size_t kif_extent(Lines *lines);
bool kif_read(Builder *builder, Lines *lines, size_t count, Format *format);

// What the head of a CSA file says of all its records. Starts as {0}.
typedef struct {
    DeclaredEncoding encoding;
    CsaVersion version;
    bool goes_on; // the last record ended in a /
} CsaFile;

// csa_settle() is lines_settle(), by the encoding that the file declares.
size_t csa_extent(Lines *lines);
bool csa_settle(Lines *lines, size_t count, CsaFile *file, Error *error);
bool csa_read(Builder *builder, Lines *lines, size_t count, CsaFile *file);

size_t psn_extent(Lines *lines);
bool psn_read(Builder *builder, Lines *lines, size_t count);

// `[position] [sfen] SFEN [moves ...]` or `[position] startpos [moves ...]`, or only
// `moves ...` from the start position; folded.
bool usi_line_read(Builder *builder, const char *text);

// Moves in any notation, as a table's cell has them.
bool move_list_read(Builder *builder, const char *text);

// The lines that one JSON object takes up. It ends `*end` bytes into the text of the last.
size_t json_extent(Lines *lines, size_t *end);

bool jkf_read(Builder *builder, const JsonValue *jkf);

// An object with an "sfen", as `solve --json` writes them.
bool json_row_read(Builder *builder, const JsonValue *row);
