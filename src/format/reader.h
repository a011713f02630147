// Reading records one at a time, in whatever format the content turns out to be. Memory stays flat
// however long the input, and a line of SFEN or of a table is answered without waiting for the
// next.
#pragma once

#include "format/format.h"
#include "rules/record.h"

// Input past these is refused.
enum {
    MAX_LINE_BYTES = 16 << 20, // a whole JKF record may be one line
    MAX_RECORD_BYTES = 16 << 20,
    MAX_RECORD_LINES = 4000000, // each takes memory, however short
    MAX_RECORD_PLIES = 50000,   // of one line of play
    MAX_RECORD_HEADERS = 1000,
    MAX_VARIATIONS = 1000, // of one move
};

// A start with the waiting side in check cannot be searched, but moves can still be shown from it.
// A reader for playback lets it pass with a note, provided that there are moves.
typedef enum { PLAYBACK_NONE, PLAYBACK_OWN_MOVES, PLAYBACK_OTHER_MOVES } Playback;

// {0} gives the defaults.
typedef struct {
    const Game *game;      // NULL: as the input says, or else by the board's size
    RuleSettings settings; // applied to whichever game it is
    bool has_turn;         // `turn` is for a diagram that does not say
    Color turn;
    bool rest;         // the defender gets every unused piece
    bool has_attacker; // `attacker` tells who the defender is
    Color attacker;
    Playback playback;
    bool keeps_bad_lines; // an illegal move ends the main line as a foul, and is no error
    const char *encoding; // an iconv name, which must outlive the reader; NULL: UTF-8, else CP932

    // If set, is called before each read() of the descriptor, so that the caller can finish other
    // work rather than block. False makes that read fail.
    bool (*await_input)(int descriptor, void *argument);
    void *await_argument;
} ReadOptions;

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
