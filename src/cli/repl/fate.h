// What becomes of one move, a check or a defence, with best play after it.
#pragma once

#include "cli/repl/session.h"

// A position under question, within one search.
typedef struct {
    Session *session;
    Solver *solver;
    Position pos;
    Move previous; // that led there, or NO_MOVE
    Color attacker;
} Inquiry;

// A wrong move can take for ever to refute, and a learner should not have to know about Ctrl-C.
enum { PATIENCE_SECONDS = 20 };

// On the board. `patience` is the time limit where the user has set no limit; 0 for none. False,
// with the context's `error` set, if the board cannot be searched.
bool inquiry_begin(Inquiry *inquiry, Session *session, double patience);

// The same after a legal move.
Inquiry inquiry_after(const Inquiry *inquiry, Move move);

// The verdict and the line, counted as the session's `length` says.
void inquiry_solve(const Inquiry *inquiry, Solution *solution);

// Why a question was left open, as limit_text() has it.
const char *inquiry_stop_text(const Inquiry *inquiry);

enum { FATE_LINE = 9 };

typedef struct {
    Verdict verdict;
    Move line[FATE_LINE]; // the move, then the start of the mate or the defence that escapes
    int plies;            // of that whole line
    int longest;          // of a mate, against the longest defence; 0 until it is measured
    bool shortest;
    Hand spare;
} Fate;

// The verdict alone. `effort` is as in Question.
Fate fate_decide(const Inquiry *inquiry, Move move, uint64_t effort);

// Finds the line of a mate. A limit may leave it unmeasured.
void fate_measure(const Inquiry *inquiry, Fate *fate);

// Adds "mates in 3: ...", "fails to ..." and so on, without the move itself or a line end.
void fate_describe(const Inquiry *inquiry, const Fate *fate);
