// The ▲/▽ diagram, BOD, KIF and KI2: first the position and the headers, then the moves.
#include "format/handicap.h"
#include "format/kif.h"
#include "format/kif_sheet.h"
#include "format/pattern.h"
#include "format/side_lines.h"
#include "format/stated.h"
#include "format/text.h"

static bool survey_row(Sheet *sheet, const char *row, size_t index) {
    const RowHands hands = row_hands(row);
    sheet->first_row = MIN(sheet->first_row, index);
    return grid_read_row(&sheet->grid, sheet->builder, row) &&
           (!hands.left || sheet_note_hands(sheet, hands.left, index)) &&
           (!hands.right || sheet_note_hands(sheet, hands.right, index));
}

static bool survey_line(Sheet *sheet, size_t index) {
    const Line line = sheet_line(sheet, index);
    switch (line.kind) {
    case LINE_ROW:
        return survey_row(sheet, line.folded, index);
    case LINE_HAND:
        return sheet_note_hands(sheet, line.folded, index);
    case LINE_TURN:
        sheet->turn = turn_line_parse(line.folded);
        return sheet->turn != NO_COLOR ||
               error_set(sheet->builder->error, "the turn (手番) must be 先手 or 後手");
    case LINE_HANDICAP:
        sheet->handicap = index;
        return true;
    case LINE_HEADING:
        sheet->has_heading = true;
        return true;
    case LINE_MOVES:
    case LINE_SUMMARY:
    case LINE_VARIATION:
        sheet->first_move = MIN(sheet->first_move, index);
        return true;
    default:
        return true;
    }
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
static bool is_title(const Sheet *sheet, const Line *line) {
    if (line->kind != LINE_HEADER || sheet->grid.ranks == 0 || sheet->grid.is_bod)
        return line->kind == LINE_TEXT;
    return !known_header_key(line->folded);
}

static void find_title(Sheet *sheet) {
    for (size_t i = MIN(sheet->first_row, sheet->first_move); i-- > 0;) {
        const Line line = lines_at(sheet->lines, i);
        if (header_value(line.folded, HEADER_TITLE)) {
            sheet->title = sheet->count;
            return;
        }
        if (is_title(sheet, &line) && line.folded[strspn(line.folded, "-=_~/ ")])
            sheet->title = i;
    }
}

static void note_line(Builder *builder, NoteKind kind, const Line *line, const char *remark) {
    Error note;
    error_set(&note, "line %ld: \"%s\" %s", line->number,
              text_excerpt(line->text, line->length).text, remark);
    builder_note(builder, kind, note.message);
}

// Of two lengths, one has most likely strayed from the diagram above.
static void note_doubt(const Sheet *sheet, const Line *line) {
    const char *length = header_value(line->folded, HEADER_LENGTH);
    const char *earlier = record_header(sheet->builder->record, HEADER_LENGTH);
    if (line->is_doubtful)
        note_line(sheet->builder, NOTE_DOUBTFUL_HEADER, line,
                  "is between two boards and is taken for the second's; a blank line would tell");
    else if (length && *earlier && stated_plies_parse(length) != stated_plies_parse(earlier))
        note_line(sheet->builder, NOTE_DOUBTFUL_HEADER, line,
                  "is this record's second 手数, and the first is used");
}

static bool read_headers(Sheet *sheet) {
    find_title(sheet);
    for (size_t i = 0; i < sheet->count; i++) {
        const Line line = lines_at(sheet->lines, i);
        HandLine hand;
        const bool is_player = line.kind == LINE_HAND && hand_line_parse(line.folded, &hand) &&
                               hand.may_be_name &&
                               (sheet->grid.ranks == 0 || i != sheet->hands[hand.color]);
        if (line.kind == LINE_HEADER)
            note_doubt(sheet, &line);
        if (i == sheet->title)
            builder_header(sheet->builder, HEADER_TITLE, line.text + strspn(line.text, "> "));
        else if ((line.kind == LINE_HEADER || is_player) && !read_header(sheet->builder, &line))
            return false;
    }
    return true;
}

static const char *handicap_name(const Sheet *sheet) {
    if (sheet->handicap == sheet->count)
        return "";
    return header_value(sheet_line(sheet, sheet->handicap).folded, HEADER_HANDICAP);
}

static bool has_sure_hand(const Sheet *sheet, Color color) {
    if (sheet->hands[color] == sheet->count)
        return false;
    sheet_line(sheet, sheet->hands[color]);
    return !sheet->hand_lines[color].may_be_name;
}

static bool start_without_board(const Sheet *sheet) {
    Builder *builder = sheet->builder;
    const bool has_moves = sheet->has_heading || sheet->first_move < sheet->count;
    builder->line = builder->record->line;
    if (has_sure_hand(sheet, GOTE) || has_sure_hand(sheet, SENTE))
        return error_set(builder->error, "there is a hand (持駒) but no board");
    if (!has_moves && sheet->handicap == sheet->count)
        return error_set(builder->error, "there is neither a board nor a move");
    const char *name = handicap_name(sheet);
    const Handicap *handicap = handicap_named(!*name || game_called(name) ? "平手" : name);
    if (!handicap)
        return error_set(builder->error, "手合割 \"%s\" is no known start, and there is no board",
                         text_excerpt(name, strlen(name)).text);
    const Rules *rules = builder_rules(builder, 0, 0);
    Position pos;
    if (!rules || !handicap_position(handicap, rules, &pos, builder->error))
        return false;
    pos.turn = sheet->turn == NO_COLOR ? pos.turn : (Color)sheet->turn;
    return builder_start(builder, &pos, (StartFacts){0});
}

static int turn_in_title(const Sheet *sheet) {
    char folded[MAX_CAPTION_BYTES];
    if (sheet->title == sheet->count)
        return NO_COLOR;
    const Line title = lines_at(sheet->lines, sheet->title);
    return text_fold_trimmed(title.text, title.length, folded, sizeof folded)
               ? turn_line_find(folded)
               : NO_COLOR;
}

// The mark on the first move tells the turn too, and failing that the title may.
static int stated_turn(const Sheet *sheet) {
    if (sheet->turn != NO_COLOR)
        return sheet->turn;
    if (sheet->first_move == sheet->count)
        return turn_in_title(sheet);
    const char *text = lines_at(sheet->lines, sheet->first_move).folded;
    text += strspn(text, "0123456789.) \t");
    return side_mark_take(&text);
}

static bool read_start(const Sheet *sheet) {
    Builder *builder = sheet->builder;
    if (!builder->game)
        builder->game = game_called(handicap_name(sheet));
    if (sheet->grid.ranks == 0)
        return start_without_board(sheet);
    const int turn = stated_turn(sheet);
    StartFacts facts = {.turn_unsaid = turn == NO_COLOR};
    Position pos;
    if (!grid_position(&sheet->grid, builder, &pos) || !sheet_read_hands(sheet, &pos, &facts))
        return false;
    pos.turn = turn == GOTE ? GOTE : SENTE;
    builder->line = sheet->grid.lines[0];
    return builder_start(builder, &pos, facts);
}

static void read_bookmark(Builder *builder, const char *name) {
    Record *record = builder->record;
    if (builder_node(builder)->bookmark)
        builder_comment(builder, name);
    else if (*name)
        builder_node(builder)->bookmark = record_add_text(record, name, strlen(name));
}

static bool read_body(const Sheet *sheet) {
    Builder *builder = sheet->builder;
    Prelude prelude = {0};
    bool read = true;
    for (size_t i = 0; i < sheet->count && read; i++) {
        const Line line = sheet_line(sheet, i);
        const char *text = line.text + strspn(line.text, "> ");
        if (line.kind == LINE_TEXT && i != sheet->title && is_prose_after_move(line.folded))
            note_line(builder, NOTE_PROSE, &line, "is kept as a comment; its moves are not played");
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
        else if ((line.kind == LINE_TEXT && i != sheet->title) ||
                 (line.kind == LINE_COMMENT && text_next_code(&text)))
            builder_comment(builder, text);
        else if (line.kind == LINE_BOOKMARK && text_next_code(&text))
            read_bookmark(builder, text);
    }
    return read;
}

static Format likeliest_format(const Sheet *sheet) {
    if (sheet->grid.ranks > 0 && !sheet->grid.is_bod)
        return FORMAT_DIAGRAM;
    if (sheet->first_move == sheet->count)
        return sheet->has_heading || sheet->grid.ranks == 0 ? FORMAT_KIF : FORMAT_BOD;
    const bool numbered = is_digit(*lines_at(sheet->lines, sheet->first_move).folded);
    return numbered || sheet->has_heading ? FORMAT_KIF : FORMAT_KI2;
}

bool kif_read(Builder *builder, Lines *lines, size_t count, Format *format) {
    Sheet sheet = {builder,
                   lines,
                   count,
                   .first_row = count,
                   .first_move = count,
                   .hands = {count, count},
                   .title = count,
                   .handicap = count,
                   .turn = NO_COLOR};
    bool surveyed = true;
    for (size_t i = 0; i < count && surveyed; i++)
        surveyed = survey_line(&sheet, i);
    *format = likeliest_format(&sheet);
    // Even after a fault, so that the error can be given the record's id.
    return read_headers(&sheet) && surveyed && read_start(&sheet) && read_body(&sheet);
}
