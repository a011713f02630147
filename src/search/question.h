// What the solver is asked, and what it answers. Other folders include solver.h.
#pragma once

#include "rules/position.h"

#include <stdatomic.h>

// No line is followed further: what lies deeper is unknown.
enum { MAX_PLIES = 8000 };

typedef enum { VERDICT_UNKNOWN, VERDICT_MATE, VERDICT_NOMATE } Verdict;

typedef enum {
    LENGTH_BOOK,   // futile interpositions (無駄合) do not count
    LENGTH_STRICT, // every interposition counts
    LENGTH_ANY,    // the first proof
} LengthRule;

typedef enum {
    STOP_NONE,
    STOP_TIME,
    STOP_NODES,
    STOP_REQUESTED,
    STOP_MEMORY,
    STOP_DEPTH
} StopReason;

typedef struct {
    uint64_t nodes;
    double seconds;
    int hashfull; // thousandths of the memory cap in use
    int plies;    // a mate within so many is proved; -1 before one is
} Progress;

// {0} sets no limit.
typedef struct {
    double seconds;
    uint64_t nodes;
    const atomic_bool *stop; // may be set by another thread or a signal handler
    void (*on_progress)(const Progress *progress, void *context); // from the calling thread, 10 Hz
    void *context;
} Limits;

enum { USUAL_EXCESS = 4, MAX_TIES = 16 };

// {0} asks for the book line.
typedef struct {
    LengthRule length;
    bool shortest;      // go on until the book length is proved; `strict` always does
    bool has_max_plies; // ask only for a mate within `max_plies`
    int max_plies;
    uint64_t effort; // for a side line, about the most nodes to spend on shortening it; else 0
    int excess;      // the plies that a 変長 may outlast the line by; 0 for USUAL_EXCESS
} Goal;

// A reply that could stand in the line as well: as long, and able to end with no spare piece.
typedef struct {
    int played; // the plies of the line before it
    Move reply;
} Tie;

typedef struct {
    Verdict verdict;
    bool within;   // a no-mate that holds only within the goal's `max_plies`
    bool shortest; // it is proved that no quicker mate exists
    int plies;     // the length of `line`
    int longest;   // against the longest defence that counts; above `plies` only for a 変長
    Hand spare;    // the attacker's hand at the end of the line (駒余り)
    int tie_count;
    Tie ties[MAX_TIES]; // the earliest ones
    Move line[MAX_PLIES];
    // Only for a 変長: a line of `longest` plies, and the attacker's hand at its end.
    Hand variation_spare;
    Move variation[MAX_PLIES];
} Solution;

enum { ANY_PLIES = 0x7FFF };

typedef struct {
    int within;        // is there a mate within this many plies, or ANY_PLIES?
    LengthRule length; // how `within` is counted: LENGTH_BOOK, or else strictly
    uint64_t effort;   // nodes to spend before answering unknown; 0 for the job's limits alone
    // The mate may not pass through these positions, nor through their boards with the attacker
    // holding less. Plies are then counted strictly. Questions with the same set share their work.
    const Position *barred;
    int barred_count;
    bool doubted;    // there is probably no mate: with an effort, most of it goes to showing that
    bool is_passing; // one of very many with a small effort, about positions that nobody composed
} Question;

// The logarithms of the nodes that a proof and a disproof are expected to take.
enum { COST_DOUBLING = 8 };

typedef struct {
    uint8_t proof, disproof;
} Costs;

typedef struct {
    Verdict verdict;
    // Mate: it takes at most this many plies. No mate: none within this many, or ANY_PLIES.
    int plies;
    // The check that mates within `plies`, or the defence that escapes; NO_MOVE for the losing
    // side. Not given for a question counted by LENGTH_BOOK.
    Move move;
    // Pieces may pass between the hands and the answer stands: a mate while the attacker holds at
    // least this (証明駒), a no-mate while it holds at most this (反証駒). Likewise not given.
    Hand hand;
    Costs costs; // without a verdict, for a question that `is_passing`
} Answer;
