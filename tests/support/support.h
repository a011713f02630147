// Helpers shared by the C tests.
#pragma once

#include "base/random.h"
#include "rules/movegen.h"

#include <check.h>

// Each test file defines this.
Suite *test_suite(void);

// A suite of the given tests: `return SUITE_OF("name", first_test, second_test);`.
#define SUITE_OF(name, ...) suite_of(name, (const TTest *const[]){__VA_ARGS__, NULL})
Suite *suite_of(const char *name, const TTest *const *tests);

// These fail the test on bad input.
Position position_of(GameId game, const char *sfen);
Move move_of(const Position *pos, const char *usi);

// The end of a random game of up to `max_plies`.
Position random_play(GameId game, Random *random, int max_plies);

// A few pieces scattered round gote's king, sente to move, with or without a king of its own.
Position random_problem(GameId game, Random *random);
