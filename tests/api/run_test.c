// tsume_run() against the program: the same input and options must give the same output and status.

#include "api/tsume.h"
#include "base/buffer.h"
#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define MATE_IN_3 "3sks3/9/4S4/9/1+B7/9/9/9/9 b S2rb4g4n4l18p 1\n"
#define COOKED "4k4/9/3GPG3/9/9/9/9/9/9 b GS2r2bg3s4n4l17p 1\n"
#define NO_MATE "4k4/9/9/9/9/9/9/9/9 b P2r2b4g4s4n4l17p 1\n"
#define ENDLESS "9/9/9/9/4k4/9/9/9/9 b 2B2G4N2L9P2r2g4s2l9p 1\n"
#define GAME "position startpos moves 7g7f 6a7b 8h3c+ 4a4b 3c4b 5a6a G*5b\n"

// What a run sent, by kind. Rows and notes have their line ends again.
typedef struct {
    Buffer sent[TSUME_PROGRESS + 1];
    int counts[TSUME_PROGRESS + 1];
    bool stops;
    TsumeEvent stop_at;
} Events;

static bool collect(TsumeEvent event, const char *text, size_t length, void *argument) {
    Events *events = argument;
    ck_assert_uint_eq(strlen(text), length);
    buffer_add(&events->sent[event], text);
    buffer_add(&events->sent[event], event == TSUME_TEXT || event == TSUME_PROOF ? "" : "\n");
    events->counts[event]++;
    return !(events->stops && event == events->stop_at);
}

static void events_free(Events *events) {
    for (int i = 0; i < COUNT_OF(events->sent); i++)
        buffer_free(&events->sent[i]);
    *events = (Events){0};
}

static bool has_sent(const Events *events, TsumeEvent event, const char *text) {
    return strstr(buffer_text(&events->sent[event]), text) != NULL;
}

static TsumeStatus run(Tsume *tsume, const char *command, const char *input, const char *options,
                       Events *events) {
    return tsume_run(tsume, command, input, strlen(input), options, collect, events);
}

static void add_stream(FILE *file, Buffer *out) {
    ck_assert_ptr_nonnull(file);
    for (int byte; (byte = getc(file)) != EOF;)
        buffer_add_char(out, (char)byte);
}

static int run_program(const char *words, const char *input, Buffer *out) {
    char path[] = "library-input-XXXXXX";
    const int fd = mkstemp(path);
    ck_assert(fd >= 0 && write(fd, input, strlen(input)) == (ssize_t)strlen(input));
    close(fd);
    Buffer line = {0};
    buffer_printf(&line, "\"${TSUME_BUILD:-.}/tsume\" %s <%s 2>/dev/null", words, path);
    FILE *program = popen(line.data, "r"); // NOLINT(cert-env33-c): the words are this file's own
    add_stream(program, out);
    const int status = pclose(program);
    unlink(path);
    buffer_free(&line);
    return WEXITSTATUS(status);
}

static const char *without_seconds(Buffer *text) {
    for (char *at = text->data; at && (at = strstr(at, "\"seconds\":"));) {
        at += strlen("\"seconds\":");
        const char *end = at + strspn(at, "0123456789.");
        memmove(at, end, strlen(end) + 1);
    }
    return buffer_text(text);
}

typedef struct {
    const char *command, *options, *words;
} Case;

static void compare(Tsume *tsume, const Case *test, const char *input) {
    Events events = {0};
    Buffer printed = {0};
    const int status = run(tsume, test->command, input, test->options, &events);
    ck_assert_msg(status == run_program(test->words, input, &printed), "%s: status %d, %s",
                  test->words, status, tsume_error(tsume));
    const char *sent =
        without_seconds(&events.sent[strstr(test->words, "--json") ? TSUME_ROW : TSUME_TEXT]);
    ck_assert_msg(*sent && strcmp(sent, without_seconds(&printed)) == 0, "%s:\n%.900s\n%.900s",
                  test->words, sent, buffer_text(&printed));
    buffer_free(&printed);
    events_free(&events);
}

// The row of names and the first two problems.
static void add_bundled(const char *game, Buffer *out) {
    Buffer path = {0};
    buffer_printf(&path, "%s/problems/%s.tsv", TSUME_SOURCEDIR, game);
    FILE *file = fopen(path.data, "re");
    ck_assert_ptr_nonnull(file);
    char line[1024];
    for (int rows = 0; rows < 3 && fgets(line, sizeof line, file); rows += *line != '#')
        buffer_add(out, line);
    fclose(file);
    buffer_free(&path);
}

#define ROWS " --json --threads 1"

START_TEST(every_command_answers_as_the_program_does_in_every_game) {
    static const Case CASES[] = {
        {"solve", "{\"to\": \"sheet\", \"nama\": true}", "solve --to sheet --nama --threads 1"},
        {"solve", NULL, "solve" ROWS},
        {"solve", "{\"tree\": true, \"notation\": \"western\"}",
         "solve --tree --notation western" ROWS},
        {"solve", "{\"length\": \"strict\", \"max_plies\": 3, \"mirror\": true}",
         "solve --length strict --max-plies 3 --mirror" ROWS},
        {"solve", "{\"classical\": true, \"time\": 600.5, \"nodes\": 1e6, \"rest\": false}",
         "solve --classical --time 600.5 --nodes 1000000" ROWS},
        {"solve", "{\"to\": \"kifu\"}", "solve --to kifu --threads 1"},
        {"solve", "{\"json\": false, \"tree\": null}", "solve --threads 1"},
        {"audit", "{\"idle\": true}", "audit --idle" ROWS},
        {"moves", "{\"checks\": true}", "moves --checks" ROWS},
        {"checkmate", "{\"ply\": \"end\"}", "checkmate --ply end" ROWS},
        {"replay", "{}", "replay" ROWS},
        {"convert", "{\"to\": \"html\", \"swap-colours\": true}",
         "convert --to html --swap-colours"},
        {"perft", "{\"depth\": 2, \"divide\": true}", "perft 2 --divide" ROWS},
    };
    Tsume *tsume = tsume_new(64, 1);
    for (GameId game = 0; game < GAME_COUNT; game++) {
        Buffer input = {0};
        add_bundled(game_of(game)->name, &input);
        for (int i = 0; i < COUNT_OF(CASES); i++)
            compare(tsume, &CASES[i], buffer_text(&input));
        buffer_free(&input);
    }
    tsume_free(tsume);
}
END_TEST

START_TEST(tries_answers_games_and_bad_input_are_as_in_the_program) {
    static const struct {
        Case test;
        const char *input;
    } CASES[] = {
        {{"solve", "{\"try\": [\"S*5b\", \"4a5b\"]}", "solve --try 'S*5b 4a5b'" ROWS}, MATE_IN_3},
        {{"solve", NULL, "solve" ROWS}, NO_MATE "9/9 b\n9/9/9/9/9/9/9/9/4K4 b G 1\n" MATE_IN_3},
        {{"solve", NULL, "solve" ROWS}, ""},
        {{"solve", "{\"nodes\": 500}", "solve --nodes 500" ROWS}, ENDLESS},
        {{"audit", NULL, "audit" ROWS}, COOKED},
        {{"audit", "{\"moves\": \"S*5b\"}", "audit --moves 'S*5b'" ROWS}, MATE_IN_3},
        {{"eval", "{\"nodes\": 2000, \"ply\": 2}", "eval --nodes 2000 --ply 2" ROWS}, GAME},
        {{"mine", NULL, "mine" ROWS}, GAME},
        {{"mine", "{\"table\": true}", "mine --table --threads 1"}, GAME GAME},
        {{"dupes", NULL, "dupes" ROWS}, MATE_IN_3 NO_MATE MATE_IN_3},
        {{"dupes", "{\"similar\": true}", "dupes --similar" ROWS}, MATE_IN_3 COOKED MATE_IN_3},
        {{"repair", "{\"count\": 2}", "repair --count 2" ROWS}, COOKED MATE_IN_3},
        {{"convert", "{\"to\": \"csa\"}", "convert --to csa"}, GAME MATE_IN_3},
        {{"compose", "{\"game\": \"minishogi\", \"plies\": \"1-3\", \"seed\": 1}",
          "compose --game minishogi --plies 1-3 --seed 1" ROWS},
         ""},
        {{"verify", NULL, "verify" ROWS}, "not a proof\n"},
        {{"verify", NULL, "verify" ROWS}, ""},
        {{"games", NULL, "games --json"}, ""},
    };
    Tsume *tsume = tsume_new(64, 1);
    for (int i = 0; i < COUNT_OF(CASES); i++)
        compare(tsume, &CASES[i].test, CASES[i].input);
    tsume_free(tsume);
}
END_TEST

START_TEST(proofs_are_sent_and_verified) {
    static const char *const PROVED[][2] = {{MATE_IN_3, "\"verdict\":\"mate\""},
                                            {NO_MATE, "\"verdict\":\"nomate\""}};
    Tsume *tsume = tsume_new(64, 1);
    Events events = {0};
    for (int i = 0; i < COUNT_OF(PROVED); i++) {
        run(tsume, "solve", PROVED[i][0], "{\"proof\": true}", &events);
        ck_assert(events.counts[TSUME_PROOF] == 1 && has_sent(&events, TSUME_ROW, "\"proof\":{"));
        const char *proof = buffer_text(&events.sent[TSUME_PROOF]);
        compare(tsume, &(Case){"verify", NULL, "verify" ROWS}, proof);
        Events checked = {0};
        ck_assert_int_eq(run(tsume, "verify", proof, NULL, &checked), TSUME_OK);
        ck_assert(has_sent(&checked, TSUME_ROW, PROVED[i][1]));
        events_free(&checked);
        events_free(&events);
    }
    ck_assert_int_eq(run(tsume, "audit", COOKED, "{\"proof\": true}", &events), TSUME_NEGATIVE);
    ck_assert_int_gt(events.counts[TSUME_PROOF], 0);
    events_free(&events);
    tsume_free(tsume);
}
END_TEST

START_TEST(every_record_is_read) {
    Tsume *tsume = tsume_new(16, 1);
    Events events = {0};
    const char *text =
        "id\tsfen\tplies\tauthor\na\t4k4/9/4P4/9/9/9/9/9/9 b G 1\t1\tAnon\nb\t9/9 b\t\t\n";
    ck_assert_int_eq(run(tsume, "read", text, "{\"file\": \"a.tsv\"}", &events), TSUME_BAD_INPUT);
    ck_assert(events.counts[TSUME_ROW] == 2 && strstr(tsume_error(tsume), "line 3: "));
    ck_assert(has_sent(&events, TSUME_ROW, "\"stated\":1") &&
              has_sent(&events, TSUME_ROW, ",\"Anon\"]"));
    ck_assert(has_sent(&events, TSUME_NOTE, "a.tsv:3: "));
    ck_assert_int_eq(run(tsume, "read", GAME, NULL, &events), TSUME_OK);
    ck_assert(has_sent(&events, TSUME_ROW, "\"line\":[\"7g7f\",\"6a7b\","));
    events_free(&events);
    tsume_free(tsume);
}
END_TEST

START_TEST(an_option_is_obeyed_or_refused) {
    static const char *const REFUSED[][3] = {
        {"slove", NULL, "did you mean solve?"},
        {"solve", "{\"tre\": false}", "did you mean --tree?"},
        {"solve", "{\"idle\": true}", "does not take --idle"},
        {"solve", "{\"output\": \"x\"}", "does not take --output"},
        {"solve", "{\"threads\": 2}", "tsume_new"},
        {"solve", "{\"proof\": \"a.proof\"}", "true or false"},
        {"solve", "{\"tree\": 1}", "true or false"},
        {"solve", "{\"nodes\": true}", "a string or a number"},
        {"solve", "{\"nodes\": 1.5}", "whole number"},
        {"solve", "{\"max-plies\": 1, \"max_plies\": 3}", "twice"},
        {"solve", "{\"length\": \"any\", \"tree\": true}", "--length any"},
        {"solve", "{\"json\": true, \"to\": \"kifu\"}", "cannot go with"},
        {"solve", "{\"encoding\": \"none\"}", "none"},
        {"solve", "{\"time\": ", "JSON"},
        {"solve", "[]", "object"},
        {"convert", NULL, "needs --to"},
        {"perft", NULL, "needs DEPTH"},
        {"compose", NULL, "no input"},
    };
    Tsume *tsume = tsume_new(16, 1);
    for (int i = 0; i < COUNT_OF(REFUSED); i++) {
        Events events = {0};
        ck_assert_int_eq(run(tsume, REFUSED[i][0], MATE_IN_3, REFUSED[i][1], &events),
                         TSUME_FAILED);
        ck_assert_msg(strstr(tsume_error(tsume), REFUSED[i][2]), "%s", tsume_error(tsume));
        ck_assert_int_eq(events.counts[TSUME_ROW] + events.counts[TSUME_TEXT], 0);
    }
    tsume_free(tsume);
}
END_TEST

START_TEST(a_callback_follows_progress_and_stops_its_run_only) {
    Tsume *tsume = tsume_new(64, 1);
    Events events = {.stops = true, .stop_at = TSUME_PROGRESS};
    ck_assert_int_eq(run(tsume, "solve", ENDLESS MATE_IN_3, NULL, &events), TSUME_UNDECIDED);
    ck_assert(has_sent(&events, TSUME_PROGRESS, "{\"done\":0,\"nodes\":"));
    ck_assert(events.counts[TSUME_ROW] == 1 &&
              has_sent(&events, TSUME_ROW, "\"limit\":\"signal\""));
    events_free(&events);
    events = (Events){.stops = true, .stop_at = TSUME_ROW};
    ck_assert_int_eq(
        run(tsume, "compose", "", "{\"plies\": 1, \"count\": 99, \"seed\": 1}", &events),
        TSUME_UNDECIDED);
    ck_assert_int_lt(events.counts[TSUME_ROW], 99);
    events_free(&events);
    tsume_stop(tsume);
    ck_assert_int_eq(run(tsume, "audit", ENDLESS, NULL, &events), TSUME_UNDECIDED);
    ck_assert_int_eq(run(tsume, "solve", MATE_IN_3, NULL, &events), TSUME_OK);
    events_free(&events);
    tsume_free(tsume);
}
END_TEST

START_TEST(a_run_leaves_the_position_and_its_answer) {
    Tsume *tsume = tsume_new(16, 1);
    ck_assert(tsume_read(tsume, MATE_IN_3, NULL) && tsume_solve(tsume) == TSUME_MATE);
    ck_assert_int_eq(tsume_run(tsume, "solve", NO_MATE, strlen(NO_MATE), NULL, NULL, NULL),
                     TSUME_NEGATIVE);
    ck_assert_int_eq(
        tsume_run(tsume, "eval", GAME, strlen(GAME), "{\"nodes\": 99, \"ply\": 1}", NULL, NULL),
        TSUME_OK);
    ck_assert(tsume_plies(tsume) == 3 && tsume_solve(tsume) == TSUME_MATE);
    tsume_free(tsume);
}
END_TEST

Suite *test_suite(void) {
    return SUITE_OF(
        "commands of the library", every_command_answers_as_the_program_does_in_every_game,
        tries_answers_games_and_bad_input_are_as_in_the_program, proofs_are_sent_and_verified,
        every_record_is_read, an_option_is_obeyed_or_refused,
        a_callback_follows_progress_and_stops_its_run_only,
        a_run_leaves_the_position_and_its_answer);
}
