// What a command is given. It prints nothing itself: it adds to `out` and `notes` and returns a
// status, so that the same code serves a batch, on any thread, and the REPL.
#pragma once

#include "cli/problem.h"
#include "format/writer.h"

typedef struct Command Command;
typedef struct Output Output;
typedef struct Player Player;
typedef struct Session Session; // the REPL's

// Starts with `command` and `options`, and the rest 0.
typedef struct {
    const Command *command;
    const Options *options;
    Session *session; // NULL outside the REPL
    Output *output;   // where context_flush() writes; NULL for standard output

    Buffer out;          // results
    Buffer notes;        // whole lines for standard error
    Error error;         // the reason for STATUS_ERROR
    const char *outcome; // a string constant that a batch's summary counts, such as "no mate"
    Dropped dropped;     // what --to could not hold

    bool continues_output; // --resume found something written before

    void *state;      // what the job's `begin` made; all workers share it
    bool wants_names; // set by `begin` to have Problem.name filled in
    bool wants_order; // set by `begin` to have `each` run in input order on one thread

    // This context's share of the process. 0 until context_solver() takes all that is allowed.
    size_t memory;
    int threads;
    Solver *solver;
    Player *player;     // the two take turns with the memory: making one frees the other
    Solution *solution; // made with the solver
    void (*on_progress)(const Progress *progress, void *argument); // NULL: a line on a terminal
    void *progress_argument;
} Context;

void context_free(Context *context);

// Gives the table's memory back; the next search makes a new one.
void context_free_solver(Context *context);

// Sets `error` and returns STATUS_ERROR. Use `return STATUS_ERROR` if `error` is already set.
Status context_fail(Context *context, const char *format, ...) PRINTF_LIKE(2, 3);

// A line for standard error, unless --quiet. `problem` may be NULL.
void context_note(Context *context, const Problem *problem, const char *format, ...)
    PRINTF_LIKE(3, 4);

// The same, of `what` and the name that numbered_file.h gave a file.
void context_note_numbered(Context *context, const char *what, const char *path, int number);

// Adds `error` to `notes` as a line. `problem` may be NULL.
void context_note_error(Context *context, const Problem *problem);

// Names a game other than shogi, where the answer is a bare list.
void context_note_game(Context *context, const Problem *problem);

// Writes and empties `notes` and `out`, for a `run` command that streams. Not for `each`.
bool context_flush(Context *context);

// --threads and --memory, or their defaults. The memory is what is left for searching.
int options_threads(const Options *options);
size_t options_memory(const Options *options);

// --time and --nodes, Ctrl-C, and live progress.
Limits context_limits(const Context *context);

// The context's solver, made on first use; NULL, with `error` set, if memory is short.
Solver *context_solver(Context *context);

// The same for the computer opponent.
Player *context_player(Context *context);

// Checks the problem and begins a search on the solver. In a batch the table is emptied first, so
// that no row depends on another; the REPL keeps it. NULL, with `error` set, on failure.
Solver *context_begin_search(Context *context, const Problem *problem);

// Begins a search and solves for the options' goal. The answer is the context's, and lasts until
// the next call. NULL, with `error` set, on failure.
const Solution *context_solve(Context *context, const Problem *problem);

// Adds the record to `out` in the format of --to. `index` counts from 0 within the output file.
Status context_write_record(Context *context, const Record *record, long index);

// Notes what `dropped` holds, and clears it.
void context_note_dropped(Context *context);
