#include "analysis/brinkmate/leaves.h"

#include "rules/attacks.h"
#include "rules/movegen.h"

#include <stdlib.h>

enum {
    // For the first turn at a question. Each further turn doubles the nodes.
    FIRST_MATE_EFFORT = 50,
    FIRST_THREAT_EFFORT = 11,
    FIRST_COUNTER_EFFORT = 4,
    DOUBTED_MARGIN = 19, // by which a proof must look the cheaper, or the solver sets out to refute
    MOST_EFFORT = 1 << 20, // for one turn at a question
    RECALL_EFFORT = 20000, // for a threat whose proof has left the cache
    MOVES_PER_NODE = 12,   // moves listed and estimated in the time of one node of the solver
    REPLAYS_PER_NODE = 2,  // positions replayed in the time of one node of the solver
};

static Answer ask(const BrinkSearch *search, const Position *pos, uint64_t effort, bool doubted) {
    BudgetedSolver solver = budget_with_effort(&search->solver, effort);
    solver.attacker = pos->turn;
    return budget_ask(&solver, pos, (Question){ANY_PLIES, .doubted = doubted, .is_passing = true});
}

static void count_replay(const BrinkSearch *search) {
    search->solver.budget->other_nodes += 1 + search->replay.visit_count / REPLAYS_PER_NODE;
}

static CachedThreat *cached_threat(BrinkSearch *search, const BrinkNode *node) {
    return &search->threats[node->id % CACHED_THREATS];
}

static const Threat *threat_of(BrinkSearch *search, const BrinkPlace *place) {
    static const Threat NO_THREAT;
    CachedThreat *cached = cached_threat(search, place->node);
    if (position_in_check(&place->pos) || place->node->mate != VERDICT_MATE)
        return &NO_THREAT;
    if (cached->node != place->node) {
        const Position passed = position_after(&place->pos, MOVE_PASS);
        const Answer answer = ask(search, &passed, RECALL_EFFORT, false);
        threat_prove(&cached->threat, &search->replay, search->solver.solver, &place->pos, &answer);
        search->solver.budget->other_nodes += cached->threat.proof.edge_count;
        cached->node = place->node;
        if (cached->threat.has_proof)
            place->node->needed = hand_max(place->node->needed, cached->threat.hand);
    }
    return &cached->threat;
}

// After a spite check and its answer, the threat is usually what it was.
static bool inherit_threat(BrinkSearch *search, const BrinkPlace *place, const BrinkNode *earlier) {
    const CachedThreat *source = earlier ? cached_threat(search, earlier) : NULL;
    CachedThreat *cached = cached_threat(search, place->node);
    if (!source || source->node != earlier)
        return false;
    const bool holds =
        threat_inherit(&cached->threat, &source->threat, &search->replay, &place->pos);
    count_replay(search);
    if (holds) {
        cached->node = place->node;
        place->node->mate = VERDICT_MATE;
        place->node->needed = cached->threat.hand;
    }
    return holds;
}

static void add_win(BrinkSearch *search, BrinkNode *node, Win win, const WinLink *links) {
    if (!graph_add_win(&search->graph, node, win, links))
        search_fail(search, STOP_MEMORY);
    if (win.strict < 0)
        graph_drop_edges(&search->graph, node);
}

static void take_answer(BrinkSearch *search, const BrinkPlace *place, const Answer *answer) {
    BrinkNode *node = place->node;
    const bool attacking = is_attacking(search, place);
    node->mate = (uint8_t)answer->verdict;
    node->mate_costs = answer->costs;
    if (answer->verdict == VERDICT_MATE && attacking)
        add_win(search, node, (Win){answer->hand, MATE_PLIES, MATE_PLIES}, NULL);
    else if (answer->verdict == VERDICT_MATE)
        node->needed = answer->hand;
    else if (answer->verdict == VERDICT_NOMATE && !attacking && node->role != ROLE_NEEDS_NO_THREAT)
        node->refuted = ANY_PLIES;
}

void leaf_ask_mate(BrinkSearch *search, const BrinkPlace *place, const BrinkNode *earlier) {
    BrinkNode *node = place->node;
    const bool attacking = is_attacking(search, place);
    const bool is_first = node->effort == 0;
    const uint32_t effort = !is_first   ? MIN(node->effort, MOST_EFFORT)
                            : attacking ? FIRST_MATE_EFFORT
                                        : FIRST_THREAT_EFFORT;
    node->effort = MIN(node->effort + effort, 1U << 30);
    if (!attacking && is_first && inherit_threat(search, place, earlier))
        return;
    const Position pos = attacking ? place->pos : position_after(&place->pos, MOVE_PASS);
    const bool doubted =
        !is_first && node->mate_costs.disproof < node->mate_costs.proof + DOUBTED_MARGIN;
    const Answer answer = ask(search, &pos, effort, doubted);
    take_answer(search, place, &answer);
}

void leaf_try_threat(BrinkSearch *search, const BrinkPlace *place, BrinkEdge *edge) {
    Position passed = position_after(&place->pos, edge->move);
    position_play(&passed, MOVE_PASS);
    const Answer answer = ask(search, &passed, FIRST_THREAT_EFFORT, false);
    if (answer.verdict == VERDICT_NOMATE) {
        edge->move = NO_MOVE;
        return;
    }
    const BrinkPlace after = leaf_follow(search, place, edge);
    if (after.node && after.node->effort == 0) {
        after.node->effort = FIRST_THREAT_EFFORT;
        take_answer(search, &after, &answer);
    }
}

BrinkPlace leaf_follow(BrinkSearch *search, const BrinkPlace *place, BrinkEdge *edge) {
    const BrinkPlace after = search_after(search, place, edge->move, edge->gives_back);
    if (!after.node)
        return after;
    edge->node = after.node->id;
    if (after.node->first.proof == 0)
        after.node->first = numbers_from(edge->costs);
    return after;
}

void leaf_ask_counter_mate(BrinkSearch *search, const BrinkPlace *place) {
    BrinkNode *node = place->node;
    const uint32_t effort = MAX(node->counter_effort, FIRST_COUNTER_EFFORT);
    const Answer answer = ask(search, &place->pos, effort, false);
    const Verdict verdict = answer.verdict;
    node->counter_cost = answer.costs.proof;
    node->counter_effort = verdict == VERDICT_UNKNOWN && effort < MOST_EFFORT
                               ? node->counter_effort + effort
                               : UINT32_MAX;
    if (verdict == VERDICT_MATE)
        node->refuted = ANY_PLIES;
}

static int compare_defences(const void *a, const void *b) {
    const BrinkEdge *first = a, *second = b;
    const int difference = first->costs.disproof - second->costs.disproof;
    return difference != 0 ? difference : first->move - second->move;
}

static int list_attacks(BrinkSearch *search, const BrinkPlace *place, BrinkEdge *edges) {
    CostedMove moves[MAX_MOVES];
    int count = 0;
    for (int i = 0, legal = attacks_of(&place->pos, moves); i < legal; i++) {
        const CostedMove *move = &moves[i];
        if (search_takes_gift(place, move->move))
            edges[count++] = (BrinkEdge){NO_ITEM, move->checks, true, move->move, move->costs};
        edges[count++] = (BrinkEdge){NO_ITEM, move->checks, false, move->move, move->costs};
    }
    search->solver.budget->other_nodes += 1 + (uint64_t)count / MOVES_PER_NODE;
    return count;
}

static int list_defences(BrinkSearch *search, const BrinkPlace *place, BrinkEdge *edges) {
    const Position *pos = &place->pos;
    CostedMove moves[MAX_MOVES];
    const int count = defences_of(pos, threat_of(search, place), moves);
    // With no move and no threat, nothing follows.
    if (count == 0 && !position_in_check(pos) && place->node->mate != VERDICT_MATE)
        place->node->refuted = ANY_PLIES;
    for (int i = 0; i < count; i++)
        edges[i] = (BrinkEdge){NO_ITEM, moves[i].checks, false, moves[i].move, moves[i].costs};
    qsort(edges, (size_t)count, sizeof *edges, compare_defences);
    search->solver.budget->other_nodes += 1 + (uint64_t)count / MOVES_PER_NODE;
    return count;
}

void leaf_expand(BrinkSearch *search, const BrinkPlace *place) {
    BrinkEdge edges[MAX_MOVES + MAX_SQUARES];
    const int count = is_attacking(search, place) ? list_attacks(search, place, edges)
                                                  : list_defences(search, place, edges);
    if (!graph_set_edges(&search->graph, place->node, edges, count))
        search_fail(search, STOP_MEMORY);
}

// Most defences are never searched further, so their moves are not kept.
static void estimate_defence(BrinkSearch *search, const BrinkPlace *place) {
    BrinkEdge edges[MAX_MOVES + MAX_SQUARES];
    uint64_t disproof = 1;
    uint32_t proof = LARGEST;
    for (int i = 0, count = list_attacks(search, place, edges); i < count; i++) {
        const ProofNumbers child = numbers_from(edges[i].costs);
        proof = MIN(proof, child.proof);
        disproof += child.disproof;
    }
    place->node->first = (ProofNumbers){proof, capped(disproof)};
}

void leaf_try_reply(BrinkSearch *search, const BrinkPlace *place, BrinkEdge *edge) {
    const bool survives =
        threat_survives(threat_of(search, place), &search->replay, &place->pos, edge->move);
    count_replay(search);
    if (survives) {
        edge->move = NO_MOVE;
        return;
    }
    const BrinkPlace after = search_after(search, place, edge->move, false);
    const BrinkNode *node = after.node;
    if (!node)
        return;
    edge->node = node->id;
    if (node->effort == 0 && node->win == NO_ITEM && node->refuted != ANY_PLIES)
        leaf_ask_mate(search, &after, NULL);
    if (node->first.proof == 0 && node->refuted != ANY_PLIES &&
        !graph_wins_within(&search->graph, node, MATE_PLIES))
        estimate_defence(search, &after);
}

void leaf_win_by(BrinkSearch *search, const BrinkPlace *place, const BrinkEdge *edge) {
    const WinLink link = {edge->move, search->graph.nodes[edge->node]->win};
    const Win below = search->graph.wins[link.win];
    const Piece taken = edge->gives_back ? NO_PIECE : place->pos.board[move_to(edge->move)];
    Win win = {below.hand, MAX(below.plies + (edge->gives_back ? -1 : 1), MATE_PLIES),
               below.strict + 1, .link_count = 1};
    if (move_is_drop(edge->move))
        win.hand += hand_of(move_dropped(edge->move));
    else if (taken)
        win.hand = hand_beyond(win.hand, hand_of(taken & 7));
    add_win(search, place->node, win, &link);
}

void leaf_win_by_all(BrinkSearch *search, const BrinkPlace *place) {
    const Position *pos = &place->pos;
    BrinkNode *node = place->node;
    const int least = position_in_check(pos) ? MATE_PLIES - 1 : 0;
    Win win = {node->needed, least, least};
    // A kind that the defender lacks must not come into its hand, unless it can drop nothing.
    if (!position_in_check(pos) ||
        squares_between(pos->rules, pos->king[pos->turn], bitboard_first(pos->checkers)))
        win.hand = hand_max(win.hand, node->hand & hand_mask_missing(pos->hand[pos->turn]));
    WinLink links[MAX_MOVES];
    for (const BrinkEdge *edge = node->edges; edge < node->edges + node->edge_count; edge++) {
        if (edge->move == NO_MOVE)
            continue;
        const WinLink link = {edge->move, search->graph.nodes[edge->node]->win};
        const Win *below = &search->graph.wins[link.win];
        win.hand = hand_max(win.hand, below->hand);
        if (below->strict == MATE_PLIES)
            continue;
        win.plies = MAX(win.plies, below->plies + 1);
        win.strict = MAX(win.strict, below->strict + 1);
        links[win.link_count++] = link;
    }
    add_win(search, node, win, links);
}
