#include "rules/record.h"
#include "rules/setup.h"
#include "rules/sfen.h"
#include "rules/walk.h"
#include "support/support.h"

static NodeId play(Record *record, NodeId node, const char *usi) {
    const Position pos = record_position_at(record, node);
    return record_add_move(record, node, move_of(&pos, usi));
}

// 7g7f 3c3d and resigns, with 8c8d for the second move and 2g2f for the first.
static Record opening(void) {
    Record record = {0};
    const Position start = position_start(rules_of(GAME_SHOGI));
    ck_assert(record_reset(&record, &start));
    const NodeId first = play(&record, ROOT_NODE, "7g7f");
    play(&record, ROOT_NODE, "2g2f");
    record_add_ending(&record, play(&record, first, "3c3d"), ENDING_RESIGNED);
    play(&record, play(&record, ROOT_NODE, "7g7f"), "8c8d");
    return record;
}

static void assert_walk(const Record *record, const char *expected) {
    Buffer order = {0};
    RecordWalk walk = record_walk(record);
    while (record_walk_next(&walk)) {
        const RecordNode *node = &record->nodes[walk.node];
        const Position before = record_position_at(record, node->parent);
        ck_assert(position_equal(&walk.before, &before));
        buffer_printf(&order, "%s%s", walk.starts_variation ? " | " : " ",
                      node->ending ? "end" : usi_move(before.rules, node->move).text);
    }
    ck_assert(record_walk_end(&walk));
    ck_assert_str_eq(buffer_text(&order), expected);
    buffer_free(&order);
}

START_TEST(a_walk_takes_the_latest_variation_first) {
    Record record = opening();
    assert_walk(&record, " 7g7f 3c3d end | 8c8d | 2g2f");
    ck_assert_int_eq(record_length(&record), 2);
    ck_assert_int_eq(record_ending(&record), ENDING_RESIGNED);
    record_truncate(&record, record_main_node(&record, 1));
    assert_walk(&record, " 7g7f | 2g2f");
    record_free(&record);
}
END_TEST

START_TEST(a_copy_is_transformed_whole) {
    Record record = opening();
    Record copy = {0};
    record_add_header(&record, HEADER_SENTE, "a");
    ck_assert(record_copy(&copy, &record));
    record_mirror(&copy);
    assert_walk(&copy, " 3g3f 7c7d end | 2c2d | 8g8f");
    record_swap_colors(&record);
    assert_walk(&record, " 3c3d 7g7f end | 2g2f | 8c8d");
    ck_assert_str_eq(record_header(&record, HEADER_GOTE), "a");
    ck_assert_str_eq(record_header(&copy, HEADER_SENTE), "a");
    record_free(&record);
    record_free(&copy);
}
END_TEST

START_TEST(comments_grow_in_any_order) {
    Record record = opening();
    record_add_comment(&record, 1, "a");
    record_add_comment(&record, 2, "x");
    record_add_comment(&record, 1, "");
    record_set_header(&record, HEADER_TITLE, "t");
    record_add_comment(&record, 1, "c");
    ck_assert_str_eq(record_text(&record, record.nodes[1].comment), "a\n\nc");
    ck_assert_str_eq(record_text(&record, record.nodes[2].comment), "x");
    ck_assert_str_eq(record_title(&record), "t");
    record_free(&record);
}
END_TEST

START_TEST(a_line_may_be_very_long) {
    static const char *const SHUFFLE[] = {"5i5h", "5a5b", "5h5i", "5b5a"};
    Record record = opening();
    NodeId node = record_main_node(&record, 2);
    record_truncate(&record, node);
    for (int ply = 0; ply < 10001; ply++)
        node =
            record_add_move(&record, node, usi_move_parse(record.start.rules, SHUFFLE[ply % 4], 4));
    record_keep_position(&record, node);
    ck_assert_str_eq(sfen_of(&record.start, record.move_number).text,
                     "lnsgkgsnl/1r5b1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/1B2K2R1/LNSG1GSNL w - 10004");
    ck_assert_int_eq(record_length(&record), 0);
    record_free(&record);
}
END_TEST

Suite *test_suite(void) {
    return SUITE_OF("record", a_walk_takes_the_latest_variation_first, a_copy_is_transformed_whole,
                    comments_grow_in_any_order, a_line_may_be_very_long);
}
