// The audit against a retrograde analysis of every position that checks can reach, which is
// possible in the two smallest games. They have no blocks, so lengths need no convention.

#include "analysis/audit/audit.h"
#include "analysis/audit/likeness.h"
#include "base/key_index.h"
#include "rules/legality.h"
#include "rules/setup.h"
#include "rules/sfen.h"
#include "support/support.h"

#include <stdlib.h>

enum { MAX_NODES = 400, MAX_EDGES = 32, NEVER = 30000, LONGEST = 200 };

typedef struct {
    Position pos;
    int edge_count, edges[MAX_EDGES];
    int plies;       // to the mate, or NEVER
    int plies_apart; // the same with the main line barred
} Node;

typedef struct {
    Node nodes[MAX_NODES];
    KeyIndex index;
} Graph;

static int moves_of(const Position *pos, Move *moves) {
    return pos->turn == SENTE ? legal_checks(pos, moves) : legal_moves(pos, moves);
}

static int node_of(Graph *graph, const Position *pos) {
    int node = key_index_first(&graph->index, position_key(pos));
    if (node == NO_ITEM && graph->index.count < MAX_NODES) {
        node = key_index_add(&graph->index, position_key(pos));
        graph->nodes[node] = (Node){*pos, .plies = NEVER, .plies_apart = NEVER};
    }
    return node;
}

static bool graph_build(Graph *graph, const Position *root) {
    key_index_free(&graph->index);
    node_of(graph, root);
    for (int i = 0; i < graph->index.count; i++) {
        Node *node = &graph->nodes[i];
        Move moves[MAX_MOVES];
        node->edge_count = moves_of(&node->pos, moves);
        for (int j = 0; j < node->edge_count; j++) {
            const Position after = position_after(&node->pos, moves[j]);
            node->edges[j] = node_of(graph, &after);
            if (node->edges[j] == NO_ITEM)
                return false;
        }
    }
    return true;
}

static bool is_barred(const Position *pos, const Position *line, int count) {
    for (int i = 0; i < count; i++)
        if (position_equal(&line[i], pos))
            return true;
    return false;
}

static int *length_of(Node *node, bool apart) {
    return apart ? &node->plies_apart : &node->plies;
}

static int measure(Graph *graph, const Node *node, bool apart) {
    if (node->edge_count == 0)
        return node->pos.turn == GOTE && position_is_checkmate(&node->pos) ? 0 : NEVER;
    int best = *length_of(&graph->nodes[node->edges[0]], apart);
    for (int j = 1; j < node->edge_count; j++) {
        const int next = *length_of(&graph->nodes[node->edges[j]], apart);
        best = node->pos.turn == SENTE ? MIN(best, next) : MAX(best, next);
    }
    return MIN(best + 1, NEVER);
}

static void graph_solve(Graph *graph, const Position *barred, int count) {
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = graph->index.count - 1; i >= 0; i--) {
            Node *node = &graph->nodes[i];
            const int plies =
                is_barred(&node->pos, barred, count) ? NEVER : measure(graph, node, count > 0);
            changed |= plies != *length_of(node, count > 0);
            *length_of(node, count > 0) = plies;
        }
    }
}

static const Finding *finding_at(const Audit *audit, int ply, Move move) {
    for (int i = 0; i < audit->finding_count; i++)
        if (audit->findings[i].ply == ply && audit->findings[i].move == move)
            return &audit->findings[i];
    return NULL;
}

static void assert_line_mates(Position pos, const Finding *finding) {
    for (int i = 0; i < finding->plies; position_play(&pos, finding->line[i++])) {
        ck_assert(move_is_legal(&pos, finding->line[i]));
        ck_assert(pos.turn == GOTE || move_gives_check(&pos, finding->line[i]));
    }
    ck_assert(position_is_checkmate(&pos));
    ck_assert_int_eq(finding->line[finding->ply - 1], finding->move);
}

// Whether the finding's line ends as the main line does, though perhaps with other origins.
static bool ends_alike(const Audit *audit, const Finding *finding) {
    return move_to(finding->line[finding->plies - 1]) == move_to(audit->line[audit->plies - 1]);
}

static bool fits(const Audit *audit, const Finding *finding, int ply, const Node *after) {
    if (!finding || after->plies == NEVER)
        return !finding && after->plies == NEVER;
    const bool is_late = ply + after->plies > audit->plies;
    switch (finding->kind) {
    case FINDING_COOK:
        return after->plies_apart < NEVER || finding->plies <= audit->plies;
    case FINDING_DETOUR:
        return is_late && finding->plies > audit->plies &&
               (after->plies_apart == NEVER || ends_alike(audit, finding));
    case FINDING_LAST_MOVE_DUAL:
        return ply == audit->plies && ply > 1;
    default:
        return finding->plies == audit->plies;
    }
}

static void compare(Graph *graph, const Position *root, const Audit *audit, int *seen) {
    Position line[LONGEST] = {*root};
    for (int i = 0; i < audit->plies; i++)
        line[i + 1] = position_after(&line[i], audit->line[i]);
    graph_solve(graph, line, audit->plies + 1);
    for (int ply = 1; ply <= audit->plies; ply += 2) {
        const Node *node = &graph->nodes[node_of(graph, &line[ply - 1])];
        Move checks[MAX_MOVES];
        for (int j = moves_of(&node->pos, checks) - 1; j >= 0; j--) {
            if (checks[j] == audit->line[ply - 1] ||
                move_is_mirror_image(&node->pos, checks[j], audit->line[ply - 1]))
                continue;
            const Finding *finding = finding_at(audit, ply, checks[j]);
            ck_assert_msg(fits(audit, finding, ply, &graph->nodes[node->edges[j]]),
                          "%s: ply %d, %s", sfen_of(root, 1).text, ply,
                          usi_move(root->rules, checks[j]).text);
            if (finding) {
                assert_line_mates(*root, finding);
                seen[finding->kind]++;
            }
        }
    }
}

static void check_game(GameId game, int problems, int *seen) {
    Graph *graph = aligned_alloc(_Alignof(Graph), sizeof *graph);
    Solver *solver = solver_new(16 << 20, 1);
    ck_assert(graph && solver);
    graph->index = (KeyIndex){0};
    Random random = {game};
    Audit audit = {0};
    while (problems > 0) {
        const Position root = random_problem(game, &random);
        if (!graph_build(graph, &root))
            continue;
        graph_solve(graph, NULL, 0);
        const int plies = graph->nodes[0].plies;
        if (plies < 3 || plies == NEVER)
            continue;
        ck_assert(audit_run(&audit, solver, &root, SENTE, &(AuditRequest){0}));
        ck_assert_int_ne(audit.grade, GRADE_OPEN);
        ck_assert_int_eq(audit.longest, plies);
        if (audit.plies == plies)
            compare(graph, &root, &audit, seen);
        problems--;
    }
    audit_free(&audit);
    solver_free(solver);
    key_index_free(&graph->index);
    free(graph);
}

START_TEST(every_other_check_is_judged_as_the_oracle_has_it) {
    int seen[FINDING_KIND_COUNT] = {0};
    check_game(GAME_ONEROW, 60, seen);
    check_game(GAME_DOBUTSU, 100, seen);
    ck_assert_int_gt(seen[FINDING_COOK], 0);
    ck_assert_int_gt(seen[FINDING_DETOUR], 0);
    ck_assert_int_gt(seen[FINDING_LAST_MOVE_DUAL], 0);
}
END_TEST

Suite *test_suite(void) {
    return SUITE_OF("audit against an oracle", every_other_check_is_judged_as_the_oracle_has_it);
}
