// Records with moves: KIF, KI2, CSA and JKF.
#include "format/fixtures.h"

START_TEST(kif_moves_in_their_dialects) {
    ck_assert_str_eq(read_all(OPENING "3 ２二角成(88)\n4 同銀(31)\n5 ４五角打(00)\n"),
                     OPENING_IS " 8h2b+ 3a2b B*4e\n");
    ck_assert_str_eq(read_all(OPENING "3 ２二角不成(88)\n4 同　銀(31)\n"),
                     OPENING_IS " 8h2b 3a2b\n");
    ck_assert_str_eq(read_all(OPENING "3 ▲２二馬(８八)\n盤面回転\n#x\n4△同銀(31)   ( 0:5/)+\n"),
                     OPENING_IS " 8h2b+ 3a2b\n");
    ck_assert_str_eq(read_all("1７六歩(77)\n2３四歩(33)\n"), OPENING_IS "\n");
    ck_assert_str_eq(read_all(OPENING "3 封じ手\n3 ２六歩(27)\n"), OPENING_IS " 2g2f\n");
    ck_assert_str_eq(read_all("▲7六歩△34歩▲２２角生 △同銀\n"), OPENING_IS " 8h2b 3a2b\n");
    assert_has(read_all(BOD("", "") "手数＝9  △５二歩打  まで\n10 同　歩成(53)\n"),
               "10 moves 5c5b+");
}
END_TEST

START_TEST(a_variation_replaces_a_ply_of_the_latest_line) {
    const Record *record = record_of(OPENING "*c\n3 ２六歩(27)\n変化：3手\n3 ２二角成(88)\n"
                                             "4 同　銀(31)\n変化：4手\n4 同　飛(82)\n"
                                             "変化：2手\n2 ８四歩(83) ( 1:05/00:01:05)\n&b\n");
    assert_has(written(record, FORMAT_KIFU, NULL),
               "   2 ３四歩(33)   +\n*c\n   3 ２六歩(27)   +\n\n変化：3手\n   3 ２二角成(88)\n"
               "   4 同　銀(31)   +\n\n変化：4手\n   4 同　飛(82)\n\n"
               "変化：2手\n   2 ８四歩(83)   ( 1:05/00:01:05)\n&b\n");
}
END_TEST

START_TEST(a_variation_may_return_to_an_earlier_longer_line) {
    const Record *record = record_of("▲７六歩△３四歩▲２六歩\n変化：1手\n▲５六歩△５四歩\n"
                                     "変化：3手\n▲２二角成\n");
    assert_has(written(record, FORMAT_KI2U, NULL), "変化：3手\n▲２二角成\n\n変化：1手\n");
}
END_TEST

START_TEST(handicaps_start_with_gote) {
    static const char *const CASES[][2] = {
        {"手合割：香落ち", "lnsgkgsn1/1r5b1"}, {"手合割：右香落ち", "1nsgkgsnl/1r5b1"},
        {"手合割：角落ち", "lnsgkgsnl/1r7"},   {"手合割：飛車落ち", "lnsgkgsnl/7b1"},
        {"手合割：飛香落ち", "lnsgkgsn1/7b1"}, {"手合割：二枚落ち", "lnsgkgsnl/9"},
        {"手合割：三枚落ち", "lnsgkgsn1/9"},   {"手合割：四枚落ち", "1nsgkgsn1/9"},
        {"手合割：五枚落ち", "2sgkgsn1/9"},    {"手合割：左五枚落ち", "1nsgkgs2/9"},
        {"手合割：六枚落ち", "2sgkgs2/9"},     {"手合割：左七枚落ち", "2sgkg3/9"},
        {"手合割：右七枚落ち", "3gkgs2/9"},    {"手合割：八枚落ち", "3gkg3/9"},
        {"手合割：十枚落ち", "4k4/9"},         {"PI82HI22KA\n-", "lnsgkgsnl/9"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        assert_has(read_all(CASES[i][0]), CASES[i][1]);
        assert_has(read_all(CASES[i][0]), " w - 1");
        Error error;
        for (Format format = 0; format < (Format)READABLE_FORMATS; format++)
            ck_assert(survives_round_trip(record_of(CASES[i][0]), format, true, &error));
    }
    assert_has(read_all("手合割：５五将棋\n1 ５三歩(54)"), "rbsgk/4p/5/P4/KGSBR b - 1 moves 5d5c");
}
END_TEST

START_TEST(the_stated_length_is_a_problems_only) {
    ck_assert_int_eq(record_of("手数：7手\n" DIAGRAM)->stated_plies, 7);
    ck_assert_int_eq(record_of(DIAGRAM "まで7手詰\n")->stated_plies, 7);
    ck_assert_int_eq(record_of(DIAGRAM "▲３二金 まで1手詰\n")->stated_plies, 1);
    ck_assert_int_eq(record_of(DIAGRAM "1 不詰\n")->stated_plies, STATED_NO_MATE);
    ck_assert_int_eq(record_of(DIAGRAM "▲３二金\n")->stated_plies, STATED_NOTHING);
    ck_assert_int_eq(record_of(BOD("", "") "手数＝171\n")->stated_plies, STATED_NOTHING);
    ck_assert_int_eq(record_of("手数：2\n" OPENING "3 詰み\n")->stated_plies, STATED_NOTHING);
}
END_TEST

START_TEST(a_fault_in_the_moves_is_an_error) {
    assert_has(read_all(OPENING "3 ５五歩(57)\n"),
               "line 4: illegal move 5五歩(57): the piece cannot");
    assert_has(read_all(OPENING "3 ５五歩(57)\n4 投了\n"), "line 4: illegal move");
    assert_has(read_all(OPENING "4 ２六歩(27)\n"), "line 4: the move is numbered 4, where 3");
    assert_has(read_all(OPENING "3 ２六布(27)\n"), "line 4: \"2六布(27)\" is not a move");
    assert_has(read_all(OPENING "3 投了\n4 ８四歩(83)\n"), "after the end");
    assert_has(read_all(OPENING "変化：9手\n"), "line 4: a variation at move 9");
    assert_has(read_all("▲７六歩 ▲２六歩\n"), "gote's turn");
    assert_has(read_all("▲５八金\n"), "ambiguous");
    assert_has(read_all("手合割：詰将棋\n1 ５二金打\n"), "no board");
    assert_has(read_all("PI\n+\n+7775FU\n"), "line 3: illegal move +7775FU");
    assert_has(read_all("PI\n+\n+7776XX\n"), "line 3: \"+7776XX\" is not a CSA statement");
    assert_has(read_all("{\"moves\":[{},\n{\"move\":{\"piece\":\"FU\"}}]}"), "at ply 1");
    assert_has(read_all("{\"moves\":[{},\n\n{\"move\" 1}]}"), "line 3: JSON");
}
END_TEST

START_TEST(a_game_lost_by_an_illegal_move_is_kept) {
    static const char *const TEXTS[] = {OPENING "3 ５五歩(57)\n4 反則勝ち\n",
                                        "PI\n+\n+7776FU\n-3334FU\n+5755FU\nT1\n%ILLEGAL_MOVE\n"};
    for (int i = 0; i < COUNT_OF(TEXTS); i++) {
        const Record *record = record_of(TEXTS[i]);
        ck_assert_int_eq(record_length(record), 2);
        ck_assert_int_eq(record_ending(record), ENDING_FOUL_LOSS);
        assert_has(record_text(record, record->notes[NOTE_ILLEGAL_MOVE]), "illegal move");
    }
}
END_TEST

START_TEST(records_follow_one_another) {
    const char *twice = OPENING_IS "\n" OPENING_IS "\n";
    ck_assert_str_eq(read_all(OPENING OPENING), twice);
    ck_assert_str_eq(read_all("先手：a\n▲７六歩 △３四歩\n先手：b\n\n▲７六歩 △３四歩\n"), twice);
    ck_assert_str_eq(read_all("PI,+,+7776FU,T1,-3334FU\n/\nPI\n+\n+7776FU\n-3334FU\n/\n"), twice);
    ck_assert_str_eq(read_all("PI\n+\n+7776FU\n-3334FU\nV2.2\nPI\n+\n+7776FU\n-3334FU\n"), twice);
    ck_assert_str_eq(read_all(OPENING "PI\n+\n+7776FU\n-3334FU\n" DIAGRAM_SFEN "\n" DIAGRAM),
                     OPENING_IS "\n" OPENING_IS "\n" DIAGRAM_IS DIAGRAM_IS);
    ck_assert_str_eq(read_all("[\n{\"moves\":[{}]},{\"moves\":\n[{}]}\n]\n{\"moves\":[]}"),
                     "startpos\nstartpos\nstartpos\n");
}
END_TEST

START_TEST(csa_positions) {
    ck_assert_str_eq(read_all("P-00AL\nP-51OU\nP+53FU00KI\n+\n"), BOD_IS("G2r2b3g4s4n4l17p"));
    ck_assert_str_eq(read_all("P1 *  * -OU *  *\nP2 *  *  *  *  *\nP3 * * +FU * *\n"
                              "P4 *  *  *  *  * \nP5 *  *  *  *  *\nP+00KI\n+\n"),
                     DIAGRAM_IS);
    const Record *record = record_of("V2.2\nN+A, B\n$EVENT:x,y\nPI\n+\n+7776FU,T1.5\n'*c, d\n");
    ck_assert_str_eq(record_header(record, HEADER_SENTE), "A, B");
    ck_assert_str_eq(record_header(record, "棋戦"), "x,y");
    ck_assert_int_eq(record->nodes[1].milliseconds, 1500);
    ck_assert_str_eq(record_text(record, record->nodes[1].comment), "c, d");
}
END_TEST

#define JKF_MOVE(x, y, to_x, to_y)                                                                 \
    "\"move\":{\"from\":{\"x\":" #x ",\"y\":" #y "},\"to\":{\"x\":" #to_x ",\"y\":" #to_y          \
    "},\"piece\":\"FU\"}"

START_TEST(a_jkf_fork_replaces_its_entry) {
    // clang-format off
    const Record *record = record_of(
        "{\"header\":{},\"moves\":[{},{" JKF_MOVE(7, 7, 7, 6) "},"
        "{" JKF_MOVE(7, 3, 7, 4) ",\"forks\":[[{" JKF_MOVE(8, 3, 8, 4) "}]]},{" JKF_MOVE(7, 6, 7, 5) "},"
        "{\"move\":{\"from\":{\"x\":7,\"y\":4},\"same\":true,\"piece\":\"FU\"}}]}");
    // clang-format on
    assert_has(written(record, FORMAT_KI2U, NULL),
               "▲７六歩    △７四歩    ▲７五歩    △同　歩\n\n変化：2手\n△８四歩\n");
}
END_TEST

Suite *test_suite(void) {
    return SUITE_OF("kifu", kif_moves_in_their_dialects,
                    a_variation_replaces_a_ply_of_the_latest_line,
                    a_variation_may_return_to_an_earlier_longer_line, handicaps_start_with_gote,
                    the_stated_length_is_a_problems_only, a_fault_in_the_moves_is_an_error,
                    a_game_lost_by_an_illegal_move_is_kept, records_follow_one_another,
                    csa_positions, a_jkf_fork_replaces_its_entry);
}
