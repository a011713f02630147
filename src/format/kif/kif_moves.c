// The moves of KIF and KI2, and how their lines end.
#include "format/kif/kif.h"
#include "format/text/text.h"

#include <stdio.h>

// -1 if there is none: 76歩 begins with a square. 17六歩, folded from 1７六歩, begins with move 1.
static int take_move_number(const Builder *builder, const char **text) {
    const char *cursor = *text;
    const int number = text_take_number(&cursor);
    const char *after = cursor;
    if (number > builder->record->start.rules->game.files && number / 10 == builder->ply + 1 &&
        count_take(&after) > 0) {
        *text = cursor - 1;
        return number / 10;
    }
    if (number < 0 || !((*cursor && strchr(" \t.)", *cursor)) || side_mark_take(&after) >= 0))
        return -1;
    *text = cursor + strspn(cursor, " \t.)");
    return number;
}

// Numbers start from 1, or go on from those of the plies played before a board.
static bool check_number(Builder *builder, int number, Prelude *prelude) {
    Record *record = builder->record;
    if (record->node_count == 1 && number > 1 && prelude->may_start_late)
        record->move_number = number;
    if (record->node_count == 1 && number == record->move_number)
        prelude->plies = number - 1;
    const int due = builder->ply + 1 + prelude->plies;
    if (number < 0 || number == due || builder->has_illegal)
        return true;
    if (builder_node(builder)->ending != ENDING_NONE && number == due - 1)
        return true;
    return error_set(builder->error, "the move is numbered %d, where %d is due", number, due);
}

// ( 1:05/00:12:30), of which only the first half counts. In seconds; -1 if there is none.
static int64_t take_time(const char **text) {
    const char *cursor = text_skip_blanks(*text);
    if (!text_take(&cursor, "("))
        return -1;
    const char *close = cursor + strspn(cursor, "0123456789:/. ");
    if (*close != ')' || !memchr(cursor, ':', (size_t)(close - cursor)))
        return -1;
    int64_t seconds = 0;
    int fields = 0;
    do {
        cursor = text_skip_blanks(cursor);
        const int field = text_take_number(&cursor);
        seconds = 60 * seconds + MAX(field, 0);
    } while (++fields < 3 && text_take(&cursor, ":"));
    *text = close + 1;
    return seconds;
}

// Some programs write the field twice.
static void take_times(Builder *builder, const char **text) {
    const int64_t seconds = take_time(text);
    if (seconds >= 0)
        builder_time(builder, 1000 * seconds);
    while (seconds >= 0 && take_time(text) >= 0)
        continue;
}

static bool take_move_or_ending(Builder *builder, const char **text, const Prelude *prelude) {
    const char *cursor = *text;
    side_mark_take(&cursor);
    const Ending ending = is_digit(*cursor) ? ENDING_NONE : ending_take(&cursor);
    if (ending != ENDING_NONE) {
        *text = cursor;
        return builder_ending(builder, ending);
    }
    const RecordNode *last = builder_node(builder);
    if (last->ending)
        last = &builder->record->nodes[last->parent];
    const Move previous = last->ply > 0 ? last->move : prelude->move;
    const ParsedMove parsed = move_take(builder_position(builder), previous, text, builder->error);
    return builder_move(builder, &parsed);
}

static void skip_to_move(Builder *builder, const char **text, Prelude *prelude) {
    marked_moves_skip(&prelude->marked, builder->record, builder->steps[builder->ply].node, text);
}

bool kif_moves_read(Builder *builder, const char *folded, Prelude *prelude) {
    if (text_take(&folded, "moves "))
        return move_list_read(builder, text_skip_blanks(folded));
    if (!is_digit(*folded) && line_is_answer(folded))
        answer_label_take(&folded);
    if (mark_before_move_take(&(const char *){folded}) != NO_MARK)
        skip_to_move(builder, &folded, prelude);
    for (const char *text = folded; *text && strcmp(text, "。") != 0;
         skip_to_move(builder, &text, prelude)) {
        const char *rest = text + (*text == '(');
        if (summary_word_take(&rest) || length_remark_take(&rest) >= 0)
            return kif_summary_read(builder, text + (*text == '('));
        if (!check_number(builder, take_move_number(builder, &text), prelude) ||
            !take_move_or_ending(builder, &text, prelude))
            return false;
        text += strspn(text, "!?");
        take_times(builder, &text);
        text = text_skip_blanks(text);
        text += *text == '+';
    }
    return true;
}

// "先手の勝ち" and the like name a side, where an Ending speaks of the side to move.
static Ending summary_ending(const char *text, Color mover) {
    static const struct {
        const char *word;
        Ending if_mover, if_other;
    } RESULTS[] = {
        {"時間切れ", ENDING_TIME_UP, ENDING_TIME_UP},
        {"切れ", ENDING_TIME_UP, ENDING_TIME_UP},
        {"反則勝ち", ENDING_FOUL_WIN, ENDING_FOUL_LOSS},
        {"反則負け", ENDING_FOUL_LOSS, ENDING_FOUL_WIN},
        {"不戦勝", ENDING_DEFAULT_WIN, ENDING_DEFAULT_LOSS},
        {"不戦敗", ENDING_DEFAULT_LOSS, ENDING_DEFAULT_WIN},
        {"入玉", ENDING_DECLARED, ENDING_DECLARED},
        {"トライ", ENDING_TRY, ENDING_TRY},
        {"勝ち", ENDING_NONE, ENDING_RESIGNED},
    };
    const bool names_other = strstr(text, mover == SENTE ? "後手" : "先手") ||
                             strstr(text, mover == SENTE ? "上手" : "下手");
    for (int i = 0; i < COUNT_OF(RESULTS); i++)
        if (strstr(text, RESULTS[i].word))
            return names_other ? RESULTS[i].if_other : RESULTS[i].if_mover;
    return ending_take(&text);
}

bool kif_summary_read(Builder *builder, const char *folded) {
    const char *text = folded;
    summary_word_take(&text);
    text_take(&text, "の");
    skip_between_moves(&text);
    text_take(&text, "(");
    const int plies = count_take(&text);
    text = text_skip_blanks(text);
    text_take(&text, "手");
    if (!text_take(&text, "で"))
        text_take(&text, "にて");
    const Ending ending = summary_ending(text_skip_blanks(text), builder_position(builder)->turn);
    Record *record = builder->record;
    const int played = builder->ply - (builder_node(builder)->ending != ENDING_NONE);
    const bool is_complete = plies <= played || plies == played + record->move_number - 1;
    if (ending != ENDING_MATE || is_complete || builder->in_variation)
        return ending == ENDING_NONE || builder_ending(builder, ending);
    char length[16]; // the answer is left out, or only begun
    snprintf(length, sizeof length, "%d", plies);
    return *record_header(record, HEADER_LENGTH) || builder_header(builder, HEADER_LENGTH, length);
}

bool kif_variation_read(Builder *builder, const char *folded, const Prelude *prelude) {
    int skipped = prelude->plies;
    const char *text = header_value(folded, "変化");
    const int number = text_take_number(&text);
    if (number > builder->ply + 1 && number >= builder->record->move_number)
        skipped = builder->record->move_number - 1;
    return builder_branch(builder, number - skipped);
}

// 手数＝171  ▲５三歩  まで
void kif_played_read(Builder *builder, const char *folded, Prelude *prelude) {
    const char *text = text_skip_blanks(strchr(folded, '=') + 1);
    const int played = count_take(&text);
    builder->record->move_number = 1 + MAX(played, 0);
    prelude->may_start_late &= played <= 0;
    text = text_skip_blanks(text);
    side_mark_take(&text);
    Coordinates at = {0, 0};
    coordinates_take(&text, &at);
    const Square to = square_at(builder->record->start.rules, at.file, at.rank);
    prelude->move = to == NO_SQUARE ? NO_MOVE : move_drop(PAWN, to);
}
