// The first stage of solving: settling one query within the job's limits, on as many threads as it
// is worth. The portfolio and the length stage are built on it.
#pragma once

#include "search/parallel/helpers.h"

typedef struct {
    TranspositionTable *table;
    Searcher *searcher;
    SearchFunction *search;
    int threads;
    size_t side_bytes; // what each thread, and the length stage, may use beside the table
    Helpers *helpers;  // the other threads, once a query has needed them
    ParameterChoice *helper_parameters; // or NULL, for the leader's
    void *helper_context;
    Limits limits;
    double started, next_report;
    uint64_t query_start, query_end; // in the job's nodes
    int best_plies;                  // for the reports of progress
    StopReason stop;
    bool owns_table;
    TranspositionTable own_table;
} Prover;

// These five are as solver.h has them for a solver.
Prover *prover_new(size_t memory, int threads);
Prover *prover_share(Prover *owner);
void prover_free(Prover *prover);
void prover_forget(Prover *prover);
void prover_begin(Prover *prover, const Limits *limits);

uint64_t prover_nodes(const Prover *prover);
Progress prover_progress(const Prover *prover);

// Counts a node of work done outside the search. Returns whether the job must end.
bool prover_count_node(Prover *prover);

// Searches for at most `effort` nodes, or without a bound of its own if that is 0. Like all that
// touches the table, it needs tt_enter().
Result prover_settle(Prover *prover, const Position *pos, Color attacker, const Query *query,
                     uint64_t effort);

// Bars the positions from later searches, until it is called with none. Returns what a query's key
// must then be mixed with.
uint64_t prover_bar(Prover *prover, const Position *barred, int count, Color attacker);
