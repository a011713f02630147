#include "api/tsume.h"
#include "support/support.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

static const char MATE_IN_3[] = "3sks3/9/4S4/9/1+B7/9/9/9/9 b S2rb4g4n4l18p 1";
static const char ENDLESS[] = "9/9/9/9/4k4/9/9/9/9 b 2B2G4N2L9P2r2g4s2l9p 1";

static Tsume *tsume_of(const char *text) {
    Tsume *tsume = tsume_new(16, 1);
    ck_assert(tsume && tsume_read(tsume, text, NULL));
    return tsume;
}

START_TEST(a_mate_is_found_and_played_out) {
    Tsume *tsume = tsume_of("4k4/9/4P4/9/9/9/9/9/9 b GP2r2b3g4s4n4l16p 1");
    ck_assert_int_eq(tsume_solve(tsume), TSUME_MATE);
    ck_assert(tsume_plies(tsume) == 1 && tsume_longest(tsume) == 1 && tsume_is_shortest(tsume));
    ck_assert_str_eq(tsume_spare(tsume), "P");
    ck_assert_str_eq(tsume_line(tsume, TSUME_USI), "G*5b");
    ck_assert(!tsume_is_checkmate(tsume));
    ck_assert(tsume_play(tsume, tsume_line(tsume, TSUME_JAPANESE)));
    ck_assert(tsume_is_checkmate(tsume));
    ck_assert_str_eq(tsume_moves(tsume, false, TSUME_USI), "");
    ck_assert_str_eq(tsume_write(tsume, "sfen"), "4k4/4G4/4P4/9/9/9/9/9/9 w P2r2b3g4s4n4l16p 2\n");
    tsume_free(tsume);
}
END_TEST

START_TEST(what_is_written_is_read_back) {
    Tsume *tsume = tsume_of(MATE_IN_3);
    ck_assert(tsume_read(tsume, tsume_write(tsume, "diagram"), "shogi"));
    ck_assert(strstr(tsume_write(tsume, "sfen"), MATE_IN_3));
    tsume_free(tsume);
}
END_TEST

START_TEST(goals_and_limits_are_obeyed) {
    Tsume *tsume = tsume_of(MATE_IN_3);
    tsume_set_goal(tsume, TSUME_STRICT, 1);
    ck_assert_int_eq(tsume_solve(tsume), TSUME_NOMATE);
    ck_assert_int_eq(tsume_plies(tsume), -1);
    tsume_set_goal(tsume, TSUME_BOOK_SHORTEST, -1);
    ck_assert(tsume_solve(tsume) == TSUME_MATE && tsume_plies(tsume) == 3);
    tsume_set_limits(tsume, 0, 1000);
    ck_assert(tsume_read(tsume, ENDLESS, NULL) && tsume_solve(tsume) == TSUME_UNKNOWN);
    ck_assert_uint_ge(tsume_nodes(tsume), 1000);
    ck_assert_str_eq(tsume_line(tsume, TSUME_USI), "");
    tsume_free(tsume);
}
END_TEST

START_TEST(failures_are_explained) {
    Tsume *tsume = tsume_of(MATE_IN_3);
    ck_assert(!tsume_play(tsume, "G*5b") && strstr(tsume_error(tsume), "hand"));
    ck_assert(!tsume_write(tsume, "pdf") && strstr(tsume_error(tsume), "pdf"));
    ck_assert(!tsume_read(tsume, MATE_IN_3, "chess") && strstr(tsume_error(tsume), "chess"));
    ck_assert(!tsume_read(tsume, "startpos moves 7g7f 7g7f", NULL));
    ck_assert(tsume_solve(tsume) == TSUME_ERROR && strstr(tsume_error(tsume), "no position"));
    ck_assert(tsume_read(tsume, "9/9/9/9/9/9/9/9/4K4 b G 1", NULL));
    ck_assert(tsume_solve(tsume) == TSUME_ERROR && strstr(tsume_error(tsume), "no king"));
    tsume_free(tsume);
}
END_TEST

static atomic_bool has_returned;

static void *keep_stopping(void *tsume) {
    for (; !has_returned; usleep(5000))
        tsume_stop(tsume);
    return NULL;
}

START_TEST(another_thread_stops_a_search) {
    Tsume *tsume = tsume_of(ENDLESS);
    pthread_t thread;
    ck_assert_int_eq(pthread_create(&thread, NULL, keep_stopping, tsume), 0);
    ck_assert_int_eq(tsume_solve(tsume), TSUME_UNKNOWN);
    has_returned = true;
    pthread_join(thread, NULL);
    ck_assert(tsume_read(tsume, MATE_IN_3, NULL) && tsume_solve(tsume) == TSUME_MATE);
    tsume_free(tsume);
}
END_TEST

START_TEST(a_stop_just_before_a_search_ends_that_one_only) {
    enum { NODES = 20000 };
    Tsume *tsume = tsume_of(ENDLESS);
    tsume_set_limits(tsume, 0, NODES);
    tsume_stop(tsume);
    ck_assert(tsume_solve(tsume) == TSUME_UNKNOWN && tsume_nodes(tsume) < NODES / 2);
    ck_assert(tsume_solve(tsume) == TSUME_UNKNOWN && tsume_nodes(tsume) >= NODES);
    tsume_stop(tsume);
    ck_assert(tsume_read(tsume, ENDLESS, NULL));
    ck_assert(tsume_solve(tsume) == TSUME_UNKNOWN && tsume_nodes(tsume) >= NODES);
    tsume_free(tsume);
}
END_TEST

Suite *test_suite(void) {
    return SUITE_OF("library", a_mate_is_found_and_played_out, what_is_written_is_read_back,
                    goals_and_limits_are_obeyed, failures_are_explained,
                    another_thread_stops_a_search, a_stop_just_before_a_search_ends_that_one_only);
}
