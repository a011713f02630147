// The brinkmate search against the definition, written out plainly: every move and every reply is
// played, and the mate solver is asked about each.
#include "analysis/brinkmate/brinkmate.h"
#include "analysis/variation.h"
#include "rules/setup.h"
#include "rules/sfen.h"
#include "search/certify.h"
#include "search/move_costs.h"
#include "support/support.h"

#include <stdlib.h>
#include <string.h>

enum { MEMORY = 16 << 20, LONGEST = 5, NAIVE_NODES = 15000, MOST_GIFTS = 6 };

typedef struct {
    Solver *solver;
    Color attacker;
    bool is_book, gave_up;
    int effort, gifts;
} Naive;

static bool mates(Naive *naive, const Position *pos) {
    const Verdict verdict =
        naive->gave_up
            ? VERDICT_UNKNOWN
            : solver_ask(naive->solver, pos, naive->attacker, (Question){ANY_PLIES}).verdict;
    naive->gave_up |= verdict == VERDICT_UNKNOWN || --naive->effort < 0;
    return verdict == VERDICT_MATE;
}

static bool defence_loses(Naive *naive, const Position *pos, int plies);

static bool attack_goes_on(Naive *naive, const Position *after, int plies) {
    const Position passed = position_after(after, MOVE_PASS);
    return !position_ended_by_try(after) && (position_in_check(after) || mates(naive, &passed)) &&
           defence_loses(naive, after, plies);
}

static bool attack_wins(Naive *naive, const Position *pos, int plies) {
    Move moves[MAX_MOVES];
    bool wins = mates(naive, pos);
    for (int i = 0, count = plies < 1 ? 0 : legal_moves(pos, moves); i < count && !wins; i++) {
        const Position after = position_after(pos, moves[i]);
        wins = naive->gave_up || attack_goes_on(naive, &after, plies - 1);
    }
    return wins;
}

static bool is_futile(Naive *naive, const Position *pos, Move reply, int plies) {
    const Position given = position_after(pos, reply);
    Move moves[MAX_MOVES];
    bool futile = false;
    naive->gave_up |= ++naive->gifts > MOST_GIFTS;
    for (int i = 0, count = legal_moves(&given, moves); i < count && !futile; i++) {
        if (move_to(moves[i]) != move_to(reply) || naive->gave_up)
            continue;
        Position after = position_after(&given, moves[i]);
        give_back_block(&after, given.board[move_to(reply)]);
        futile = (position_in_check(&after) || !position_in_check(pos)) &&
                 attack_goes_on(naive, &after, plies);
    }
    naive->gifts--;
    return futile;
}

static bool defence_loses(Naive *naive, const Position *pos, int plies) {
    Move moves[MAX_MOVES];
    int late = 0, longest = 0;
    for (int i = 0, count = legal_moves(pos, moves); i < count && !naive->gave_up; i++) {
        const Position after = position_after(pos, moves[i]);
        int length = 0;
        while (length <= plies && !attack_wins(naive, &after, length - 1))
            length += 2;
        if (length <= plies)
            longest = MAX(longest, length);
        else if (naive->is_book && reply_is_block(pos, moves[i]))
            moves[late++] = moves[i];
        else
            return false;
    }
    for (int i = 0; i < late; i++)
        if (!is_futile(naive, pos, moves[i], longest))
            return false;
    return true;
}

static Solver *solver, *naive_solver;

// The certificate is checked too, and added to `text` if that is given.
static Brinkmate solve(const Sample *sample, Goal goal, uint64_t nodes, Buffer *text) {
    Budget budget;
    Brinkmate result;
    solver = solver ? solver : solver_new(MEMORY, 1);
    BrinkSearch *search = brinkmate_search_new(
        budget_begin_job(&budget, solver, sample->attacker, &(Limits){.nodes = nodes}), goal.length,
        MEMORY);
    brinkmate_solve(search, &sample->pos, &goal, &result);
    Proof proof = {0};
    Buffer own = {0};
    Error error = {0};
    Theorem theorem;
    text = text ? text : &own;
    if (result.verdict == BRINKMATE_FOUND) {
        search->solver = budget_begin_job(&budget, solver, sample->attacker, &(Limits){0});
        ck_assert_msg(brinkmate_prove(&proof, search, &sample->pos, 16 * (size_t)MEMORY, &error) &&
                          proof_write(&proof, text, NULL, &error) &&
                          verify_text(buffer_text(text), &theorem, &error) == PROOF_VALID,
                      "%s: %s", sfen_of(&sample->pos, 1).text, error.message);
        ck_assert(theorem.brinkmate && theorem.plies >= result.plies);
        ck_assert(goal.length == LENGTH_BOOK || !result.shortest || theorem.plies == result.plies);
    }
    proof_free(&proof);
    buffer_free(&own);
    brinkmate_search_free(search);
    return result;
}

// Every tail of the line must be won in just the plies that are left.
static bool line_is_best(Naive *naive, const Sample *sample, const Brinkmate *result) {
    bool is_best = true;
    for (int ply = 1; ply <= result->plies && is_best; ply++) {
        const Position pos = position_along(&sample->pos, result->line, ply);
        const int left = result->plies - ply;
        is_best = ply % 2 ? attack_goes_on(naive, &pos, left) : !attack_wins(naive, &pos, left - 2);
    }
    return is_best;
}

// The naive length, or LONGEST + 2 if there is none so short; 0 if it was not compared.
static int compare(const Sample *sample, LengthRule rule) {
    naive_solver = naive_solver ? naive_solver : solver_new(MEMORY, 1);
    solver_begin(naive_solver, &(Limits){.nodes = NAIVE_NODES});
    Naive naive = {naive_solver, sample->attacker, rule == LENGTH_BOOK, .effort = NAIVE_NODES};
    int length = MATE_PLIES;
    while (length <= LONGEST && !attack_wins(&naive, &sample->pos, length))
        length += 2;
    if (naive.gave_up)
        return 0;
    const Goal goal = {rule, true, .has_max_plies = length > LONGEST, .max_plies = LONGEST};
    const Brinkmate result = solve(sample, goal, 100 * (uint64_t)NAIVE_NODES, NULL);
    const BrinkmateVerdict wanted = length > LONGEST ? BRINKMATE_NONE
                                    : length < 0     ? BRINKMATE_MATE
                                                     : BRINKMATE_FOUND;
    ck_assert_msg(result.verdict == wanted && (wanted != BRINKMATE_FOUND || result.plies == length),
                  "%s %s, rule %d: verdict %d in %d, and not %d", sample->pos.rules->game.name,
                  sfen_of(&sample->pos, 1).text, rule, result.verdict, result.plies, length);
    ck_assert_msg(!result.shortest || line_is_best(&naive, sample, &result) || naive.gave_up,
                  "%s: the line is not best play", sfen_of(&sample->pos, 1).text);
    if (wanted == BRINKMATE_NONE) {
        const Brinkmate unbounded = solve(sample, (Goal){rule}, NAIVE_NODES, NULL);
        ck_assert(unbounded.verdict != BRINKMATE_MATE);
        ck_assert(unbounded.verdict != BRINKMATE_FOUND || unbounded.plies > LONGEST);
    }
    return length;
}

START_TEST(lengths_and_lines_are_those_of_the_definition) {
    const char *wanted = getenv("BRINKMATE_SAMPLES");
    const int count = wanted ? (int)strtol(wanted, NULL, 10) : 300;
    Random random = {23};
    int found = 0, longer = 0, two_kings = 0, none = 0, futile = 0;
    Sample sample = sample_random(GAME_DOBUTSU, &random);
    Sample base = sample;
    for (int i = 0, length = 0, tries = 0; i < count; i++) {
        // Brinkmates are rare, but they are common among the neighbours of one, or of a mate.
        if (length != 0 && length <= LONGEST) {
            base = sample;
            tries = length > 0 ? 6 : MIN(tries + (i % 2), 2);
        }
        sample = tries-- > 0 ? sample_mutated(&base, &random)
                             : sample_random((GameId)(1 + i % (GAME_COUNT - 1)), &random);
        tries = MAX(tries, 0);
        length = sample.pos.turn == sample.attacker ? compare(&sample, LENGTH_BOOK) : 0;
        none += length > LONGEST;
        if (length <= 0 || length > LONGEST)
            continue;
        futile += compare(&sample, LENGTH_STRICT) > length;
        found++;
        longer += length > 1;
        two_kings += sample.pos.king[sample.attacker] != NO_SQUARE;
    }
    printf("# %d brinkmates (%d over 1 ply, %d with two kings, %d with futile defences), %d none\n",
           found, longer, two_kings, futile, none);
    fflush(stdout);
    ck_assert(found > 20 && longer > 5 && two_kings > 5 && none > 20);
}
END_TEST

START_TEST(a_futile_defence_counts_only_strictly) {
    static const struct {
        GameId game;
        const char *sfen;
        int plies;
    } CASES[] = {{GAME_ONEROW, "5k3K2 b 2NPp 1", 1},
                 {GAME_ONEROW, "3k5K2 b 2NPp 1", 3},
                 {GAME_ONEROW, "3k5K2 b 2N2p 1", 5},
                 {GAME_GOROGORO, "1ks2/g2s1/gP2+S/p2g1/PGp2/S2K1 w Pp 1", 1}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        const Position pos = position_of(CASES[i].game, CASES[i].sfen);
        ck_assert_int_eq(compare(&(Sample){pos, pos.turn}, LENGTH_BOOK), CASES[i].plies);
        ck_assert_int_gt(compare(&(Sample){pos, pos.turn}, LENGTH_STRICT), CASES[i].plies);
    }
}
END_TEST

START_TEST(a_defender_with_no_move_is_not_saved_by_an_open_threat) {
    const Position pos = position_of(GAME_SHOGI, "8k/6G2/8P/9/9/9/9/9/9 w G 1");
    Budget budget;
    Brinkmate result;
    solver = solver ? solver : solver_new(MEMORY, 1);
    BrinkSearch *search = brinkmate_search_new(
        budget_begin_job(&budget, solver, SENTE, &(Limits){0}), LENGTH_BOOK, MEMORY);
    // As if the first question about the threat had run out of effort.
    search_root(search, &pos).node->effort = 1;
    brinkmate_solve(search, &pos, &(Goal){0}, &result);
    ck_assert_int_eq(result.verdict, BRINKMATE_FOUND);
    ck_assert_int_eq(result.plies, 0);
    brinkmate_search_free(search);
}
END_TEST

START_TEST(a_drop_outside_the_zone_leaves_the_proof_whole) {
    Random random = {5};
    Threat threat = {0};
    Replay replay = {0};
    int ignored = 0;
    solver = solver ? solver : solver_new(MEMORY, 1);
    for (int i = 0; i < 2500; i++) {
        const Sample sample = sample_random((GameId)(i % GAME_COUNT), &random);
        if (position_in_check(&sample.pos))
            continue;
        solver_begin(solver, &(Limits){.nodes = 300});
        const Answer answer =
            solver_ask(solver, &sample.pos, sample.attacker, (Question){ANY_PLIES});
        const Position pos = position_after(&sample.pos, MOVE_PASS);
        threat_prove(&threat, &replay, solver, &pos, &answer);
        Move moves[MAX_MOVES];
        for (int j = 0, count = legal_moves(&pos, moves); j < count; j++) {
            if (!threat_ignores(&threat, moves[j]))
                continue;
            ignored++;
            if (!threat_survives(&threat, &replay, &pos, moves[j]))
                ck_abort_msg("%s in %s", usi_move(pos.rules, moves[j]).text, sfen_of(&pos, 1).text);
        }
    }
    ck_assert_int_gt(ignored, 10000);
    threat_free(&threat);
    replay_free(&replay);
}
END_TEST

static ProofStatus verify_changed(const char *text, const char *from, const char *to) {
    const char *place = strstr(text, from);
    ck_assert_msg(place, "no %s in %s", from, text);
    Buffer changed = {0};
    buffer_printf(&changed, "%.*s%s%s", (int)(place - text), text, to, place + strlen(from));
    const ProofStatus status = verify_text(buffer_text(&changed), &(Theorem){0}, &(Error){0});
    buffer_free(&changed);
    return status;
}

START_TEST(a_changed_certificate_is_rejected) {
    const Sample sample = {position_of(GAME_SHOGI, "4k4/9/9/9/9/9/9/9/9 b 3S 1"), SENTE};
    Buffer text = {0};
    ck_assert_int_eq(solve(&sample, (Goal){LENGTH_STRICT}, 0, &text).plies, 3);
    static const char *const CHANGES[][2] = {{"brinkmate 3", "brinkmate 1"},
                                             {" b 3S ", " b 2S "},
                                             {" b 3S ", " b 3Sr "},
                                             {" pass:", " 1a1b:"},
                                             {" brink ", " mate "},
                                             {"start S*5c", "start S*5d"},
                                             {"tsume-proof 2", "tsume-proof 1"},
                                             {"\nend", "\n"},
                                             {"9/9 b", "9/r8 b"}};
    for (int i = 0; i < COUNT_OF(CHANGES); i++)
        ck_assert_msg(verify_changed(buffer_text(&text), CHANGES[i][0], CHANGES[i][1]) ==
                          PROOF_REJECTED,
                      "%s", CHANGES[i][1]);
    ck_assert_int_eq(verify_changed(buffer_text(&text), "tsume-proof 2", "tsume-proof 3"),
                     PROOF_UNREADABLE);
    buffer_free(&text);
}
END_TEST

// The networks learn with sente attacking, and see gote's attack with the ranks reversed. That
// is no symmetry of the one-row game.
START_TEST(a_move_costs_the_same_for_either_colour) {
    Random random = {5};
    for (int i = 0; i < 20 * GAME_ONEROW; i++) {
        const Sample sample = sample_random((GameId)(i % GAME_ONEROW), &random);
        const Sample mirrored = sample_mirrored(&sample);
        const Sample swapped = sample_swapped(&mirrored);
        const Rules *rules = sample.pos.rules;
        Move moves[MAX_MOVES];
        for (int j = legal_moves(&sample.pos, moves); j-- > 0;) {
            CostedMove own = {moves[j]};
            CostedMove other = {move_colors_swapped(rules, move_mirrored(rules, moves[j]))};
            estimate_move_costs(&sample.pos, sample.attacker, 0, &own, 1);
            estimate_move_costs(&swapped.pos, swapped.attacker, 0, &other, 1);
            const Position after = position_after(&sample.pos, moves[j]);
            ck_assert(own.checks == position_in_check(&after));
            ck_assert_msg(own.costs.proof == other.costs.proof &&
                              own.costs.disproof == other.costs.disproof,
                          "%s", sfen_of(&after, 1).text);
        }
    }
}
END_TEST

Suite *test_suite(void) {
    return SUITE_OF("brinkmate", lengths_and_lines_are_those_of_the_definition,
                    a_futile_defence_counts_only_strictly,
                    a_defender_with_no_move_is_not_saved_by_an_open_threat,
                    a_drop_outside_the_zone_leaves_the_proof_whole,
                    a_changed_certificate_is_rejected, a_move_costs_the_same_for_either_colour);
}
