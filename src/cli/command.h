// The one table of commands, behind both the command line and the REPL.
#pragma once

#include "cli/context.h"

// A command that does the same to each problem. A batch (batch.h) feeds it the INPUTs, and the REPL
// its current position.
typedef struct {
    // Once, first: checks the options, and may set `state` and `wants_names`. May be NULL.
    Status (*begin)(Context *context);
    // On any thread, with a context of that thread's own. STATUS_ERROR discards what it wrote.
    Status (*each)(Context *context, const Problem *problem);
    // Once, last, if `begin` succeeded: may add to `out`, and frees `state`. May be NULL.
    Status (*end)(Context *context);

    int leading_arguments; // how many come before the INPUTs
    bool searches;         // it is slow and uses the defender's hand: worth a summary and notes
    bool judges_mate;      // short of that, the defender's hand is still worth its note
    bool tells_sides;      // with no search, it still tells the attacker from the defender
    bool whole_records;    // without --ply it starts at the root, even of a game
    bool plays_back;       // it only shows or rewrites moves: see Playback
    bool serial;           // `each` runs in input order on one thread, and may change `state`
    bool reads_files;      // a problem is only the `path` of a file, which is not opened
    bool takes_bad_lines;  // a main line is kept up to an illegal move, and is no error
    bool one_json_row;     // with --json each problem is one row, from row_open() to row_close()
} Job;

typedef enum { IN_SHELL = 1, IN_REPL = 2, ANYWHERE = IN_SHELL | IN_REPL } Place;

struct Command {
    const char *name;
    const char *usage;   // the arguments, "INPUT..." last; the REPL's help leaves that out
    const char *summary; // one short line
    const char *example; // a whole command, less "tsume"
    Place place;
    const OptionId *options; // may be NULL

    // One of these two, or both: then the REPL calls `run`, which may go on to the job.
    const Job *job;
    Status (*run)(Context *context);

    bool handles_signals;     // else Ctrl-C sets the flag of interrupt.h, which it must watch
    bool compares_lengths;    // so that the first mate found will not do
    bool writes_comments;     // into the records of --to, with their moves in --notation
    bool takes_text;          // in the REPL, even words that look like options
    const char *repl_example; // for an ANYWHERE command, if `example` will not do in the REPL
    const char *heading;      // begins a group in the REPL's help
};

// In the order that help lists them; a name of NULL ends it. Two rows may share a name if their
// places differ.
extern const Command COMMANDS[];

// NULL if there is none; `error`, which may be NULL, then suggests the nearest.
const Command *command_find(const char *name, Place place, Error *error);

// The command with its leading arguments and the options that change its answers, in a fixed order.
void command_add_question(const Context *context, Buffer *out);

// Checks the job's arguments and runs its `begin`.
bool command_begin(Context *context);

// Runs `begin`, `each` and `end` of the context's job on one problem.
Status command_run_on(Context *context, const Problem *problem);

// A command's page of help.
void help_add_command(const Command *command, Place place, Buffer *out);
