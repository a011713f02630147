// Adding up the verdicts of a position's moves: the length, and the proof or disproof hand
// (証明駒, 反証駒), which lets one verdict serve for many hands.
#pragma once

#include "rules/generate.h"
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

FORCE_INLINE Hand kind_mask_if(Kind kind, Bitboard squares) {
    return squares ? 0xFF * hand_of(kind) : 0;
}

// All ones in the byte of each kind that the attacker, if it held one, might drop with check.
FORCE_INLINE Hand kinds_that_could_check(const Position *pos) {
    const Color us = pos->turn;
    const Square king = pos->king[opponent(us)];
    const SquareTables *at = &pos->rules->at[king];
    const Bitboard empty = ~position_occupied(pos);
    const Bitboard front = at->pawn_sources[us] & empty;
    return kind_mask_if(PAWN, pawn_drop_doubles(pos, us, king) ? 0 : front) |
           kind_mask_if(LANCE, front) | kind_mask_if(KNIGHT, at->knight_sources[us] & empty) |
           kind_mask_if(SILVER, at->silver_sources[us] & empty) |
           kind_mask_if(GOLD, at->gold_sources[us] & empty) |
           kind_mask_if(BISHOP, at->around & at->diagonals & empty) |
           kind_mask_if(ROOK, at->around & at->orthogonals & empty);
}

// Likewise for the defender and a block.
FORCE_INLINE Hand kinds_that_could_block(const Position *pos) {
    const Rules *rules = pos->rules;
    const Color us = pos->turn;
    const Square king = pos->king[us];
    if (bitboard_has_many(pos->checkers) ||
        !(pos->checkers & position_sliders(pos) & ~rules->at[king].around))
        return 0;
    const Bitboard gap = squares_between(rules, king, bitboard_first(pos->checkers));
    Hand kinds = ~(0xFF * (hand_of(PAWN) | hand_of(LANCE) | hand_of(KNIGHT))) |
                 kind_mask_if(LANCE, gap & rules->may_drop[piece_of(us, LANCE)]) |
                 kind_mask_if(KNIGHT, gap & rules->may_drop[piece_of(us, KNIGHT)]);
    FOR_EACH_SQUARE (
        to, hand_count(pos->hand[us], PAWN) ? 0 : gap & rules->may_drop[piece_of(us, PAWN)])
        kinds |= kind_mask_if(PAWN, !pawn_drop_doubles(pos, us, to));
    return kinds;
}

// What is true if every move fails, before any is counted. A side might have had another move with
// a kind of piece that it lacks, so the verdict covers only hands in which it still lacks that
// kind.
FORCE_INLINE void tally_begin(Frame *frame, bool attacking) {
    const Position *pos = &frame->pos;
    const Hand lacking = hand_mask_missing(pos->hand[pos->turn]);
    if (attacking)
        frame->fact = (Fact){.hand = hands_together(pos) & ~(lacking & kinds_that_could_check(pos)),
                             .plies = ANY_PLIES,
                             .scope = frame->claim.scope};
    else
        frame->fact = (Fact){.hand = frame->claim.hand & lacking & kinds_that_could_block(pos)};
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
