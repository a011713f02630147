// A threat, and what each reply comes to: which meet it, and how the others are mated.
#pragma once

#include "analysis/budget.h"

typedef enum {
    REPLY_OPEN,         // a limit left it undecided, or it was not looked at
    REPLY_DEFENDS,      // it leaves no mate by checks
    REPLY_KEEPS_THREAT, // the threat's own proof mates it
    REPLY_MATED,        // by other moves
} ReplyOutcome;

// A mate's moves in Replies.moves. It has none if a limit came first, and need not be the shortest.
typedef struct {
    size_t first;
    int plies;
} MateLine;

typedef struct {
    Move move;
    ReplyOutcome outcome;
    MateLine line; // for REPLY_MATED, if lines were wanted
    uint32_t rank;
} ReplyResult;

// Starts as {0}, and may be used again.
typedef struct {
    Verdict threat;
    MateLine threat_line;
    int count, counts[REPLY_MATED + 1]; // of all, and by outcome
    ReplyResult results[MAX_MOVES];     // the nearest to the king first
    Move *moves;
    size_t move_count, move_capacity;
} Replies;

typedef struct {
    uint64_t effort;  // the most nodes for one question
    int defences;     // stop when so many are found; 0 to look at every reply
    bool wants_lines; // for the replies; the threat always gets its own
} RepliesRequest;

// The defender is to move, and is not in check. Where no threat is found, one defence is enough.
void replies_examine(Replies *replies, const BudgetedSolver *solver, const Position *pos,
                     RepliesRequest request);
void replies_free(Replies *replies);

// Is it proved that every reply leaves a mate by checks?
static inline bool replies_all_lose(const Replies *replies) {
    return (replies->count > 0 || replies->threat == VERDICT_MATE) &&
           replies->counts[REPLY_OPEN] + replies->counts[REPLY_DEFENDS] == 0;
}
