// What an operation is given. It prints nothing itself: it adds to `out` and `notes` and returns a
// status, so that the same code serves a batch, on any thread, the REPL and the library.
#pragma once

#include "analysis/proof/proof.h"
#include "format/writer.h"
#include "report/request/problem.h"
#include "rules/verify.h"

typedef struct Context Context;
typedef struct Operation Operation;
typedef struct Player Player;

// What the program does with files and the terminal, and the library with its caller.
typedef struct {
    const char *note_prefix; // of a line in `notes`, outside the REPL
    // Delivers and empties `notes` and `out`, for a `run` that streams. Not for `each`.
    bool (*flush)(Context *context);
    void (*show_status)(const char *text); // a passing line, which NULL erases; may be NULL

    // Before the first proof and after the last; either may be NULL.
    Status (*begin_proofs)(Context *context);
    Status (*end_proofs)(Context *context);
    // May take the proof over, leaving {0}. It is NULL for a problem that has none.
    bool (*keep_proof)(Context *context, const Problem *problem, Proof *proof);
    ProofStatus (*verify_proof)(const Context *context, const Problem *problem, Theorem *theorem,
                                Error *error);
} FrontEnd;

// Starts with the first four, and the rest 0.
struct Context {
    const Operation *operation; // NULL for a command that is the program's alone
    const Options *options;
    const FrontEnd *front_end;
    const atomic_bool *stop; // set, by any thread, to end the work

    // The program's own, which nothing in src/report looks into.
    const struct Command *command;
    struct Session *session; // NULL outside the REPL
    struct Output *output;   // NULL for standard output

    bool is_interactive;       // in the REPL, whose table lasts from command to command
    bool has_file_per_problem; // so no result depends on those before it
    bool continues_output;     // --resume found something written before

    Buffer out;          // results
    Buffer notes;        // whole lines, for standard error
    Error error;         // the reason for STATUS_ERROR
    const char *outcome; // what a batch's summary counts, such as N_("no mate")
    Dropped dropped;     // what --to could not hold

    void *state;      // what the operation's `begin` made; all workers share it
    bool wants_names; // set by `begin` to have Problem.name filled in
    bool wants_order; // set by `begin` to have `each` run in input order on one thread
    bool judges_mate; // set by `begin` where only some options make that true of the operation

    // This context's share of the process. 0 until context_solver() takes all that is allowed.
    size_t memory;
    int threads;
    Solver *solver;
    bool halves_table;         // the solver has half of the memory, and a brinkmate search the rest
    Player *player;            // the two take turns with the memory: making one frees the other
    Solution *solution;        // made with the solver
    struct Helpmate *helpmate; // if set, `helpmate` leaves its answer there
    void (*on_progress)(const Progress *progress, void *argument); // may be NULL
    void *progress_argument;
};

void context_free(Context *context);

// Gives the table's memory back; the next search makes a new one.
void context_free_solver(Context *context);

// Sets `error`, as error_set() does, and returns STATUS_ERROR. Use `return STATUS_ERROR` if `error`
// is already set.
Status context_fail(Context *context, const char *format, ...) PRINTF_LIKE(2, 3);

// A line for standard error, unless --quiet. It translates the format. `problem` may be NULL.
void context_note(Context *context, const Problem *problem, const char *format, ...)
    PRINTF_LIKE(3, 4);

// Adds `error` to `notes` as a line. `problem` may be NULL.
void context_note_error(Context *context, const Problem *problem);

// Names a game other than shogi, where the answer is a bare list.
void context_note_game(Context *context, const Problem *problem);

// --memory or its default, less what the program itself takes.
size_t options_memory(const Options *options);

// The context's share, or else all that the options allow.
size_t context_memory(const Context *context);
int context_threads(const Context *context);

static inline bool context_is_stopped(const Context *context) {
    return atomic_load_explicit(context->stop, memory_order_relaxed);
}

// --time and --nodes, the stop flag, and live progress.
Limits context_limits(const Context *context);

// The context's solver, made on first use; NULL, with `error` set, if memory is short.
Solver *context_solver(Context *context);

// The same for the computer opponent.
Player *context_player(Context *context);

// The same solver with its table emptied, so that no row depends on another; the REPL keeps it.
Solver *context_fresh_solver(Context *context);

// Checks the problem and begins a job on that solver. NULL, with `error` set, on failure.
Solver *context_begin_search(Context *context, const Problem *problem);

// Begins a search and solves for the options' goal. The answer is the context's, and lasts until
// the next call. NULL, with `error` set, on failure.
const Solution *context_solve(Context *context, const Problem *problem);

// After a record that was written as HTML, adds what lets a visitor solve it, if it is a problem
// with its answer. It searches, on a fresh solver.
bool context_add_quiz(Context *context, Format format, const Record *record, long index,
                      Buffer *out);

// Adds the record to `out` in the format of --to. `index` counts from 0 within the output file.
Status context_write_record(Context *context, const Record *record, long index);

// Notes what `dropped` holds, and clears it.
void context_note_dropped(Context *context);
