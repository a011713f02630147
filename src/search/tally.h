// Adding up the verdicts of a position's moves: the length, and the proof or disproof hand
// (証明駒, 反証駒), which lets one verdict serve for many hands.
#pragma once

#include "rules/attacks.h"
#include "search/searcher.h"

// The pieces that the two hands hold between them, which the board decides.
FORCE_INLINE Hand hands_together(const Position *pos) {
    return pos->hand[SENTE] + pos->hand[GOTE];
}

FORCE_INLINE Hand hand_spent(Move move) {
    return move_is_drop(move) ? hand_of(move_dropped(move)) : 0;
}

FORCE_INLINE Hand hand_won(const Position *pos, const Branch *branch) {
    const Piece victim = pos->board[move_to(branch->move)];
    return victim && !branch->gives_back ? hand_of(victim & 7) : 0;
}

// Taking a futile block undoes the two plies.
FORCE_INLINE int plies_before(int plies, const Branch *branch) {
    if (plies == ANY_PLIES)
        return plies;
    return branch->gives_back ? plies - 1 : MIN(plies + 1, ANY_PLIES - 1);
}

// What is true if every move fails, before any is counted. A side that lacks a kind of piece might
// have had another move with it, so the verdict covers only hands in which it still lacks that
// kind.
FORCE_INLINE void tally_begin(Frame *frame, bool attacking) {
    const Position *pos = &frame->pos;
    const Hand lacking = hand_mask_missing(pos->hand[pos->turn]);
    if (attacking) {
        frame->fact = (Fact){.hand = hands_together(pos) & ~lacking,
                             .plies = ANY_PLIES,
                             .scope = frame->claim.scope};
        return;
    }
    const Square king = pos->king[pos->turn];
    const bool can_block = !bitboard_has_many(pos->checkers) &&
                           (pos->checkers & position_sliders(pos) & ~pos->rules->at[king].around);
    frame->fact = (Fact){.hand = can_block ? frame->claim.hand & lacking : 0};
}

FORCE_INLINE void tally_failed_check(Frame *frame, const Branch *branch, const Fact *child) {
    const Hand hand = child->hand + hand_spent(branch->move) - hand_won(&frame->pos, branch);
    frame->fact.hand = hand_min(frame->fact.hand, hand);
    frame->fact.plies = MIN(frame->fact.plies, plies_before(child->plies, branch));
}

FORCE_INLINE void tally_mating_check(Frame *frame, const Branch *branch, const Fact *child) {
    Fact *fact = &frame->fact;
    const int plies = plies_before(child->plies, branch);
    if (fact->verdict == VERDICT_MATE && fact->plies <= plies)
        return;
    fact->verdict = VERDICT_MATE;
    fact->hand = hand_beyond(child->hand + hand_spent(branch->move), hand_won(&frame->pos, branch));
    fact->plies = plies;
    fact->move = branch->move;
    fact->scope = branch->gives_back ? frame->claim.scope : child->scope;
    // A block that is mated at once is always futile. Any other may turn out to count.
    const bool may_count = branch->gives_back && child->plies + child->excess > 0;
    fact->excess = MIN(child->excess + may_count, UNKNOWN_EXCESS);
}

FORCE_INLINE void tally_failed_defence(Frame *frame, const Branch *branch, const Fact *child) {
    Fact *fact = &frame->fact;
    const int plies = plies_before(child->plies, branch);
    const int ceiling = MAX(fact->plies + 2 * fact->excess, plies + 2 * child->excess);
    const bool unknown = fact->excess == UNKNOWN_EXCESS || child->excess == UNKNOWN_EXCESS;
    fact->hand = hand_max(fact->hand, child->hand);
    fact->plies = MAX(fact->plies, plies);
    fact->excess = unknown ? UNKNOWN_EXCESS : (ceiling - fact->plies) / 2;
    if (child->scope != SCOPE_STRICT)
        fact->scope = SCOPE_LENIENT;
}

FORCE_INLINE void tally_escape(Frame *frame, const Branch *branch, const Fact *child) {
    Fact *fact = &frame->fact;
    fact->verdict = VERDICT_NOMATE;
    fact->hand = hand_min(child->hand, hands_together(&frame->pos));
    fact->plies = plies_before(child->plies, branch);
    fact->move = branch->move;
    fact->scope = frame->claim.scope;
    fact->excess = 0;
}

// Counts a settled move. Returns whether it wins for its side.
FORCE_INLINE bool tally_add(Frame *frame, bool attacking, const Branch *branch, const Fact *child,
                            bool provisional) {
    const bool wins = child->verdict == (attacking ? VERDICT_MATE : VERDICT_NOMATE);
    if (wins && attacking) {
        tally_mating_check(frame, branch, child);
        frame->provisional = false;
    } else if (wins && (frame->fact.verdict == VERDICT_UNKNOWN || !provisional)) {
        tally_escape(frame, branch, child);
        frame->provisional = provisional;
    } else if (frame->fact.verdict == VERDICT_UNKNOWN && attacking) {
        tally_failed_check(frame, branch, child);
        frame->provisional |= provisional;
    } else if (frame->fact.verdict == VERDICT_UNKNOWN) {
        tally_failed_defence(frame, branch, child);
    }
    return wins;
}
