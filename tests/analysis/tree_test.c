#include "analysis/tree/tree.h"

#include "report/solve/graft.h"
#include "rules/setup.h"
#include "rules/sfen.h"
#include "search/naive.h"
#include "support/support.h"

enum { NAIVE_EFFORT = 100000 };

static Tree tree;

static void build(const Sample *sample, TreeRequest request) {
    Solver *solver = solver_new(4 << 20, 1);
    ck_assert(tree_build(&tree, solver, &sample->pos, sample->attacker, &request));
    solver_free(solver);
}

static Sample sample_at(NodeId node) {
    return (Sample){record_position_at(&tree.record, node), tree.attacker};
}

// Just the moves that mate in time are there, and the others of the defender's are counted.
static void check_moves(NodeId node, LengthRule rule) {
    const Sample here = sample_at(node);
    const TreeNote *note = &tree.notes[node];
    const bool attacking = here.pos.turn == here.attacker;
    Move moves[MAX_MOVES];
    const int count = attacking ? legal_checks(&here.pos, moves) : legal_moves(&here.pos, moves);
    int left_out = 0;
    for (int i = 0; i < count; i++) {
        const Sample after = sample_after(&here, moves[i]);
        const bool mates = naive_length(&after, rule, note->plies - 1, NAIVE_EFFORT) >= 0;
        if (mates != (record_find_move(&tree.record, node, moves[i]) != NO_NODE))
            ck_abort_msg("%s in %s", usi_move(here.pos.rules, moves[i]).text,
                         sfen_of(&here.pos, 1).text);
        left_out += !mates && !attacking;
    }
    ck_assert_int_eq(note->futile, left_out);
}

static void check_mate_tree(LengthRule rule, int *references, int *futile) {
    ck_assert_int_eq(tree.cut_count, 0);
    for (NodeId node = ROOT_NODE; node < tree.record.node_count; node++) {
        const TreeNote *note = &tree.notes[node];
        if (tree.record.nodes[node].ending != ENDING_NONE)
            continue;
        const Sample here = sample_at(node);
        ck_assert_int_eq(naive_length(&here, rule, note->plies, NAIVE_EFFORT), note->plies);
        *futile += note->futile;
        if (note->same_as == NO_NODE) {
            check_moves(node, rule);
            continue;
        }
        const Sample same = sample_at(note->same_as);
        ck_assert(position_equal(&here.pos, &same.pos));
        ck_assert_int_ne(record_next(&tree.record, note->same_as), NO_NODE);
        ++*references;
    }
}

START_TEST(a_mate_has_every_defence_and_every_quickest_attack) {
    Random random = {1};
    int references = 0;
    int futile = 0;
    for (int trees = 0; trees < 12 * GAME_COUNT;) {
        const Sample sample = sample_random((GameId)(trees % GAME_COUNT), &random);
        const LengthRule rule = trees % 3 ? LENGTH_BOOK : LENGTH_STRICT;
        if (naive_length(&sample, rule, 5, 300) < 3)
            continue;
        trees++;
        build(&sample, (TreeRequest){.goal.length = rule});
        check_mate_tree(rule, &references, &futile);
    }
    ck_assert_int_gt(references, 0);
    ck_assert_int_gt(futile, 0);
    tree_free(&tree);
}
END_TEST

static void check_refutations(const Sample *sample, LengthRule rule, int limit) {
    Move checks[MAX_MOVES];
    for (int i = legal_checks(&sample->pos, checks); i-- > 0;) {
        const NodeId check = record_find_move(&tree.record, ROOT_NODE, checks[i]);
        ck_assert_int_ne(check, NO_NODE);
        const NodeId escape = record_next(&tree.record, check);
        ck_assert_int_ne(escape, NO_NODE);
        const Sample after = sample_at(escape);
        ck_assert_int_lt(naive_length(&after, rule, limit - 2, NAIVE_EFFORT), 0);
    }
}

START_TEST(a_no_mate_has_every_try_with_its_refutation) {
    Random random = {2};
    for (int trees = 0; trees < 10 * GAME_COUNT;) {
        const Sample sample = sample_random((GameId)(trees % GAME_COUNT), &random);
        const LengthRule rule = trees % 3 ? LENGTH_BOOK : LENGTH_STRICT;
        const bool bounded = trees % 2;
        bool endless = false;
        const int length = bounded ? naive_length(&sample, rule, 3, 1000)
                                   : exhaustive_length(&sample, 300, &endless);
        if (length != NAIVE_NO_MATE || sample.pos.turn != sample.attacker)
            continue;
        trees++;
        build(&sample, (TreeRequest){.goal = {rule, .has_max_plies = bounded, .max_plies = 3}});
        ck_assert_int_eq(tree.verdict, VERDICT_NOMATE);
        check_refutations(&sample, rule, bounded ? 3 : 9);
    }
    tree_free(&tree);
}
END_TEST

// The rook takes a block on 8e and mates, but one on 7e lures it across the bishop's line.
START_TEST(a_futile_block_is_no_refutation) {
    const Sample sample = {position_of(GAME_SHOGI, "9/9/9/l8/k8/p1G6/4B4/5R3/9 b rb3g4s4n3l17p 1"),
                           SENTE};
    build(&sample, (TreeRequest){.goal = {.has_max_plies = true, .max_plies = 1}});
    const NodeId check = record_find_move(&tree.record, ROOT_NODE, move_of(&sample.pos, "4h4e"));
    ck_assert_int_ne(check, NO_NODE);
    const Move escape = tree.record.nodes[record_next(&tree.record, check)].move;
    ck_assert_str_eq(usi_move(sample.pos.rules, escape).text, "P*7e");
    tree_free(&tree);
}
END_TEST

START_TEST(a_bound_cuts_variations_but_never_the_main_line) {
    const Sample sample = {position_of(GAME_SHOGI, "3sks3/9/4S4/9/1+B7/9/9/9/9 b S4g 1"), SENTE};
    build(&sample, (TreeRequest){.max_moves = 1});
    ck_assert_int_eq(tree.move_count, 3);
    ck_assert_int_eq(record_ending(&tree.record), ENDING_MATE);
    ck_assert(tree.notes[record_main_node(&tree.record, 1)].cut);
    ck_assert_int_gt(tree.cut_count, 0);
    tree_free(&tree);
}
END_TEST

START_TEST(a_try_is_refuted_and_grafts_once) {
    const Sample sample = {position_of(GAME_SHOGI, "3sks3/9/4S4/9/1+B7/9/9/9/9 b S4g 1"), SENTE};
    const Move tried = move_of(&sample.pos, "S*5b");
    build(&sample, (TreeRequest){.tried = &tried, .tried_count = 1});
    ck_assert_int_eq(tree.verdict, VERDICT_NOMATE);
    ck_assert_int_eq(record_length(&tree.record), 2);
    Record record = {0};
    record_reset(&record, &sample.pos);
    tree_graft(&tree, &record, ROOT_NODE);
    tree_graft(&tree, &record, ROOT_NODE);
    ck_assert_int_eq(record.node_count, tree.record.node_count);
    ck_assert_int_eq(record_ending(&record), ENDING_NO_MATE);
    record_free(&record);
    tree_free(&tree);
}
END_TEST

Suite *test_suite(void) {
    return SUITE_OF("tree", a_mate_has_every_defence_and_every_quickest_attack,
                    a_no_mate_has_every_try_with_its_refutation, a_futile_block_is_no_refutation,
                    a_bound_cuts_variations_but_never_the_main_line,
                    a_try_is_refuted_and_grafts_once);
}
