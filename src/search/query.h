// What is asked of a position, what the search finds, and when one result settles another query
// (dominance, 優越関係). Proving, shortening and refuting all ask the same kind of query, so they
// share one table.
#pragma once

#include "rules/movegen.h"
#include "search/question.h"

// How plies are counted. Each count is at most the one before it:
//   COUNTING_STRICT     every move counts;
//   COUNTING_LENIENT    a block costs nothing if the attacker can take it, give it back and still
//                       mate in time. This is a floor under the book length: see length/;
//   COUNTING_BLOCK + s  as lenient, and the attacker is to answer a block on square s.
enum { COUNTING_STRICT, COUNTING_LENIENT, COUNTING_BLOCK };

// Proof and disproof numbers stay below this.
enum { MAX_NUMBER = (1 << 24) - 1 };

// "Does the attacker, holding `hand`, mate within `plies`?"
typedef struct {
    uint64_t key; // the board, the turn, and all that stays the same through a search
    Hand hand;    // the attacker's; the defender holds what is left
    int plies;
    uint8_t counting;
    uint8_t parameter_set; // proof numbers are kept apart by it, and verdicts are not
} Query;

typedef struct {
    Verdict verdict;
    // With a verdict: the most general query that the search could show it for.
    Hand hand;
    int plies;
    int counting;
    int free_blocks; // a mate's book length is at most `plies` + 2 * `free_blocks`
    Move move;
    bool provisional;    // a no-mate that depends on the path: see dfpn/repetition.h
    bool needs_pawn_ban; // a no-mate that may hold only because pawn-drop mate is banned

    // Without a verdict:
    uint32_t proof, disproof;
    uint16_t line_hash; // finds double counts: see dfpn/thresholds.h
    bool visited;
    bool met_pawn_mate; // a banned pawn-drop mate lies below, so a non-promotion may matter
} Result;

enum { UNKNOWN_FREE_BLOCKS = 255 };

FORCE_INLINE uint32_t number_capped(uint64_t number) {
    return (uint32_t)MIN(number, (uint64_t)MAX_NUMBER);
}

// Does this mate hold within `plies` by the book's own count?
FORCE_INLINE bool proof_is_within(const Result *result, int plies) {
    return result->free_blocks != UNKNOWN_FREE_BLOCKS &&
           result->plies + 2 * result->free_blocks <= plies;
}

FORCE_INLINE int counting_after_reply(int counting, const Position *pos, Move reply) {
    return counting != COUNTING_STRICT && reply_is_block(pos, reply)
               ? COUNTING_BLOCK + move_to(reply)
               : counting;
}

FORCE_INLINE bool counting_within(int longer, int shorter) {
    return longer == shorter || (longer < COUNTING_BLOCK && longer < shorter);
}

// The parameter set aside.
FORCE_INLINE bool query_equal(const Query *a, const Query *b) {
    return a->key == b->key && a->hand == b->hand && a->plies == b->plies &&
           a->counting == b->counting;
}

// A yes to `strong` is a yes to `weak`, and a no to `weak` a no to `strong`. Keys are not read.
FORCE_INLINE bool query_implies(const Query *strong, const Query *weak) {
    return hand_covers(weak->hand, strong->hand) && strong->plies <= weak->plies &&
           counting_within(strong->counting, weak->counting);
}

// With no mate at all, the way of counting does not matter.
FORCE_INLINE bool query_refuted_by(const Query *query, const Query *refuted) {
    return hand_covers(refuted->hand, query->hand) && query->plies <= refuted->plies &&
           (refuted->plies == ANY_PLIES || counting_within(query->counting, refuted->counting));
}

// The query that a verdict was shown for, without its key.
FORCE_INLINE Query result_query(const Result *result) {
    return (Query){
        .hand = result->hand, .plies = result->plies, .counting = (uint8_t)result->counting};
}

// Is the result a verdict on this query?
static inline bool result_settles(const Result *result, const Query *query) {
    const Query shown = result_query(result);
    return result->verdict == VERDICT_MATE
               ? query_implies(&shown, query)
               : result->verdict == VERDICT_NOMATE && query_refuted_by(query, &shown);
}

// Tells apart the games and their settings.
uint64_t setting_key(const Game *game);

// Is there a mate within `plies`? They are rounded down to the side to move.
Query query_of(const Position *pos, Color attacker, int plies, int counting);

// The same in two steps. The salt is slow to work out, and no move changes it.
uint64_t salt_of(const Position *pos, Color attacker);
Query query_salted(uint64_t salt, const Position *pos, Color attacker, int plies, int counting);
