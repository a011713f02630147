#include "analysis/brinkmate/numbers.h"

enum {
    // Initial numbers, where the attacker is as strong as at the root.
    DEFENCE_PROOF = 128,
    DEFENCE_DISPROOF = 1024,
    ATTACK_PROOF = 48,
    ATTACK_DISPROOF = 128,
    SPITE_DISPROOF = 4000,
    EFFORT_PER_DISPROOF = 16,
};

static const ProofNumbers PROVED = {0, SETTLED}, REFUTED = {SETTLED, 0};

// Doubles with each COST_DOUBLING of `cost`, and is never 0.
static uint32_t scaled(uint32_t number, int cost) {
    const int shifted = cost + 8 * COST_DOUBLING;
    const uint64_t product = (uint64_t)number * (uint64_t)(COST_DOUBLING + shifted % COST_DOUBLING)
                             << shifted / COST_DOUBLING;
    return capped(1 + (product / COST_DOUBLING >> 8));
}

// For a position with the attacker to move, before its moves are listed.
static ProofNumbers unexpanded(const BrinkNode *node) {
    return (ProofNumbers){scaled(DEFENCE_PROOF, node->weakness),
                          scaled(DEFENCE_DISPROOF, -node->weakness)};
}

// `fresh` stands for a node that has not been searched under this bound.
static ProofNumbers numbers_of(const BrinkSearch *search, Frame *frame, const BrinkNode *node,
                               int plies, ProofNumbers fresh) {
    if (graph_wins_within(&search->graph, node, plies))
        return PROVED;
    if (node->refuted >= plies)
        return REFUTED;
    if (node->assumption != NO_ITEM && search->assumptions[node->assumption].plies >= plies) {
        frame->oldest = MIN(frame->oldest, node->assumption);
        return REFUTED;
    }
    if (plies != ANY_PLIES)
        return node->numbered_plies == plies ? node->numbers[1] : fresh;
    return node->numbers[0].proof ? node->numbers[0] : fresh;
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

static ProofNumbers untried_attack(BrinkSearch *search, const BrinkPlace *place,
                                   const BrinkEdge *edge) {
    const int score =
        (int)*history_score(&search->history, &place->pos, place->pos.turn, edge->move);
    const int cost = MAX(edge->cost - score / 4, 0) + place->node->weakness;
    return (ProofNumbers){scaled(ATTACK_PROOF, cost),
                          scaled(ATTACK_DISPROOF, -MIN(cost, 8 * COST_DOUBLING))};
}

static Choice choose_attack(BrinkSearch *search, Frame *frame) {
    const BrinkNode *node = frame->place.node;
    Choice choice = {{SETTLED, 0}, .second = SETTLED};
    uint64_t disproof = 0;
    uint32_t largest = 0;
    if (node->mate == VERDICT_UNKNOWN) {
        choice.numbers.proof = capped(node->effort);
        disproof = 1 + node->effort / EFFORT_PER_DISPROOF;
    }
    for (BrinkEdge *edge = node->edges; edge < node->edges + node->edge_count; edge++) {
        const int plies = plies_after(frame->plies, edge);
        // A check with no plies left must mate, which is the solver's question.
        if (plies < (edge->checks ? 2 : 0) || (edge->gives_back && plies == ANY_PLIES))
            continue;
        ProofNumbers child = untried_attack(search, &frame->place, edge);
        if (edge->node != NO_ITEM) {
            const BrinkNode *below = search->graph.nodes[edge->node];
            const uint32_t prior = child.proof;
            child = numbers_of(search, frame, below, plies, child);
            if (child.proof == 0)
                return (Choice){PROVED, edge};
            if (child.disproof == 0)
                continue;
            if (below->mate == VERDICT_UNKNOWN)
                child.proof =
                    capped((uint64_t)prior * (FIRST_EFFORT + below->effort) / FIRST_EFFORT);
            else
                child.proof = capped((uint64_t)child.proof + prior / 8);
        }
        disproof += child.disproof;
        largest = MAX(largest, child.disproof);
        consider(&choice, edge, child, child.proof, &choice.numbers.proof);
    }
    choice.numbers.disproof = capped(largest + (disproof - largest + 1) / 2);
    // A spite check leaves few moves, and yet seldom refutes anything.
    if (disproof > 0 && position_in_check(&frame->place.pos))
        choice.numbers.disproof = capped((uint64_t)choice.numbers.disproof + SPITE_DISPROOF);
    return choice;
}

// Drops on one square are mostly answered alike, so they wait for each other, and the replies that
// probably change nothing wait for all others.
static Choice choose_defence(BrinkSearch *search, Frame *frame) {
    const BrinkNode *node = frame->place.node;
    Choice choice = {{0, SETTLED}, .second = SETTLED};
    const ProofNumbers fresh = unexpanded(node);
    uint32_t open = 0;
    uint64_t proof = 0;
    uint32_t untried = 0;
    Bitboard waiting = 0;
    BrinkEdge *next = NULL;
    for (BrinkEdge *edge = node->edges; edge < node->edges + node->edge_count; edge++) {
        const Bitboard square = move_is_drop(edge->move) ? bitboard_of(move_to(edge->move)) : 0;
        if (edge->move == NO_MOVE)
            continue;
        if (edge->node == NO_ITEM) {
            const bool waits = (waiting & square) || (edge->cost >= IDLE_DEFENCE && proof > 0);
            untried += edge->cost < IDLE_DEFENCE;
            next = next || waits ? next : edge;
            continue;
        }
        const BrinkNode *below = search->graph.nodes[edge->node];
        const ProofNumbers child =
            numbers_of(search, frame, below, plies_after(frame->plies, edge), unexpanded(below));
        if (child.disproof == 0)
            return (Choice){REFUTED, edge};
        if (child.proof == 0)
            continue;
        waiting |= square;
        open++;
        proof += child.proof;
        consider(&choice, edge, child, child.disproof, &choice.numbers.disproof);
    }
    // Each open defence makes it less likely that the next reply is a better one.
    if (next)
        consider(&choice, next, fresh,
                 scaled(fresh.disproof, MIN((int)open, 8) * 4 - COST_DOUBLING),
                 &choice.numbers.disproof);
    // Half of the untried replies to a check will prove defences, but few others.
    const uint64_t rest = (uint64_t)fresh.proof *
                          (position_in_check(&frame->place.pos) ? MIN(untried, 8U) * 16 : untried) /
                          32;
    if (next || proof > 0)
        choice.numbers.proof = capped(1 + proof + rest);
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
    const bool only_mates = needs_mate(search, frame);
    if (only_mates && node->mate == VERDICT_NOMATE)
        return (Choice){REFUTED};
    if (only_mates || (!attacking && awaits_threat(node)))
        return (Choice){{DEFENCE_PROOF + node->effort, 1 + node->effort / EFFORT_PER_DISPROOF}};
    return (Choice){unexpanded(node)};
}
