#include "format/fixtures.h"
#include "format/notation/notation.h"
#include "format/notation/pattern.h"
#include "rules/sfen.h"

static ParsedMove typed(const Position *pos, Move previous, const char *text, Error *error) {
    return move_parse(pos, previous, text, strlen(text), error);
}

START_TEST(modifiers_follow_the_custom) {
    static const char *const CASES[][3] = {
        {"k8/9/9/9/9/9/9/9/3GGG3 b - 1", "6i5h", "▲５八金左"},
        {"k8/9/9/9/9/9/9/9/3GGG3 b - 1", "5i5h", "▲５八金直"},
        {"3ggg3/9/9/9/9/9/9/9/K8 w - 1", "6a5b", "▽５二金右"},
        {"k8/9/9/9/9/9/9/3G5/5G3 b - 1", "4i5h", "▲５八金上"},
        {"k8/9/9/9/9/9/9/3G5/3G1G3 b - 1", "6h5h", "▲５八金寄"},
        {"k8/9/9/9/9/9/9/3G5/3G1G3 b - 1", "6i5h", "▲５八金左上"},
        {"k8/9/9/9/9/9/3S1S3/9/3S5 b - 1", "6g5h", "▲５八銀左引"},
        {"k8/9/9/9/9/9/3S1S3/9/3S5 b - 1", "4g5h", "▲５八銀右"},
        {"9/9/9/9/4+B+B3/9/9/9/2k6 b - 1", "5e5d", "▲５四馬左"},
        {"9/9/9/9/4+B+B3/9/9/9/2k6 b - 1", "4e5d", "▲５四馬右"},
        {"k8/9/9/9/3N1N3/9/9/9/9 b - 1", "6e5c", "▲５三桂左不成"},
        {"k8/9/9/9/3N1N3/9/9/9/9 b - 1", "4e5c+", "▲５三桂右成"},
        {"k8/9/9/9/3+S5/9/9/9/9 b G 1", "6e5d", "▲５四成銀"},
        {"k8/9/9/9/9/9/9/9/3+R+R+R3 b - 1", "5i5h", "▲５八龍(59)"},
        {"k3r4/9/9/9/9/9/9/2G1G4/4K4 b - 1", "7h6h", "▲６八金左"}, // a pinned piece counts
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        const Position pos = position_of(GAME_SHOGI, CASES[i][0]);
        const Move move = move_of(&pos, CASES[i][1]);
        ck_assert_str_eq(move_text(&pos, move, NO_MOVE, NOTATION_JAPANESE).text, CASES[i][2]);
        ck_assert_int_eq(typed(&pos, NO_MOVE, CASES[i][2], NULL).move, move);
    }
}
END_TEST

START_TEST(ki2_marks_a_drop_only_where_it_must) {
    const Position pos = position_of(GAME_SHOGI, "k8/9/9/9/9/9/9/9/4G4 b G 1");
    ck_assert_str_eq(move_text_ki2(&pos, move_of(&pos, "G*5h"), NO_MOVE).text, "５八金打");
    ck_assert_str_eq(move_text_ki2(&pos, move_of(&pos, "G*5e"), NO_MOVE).text, "５五金");
    ck_assert_int_eq(typed(&pos, NO_MOVE, "５八金", NULL).move, move_of(&pos, "5i5h"));
}
END_TEST

static void check_every_move(const Position *pos) {
    Move moves[MAX_MOVES];
    const int count = legal_moves(pos, moves);
    for (int i = 0; i < count; i++) {
        const Move previous = moves[i / 2];
        const MoveText texts[] = {move_text(pos, moves[i], previous, NOTATION_JAPANESE),
                                  move_text(pos, moves[i], previous, NOTATION_USI),
                                  move_text(pos, moves[i], previous, NOTATION_WESTERN),
                                  move_text_ki2(pos, moves[i], previous),
                                  move_text_kif(pos, moves[i], previous)};
        for (int j = 0; j < COUNT_OF(texts); j++) {
            const ParsedMove parsed = typed(pos, previous, texts[j].text, NULL);
            if (parsed.status != PARSED_LEGAL || parsed.move != moves[i])
                ck_abort_msg("%s in %s", texts[j].text, sfen_of(pos, 1).text);
        }
    }
}

START_TEST(every_written_move_reads_back) {
    Random random = {1};
    for (int round = 0; round < 40 * GAME_COUNT; round++) {
        const GameId game = round % GAME_COUNT;
        const Position pos =
            round % 3 ? random_play(game, &random, 200) : random_problem(game, &random);
        check_every_move(&pos);
    }
}
END_TEST

START_TEST(a_move_may_be_typed_in_many_ways) {
    const Position pos = position_of(GAME_SHOGI, "4k4/7p1/4P4/9/9/9/9/1B7/9 b G 1");
    static const char *const DROPS[] = {"５二金", "52金打", "5二金",    "五二金打",      "G*5b",
                                        "G*52",   "g*5b",   "Ｇ＊５２", "▲５二金打(00)", " ☗52金 "};
    for (int i = 0; i < COUNT_OF(DROPS); i++)
        ck_assert_int_eq(typed(&pos, NO_MOVE, DROPS[i], NULL).move, move_of(&pos, "G*5b"));
    static const char *const TAKES[] = {"▲２二馬(８八)", "２二角成", "同角成",  "同　角成",
                                        "22角成(88)",    "Bx22+",    "B88x22+", "8h2b+"};
    const Move previous = move_drop(PAWN, square_at(pos.rules, 2, 2));
    for (int i = 0; i < COUNT_OF(TAKES); i++)
        ck_assert_int_eq(typed(&pos, previous, TAKES[i], NULL).move, move_of(&pos, "8h2b+"));
    ck_assert_int_eq(typed(&pos, NO_MOVE, "２二角生", NULL).move, move_of(&pos, "8h2b"));
    ck_assert_int_eq(typed(&pos, NO_MOVE, "Bx22=", NULL).move, move_of(&pos, "8h2b"));
}
END_TEST

START_TEST(a_refusal_has_its_reason) {
    const Position pos = position_of(GAME_SHOGI, "k3r4/8P/9/9/9/9/1B4P2/4S4/3GKG3 b P 1");
    static const struct {
        const char *text;
        ParseStatus status;
        const char *reason;
    } CASES[] = {
        {"３五歩", PARSED_ILLEGAL, "二歩"},
        {"４七銀", PARSED_ILLEGAL, "pinned"},
        {"５五銀", PARSED_ILLEGAL, "cannot reach"},
        {"５五桂", PARSED_ILLEGAL, "in hand"},
        {"５五龍", PARSED_ILLEGAL, "no such piece"},
        {"１一歩不成", PARSED_ILLEGAL, "must promote"},
        {"３六歩成", PARSED_ILLEGAL, "cannot promote"},
        {"△３六歩", PARSED_ILLEGAL, "sente's turn"},
        {"３二角", PARSED_NEEDS_PROMOTION, "▲３二角成 or ▲３二角不成"},
        {"同歩", PARSED_NOT_A_MOVE, "同 needs"},
        {"10五歩", PARSED_NOT_A_MOVE, "off the board"},
        {"５五ひ", PARSED_NOT_A_MOVE, "no such piece"},
        {"３六歩です", PARSED_NOT_A_MOVE, "not a move"},
        {"help", PARSED_NOT_A_MOVE, "not a move"},
    };
    Error error;
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        ck_assert_int_eq(typed(&pos, NO_MOVE, CASES[i].text, &error).status, CASES[i].status);
        assert_has(error.message, CASES[i].reason);
    }
    ck_assert_int_eq(typed(&pos, NO_MOVE, "１一歩", NULL).move, move_of(&pos, "1b1a+"));

    const Position golds = position_of(GAME_SHOGI, "k8/9/9/9/9/9/9/9/3G1G3 b - 1");
    const ParsedMove parsed = typed(&golds, NO_MOVE, "58金", &error);
    ck_assert_int_eq(parsed.status, PARSED_AMBIGUOUS);
    ck_assert_int_eq(parsed.candidate_count, 2);
    assert_has(error.message, "▲５八金左 or ▲５八金右");
}
END_TEST

START_TEST(a_text_splits_into_moves) {
    const char *text =
        "1. ▲７六歩△３四歩 2.▲ 22角成、同　銀,G*5b\n 5 ５八金(49) ( 0:01/00:00:01)+ まで5手";
    Buffer found = {0};
    for (size_t length; (length = move_split(&text)) > 0; text += length)
        buffer_printf(&found, "%.*s|", (int)length, text);
    ck_assert_str_eq(found.data, "▲７六歩|△３四歩|▲ 22角成|同　銀|G*5b|５八金(49)|");
    buffer_free(&found);
}
END_TEST

START_TEST(squares_pieces_and_hands) {
    const Rules *shogi = rules_of(GAME_SHOGI);
    const Rules *onerow = rules_of(GAME_ONEROW);
    ck_assert_int_eq(square_parse(shogi, "５二"), square_at(shogi, 5, 2));
    ck_assert_int_eq(square_parse(shogi, "5b"), square_parse(shogi, "52"));
    ck_assert_int_eq(square_parse(shogi, "50"), NO_SQUARE);
    ck_assert_int_eq(square_parse(onerow, "12一"), 0);
    ck_assert_str_eq(square_text(onerow, 0, NOTATION_WESTERN).text, "121");
    ck_assert_int_eq(kind_parse(shogi, "成銀"), PRO_SILVER);
    ck_assert_int_eq(kind_parse(shogi, "+s"), PRO_SILVER);
    ck_assert_int_eq(kind_parse(shogi, "dragon"), DRAGON);
    ck_assert_int_eq(kind_parse(onerow, "金"), NO_KIND);
    ck_assert_int_eq(kind_parse(rules_of(GAME_DOBUTSU), "L"), KING);

    static const char *const HANDS[] = {"金銀歩十七", "金,銀,歩17", "金　銀　歩１７　", "GS17P",
                                        "歩×16、金、銀、歩1枚"};
    Hand hand = 0;
    Error error;
    for (int i = 0; i < COUNT_OF(HANDS); i++) {
        ck_assert(hand_parse(shogi, HANDS[i], &hand, &error));
        ck_assert_str_eq(hand_text(shogi, hand, NOTATION_JAPANESE).text, "金 銀 歩十七");
    }
    ck_assert_str_eq(hand_text(shogi, hand, NOTATION_WESTERN).text, "G S 17P");
    ck_assert(!hand_parse(shogi, "玉", &hand, &error));
    ck_assert(!hand_parse(shogi, "歩100", &hand, &error));
}
END_TEST

Suite *test_suite(void) {
    return SUITE_OF("notation", modifiers_follow_the_custom, ki2_marks_a_drop_only_where_it_must,
                    every_written_move_reads_back, a_move_may_be_typed_in_many_ways,
                    a_refusal_has_its_reason, a_text_splits_into_moves, squares_pieces_and_hands);
}
