// The length oracle: "is there a mate within so many plies?", counted strictly or as books count.
//
// The search gives a floor under the book length and a ceiling over it. Where they differ, the
// oracle applies the definition of a futile block (無駄合) itself. That is not monotonic in the
// hand, since an extra piece can shorten one defence and so make a block count; so its answers have
// no place in the table, and it keeps them by exact position.
//
// In `8k/6Spp/9/9/9/9/9/9/5R3 b r2b4g3s4n4l16p 1`, after 4i4a+ the dragon takes a block on 3a or
// 2a, gives it back and still mates: the book length is 1, and the strict length 5.
#pragma once

#include "search/length/canonical_proof.h"

enum { NO_MATE = -1, UNSET = -2 };

// Above this a short cut may save a whole loop, and takes longer to find.
enum { LOOP_PLIES = 100 };

// What has been worked out for one position with its exact hands.
typedef struct {
    uint64_t key;
    int16_t beyond; // no mate within this
    int16_t within; // a mate within this, or NO_MATE
    int16_t length; // or UNSET
    Move move;      // that gives `length`
    // For best_line.c: no line of `too_many` plies or more uses up the hand, and one of at least
    // `enough` does, starting with `first`.
    struct {
        int16_t too_many, enough;
        Move first;
        bool is_guess; // `too_many` rests on a short cut that a thorough search does not take
    } clean;
} OracleEntry;

// It takes its memory on first use, so it starts as {prover}.
typedef struct {
    Prover *prover;
    Color attacker;
    int counting;
    // With an effort, a question still open after so many nodes counts as "no". With none, every
    // answer is proved, and the oracle gives up at `last_node`.
    uint64_t effort, last_node;
    bool gives_up_early; // also once it is unlikely to be done by `last_node`
    bool gave_up;
    uint64_t doubts; // questions that were left open
    uint64_t era, entry_salt;
    OracleEntry *entries;
    size_t entry_count; // a power of two
    char *top, *end;    // of a stack for positions and move lists, to keep the C stack small
    size_t page_bytes;
    CanonicalProof canonical; // of the problem; its side lines use it too
} LengthOracle;

static inline bool oracle_is_exact(const LengthOracle *oracle) {
    return oracle->effort == 0;
}

// A position's moves, and room to play one. Released by `oracle->top = (char *)list`.
typedef struct {
    Position after;
    int count;
    Move moves[];
} MoveList;

// Sets the oracle for a new measurement and returns it; NULL, stopping the job, if out of memory.
LengthOracle *oracle_begin(LengthOracle *oracle, Color attacker, LengthRule rule, uint64_t effort,
                           uint64_t total_nodes);
void oracle_forget(LengthOracle *oracle);
void oracle_destroy(LengthOracle *oracle);

// The attacker's checks or the defender's replies; none once the oracle has given up.
MoveList *oracle_moves(LengthOracle *oracle, const Position *pos);
const Position *list_play(MoveList *list, const Position *pos, Move move);

// Valid until the next call of any oracle function.
OracleEntry *oracle_entry(LengthOracle *oracle, const Position *pos);

// Drops what was worked out for the position, so that it is measured again.
void oracle_forget_position(LengthOracle *oracle, const Position *pos);

// The search's proof of a mate that is known to exist within `plies` by the lenient count.
Result oracle_proof(LengthOracle *oracle, const Position *pos, int plies, int counting);

// Does a search of `effort` nodes find a mate within `plies`, by the lenient count?
bool oracle_glimpses_mate(LengthOracle *oracle, const Position *pos, int plies, uint64_t effort);

bool oracle_within(LengthOracle *oracle, const Position *pos, int plies);

// A check that mates within `plies`, or NO_MOVE.
Move oracle_mating_check(LengthOracle *oracle, const Position *pos, int plies);

// The counting in which to measure the position after a reply.
int oracle_reply_counting(const LengthOracle *oracle, const Position *pos, Move reply);

// Can the attacker take the block on `square`, give it back, and mate within `plies`?
bool oracle_is_futile(LengthOracle *oracle, const Position *blocked, Square square, int plies);
