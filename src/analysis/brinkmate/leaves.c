#include "analysis/brinkmate/leaves.h"

#include "rules/attacks.h"
#include "rules/movegen.h"

#include <stdlib.h>

enum {
    MOST_EFFORT = 1 << 20, // for one turn at a question
    RECALL_EFFORT = 20000, // for a threat whose proof has left the cache
    REPLAYS_PER_NODE = 2,  // positions replayed in the time of one node of the solver
};

static Answer ask(const BrinkSearch *search, const Position *pos, uint64_t effort, bool doubted) {
    BudgetedSolver solver = budget_with_effort(&search->solver, effort);
    solver.attacker = pos->turn;
    return budget_ask(&solver, pos, (Question){ANY_PLIES, .doubted = doubted});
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

void leaf_ask_mate(BrinkSearch *search, const BrinkPlace *place, const BrinkNode *earlier) {
    BrinkNode *node = place->node;
    const bool attacking = place->pos.turn == search->solver.attacker;
    const uint32_t effort = node->effort ? MIN(node->effort, MOST_EFFORT) : FIRST_EFFORT;
    const bool is_first = node->effort == 0;
    node->effort = MIN(node->effort + effort, 1U << 30);
    if (!attacking && is_first && inherit_threat(search, place, earlier))
        return;
    const Position pos = attacking ? place->pos : position_after(&place->pos, MOVE_PASS);
    // Long questions take turns between the solver's ways to prove and to refute. With one king,
    // nearly all the work on threats goes to moves that have none.
    const bool doubted =
        (effort >= 16 * FIRST_EFFORT && (node->steps & 1)) ||
        (!attacking && node->role != ROLE_NEEDS_NO_THREAT && pos.king[pos.turn] == NO_SQUARE);
    const Answer answer = ask(search, &pos, effort, doubted);
    node->mate = (uint8_t)answer.verdict;
    if (answer.verdict == VERDICT_MATE && attacking)
        add_win(search, node, (Win){answer.hand, MATE_PLIES, MATE_PLIES}, NULL);
    else if (answer.verdict == VERDICT_MATE)
        node->needed = answer.hand;
    else if (answer.verdict == VERDICT_NOMATE && !attacking && node->role != ROLE_NEEDS_NO_THREAT)
        node->refuted = ANY_PLIES;
}

void leaf_ask_counter_mate(BrinkSearch *search, const BrinkPlace *place) {
    BrinkNode *node = place->node;
    const uint32_t effort = MAX(node->counter_effort, FIRST_EFFORT);
    const Verdict verdict = ask(search, &place->pos, effort, false).verdict;
    node->counter_effort = verdict == VERDICT_UNKNOWN && effort < MOST_EFFORT
                               ? node->counter_effort + effort
                               : UINT32_MAX;
    if (verdict == VERDICT_MATE)
        node->refuted = ANY_PLIES;
}

static int list_attacks(const BrinkPlace *place, BrinkEdge *edges) {
    Move moves[MAX_MOVES];
    int count = 0;
    for (int i = 0, legal = legal_moves(&place->pos, moves); i < legal; i++) {
        const bool checks = move_gives_check(&place->pos, moves[i]);
        const uint8_t cost = (uint8_t)attack_cost(&place->pos, moves[i], checks);
        if (search_takes_gift(place, moves[i]))
            edges[count++] = (BrinkEdge){NO_ITEM, moves[i], cost, checks, true};
        edges[count++] = (BrinkEdge){NO_ITEM, moves[i], cost, checks};
    }
    return count;
}

static int compare_edges(const void *a, const void *b) {
    const BrinkEdge *first = a, *second = b;
    return first->cost != second->cost ? first->cost - second->cost : first->move - second->move;
}

static int list_defences(BrinkSearch *search, const BrinkPlace *place, BrinkEdge *edges) {
    const Position *pos = &place->pos;
    const Threat *threat = threat_of(search, place);
    Move moves[MAX_MOVES];
    int count = 0;
    const int legal = legal_moves(pos, moves);
    // With no move and no threat, nothing follows.
    if (legal == 0 && !position_in_check(pos) && place->node->mate != VERDICT_MATE)
        place->node->refuted = ANY_PLIES;
    for (int i = 0; i < legal; i++) {
        if (threat_ignores(threat, moves[i]))
            continue;
        const int cost = defence_cost(pos, moves[i], threat) -
                         *history_score(&search->history, pos, opponent(pos->turn), moves[i]);
        edges[count++] = (BrinkEdge){NO_ITEM, moves[i], (uint8_t)MIN(MAX(cost, 0), UINT8_MAX),
                                     move_gives_check(pos, moves[i])};
    }
    qsort(edges, (size_t)count, sizeof *edges, compare_edges);
    return count;
}

void leaf_expand(BrinkSearch *search, const BrinkPlace *place) {
    BrinkEdge edges[MAX_MOVES + MAX_SQUARES];
    const int count = place->pos.turn == search->solver.attacker
                          ? list_attacks(place, edges)
                          : list_defences(search, place, edges);
    search->solver.budget->other_nodes += (uint64_t)count / 8;
    if (!graph_set_edges(&search->graph, place->node, edges, count))
        search_fail(search, STOP_MEMORY);
}

void leaf_try_reply(BrinkSearch *search, const BrinkPlace *place, BrinkEdge *edge) {
    const Move reply = edge->move;
    bool is_mated = threat_survives(threat_of(search, place), &search->replay, &place->pos, reply);
    count_replay(search);
    if (is_mated) {
        edge->move = NO_MOVE;
    } else {
        const BrinkPlace after = search_after(search, place, reply, false);
        if (!after.node)
            return;
        edge->node = after.node->id;
        if (after.node->effort == 0 && after.node->win == NO_ITEM &&
            after.node->refuted != ANY_PLIES)
            leaf_ask_mate(search, &after, NULL);
        is_mated = graph_wins_within(&search->graph, after.node, MATE_PLIES);
    }
    history_note(history_score(&search->history, &place->pos, search->solver.attacker, reply),
                 is_mated ? SCORE_MATED : SCORE_DEFENDED);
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
