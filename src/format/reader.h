// Reading records one at a time, in whatever format the content turns out to be. Memory stays flat
// however long the input, and a line of SFEN or of a table is answered without waiting for the
// next.
#pragma once

#include "format/read_options.h"

typedef struct Reader Reader;

// The descriptor is not closed, and the text is not copied. NULL, with the reason, if memory is
// short or the encoding is unknown.
Reader *reader_open(int descriptor, const ReadOptions *options, Error *error);
Reader *reader_open_text(const char *text, size_t length, const ReadOptions *options, Error *error);
void reader_close(Reader *reader);

typedef enum {
    READ_RECORD,
    READ_ERROR, // one record is bad, and reading can go on; a failed read() is followed by READ_END
    READ_END,
} ReadStatus;

// `record` is {0} or an earlier record, whose memory is reused. After READ_ERROR, `error` has the
// line and the cause, and only record_id(), record_title() and `line` of the record mean anything.
// An input with nothing in it gives READ_END at once.
ReadStatus reader_next(Reader *reader, Record *record, Error *error);

// The format of what reader_next() last gave. A table's rows and JSON rows count as FORMAT_SFEN,
// and PSN as FORMAT_KIF.
Format reader_format(const Reader *reader);

// Did reading break off before the end of the input?
bool reader_broke_off(const Reader *reader);

// How much input has been used, for a progress bar.
uint64_t reader_offset(const Reader *reader);

// The first record of a text; to have none is an error.
bool record_parse(Record *record, const char *text, const ReadOptions *options, Error *error);
