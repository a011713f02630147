#include "format/fixtures.h"
#include "format/table/table_cell.h"
#include "format/text/json.h"
#include "rules/legality.h"
#include "rules/setup.h"
#include "rules/sfen.h"

static void annotate(Record *record, NodeId node, Random *random) {
    static const char *const COMMENTS[] = {"plain", "*two\n\n▲７六歩 \"lines\"", "a,b\\ <i>"};
    if (random_below(random, 6) == 0)
        record_add_comment(record, node, COMMENTS[random_below(random, COUNT_OF(COMMENTS))]);
    if (random_below(random, 3) == 0)
        record->nodes[node].milliseconds = 1000 * random_below(random, 5000);
    if (random_below(random, 30) == 0)
        record->nodes[node].bookmark = record_add_text(record, "しおり", strlen("しおり"));
}

static void add_random_line(Record *record, NodeId node, int plies, Random *random) {
    Position pos = record_position_at(record, node);
    for (; plies > 0; plies--) {
        Move moves[MAX_MOVES] = {MOVE_PASS};
        const int count = legal_moves(&pos, moves);
        if (count == 0 && !move_is_legal(&pos, MOVE_PASS))
            break;
        const Move move = count ? moves[random_below(random, count)] : MOVE_PASS;
        node = record_add_move(record, node, move);
        annotate(record, node, random);
        position_play(&pos, move);
    }
    const Ending ending = random_below(random, ENDING_COUNT);
    if (ending != ENDING_NONE)
        annotate(record, record_add_ending(record, node, ending), random);
}

static void make_random_record(Record *record, GameId game, Random *random) {
    const int kind = random_below(random, 3);
    Position start = kind ? random_play(game, random, 60) : random_problem(game, random);
    if (kind == 1)
        start = position_start(rules_of(game));
    record_reset(record, &start);
    record->move_number = random_below(random, 4) ? 1 : 1 + random_below(random, 30);
    record_add_header(record, HEADER_TITLE, "題：１ <b>");
    record_add_header(record, HEADER_SENTE, "金");
    record_add_header(record, "any", "thing");
    record_add_comment(record, ROOT_NODE, "at the start");
    add_random_line(record, ROOT_NODE, random_below(random, 80), random);
    for (int forks = random_below(random, 8); forks > 0; forks--) {
        const NodeId node = random_below(random, record->node_count);
        if (record->nodes[node].child != NO_NODE)
            add_random_line(record, node, random_below(random, 6), random);
    }
}

START_TEST(random_records_survive_every_format) {
    Random random = {7};
    Record record = {0};
    for (int round = 0; round < 20 * GAME_COUNT; round++) {
        make_random_record(&record, round % GAME_COUNT, &random);
        for (Format format = 0; format < (Format)READABLE_FORMATS; format++) {
            Error error = {0};
            if (!survives_round_trip(&record, format, true, &error))
                ck_abort_msg("round %d, %s, line %ld: %s", round, format_name(format), error.line,
                             error.message);
        }
    }
    record_free(&record);
}
END_TEST

START_TEST(a_pass_survives) {
    const Record *record = record_of("Knkp1N2P3 w - 1 moves pass 4a3a pass");
    Error error;
    for (Format format = 0; format < (Format)READABLE_FORMATS; format++)
        ck_assert_msg(survives_round_trip(record, format, true, &error), "%s", error.message);
}
END_TEST

START_TEST(only_what_has_no_codes_is_refused) {
    Record record = {0};
    for (int i = 0; i < GAME_COUNT * READABLE_FORMATS; i++) {
        const GameId game = i % GAME_COUNT;
        const Format format = i / GAME_COUNT;
        const Position start = position_start(rules_of(game));
        record_reset(&record, &start);
        Buffer out = {0};
        Dropped dropped = 0;
        Error error;
        const bool holds =
            !(game == GAME_DOBUTSU && format >= FORMAT_CSA) &&
            !(game == GAME_ONEROW && (format == FORMAT_CSA || format == FORMAT_CSA3));
        ck_assert_int_eq(record_write(format, &record, &out, &dropped, &error), holds);
        ck_assert_int_eq(out.length > 0, holds);
        if (!holds)
            assert_has(error.message, game_of(game)->name);
        const bool is_bare = format == FORMAT_SFEN || format == FORMAT_USI;
        ck_assert_int_eq(dropped, game == GAME_GOROGORO && is_bare ? DROPPED_GAME : 0);
        buffer_free(&out);
    }
    record_free(&record);
}
END_TEST

START_TEST(each_format_says_what_it_drops) {
    const Record *record = record_of("棋戦：a\n" OPENING "3 投了 ( 0:01/00:00:01)\n*☗\n&b\n"
                                     "変化：2手\n2 ８四歩(83)\n");
    static const char *const EXPECTED[READABLE_FORMATS] = {
        [FORMAT_DIAGRAM] = "moves, variations, comments, times, bookmarks, headers, the ending",
        [FORMAT_BOD] = "moves, variations, comments, times, bookmarks, the ending",
        [FORMAT_SFEN] = "moves, variations, comments, times, bookmarks, headers, the ending",
        [FORMAT_USI] = "variations, comments, times, bookmarks, headers, the ending",
        [FORMAT_KIF] = "characters that CP932 lacks (written as 〓)",
        [FORMAT_KIFU] = "",
        [FORMAT_KI2] = "times, characters that CP932 lacks (written as 〓)",
        [FORMAT_KI2U] = "times",
        [FORMAT_CSA] = "variations, bookmarks",
        [FORMAT_CSA3] = "variations, bookmarks",
        [FORMAT_JKF] = "bookmarks"};
    for (Format format = 0; format < (Format)READABLE_FORMATS; format++) {
        Dropped dropped = 0;
        Buffer list = {0};
        written(record, format, &dropped);
        dropped_describe(dropped, &list);
        ck_assert_str_eq(buffer_text(&list), EXPECTED[format]);
        buffer_free(&list);
    }
    assert_has(written(record, FORMAT_KIF, NULL), "\x93\x8A\x97\xB9"); // 投了 in CP932
}
END_TEST

START_TEST(a_users_text_stays_text) {
    static const char *const TEXTS[] = {"▲７六歩",
                                        "後手の持駒",
                                        "a\n1 ５二金打",
                                        "|x|",
                                        "startpos",
                                        "手合割",
                                        "*",
                                        "/",
                                        "sfen",
                                        "変化",
                                        "手番",
                                        "\x1B[2J\r%TORYO",
                                        "game",
                                        "gorogoro",
                                        "{a,sfen,",
                                        "１ 投了",
                                        "【終局】まで0手で中断",
                                        "後手番の勝率",
                                        "1",
                                        "\x04game\x04",
                                        "\x04gorogoro\xC2\x85"};
    for (int i = 0; i < COUNT_OF(TEXTS) * COUNT_OF(TEXTS); i++) {
        Record *record = record_of(DIAGRAM "▲３二金\n");
        const char *text = TEXTS[i / COUNT_OF(TEXTS)];
        record_add_header(record, HEADER_TITLE, text);
        record_add_header(record, text, TEXTS[i % COUNT_OF(TEXTS)]);
        record_add_comment(record, 1, text);
        for (Format format = 0; format < (Format)READABLE_FORMATS; format++) {
            Error error;
            if (!survives_round_trip(record, format, false, &error) ||
                strchr(written(record, format, NULL), '\x1B'))
                ck_abort_msg("%d in %s: %s", i, format_name(format), error.message);
        }
    }
}
END_TEST

START_TEST(a_cell_is_never_a_formula_and_is_read_back) {
    static const char *const CASES[][2] = {{"=1+1", "'=1+1"},
                                           {"+1", "'+1"},
                                           {"-", "'-"},
                                           {"@A1", "'@A1"},
                                           {"＝1", "'＝1"},
                                           {"'=1", "''=1"},
                                           {"'tis", "'tis"},
                                           {"007", "'007"},
                                           {"1-2", "'1-2"},
                                           {"１２", "'１２"},
                                           {"12", "12"},
                                           {"a=1", "a=1"},
                                           {"# 1", "\"# 1\""},
                                           {"a\t=1", "\"a\t=1\""},
                                           {"a,=1", "\"a,=1\""},
                                           {"{", "\"{\""},
                                           {"=F(\"x\")", "\"'=F(\"\"x\"\")\""},
                                           {"\"", "\"\"\"\""}};
    Buffer out = {0};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        buffer_clear(&out);
        buffer_add(&out, "id\tsfen\n");
        table_cell_add(&out, CASES[i][0]);
        ck_assert_str_eq(strchr(out.data, '\n') + 1, CASES[i][1]);
        buffer_add_char(&out, '\t');
        table_cell_add(&out, "+R3k/5/5/5/5 w - 1");
        assert_has(out.data, "\t'+R3k");
        ck_assert_str_eq(record_id(record_of(out.data)), CASES[i][0]);
        ck_assert_str_eq(read_all(out.data), "sfen +R3k/5/5/5/5 w - 1\n");
    }
    buffer_clear(&out);
    table_cell_add(&out, "\r\t =1");
    ck_assert_str_eq(out.data, "'=1");
    buffer_free(&out);
}
END_TEST

START_TEST(a_handicap_game_has_its_own_words) {
    const Record *record = record_of("N+a\nN-b\nPI82HI22KA11KY\n-\n-5142OU\n%TORYO\n");
    const char *text = written(record, FORMAT_KIFU, NULL);
    assert_has(text, "下手：a\n上手：b\n手合割：三枚落ち\n上手の持駒：なし\n");
    assert_has(text, "下手の持駒：なし\n上手番\n");
    assert_has(text, "まで1手で上手の勝ち\n");
    assert_has(written(record, FORMAT_JKF, NULL), "\"preset\":\"OTHER\"");
    assert_has(written(record, FORMAT_SVG, NULL), "▲a　△b　上手番");
    ck_assert_str_eq(written(record_of("手合割：香落ち\n1 投了\n"), FORMAT_KI2U, NULL),
                     "手合割：香落ち\nまで0手で下手の勝ち\n");
}
END_TEST

START_TEST(ki2_has_only_the_result_lines_that_others_know) {
    static const char *const CASES[][2] = {
        {"3 投了\n", "まで2手で後手の勝ち\n"},
        {"3 入玉勝ち\n", "*【終局】まで2手で先手の入玉勝ち\n"},
        {"3 中断\n*why\n", "*【終局】まで2手で中断\n*why\nまで2手で中断\n"}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        char text[200];
        stpcpy(stpcpy(text, OPENING), CASES[i][0]);
        const char *ki2 = written(record_of(text), FORMAT_KI2U, NULL);
        ck_assert_str_eq(strstr(ki2, "３四歩\n") + strlen("３四歩\n"), CASES[i][1]);
    }
}
END_TEST

START_TEST(json_is_escaped_and_read_back) {
    Buffer out = {0};
    json_open(&out, NULL, '{');
    json_add_string(&out, "text", "詰\"\\\n\x01</script>\xFF");
    json_open(&out, "list", '[');
    json_add_integer(&out, NULL, -3);
    json_add_decimal(&out, NULL, 0.00001);
    json_add_bool(&out, NULL, true);
    json_add_null(&out, NULL);
    json_close(&out, ']');
    json_close(&out, '}');
    ck_assert_str_eq(out.data, "{\"text\":\"詰\\\"\\\\\\n\\u0001\\u003c/script>\\ufffd\","
                               "\"list\":[-3,0.000010,true,null]}");
    Error error;
    JsonValue *value = json_parse(out.data, out.length, &error);
    assert_has(json_as_string(json_member(value, "text"), ""), "詰\"\\\n\x01</script>");
    ck_assert_int_eq(json_as_integer(json_item(json_member(value, "list"), 0), 0), -3);
    ck_assert_str_eq(json_next_key(value, json_next_key(value, NULL)), "list");
    ck_assert_ptr_null(json_parse(out.data, out.length - 1, &error));
    json_free(value);
    buffer_free(&out);
}
END_TEST

Suite *test_suite(void) {
    return SUITE_OF("writer", random_records_survive_every_format, a_pass_survives,
                    only_what_has_no_codes_is_refused, each_format_says_what_it_drops,
                    a_users_text_stays_text, a_cell_is_never_a_formula_and_is_read_back,
                    a_handicap_game_has_its_own_words,
                    ki2_has_only_the_result_lines_that_others_know, json_is_escaped_and_read_back);
}
