// The extra threads of one solver. They search the same claim on the same table, until any
// thread settles it.
#pragma once

#include "search/job.h"

enum { TEAM_POLL_NODES = 128 };

// NULL if out of memory. A team has as many threads as could be started.
Team *team_new(Solver *solver);
void team_free(Team *team);

// Sets the threads to work on the question that the solver's own searcher has at its root.
void team_start(Team *team);

bool team_is_working(const Team *team);
bool team_has_answer(const Team *team);

// Waits for the threads to rest. Returns their verdict, which may be unknown.
Fact team_finish(Team *team);

// Since the last reset.
uint64_t team_nodes(const Team *team);
void team_reset(Team *team);
