// Expanding a position for the first time: its moves, a mate in one, and initial numbers for the
// rest.
#pragma once

#include "search/dfpn/horizon.h"
#include "search/heuristics/heuristics.h"
#include "search/table/chain.h"

// What an expansion reads beside the position.
typedef struct {
    const Heuristics *heuristics;
    const MoveContext *context;
    const TranspositionTable *table; // only to prefetch from
    uint64_t *nodes;                 // a check that is refuted at the horizon counts as one
} Expansion;

FORCE_INLINE Child *child_add(const Expansion *expansion, Node *node, Move move) {
    Child *child = &node->children[node->child_count++];
    *child = (Child){.key = node_key_after(node, move), .move = move, .weight = EVEN_WEIGHT};
    __builtin_prefetch(chain_start(expansion->table, child->key));
    move_history_prefetch(&expansion->heuristics->moves, expansion->context->last_move, move);
    return child;
}

// Makes the move and looks: reached only by a check that leaves no flight and no plain capture.
ONE_COPY bool settle_if_mate(Node *node, Move check) {
    Move replies[MAX_MOVES];
    Position after;
    position_copy(&after, &node->pos);
    make_move(&after, check);
    if (generate_evasions(&after, replies) != replies || position_ended_by_try(&after))
        return false;
    backup_mating_check(&node->result, &node->pos, node->query.counting, &(Child){.move = check},
                        &(Result){VERDICT_MATE, least_proof_hand(&after)});
    return true;
}

// Could the check be mate, given that it leaves no flight?
FORCE_INLINE bool looks_final(const Position *pos, Move check) {
    const Color defender = opponent(pos->turn);
    const Bitboard king = pos->rules->bit[pos->king[defender]];
    const Square to = move_to(check);
    return ((pos->rules->steps[position_piece_after(pos, check)][to] | pos->rules->at[to].around) &
            king) &&
           !(step_attackers(pos, defender, to) & ~king);
}

// Adds the check's children: none if there is no time for it, two if it takes a block.
FORCE_INLINE int add_check(const Expansion *expansion, Node *node, Move check, bool leaves_flight) {
    const int first = node->child_count;
    const int ways = node->query.counting == COUNTING_BLOCK + move_to(check) ? 2 : 1;
    for (int gives_back = 0; gives_back < ways; gives_back++) {
        const int plies_left = node->query.plies + (gives_back ? 1 : -1);
        if (plies_left < leaves_flight)
            node->result.plies = MIN(node->result.plies, node->query.plies);
        else
            child_add(expansion, node, check)->gives_back = gives_back;
    }
    return node->child_count - first;
}

FORCE_INLINE void set_initial_numbers(const Expansion *expansion, bool attacking, Child *child,
                                      const Layer *scene, const uint16_t *features) {
    tt_prefetch(expansion->table, child->key);
    const Estimate estimate = heuristics_estimate(expansion->heuristics, expansion->context,
                                                  attacking, child->move, scene, features);
    const uint16_t proof = number_from(estimate.proof);
    const uint16_t disproof = number_from(estimate.disproof);
    child->initial_phi = (uint16_t)(attacking ? proof >> child->gives_back : disproof);
    child->initial_delta = attacking ? disproof : proof;
}

FORCE_INLINE void weigh_repeated_moves(const Expansion *expansion, Node *node, bool attacking) {
    const RepeatWeights *weights = &expansion->heuristics->parameters->repeats;
    const RepeatedMoves *repeated = &expansion->heuristics->repeated;
    const MoveContext *context = expansion->context;
    if (!weights->used)
        return;
    bool goes_on = false;
    for (int i = 0; i < node->child_count; i++)
        goes_on |= move_is_repeated(repeated, context->last_move, node->children[i].move);
    for (int i = 0; goes_on && i < node->child_count; i++) {
        Child *child = &node->children[i];
        child->weight = repeat_weight(weights, attacking, child->weight, context->repeated_plies,
                                      move_is_repeated(repeated, context->last_move, child->move));
    }
}

FORCE_INLINE void estimate_checks(const Expansion *expansion, Node *node, View *view,
                                  const Window *window, const CheckEffect *effects) {
    const MoveWeights *weights = &expansion->heuristics->parameters->weights;
    view_fill(view, &node->pos, node->pos.turn, depth_of(node->query.plies));
    const Layer scene = layer_of_scene(&NETWORKS[1], view, window);
    for (int i = 0; i < node->child_count; i++) {
        Child *child = &node->children[i];
        uint16_t features[MOVE_FEATURES];
        // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): every child has its effect
        check_features(view, window, child->move, effects[i], features);
        set_initial_numbers(expansion, true, child, &scene, features);
        if (weights->used)
            child->weight = check_weight(weights, view, window->centre, child->move, effects[i]);
    }
    weigh_repeated_moves(expansion, node, true);
}

// A mate in one is left to the table while positions are barred, as it may be one of them.
ONE_COPY void expand_checks(Expansion expansion, Node *node, bool has_bars) {
    const Position *pos = &node->pos;
    Move checks[MAX_MOVES];
    CheckEffect effects[MAX_MOVES];
    const Move *end = generate_checks(pos, checks);
    node->result.needs_pawn_ban = node->result.met_pawn_mate =
        checking_pawn_is_banned(pos, checks, end);
    const Move *check = node->query.plies == 3 ? refute_checks(node, checks, end) : checks;
    *expansion.nodes += (uint64_t)(check - checks);
    if (check == end)
        return;
    View view;
    CheckScan scan;
    for (check_scan_begin(&scan, &view.attacks, pos, *check); check < end; check++) {
        const bool takes_block = node->query.counting == COUNTING_BLOCK + move_to(*check);
        if (!takes_block && node->query.plies > 1 && delay_behind_promotion(node, *check))
            continue;
        const CheckEffect effect = check_scan_effect(&scan, pos, *check);
        if (!effect.flights && looks_final(pos, *check) && node->query.plies > 0 && !takes_block &&
            !has_bars && settle_if_mate(node, *check))
            return;
        for (int added = add_check(&expansion, node, *check, effect.flights != 0); added > 0;
             added--)
            effects[node->child_count - added] = effect;
    }
    if (node->child_count > 0)
        estimate_checks(&expansion, node, &view, &scan.window, effects);
}

FORCE_INLINE void estimate_replies(const Expansion *expansion, Node *node) {
    const MoveWeights *weights = &expansion->heuristics->parameters->weights;
    const Position *pos = &node->pos;
    View view;
    attack_map_fill(&view.attacks, pos, opponent(pos->turn));
    view_fill(&view, pos, opponent(pos->turn), depth_of(node->query.plies));
    Window window = {.rules = pos->rules, .centre = NO_SQUARE};
    Layer scene = {0};
    for (int i = 0; i < node->child_count; i++) {
        Child *child = &node->children[i];
        if (window.centre != king_after_reply(pos, child->move)) {
            window = window_round(pos->rules, view.attacker, king_after_reply(pos, child->move));
            scene = layer_of_scene(&NETWORKS[0], &view, &window);
        }
        uint16_t features[MOVE_FEATURES];
        reply_features(&view, &window, child->move, features);
        set_initial_numbers(expansion, false, child, &scene, features);
        if (weights->used)
            child->weight = reply_weight(weights, pos, child->move);
    }
    weigh_repeated_moves(expansion, node, false);
}

ONE_COPY void expand_replies(Expansion expansion, Node *node) {
    const Position *pos = &node->pos;
    if (position_ended_by_try(pos)) {
        node->result = (Result){VERDICT_NOMATE, hands_together(pos), .plies = ANY_PLIES};
        return;
    }
    Move replies[MAX_MOVES];
    Bitboard gap = 0;
    const Move *end = generate_board_evasions(pos, replies, &gap);
    for (const Move *reply = replies; reply < end; reply++)
        if (!delay_behind_promotion(node, *reply))
            child_add(&expansion, node, *reply);
    const Move drop = gap ? drop_beyond(pos, pos->king[pos->turn]) : NO_MOVE;
    if (drop != NO_MOVE)
        child_add(&expansion, node, drop)->delayed = DELAYED_SQUARES;
    if (node->child_count > 0 && (node->query.plies > 0 || node->query.counting != COUNTING_STRICT))
        estimate_replies(&expansion, node);
}
