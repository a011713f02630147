// What `compose` counts and seeks, and what the bundled shogi problems have of it.
#include "analysis/compose/style.h"

#include "analysis/compose/appeal.h"
#include "analysis/compose/compose.h"
#include "analysis/compose/polish.h"
#include "support/support.h"

#include <stdio.h>
#include <string.h>

enum { MEMORY = 8 << 20, NODES_PER_PLY = 200, MAX_PROBLEMS = 200 };

#define CORNER "7gk/9/7+R1/9/9/9/9/9/9 b GSr2b2g3s4n4l18p 1"
#define CORNER_LINE "S*1b 2a1b G*2a"

static Draft draft_of(const char *sfen, const char *moves) {
    Draft draft = {position_of(GAME_SHOGI, sfen)};
    Position pos = draft.pos;
    char usi[8];
    for (int length = 0; sscanf(moves, "%7s%n", usi, &length) == 1; moves += length) {
        draft.line[draft.plies] = move_of(&pos, usi);
        position_play(&pos, draft.line[draft.plies++]);
    }
    draft.style = style_of(&draft.pos, draft.line, draft.plies);
    return draft;
}

static const struct {
    const char *sfen, *moves;
    int counts[STYLE_COUNT]; // of the play, but for the pieces left standing
} PLAYS[] = {
    {CORNER,
     CORNER_LINE,
     {[STYLE_SACRIFICES] = 1,
      [STYLE_DECOYS] = 1,
      [STYLE_OFFERED_KEY] = 1,
      [STYLE_LAST_SACRIFICE] = 1,
      [STYLE_GOLD_FINISH] = 1}},
    {"4s1kn1/4S1B1g/5rS2/9/9/9/9/9/9 b S 1",
     "3b4a+ 4c4a S*3b",
     {[STYLE_SACRIFICES] = 1,
      [STYLE_MAJOR_SACRIFICES] = 1,
      [STYLE_DECOYS] = 1,
      [STYLE_CLEARANCES] = 1,
      [STYLE_OFFERED_KEY] = 1,
      [STYLE_LAST_SACRIFICE] = 1}},
    {"8k/6+P2/8r/9/8N/9/9/9/9 b N2P 1",
     "P*1b 1a1b N*2d 1b1a P*1b 1c1b 1e2c",
     {[STYLE_SACRIFICES] = 2,
      [STYLE_DECOYS] = 1,
      [STYLE_OFFERED_KEY] = 1,
      [STYLE_LAST_SACRIFICE] = 1,
      [STYLE_UNPROMOTED] = 1}},
    {"8k/9/9/8S/8L/9/9/9/9 b - 1", "1d2c+", {[STYLE_DISCOVERIES] = 1}},
    {"8k/9/9/9/9/9/9/9/9 b Lp 1",
     "L*1e P*1b 1e1b+",
     {[STYLE_DISTANT_DROPS] = 1, [STYLE_BLOCKS] = 1, [STYLE_CAPTURES] = 1}},
    {"9/8k/9/8G/8L/9/9/9/9 b S 1", "1d1c 1b1a S*1b", {[STYLE_CHASES] = 1}},
    {"9/8k/9/9/9/9/9/9/9 b GS 1",
     "G*1c 1b1a S*1b",
     {[STYLE_DECLINED] = 1, [STYLE_OFFERED_KEY] = 1}},
    // An exchange is no sacrifice.
    {CORNER, "2c2a 1a2a S*2b", {[STYLE_CAPTURES] = 1, [STYLE_KEY_CAPTURE] = 1}},
};

START_TEST(the_play_is_counted) {
    for (size_t i = 0; i < COUNT_OF(PLAYS); i++) {
        const Draft draft = draft_of(PLAYS[i].sfen, PLAYS[i].moves);
        for (int feature = STYLE_SACRIFICES; feature < STYLE_LEFT_STANDING; feature++)
            ck_assert_msg(draft.style.counts[feature] == PLAYS[i].counts[feature],
                          "feature %d of %s", feature, PLAYS[i].moves);
    }
}
END_TEST

START_TEST(the_diagram_is_counted) {
    const Style corner = draft_of(CORNER, CORNER_LINE).style;
    const int expected[STYLE_SACRIFICES] = {[STYLE_ATTACKERS] = 1,
                                            [STYLE_DEFENDERS] = 1,
                                            [STYLE_HAND] = 2,
                                            [STYLE_SPREAD] = 2 + 3,
                                            [STYLE_FIRST_CHECKS] = 9};
    for (int feature = 0; feature < STYLE_SACRIFICES; feature++)
        ck_assert_msg(corner.counts[feature] == expected[feature], "feature %d", feature);
    ck_assert_int_eq(corner.counts[STYLE_LEFT_STANDING], 2);

    const Style odd = draft_of("ln4nl1/9/9/9/9/+p7k/9/7+L1/9 b G 1", "G*1g").style;
    ck_assert_int_eq(odd.counts[STYLE_ODD_PIECES], 2);
    ck_assert_int_eq(odd.counts[STYLE_KING_ADVANCE], 2);
    ck_assert_int_eq(odd.counts[STYLE_HOME_PIECES], 2);
    ck_assert_int_eq(odd.counts[STYLE_FLIGHTS], 3);
    ck_assert_int_lt(appeal_of(&odd), appeal_of(&corner));
}
END_TEST

START_TEST(an_idea_is_the_same_on_other_squares_and_with_another_piece_in_the_way) {
    const uint64_t corner = draft_of(CORNER, CORNER_LINE).style.idea;
    ck_assert(corner == draft_of("kg7/9/1+R7/9/9/9/9/9/9 b GS 1", "S*9b 8a9b G*8a").style.idea);
    const uint64_t pawn = draft_of("6k2/5P3/5G3/9/9/9/9/9/9 b S 1", "4b4a+ 3a4a S*4b").style.idea;
    ck_assert(pawn == draft_of("6k2/5L3/5G3/9/9/9/9/9/9 b S 1", "4b4a+ 3a4a S*4b").style.idea);
    ck_assert(pawn != corner);
}
END_TEST

// After S*2b the king is mated on 1b, and escapes by 3b alone.
START_TEST(a_try_has_one_refutation) {
    Vetter vetter = {solver_new(MEMORY, 1), NODES_PER_PLY};
    const Position pos = position_of(GAME_SHOGI, "7k1/9/7P1/9/9/9/9/9/9 b GS 1");
    ck_assert_int_eq(vetter_count_tries(&vetter, &pos, move_of(&pos, "G*2b"), 3), 1);
    ck_assert_int_eq(vetter_count_tries(&vetter, &pos, move_of(&pos, "S*2b"), 3), 0);
    solver_free(vetter.solver);
}
END_TEST

START_TEST(a_sketch_follows_its_line_by_the_squares) {
    static Attempt attempt = {.goal = 3};
    const Draft draft = draft_of(CORNER, CORNER_LINE);
    Sketch sketch = sketch_of(&attempt, &draft);
    sketch.pos = position_of(GAME_SHOGI, "8k/r8/7+R1/9/9/9/9/9/9 b GS 1");
    ck_assert(sketch_replay(&attempt, &sketch));
    const Position checked = position_after(&sketch.pos, sketch.line[0]);
    ck_assert(sketch.line[1] == move_of(&checked, "9b1b"));

    const char *const SPOILT[] = {"7gk/9/7+R1/9/9/9/9/9/9 b G2S 1", "7gk/9/9/9/9/9/9/9/9 b GS 1"};
    for (size_t i = 0; i < COUNT_OF(SPOILT); i++) {
        sketch = sketch_of(&attempt, &draft);
        sketch.pos = position_of(GAME_SHOGI, SPOILT[i]);
        ck_assert(!sketch_replay(&attempt, &sketch));
    }
}
END_TEST

START_TEST(polishing_gains_and_leaves_a_flawless_problem_as_long) {
    Vetter vetter = {solver_new(MEMORY, 1), NODES_PER_PLY};
    const Position pos = position_of(GAME_SHOGI, "7gk/9/7+R1/9/9/p8/9/9/9 b GSr2b2g3s4n4l17p 1");
    Attempt attempt = {&vetter, 3, {1}, STYLE_MAJOR_SACRIFICES};
    Draft draft;
    ck_assert(vetter_accepts(&vetter, &pos, 3, 3, &draft));
    const int before = draft_full_score(&attempt, &draft);
    draft_polish(&attempt, &draft, 300);
    ck_assert_int_gt(draft_full_score(&attempt, &draft), before);
    ck_assert(audit_run(&vetter.audit, vetter.solver, &draft.pos, SENTE, &(AuditRequest){0}));
    ck_assert_int_eq(vetter.audit.grade, GRADE_SOUND);
    ck_assert_int_eq(vetter.audit.plies, 3);
    vetter_free(&vetter);
    solver_free(vetter.solver);
}
END_TEST

typedef struct {
    Draft problems[MAX_PROBLEMS];
    int count;
} Collection;

static bool collect(const Draft *problem, void *argument) {
    Collection *collection = argument;
    ck_assert_int_lt(collection->count, MAX_PROBLEMS);
    collection->problems[collection->count++] = *problem;
    return true;
}

// None is plain, and of those of three plies or more no two as long share an idea.
static void expect_variety(const Collection *collection) {
    const Draft *problems = collection->problems;
    for (int i = 0; i < collection->count; i++) {
        const int plies = problems[i].plies;
        ck_assert_msg(!style_is_plain(&problems[i].style, plies), "problem %d is plain", i + 1);
        for (int j = 0; j < i && plies > 1; j++)
            ck_assert_msg(problems[j].plies != plies ||
                              problems[j].style.idea != problems[i].style.idea,
                          "problems %d and %d share an idea", j + 1, i + 1);
    }
}

START_TEST(a_run_varies_its_ideas) {
    static Collection made;
    const ComposeRequest request = {position_of(GAME_MINISHOGI, "4k/5/5/5/5 b - 1").rules,
                                    .plies = 3,
                                    .count = 6,
                                    .seed = 1,
                                    .threads = 1,
                                    .memory = MEMORY,
                                    .on_problem = collect,
                                    .context = &made};
    ck_assert_int_eq(compose_run(&request), COMPOSE_DONE);
    ck_assert_int_eq(made.count, request.count);
    expect_variety(&made);
}
END_TEST

START_TEST(so_does_the_bundled_collection) {
    static Collection bundled;
    FILE *file = fopen(TSUME_SOURCEDIR "/problems/shogi.tsv", "re");
    ck_assert_ptr_nonnull(file);
    char row[1024], sfen[256], moves[512];
    while (fgets(row, sizeof row, file)) {
        if (sscanf(row, "%*s shogi %255[^\t] %*s %511[^\t]", sfen, moves) != 2)
            continue;
        const Draft problem = draft_of(sfen, moves);
        collect(&problem, &bundled);
    }
    fclose(file);
    ck_assert_int_gt(bundled.count, 60);
    expect_variety(&bundled);
}
END_TEST

Suite *test_suite(void) {
    return SUITE_OF("style", the_play_is_counted, the_diagram_is_counted,
                    an_idea_is_the_same_on_other_squares_and_with_another_piece_in_the_way,
                    a_try_has_one_refutation, a_sketch_follows_its_line_by_the_squares,
                    polishing_gains_and_leaves_a_flawless_problem_as_long, a_run_varies_its_ideas,
                    so_does_the_bundled_collection);
}
