#include "analysis/tree/tree.h"

#include "analysis/best_play.h"
#include "analysis/solve/solve.h"
#include "base/key_index.h"
#include "rules/movegen.h"

#include <stdlib.h>

// Search nodes for all the variations together. One move gets a share of what is left, so that a
// few hard ones cannot starve the rest.
enum { TREE_EFFORT = 6000000, MOVE_SHARE = 24, LEAST_MOVE_EFFORT = 2000 };

typedef struct {
    Tree *tree;
    Solver *solver;
    Goal goal;
    int max_moves;
    uint64_t last_search_node;
    Solution *scratch;
    KeyIndex positions; // an item for each node of the record
    bool failed;
} Grower;

static const TreeNote BLANK_NOTE = {.plies = NO_MATE_AHEAD, .same_as = NO_NODE};

static NodeId register_node(Grower *grower, NodeId node, uint64_t key) {
    Tree *tree = grower->tree;
    if (node == NO_NODE || !ARRAY_RESERVE(tree->notes, tree->note_capacity, node + 1) ||
        key_index_add(&grower->positions, key) == NO_ITEM) {
        grower->failed = true;
        return NO_NODE;
    }
    tree->notes[node] = BLANK_NOTE;
    return node;
}

// Plays the move on `pos` as well.
static NodeId add_move(Grower *grower, NodeId parent, Position *pos, Move move) {
    position_play(pos, move);
    grower->tree->move_count++;
    const NodeId node = record_add_node(&grower->tree->record, parent, move, ENDING_NONE);
    return register_node(grower, node, position_key(pos));
}

static void add_ending(Grower *grower, NodeId parent, Ending ending) {
    const NodeId node = record_add_node(&grower->tree->record, parent, NO_MOVE, ending);
    register_node(grower, node, (uint64_t)node);
}

static void mark_cut(Tree *tree, NodeId node) {
    tree->cut_count += !tree->notes[node].cut;
    tree->notes[node].cut = true;
}

static bool may_grow(const Grower *grower) {
    return !grower->failed && grower->tree->move_count < grower->max_moves &&
           solver_stop_reason(grower->solver) == STOP_NONE &&
           solver_progress(grower->solver).nodes < grower->last_search_node;
}

static uint64_t move_effort(const Grower *grower) {
    const uint64_t spent = MIN(solver_progress(grower->solver).nodes, grower->last_search_node);
    return MAX((grower->last_search_node - spent) / MOVE_SHARE, LEAST_MOVE_EFFORT);
}

static Answer ask(const Grower *grower, const Position *pos, int within, uint64_t effort) {
    return solver_ask(grower->solver, pos, grower->tree->attacker,
                      (Question){within, grower->goal.length, effort});
}

// An earlier node that follows up the position. It must mate as quickly, so that references never
// lead round in a circle.
static NodeId find_same(const Grower *grower, const Position *pos, int plies) {
    NodeId node = key_index_first(&grower->positions, position_key(pos));
    for (; node != NO_NODE; node = key_index_next(&grower->positions, node)) {
        const TreeNote *note = &grower->tree->notes[node];
        if (note->plies > 0 && note->plies <= plies && note->same_as == NO_NODE)
            break;
    }
    return node;
}

// Adds a move that leaves a mate in `plies`. Returns its node if the line is to go on from there.
static NodeId add_mating_move(Grower *grower, NodeId parent, Position *pos, Move move, int plies) {
    const NodeId node = add_move(grower, parent, pos, move);
    if (node == NO_NODE)
        return NO_NODE;
    TreeNote *notes = grower->tree->notes;
    const NodeId same = find_same(grower, pos, plies);
    notes[node].same_as = same;
    notes[node].plies = same == NO_NODE ? plies : notes[same].plies;
    return same == NO_NODE ? node : NO_NODE;
}

// Up to a 変長 the length is more than what is left of the line.
static int length_ahead(const Grower *grower, const Position *pos, int least, int most) {
    while (least < most && ask(grower, pos, least, move_effort(grower)).verdict != VERDICT_MATE)
        least += 2;
    return least;
}

static void add_line(Grower *grower, NodeId node, Position pos, const Solution *solution) {
    int plies = solution->longest;
    for (int i = 0; i < solution->plies && node != NO_NODE; i++) {
        const Position after = position_after(&pos, solution->line[i]);
        plies = length_ahead(grower, &after, solution->plies - i - 1, plies - 1);
        node = add_mating_move(grower, node, &pos, solution->line[i], plies);
    }
    if (node != NO_NODE)
        add_ending(grower, node, ENDING_MATE);
}

// Adds the move and its line if it mates within `plies`, and returns whether it does.
static Verdict add_variation(Grower *grower, NodeId parent, Position pos, Move move, int plies) {
    const Position after = position_after(&pos, move);
    if (find_same(grower, &after, plies) != NO_NODE) {
        add_mating_move(grower, parent, &pos, move, plies);
        return VERDICT_MATE;
    }
    const Verdict verdict = ask(grower, &after, plies, move_effort(grower)).verdict;
    if (verdict != VERDICT_MATE)
        return verdict;
    Goal goal = grower->goal;
    goal.has_max_plies = true;
    goal.max_plies = plies;
    goal.effort = move_effort(grower) / 4;
    solver_solve(grower->solver, &after, grower->tree->attacker, &goal, grower->scratch);
    // A line that a limit broke into may not be the quickest.
    if (grower->scratch->verdict != VERDICT_MATE || solver_stop_reason(grower->solver) != STOP_NONE)
        return VERDICT_UNKNOWN;
    const NodeId node = add_mating_move(grower, parent, &pos, move, grower->scratch->longest);
    if (node != NO_NODE)
        add_line(grower, node, after, grower->scratch);
    return VERDICT_MATE;
}

static void add_variations(Grower *grower, NodeId node, const Position *pos) {
    Tree *tree = grower->tree;
    const bool attacking = pos->turn == tree->attacker;
    const int plies = tree->notes[node].plies;
    Move moves[MAX_MOVES];
    const int count = attacking ? legal_checks(pos, moves) : legal_moves(pos, moves);
    for (int i = 0; i < count; i++) {
        if (record_find_move(&tree->record, node, moves[i]) != NO_NODE)
            continue;
        const Verdict verdict = plies == 0 ? VERDICT_NOMATE
                                : may_grow(grower)
                                    ? add_variation(grower, node, *pos, moves[i], plies - 1)
                                    : VERDICT_UNKNOWN;
        if (verdict == VERDICT_UNKNOWN)
            mark_cut(tree, node);
        // Only a futile block outlasts the longest defence that counts.
        tree->notes[node].futile += verdict == VERDICT_NOMATE && !attacking;
    }
}

// Lines are added at the end of the record, so its order is the order of importance.
static void grow_mate(Grower *grower) {
    const Tree *tree = grower->tree;
    Position pos = record_position_at(&tree->record, tree->top);
    for (NodeId node = tree->top; node < tree->record.node_count && !grower->failed; node++) {
        const RecordNode here = tree->record.nodes[node];
        if (here.ending != ENDING_NONE)
            continue;
        if (node != tree->top && here.parent == node - 1)
            position_play(&pos, here.move);
        else
            pos = record_position_at(&tree->record, node);
        if (tree->notes[node].same_as == NO_NODE)
            add_variations(grower, node, &pos);
    }
}

// The defence that escapes a mate within `plies`; NO_MOVE if a limit hides it.
static Move find_escape(const Grower *grower, const Position *pos, int plies) {
    if (plies == ANY_PLIES || grower->goal.length != LENGTH_BOOK)
        return solver_ask(grower->solver, pos, grower->tree->attacker,
                          (Question){.within = plies, .length = LENGTH_STRICT})
            .move;
    Budget budget;
    const BudgetedSolver solver =
        budget_within_job(&budget, grower->solver, grower->tree->attacker, 0);
    Move moves[MAX_MOVES];
    Move escape = NO_MOVE;
    for (int i = 0, count = legal_moves(pos, moves); i < count; i++) {
        const Position after = position_after(pos, moves[i]);
        if (plies > 0 && ask(grower, &after, plies - 1, 0).verdict != VERDICT_NOMATE)
            continue;
        escape = moves[i];
        if (block_is_futile(&solver, pos, escape, plies) != VERDICT_MATE)
            break;
    }
    return escape;
}

static void add_escape(Grower *grower, NodeId node, Position pos, int plies) {
    if (!position_ended_by_try(&pos)) {
        const Move escape = find_escape(grower, &pos, plies);
        if (escape == NO_MOVE) {
            mark_cut(grower->tree, node);
            return;
        }
        node = add_move(grower, node, &pos, escape);
    }
    add_ending(grower, node, ENDING_NO_MATE);
}

static void add_tries(Grower *grower, NodeId node, const Position *pos, int plies) {
    Move checks[MAX_MOVES];
    const int count = plies > 0 ? legal_checks(pos, checks) : 0;
    if (count == 0)
        add_ending(grower, node, ENDING_NO_MATE);
    for (int i = 0; i < count; i++) {
        Position after = *pos;
        const NodeId child = add_move(grower, node, &after, checks[i]);
        if (child != NO_NODE)
            add_escape(grower, child, after, plies == ANY_PLIES ? plies : plies - 1);
    }
}

static void add_answer(Grower *grower, const Position *pos, const Solution *solution,
                       bool line_only) {
    Tree *tree = grower->tree;
    const int within = solution->within ? grower->goal.max_plies : ANY_PLIES;
    tree->verdict = solution->verdict;
    tree->within = solution->within;
    tree->shortest = solution->shortest;
    if (tree->verdict == VERDICT_MATE) {
        tree->notes[tree->top].plies = solution->longest;
        add_line(grower, tree->top, *pos, solution);
        if (!line_only && grower->goal.length != LENGTH_ANY)
            grow_mate(grower);
        else if (!line_only)
            mark_cut(tree, tree->top);
    } else if (tree->verdict == VERDICT_UNKNOWN) {
        mark_cut(tree, tree->top);
    } else if (pos->turn != tree->attacker && within >= 0) {
        add_escape(grower, tree->top, *pos, within);
    } else if (line_only) {
        add_ending(grower, tree->top, ENDING_NO_MATE);
    } else {
        add_tries(grower, tree->top, pos, within);
    }
}

static void grow(Grower *grower, Position pos, const TreeRequest *request) {
    Tree *tree = grower->tree;
    tree->top = register_node(grower, ROOT_NODE, position_key(&pos));
    for (int i = 0; i < request->tried_count; i++)
        tree->top = add_move(grower, tree->top, &pos, request->tried[i]);
    if (grower->failed)
        return;
    grower->goal.max_plies -= request->tried_count;
    if (!request->solution)
        solve_problem(grower->solver, &pos, tree->attacker, &(SolveRequest){.goal = grower->goal},
                      grower->scratch);
    grower->last_search_node = solver_progress(grower->solver).nodes + TREE_EFFORT;
    add_answer(grower, &pos, request->solution ? request->solution : grower->scratch,
               request->line_only);
}

bool tree_build(Tree *tree, Solver *solver, const Position *pos, Color attacker,
                const TreeRequest *request) {
    Grower grower = {.tree = tree,
                     .solver = solver,
                     .goal = request->goal,
                     .max_moves = request->max_moves > 0 ? request->max_moves : DEFAULT_TREE_MOVES,
                     .scratch = malloc(sizeof(Solution))};
    tree->attacker = attacker;
    tree->move_count = tree->cut_count = 0;
    grower.failed = !grower.scratch || !record_reset(&tree->record, pos);
    if (!grower.failed)
        grow(&grower, *pos, request);
    key_index_free(&grower.positions);
    free(grower.scratch);
    return !grower.failed;
}

void tree_free(Tree *tree) {
    record_free(&tree->record);
    free(tree->notes);
    *tree = (Tree){0};
}
