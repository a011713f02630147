// The inside of a solver, for the stages built on the search.
#pragma once

#include "search/searcher.h"

typedef struct LengthOracle LengthOracle;
typedef struct Team Team;

struct Solver {
    Table *table;
    Searcher *searcher;
    SearchFunction *search;
    int threads;
    size_t side_bytes;    // what each thread, and the length stage, may use beside the table
    Team *team;           // the other threads, once a question has needed them
    LengthOracle *oracle; // likewise made on first use
    Limits limits;
    double started, next_report;
    uint64_t question_start, question_end; // in the searcher's nodes
    const Rota *rota;                      // of the team's styles, or NULL if they are the leader's
    int turn;                              // the last one given out
    int best_plies;
    StopReason stop;
    bool owns_table;
    Table own_table;
};

// Tells apart the games and their settings.
uint64_t setting_key(const Game *game);

// The claim that there is a mate within `plies`, which are rounded down to the side to move.
Claim claim_of(const Position *pos, Color attacker, int plies, int scope);

// The same in two steps. The salt is slow to work out, and no move changes it.
uint64_t salt_of(const Position *pos, Color attacker);
Claim claim_salted(uint64_t salt, const Position *pos, Color attacker, int plies, int scope);

// Searches for at most `effort` nodes, or without a bound of its own if that is 0. Like all that
// touches the table, it needs table_enter().
Fact job_settle(Solver *solver, const Position *pos, Color attacker, const Claim *claim,
                uint64_t effort);

// Bars the positions from later searches, until it is called with none. Returns what a claim's key
// must then be mixed with.
uint64_t job_bar(Solver *solver, const Position *barred, int count, Color attacker);

// The next style of the solver's rota.
uint8_t job_next_style(Solver *solver);

uint64_t job_nodes(const Solver *solver);

// Reports progress and looks at the limits. Returns whether the job must end.
bool job_must_stop(Solver *solver);

// Counts a node of work done outside the search. Returns whether the job must end.
bool job_count_node(Solver *solver);

// NULL if out of memory.
Searcher *searcher_new(Table *table, size_t side_bytes, SearchPoll *poll, void *owner);
void searcher_free(Searcher *searcher);
