// Backing up the verdicts of a position's children into its own result: the length, and the proof
// or disproof hand. Until a child wins, the result holds what would be true if every move failed.
#pragma once

#include "search/dfpn/child.h"
#include "search/dfpn/proof_hands.h"

// Taking a futile block undoes the two plies.
FORCE_INLINE int plies_before(int plies, const Child *child) {
    if (plies == ANY_PLIES)
        return plies;
    return child->gives_back ? plies - 1 : MIN(plies + 1, ANY_PLIES - 1);
}

FORCE_INLINE Result backup_start(const Position *pos, int counting, bool attacking) {
    if (attacking)
        return (Result){
            .hand = widest_disproof_hand(pos), .plies = ANY_PLIES, .counting = counting};
    return (Result){.hand = least_proof_hand(pos)};
}

FORCE_INLINE void backup_failed_check(Result *result, const Position *pos, const Child *child,
                                      const Result *below) {
    const Hand hand = below->hand + hand_spent(child->move) - hand_won(pos, child);
    result->hand = hand_min(result->hand, hand);
    result->plies = MIN(result->plies, plies_before(below->plies, child));
    result->provisional |= below->provisional;
    result->needs_pawn_ban |= below->needs_pawn_ban;
}

FORCE_INLINE void backup_mating_check(Result *result, const Position *pos, int counting,
                                      const Child *child, const Result *below) {
    const int plies = plies_before(below->plies, child);
    if (result->verdict == VERDICT_MATE && result->plies <= plies)
        return;
    result->verdict = VERDICT_MATE;
    result->provisional = false;
    result->hand = hand_beyond(below->hand + hand_spent(child->move), hand_won(pos, child));
    result->plies = plies;
    result->move = child->move;
    result->counting = child->gives_back ? counting : below->counting;
    // A block that is mated at once is always futile. Any other may turn out to count.
    const bool may_count = child->gives_back && below->plies + below->free_blocks > 0;
    result->free_blocks = MIN(below->free_blocks + may_count, UNKNOWN_FREE_BLOCKS);
}

FORCE_INLINE void backup_failed_reply(Result *result, const Child *child, const Result *below) {
    const int plies = plies_before(below->plies, child);
    const int ceiling =
        MAX(result->plies + 2 * result->free_blocks, plies + 2 * below->free_blocks);
    const bool unknown =
        result->free_blocks == UNKNOWN_FREE_BLOCKS || below->free_blocks == UNKNOWN_FREE_BLOCKS;
    result->hand = hand_max(result->hand, below->hand);
    result->plies = MAX(result->plies, plies);
    result->free_blocks = unknown ? UNKNOWN_FREE_BLOCKS : (ceiling - result->plies) / 2;
    if (below->counting != COUNTING_STRICT)
        result->counting = COUNTING_LENIENT;
}

// Against a weaker attacker this counter-check (逆王手) might be mate, and so banned.
FORCE_INLINE bool is_checking_pawn_drop(const Position *pos, Move move) {
    const Rules *rules = pos->rules;
    return move == move_drop(PAWN, move_to(move)) &&
           (rules->steps[piece_of(pos->turn, PAWN)][move_to(move)] &
            rules->bit[pos->king[opponent(pos->turn)]]);
}

FORCE_INLINE void backup_escape(Result *result, const Position *pos, int counting,
                                const Child *child, const Result *below) {
    result->verdict = VERDICT_NOMATE;
    result->provisional = below->provisional;
    result->needs_pawn_ban = below->needs_pawn_ban || is_checking_pawn_drop(pos, child->move);
    result->hand = hand_min(below->hand, hands_together(pos));
    result->plies = plies_before(below->plies, child);
    result->move = child->move;
    result->counting = counting;
    result->free_blocks = 0;
}

// Counts a child whose verdict is `below`. Returns whether it wins for its side.
FORCE_INLINE bool backup_child(Result *result, const Position *pos, int counting, bool attacking,
                               const Child *child, const Result *below) {
    const bool wins = below->verdict == (attacking ? VERDICT_MATE : VERDICT_NOMATE);
    const bool open = result->verdict == VERDICT_UNKNOWN;
    if (wins && attacking)
        backup_mating_check(result, pos, counting, child, below);
    else if (wins && (open || !below->provisional))
        backup_escape(result, pos, counting, child, below);
    else if (open && attacking)
        backup_failed_check(result, pos, child, below);
    else if (open)
        backup_failed_reply(result, child, below);
    return wins;
}
