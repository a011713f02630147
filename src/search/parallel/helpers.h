// Helper threads. They search the leader's query on the same table, until any thread settles it.
#pragma once

#include "search/dfpn/searcher.h"

enum { HELPER_POLL_NODES = 128 };

typedef struct Helpers Helpers;

// Up to `count` threads, as many as can be started, each with `memory` beside the table. NULL if
// out of memory.
Helpers *helpers_new(Searcher *leader, int count, size_t memory);
void helpers_free(Helpers *helpers);

// The parameter set for the next helper.
typedef ParameterSet ParameterChoice(void *context);

// Sets the threads to work on the query at the leader's root, with its parameters if `choose` is
// NULL.
void helpers_start(Helpers *helpers, ParameterChoice *choose, void *context);

// These four take NULL, for no helpers.
bool helpers_are_working(const Helpers *helpers);
bool helpers_have_verdict(const Helpers *helpers);
uint64_t helpers_nodes(const Helpers *helpers);
void helpers_reset_nodes(Helpers *helpers);

// Waits for the threads to rest. Returns their verdict, which may be unknown.
Result helpers_finish(Helpers *helpers);
