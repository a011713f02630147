// Writing records, alone or as a collection:
//
//     writer_begin(format, &out);
//     for (...) writer_add(format, options, record, index++, &out, &dropped, &error);
//     writer_end(format, &out);
//
// These keep no state, so records may be written on several threads and `out` emptied at any time.
#pragma once

#include "format/format.h"
#include "rules/record.h"

void writer_begin(Format format, Buffer *out);
void writer_end(Format format, Buffer *out);

// `index` counts from 0 within the file. Adds bits to `dropped`. False, with `out` as it was, if
// the format cannot hold the game or memory is short. A format that holds no moves shows the start:
// see record_keep_position().
bool writer_add(Format format, WriteOptions options, const Record *record, long index, Buffer *out,
                Dropped *dropped, Error *error);

// A whole file of one record.
bool record_write(Format format, const Record *record, Buffer *out, Dropped *dropped, Error *error);

// A list such as "comments, times".
void dropped_describe(Dropped dropped, Buffer *out);

// The ▲/▽ diagram of a position, in UTF-8.
void diagram_write(const Position *pos, Buffer *out);
