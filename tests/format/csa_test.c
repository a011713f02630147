#include "format/fixtures.h"

#define GAME "PI\n+\n+7776FU\n"
#define SJIS_DECLARED "'CSA encoding=SHIFT_JIS\r\nV3.0\r\n"
#define AMBIGUOUS_NAME "N+\xC3\xBD\n" // ﾃｽ in CP932, ý in UTF-8
#define V3_RECORD                                                                                  \
    "'CSA encoding=UTF-8\nV3.0\nN+A\nN-B\n$TIME:900+0+5\n$TIME+:450+0+5\n$TIME-:60.5+0+5\n"        \
    "$MAX_MOVES:320\n$JISHOGI:27\n$NOTE:a\\nb\\\\c\n" GAME "T6.123\n'*read me\n%MAX_MOVES\n"

static const char *last_sente(const char *text, ReadOptions options) {
    static char name[64];
    Error error;
    Record record = {0};
    Reader *reader = reader_open_text(text, strlen(text), &options, &error);
    while (reader_next(reader, &record, &error) == READ_RECORD)
        *stpncpy(name, record_header(&record, HEADER_SENTE), sizeof name - 1) = '\0';
    record_free(&record);
    reader_close(reader);
    return name;
}

START_TEST(a_declared_encoding_is_binding) {
    static const char *const CASES[][2] = {
        {AMBIGUOUS_NAME GAME, "ý"},
        {SJIS_DECLARED AMBIGUOUS_NAME GAME, "ﾃｽ"},
        {"'CSA encoding=Shift_JIS\n" AMBIGUOUS_NAME GAME, "ﾃｽ"},
        {SJIS_DECLARED GAME "/\n" AMBIGUOUS_NAME GAME, "ﾃｽ"},
        {SJIS_DECLARED GAME "/\n'CSA encoding=UTF-8\n" AMBIGUOUS_NAME GAME, "ý"},
        {SJIS_DECLARED GAME "V2.2\n" AMBIGUOUS_NAME GAME, "ý"},
        {GAME SJIS_DECLARED AMBIGUOUS_NAME GAME, "ﾃｽ"},
        {"'encoding=Shift_JIS\nV2.2\nN+羽生\n" GAME, "羽生"}, // a remark, left by an editor
    };
    for (int i = 0; i < COUNT_OF(CASES); i++)
        ck_assert_str_eq(last_sente(CASES[i][0], (ReadOptions){0}), CASES[i][1]);
    ck_assert_str_eq(last_sente(CASES[1][0], (ReadOptions){.encoding = "UTF-8"}), "ý");
    assert_has(read_all("'CSA encoding=UTF-8\nN+\x95\xE0\n" GAME), "line 2: the text is not in");
    assert_has(read_all(SJIS_DECLARED "N+あ\n" GAME), "line 3: the text is not in");
    assert_has(read_all("'CSA encoding=EUC-JP\n" GAME), "line 1: CSA's encoding is UTF-8 or");
}
END_TEST

START_TEST(version_3_is_read_and_written_whole) {
    const Record *record = record_of(V3_RECORD "'skip me\n");
    assert_has(written(record, FORMAT_KIFU, NULL),
               "持ち時間：900+0+5\n先手持ち時間：450+0+5\n後手持ち時間：60.5+0+5\n"
               "最大手数：320\n持将棋：27\n備考：a b\\c\n");
    ck_assert_str_eq(record_header(record, "備考"), "a\nb\\c");
    Dropped dropped = 0;
    ck_assert_str_eq(written(record, FORMAT_CSA3, &dropped), V3_RECORD);
    ck_assert_int_eq(dropped, 0);
}
END_TEST

START_TEST(version_2_has_nothing_of_version_3) {
    Dropped dropped = 0;
    ck_assert_str_eq(written(record_of(V3_RECORD), FORMAT_CSA, &dropped),
                     "V2.2\nN+A\nN-B\n$持ち時間:900+0+5\n$先手持ち時間:450+0+5\n"
                     "$後手持ち時間:60.5+0+5\n$最大手数:320\n$持将棋:27\n$備考:a b\\c\n" GAME
                     "T6\n'*read me\n%JISHOGI\n");
    ck_assert_int_eq(dropped, DROPPED_TIMES | DROPPED_ENDING);
}
END_TEST

START_TEST(headers_take_the_forms_of_csa) {
    static const char *const CASES[][3] = {
        {"開始日時：2024/5/14(火) 9:05", "$START_TIME:2024/05/14 09:05:00\n"},
        {"終了日時：2024/05/14（火） 10:00:01", "$END_TIME:2024/05/14 10:00:01\n"},
        {"開始日時：２０２４年５月１４日", "$START_TIME:2024/05/14\n"},
        {"開始日時：2024/05/14 未明", "$開始日時:2024/05/14 未明\n"},
        {"開始日時：寛永十三年", "$開始日時:寛永十三年\n"},
        {"持ち時間：各25分", "$TIME_LIMIT:00:25+00\n", "$TIME:1500+0+0\n"},
        {"持ち時間：1時間30分+60秒", "$TIME_LIMIT:01:30+60\n", "$TIME:5400+60+0\n"},
        {"持ち時間：06:00+60", "$TIME_LIMIT:06:00+60\n", "$TIME:21600+60+0\n"},
        {"TIME：600+10+0", "$TIME_LIMIT:00:10+10\n", "$TIME:600+10+0\n"},
        {"持ち時間：90+0+0", "$持ち時間:90+0+0\n", "$TIME:90+0+0\n"},
        {"持ち時間：25", "$持ち時間:25\n"},
        {"持ち時間：各5分（考慮時間あり）", "$持ち時間:各5分（考慮時間あり）\n"},
        {"後手：b\n先手：a", "N+a\nN-b\n"},
        {"先手：a\n下手：b", "N+b\n$先手:a\n"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        char text[200];
        stpcpy(stpcpy(text, CASES[i][0]), "\n" OPENING);
        assert_has(written(record_of(text), FORMAT_CSA, NULL), CASES[i][1]);
        assert_has(written(record_of(text), FORMAT_CSA3, NULL), CASES[i][CASES[i][2] ? 2 : 1]);
    }
}
END_TEST

START_TEST(a_name_may_look_like_sfen) {
    ck_assert_str_eq(read_all("V2.2\nN+Team/2018/final/a\nN-Plan b x\nPI\n+\n+7776FU\n"),
                     "startpos moves 7g7f\n");
    assert_has(written(record_of("V2.2\nN+Plan b x\nPI\n+\n"), FORMAT_CSA, NULL), "N+Plan b x\n");
    ck_assert_str_eq(read_all("N+P2k4/9/9/9/9/9/9/9/9 b G 1\n"),
                     "sfen N+P2k4/9/9/9/9/9/9/9/9 b G 1\n");
}
END_TEST

START_TEST(what_release_0_1_0_wrote_is_read_whole) {
    const Record *record = record_of("'CSA encoding=UTF-8\nV2.2\nN-乙\nN+甲\n$NOTE:C:\\new\n"
                                     "$TIME_LIMIT:各25分\n" GAME "T6.123\n'*注\n%MAX_MOVES\n");
    ck_assert_str_eq(record_header(record, HEADER_GOTE), "乙");
    ck_assert_str_eq(record_header(record, "備考"), "C:\\new");
    ck_assert_str_eq(record_header(record, "持ち時間"), "各25分");
    ck_assert_int_eq(record->nodes[1].milliseconds, 6123);
    ck_assert_str_eq(record_text(record, record->nodes[1].comment), "注");
    ck_assert_int_eq(record_ending(record), ENDING_MOVE_LIMIT);
}
END_TEST

Suite *test_suite(void) {
    return SUITE_OF("csa", a_declared_encoding_is_binding, version_3_is_read_and_written_whole,
                    version_2_has_nothing_of_version_3, headers_take_the_forms_of_csa,
                    a_name_may_look_like_sfen, what_release_0_1_0_wrote_is_read_whole);
}
