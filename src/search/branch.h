// A position's open moves: what the table and the trail know of each, and which move is next when
// one is settled.
#pragma once

#include "rules/generate.h"
#include "search/lookup.h"
#include "search/tally.h"
#include "search/traffic.h"
#include "search/tuning.h"
#include "search/weight.h"

// Some moves wait behind a like one, whose verdict usually makes theirs quick.
enum { LATER_NONE, LATER_UNPROMOTED, LATER_KINDS, LATER_SQUARES };

FORCE_INLINE uint64_t key_after(const Frame *frame, Move move) {
    const Position *pos = &frame->pos;
    const Square to = move_to(move);
    uint64_t key =
        frame->claim.key ^ GOTE_TURN_KEY ^ pos->rules->keys[position_arriver(pos, move)][to];
    if (!move_is_drop(move))
        key ^= pos->rules->keys[pos->board[move_from(move)]][move_from(move)] ^
               pos->rules->keys[pos->board[to]][to];
    return key;
}

FORCE_INLINE Claim claim_after(const Frame *frame, bool attacking, const Branch *branch) {
    const Position *pos = &frame->pos;
    Claim claim = frame->claim;
    claim.key = branch->key;
    if (claim.plies != ANY_PLIES)
        claim.plies += branch->gives_back ? 1 : -1;
    if (attacking) {
        claim.hand += hand_won(pos, branch) - hand_spent(branch->move);
        claim.scope = MIN(claim.scope, SCOPE_LENIENT);
    } else {
        claim.scope = (uint8_t)scope_after_reply(claim.scope, pos, branch->move);
    }
    return claim;
}

FORCE_INLINE uint32_t number_capped(uint64_t number) {
    return (uint32_t)MIN(number, (uint64_t)MAX_NUMBER);
}

FORCE_INLINE uint16_t landmark_of(uint64_t key) {
    return (uint16_t)(key >> 16);
}

FORCE_INLINE void branch_take_numbers(Branch *branch, bool attacking, const Fact *fact) {
    const uint32_t proof = number_capped(weighed(fact->proof, branch->weight));
    branch->pick = attacking ? proof : fact->disproof;
    branch->load = attacking ? fact->disproof : proof;
    branch->visited = fact->visited;
    branch->landmark = fact->visited ? fact->landmark : landmark_of(branch->key);
}

FORCE_INLINE void scale_numbers(Fact *fact, Factors factors) {
    fact->proof = number_capped(1 + (uint64_t)fact->proof * (uint32_t)factors.proof / 16);
    fact->disproof = number_capped(1 + (uint64_t)fact->disproof * (uint32_t)factors.disproof / 16);
}

FORCE_INLINE void apply_hints(const Style *style, Fact *fact, const Hints *hints) {
    fact->proof = MAX(fact->proof, hints->least_proof);
    fact->disproof = MAX(fact->disproof, hints->least_disproof);
    if (fact->visited)
        return;
    if (hints->longer_mate)
        scale_numbers(fact, (Factors){LONGER_MATE_PROOF, LONGER_MATE_DISPROOF});
    else if (hints->other_mate)
        scale_numbers(fact, style->other_mate);
    else if (hints->other_nomate)
        scale_numbers(fact, style->other_nomate);
}

// Looks only for a no-mate, under the claim's key changed by `salt`.
ONE_COPY bool is_refuted(const Table *table, Claim claim, uint64_t salt, Fact *fact) {
    claim.key ^= salt;
    const Fact known = table_fact(table, &claim);
    if (known.verdict == VERDICT_NOMATE)
        *fact = known;
    return known.verdict == VERDICT_NOMATE;
}

// Fills `fact` for the position after the branch. Returns whether it is a provisional no-mate.
FORCE_INLINE bool branch_look_up(Searcher *searcher, Frame *frame, bool attacking,
                                 const Branch *branch, Fact *fact) {
    const Claim claim = claim_after(frame, attacking, branch);
    if (!attacking && claim.plies < 0 && claim.scope < SCOPE_BLOCK) {
        *fact = (Fact){VERDICT_NOMATE, hands_together(&frame->pos) - hand_spent(branch->move),
                       .plies = -1};
        return false;
    }
    fact->proof = attacking ? branch->first_pick : branch->first_load;
    fact->disproof = attacking ? branch->first_load : branch->first_pick;
    const Hints hints = table_look_up(searcher->table, &claim, fact);
    if (fact->verdict != VERDICT_UNKNOWN)
        return false;
    if (searcher->bar_salt && is_refuted(searcher->table, claim, searcher->bar_salt, fact))
        return false;
    const int index = trail_find(&searcher->trail, &claim);
    if (index == 0) {
        apply_hints(searcher->style, fact, &hints);
        return false;
    }
    Assumption *assumption = &searcher->trail.items[index];
    if (assumption->standing == ON_PATH)
        assumption->standing = LEANED_ON;
    frame->oldest_lean = MIN(frame->oldest_lean, index);
    *fact = (Fact){VERDICT_NOMATE, assumption->claim.hand, .plies = assumption->claim.plies};
    return true;
}

// Cheap pieces first: what mates with a captured pawn usually mates with anything.
ONE_COPY Move drop_after(const Position *pos, Square to, Kind kind) {
    static const uint8_t NEXT_KIND[] = {
        [NO_KIND] = PAWN,  [PAWN] = KNIGHT, [KNIGHT] = LANCE, [LANCE] = BISHOP,
        [BISHOP] = SILVER, [SILVER] = GOLD, [GOLD] = ROOK,    [ROOK] = NO_KIND};
    while ((kind = NEXT_KIND[kind]) != NO_KIND)
        if (hand_count(pos->hand[pos->turn], kind) && drop_is_allowed(pos, kind, to))
            return move_drop(kind, to);
    return NO_MOVE;
}

// The first drop between `square` and the checker. Near blocks come first, as far ones lead to
// them.
ONE_COPY Move drop_beyond(const Position *pos, Square square) {
    const Square checker = bitboard_first(pos->checkers);
    for (Bitboard gap = squares_between(pos->rules, square, checker); gap;) {
        const Square to = checker > square ? bitboard_first(gap) : bitboard_last(gap);
        const Move drop = drop_after(pos, to, NO_KIND);
        if (drop != NO_MOVE)
            return drop;
        gap ^= pos->rules->bit[to];
    }
    return NO_MOVE;
}

// Turns a settled branch into the move that waited behind it. Returns whether there is one.
FORCE_INLINE bool branch_advance(const Frame *frame, Branch *branch) {
    if (branch->later == LATER_NONE)
        return false;
    if (branch->later == LATER_UNPROMOTED) {
        branch->move &= (Move)~MOVE_PROMOTES;
        branch->later = LATER_NONE;
    } else {
        const Square to = move_to(branch->move);
        branch->move = drop_after(&frame->pos, to, move_dropped(branch->move));
        if (branch->move == NO_MOVE && branch->later == LATER_SQUARES)
            branch->move = drop_beyond(&frame->pos, to);
    }
    if (branch->move == NO_MOVE)
        return false;
    branch->key = key_after(frame, branch->move);
    return true;
}

// A search for a quicker mate must not overlook a non-promotion that an earlier one found.
FORCE_INLINE bool twin_is_known_to_mate(const Searcher *searcher, const Frame *frame,
                                        const Branch *branch) {
    if (frame->claim.plies == ANY_PLIES)
        return false;
    Claim claim = claim_after(frame, true, branch);
    claim.key = key_after(frame, branch->move & (Move)~MOVE_PROMOTES);
    claim.plies = ANY_PLIES;
    return table_fact(searcher->table, &claim).verdict == VERDICT_MATE;
}

// A hard block must not hide another that refutes at once. Returns whether a branch was added.
FORCE_INLINE bool branch_widen(const Style *style, Frame *frame, Branch *branch) {
    const bool by_square = branch->later == LATER_SQUARES;
    if (branch->later < LATER_KINDS ||
        branch->pick < (uint32_t)(by_square ? style->square_widening : style->kind_widening))
        return false;
    const Square to = move_to(branch->move);
    Branch *further = &frame->branches[frame->branch_count];
    *further = *branch;
    branch->later = by_square ? LATER_KINDS : LATER_NONE;
    further->move = by_square ? drop_beyond(&frame->pos, to)
                              : drop_after(&frame->pos, to, move_dropped(branch->move));
    if (further->move == NO_MOVE)
        return false;
    further->key = key_after(frame, further->move);
    frame->branch_count++;
    return true;
}

FORCE_INLINE uint8_t branch_visitors(Searcher *searcher, const Frame *frame, bool attacking,
                                     const Branch *branch) {
    const Claim claim = claim_after(frame, attacking, branch);
    return LOAD(*traffic_at(searcher->traffic, &claim));
}

// Leaves the branch at its first unsettled move. Returns whether it has one.
FORCE_INLINE bool branch_open(Searcher *searcher, Frame *frame, bool attacking, Branch *branch) {
    do {
        Fact fact = {0};
        const bool provisional = branch_look_up(searcher, frame, attacking, branch, &fact);
        if (fact.verdict == VERDICT_UNKNOWN) {
            branch_take_numbers(branch, attacking, &fact);
            branch->visitors =
                searcher->traffic ? branch_visitors(searcher, frame, attacking, branch) : 0;
            frame->fact.met_pawn_mate |= fact.met_pawn_mate;
            if (attacking && branch->later == LATER_UNPROMOTED &&
                (fact.met_pawn_mate || twin_is_known_to_mate(searcher, frame, branch))) {
                Branch *twin = &frame->branches[frame->branch_count++];
                *twin = *branch;
                branch_advance(frame, twin);
                twin->first_pick =
                    (uint16_t)MIN(twin->first_pick * UNPROMOTED_PROOF / 16, UINT16_MAX);
                branch->later = LATER_NONE;
            }
            if (!attacking)
                branch_widen(searcher->style, frame, branch);
            return true;
        }
        if (tally_add(frame, attacking, branch, &fact, provisional))
            return false;
    } while (branch_advance(frame, branch));
    return false;
}

// Opens the branches from `first` on, and drops those that are settled.
FORCE_INLINE void open_from(Searcher *searcher, Frame *frame, bool attacking, int first) {
    int kept = first;
    for (int i = first; i < frame->branch_count; i++) {
        if (!branch_open(searcher, frame, attacking, &frame->branches[i]))
            continue;
        if (kept != i)
            frame->branches[kept] = frame->branches[i];
        kept++;
    }
    frame->branch_count = kept;
}

ONE_COPY void open_checks(Searcher *searcher, Frame *frame, int first) {
    open_from(searcher, frame, true, first);
}

ONE_COPY void open_replies(Searcher *searcher, Frame *frame, int first) {
    open_from(searcher, frame, false, first);
}
