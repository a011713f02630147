// Boards: the ▲/▽ diagram and BOD.
#include "format/fixtures.h"

#include <stdio.h>

START_TEST(a_diagram_is_written_as_it_is_read) {
    ck_assert_str_eq(written(record_of(DIAGRAM), FORMAT_DIAGRAM, NULL), DIAGRAM);
    ck_assert_str_eq(written(record_of("題\n" DIAGRAM "手番:後手\n"), FORMAT_DIAGRAM, NULL),
                     "題\n" DIAGRAM "手番:後手\n");
    ck_assert_str_eq(written(record_of(BOD("なし", "金")), FORMAT_BOD, NULL), BOD("なし", "金　"));
}
END_TEST

START_TEST(dialects_give_the_same_position) {
    static const char *const TEXTS[] = {
        "後手持駒:なし\n" ROWS "先手持駒:金",
        "後手: なし\n" ROWS "先手: 金1\n",
        "position 1\n▽なし\n" ROWS "▲金\n",
        "▽持駒=なし\n" ROWS "▲持駒＝金\n▲金を打つ。\n",
        "持駒：-\n" ROWS "持駒：金\n",
        "☖持ち駒　無し\n" ROWS "☗持ち駒　金一\n",
        "▲持駒:金\n▽持駒:なし\n" ROWS,
        "\xEF\xBB\xBF題\r\r△持駒:ー\r|||☖王|||\r||||||\r|||☗歩|||\r||||||\r||||||\r▲持駒:金\r",
        "> ▽持駒:無\n>\n> | | |▽玉| | |\n> | | | | | |\n> | | |▲歩| | |\n> | | | | | |\n"
        "> | | | | | |\n> ▲持駒:金\n",
        "```\n\t▽持駒:ナシ\n\n  ｜・｜・｜▽玉｜・｜・｜一\n\n" EMPTY_ROW
        "\n　|||▲歩|||3\n\n" EMPTY_ROW "\n" EMPTY_ROW "\n ▲持駒:金\n```\n",
    };
    for (int i = 0; i < COUNT_OF(TEXTS); i++)
        ck_assert_str_eq(read_all(TEXTS[i]), DIAGRAM_IS);
}
END_TEST

START_TEST(a_hand_is_found_however_it_is_introduced) {
    static const char *const TEXTS[] = {
        ROWS "【持駒】金\n",
        ROWS "（持駒　金）\n",
        ROWS "攻め方の持ち駒は金です。\n",
        ROWS "■持ちゴマ→金\n",
        ROWS "先手(攻方)持駒：金\n",
        ROWS "先手▲持駒：金　（1手詰）\n",
        ROWS "**持駒**：金\n",
        ROWS "Black in hand: G\n",
        ROWS "Sente: G\n",
        ROWS "持駒：\n金\n",
        "持駒：金\n" ROWS,
        "第1問　持駒：金\n" ROWS,
        "持駒に注意\n" ROWS "駒台：金\n",
        "受け方持駒：残り\n" ROWS "攻め方持駒：金\n",
    };
    for (int i = 0; i < COUNT_OF(TEXTS); i++)
        ck_assert_str_eq(read_all(TEXTS[i]), "sfen 2k2/5/2P2/5/5 b G2r2bg2sp 1\n");
    ck_assert_str_eq(read_all("【後手持駒】なし\n" ROWS "【先手持駒】金\n"), DIAGRAM_IS);
    ck_assert_str_eq(read_all("問1\n持駒:金\n" ROWS "問2\n持駒:歩\n" ROWS),
                     "sfen 2k2/5/2P2/5/5 b G2r2bg2sp 1\nsfen 2k2/5/2P2/5/5 b P2r2b2g2s 1\n");
    ck_assert_str_eq(read_all("問1\n" ROWS "問2\n▲持駒:金\n▽持駒:なし\n" ROWS),
                     "sfen 2k2/5/2P2/5/5 b 2r2b2g2sp 1\n" DIAGRAM_IS);
    ck_assert_str_eq(read_all("攻方持駒:歩\n│▲玉││││││││││││\n玉方持駒:なし\n(後手の番です)\n"),
                     "sfen K11 w p 1\n");
    ck_assert_str_eq(read_all("▽持駒:なし\n" ROWS "▲持駒:金\n銀 歩\n問2\n▽持駒:飛\n角\n" ROWS),
                     "sfen 2k2/5/2P2/5/5 b GSP 1\nsfen 2k2/5/2P2/5/5 b rb 1\n");
    ck_assert_str_eq(read_all("第1問 後手番\n▽持駒:なし\n" ROWS), "sfen 2k2/5/2P2/5/5 w - 1\n");
    assert_has(read_all("▽持駒:残り全部(金以外)\n" ROWS), "line 1: the hand has");
}
END_TEST

#define LOWER_ROWS EMPTY_ROW "|||▲歩|||\n" EMPTY_ROW
#define DARK_ROWS "|||▼玉|||\n" LOWER_ROWS EMPTY_ROW

START_TEST(a_dark_triangle_is_gotes_unless_it_is_a_bullet) {
    ck_assert_str_eq(read_all("▼持駒:なし\n" DARK_ROWS "▲持駒:金\n"), DIAGRAM_IS);
    ck_assert_str_eq(read_all("▼持駒:金\n" DARK_ROWS), "sfen 2k2/5/2P2/5/5 b g 1\n");
    ck_assert_str_eq(read_all("∇なし\n|||🔻玉|||\n" LOWER_ROWS EMPTY_ROW "🔺金\n"), DIAGRAM_IS);
    ck_assert_str_eq(read_all("▲７六歩 ▼３四歩\n"), OPENING_IS "\n");
    static const char *const BULLETS[] = {ROWS "▼持駒:金\n", "▼金の使い方\n" ROWS "▼攻方持駒:金\n",
                                          "▼13手詰\n▼持駒に注意\n" ROWS "▼先手持駒:金\n▼解答\n"};
    for (int i = 0; i < COUNT_OF(BULLETS); i++)
        ck_assert_str_eq(read_all(BULLETS[i]), "sfen 2k2/5/2P2/5/5 b G2r2bg2sp 1\n");
    assert_has(read_all("|△玉|||||||||||▼歩|\n"), "line 1: ▼ beside △ or ▽ could be either side");
}
END_TEST

START_TEST(both_hands_may_share_a_line) {
    static const char *const LINES[] = {"▲持駒:金 ▽持駒:銀",
                                        "後手の持駒：銀　先手の持駒：金",
                                        "▲金△銀",
                                        "持駒 ▲金 / △銀",
                                        "持駒：先手 金、後手 銀",
                                        "先手:金 | 後手:銀",
                                        "持駒:金(玉方持駒:銀)",
                                        "攻方持駒は金、玉方は銀です。",
                                        "第1問 ▲持駒:金 ▽持駒:銀",
                                        "Black in hand: G, White in hand: S"};
    const char *twice = "sfen 2k2/5/2P2/5/5 b Gs 1\nsfen 2k2/5/2P2/5/5 b Gs 1\n";
    for (int i = 0; i < 2 * COUNT_OF(LINES); i++) {
        Buffer text = {0};
        for (int copy = 0; copy < 2; copy++)
            buffer_printf(&text, i % 2 ? "%s\n" ROWS "\n" : ROWS "%s\n\n", LINES[i / 2]);
        ck_assert_str_eq(read_all(text.data), twice);
        buffer_free(&text);
    }
    ck_assert_str_eq(read_all(ROWS "▽銀 ▲金\n" ROWS "▽銀 ▲金\n"), twice);
    ck_assert_str_eq(read_all("▲金 ▽銀\n" ROWS "▲金 ▽銀\n" ROWS), twice);
    assert_has(read_all(ROWS "▽持駒:残り全部 ▲持駒:金\n"), " b G2r2bg2sp 1");
    assert_has(read_all(ROWS "▲持駒:金 ▲持駒:銀\n"), "line 6: a second line for sente's hand");
    assert_has(read_all(ROWS "▲持駒:金 ▽銀 ▲歩\n"), "line 6: the line has more than two hands");
}
END_TEST

START_TEST(a_hand_may_stand_beside_a_row) {
    static const char *const TEXTS[] = {
        "|||▽玉|||　▽持駒:なし\n" LOWER_ROWS "||||||　▲持駒:金\n",
        "|||▽玉|||一 持駒 なし\n" LOWER_ROWS "||||||五 持駒 金\n",
        "後手:なし |||▽玉|||\n" LOWER_ROWS "|||||| 先手:金\n",
        "▽持駒:なし|||▽玉||| ▲持駒:金\n" LOWER_ROWS EMPTY_ROW,
        "▽持駒:なし\n|||▽玉|||a ▲持駒:金\n" LOWER_ROWS EMPTY_ROW,
        ("| ・ ・v玉 ・ ・|一 後手の持駒：なし\n|.....|二\n|..歩..|三 "
         "先手の持駒：金\n|.....|\n|.....|\n"),
    };
    for (int i = 0; i < COUNT_OF(TEXTS); i++) {
        Buffer text = {0};
        buffer_printf(&text, "%s\n%s" DIAGRAM, TEXTS[i], TEXTS[i]);
        ck_assert_str_eq(read_all(text.data), DIAGRAM_IS DIAGRAM_IS DIAGRAM_IS);
        buffer_free(&text);
    }
    assert_has(read_all("|..v玉..|一 持駒\n|.....|二 金\n"),
               "line 2: rank 2: \"金\" could be a hand");
}
END_TEST

// Each record's stated length, with a ? where there is a note about it.
static const char *lengths_of(const char *text) {
    static char lengths[64];
    char *out = lengths;
    Error error;
    Record record = {0};
    Reader *reader = reader_open_text(text, strlen(text), &(ReadOptions){0}, &error);
    for (ReadStatus status; (status = reader_next(reader, &record, &error)) != READ_END;) {
        ck_assert_msg(status == READ_RECORD, "%s", error.message);
        out += sprintf(out, "[%s%s]", record_header(&record, HEADER_LENGTH),
                       record.notes[NOTE_DOUBTFUL_HEADER] ? "?" : "");
    }
    reader_close(reader);
    record_free(&record);
    return lengths;
}

START_TEST(a_header_between_two_boards_goes_by_the_files_habit) {
    static const char *const CASES[][2] = {
        {"手数:1\n" DIAGRAM "手数:3\n" DIAGRAM, "[1][3]"},
        {DIAGRAM "手数:1\n" DIAGRAM "手数:3\n" DIAGRAM "手数:5\n", "[1][3][5]"},
        {DIAGRAM "作者:a\n手数:1\n" DIAGRAM "作者:b\n手数:3\n", "[1][3]"},
        {DIAGRAM "手数:1\n手数:3\n" DIAGRAM, "[1][3]"},
        {"問1\n" DIAGRAM "手数:1\n問2\n" DIAGRAM, "[1][]"},
        {"問1\n" DIAGRAM "問2\n手数:3\n" DIAGRAM, "[][3]"},
        {"作品番号:1\n" DIAGRAM "手数:1\n作品番号:2\n" DIAGRAM, "[1][]"},
        {DIAGRAM "▲３二金\n手数:1\n" DIAGRAM "▲３二金\n手数:3\n", "[1][3]"},
        {DIAGRAM "▲３二金\n手数:1\n\n" DIAGRAM, "[1][]"},
        {DIAGRAM "\n手数:3\n" DIAGRAM, "[][3]"},
        {ROWS "手数:1\n" ROWS "手数:3\n", "[1][3]"},
        {BOD("なし", "金") "手数：1\n" BOD("なし", "金") "手数：3\n", "[1][3]"},
        {BOD("なし", "金") "作者：a\n手数：3\n" BOD("なし", "金"), "[][3]"},
        {DIAGRAM "手数:3\n" DIAGRAM, "[][3?]"},
        {DIAGRAM "手数:3\n" DIAGRAM "\n手数:5\n" DIAGRAM, "[][3?][5]"},
        {DIAGRAM "\n手数:1\n\n" DIAGRAM "\n手数:3\n", "[][1?]"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++)
        ck_assert_str_eq(lengths_of(CASES[i][0]), CASES[i][1]);
}
END_TEST

START_TEST(prose_may_begin_with_a_move) {
    static const char *const LINES[] = {"▲３二金が好手。", "３二金 と打てば詰み", "▲３三の歩が支え",
                                        "▲２二金、△同玉は逃れ", "1. ▲３二金! これで詰み"};
    for (int i = 0; i < COUNT_OF(LINES); i++) {
        Buffer text = {0};
        buffer_printf(&text, "%s\n" DIAGRAM "%s\n▲３二金\n", LINES[i], LINES[i]);
        ck_assert_str_eq(read_all(text.data), "sfen " DIAGRAM_SFEN " moves G*3b\n");
        const Record *record = record_of(text.data);
        ck_assert_str_eq(record_title(record), LINES[i]);
        ck_assert_str_eq(record_text(record, record->nodes[ROOT_NODE].comment), LINES[i]);
        assert_has(record_text(record, record->notes[NOTE_PROSE]), "line 9: ");
        buffer_free(&text);
    }
    assert_has(read_all("▲７六歩 △３四布 ▲２二と\n"), "is not a move");
    assert_has(read_all("▲７六歩 △３四歩 ▲２二角なり\n"), "is not a move");
    assert_has(read_all(DIAGRAM "▲３二金までの1手詰\n"), "moves G*3b");
}
END_TEST

START_TEST(hands_of_a_bod) {
    ck_assert_str_eq(read_all(BOD("なし", "金銀歩十七")), BOD_IS("GS17P"));
    ck_assert_str_eq(read_all(BOD("なし", "歩17")), BOD_IS("17P"));
    ck_assert_str_eq(read_all("\xEF\xBB\xBF" BOD("飛二", "金")), BOD_IS("G2r"));
    ck_assert_str_eq(read_all(BOD("残り全部", "金")), BOD_IS("G2r2b3g4s4n4l17p"));
    ck_assert_str_eq(read_all(BOD("なし", "金") "先手：金\n後手：桂子\n"), BOD_IS("G"));
}
END_TEST

START_TEST(a_board_overrides_the_handicap) {
    ck_assert_str_eq(read_all("手合割：詰将棋\n" BOD("なし", "金")), BOD_IS("G"));
    ck_assert_str_eq(read_all("手合割：香落ち\n" BOD("なし", "金")), BOD_IS("G"));
    ck_assert_str_eq(read_all(BOD("なし", "金") "手合割：平手\n"), BOD_IS("G"));
    ck_assert_str_eq(read_all(BOD("なし", "金") "\n手合割：平手\n"), BOD_IS("G"));
    ck_assert_str_eq(read_all(BOD("なし", "金") "先手：a\n手合割：詰将棋\n1 ５二金打\n"),
                     "sfen 4k4/9/4P4/9/9/9/9/9/9 b G 1 moves G*5b\n");
}
END_TEST

START_TEST(the_defender_gets_the_rest_only_when_told) {
    const char *all = "sfen 2k2/5/2P2/5/5 b G2r2bg2sp 1\n";
    ck_assert_str_eq(read_all(ROWS "▲持駒:金\n"), all);
    ck_assert_str_eq(read_with(DIAGRAM, (ReadOptions){.rest = true}), all);
    ck_assert_int_eq(record_of(ROWS "▲持駒:金\n")->notes[NOTE_UNUSED_PIECES], 0);
    const Record *record = record_of(DIAGRAM);
    assert_has(record_text(record, record->notes[NOTE_UNUSED_PIECES]), "--rest");
    ck_assert_str_eq(read_all("|▲玉|||||||||||▽玉|\n"), "sfen K10k b - 1\n");
}
END_TEST

START_TEST(the_turn_is_told_or_found) {
    assert_has(read_with(DIAGRAM, (ReadOptions){.has_turn = true, .turn = GOTE}), " w ");
    assert_has(read_with(DIAGRAM "先手番\n", (ReadOptions){.has_turn = true, .turn = GOTE}), " b ");
    assert_has(read_all(BOD("なし", "") "上手番\n"), " w ");
    assert_has(read_all("▽持駒:\n|||||||||| |▲歩|▽玉|\n"), "10Pk w");
    assert_has(read_all(DIAGRAM "▽２一玉\n"), " w G 1 moves 3a2a");
    assert_has(read_all(BOD("なし", "") "手数＝171  ▲５三歩  まで\n\n後手番\n"), " w - 172");
}
END_TEST

START_TEST(the_game_goes_by_the_size) {
    ck_assert_int_eq(record_of(DIAGRAM)->start.rules->game.id, GAME_MINISHOGI);
    ck_assert_int_eq(record_of(ROWS EMPTY_ROW)->start.rules->game.id, GAME_56SHOGI);
    ck_assert_int_eq(record_of("ゲーム:gorogoro\n" ROWS EMPTY_ROW)->start.rules->game.id,
                     GAME_GOROGORO);
    assert_has(read_all("|▽キ|▽ラ|▽ゾ|\n||▽に||\n||▲ひ||\n|▲ゾ|▲ラ|▲キ|\n"), "gle/1+c1/1C1/ELG");
    assert_has(read_all(ROWS "▲玉|　|　|　|　|\n"), "2k2/5/2P2/5/5/K4");
    assert_has(read_with(DIAGRAM, (ReadOptions){.game = game_of(GAME_JUDKINS)}), "5×5");
}
END_TEST

START_TEST(many_diagrams_keep_their_own_titles_and_hands) {
    const char *text = "第1問：1手詰\n" DIAGRAM "第2問\n" DIAGRAM "作者:a\n\n第3問\n\n" DIAGRAM;
    ck_assert_str_eq(read_all(text), DIAGRAM_IS DIAGRAM_IS DIAGRAM_IS);
    static const char *const TITLES[] = {"第1問：1手詰", "第2問", "第3問"};
    Error error;
    Record record = {0};
    Reader *reader = reader_open_text(text, strlen(text), &(ReadOptions){0}, &error);
    for (int i = 0; i < COUNT_OF(TITLES); i++) {
        ck_assert_int_eq(reader_next(reader, &record, &error), READ_RECORD);
        ck_assert_str_eq(record_title(&record), TITLES[i]);
        ck_assert_str_eq(record_header(&record, HEADER_AUTHOR), i == 1 ? "a" : "");
    }
    reader_close(reader);
    record_free(&record);

    ck_assert_str_eq(read_all(DIAGRAM DIAGRAM), DIAGRAM_IS DIAGRAM_IS);
    ck_assert_str_eq(read_all("▲金\n" ROWS "▲歩\n" ROWS),
                     "sfen 2k2/5/2P2/5/5 b G2r2bg2sp 1\nsfen 2k2/5/2P2/5/5 b P2r2b2g2s 1\n");
    ck_assert_str_eq(read_all("持駒:なし\n" ROWS "持駒:金\n持駒:なし\n" ROWS "持駒:金\n"),
                     DIAGRAM_IS DIAGRAM_IS);
    ck_assert_str_eq(read_all("後手: なし\n" ROWS "先手: 金\n後手: 銀\n" ROWS "先手: 歩\n"),
                     DIAGRAM_IS "sfen 2k2/5/2P2/5/5 b Ps 1\n");
    ck_assert_str_eq(read_all(ROWS "▲持駒:金\n" DIAGRAM),
                     "sfen 2k2/5/2P2/5/5 b G2r2bg2sp 1\n" DIAGRAM_IS);
    ck_assert_str_eq(read_all(ROWS "▲持駒:金\n▽持駒:銀\n" ROWS "\n" ROWS "▽持駒:歩\n\n" DIAGRAM),
                     "sfen 2k2/5/2P2/5/5 b G2r2bg2sp 1\nsfen 2k2/5/2P2/5/5 b s 1\n"
                     "sfen 2k2/5/2P2/5/5 b p 1\n" DIAGRAM_IS);
    ck_assert_str_eq(read_all("▲持駒:金\n▽持駒:なし\n" ROWS "\n▲持駒:金\n▽持駒:なし\n" ROWS),
                     DIAGRAM_IS DIAGRAM_IS);
    ck_assert_str_eq(read_all(BOD("なし", "金") BOD("歩", "")), BOD_IS("G") BOD_IS("p"));
    ck_assert_str_eq(read_all(BOD("なし", "金") "\n手合割：平手\n" BOD("歩", "")),
                     BOD_IS("G") BOD_IS("p"));
}
END_TEST

START_TEST(a_bad_diagram_names_its_line_and_spares_the_next) {
    static const char *const CASES[][2] = {
        {"作品番号:7\n" EMPTY_ROW "||▽玉|||\n" EMPTY_ROW, "error 7 line 3: rank 2 has 4 squares"},
        {EMPTY_ROW "|||玉|||\n", "line 2: rank 2: \"玉\" needs ▲ or ▽"},
        {EMPTY_ROW "|||▽象|||\n", "line 2: rank 2: \"▽象\" is not a piece"},
        {ROWS "先手: 金x\n", "line 6: the hand has \"x\""},
        {ROWS "▲持駒(金?)\n", "line 6: the hand has"},
        {"ゲーム:minishogi\n" ROWS "▲持駒:桂\n", "no piece to hold in minishogi"},
        {"ゲーム:minishogi\n|||▽玉|||\n" EMPTY_ROW EMPTY_ROW EMPTY_ROW "|▲香|||||\n",
         "line 6: rank 5: minishogi"},
        {EMPTY_ROW EMPTY_ROW, "no game has a board of 5 files and 2 ranks"},
        {ROWS "手番:白\n", "line 6: the turn"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Buffer text = {0};
        buffer_printf(&text, "%s\n%s", CASES[i][0], DIAGRAM);
        assert_has(read_all(text.data), CASES[i][1]);
        assert_has(read_all(text.data), "\n" DIAGRAM_IS);
        buffer_free(&text);
    }
    ck_assert_str_eq(read_all(DIAGRAM "\n▽持駒:歩\n"),
                     DIAGRAM_IS "error  line 9: there is a hand (持駒) but no board\n");
}
END_TEST

START_TEST(an_irregular_position_is_read_with_a_note) {
    const Record *record = record_of("7pk/7p1/9/9/9/9/9/9/9 b R 1");
    assert_has(record_text(record, record->notes[NOTE_IRREGULAR]), "二歩");
}
END_TEST

START_TEST(the_waiting_side_may_be_in_check_only_for_playback) {
    const char *text = "k8/9/9/9/4+B+B3/9/9/9/9 b - 1 moves ▲５四馬左";
    const ReadOptions playback = {.playback = PLAYBACK_OWN_MOVES};
    assert_has(read_with(text, playback), "moves 5e5d");
    assert_has(read_all(text), "gote is in check");
    assert_has(read_with("k8/9/9/9/4+B+B3/9/9/9/9 b - 1", playback), "gote is in check");
    assert_has(read_with("kk7/9/9/9/9/9/9/9/9 b G 1 moves G*5e", playback), "two kings");
}
END_TEST

Suite *test_suite(void) {
    return SUITE_OF(
        "diagram", a_diagram_is_written_as_it_is_read, dialects_give_the_same_position,
        a_hand_is_found_however_it_is_introduced, a_dark_triangle_is_gotes_unless_it_is_a_bullet,
        both_hands_may_share_a_line, a_hand_may_stand_beside_a_row,
        a_header_between_two_boards_goes_by_the_files_habit, prose_may_begin_with_a_move,
        hands_of_a_bod, a_board_overrides_the_handicap, the_defender_gets_the_rest_only_when_told,
        the_turn_is_told_or_found, the_game_goes_by_the_size,
        many_diagrams_keep_their_own_titles_and_hands,
        a_bad_diagram_names_its_line_and_spares_the_next, an_irregular_position_is_read_with_a_note,
        the_waiting_side_may_be_in_check_only_for_playback);
}
