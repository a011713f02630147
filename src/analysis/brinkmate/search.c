// Depth-first proof-number search over the graph. The attacker wins by a mate by checks, or by a
// check or a threat against which every reply loses. Nothing is done before its numbers call for
// it: whether a move threatens, whether a reply is mated, and how much the solver may spend on
// that.
#include "analysis/brinkmate/search.h"

#include "analysis/brinkmate/numbers.h"
#include "rules/movegen.h"

enum {
    MOST_DEPTH = 400,
    COUNTER_NODES_PER_STEP = 14,
    COUNTER_DISCOUNT = 3,
};

static void visit(BrinkSearch *search, Frame *frame);

static void enter(BrinkSearch *search, Frame *frame, const Choice *choice) {
    BrinkEdge *edge = choice->edge;
    const bool is_new = edge->node == NO_ITEM;
    Frame below = {leaf_follow(search, &frame->place, edge), frame, plies_after(frame->plies, edge),
                   frame->depth + 1};
    if (!below.place.node)
        return;
    const bool attacking = is_attacking(search, &frame->place);
    search->steps += is_new;
    if (is_new && (below.place.node->steps > 0 || below.place.node->win != NO_ITEM))
        return;
    below.thresholds = numbers_thresholds(frame, choice, attacking);
    visit(search, &below);
    frame->oldest = MIN(frame->oldest, below.oldest);
}

// With two kings the defender's own mate gets a share of the work below, once that is near what the
// solver expects it to take.
static bool is_time_for_counter_mate(const BrinkSearch *search, const BrinkPlace *place) {
    const BrinkNode *node = place->node;
    const uint64_t expected = node->counter_effort ? number_of_cost(node->counter_cost) : 0;
    return !is_attacking(search, place) && place->pos.king[search->solver.attacker] != NO_SQUARE &&
           node->counter_effort + expected / COUNTER_DISCOUNT <=
               (uint64_t)node->steps * COUNTER_NODES_PER_STEP;
}

// The answer to a check is left to its node, which may inherit the threat that was interrupted.
static bool is_new_quiet_attack(const BrinkPlace *place, const BrinkEdge *edge) {
    return edge->node == NO_ITEM && !edge->checks && !edge->gives_back &&
           !position_in_check(&place->pos);
}

// Even a root that needs no threat is lost only by one, if the defender has no move.
static bool turns_on_threat(const BrinkPlace *place) {
    Move moves[MAX_MOVES];
    return awaits_threat(place->node) ||
           (!place->node->is_expanded && legal_moves(&place->pos, moves) == 0);
}

static void step(BrinkSearch *search, Frame *frame, const Choice *choice) {
    const BrinkPlace *place = &frame->place;
    BrinkNode *node = place->node;
    const bool attacking = is_attacking(search, place);
    const bool only_mates = needs_mate(search, frame);
    const bool is_unasked =
        node->mate == VERDICT_UNKNOWN &&
        (node->effort == 0 || only_mates || (!attacking && turns_on_threat(place)));
    const Frame *earlier = frame->parent ? frame->parent->parent : NULL;
    const uint64_t before = search->steps;
    if (is_unasked || (node->is_expanded && !choice->edge)) {
        leaf_ask_mate(search, place, earlier ? earlier->place.node : NULL);
    } else if (is_time_for_counter_mate(search, place)) {
        leaf_ask_counter_mate(search, place);
    } else if (!node->is_expanded) {
        leaf_expand(search, place);
    } else if (!attacking && choice->edge->node == NO_ITEM) {
        leaf_try_reply(search, place, choice->edge);
    } else if (is_new_quiet_attack(place, choice->edge)) {
        leaf_try_threat(search, place, choice->edge);
    } else {
        enter(search, frame, choice);
        node->steps += (uint32_t)(search->steps - before);
        return;
    }
    node->steps++;
    search->steps++;
    search->is_pausing = search_is_spent(search) || graph_bytes(&search->graph) > search->memory;
}

// Takes back the assumptions from `first` on; if they `hold`, they become facts.
static void end_assumptions(BrinkSearch *search, size_t first, bool hold) {
    while (search->assumption_count > first) {
        const Assumption *assumption = &search->assumptions[--search->assumption_count];
        BrinkNode *node = assumption->node;
        node->assumption = assumption->earlier;
        if (hold)
            node->refuted = (int16_t)MAX(node->refuted, assumption->plies);
        if (node->refuted == ANY_PLIES && node->assumption == NO_ITEM)
            graph_drop_edges(&search->graph, node);
    }
}

static void keep_result(BrinkSearch *search, const Frame *frame, const Choice *choice) {
    const BrinkPlace *place = &frame->place;
    BrinkNode *node = place->node;
    const bool attacking = is_attacking(search, place);
    if (choice->numbers.proof != 0 && choice->numbers.disproof != 0) {
        node->numbers[frame->plies != ANY_PLIES] = choice->numbers;
        if (frame->plies != ANY_PLIES)
            node->numbered_plies = (int16_t)frame->plies;
        return;
    }
    if (choice->numbers.proof != 0 || graph_wins_within(&search->graph, node, frame->plies))
        return;
    if (attacking && choice->edge)
        leaf_win_by(search, place, choice->edge);
    else
        leaf_win_by_all(search, place);
}

// Repetition fails for the attacker, so a position of the path is assumed to fail. A failure that
// relies on that stays an assumption until the position's own failure closes the circle.
static void visit(BrinkSearch *search, Frame *frame) {
    BrinkNode *node = frame->place.node;
    const int32_t own = (int32_t)search->assumption_count;
    frame->oldest = INT32_MAX;
    if (frame->depth > MOST_DEPTH ||
        !ARRAY_RESERVE(search->assumptions, search->assumption_capacity, own + 1)) {
        search_fail(search, frame->depth > MOST_DEPTH ? STOP_DEPTH : STOP_MEMORY);
        return;
    }
    graph_recall(&search->graph, node);
    search->assumptions[search->assumption_count++] =
        (Assumption){node, frame->plies, node->assumption};
    node->assumption = own;
    const uint64_t before = search->steps;
    Choice choice = numbers_choose(search, frame);
    // Round a cycle the numbers can rise with no search behind them, so a visit must learn
    // something.
    while (choice.numbers.proof != 0 && choice.numbers.disproof != 0 && !search->is_pausing &&
           search->solver.budget->stop == STOP_NONE &&
           (search->steps == before || (choice.numbers.proof < frame->thresholds.proof &&
                                        choice.numbers.disproof < frame->thresholds.disproof))) {
        step(search, frame, &choice);
        choice = numbers_choose(search, frame);
    }
    keep_result(search, frame, &choice);
    const bool fails = choice.numbers.disproof == 0;
    if (fails && frame->oldest < own)
        return;
    end_assumptions(search, (size_t)own, fails);
    frame->oldest = INT32_MAX;
    search->steps += fails || choice.numbers.proof == 0;
}

// Moves can be listed again, and what is known of their positions is still there.
static void make_room(BrinkSearch *search) {
    BrinkGraph *graph = &search->graph;
    if (graph_bytes(graph) <= search->memory)
        return;
    for (int32_t id = 0; id < graph->boards.count; id++)
        graph_drop_edges(graph, graph->nodes[id]);
    if (graph_bytes(graph) > search->memory - search->memory / 4)
        search_fail(search, STOP_MEMORY);
}

Verdict search_within(BrinkSearch *search, const BrinkPlace *place, int plies) {
    BrinkNode *node = place->node;
    if (!node)
        return VERDICT_UNKNOWN;
    graph_recall(&search->graph, node);
    for (;;) {
        if (graph_wins_within(&search->graph, node, plies))
            return VERDICT_MATE;
        if (node->refuted >= plies || plies < (is_attacking(search, place) ? MATE_PLIES : 0))
            return VERDICT_NOMATE;
        make_room(search);
        if (search_is_spent(search))
            return VERDICT_UNKNOWN;
        search->is_pausing = false;
        visit(search, &(Frame){*place, .plies = plies, .thresholds = {SETTLED, SETTLED}});
    }
}
