// Problems as people type them, and as books, blogs and other programs print them.
#include "format/fixtures.h"

#include <stdio.h>

#define CORNER "|　　|　　|▽金|▽玉|\n|　　|　　|　　|　　|\n|　　|　　|▲龍|　　|\n"
#define LIST "攻方：２三龍\n玉方：１一玉、２一金\n"
#define BOARD_IS(hands) "sfen 7gk/9/7+R1/9/9/9/9/9/9 b " hands " 1"
#define PROBLEM BOARD_IS("GSr2b2g3s4n4l18p")
#define WITH_GOLD BOARD_IS("Gr2b2g4s4n4l18p") "\n"
#define WITH_SILVER BOARD_IS("Sr2b3g3s4n4l18p") "\n"
#define WITH_NOTHING BOARD_IS("r2b3g4s4n4l18p") "\n"

#define assert_all_read_as(expected, ...)                                                          \
    assert_texts((const char *const[]){__VA_ARGS__, NULL}, expected)

static void assert_texts(const char *const *texts, const char *expected) {
    for (; *texts; texts++) {
        const char *found = read_all(*texts);
        ck_assert_msg(strcmp(found, expected) == 0, "%.900s gives %.600s", *texts, found);
    }
}

static const char *read_format(const char *format, const char *part) {
    char text[2000];
    const char *slot = strstr(format, "%s");
    snprintf(text, sizeof text, "%.*s%s%s", (int)(slot - format), format, part, slot + 2);
    return read_all(text);
}

START_TEST(a_hand_has_many_labels) {
    static const char *const LINES[] = {"持 駒：金銀",
                                        "もち駒；金、銀",
                                        "持ゴマ／金・銀",
                                        "持ち駒…金銀",
                                        "持駒ー金銀",
                                        "持駒-金 銀",
                                        "☗先手　金銀",
                                        "攻方　金銀",
                                        "攻め側の手持ちは金と銀です。",
                                        "持駒（先手）：金将、銀将",
                                        "ﾓﾁｺﾞﾏ 金銀",
                                        "持ち駒　金１枚、銀１枚",
                                        "持駒：金銀（５分で初段）",
                                        "持駒：金銀　3手詰",
                                        "* 持駒：金銀",
                                        "- 持駒：金銀",
                                        "★持駒⇒金/銀",
                                        "持駒金銀",
                                        "持駒：金銀　ヒント：捨て駒",
                                        "「持駒」金銀",
                                        "詰方持駒 金銀",
                                        "第1問 3手詰 持駒 金銀",
                                        "## 例題（持ち駒：金銀）",
                                        "3手詰　先手番　持駒：金銀",
                                        "持ち駒は金と銀の２枚です。",
                                        "持駒：金銀 各一枚",
                                        "持駒：「金」と「銀」",
                                        "持駒：金(1)＋銀＊1",
                                        "持駒：金銀、3手詰　初級",
                                        "持駒：\n・金\n・銀",
                                        "自分の持ち駒：金銀",
                                        "第1問の持駒：金銀",
                                        "本日の持駒 金銀 10分で初段",
                                        "▽第1問 持駒：金銀",
                                        "玉方は粘ります 持駒：金銀"};
    for (int i = 0; i < COUNT_OF(LINES); i++) {
        ck_assert_msg(strcmp(read_format(CORNER "%s\n", LINES[i]), PROBLEM "\n") == 0, "%s",
                      LINES[i]);
        ck_assert_msg(strcmp(read_format("%s\n" CORNER, LINES[i]), PROBLEM "\n") == 0, "%s",
                      LINES[i]);
    }
    assert_all_read_as(PROBLEM "\n", "頭金\n" CORNER "持駒：金銀\nヒント：決め手は金\n",
                       "第1問 持駒：金銀\n" CORNER "持駒：銀金\n",
                       "玉方持駒\n残り全部\n" CORNER "攻方持駒\n金\n銀\n",
                       CORNER "持駒の金は最後に\n持駒金を残す\n持駒：金銀\n");
    assert_all_read_as(WITH_NOTHING, "テーマ：金の活用\n" CORNER, "気持ちいい金捨て\n" CORNER);
    assert_has(read_all("第2問 持駒：金\n" BOD_BOARD), " b G2r");
}
END_TEST

START_TEST(pieces_beside_a_board_are_never_dropped) {
    static const char *const LINES[] = {"所持品：金銀",           "金銀",
                                        "使える駒は金と銀です。", "# 持駒：金銀",
                                        "第1問（金銀）",          "手元 金2 銀 (3手詰)",
                                        "王様の持駒：金",         "所持品：金銀♪",
                                        "所持品：金銀（2枚）",    "持駒：金銅",
                                        "持駒：金 2歩",           "攻方：２二歩",
                                        "金と銀を持っています",   "所持品：金銀 初級",
                                        "△山田 持駒：金",         "v持駒：金",
                                        "持駒：金と銀の3枚",      "持駒：金銀各2枚"};
    for (int i = 0; i < COUNT_OF(LINES); i++) {
        assert_has(read_format(CORNER "%s\n", LINES[i]), "error  line 4: ");
        assert_has(read_format("%s\n" CORNER, LINES[i]), "error  line 1: ");
    }
    assert_has(read_all("守る人の駒：歩\n" CORNER "持駒：金\n"), "error  line 1: ");
    assert_has(read_all("守る人：なし\n" CORNER "持駒：金\n"), "error  line 1: ");
    assert_has(read_all("第1問 持駒：金\n" CORNER "持駒：銀\n"), "a second line for sente's hand");
    assert_has(read_all("持駒：\n\n金\n" CORNER), "error  line 3: ");
}
END_TEST

START_TEST(the_defenders_hand_is_not_taken_for_the_attackers) {
    static const char *const LINES[] = {
        "後手：山田　持駒：金", "後手(山田)の持駒：金", "玉方：持駒 金",   "玉方は持駒金",
        "相手の持駒：金",       "玉の持駒：金",         "受け手の持駒：金"};
    for (int i = 0; i < COUNT_OF(LINES); i++)
        ck_assert_str_eq(read_format("%s\n" CORNER, LINES[i]), BOARD_IS("g") "\n");
    assert_has(read_all("合駒なし\n" CORNER "持駒：金\n"), "error  line 1: ");
}
END_TEST

#define LOWER_ROWS "| ・ ・|二\n| 龍 ・|三\n"

START_TEST(a_hand_may_follow_the_frame) {
    assert_all_read_as(PROBLEM "\n", "|v金v玉|一\n" LOWER_ROWS "+------+ 持駒：金銀\n",
                       "+------+ 持駒 金銀\n|v金v玉|一\n" LOWER_ROWS,
                       "|v金v玉|一 ☗金銀\n" LOWER_ROWS);
    assert_all_read_as(BOARD_IS("G") "\n", "|v金v玉|一 △なし\n" LOWER_ROWS "持駒：金\n");
    assert_has(read_all("|v金v玉|一\n" LOWER_ROWS "+------+ 金銀\n"), "error  line 4: ");
    assert_has(read_all("|v金v玉|一 守る人：なし\n" LOWER_ROWS), "error  line 1: ");
    assert_has(read_all(CORNER "持駒：金\n\n銀\n"), "error  line 6: ");
}
END_TEST

START_TEST(a_hand_stays_with_its_board) {
    assert_all_read_as(WITH_GOLD WITH_SILVER,
                       CORNER "よく考えて\n持駒：金\n" CORNER "よく考えて\n持駒：銀\n",
                       "持駒：金\n" CORNER "持駒：銀\n" CORNER,
                       CORNER "第1問 持駒：金\n" CORNER "第2問 持駒：銀\n",
                       "第1問\n\n" CORNER "\n持駒：金\n\n第2問\n\n持駒：銀\n\n" CORNER,
                       CORNER "\n持駒：金\n\n" CORNER "\n持駒：銀\n",
                       CORNER "▲金\n▽残り全部\n" CORNER "▲銀\n▽残り全部\n",
                       LIST "持駒：金\n" LIST "持駒：銀\n", "持駒：金\n" LIST "\n持駒：銀\n" LIST);
    assert_all_read_as(WITH_NOTHING WITH_SILVER, CORNER "\n持駒：銀\n" CORNER,
                       "問1\n" CORNER "問2\n持駒：銀\n\n" CORNER,
                       CORNER "-----\n持駒：銀\n" CORNER);
    const char *either = read_all(CORNER "次へ\n持駒：銀\n" CORNER);
    assert_has(either, "error  line 5: the hand could be that of the board above");
    assert_has(either, "\nerror  line 5: ");
}
END_TEST

#define TWO_KINGS "|　　|▽玉|\n|　　|　　|\n|　　|▲玉|\n"
#define TWO_KINGS_IS(rest) "sfen 8k/9/8K/9/9/9/9/9/9 " rest " 1\n"

START_TEST(the_defender_has_the_rest_unless_its_hand_is_written) {
    assert_all_read_as(TWO_KINGS_IS("b Rr2b4g4s4n4l18p"), TWO_KINGS "持駒：飛\n",
                       "持駒：飛\n" TWO_KINGS, "手合割：平手\n" TWO_KINGS "先手の持駒：飛\n");
    assert_all_read_as(TWO_KINGS_IS("b R"), "後手の持駒：\n" TWO_KINGS "先手の持駒：飛\n",
                       "手合割：二枚落ち\n" TWO_KINGS "先手の持駒：飛\n");
    assert_all_read_as(TWO_KINGS_IS("w R2B4G4S4N4L18Pr"), TWO_KINGS "持駒：飛\n後手番\n");
    assert_all_read_as(TWO_KINGS_IS("b -"), TWO_KINGS);
    ck_assert_int_ne(record_of(TWO_KINGS)->notes[NOTE_UNUSED_PIECES], 0);
    ck_assert_int_eq(record_of("▽なし\n" TWO_KINGS "▲飛\n")->notes[NOTE_UNUSED_PIECES], 0);
    assert_all_read_as(BOD_IS("G2r2b3g4s4n4l17p"), BOD("", "金"));
    assert_all_read_as("sfen 7gk/9/7+R1/9/9/9/9/9/9 w Gr2b2g4s4n4l18p 1\n",
                       CORNER "持駒：金\n後手番\n",
                       "第1問\n" CORNER "持駒：金\n図は後手番です。\n");
}
END_TEST

START_TEST(labels_place_the_board) {
    assert_all_read_as(WITH_NOTHING, CORNER,
                       "  ３ ２ １\n| ・v金v玉|一\n| ・ ・ ・|二\n| ・ 龍 ・|三\n",
                       " 1 2 3\n三| ・ 龍 ・|\n二| ・ ・ ・|\n一|v玉v金 ・|\n",
                       " 三 二 一\n|.v金v玉|(一)\n|...|(二) 3手詰\n|.龍.| 5分で初段\n",
                       "３２１\n ・v金v玉|一\n ・ ・ ・|二\n ・ 龍 ・|三\n",
                       " ・v金v玉 一\n ・ ・ ・ 二\n ・ 龍 ・ 三\n 3 2 1\n",
                       "| |2|1|\n|---|---|---|\n|一|▽金|▽玉|\n|二| | |\n|三|▲龍| |\n",
                       "+─２+─１+\n|▽金|▽玉| 一\n| · | · | 二\n|▲龍| · | 三\n+─--+─--+\n",
                       "┏━━┳━━┓\n┃v金┃v玉┃\n┣━━╋━━┫\n┃　　┃　　┃\n┣━━╋━━┫\n┃ 龍┃　　┃\n┗━━┻━━┛\n",
                       "|▽金|▽玉|\n-----------\n|　　|　　|\n-----------\n|▲龍|　　|\n",
                       "▽金│▽玉┃一\n・│　　┃二\n▲龍│　　┃三\n",
                       "|▽金|▽玉|\n|　　|　　|\n\n|▲龍|　　|\n", "|v金v玉|\n|      |\n| 龍 　|\n");
    assert_has(read_all(" 9 8 7\n| 金 ・ ・|七\n| ・ ・ ・|八\n|v玉 ・ ・|九\n"),
               "9/9/9/9/9/9/G8/9/k8 b");
    assert_all_read_as("sfen 9/9/9/9/9/9/9/B8/k8 b 2rb4g4s4n4l18p 1\n",
                       "９・８・７\n| 角 ・ ・|【八】\n|v玉 ・ ・|【九】\n",
                       "[9][8][7]\n8:| 角 ・ ・|\n9:|v玉 ・ ・|\n",
                       "9 8 7 3手詰\n|↑角 ・ ・|第8段\n|↓玉 ・ ・|第9段\n",
                       "9/8/7\n| 角 ・ ・|H\n|v玉 ・ ・|I\n", "9 8 7\n 角 ・ ・八\nv玉 ・ ・九\n");
    assert_has(read_all("  　　│　　│▽玉┃一\n  ▲歩│　　│　　┃二\n"), "sfen 8k/6P2/9/");
    assert_has(read_all("7, 6, 5, 4\n" CORNER), "sfen 4gk3/9/4+R4/");
    ck_assert_int_ne(record_of(CORNER)->notes[NOTE_PARTIAL_BOARD], 0);
}
END_TEST

START_TEST(labels_that_cannot_be_are_errors) {
    static const char *const CASES[][2] = {
        {"| ・v玉|一\n| ・ ・|二\n| ・ 歩|四\n", "line 3: the row is labelled 4"},
        {" 5 4 3 2 1\n" CORNER, "line 1: 5 files are numbered"},
        {" 5 4 2 1\n" CORNER, "line 1: the files are not numbered in order"},
        {" 1 2 3 4\n" CORNER, "line 1: the files are numbered from the left"},
        {"| ・v玉|九\n| ・ ・|十\n", "line 1: the labels run off"},
        {CORNER "x|▲金|　　|　　|\n", "line 4: "},
        {"持駒：歩\n 1 2\n| ・ ・|二\n|v玉 ・|一\n持駒：金\n", "could be either side's"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++)
        assert_has(read_all(CASES[i][0]), CASES[i][1]);
}
END_TEST

#define LABELLED " 5 4 3 2 1\n" ROWS

START_TEST(a_small_games_size_may_be_a_corner) {
    assert_has(read_all(LABELLED), "--game shogi or --game minishogi");
    assert_has(read_all("▽持駒:残り全部\n" LABELLED EMPTY_ROW), "--game shogi or --game 56shogi");
    assert_all_read_as(DIAGRAM_IS, "▽持駒:なし\n" LABELLED "▲持駒:金\n");
    assert_has(read_all("ゲーム:minishogi\n" LABELLED), "sfen 2k2/5/2P2/5/5 ");
    assert_has(read_with(LABELLED, (ReadOptions){.game = game_of(GAME_SHOGI)}), "sfen 6k2/9/6P2/");
    assert_has(read_all(LABELLED "持駒：桂\n"), "sfen 6k2/9/6P2/");
    assert_has(read_all("▽持駒:なし\n 7 6 5 4 3\n" ROWS), "sfen 4k4/9/4P4/");
    assert_has(read_all("|||▽玉|\n||||\n|||▲歩|\n||||\n"), "sfen 8k/9/8P/9/");
}
END_TEST

START_TEST(a_position_may_be_a_list) {
    assert_all_read_as(PROBLEM "\n", LIST "持駒：金、銀\n");
    assert_all_read_as(PROBLEM "\n", "攻方 23龍 玉方 11玉 21金 持駒 金銀\n",
                       "【玉方】１一玉・２一金\n【攻方】２三竜\n【持駒】金銀\n",
                       "玉方：１一玉、\n２一金\n攻方：\n２三龍\n攻方持駒：金銀\n",
                       "攻方：23龍　持駒：金銀\n玉方：11玉、21金　持駒：残り全部\n",
                       "配置：▲２三龍 △１一玉 △２一金\n持駒：金銀\n",
                       "持駒：金銀　攻方：23龍\n受方：11玉21金\n",
                       "先手の駒：２三龍\n持駒：金銀\n後手の駒：１一玉 ２一金\n");
    assert_all_read_as(PROBLEM "\n", "攻方の駒は２三龍。玉方の駒は１一玉と２一金。持駒は金銀。\n");
    assert_all_read_as(PROBLEM "\n", "玉方：玉１一、金(21)\n攻方：龍23\n持駒：金銀\n",
                       "- 受：１ー玉、２ー金\n- 攻：２三龍王\n- 持駒：金銀\n",
                       "守備駒：11玉 21金｜攻め駒：23龍｜持駒：金銀\n");
    assert_has(read_all("攻方：２ニと金、３三龍馬\n玉方：９九玉\n"), "sfen 9/7+P1/6+B2/9/");
    static const char *const UNREAD[] = {
        "攻方：2-3龍", "攻方：23成飛", "* 攻方：２三龍", "先手：金２三", "こちらは23に龍があります",
        "Black: +R2c"};
    for (int i = 0; i < COUNT_OF(UNREAD); i++)
        assert_has(read_format("玉方：１一玉\n%s\n持駒：金\n", UNREAD[i]), "error  line 2: ");
    assert_all_read_as(OPENING_IS "\n", "先手：銀77\n後手：ひよこ12\n" OPENING);
    const char *bare_king = "sfen 8k/9/9/9/9/9/9/9/9 b RGr2b3g4s4n4l18p 1\n";
    assert_all_read_as(bare_king, "攻方：なし\n玉方：１一玉\n持駒：飛金\n",
                       "玉方：１一玉\n攻方：なし\n持駒：飛金\n");
    assert_has(read_all(LIST "玉方：１一歩\n"), "line 3: \"1一歩\" is the second piece");
    assert_has(read_all("攻方：２三龍、３三\n玉方：１一玉\n"),
               "line 1: \"3三\" is not a square with");
    assert_has(read_all("持駒：金\n" LIST "２二金\n"), "line 4: the line could be more pieces");
    assert_has(read_all(LIST "盤の上：３三歩\n"), "line 3: ");
    assert_has(
        read_with("攻方：６三歩\n玉方：１一玉\n", (ReadOptions){.game = game_of(GAME_MINISHOGI)}),
        "line 1: minishogi has no square");
}
END_TEST

START_TEST(an_answer_in_magazine_style) {
    static const char *const ANSWERS[] = {"正解：12銀、同金、21金まで3手詰",
                                          "作意　１二銀　同金　２一金迄三手詰。",
                                          "【解答】▲１二銀△同金▲２一金 まで 3手詰め",
                                          "作意手順：12銀同金21金迄3手詰",
                                          "解答（3手詰）：12銀打ち→同じく金→21金",
                                          "正解は12銀、イ同金、21金（3手詰）",
                                          "解答\n12銀、同金、\n21金までの3手詰",
                                          "詰手順 １二銀、同　金、２一金。",
                                          "答え：12銀、同金、21金の3手詰",
                                          "正解例：12銀／同金／21金で詰み",
                                          "正解：S*1b Gx1b G*2a",
                                          "正解：3手詰 「12銀、A同金（同玉は不可）、21金」まで"};
    for (int i = 0; i < COUNT_OF(ANSWERS); i++) {
        ck_assert_msg(strcmp(read_format(CORNER "持駒：金銀\n%s\n", ANSWERS[i]),
                             PROBLEM " moves S*1b 2a1b G*2a\n") == 0,
                      "%s", ANSWERS[i]);
        ck_assert_str_eq(read_format(PROBLEM " moves %s",
                                     strrchr(ANSWERS[i], '\n') ? "12銀 同金 21金" : ANSWERS[i]),
                         PROBLEM " moves S*1b 2a1b G*2a\n");
    }
    ck_assert_int_eq(record_of(LIST "持駒：金銀\n正解：12銀、同金、21金迄3手詰\n")->stated_plies,
                     3);
    assert_all_read_as(PROBLEM " moves S*1b\n",
                       CORNER "持駒：金銀\n正解：12銀\n変化：22金は同金\n");
    assert_has(read_all(CORNER "持駒：金銀\n正解：12銀、同歩\n"), "line 5: illegal move");
    ck_assert_str_eq(record_header(record_of("正解：52金\n" BOD("なし", "金")), "正解"), "52金");
    assert_all_read_as(BOD_IS("G") BOD_IS("G"),
                       BOD("なし", "金") "\n正解：52金\n" BOD("なし", "金"));
}
END_TEST

START_TEST(a_saved_board_may_have_any_title_or_header) {
    static const char *const HEADS[] = {
        "もち駒 銀",     "持 駒：金銀", "攻方 金", "攻方：２三龍", "玉方：１一玉", "正解 52金",
        "第1問 持駒 銀", "頭金",        "12345",   "[A \"b\"]",    "・ ・ 金 一",  "所持品：歩"};
    for (int i = 0; i < COUNT_OF(HEADS); i++) {
        char text[2000];
        snprintf(text, sizeof text, "%s\n" DIAGRAM "\n%s\n作品番号:2\n" DIAGRAM, HEADS[i],
                 HEADS[i]);
        assert_all_read_as(DIAGRAM_IS DIAGRAM_IS, text);
        ck_assert_str_eq(record_title(record_of(text)), HEADS[i]);
    }
}
END_TEST

START_TEST(kif_as_other_programs_write_it) {
    assert_all_read_as(
        "sfen 4k4/9/4P4/9/9/9/9/9/9 b G 41 moves G*5b\n",
        BOD("なし", "金") "41 ５二金打 ( 0:03/00:00:03) ( 0:00/00:00:00)\n42 詰み\n");
    assert_has(read_all("手合割：平手\n41 ７六歩(77)\n"), "numbered 41");
    assert_has(read_all(BOD("なし", "金") "手数＝10\n41 ５二金打\n"), "numbered 41");
    assert_all_read_as(
        "sfen gle/3/1C1/ELG b C 1 moves C*2b\n", "rkb/3/1P1/BKR b P 1 moves P*2b",
        "後手の持駒：なし\n|vきvらvぞ|一\n| ・ ・ ・|二\n| ・ ひ ・|三\n| ぞ ら き|四\n"
        "先手の持駒：ひ\n1 ２二ひよこ打\n");
}
END_TEST

START_TEST(moves_with_no_position_line) {
    assert_all_read_as(OPENING_IS "\n", "moves 7g7f 3c3d\n");
    assert_all_read_as("sfen " DIAGRAM_SFEN " moves G*3b\n", DIAGRAM "moves G*3b\n");
    assert_has(read_all(DIAGRAM_SFEN "\nmoves 7g7f\n"), "error  line 2: the moves of a position");
}
END_TEST

START_TEST(psn) {
    const char *game = "[Sente \"A \\\"B\\\"\"] [Gote \"C\"]\n\n1.P7g-7f 00:00:01 {a\n良い手}\n"
                       "2. P3c3d (2.P-8d 3.S-6h (3.P-2f)) (2.G-3b) 3.Bx2b+!? 4.Resigns 1-0\n";
    ck_assert_str_eq(read_format("%s[SFEN \"" DIAGRAM_SFEN "\"]\n1.G*3b\n2.Mate\n", game),
                     OPENING_IS " 8h2b+\nsfen " DIAGRAM_SFEN " moves G*3b\n");
    const Record *record = record_of(game);
    ck_assert_str_eq(record_header(record, HEADER_SENTE), "A \"B\"");
    ck_assert_str_eq(record_text(record, record->nodes[1].comment), "a\n良い手");
    ck_assert_int_eq(record_ending(record), ENDING_RESIGNED);
    assert_has(written(record, FORMAT_KI2U, NULL), "変化：3手\n▲２六歩\n\n変化：2手\n△３二金\n");
    assert_has(read_all("[Sente \"\"]\n1.P7g-7f\n2.P7f-7e\n"), "line 3: illegal move");
    assert_has(read_all("[Handicap \"Lance\"]\n1.P3c-3d\n"), "needs an SFEN tag");
}
END_TEST

START_TEST(tables_with_odd_cells) {
    const Record *record = record_of("Unnamed: 0,id,sfen,plies\n0,a," DIAGRAM_SFEN ",3\n");
    ck_assert_str_eq(record_id(record), "a");
    ck_assert_int_eq(record->stated_plies, 3);
    assert_all_read_as(
        DIAGRAM_IS DIAGRAM_IS DIAGRAM_IS,
        "title,sfen\n\"a," DIAGRAM_SFEN "\nb," DIAGRAM_SFEN "\nc\"," DIAGRAM_SFEN "\n",
        "sfen\ttitle\n" DIAGRAM_SFEN "\t\"a\n" DIAGRAM_SFEN "\tb\"\n" DIAGRAM_SFEN "\t\"c\nd\"\n");
}
END_TEST

START_TEST(many_short_lines_are_no_large_record) {
    Buffer text = {0};
    buffer_add(&text, OPENING);
    for (int i = 0; i < 1100000; i++)
        buffer_add(&text, "#\n");
    ck_assert_str_eq(read_all(text.data), OPENING_IS "\n");
    buffer_free(&text);
}
END_TEST

Suite *test_suite(void) {
    return SUITE_OF("typed", a_hand_has_many_labels, pieces_beside_a_board_are_never_dropped,
                    the_defenders_hand_is_not_taken_for_the_attackers, a_hand_may_follow_the_frame,
                    a_hand_stays_with_its_board,
                    the_defender_has_the_rest_unless_its_hand_is_written, labels_place_the_board,
                    labels_that_cannot_be_are_errors, a_small_games_size_may_be_a_corner,
                    a_position_may_be_a_list, an_answer_in_magazine_style,
                    a_saved_board_may_have_any_title_or_header, kif_as_other_programs_write_it,
                    moves_with_no_position_line, psn, tables_with_odd_cells,
                    many_short_lines_are_no_large_record);
}
