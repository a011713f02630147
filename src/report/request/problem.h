// One position to work on, and where it came from.
#pragma once

#include "format/notation/game_label.h"
#include "report/request/option_table.h"
#include "report/status.h"
#include "report/terms.h"

// In place of a path.
#define PATH_OF_STDIN "stdin"
#define PATH_OF_SFEN "--sfen"

typedef struct {
    const Record *record; // NULL for a proof, or after a read error
    NodeId node;          // where `pos` stands in the record
    Position pos;
    Color attacker;
    const char *id;      // the record's own, else made from `source`; "" in the REPL
    const char *path;    // of the file; "" in the REPL
    long line;           // where it begins there, or 0
    const char *name;    // if Context.wants_names: the stem of a file name, unique in the batch
    long index;          // counts from 0 within the output file
    const char *command; // in a batch: what is asked, as "solve --length strict"; else NULL
} Problem;

// The record's position at `node`, attacked as the options say. Its strings are "".
Problem problem_at(const Record *record, NodeId node, const Options *options);

// --turn fills in what a diagram leaves unsaid, and must not be passed over where that is said.
bool position_check_turn(const Position *pos, const Options *options, Error *error);

// The length or no-mate that the file states for this very position, else STATED_NOTHING.
int problem_stated_plies(const Problem *problem);

// The label of its game if the rules are not that game's usual ones, else "".
GameLabel problem_changed_rules(const Problem *problem);

// The game unless it is shogi, for which NULL. Every answer for people names it.
const Game *problem_small_game(const Problem *problem);

// "ID TITLE (GAME): ", from what the record has; the source is used if it has no id.
void problem_add_label(const Problem *problem, Buffer *out);

// "PATH:LINE", as text that is safe on a terminal. `line` may be 0.
void problem_add_place(const Problem *problem, long line, Buffer *out);
