#include "analysis/proof/proof.h"

#include "search/certify.h"
#include "support/support.h"

#include <pthread.h>
#include <string.h>

#define RULES "tsume-proof 1\ngame shogi\nzone 3\npawn-drop-mate off\ntry-rule off\n"
#define MATE_IN_3 RULES "sfen 3sks3/9/4S4/9/1+B7/9/9/9/9 b S2rb4g4n4l18p 1\nattacker sente\n"

static Solution solution;

static void expect_rejected(const char *text, const char *reason) {
    Theorem theorem;
    Error error;
    ck_assert_msg(verify_text(text, &theorem, &error) == PROOF_REJECTED, "accepted: %s", text);
    ck_assert_msg(strstr(error.message, reason), "%s", error.message);
}

static void expect_valid(const char *text) {
    Theorem theorem;
    Error error;
    ck_assert_msg(verify_text(text, &theorem, &error) == PROOF_VALID, "%s", error.message);
}

START_TEST(a_false_step_is_rejected_with_its_reason) {
    expect_valid(MATE_IN_3 "claim mate 3\nstart 8e5b:0\n0 S 2 6a5b:S*6b 4a5b:S*4b\nend\n");
    static const char *const CASES[][2] = {
        {"claim mate 3\nstart 8e5b:0\n0 S 2 6a5b:S*6b\nend\n", "4a5b is not answered"},
        {"claim mate 3\nstart 8e5b:0\n0 S 2 6a5b:S*6b 6a5b:S*6b\nend\n", "given twice"},
        {"claim mate 3\nstart 8e5b:0\n0 S 2 6a5b:S*6b 4a5b:S*6b\nend\n", "there is a defence"},
        {"claim mate 3\nstart 8e5b:0\n0 S 2 6a5b:S*6b 4a5b:S*1i\nend\n", "not a legal check"},
        {"claim mate 3\nstart 8e5b:0\n0 GS 2 6a5b:G*6b 4a5b:G*4b\nend\n", "does not cover"},
        {"claim mate 3\nstart 8e5b:0\n0 3S 2 6a5b:S*6b 4a5b:S*4b\nend\n", "more pieces"},
        {"claim mate 1\nstart 8e5b:0\n0 S 2 6a5b:S*6b 4a5b:S*4b\nend\n", "does not cover"},
        {"claim mate 1\nstart 8e5b:0\n0 S 0 6a5b:S*6b 4a5b:S*4b\nend\n", "takes longer"},
        {"claim mate any\nstart 8e5b:0\n0 S any 6a5b:S*6b 4a5b:S*4b\nend\n", "number of plies"},
        {"claim mate 3\nstart 8e5b\nend\n", "there is a defence"},
        {"claim mate 3\nstart -\nend\n", "not a legal check"},
        {"claim mate 3\nstart 8e5b:0\nend\n", "expected node 0"},
        {"claim mate 3\nstart 8e5b:7\nend\n", "in order"},
        {"claim mate 9\nstart 8e5b:0\n0 S 8 6a5b:S*6b:0 4a5b:S*4b\nend\n", "the board"},
        {"claim mate 3\nstart 8e5b:0\n0 S 2 6a5b:S*6b 4a5b:S*4b\n", "cut short"},
        {"claim mate 3\nstart 8e5b:0\n0 S 2 6a5b:S*6b 4a5b:S*4b\nend\n\nmore\n", "after the end"},
        {"claim nomate any\nstart -\nend\n", "there is a check"},
        {"claim nomate 1\nstart -\nend\n", "there is a check"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Buffer text = {0};
        buffer_printf(&text, "%s%s", MATE_IN_3, CASES[i][0]);
        expect_rejected(buffer_text(&text), CASES[i][1]);
        buffer_free(&text);
    }
}
END_TEST

// The horse checks for ever, and the king has one reply each time.
#define CIRCLE RULES "sfen 8k/9/6+B2/8P/9/9/9/9/7R1 w - 1\nattacker sente\n"

START_TEST(endless_checks_are_no_mate) {
    expect_rejected(CIRCLE "claim mate 8\nstart -:0\n0 - 8 1a1b:3c3d:1\n1 - 6 1b1a:3d3c:0\nend\n",
                    "node 0 does not cover");
    expect_rejected(CIRCLE "claim mate 8\nstart -:0\n0 - 8 1a1b:3c3d:1\n1 - 10 1b1a:3d3c:0\nend\n",
                    "node 1 does not cover");
}
END_TEST

static void *verify_in_thread(void *text) {
    expect_valid(text);
    return NULL;
}

// The attacker goes round 1,500 times before mating.
START_TEST(a_proof_of_6000_plies_is_checked_on_a_small_stack) {
    enum { NODES = 3001 };
    Buffer text = {0};
    buffer_printf(&text, CIRCLE "claim mate %d\nstart -:0\n", 2 * NODES);
    for (int node = 0; node < NODES - 1; node++)
        buffer_printf(&text, "%d - %d %s:%d\n", node, 2 * (NODES - node),
                      node % 2 ? "1b1a:3d3c" : "1a1b:3c3d", node + 1);
    buffer_printf(&text, "%d - 2 1a1b:2i2b+\nend\n", NODES - 1);
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 256 << 10);
    ck_assert_int_eq(pthread_create(&thread, &attributes, verify_in_thread, text.data), 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
    buffer_free(&text);
}
END_TEST

START_TEST(a_king_that_has_made_a_try_is_not_mated) {
    expect_rejected("tsume-proof 1\ngame dobutsu\nzone 1\npawn-drop-mate on\ntry-rule on\n"
                    "sfen 3/3/3/l2 b G 1\nattacker sente\nclaim mate 0\nstart -\nend\n",
                    "a try has ended");
}
END_TEST

START_TEST(the_rules_in_the_proof_are_the_ones_checked) {
    static const char FORM[] =
        "tsume-proof 1\ngame shogi\nzone 3\npawn-drop-mate %s\ntry-rule off\n"
        "sfen kl7/1p7/+P8/9/9/9/9/9/9 b P 1\nattacker sente\nclaim mate 1\nstart P*9b\nend\n";
    Buffer text = {0};
    buffer_printf(&text, FORM, "on");
    expect_valid(buffer_text(&text));
    buffer_clear(&text);
    buffer_printf(&text, FORM, "off");
    expect_rejected(buffer_text(&text), "not a legal check");
    buffer_free(&text);
}
END_TEST

START_TEST(other_files_and_versions_are_unreadable_and_not_rejected) {
    Theorem theorem;
    Error error;
    ck_assert_int_eq(verify_text("startpos\n", &theorem, &error), PROOF_UNREADABLE);
    ck_assert_int_eq(verify_text("tsume-proof 3\n", &theorem, &error), PROOF_UNREADABLE);
}
END_TEST

// Solves, and leaves a valid proof in `text`. False if the position is too hard for a test.
static bool prove(Solver *solver, const Sample *sample, Goal goal, bool forget, Buffer *text) {
    solver_begin(solver, &(Limits){.nodes = 2000});
    solver_solve(solver, &sample->pos, sample->attacker, &goal, &solution);
    if (solution.verdict == VERDICT_UNKNOWN)
        return false;
    if (forget)
        solver_forget(solver);
    solver_begin(solver, &(Limits){0});
    buffer_clear(text);
    Error error;
    if (!certify(solver, sample, &goal, &solution, text, &error))
        ck_abort_msg("%s: %s", error.message, buffer_text(text));
    return true;
}

START_TEST(every_kind_of_verdict_is_proved_even_from_an_empty_table) {
    Random random = {1};
    Solver *solver = solver_new(32 << 10, 1);
    Buffer text = {0};
    int kinds[3] = {0};
    for (int i = 0; i < 100 * GAME_COUNT; i++) {
        const Sample sample = sample_random((GameId)(i % GAME_COUNT), &random);
        const Goal goal = {(LengthRule)(i % 3), .has_max_plies = i % 4 == 0,
                           .max_plies = random_below(&random, 8)};
        if (prove(solver, &sample, goal, random_below(&random, 2), &text))
            kinds[solution.within ? 0 : solution.verdict]++;
    }
    for (int kind = 0; kind < COUNT_OF(kinds); kind++)
        ck_assert_int_gt(kinds[kind], 30);
    buffer_free(&text);
    solver_free(solver);
}
END_TEST

static bool is_valid_with(const char *text, size_t from, size_t to, const char *insert,
                          Theorem *theorem) {
    Buffer changed = {0};
    buffer_printf(&changed, "%.*s%s%s", (int)from, text, insert, text + to);
    Error error;
    const bool valid = verify_text(buffer_text(&changed), theorem, &error) == PROOF_VALID;
    buffer_free(&changed);
    return valid;
}

// Takes out each move of the loser in turn, and cuts the text at each.
static int remove_each_move(const char *text) {
    Theorem theorem;
    int count = 0;
    for (const char *word = strstr(text, "\n0 "); word; word = strchr(word + 1, ' ')) {
        const size_t from = (size_t)(word - text);
        const size_t to = from + 1 + strcspn(word + 1, " \n");
        if (!memchr(word, ':', to - from))
            continue;
        ck_assert(!is_valid_with(text, from, to, "", &theorem));
        ck_assert(!is_valid_with(text, to, strlen(text), "\nend\n", &theorem) ||
                  strcmp(text + to, "\nend\n") == 0);
        ck_assert(!is_valid_with(text, to, strlen(text), "", &theorem));
        count++;
    }
    return count;
}

// A changed proof may by luck be a proof still, but then what it says must be true.
static int change_characters(const char *text, Random *random) {
    static const char *const INSERTS[] = {"",  "1", "2", "3", "4", "5", "a", "b",
                                          "c", "d", "+", "P", "G", "S", "-", "any"};
    const size_t start = (size_t)(strstr(text, "sfen ") - text);
    int rejected = 0;
    for (int i = 0; i < 100; i++) {
        const size_t at = start + random_below(random, (int)(strlen(text) - start));
        Theorem theorem;
        if (!is_valid_with(text, at, at + 1, INSERTS[random_below(random, COUNT_OF(INSERTS))],
                           &theorem)) {
            rejected++;
            continue;
        }
        const int length = naive_length(&(Sample){theorem.pos, theorem.attacker}, LENGTH_STRICT,
                                        MIN(theorem.plies, 9), 500);
        if (length != NAIVE_GAVE_UP && (!theorem.mate || theorem.plies <= 9))
            ck_assert_int_eq(length >= 0, theorem.mate);
    }
    return rejected;
}

START_TEST(damaged_proofs_are_rejected) {
    Random random = {2};
    Solver *solver = solver_new(1 << 20, 1);
    Buffer text = {0};
    int removed = 0;
    int rejected = 0;
    for (int proofs = 0; proofs < 60;) {
        const Sample sample = sample_random((GameId)(proofs % GAME_COUNT), &random);
        if (!prove(solver, &sample, (Goal){.length = LENGTH_STRICT}, false, &text) ||
            text.length > 1500 || !strstr(text.data, "\n1 ") ||
            (solution.verdict == VERDICT_MATE) != proofs % 2)
            continue;
        proofs++;
        removed += remove_each_move(text.data);
        rejected += change_characters(text.data, &random);
    }
    ck_assert_int_gt(removed, 300);
    ck_assert_int_gt(rejected, 5000);
    buffer_free(&text);
    solver_free(solver);
}
END_TEST

START_TEST(a_proof_past_its_memory_fails_with_a_reason) {
    const Position pos = position_of(GAME_SHOGI, "3sks3/9/4S4/9/1+B7/9/9/9/9 b - 1");
    Solver *solver = solver_new(1 << 20, 1);
    solver_solve(solver, &pos, SENTE, &(Goal){0}, &solution);
    ck_assert_int_ne(solution.verdict, VERDICT_UNKNOWN);
    Proof proof = {0};
    Error error;
    ck_assert(!proof_build(&proof, solver, &pos, SENTE, &(Goal){0}, &solution, 1, &error));
    ck_assert_ptr_nonnull(strstr(error.message, "memory"));
    proof_free(&proof);
    solver_free(solver);
}
END_TEST

Suite *test_suite(void) {
    return SUITE_OF("proof", a_false_step_is_rejected_with_its_reason, endless_checks_are_no_mate,
                    a_proof_of_6000_plies_is_checked_on_a_small_stack,
                    a_king_that_has_made_a_try_is_not_mated,
                    the_rules_in_the_proof_are_the_ones_checked,
                    other_files_and_versions_are_unreadable_and_not_rejected,
                    every_kind_of_verdict_is_proved_even_from_an_empty_table,
                    damaged_proofs_are_rejected, a_proof_past_its_memory_fails_with_a_reason);
}
