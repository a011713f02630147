#include "format/sheet/sheet_read.h"

#include "format/diagram/captions.h"
#include "format/sheet/layout.h"
#include "format/text/text.h"
#include "rules/movegen.h"

static void remember(MarkedMoves *marked, Record *record, Mark mark, NodeId parent) {
    record->failed |= !ARRAY_RESERVE(marked->nodes, marked->capacity, mark + 1);
    if (record->failed)
        return;
    while (marked->count <= (size_t)mark)
        marked->nodes[marked->count++] = 0;
    marked->nodes[mark] = parent + 1;
}

void marked_moves_skip(MarkedMoves *marked, Record *record, NodeId parent, const char **text) {
    text_take(text, "、");
    *text = text_skip_blanks(*text);
    const Mark mark = mark_before_move_take(text);
    if (mark != NO_MARK)
        remember(marked, record, mark, parent);
    skip_between_moves(text);
}

bool sheet_signature_check(const char *folded, Error *error) {
    const int version = text_take(&folded, SHEET_SIGNATURE) ? text_take_number(&folded) : 1;
    return version == 1 ||
           error_set(error, "the sheet is of a version that this release cannot read");
}

static bool is_heading(const char *folded) {
    if (!text_take(&folded, "【"))
        return false;
    for (SheetSection section = SECTION_VARIATIONS; section < SECTION_COUNT; section++)
        if (text_take(&folded, section_name(section)))
            return text_take(&folded, "】") &&
                   (!*folded || strcmp(folded, section_english(section)) == 0);
    return false;
}

static bool goes_on(const Line *line) {
    const size_t length = strlen(line->folded);
    return length >= 3 && !text_starts(line->folded, "※") &&
           TAKE_ANY(&(const char *){line->folded + length - 3}, "、", "・");
}

// 22合 or 22他合: every drop there that has no line yet.
static bool take_blocks(const char **text, Coordinates *at) {
    const char *cursor = *text;
    if (!coordinates_take(&cursor, at) || !TAKE_ANY(&cursor, "合", "他合"))
        return false;
    *text = cursor;
    return true;
}

static bool take_first_move(const char **text) {
    return take_blocks(text, &(Coordinates){0}) || japanese_move_take(text) ||
           text_take(text, "パス");
}

static Mark take_head(const char **text) {
    const Mark mark = mark_take(text);
    *text = text_skip_blanks(*text);
    return take_first_move(&(const char *){*text}) ? mark : NO_MARK;
}

LineKind sheet_line_kind(const Line *line, const Line *above) {
    const char *text = line->folded;
    if (line->kind == LINE_EOF || line->kind == LINE_UNREADABLE)
        return line->kind;
    if (above->kind == LINE_MOVES && goes_on(above) && mark_before_move_take(&text) != NO_MARK)
        return LINE_MOVES;
    if (is_heading(text))
        return LINE_NOTE;
    if (above->kind != LINE_NOTE)
        return line->kind;
    const bool is_prose =
        !line->after_blank && line->kind == LINE_TEXT && !line_is_numbered_title(text);
    return is_prose || goes_on(above) || text_starts(text, "※") || take_head(&text) != NO_MARK
               ? LINE_NOTE
               : line->kind;
}

typedef struct {
    Record *record;
    MarkedMoves *marked;
    const char *comment; // or NULL
    bool adds;           // else the note is only tried, so that a bad one leaves no moves behind
} NoteReader;

// As in a main line, a move that names neither 成 nor 不成 means 不成.
static Move take_move(const Position *pos, Move previous, const char **text) {
    const ParsedMove parsed = move_take(pos, previous, text, &(Error){0});
    if (parsed.status == PARSED_NEEDS_PROMOTION)
        return parsed.candidates[1];
    return parsed.status == PARSED_LEGAL ? parsed.move : NO_MOVE;
}

static bool take_ending(const char **text, Ending *ending) {
    *ending = ENDING_NONE;
    if (text_take(text, "まで")) {
        *ending = ENDING_MATE;
        text_take_number(text);
        text_take(text, "手");
        text_take(text, "詰");
        text_take(text, "駒余り");
    } else if (TAKE_ANY(text, "で逃れ", "で打歩詰", "で不詰")) {
        *ending = ENDING_NO_MATE;
    } else if (!text_take(text, "以下")) {
        return false;
    }
    return true;
}

// Plays `move` after `node`, and then the moves of `text`.
static bool read_branch(const NoteReader *reader, NodeId node, Position pos, Move move,
                        const char *text) {
    Record *record = reader->record;
    Ending ending;
    text_take(&text, "は");
    for (int ply = record->nodes[node].ply; move != NO_MOVE && ply < MAX_RECORD_PLIES; ply++) {
        node = reader->adds ? record_add_move(record, node, move) : node;
        position_play(&pos, move);
        if (take_ending(&text, &ending)) {
            text_take(&text, "。");
            if (reader->adds && reader->comment)
                record_add_comment(record, node, reader->comment);
            if (reader->adds && ending != ENDING_NONE)
                record_add_ending(record, node, ending);
            return *text == (reader->comment ? '(' : '\0');
        }
        if (reader->adds)
            marked_moves_skip(reader->marked, record, node, &text);
        else
            skip_between_moves(&text);
        move = take_move(&pos, move, &text);
    }
    return false;
}

static bool read_blocks(const NoteReader *reader, NodeId parent, const Position *pos,
                        Coordinates at, const char *sequel) {
    const Square square = square_at(pos->rules, at.file, at.rank);
    bool has_any = false;
    for (Kind kind = PAWN; kind <= GOLD && square != NO_SQUARE; kind++) {
        const Move drop = move_drop(kind, square);
        if (!move_is_legal(pos, drop) || record_find_move(reader->record, parent, drop) != NO_NODE)
            continue;
        if (!read_branch(reader, parent, *pos, drop, sequel))
            return false;
        has_any = true;
    }
    return has_any;
}

static bool read_note(const NoteReader *reader, const char *text) {
    const Mark mark = take_head(&text);
    if ((size_t)mark >= reader->marked->count || !reader->marked->nodes[mark])
        return false;
    const NodeId parent = reader->marked->nodes[mark] - 1;
    const Position pos = record_position_at(reader->record, parent);
    const char *sequel = text;
    while (take_first_move(&sequel) && text_take(&sequel, "・"))
        continue;
    bool is_read = true;
    do {
        Coordinates at;
        if (take_blocks(&text, &at))
            is_read = read_blocks(reader, parent, &pos, at, sequel);
        else
            is_read =
                read_branch(reader, parent, pos,
                            take_move(&pos, reader->record->nodes[parent].move, &text), sequel);
    } while (is_read && text_take(&text, "・"));
    return is_read;
}

// ※3手目：… belongs to that move of the main line.
static void read_remark(Record *record, const char *text) {
    const char *cursor = text;
    const int ply = text_take_number(&cursor);
    const NodeId node =
        ply > 0 && text_take(&cursor, "手目：") ? record_main_node(record, ply) : ROOT_NODE;
    const bool has_move = node != ROOT_NODE && record->nodes[node].ply == ply;
    record_add_comment(record, has_move ? node : ROOT_NODE, has_move ? cursor : text);
}

// What stands in brackets at the end of the text, which loses them; or NULL.
static const char *cut_comment(Buffer *text) {
    const size_t bracket = strlen("（");
    char *open = text->length > 0 ? strstr(text->data, "（") : NULL;
    if (!open || strcmp(text->data + text->length - bracket, "）") != 0)
        return NULL;
    text->data[text->length -= bracket] = '\0';
    return open + bracket;
}

bool sheet_note_read(Builder *builder, MarkedMoves *marked, Lines *lines, size_t *index,
                     size_t count) {
    Line line = lines_at(lines, *index);
    const char *remark = line.text + strspn(line.text, "> ");
    if (is_heading(line.folded))
        return true;
    if (text_take(&remark, "※") || take_head(&(const char *){line.folded}) == NO_MARK) {
        read_remark(builder->record, remark);
        return true;
    }
    Buffer folded = {0}, written = {0};
    for (;; line = lines_at(lines, ++*index)) {
        buffer_add(&folded, line.folded);
        buffer_add(&written, line.text + strspn(line.text, "> "));
        if (!goes_on(&line) || *index + 1 == count)
            break;
    }
    NoteReader reader = {builder->record, marked, cut_comment(&written), false};
    reader.adds = read_note(&reader, buffer_text(&folded));
    if (reader.adds) {
        read_note(&reader, buffer_text(&folded));
    } else {
        buffer_add(&written, reader.comment ? "）" : "");
        record_add_comment(builder->record, ROOT_NODE, buffer_text(&written));
    }
    builder->record->failed |= folded.failed || written.failed;
    buffer_free(&folded);
    buffer_free(&written);
    return reader.adds;
}
