// Reading moves in any notation.
#include "format/notation/pattern.h"
#include "format/text/text.h"
#include "rules/setup.h"
#include "rules/sfen.h"

// A move's text, before it is laid on a board.
typedef struct {
    MovePattern pattern;
    Coordinates to, from;
    bool has_to, has_from, retakes;
    const PieceName *name; // NULL in western notation
} Spelling;

static void skip_spaces(const char **text) {
    while (**text == ' ')
        ++*text;
}

static bool take_modifier(const char **text, MovePattern *pattern) {
    static const struct {
        const char *word;
        Approach approach;
        Motion motion;
    } WORDS[] = {{"左", FROM_LEFT, 0}, {"右", FROM_RIGHT, 0}, {"直", STRAIGHT, 0},
                 {"上", 0, FORWARD},   {"寄", 0, SIDEWAYS},   {"引", 0, BACKWARD},
                 {"行", 0, FORWARD},   {"入", 0, FORWARD}};
    for (int i = 0; i < COUNT_OF(WORDS) && (unsigned char)**text >= 0x80; i++) {
        const bool is_new = WORDS[i].approach ? !pattern->approach : !pattern->motion;
        if (is_new && text_take(text, WORDS[i].word)) {
            pattern->approach |= WORDS[i].approach;
            pattern->motion |= WORDS[i].motion;
            return true;
        }
    }
    return false;
}

static Setting take_promotion(const char **text) {
    if (TAKE_ANY(text, "不成", "生", "成らず"))
        return SETTING_OFF;
    return TAKE_ANY(text, "成り", "成") ? SETTING_ON : SETTING_DEFAULT;
}

// (77) or (7七); (00) is a drop.
static void take_origin(const char **text, Spelling *spelling) {
    const char *cursor = *text;
    skip_spaces(&cursor);
    if (!text_take(&cursor, "(") || !coordinates_take(&cursor, &spelling->from) ||
        !text_take(&cursor, ")"))
        return;
    spelling->has_from = spelling->from.file != 0 || spelling->from.rank != 0;
    spelling->pattern.drops |= !spelling->has_from;
    *text = cursor;
}

static bool take_japanese(const char **text, Spelling *spelling) {
    const char *cursor = *text;
    MovePattern *pattern = &spelling->pattern;
    spelling->has_to = coordinates_take(&cursor, &spelling->to);
    spelling->retakes = TAKE_ANY(&cursor, "同じく", "同", "仝", "〃");
    if (spelling->retakes) {
        skip_spaces(&cursor);
        spelling->has_to = spelling->has_to || coordinates_take(&cursor, &spelling->to);
    }
    spelling->name = piece_name_take(&cursor);
    if (!spelling->name || (!spelling->has_to && !spelling->retakes))
        return false;
    if (take_modifier(&cursor, pattern))
        take_modifier(&cursor, pattern);
    pattern->promotion = take_promotion(&cursor);
    pattern->drops = TAKE_ANY(&cursor, "打ち", "打");
    text_take(&cursor, "合"); // books mark an interposition so
    take_origin(&cursor, spelling);
    if (spelling->has_from && !pattern->promotion)
        pattern->promotion = take_promotion(&cursor);
    *text = cursor;
    return !(pattern->drops && spelling->has_from);
}

// G*52, Bx22+, G41-52, P-7f, S2b=.
static bool take_western(const Rules *rules, const char **text, Spelling *spelling) {
    const char *cursor = *text;
    *spelling = (Spelling){.pattern.kind = piece_letter_take(rules, &cursor), .has_to = true};
    MovePattern *pattern = &spelling->pattern;
    if (pattern->kind == NO_KIND)
        return false;
    spelling->has_from = coordinates_take(&cursor, &spelling->from);
    pattern->drops = !spelling->has_from && (text_take(&cursor, "*") || text_take(&cursor, "'"));
    pattern->stays_on_board =
        !pattern->drops && (text_take(&cursor, "-") || text_take(&cursor, "x"));
    if (!coordinates_take(&cursor, &spelling->to)) {
        if (!spelling->has_from || pattern->stays_on_board)
            return false;
        spelling->to = spelling->from;
        spelling->has_from = false;
    }
    if (*cursor == '+' || *cursor == '=')
        pattern->promotion = *cursor++ == '+' ? SETTING_ON : SETTING_OFF;
    *text = cursor;
    return true;
}

static Move take_usi(const Rules *rules, const char **text) {
    if (text_take(text, "パス"))
        return MOVE_PASS;
    const size_t length = strcspn(*text, " \t,");
    const Move move = usi_move_parse(rules, *text, length);
    *text += move != NO_MOVE ? length : 0;
    return move;
}

// Returns why the spelling is no move on this board, or NULL.
static const char *place_spelling(const Rules *rules, Move previous, Spelling *spelling) {
    MovePattern *pattern = &spelling->pattern;
    if (spelling->name)
        pattern->kind = piece_name_kind(rules, spelling->name);
    if (pattern->kind == NO_KIND)
        return N_("the game has no such piece");
    if (!spelling->has_to && !move_retakes(previous, previous))
        return N_("同 needs a move before it");
    pattern->to = spelling->has_to ? square_at(rules, spelling->to.file, spelling->to.rank)
                                   : move_to(previous);
    pattern->from =
        spelling->has_from ? square_at(rules, spelling->from.file, spelling->from.rank) : NO_SQUARE;
    if (pattern->to == NO_SQUARE || (spelling->has_from && pattern->from == NO_SQUARE))
        return N_("the square is off the board");
    return NULL;
}

static const char *list_candidates(const Position *pos, const ParsedMove *parsed, Notation notation,
                                   Buffer *list) {
    buffer_clear(list);
    for (int i = 0; i < parsed->candidate_count; i++)
        buffer_printf(list, "%s%s", i ? C_("between moves", " or ") : "",
                      move_text(pos, parsed->candidates[i], NO_MOVE, notation).text);
    return buffer_text(list);
}

static void explain(const Position *pos, const ParsedMove *parsed, Notation notation,
                    const char *quoted, Error *error) {
    if (parsed->status == PARSED_ILLEGAL) {
        ERROR_SET_TERMS(error, "illegal move %s: %s", quoted, move_fault_text(parsed->fault));
        return;
    }
    Buffer list = {0};
    ERROR_SET_TERMS(error,
                    parsed->status == PARSED_AMBIGUOUS ? N_("%s is ambiguous: %s")
                                                       : N_("%s may promote or not: %s"),
                    quoted, list_candidates(pos, parsed, notation, &list));
    buffer_free(&list);
}

static ParsedMove not_a_move(const char *text, size_t length, const char *why, Error *error) {
    const Excerpt quoted = text_excerpt(text, length);
    if (*why)
        ERROR_SET_TERMS(error, "\"%s\" is not a move: %s", quoted.text, _(why));
    else
        error_set(error, "\"%s\" is not a move", quoted.text);
    return (ParsedMove){.status = PARSED_NOT_A_MOVE};
}

ParsedMove move_take(const Position *pos, Move previous, const char **text, Error *error) {
    const char *start = *text;
    const int color = side_mark_take(text);
    skip_spaces(text);
    Spelling spelling = {0};
    const bool japanese = take_japanese(text, &spelling);
    const Move move = japanese ? NO_MOVE : take_usi(pos->rules, text);
    if (!japanese && move == NO_MOVE && !take_western(pos->rules, text, &spelling))
        return not_a_move(start, strlen(start), "", error);
    const size_t length = (size_t)(*text - start);
    if (color != NO_COLOR && color != (int)pos->turn) {
        ERROR_SET_TERMS(error, "illegal move %s: it is %s's turn", text_excerpt(start, length).text,
                        side_term(pos->turn));
        return (ParsedMove){.status = PARSED_ILLEGAL, .fault = FAULT_NO_SUCH_PIECE};
    }
    const char *why = move == NO_MOVE ? place_spelling(pos->rules, previous, &spelling) : NULL;
    if (why)
        return not_a_move(start, length, why, error);
    const ParsedMove parsed =
        move == NO_MOVE ? pattern_resolve(pos, &spelling.pattern) : move_judged(pos, move);
    if (parsed.status != PARSED_LEGAL)
        explain(pos, &parsed, japanese ? NOTATION_JAPANESE : NOTATION_WESTERN,
                text_excerpt(start, length).text, error);
    return parsed;
}

ParsedMove move_parse(const Position *pos, Move previous, const char *text, size_t length,
                      Error *error) {
    Error unused;
    error = error ? error : &unused;
    char folded[128];
    if (!text_fold_trimmed(text, length, folded, sizeof folded))
        return not_a_move(text, length, "", error);
    const char *cursor = folded;
    const ParsedMove parsed = move_take(pos, previous, &cursor, error);
    if (parsed.status != PARSED_NOT_A_MOVE && cursor[strspn(cursor, "!?#")])
        return not_a_move(text, length, "", error);
    return parsed;
}

bool japanese_move_take(const char **text) {
    return take_japanese(text, &(Spelling){0});
}
