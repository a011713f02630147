// What a command does, apart from where its input and output are. A batch feeds it the problems of
// files, the REPL its board, and the library those of a text.
#pragma once

#include "report/request/context.h"
#include "report/row.h"

struct Operation {
    const char *name;
    const OptionId *options; // all that it takes in the shell, in the order of its help

    // Once, first: checks the options, and may set `state` and `wants_names`. May be NULL.
    Status (*begin)(Context *context);
    // On any thread, with a context of that thread's own. STATUS_ERROR discards what it wrote.
    Status (*each)(Context *context, const Problem *problem);
    // Once, last, if `begin` succeeded: may add to `out`, and frees `state`. May be NULL.
    Status (*end)(Context *context);
    // Under --table, adds the row of a problem that has failed. May be NULL.
    void (*add_table_error)(Context *context, const Problem *problem);

    // In place of `begin`, `each` and `end`, for one that takes no input.
    Status (*run)(Context *context);

    int leading_arguments; // how many come before the INPUTs
    bool searches;         // it is slow and uses the defender's hand: worth a summary and notes
    bool judges_mate;      // short of that, the defender's hand is still worth its note
    bool tells_sides;      // with no search, it still tells the attacker from the defender
    bool whole_records;    // without --ply it starts at the root, even of a game
    bool plays_back;       // it only shows or rewrites moves: see Playback
    bool reads_proofs;     // a problem is only the `path` of a proof, for FrontEnd.verify_proof
    bool takes_bad_lines;  // a main line is kept up to an illegal move, and is no error
    bool one_json_row;     // with --json each problem is one row, from row_open() to row_close()
    bool writes_comments;  // into the records of --to, with their moves in --notation
};

extern const Operation SOLVE_OPERATION;
extern const Operation HELPMATE_OPERATION;
extern const Operation REPLAY_OPERATION;
extern const Operation BRINKMATE_OPERATION;
extern const Operation REVIEW_OPERATION;
extern const Operation VERIFY_OPERATION;
extern const Operation AUDIT_OPERATION;
extern const Operation REPAIR_OPERATION;
extern const Operation COMPOSE_OPERATION;
extern const Operation MINE_OPERATION;
extern const Operation DUPES_OPERATION;
extern const Operation MOVES_OPERATION;
extern const Operation CHECKMATE_OPERATION;
extern const Operation CONVERT_OPERATION;
extern const Operation READ_OPERATION;
extern const Operation PERFT_OPERATION;
extern const Operation EVAL_OPERATION;
extern const Operation GAMES_OPERATION;

// The name, the leading arguments and the options that change its answers, in a fixed order.
void operation_add_question(const Context *context, Buffer *out);

// Runs its `begin`, if it has one.
bool operation_begin(Context *context);

// Runs `each`, and turns its failure into operation_fail(). `out` must be empty.
Status operation_answer(Context *context, const Problem *problem);

// Notes the context's error, and leaves in `out` only the error's row, if rows are wanted.
Status operation_fail(Context *context, const Problem *problem);
