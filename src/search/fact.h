// What the search knows about a position, and when one piece of knowledge settles another question.
#pragma once

#include "rules/movegen.h"
#include "search/solver.h"

// How plies are counted. Each scope is at most as long as the one before it:
//   SCOPE_STRICT     every move counts;
//   SCOPE_LENIENT    a block costs nothing if the attacker can take it, give it back and still mate
//                    in time. This is a floor under the book length, which the oracle makes exact;
//   SCOPE_BLOCK + s  as lenient, and the attacker is to answer a block on square s.
enum { SCOPE_STRICT, SCOPE_LENIENT, SCOPE_BLOCK };

// How proof and disproof numbers are counted: see style.h.
enum {
    STYLE_USUAL,
    STYLE_PLAIN,
    STYLE_REFUTING,
    STYLE_GAME,
    STYLE_LONG,
    STYLE_EAGER,
    STYLE_WARY,
    STYLE_BARE
};

// Proof and disproof numbers stay below this.
enum { MAX_NUMBER = (1 << 24) - 1 };

// A claim about a position: "the attacker, holding `hand`, mates within `plies`".
typedef struct {
    uint64_t key; // the board, the turn, and all that stays the same through a search
    Hand hand;    // the attacker's; the defender holds what is left
    int plies;
    uint8_t scope;
    uint8_t style; // open numbers are kept apart by it, and verdicts are not
} Claim;

typedef struct {
    Verdict verdict;
    // For a verdict: the claim, made as strong as the search could, that is true or false.
    Hand hand;
    int plies;
    int scope;
    int excess; // a mate's book length is at most `plies` + 2 * `excess`
    Move move;
    // Without one: how hard a proof and a disproof look.
    uint32_t proof, disproof;
    uint16_t landmark; // see choice.h
    bool visited;
    bool met_pawn_mate; // a banned pawn-drop mate lies below, so a non-promotion may matter
} Fact;

enum { UNKNOWN_EXCESS = 255 };

// Does this mate hold within `plies` by the book's own count?
FORCE_INLINE bool proof_is_within(const Fact *fact, int plies) {
    return fact->excess != UNKNOWN_EXCESS && fact->plies + 2 * fact->excess <= plies;
}

FORCE_INLINE int scope_after_reply(int scope, const Position *pos, Move reply) {
    return scope != SCOPE_STRICT && reply_is_block(pos, reply) ? SCOPE_BLOCK + move_to(reply)
                                                               : scope;
}

// In the position after `block` was taken.
FORCE_INLINE void give_back_block(Position *pos, Piece block) {
    pos->hand[opponent(pos->turn)] -= hand_of(block & 7);
    pos->hand[pos->turn] += hand_of(block & 7);
}

FORCE_INLINE bool scope_within(int longer, int shorter) {
    return longer == shorter || (longer < SCOPE_BLOCK && longer < shorter);
}

// The style aside.
FORCE_INLINE bool claim_equal(const Claim *a, const Claim *b) {
    return a->key == b->key && a->hand == b->hand && a->plies == b->plies && a->scope == b->scope;
}

// If `strong` is true then so is `weak`; if `weak` is false then so is `strong`. Keys are not read.
FORCE_INLINE bool claim_implies(const Claim *strong, const Claim *weak) {
    return hand_covers(weak->hand, strong->hand) && strong->plies <= weak->plies &&
           scope_within(strong->scope, weak->scope);
}

// With no mate at all, the way of counting does not matter.
FORCE_INLINE bool claim_refuted_by(const Claim *claim, const Claim *refuted) {
    return hand_covers(refuted->hand, claim->hand) && claim->plies <= refuted->plies &&
           (refuted->plies == ANY_PLIES || scope_within(claim->scope, refuted->scope));
}
