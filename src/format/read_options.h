// The limits and options of reading, which reader.h and every parser share.
#pragma once

#include "format/format.h"
#include "rules/record.h"

// Input past these is refused.
enum {
    MAX_LINE_BYTES = 16 << 20, // a whole JKF record may be one line
    MAX_RECORD_BYTES = 16 << 20,
    MAX_RECORD_LINES = 4000000, // each takes memory, however short
    MAX_RECORD_PLIES = 100000,  // of one line of play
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
