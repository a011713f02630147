// A problem worked out in advance, for a page that has no solver: every check at each position that
// a solver can reach by mating moves, and the defence that meets it.
//
// The record's own line is always there whole. The rest is bounded in size and in search nodes, and
// a check says so if that left it open.
#pragma once

#include "rules/record.h"
#include "search/solver.h"

enum { QUIZ_NODES = 1000000, QUIZ_SIDE_CHECKS = 1500, NO_TURN = -1 };

typedef enum {
    CHECK_UNKNOWN,
    CHECK_RECORDED,  // the record plays it, and the search could not confirm that it mates
    CHECK_CHECKMATE, // there is no reply
    CHECK_FUTILE,    // every reply is a futile block (無駄合)
    CHECK_MATES,
    CHECK_MATES_LATER, // the line found is longer than that of the turn's first check
    CHECK_FAILS,       // it never mates
    CHECK_TOO_SLOW,    // it does not mate `within` so many plies; beyond that is unknown
} CheckResult;

typedef struct {
    Move move, reply; // NO_MOVE if there is no reply, or none is known
    CheckResult result;
    int next;   // the turn after the reply; NO_TURN if the line ends or is left out
    int within; // counting the check
} QuizCheck;

// A position with the attacker to move.
typedef struct {
    Position pos;
    Move previous;    // for 同; NO_MOVE if several moves lead here
    int plies;        // of the line that the first check begins
    int first, count; // in Quiz.checks
} QuizTurn;

// Starts as {0}. Play begins at the first turn.
typedef struct {
    Move opening; // the defender's, if the record starts with that side; else NO_MOVE
    QuizTurn *turns;
    QuizCheck *checks;
    int turn_count, check_count;
    size_t turn_capacity, check_capacity;
} Quiz;

// Is the main line the answer to a mate problem?
bool quiz_suits(const Record *record);

// For a record that suits. It runs jobs of its own on the solver, which together keep to `limits`
// and to QUIZ_NODES. False only if out of memory.
bool quiz_build(Quiz *quiz, Solver *solver, const Record *record, LengthRule length,
                const Limits *limits);
void quiz_free(Quiz *quiz);
