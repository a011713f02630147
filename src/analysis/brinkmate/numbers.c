// A number stands for the nodes that a proof or a disproof would still take. Those of a move that
// has not been searched come from the networks, and those of an open question from the solver.
#include "analysis/brinkmate/numbers.h"

// Fitted, in sixteenths or as costs.
enum {
    // The cost of a mate that the solver has not found: from its estimate, and from the effort.
    MATE_BY_ESTIMATE = 18,
    MATE_BY_EFFORT = 8,
    MATE_HEAD_START = 20,
    // What is added to a move's cost while its threat is open, likewise.
    LIKELY_THREAT = 62,
    DOUBT_BY_ESTIMATE = 3,
    DOUBT_BY_EFFORT = 10,
    FIRST_IMPRESSION = 2, // of an attack's first number, which stays with it
};

static const ProofNumbers PROVED = {0, SETTLED}, REFUTED = {SETTLED, 0};

static int cost_of_effort(uint32_t effort) {
    return COST_DOUBLING * (31 - __builtin_clz(effort | 1));
}

// What is left of the solver's question.
static ProofNumbers mate_numbers(const BrinkNode *node) {
    const int spent = cost_of_effort(node->effort);
    const int proof = (node->mate_costs.proof * MATE_BY_ESTIMATE + spent * MATE_BY_EFFORT) / 16;
    return (ProofNumbers){number_of_cost(proof - MATE_HEAD_START),
                          number_of_cost(MAX(node->mate_costs.disproof, spent + COST_DOUBLING))};
}

// For a position whose moves are not listed.
static ProofNumbers unexpanded(const BrinkNode *node, bool attacking) {
    const ProofNumbers first = {MAX(node->first.proof, 1U), MAX(node->first.disproof, 1U)};
    if (node->mate != VERDICT_UNKNOWN || node->effort == 0)
        return first;
    const ProofNumbers mate = mate_numbers(node);
    if (attacking)
        return (ProofNumbers){MIN(first.proof, mate.proof), first.disproof};
    const int spent = cost_of_effort(node->effort);
    const int doubt = (MAX(node->mate_costs.proof - LIKELY_THREAT, 0) * DOUBT_BY_ESTIMATE +
                       (spent - 4 * COST_DOUBLING) * DOUBT_BY_EFFORT) /
                      16;
    return (ProofNumbers){
        capped((uint64_t)first.proof * number_of_cost(doubt) / number_of_cost(0)),
        MIN(mate.disproof, first.disproof + number_of_cost(spent + COST_DOUBLING))};
}

// `first` stands for a node that has not been searched under this bound.
static ProofNumbers numbers_of(const BrinkSearch *search, Frame *frame, const BrinkNode *node,
                               int plies, ProofNumbers first) {
    if (graph_wins_within(&search->graph, node, plies))
        return PROVED;
    if (node->refuted >= plies)
        return REFUTED;
    if (node->assumption != NO_ITEM && search->assumptions[node->assumption].plies >= plies) {
        frame->oldest = MIN(frame->oldest, node->assumption);
        return REFUTED;
    }
    if (plies != ANY_PLIES)
        return node->numbered_plies == plies ? node->numbers[1] : first;
    return node->numbers[0].proof ? node->numbers[0] : first;
}

static void consider(Choice *choice, BrinkEdge *edge, ProofNumbers child, uint32_t number,
                     uint32_t *best) {
    if (number < *best) {
        choice->second = *best;
        choice->edge = edge;
        choice->child = child;
        *best = number;
    } else {
        choice->second = MIN(choice->second, number);
    }
}

static Choice choose_attack(BrinkSearch *search, Frame *frame) {
    const BrinkNode *node = frame->place.node;
    Choice choice = {{SETTLED, 0}, .second = SETTLED};
    uint64_t disproof = 0;
    if (node->mate == VERDICT_UNKNOWN) {
        const ProofNumbers mate = mate_numbers(node);
        choice.numbers.proof = mate.proof;
        // With no bound, to refute the checks is to refute the mate.
        disproof = frame->plies == ANY_PLIES ? 0 : mate.disproof;
    }
    for (BrinkEdge *edge = node->edges; edge < node->edges + node->edge_count; edge++) {
        const int plies = plies_after(frame->plies, edge);
        // A check with no plies left must mate, which is the solver's question.
        if (edge->move == NO_MOVE || plies < (edge->checks ? 2 : 0) ||
            (edge->gives_back && plies == ANY_PLIES))
            continue;
        const ProofNumbers first = numbers_from(edge->costs);
        ProofNumbers child = first;
        if (edge->node != NO_ITEM) {
            const BrinkNode *below = search->graph.nodes[edge->node];
            child = numbers_of(search, frame, below, plies, unexpanded(below, false));
            if (child.proof == 0)
                return (Choice){PROVED, edge};
            if (below->refuted == ANY_PLIES)
                edge->move = NO_MOVE;
            if (child.disproof == 0)
                continue;
            child.proof = capped(child.proof + (uint64_t)first.proof * FIRST_IMPRESSION / 16);
        }
        disproof += child.disproof;
        consider(&choice, edge, child, child.proof, &choice.numbers.proof);
    }
    choice.numbers.disproof = capped(disproof);
    return disproof == 0 ? (Choice){REFUTED} : choice;
}

// The replies are tried in their order. Drops on one square are mostly answered alike, so they wait
// for each other.
static Choice choose_defence(BrinkSearch *search, Frame *frame) {
    const BrinkNode *node = frame->place.node;
    Choice choice = {{0, SETTLED}, .second = SETTLED};
    uint64_t proof = 0;
    Bitboard waiting = 0;
    bool has_next = false;
    for (BrinkEdge *edge = node->edges; edge < node->edges + node->edge_count; edge++) {
        if (edge->move == NO_MOVE)
            continue;
        const Bitboard square = move_is_drop(edge->move) ? bitboard_of(move_to(edge->move)) : 0;
        ProofNumbers child = numbers_from(edge->costs);
        if (edge->node != NO_ITEM) {
            const BrinkNode *below = search->graph.nodes[edge->node];
            child = numbers_of(search, frame, below, plies_after(frame->plies, edge),
                               unexpanded(below, true));
            if (child.disproof == 0)
                return (Choice){REFUTED, edge};
            if (child.proof == 0)
                continue;
            waiting |= square;
        }
        proof += child.proof;
        if (edge->node == NO_ITEM && (has_next || (waiting & square)))
            continue;
        has_next |= edge->node == NO_ITEM;
        consider(&choice, edge, child, child.disproof, &choice.numbers.disproof);
    }
    choice.numbers.proof = capped(proof);
    return choice;
}

Choice numbers_choose(BrinkSearch *search, Frame *frame) {
    const BrinkNode *node = frame->place.node;
    const bool attacking = is_attacking(search, &frame->place);
    if (graph_wins_within(&search->graph, node, frame->plies))
        return (Choice){PROVED};
    if (node->refuted >= frame->plies)
        return (Choice){REFUTED};
    if (node->is_expanded)
        return attacking ? choose_attack(search, frame) : choose_defence(search, frame);
    if (!needs_mate(search, frame))
        return (Choice){unexpanded(node, attacking)};
    return (Choice){node->mate == VERDICT_NOMATE ? REFUTED : mate_numbers(node)};
}

// Where the attack looks lost, every move must be refuted, and the order matters little.
ProofNumbers numbers_thresholds(const Frame *frame, const Choice *choice, bool attacking) {
    enum { LOST_ODDS = 15, EPSILON = 4, LOST_EPSILON = 30 }; // the last two in sixteenths
    const ProofNumbers own = frame->thresholds;
    const ProofNumbers *numbers = &choice->numbers;
    const bool looks_lost = attacking && numbers->proof / LOST_ODDS > numbers->disproof;
    const uint64_t epsilon = looks_lost ? LOST_EPSILON : EPSILON;
    const uint32_t turn = capped(choice->second + choice->second * epsilon / 16 + 1);
    const uint64_t proof_room = own.proof - MIN(own.proof, numbers->proof);
    const uint64_t disproof_room = own.disproof - MIN(own.disproof, numbers->disproof);
    if (attacking)
        return (ProofNumbers){MIN(own.proof, turn), capped(disproof_room + choice->child.disproof)};
    return (ProofNumbers){capped(proof_room + choice->child.proof), MIN(own.disproof, turn)};
}
