// Opening a position: its moves, what the table knows of each, and estimates for the rest.
#pragma once

#include "search/siege.h"
#include "search/slots.h"
#include "search/tally.h"

// Some moves wait behind a like one, whose verdict usually makes theirs quick.
enum { LATER_NONE, LATER_UNPROMOTED, LATER_DROPS };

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
        claim.scope = scope_after_reply(claim.scope, pos, branch->move);
    }
    return claim;
}

FORCE_INLINE uint32_t number_capped(uint64_t number) {
    return (uint32_t)MIN(number, (uint64_t)MAX_NUMBER);
}

FORCE_INLINE void branch_take_numbers(Branch *branch, bool attacking, const Fact *fact) {
    branch->pick = attacking ? fact->proof : fact->disproof;
    branch->load = attacking ? fact->disproof : fact->proof;
    branch->visited = fact->visited;
}

FORCE_INLINE void apply_hints(Fact *fact, const Hints *hints) {
    if (!fact->visited || P[10]) {
        fact->proof = MAX(fact->proof, hints->least_proof);
        fact->disproof = MAX(fact->disproof, hints->least_disproof);
    }
    if (!fact->visited) {
        if (hints->longer_mate) {
            fact->proof = 1 + fact->proof * P[11] / 16;
            fact->disproof = fact->disproof * P[12] / 16;
        } else if (hints->other_mate) {
            fact->proof = 1 + fact->proof * P[13] / 16;
            fact->disproof = fact->disproof * P[14] / 16;
        } else if (hints->other_nomate) {
            fact->proof = fact->proof * P[15] / 16;
            fact->disproof = 1 + fact->disproof * P[16] / 16;
        }
        fact->proof = number_capped(fact->proof);
        fact->disproof = number_capped(fact->disproof);
    }
}

// Looks only for a no-mate, under the claim's key changed by `salt`.
static bool is_refuted(const Table *table, Claim claim, uint64_t salt, Fact *fact) {
    Fact known = {0};
    claim.key ^= salt;
    table_look_up(table, &claim, &known);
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
        apply_hints(fact, &hints);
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
FORCE_INLINE Move drop_after(const Position *pos, Square to, Kind kind) {
    static const uint8_t NEXT_KIND[] = {
        [NO_KIND] = PAWN,  [PAWN] = KNIGHT, [KNIGHT] = LANCE, [LANCE] = BISHOP,
        [BISHOP] = SILVER, [SILVER] = GOLD, [GOLD] = ROOK,    [ROOK] = NO_KIND};
    const Rules *rules = pos->rules;
    const Square king = pos->king[pos->turn];
    for (;;) {
        while ((kind = NEXT_KIND[kind]) != NO_KIND)
            if (hand_count(pos->hand[pos->turn], kind) && drop_is_allowed(pos, kind, to))
                return move_drop(kind, to);
        if (!P[17])
            return NO_MOVE;
        const Bitboard beyond = squares_between(rules, to, bitboard_first(pos->checkers));
        if (!beyond)
            return NO_MOVE;
        to = to > king ? bitboard_first(beyond) : bitboard_last(beyond);
    }
}

// Turns a settled branch into the move that waited behind it. Returns whether there is one.
FORCE_INLINE bool branch_advance(const Frame *frame, Branch *branch) {
    if (branch->later == LATER_NONE)
        return false;
    if (branch->later == LATER_UNPROMOTED) {
        branch->move &= (Move)~MOVE_PROMOTES;
        branch->later = LATER_NONE;
    } else {
        branch->move = drop_after(&frame->pos, move_to(branch->move), move_dropped(branch->move));
    }
    if (branch->move == NO_MOVE)
        return false;
    branch->key = key_after(frame, branch->move);
    return true;
}

// Leaves the branch at its first unsettled move. Returns whether it has one.
FORCE_INLINE bool branch_open(Searcher *searcher, Frame *frame, bool attacking, Branch *branch) {
    do {
        Fact fact = {0};
        const bool provisional = branch_look_up(searcher, frame, attacking, branch, &fact);
        if (fact.verdict == VERDICT_UNKNOWN) {
            branch_take_numbers(branch, attacking, &fact);
            frame->fact.met_pawn_mate |= fact.met_pawn_mate;
            if (attacking && branch->later == LATER_UNPROMOTED &&
                (fact.met_pawn_mate || P[18] == 2) && P[18]) {
                Branch *twin = &frame->branches[frame->branch_count++];
                *twin = *branch;
                branch_advance(frame, twin);
                twin->first_pick = (uint16_t)(twin->first_pick * P[19] / 16);
                branch->later = LATER_NONE;
            }
            return true;
        }
        if (tally_add(frame, attacking, branch, &fact, provisional))
            return false;
    } while (branch_advance(frame, branch));
    return false;
}

// Opens the branches from `first` on, and drops those that are settled.
FORCE_INLINE void branches_open(Searcher *searcher, Frame *frame, bool attacking, int first) {
    int kept = first;
    for (int i = first; i < frame->branch_count; i++)
        if (branch_open(searcher, frame, attacking, &frame->branches[i]))
            frame->branches[kept++] = frame->branches[i];
    frame->branch_count = kept;
}

// A pawn, bishop or rook gains nothing by not promoting, except round a pawn-drop mate. Returns
// whether the move now waits behind its promotion.
FORCE_INLINE bool wait_behind_promotion(Frame *frame, Move move) {
    const Position *pos = &frame->pos;
    if (move_is_drop(move) || move_promotes(move) ||
        !(1U << piece_kind(pos->board[move_from(move)]) & (1U << PAWN | 1U << BISHOP | 1U << ROOK)))
        return false;
    for (int i = frame->branch_count; i-- > 0;)
        if (frame->branches[i].move == (move | MOVE_PROMOTES) && !frame->branches[i].gives_back) {
            frame->branches[i].later = LATER_UNPROMOTED;
            return true;
        }
    return false;
}

FORCE_INLINE Branch *branch_add(const Searcher *searcher, Frame *frame, Move move) {
    Branch *branch = &frame->branches[frame->branch_count++];
    *branch = (Branch){.key = key_after(frame, move), .move = move};
    table_prefetch(searcher->table, branch->key);
    return branch;
}

// Makes the move and looks: reached only by a check that leaves no flight and no plain capture.
static bool settle_if_mate(Frame *frame, Move check) {
    Move replies[MAX_MOVES];
    Frame after;
    after.pos = frame->pos;
    make_move(&after.pos, check);
    if (generate_evasions(&after.pos, replies) != replies || position_ended_by_try(&after.pos))
        return false;
    after.claim.hand = after.pos.hand[frame->pos.turn];
    tally_begin(&after, false);
    after.fact.verdict = VERDICT_MATE;
    return tally_add(frame, true, &(Branch){.move = check}, &after.fact, false);
}

FORCE_INLINE void note_banned_pawn_mate(Frame *frame) {
    const Position *pos = &frame->pos;
    const Color us = pos->turn;
    const Bitboard front = pos->rules->at[pos->king[opponent(us)]].pawn_sources[us];
    frame->fact.met_pawn_mate = hand_count(pos->hand[us], PAWN) &&
                                (front & ~position_occupied(pos)) &&
                                !pawn_drop_doubles(pos, us, bitboard_first(front));
}

FORCE_INLINE void expand_checks(Searcher *searcher, Frame *frame) {
    const Position *pos = &frame->pos;
    const Color defender = opponent(pos->turn);
    Move moves[MAX_MOVES];
    const Move *end = generate_checks(pos, moves);
    frame->room = 2 * (int)(end - moves);
    note_banned_pawn_mate(frame);
    if (end == moves)
        return;
    Siege siege;
    siege_survey(&siege, pos, pos->turn);
    for (const Move *check = moves; check < end; check++) {
        const Move move = *check;
        const Square to = move_to(move);
        if (move == move_drop(PAWN, to))
            frame->fact.met_pawn_mate = false;
        const bool takes_block = frame->claim.scope == SCOPE_BLOCK + to;
        if (!takes_block && frame->claim.plies > 1 && wait_behind_promotion(frame, move))
            continue;
        const Bitboard cover = siege_cover_after(&siege, pos, move);
        const Bitboard flights = siege_flights(pos, move, cover);
        const Bitboard guards = attackers_of(pos, defender, to, position_occupied(pos)) &
                                ~pos->rules->bit[pos->king[defender]];
        if (!flights && !guards && !searcher->bar_salt && frame->claim.plies > 0 && !takes_block &&
            (bitboard_has(pos->rules->steps[position_arriver(pos, move)][to],
                          pos->king[defender]) ||
             bitboard_has(pos->rules->at[to].around, pos->king[defender])) &&
            settle_if_mate(frame, move))
            return;
        const int count = bitboard_count(flights) + bitboard_count(guards);
        const int pick = P[20] + P[21] * count - (pos->board[to] ? P[22] : 0);
        const int load = P[23] + (pos->board[to] ? P[24] : 0) + (count <= 1 ? P[25] : 0);
        for (int gives_back = 0; gives_back <= takes_block; gives_back++) {
            const int plies_left = frame->claim.plies + (gives_back ? 1 : -1);
            if (plies_left < 0 || (plies_left == 0 && flights)) {
                frame->fact.plies = MIN(frame->fact.plies, frame->claim.plies);
                continue;
            }
            Branch *branch = branch_add(searcher, frame, move);
            branch->gives_back = gives_back;
            branch->first_pick = (uint16_t)MAX(pick >> gives_back, 1);
            branch->first_load = (uint16_t)load;
        }
    }
    branches_open(searcher, frame, true, 0);
}

FORCE_INLINE void expand_evasions(Searcher *searcher, Frame *frame) {
    const Position *pos = &frame->pos;
    if (position_ended_by_try(pos)) {
        frame->fact = (Fact){VERDICT_NOMATE, hands_together(pos), .plies = ANY_PLIES};
        return;
    }
    Move moves[MAX_MOVES];
    Bitboard gap = 0;
    const Move *end = generate_board_evasions(pos, moves, &gap);
    for (const Move *evasion = moves; evasion < end; evasion++) {
        if (wait_behind_promotion(frame, *evasion))
            continue;
        Branch *branch = branch_add(searcher, frame, *evasion);
        const bool takes = pos->board[move_to(*evasion)];
        const bool king = move_from(*evasion) == pos->king[pos->turn];
        branch->first_pick = (uint16_t)(takes ? P[26] : king ? P[27] : P[28]);
        branch->first_load = (uint16_t)(takes ? P[29] : king ? P[30] : P[31]);
    }
    if (P[17])
        gap &= pos->rules->at[pos->king[pos->turn]].around;
    FOR_EACH_SQUARE (to, gap) {
        const Move drop = drop_after(pos, to, NO_KIND);
        if (drop == NO_MOVE)
            continue;
        Branch *branch = branch_add(searcher, frame, drop);
        branch->later = LATER_DROPS;
        branch->first_pick = (uint16_t)P[28];
        branch->first_load = (uint16_t)P[31];
    }
    frame->room = frame->branch_count;
    branches_open(searcher, frame, false, 0);
}
