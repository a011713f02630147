// Opening a position for the first time: its moves, a mate in one, and estimates for the rest.
#pragma once

#include "search/branch.h"
#include "search/echo.h"
#include "search/history.h"
#include "search/lap.h"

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

FORCE_INLINE Branch *branch_add(Searcher *searcher, Frame *frame, Move move) {
    Branch *branch = &frame->branches[frame->branch_count++];
    *branch = (Branch){.key = key_after(frame, move), .move = move, .weight = EVEN_WEIGHT};
    __builtin_prefetch(chain_start(searcher->table, branch->key));
    if (searcher->has_history) {
        __builtin_prefetch(fine_correction(searcher, frame, move));
        __builtin_prefetch(broad_correction(searcher, frame, move));
    }
    return branch;
}

// Makes the move and looks: reached only by a check that leaves no flight and no plain capture.
ONE_COPY bool settle_if_mate(Frame *frame, Move check) {
    Move replies[MAX_MOVES];
    Frame after;
    position_copy(&after.pos, &frame->pos);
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

// Could the check be mate, given that it leaves no flight?
FORCE_INLINE bool looks_final(const Position *pos, Move check) {
    const Color defender = opponent(pos->turn);
    const Bitboard king = pos->rules->bit[pos->king[defender]];
    const Square to = move_to(check);
    return ((pos->rules->steps[position_arriver(pos, check)][to] | pos->rules->at[to].around) &
            king) &&
           !(step_attackers(pos, defender, to) & ~king);
}

// Adds the check's branches: none if there is no time for it, two if it takes a block.
FORCE_INLINE int add_check(Searcher *searcher, Frame *frame, Move check, bool leaves_flight) {
    const int first = frame->branch_count;
    const int ways = frame->claim.scope == SCOPE_BLOCK + move_to(check) ? 2 : 1;
    for (int gives_back = 0; gives_back < ways; gives_back++) {
        const int plies_left = frame->claim.plies + (gives_back ? 1 : -1);
        if (plies_left < leaves_flight)
            frame->fact.plies = MIN(frame->fact.plies, frame->claim.plies);
        else
            branch_add(searcher, frame, check)->gives_back = gives_back;
    }
    return frame->branch_count - first;
}

// The network's estimate, corrected by what this search has met.
FORCE_INLINE void set_first_numbers(Searcher *searcher, const Frame *frame, bool attacking,
                                    Branch *branch, Estimate estimate) {
    table_prefetch(searcher->table, branch->key);
    const Correction correction = history_correction(searcher, frame, branch->move);
    estimate.proof += correction.proof;
    estimate.disproof += correction.disproof * searcher->style->history_disproof / 16;
    if (frame->locale)
        estimate = echo_applied(searcher, frame->locale, branch->move, estimate);
    if (attacking && is_replay(searcher, frame, branch->move))
        estimate.proof -= searcher->style->laps->head_start;
    const uint16_t proof = number_from(estimate.proof);
    const uint16_t disproof = number_from(estimate.disproof);
    branch->first_pick = (uint16_t)(attacking ? proof >> branch->gives_back : disproof);
    branch->first_load = attacking ? disproof : proof;
}

FORCE_INLINE void estimate_checks(Searcher *searcher, Frame *frame, View *view,
                                  const Window *window, const Aftermath *aftermaths) {
    view_survey(view, &frame->pos, frame->pos.turn, frame->claim.plies);
    const Layer scene = layer_of_scene(&NETWORKS[1], view, window);
    for (int i = 0; i < frame->branch_count; i++) {
        Branch *branch = &frame->branches[i];
        uint16_t features[MOVE_FEATURES];
        // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): every branch has its aftermath
        check_features(view, window, branch->move, aftermaths[i], features);
        set_first_numbers(searcher, frame, true, branch,
                          estimate_move(searcher->style, true, &scene, features));
        if (searcher->style->taste)
            branch->weight = check_weight(searcher->style->taste, view, window->centre,
                                          branch->move, aftermaths[i]);
    }
    lap_weigh(searcher, frame, true);
}

ONE_COPY void expand_checks(Searcher *searcher, Frame *frame) {
    const Position *pos = &frame->pos;
    Move checks[MAX_MOVES];
    Aftermath aftermaths[MAX_MOVES];
    const Move *end = generate_checks(pos, checks);
    note_banned_pawn_mate(frame);
    if (end == checks)
        return;
    View view;
    siege_survey(&view.siege, pos, pos->turn);
    const Window window = window_round(pos->rules, pos->turn, pos->king[opponent(pos->turn)]);
    Support support;
    support_survey(&support, &view.siege, pos, &window, origin_of(checks[0]));
    for (const Move *check = checks; check < end; check++) {
        if (origin_of(*check) != support.origin)
            support_survey(&support, &view.siege, pos, &window, origin_of(*check));
        const bool takes_block = frame->claim.scope == SCOPE_BLOCK + move_to(*check);
        frame->fact.met_pawn_mate &= *check != move_drop(PAWN, move_to(*check));
        if (!takes_block && frame->claim.plies > 1 && wait_behind_promotion(frame, *check))
            continue;
        const Aftermath aftermath = aftermath_of(&support, pos, &window, *check);
        if (!aftermath.flights && looks_final(pos, *check) && frame->claim.plies > 0 &&
            !takes_block && !searcher->bar_salt && settle_if_mate(frame, *check))
            return;
        for (int added = add_check(searcher, frame, *check, aftermath.flights != 0); added > 0;
             added--)
            aftermaths[frame->branch_count - added] = aftermath;
    }
    if (frame->branch_count > 0)
        estimate_checks(searcher, frame, &view, &window, aftermaths);
}

FORCE_INLINE void estimate_replies(Searcher *searcher, Frame *frame) {
    const Position *pos = &frame->pos;
    View view;
    siege_survey(&view.siege, pos, opponent(pos->turn));
    view_survey(&view, pos, opponent(pos->turn), frame->claim.plies);
    Window window = {.rules = pos->rules, .centre = NO_SQUARE};
    Layer scene = {0};
    for (int i = 0; i < frame->branch_count; i++) {
        Branch *branch = &frame->branches[i];
        if (window.centre != king_after_reply(pos, branch->move)) {
            window = window_round(pos->rules, view.attacker, king_after_reply(pos, branch->move));
            scene = layer_of_scene(&NETWORKS[0], &view, &window);
        }
        uint16_t features[MOVE_FEATURES];
        reply_features(&view, &window, branch->move, features);
        set_first_numbers(searcher, frame, false, branch,
                          estimate_move(searcher->style, false, &scene, features));
        if (searcher->style->taste)
            branch->weight = reply_weight(searcher->style->taste, pos, branch->move);
    }
    lap_weigh(searcher, frame, false);
}

ONE_COPY void expand_evasions(Searcher *searcher, Frame *frame) {
    const Position *pos = &frame->pos;
    if (position_ended_by_try(pos)) {
        frame->fact = (Fact){VERDICT_NOMATE, hands_together(pos), .plies = ANY_PLIES};
        return;
    }
    Move replies[MAX_MOVES];
    Bitboard gap = 0;
    const Move *end = generate_board_evasions(pos, replies, &gap);
    for (const Move *reply = replies; reply < end; reply++)
        if (!wait_behind_promotion(frame, *reply))
            branch_add(searcher, frame, *reply);
    const Move drop = gap ? drop_beyond(pos, pos->king[pos->turn]) : NO_MOVE;
    if (drop != NO_MOVE)
        branch_add(searcher, frame, drop)->later = LATER_SQUARES;
    if (frame->branch_count > 0 && (frame->claim.plies > 0 || frame->claim.scope != SCOPE_STRICT))
        estimate_replies(searcher, frame);
}
