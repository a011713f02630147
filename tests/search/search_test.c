#include "rules/setup.h"
#include "search/prover.h"
#include "search/solver.h"
#include "search/table/lookup.h"
#include "search/table/store.h"
#include "support/support.h"

enum { MEMORY = 8 << 20 };

static Verdict verdict_without(Solver *solver, const Position *pos, const Position *barred,
                               int count) {
    const Question question = {ANY_PLIES, LENGTH_STRICT, 0, barred, count};
    return solver_ask(solver, pos, SENTE, question).verdict;
}

START_TEST(a_mate_cannot_pass_through_a_barred_position) {
    const Position pos = position_of(GAME_SHOGI, "4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1");
    const Position mated = position_after(&pos, move_of(&pos, "G*5b"));
    const Position elsewhere = position_after(&pos, move_of(&pos, "G*4b"));
    Solver *solver = solver_new(MEMORY, 1);
    ck_assert_int_eq(verdict_without(solver, &pos, NULL, 0), VERDICT_MATE);
    ck_assert_int_eq(verdict_without(solver, &pos, &mated, 1), VERDICT_NOMATE);
    ck_assert_int_eq(verdict_without(solver, &pos, &elsewhere, 1), VERDICT_MATE);
    ck_assert_int_eq(verdict_without(solver, &pos, NULL, 0), VERDICT_MATE);
    solver_free(solver);
}
END_TEST

static uint64_t nodes_with(SearchFunction *search, const Position *pos, Verdict *verdict) {
    Prover *prover = prover_new(MEMORY, 1);
    const Query query = query_of(pos, SENTE, ANY_PLIES, COUNTING_STRICT);
    prover->search = search;
    tt_enter(prover->table);
    *verdict = prover_settle(prover, pos, SENTE, &query, 2000).verdict;
    tt_leave(prover->table);
    const uint64_t nodes = prover_nodes(prover);
    prover_free(prover);
    return nodes;
}

START_TEST(every_processor_searches_the_same_nodes) {
    Random random = {7};
    for (int i = 0; i < 20 * GAME_COUNT; i++) {
        const Position pos = random_problem((GameId)(i % GAME_COUNT), &random);
        Verdict plain;
        Verdict fastest;
        ck_assert_uint_eq(nodes_with(dfpn_search, &pos, &plain),
                          nodes_with(fastest_search(), &pos, &fastest));
        ck_assert_int_eq(plain, fastest);
    }
}
END_TEST

static void store(TranspositionTable *table, uint64_t key, const Result *result, int effort) {
    tt_count(table, tt_store(table, key, result, effort));
    if (atomic_load(&table->crowded))
        tt_rebuild(table);
}

START_TEST(a_full_table_keeps_what_was_costly) {
    enum { COSTLY = 500, CHEAP = 100000 };
    TranspositionTable table;
    ck_assert(tt_init(&table, 256 << 10));
    tt_enter(&table);
    const Result mate = {VERDICT_MATE, hand_of(GOLD), .plies = 5};
    for (uint64_t i = 1; i <= COSTLY + CHEAP; i++)
        store(&table, mix64(i), &mate, i <= COSTLY ? 20 : 1);
    ck_assert_int_le(tt_fullness(&table), 800);
    for (uint64_t i = 1; i <= COSTLY; i++) {
        const Query richer = {mix64(i), hand_of(GOLD) + hand_of(PAWN), .plies = 7};
        const Query poorer = {mix64(i), hand_of(PAWN), .plies = 7};
        const Query quicker = {mix64(i), hand_of(GOLD), .plies = 3};
        ck_assert_int_eq(tt_probe(&table, &richer).verdict, VERDICT_MATE);
        ck_assert_int_eq(tt_probe(&table, &poorer).verdict, VERDICT_UNKNOWN);
        ck_assert_int_eq(tt_probe(&table, &quicker).verdict, VERDICT_UNKNOWN);
    }
    tt_leave(&table);
    tt_destroy(&table);
}
END_TEST

enum { FILLERS = 4, FACTS_A_FILLER = 30000 };

typedef struct {
    TranspositionTable *table;
    uint64_t first;
    pthread_t thread;
} Filler;

// Several hands to a board make chains, and the plies tell the results apart.
static Query numbered_query(uint64_t number) {
    const Hand hand = (number % 4) * hand_of(PAWN) + (3 - number % 4) * hand_of(GOLD);
    return (Query){mix64(1 + number / 4), hand, .plies = (int)(number % 1001)};
}

static void *fill(void *argument) {
    const Filler *filler = argument;
    tt_enter(filler->table);
    for (uint64_t i = 0; i < FACTS_A_FILLER; i++) {
        const Query query = numbered_query(filler->first + i * FILLERS);
        store(filler->table, query.key, &(Result){.hand = query.hand, .proof = 8, .disproof = 8},
              1);
        store(filler->table, query.key, &(Result){VERDICT_MATE, query.hand, .plies = query.plies},
              1);
    }
    tt_leave(filler->table);
    return NULL;
}

START_TEST(threads_that_grow_a_table_together_lose_nothing) {
    TranspositionTable table;
    ck_assert(tt_init(&table, 64 << 20));
    table.shared = true;
    Filler fillers[FILLERS];
    for (int i = 0; i < FILLERS; i++) {
        fillers[i] = (Filler){&table, .first = (uint64_t)i};
        ck_assert_int_eq(pthread_create(&fillers[i].thread, NULL, fill, &fillers[i]), 0);
    }
    for (int i = 0; i < FILLERS; i++)
        pthread_join(fillers[i].thread, NULL);
    int found = 0;
    for (int i = 0; i < FILLERS * FACTS_A_FILLER; i++) {
        const Query query = numbered_query((uint64_t)i);
        const Result result = tt_probe(&table, &query);
        found += result.verdict == VERDICT_MATE && result.plies == query.plies;
    }
    ck_assert_int_eq(found, (intmax_t)FILLERS * FACTS_A_FILLER);
    tt_destroy(&table);
}
END_TEST

START_TEST(the_largest_hands_survive_packing) {
    for (Kind kind = PAWN; kind <= GOLD; kind++) {
        const Hand hand = (kind == PAWN ? MAX_PAWNS : MAX_OF_A_KIND) * hand_of(kind);
        ck_assert_uint_eq(hand_unpacked(hand_packed(hand)), hand);
    }
}
END_TEST

Suite *test_suite(void) {
    return SUITE_OF("search", a_mate_cannot_pass_through_a_barred_position,
                    every_processor_searches_the_same_nodes, a_full_table_keeps_what_was_costly,
                    threads_that_grow_a_table_together_lose_nothing,
                    the_largest_hands_survive_packing);
}
