// The ▲/▽ diagram, BOD, KIF and KI2: first the position and the headers, then the moves.
#include "format/diagram/coordinates.h"
#include "format/diagram/piece_list.h"
#include "format/kif/kif.h"
#include "format/notation/handicap.h"
#include "format/notation/pattern.h"
#include "format/notation/stated.h"
#include "format/text/text.h"

#include <stdlib.h>

static bool survey_line(KifLayout *layout, size_t index) {
    const Line line = layout_line(layout, index);
    switch (line.kind) {
    case LINE_ROW:
        layout->first_row = MIN(layout->first_row, index);
        return board_read_row(&layout->board, layout->builder, &line);
    case LINE_FILE_LABELS:
        return board_read_file_labels(&layout->board, layout->builder, line.folded);
    case LINE_PIECES:
        layout->first_list = MIN(layout->first_list, index);
        return true;
    case LINE_TURN:
        layout->turn = turn_line_parse(line.folded);
        return layout->turn != NO_COLOR ||
               error_set(layout->builder->error, "the turn (手番) must be 先手 or 後手");
    case LINE_HANDICAP:
        layout->handicap = index;
        return true;
    case LINE_SIGNATURE:
        return sheet_signature_check(line.folded, layout->builder->error);
    case LINE_HEADING:
        layout->has_heading = true;
        return true;
    case LINE_MOVES:
    case LINE_SUMMARY:
    case LINE_VARIATION:
        layout->first_move = MIN(layout->first_move, index);
        return true;
    default:
        return true;
    }
}

// Pieces under a label or in a form that is not known would be lost.
static bool may_hide_pieces(const Line *line, bool lacks_side) {
    char text[4 * MAX_CAPTION_BYTES]; // a comment is not folded
    const bool is_unread =
        line->kind <= LINE_COMMENT ||
        (line->kind == LINE_HAND && line_hands(line->folded, LINE_HAND).certainty == HAND_DOUBTFUL);
    if (!is_unread || !text_fold(line->folded, strlen(line->folded), text, sizeof text) ||
        line_is_hint(text))
        return false;
    const bool is_aside =
        line->kind == LINE_COMMENT || line->kind == LINE_REMARK || known_header_key(text);
    return (lacks_side || !is_aside) && may_list_pieces(text, lacks_side);
}

static bool check_beside_list(const KifLayout *layout, const PieceList *list, size_t index) {
    const Line line = layout_line(layout, index);
    if (index < layout->first_move &&
        may_hide_pieces(&line, !list->has_side[SENTE] || !list->has_side[GOTE]))
        return error_set(layout->builder->error,
                         "the line could list pieces: if it does, write them as 攻方：２三龍 or "
                         "玉方：１一玉");
    if (line.kind == LINE_MOVES && index > 0 && !line.after_blank &&
        lines_at(layout->lines, index - 1).kind == LINE_PIECES && is_bare_piece_list(line.folded) &&
        side_mark_take(&(const char *){line.folded}) == NO_COLOR)
        return error_set(layout->builder->error,
                         "the line could be more pieces or the answer: begin it with its side, "
                         "or with 正解：");
    return true;
}

static bool read_list(KifLayout *layout) {
    PieceList list = {.side = NO_COLOR};
    for (size_t i = 0; i < layout->count; i++) {
        const Line line = layout_line(layout, i);
        if (line.kind == LINE_PIECES &&
            !piece_list_read(&list, line.folded, &layout->listed, layout->builder))
            return false;
    }
    for (size_t i = 0; i < layout->count; i++)
        if (!check_beside_list(layout, &list, i))
            return false;
    layout_line(layout, layout->first_list);
    return list.has_king[SENTE] || list.has_king[GOTE] ||
           error_set(layout->builder->error, "the list of pieces has no king");
}

static bool read_header(Builder *builder, const Line *line) {
    const char *text = line->text + strspn(line->text, "> ");
    const char *wide = strstr(text, "：");
    const char *colon = wide ? wide : strchrnul(text, ':');
    const char *narrow = strchrnul(text, ':');
    colon = MIN(colon, narrow);
    char key[400];
    const size_t length = text_trimmed_length(text, (size_t)(colon - text));
    if (!*colon || length >= sizeof key) {
        builder_comment(builder, text);
        return true;
    }
    memcpy(key, text, length);
    key[length] = '\0';
    return builder_header(builder, key, text_skip_blanks(colon + (*colon == ':' ? 1 : 3)));
}

// Above a ▲/▽ diagram, 第1問：3手詰 is a title and not a header.
static bool is_title(const KifLayout *layout, const Line *line) {
    if (line->kind != LINE_HEADER || !layout_has_board(layout) || layout->board.is_bod)
        return line->kind == LINE_TEXT;
    return !known_header_key(line->folded);
}

static void find_title(KifLayout *layout) {
    for (size_t i = MIN(MIN(layout->first_row, layout->first_list), layout->first_move); i-- > 0;) {
        const Line line = lines_at(layout->lines, i);
        if (header_value(line.folded, HEADER_TITLE)) {
            layout->title = layout->count;
            return;
        }
        if (is_title(layout, &line) && line.folded[strspn(line.folded, "-=_~/ ")])
            layout->title = i;
    }
}

// `remark` goes on from the quoted line.
static void note_line(Builder *builder, NoteKind kind, const Line *line, const char *remark) {
    Error note;
    ERROR_SET_TERMS(&note, "line %ld: \"%s\" %s", line->number,
                    text_excerpt(line->text, line->length).text, _(remark));
    builder_note(builder, kind, note.message);
}

// Of two lengths, one has most likely strayed from the diagram above.
static void note_doubt(const KifLayout *layout, const Line *line) {
    const char *length = header_value(line->folded, HEADER_LENGTH);
    const char *earlier = record_header(layout->builder->record, HEADER_LENGTH);
    if (line->is_doubtful)
        note_line(
            layout->builder, NOTE_DOUBTFUL_HEADER, line,
            N_("is between two boards and is taken for the second's; a blank line would tell"));
    else if (length && *earlier && stated_plies_parse(length) != stated_plies_parse(earlier))
        note_line(layout->builder, NOTE_DOUBTFUL_HEADER, line,
                  N_("is this record's second 手数, and the first is used"));
}

// 先手: 桂 is a player's name, unless it has been taken for a hand.
static bool is_header_after_all(const KifLayout *layout, const BoardHands *hands, size_t index) {
    const Line line = lines_at(layout->lines, index);
    HandLine hand;
    return line.kind == LINE_HAND && !board_hands_use(hands, index) &&
           hand_line_parse(line.folded, &hand) && hand.may_be_name &&
           (!layout_has_board(layout) || side_word_take(&(const char *){line.folded}) != NO_COLOR);
}

static bool read_headers(KifLayout *layout, const BoardHands *hands) {
    for (size_t i = 0; i < layout->count; i++) {
        const Line line = lines_at(layout->lines, i);
        const bool is_header = line.kind == LINE_HEADER
                                   ? !board_hands_use(hands, i) || known_header_key(line.folded)
                                   : is_header_after_all(layout, hands, i);
        if (line.kind == LINE_HEADER)
            note_doubt(layout, &line);
        if (i == layout->title)
            builder_header(layout->builder, HEADER_TITLE, line.text + strspn(line.text, "> "));
        else if (is_header && !read_header(layout->builder, &line))
            return false;
    }
    return true;
}

static const char *handicap_name(const KifLayout *layout) {
    if (layout->handicap == layout->count)
        return "";
    return header_value(layout_line(layout, layout->handicap).folded, HEADER_HANDICAP);
}

static bool start_without_board(const KifLayout *layout) {
    Builder *builder = layout->builder;
    const bool has_moves = layout->has_heading || layout->first_move < layout->count;
    builder->line = builder->record->line;
    if (!refuse_hands(layout))
        return false;
    if (!has_moves && layout->handicap == layout->count)
        return error_set(builder->error, "there is neither a board nor a move");
    const char *name = handicap_name(layout);
    const Handicap *handicap = handicap_named(!*name || game_called(name) ? "平手" : name);
    if (!handicap)
        return error_set(builder->error, "手合割 \"%s\" is no known start, and there is no board",
                         text_excerpt(name, strlen(name)).text);
    const Rules *rules = builder_rules(builder, 0, 0);
    Position pos;
    if (!rules || !handicap_position(handicap, rules, &pos, builder->error))
        return false;
    pos.turn = layout->turn == NO_COLOR ? pos.turn : (Color)layout->turn;
    return builder_start(builder, &pos, (StartFacts){0});
}

// In the title or other text before the moves, or after a hand.
static int turn_in_caption(const KifLayout *layout) {
    int turn = NO_COLOR;
    for (size_t i = 0; i < layout->count && turn == NO_COLOR; i++) {
        const Line line = lines_at(layout->lines, i);
        const bool is_text =
            line.kind == LINE_TEXT && i < layout->first_move && !line_is_hint(line.folded);
        if ((i == layout->title || is_text || line.kind == LINE_HAND) &&
            line.length < MAX_CAPTION_BYTES)
            turn = turn_line_find(line.folded);
    }
    return turn;
}

// The mark on the first move tells the turn too, and failing that the title may.
static int stated_turn(const KifLayout *layout) {
    if (layout->turn != NO_COLOR)
        return layout->turn;
    if (layout->first_move == layout->count)
        return turn_in_caption(layout);
    const char *text = lines_at(layout->lines, layout->first_move).folded;
    answer_label_take(&text);
    text += strspn(text, "0123456789.) \t");
    const int mark = side_mark_take(&text);
    return mark != NO_COLOR ? mark : turn_in_caption(layout);
}

// What is known of the board and the hands before the headers have named the game.
typedef struct {
    BoardView view;
    BoardHands hands;
} Start;

static bool survey_start(KifLayout *layout, Start *start) {
    if (!layout_has_board(layout))
        return true;
    const bool is_read = layout_is_list(layout)
                             ? read_list(layout)
                             : board_view(&layout->board, layout->builder, &start->view);
    return is_read && board_hands_find(layout, stated_turn(layout), view_is_turned(&start->view),
                                       &start->hands);
}

static bool refuse_list_beside_board(const KifLayout *layout) {
    if (layout_is_list(layout) || layout->first_list == layout->count)
        return true;
    layout_line(layout, layout->first_list);
    return error_set(layout->builder->error, "pieces are listed beside a board: put them on it");
}

static bool read_start(const KifLayout *layout, const Start *start) {
    Builder *builder = layout->builder;
    if (!builder->game)
        builder->game = game_called(handicap_name(layout));
    if (!layout_has_board(layout))
        return start_without_board(layout);
    const int turn = stated_turn(layout);
    const Handicap *handicap = handicap_named(handicap_name(layout));
    StartFacts facts = {.turn_unsaid = turn == NO_COLOR,
                        .names_handicap = handicap && *handicap->removed};
    const size_t first = layout_is_list(layout) ? layout->first_list : layout->first_row;
    Position pos;
    layout_line(layout, first);
    const bool is_placed =
        layout_is_list(layout)
            ? piece_list_position(&layout->listed, builder, &pos)
            : board_position(&layout->board, &start->view, &start->hands, builder, &pos);
    if (!is_placed || !refuse_list_beside_board(layout) ||
        !board_hands_read(layout, &start->hands, &pos, &facts))
        return false;
    pos.turn = turn == GOTE ? GOTE : SENTE;
    layout_line(layout, first);
    return builder_start(builder, &pos, facts);
}

static void read_bookmark(Builder *builder, const char *name) {
    Record *record = builder->record;
    if (builder_node(builder)->bookmark)
        builder_comment(builder, name);
    else if (*name)
        builder_node(builder)->bookmark = record_add_text(record, name, strlen(name));
}

static bool read_body(const KifLayout *layout) {
    Builder *builder = layout->builder;
    Prelude prelude = {.may_start_late = layout_has_board(layout)};
    bool read = true;
    for (size_t i = 0; i < layout->count && read; i++) {
        const Line line = layout_line(layout, i);
        const char *text = line.text + strspn(line.text, "> ");
        const char *moves = line.folded;
        if (line.kind <= LINE_HEADER && i > layout->first_row)
            answer_label_take(&moves);
        const bool is_unplayed =
            line.kind == LINE_NOTE
                ? !sheet_note_read(builder, &prelude.marked, layout->lines, &i, layout->count)
                : (line.kind == LINE_TEXT || moves != line.folded) && i != layout->title &&
                      is_prose_after_move(moves);
        if (is_unplayed)
            note_line(builder, NOTE_PROSE, &line,
                      N_("is kept as a comment; its moves are not played"));
        if (line.kind == LINE_MOVES)
            read = kif_moves_read(builder, line.folded, &prelude);
        else if (line.kind == LINE_SUMMARY)
            read = kif_summary_read(builder, line.folded);
        else if (text_starts(text, "*" ENDING_COMMENT "まで"))
            read = kif_summary_read(builder, strstr(text, "まで"));
        else if (line.kind == LINE_VARIATION)
            read = kif_variation_read(builder, line.folded, &prelude);
        else if (line.kind == LINE_PLAYED)
            kif_played_read(builder, line.folded, &prelude);
        else if ((line.kind == LINE_TEXT && i != layout->title) ||
                 (line.kind == LINE_COMMENT && text_next_code(&text)))
            builder_comment(builder, text);
        else if (line.kind == LINE_BOOKMARK && text_next_code(&text))
            read_bookmark(builder, text);
    }
    free(prelude.marked.nodes);
    return read;
}

static Format likeliest_format(const KifLayout *layout) {
    if (layout_has_board(layout) && !layout->board.is_bod)
        return FORMAT_DIAGRAM;
    if (layout->first_move == layout->count)
        return layout->has_heading || !layout_has_board(layout) ? FORMAT_KIF : FORMAT_BOD;
    const bool numbered = is_digit(*lines_at(layout->lines, layout->first_move).folded);
    return numbered || layout->has_heading ? FORMAT_KIF : FORMAT_KI2;
}

bool kif_read(Builder *builder, Lines *lines, size_t count, Format *format) {
    KifLayout layout = {builder,
                        lines,
                        count,
                        .first_row = count,
                        .first_move = count,
                        .first_list = count,
                        .title = count,
                        .handicap = count,
                        .turn = NO_COLOR};
    bool surveyed = true;
    for (size_t i = 0; i < count && surveyed; i++)
        surveyed = survey_line(&layout, i);
    *format = likeliest_format(&layout);
    find_title(&layout);
    Start start = {0};
    surveyed = surveyed && survey_start(&layout, &start);
    // Even after a fault, so that the error can be given the record's id.
    return read_headers(&layout, &start.hands) && surveyed && read_start(&layout, &start) &&
           read_body(&layout);
}
