// Looking a position's children up: what the table, the path and the other threads know of each.
// A child with a verdict is backed up and dropped; the rest get their current numbers.
#pragma once

#include "search/dfpn/backup.h"
#include "search/dfpn/delayed_moves.h"
#include "search/dfpn/repetition.h"
#include "search/heuristics/move_weights.h"
#include "search/parallel/visit_counts.h"
#include "search/table/lookup.h"

// Where one thread looks positions up.
typedef struct {
    const TranspositionTable *table;
    VisitCounts *visits; // NULL while it searches alone
    uint64_t bar_salt; // in every key while some positions are barred: they are stored as no-mates
    RepetitionStack repetitions;
} Knowledge;

FORCE_INLINE void child_take_numbers(Child *child, bool attacking, const Result *result) {
    const uint32_t proof = number_capped(weighed(result->proof, child->weight));
    child->phi = attacking ? proof : result->disproof;
    child->delta = attacking ? result->disproof : proof;
    child->visited = result->visited;
    child->line_hash = result->visited ? result->line_hash : line_hash_of(child->key);
}

FORCE_INLINE void scale_numbers(Result *result, Factors factors) {
    result->proof = number_capped(1 + (uint64_t)result->proof * (uint32_t)factors.proof / 16);
    result->disproof =
        number_capped(1 + (uint64_t)result->disproof * (uint32_t)factors.disproof / 16);
}

FORCE_INLINE void apply_hints(const Parameters *parameters, Result *result, const Hints *hints) {
    static const Factors LONGER_MATE = {.proof = 4, .disproof = 32};
    result->proof = MAX(result->proof, hints->least_proof);
    result->disproof = MAX(result->disproof, hints->least_disproof);
    if (result->visited)
        return;
    if (hints->longer_mate)
        scale_numbers(result, LONGER_MATE);
    else if (hints->other_mate)
        scale_numbers(result, parameters->other_mate);
    else if (hints->other_nomate)
        scale_numbers(result, parameters->other_nomate);
}

// Looks only for a no-mate, under the query's key changed by `salt`.
ONE_COPY bool is_refuted(const TranspositionTable *table, Query query, uint64_t salt,
                         Result *result) {
    query.key ^= salt;
    const Result known = tt_probe(table, &query);
    if (known.verdict == VERDICT_NOMATE)
        *result = known;
    return known.verdict == VERDICT_NOMATE;
}

FORCE_INLINE void child_look_up(Knowledge *knowledge, const Parameters *parameters, Node *node,
                                bool attacking, const Child *child, Result *result) {
    const Query query = node_query_after(node, attacking, child);
    if (!attacking && query.plies < 0 && query.counting < COUNTING_BLOCK) {
        *result = (Result){VERDICT_NOMATE, hands_together(&node->pos) - hand_spent(child->move),
                           .plies = -1};
        return;
    }
    result->proof = attacking ? child->initial_phi : child->initial_delta;
    result->disproof = attacking ? child->initial_delta : child->initial_phi;
    const Hints hints = tt_look_up(knowledge->table, &query, result);
    if (result->verdict != VERDICT_UNKNOWN ||
        (knowledge->bar_salt && is_refuted(knowledge->table, query, knowledge->bar_salt, result)) ||
        repetition_refutes(&knowledge->repetitions, &query, &node->oldest_dependency, result))
        return;
    apply_hints(parameters, result, &hints);
}

// A search for a quicker mate must not overlook a non-promotion that an earlier one found.
FORCE_INLINE bool unpromoted_is_known_to_mate(const TranspositionTable *table, const Node *node,
                                              const Child *child) {
    if (node->query.plies == ANY_PLIES)
        return false;
    Query query = node_query_after(node, true, child);
    query.key = node_key_after(node, child->move & (Move)~MOVE_PROMOTES);
    query.plies = ANY_PLIES;
    return tt_probe(table, &query).verdict == VERDICT_MATE;
}

FORCE_INLINE uint8_t child_visitors(VisitCounts *visits, const Node *node, bool attacking,
                                    const Child *child) {
    const Query query = node_query_after(node, attacking, child);
    return visit_count(visits, &query);
}

// Leaves the child at its first unsettled move. Returns whether it has one.
FORCE_INLINE bool child_open(Knowledge *knowledge, const Parameters *parameters, Node *node,
                             bool attacking, Child *child) {
    Result result;
    do {
        result = (Result){0};
        child_look_up(knowledge, parameters, node, attacking, child, &result);
        if (result.verdict == VERDICT_UNKNOWN) {
            child_take_numbers(child, attacking, &result);
            child->visitors =
                knowledge->visits ? child_visitors(knowledge->visits, node, attacking, child) : 0;
            node->result.met_pawn_mate |= result.met_pawn_mate;
            if (!attacking)
                delayed_widen(parameters, node, child);
            else if (child->delayed == DELAYED_UNPROMOTED &&
                     (result.met_pawn_mate ||
                      unpromoted_is_known_to_mate(knowledge->table, node, child)))
                delayed_split_unpromoted(node, child);
            return true;
        }
        if (backup_child(&node->result, &node->pos, node->query.counting, attacking, child,
                         &result))
            return false;
    } while (delayed_advance(node, child, &result));
    return false;
}

FORCE_INLINE void open_from(Knowledge *knowledge, const Parameters *parameters, Node *node,
                            bool attacking, int first) {
    int kept = first;
    for (int i = first; i < node->child_count; i++) {
        if (!child_open(knowledge, parameters, node, attacking, &node->children[i]))
            continue;
        if (kept != i)
            node->children[kept] = node->children[i];
        kept++;
    }
    node->child_count = kept;
}

ONE_COPY void open_checks(Knowledge *knowledge, const Parameters *parameters, Node *node,
                          int first) {
    open_from(knowledge, parameters, node, true, first);
}

ONE_COPY void open_replies(Knowledge *knowledge, const Parameters *parameters, Node *node,
                           int first) {
    open_from(knowledge, parameters, node, false, first);
}

// Looks up the children from `first` on, and drops those that are settled.
FORCE_INLINE void children_open(Knowledge *knowledge, const Parameters *parameters, Node *node,
                                bool attacking, int first) {
    (attacking ? open_checks : open_replies)(knowledge, parameters, node, first);
}

// Takes in what a search of one child has found.
FORCE_INLINE void children_update(Knowledge *knowledge, const Parameters *parameters, Node *node,
                                  bool attacking, Child *child, const Result *below) {
    node->result.met_pawn_mate |= below->met_pawn_mate;
    if (below->verdict == VERDICT_UNKNOWN) {
        child_take_numbers(child, attacking, below);
        if (!attacking && delayed_widen(parameters, node, child))
            children_open(knowledge, parameters, node, false, node->child_count - 1);
        return;
    }
    if (backup_child(&node->result, &node->pos, node->query.counting, attacking, child, below))
        return;
    const Child settled = *child;
    *child = node->children[--node->child_count];
    node->children[node->child_count] = settled;
    if (delayed_advance(node, &node->children[node->child_count], below))
        children_open(knowledge, parameters, node, attacking, node->child_count++);
}
