// Streams: SFEN lists, tables, encodings and limits.
#include "format/fixtures.h"
#include "format/stream/lines.h"

#include <fcntl.h>
#include <unistd.h>

#define SFEN DIAGRAM_SFEN

START_TEST(sfen_lines_in_their_forms) {
    static const char *const TEXTS[] = {SFEN,
                                        "sfen " SFEN "\r\n",
                                        "# note\n\n position  sfen " SFEN " moves\n",
                                        "2k2/5/2P2/5/5\tb\tG",
                                        "\"" SFEN "\",,",
                                        SFEN " # easy",
                                        "２ｋ２／５／２Ｐ２／５／５　ｂ　Ｇ　１"};
    for (int i = 0; i < COUNT_OF(TEXTS); i++)
        ck_assert_str_eq(read_all(TEXTS[i]), DIAGRAM_IS);
    ck_assert_str_eq(read_all("K10k b – 1"), "sfen K10k b - 1\n");
    ck_assert_str_eq(read_all("K10k b pNnP moves N*10a"), "sfen K10k b NPnp 1 moves N*10a\n");
    assert_has(read_with("startpos", (ReadOptions){.game = game_of(GAME_DOBUTSU)}), "gle/1c1");
    ck_assert_int_eq(record_ending(record_of("startpos moves 7g7f resign")), ENDING_RESIGNED);
}
END_TEST

START_TEST(a_bad_line_is_one_error) {
    assert_has(read_all("4k4/9/4/P4/9/9/9/9/9/9 b G4k 1"), "line 1: SFEN board: rank 3");
    assert_has(read_all("2k2/5/2P2/5/5 x G 1"), "SFEN turn");
    assert_has(read_all(SFEN " 7g7f"), "SFEN move number");
    assert_has(read_all("startpos moves 7g7f 7f7e"), "move 2: illegal move 7f7e");
    const char *all = read_all("oops\n" SFEN "\nbad\nだめ\n" SFEN "\nworse\n");
    assert_has(all, "error  line 1: \"oops\"");
    assert_has(all, DIAGRAM_IS "error  line 3: \"bad\"");
    assert_has(all, "error  line 4: \"だめ\"");
    assert_has(all, DIAGRAM_IS "error  line 6: \"worse\"");
    ck_assert_str_eq(read_all("\n# nothing\n"), "");
}
END_TEST

START_TEST(tables_as_spreadsheets_save_them) {
    static const char *const TEXTS[] = {
        "id\tsfen\tplies\na\t" SFEN "\t1525\n",
        "\xEF\xBB\xBF\"ID\",\"SFEN\",\"Plies\"\r\n\"a\",\"" SFEN "\",\"1,525\"\r\n,,\r\n",
        "sep=;\nMy problems;;\nSaved: today\n;;\n plies ; sfen ; id ;\n1525,0 ; " SFEN " ; a ;\n",
        "note,id,sfen,plies\n\"two\nlines, \"\"quoted\"\"\",a," SFEN ",1525手詰\n",
        "\tid\tsfen\tplies\ttitle\n\ta\t" SFEN "\t1525\t\"half\" quoted\n",
        "| id | sfen | plies |\n|---|---|---|\n| a | " SFEN " | 1525 |\n",
        "id,from,sfen,plies\na,sfen," SFEN ",1525\n",
        "id,sfen,plies\na," SFEN ",1.525E+03\n",
        "{\"id\":\"a\",\"sfen\":\"" SFEN "\",\"plies\":1525}\n",
    };
    for (int i = 0; i < COUNT_OF(TEXTS); i++) {
        ck_assert_str_eq(read_all(TEXTS[i]), DIAGRAM_IS);
        ck_assert_str_eq(record_id(record_of(TEXTS[i])), "a");
        ck_assert_int_eq(record_of(TEXTS[i])->stated_plies, 1525);
    }
    ck_assert_str_eq(read_all("sfen\n" SFEN "\nsfen\tid\n" SFEN "\tb\n" SFEN "\n" DIAGRAM),
                     DIAGRAM_IS DIAGRAM_IS DIAGRAM_IS DIAGRAM_IS);
    const Record *record = record_of("game,sfen,plies\ngorogoro,2k2/5/5/5/5/5 b P,nomate");
    ck_assert_int_eq(record->start.rules->game.id, GAME_GOROGORO);
    ck_assert_int_eq(record->stated_plies, STATED_NO_MATE);
}
END_TEST

START_TEST(a_table_need_not_name_its_sfen_column) {
    static const char *const TEXTS[] = {
        "a\t" SFEN "\t7\nb\t" SFEN "\t9\n",
        "a,\"x, y\",\"" SFEN "\"\r\nb,,sfen " SFEN "\r\n",
        "| a | " SFEN " |\n| b | " SFEN " |\n",
        "局面;id\n" SFEN ";a\n" SFEN ";b\n",
    };
    for (int i = 0; i < COUNT_OF(TEXTS); i++) {
        ck_assert_str_eq(read_all(TEXTS[i]), DIAGRAM_IS DIAGRAM_IS);
        ck_assert_str_eq(record_id(record_of(TEXTS[i])), "a");
        ck_assert_int_eq(record_of(TEXTS[i])->stated_plies, STATED_NOTHING);
    }
    ck_assert_str_eq(record_header(record_of(SFEN ",7"), "列2"), "7");
    ck_assert_int_eq(record_of("id,position,plies\na," SFEN ",7")->stated_plies, 7);
    ck_assert_int_eq(record_of("2k2/5/5/5/5/5 b P 1\tgorogoro")->start.rules->game.id,
                     GAME_GOROGORO);
    ck_assert_str_eq(read_all("\t" SFEN "\tx\n"), DIAGRAM_IS);
    assert_has(read_all("a," SFEN "\nb,2k2/5\n"), DIAGRAM_IS "error b line 2: SFEN");
    assert_has(read_all("a,2k2/5\nb," SFEN "\n"), "error  line 1: \"a,2k2/5\"");
    ck_assert_str_eq(read_all("startpos moves 7g7f, 3c3d\n"), OPENING_IS "\n");
    ck_assert_str_eq(read_all(SFEN " # a, b\n" SFEN "\t# c\n"), DIAGRAM_IS DIAGRAM_IS);
    ck_assert_int_eq(record_of("2k2/5/2P2/5/5 b G\t9")->move_number, 9);
    ck_assert_str_eq(read_all("First, plan b fails\n" DIAGRAM), DIAGRAM_IS);
}
END_TEST

START_TEST(a_bad_row_keeps_its_id) {
    const char *all = read_all("sfen,plies,game,id\nx,1,,a\n" SFEN ",1.5,,b\n" SFEN ",1,go,c\n"
                               ",,,d\n" SFEN ",1,,e,f\n" SFEN ",,,g\n");
    assert_has(all, "error a line 2: SFEN");
    assert_has(all, "error b line 3: plies");
    assert_has(all, "error c line 4: game");
    assert_has(all, "error d line 5: the row has no sfen");
    assert_has(all, "error e line 6: the row has more cells");
    assert_has(all, "\n" DIAGRAM_IS);
}
END_TEST

START_TEST(the_solvers_rows_are_read_back) {
    const char *all =
        read_all("{\"id\":\"a\",\"verdict\":\"error\",\"message\":\"bad\"}\n{\"id\":\"cut\",\n"
                 "{\"id\":\"b\",\"sfen\":\"" SFEN "\",\"verdict\":\"mate\",\"line\":[\"G*3b\"]}\n");
    assert_has(all, "error a line 1");
    assert_has(all, "line 2: JSON");
    assert_has(all, SFEN " moves G*3b\n");
}
END_TEST

#define CP932_TITLE "\x8D\xEC\x95\x69\x96\xBC\x81\x46"           // 作品名：
#define CP932_EVEN "\x8E\xE8\x8D\x87\x8A\x84:\x95\xBD\x8E\xE8\n" // 手合割:平手

START_TEST(the_encoding_is_decided_for_each_record) {
    // The second bytes of ポ and ソ are | and a backslash.
    ck_assert_str_eq(record_title(record_of(CP932_TITLE "\x83\x7C\x83\x5C\x81\x60\\\n" CP932_EVEN)),
                     "ポソ～\\");
    ck_assert_str_eq(record_title(record_of("\xC3\xB1\n" CP932_EVEN)), "ﾃｱ"); // also UTF-8's ñ
    ck_assert_str_eq(read_all(CP932_EVEN DIAGRAM_SFEN "\n" OPENING CP932_EVEN),
                     "startpos\n" DIAGRAM_IS OPENING_IS "\nstartpos\n");
    assert_has(read_all("作品名：a\n\xFF\xFF\n" OPENING), "line 2: the text is neither");
    const ReadOptions euc = {.encoding = "EUC-JP"};
    ck_assert_str_eq(read_with("\xBC\xEA\xB9\xE7\xB3\xE4:\xCA\xBF\xBC\xEA", euc), "startpos\n");
    Error error;
    ck_assert_ptr_null(reader_open(0, &(ReadOptions){.encoding = "no such"}, &error));
}
END_TEST

START_TEST(utf16_needs_naming) {
    static const char TEXT[] = "\xFF\xFEs\0t\0a\0r\0t\0p\0o\0s\0\n";
    for (int named = 0; named < 2; named++) {
        Error error;
        Record record = {0};
        Reader *reader = reader_open_text(
            TEXT, sizeof TEXT, &(ReadOptions){.encoding = named ? "UTF-16" : NULL}, &error);
        ck_assert_int_eq(reader_next(reader, &record, &error), named ? READ_RECORD : READ_ERROR);
        if (!named)
            assert_has(error.message, "--encoding UTF-16");
        ck_assert_int_eq(reader_next(reader, &record, &error), READ_END);
        reader_close(reader);
        record_free(&record);
    }
}
END_TEST

// The pipe does not block, so reading ahead would fail.
START_TEST(a_line_is_answered_before_the_next_comes) {
    static const char *const LINES[] = {SFEN "\r", "\n" SFEN "\n", "junk\n",
                                        "{\"sfen\":\"" SFEN "\"}\n", "id,sfen\na," SFEN "\n"};
    int ends[2];
    ck_assert_int_eq(pipe2(ends, O_NONBLOCK), 0);
    Error error;
    Record record = {0};
    Reader *reader = reader_open(ends[0], &(ReadOptions){0}, &error);
    for (int i = 0; i < COUNT_OF(LINES); i++) {
        ck_assert_int_gt(write(ends[1], LINES[i], strlen(LINES[i])), 0);
        ck_assert_int_eq(reader_next(reader, &record, &error), i == 2 ? READ_ERROR : READ_RECORD);
        ck_assert_int_eq(record.line, i + 1 + (i == 4));
    }
    close(ends[1]);
    ck_assert_int_eq(reader_next(reader, &record, &error), READ_END);
    close(ends[0]);
    reader_close(reader);
    record_free(&record);
}
END_TEST

START_TEST(a_line_outlasts_looking_ahead) {
    Buffer text = {0};
    for (int i = 0; i < 50000; i++)
        buffer_printf(&text, "第%d問\n", i);
    Lines lines = {.source = {.descriptor = -1, .text = text.data, .text_length = text.length}};
    const Line first = lines_at(&lines, 0);
    ck_assert_str_eq(lines_at(&lines, 49999).text, "第49999問");
    ck_assert_str_eq(first.text, "第0問");
    ck_assert_str_eq(first.folded, "第0問");
    lines_free(&lines);
    buffer_free(&text);
}
END_TEST

static void assert_refused(const char *head, const char *repeated, int count, const char *cause) {
    Buffer text = {0};
    buffer_add(&text, head);
    for (int i = 0; i < count; i++)
        buffer_add(&text, repeated);
    assert_has(read_all(text.data), cause);
    buffer_free(&text);
}

START_TEST(input_past_a_limit_is_refused) {
    char block[1 << 12] = "";
    memset(block, '*', sizeof block - 1);
    assert_refused(SFEN "\n", block, 4200, DIAGRAM_IS "error  line 2: the line is longer");
    block[sizeof block - 2] = '\n';
    assert_refused(OPENING, block, 4200, "line 1: the record is larger");
    assert_refused("startpos moves", " 5i5h 5a5b 5h5i 5b5a", MAX_RECORD_PLIES / 4 + 1,
                   "more moves");
    assert_refused(OPENING, "a：b\n", MAX_RECORD_HEADERS + 1, "more headers");
    assert_refused(OPENING, "変化：2手\n2 中断\n", MAX_VARIATIONS + 1, "more variations");
    assert_refused("{\"moves\":", "[", 100000, "depth");
    assert_refused("{\"moves\":[", "{},", 1000000, "more objects");
}
END_TEST

Suite *test_suite(void) {
    return SUITE_OF("reader", sfen_lines_in_their_forms, a_bad_line_is_one_error,
                    tables_as_spreadsheets_save_them, a_table_need_not_name_its_sfen_column,
                    a_bad_row_keeps_its_id, the_solvers_rows_are_read_back,
                    the_encoding_is_decided_for_each_record, utf16_needs_naming,
                    a_line_is_answered_before_the_next_comes, a_line_outlasts_looking_ahead,
                    input_past_a_limit_is_refused);
}
