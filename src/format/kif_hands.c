// Which lines of a diagram or BOD give the hands, and whose they are.
#include "format/kif_sheet.h"
#include "format/notation.h"
#include "format/side_lines.h"
#include "format/text.h"
#include "rules/setup.h"

// 先手: 桂 is a hand only beside a board, and only if sente has no line that must be one.
static bool note_hand(Sheet *sheet, const HandLine *hand, int by_place, size_t index) {
    const int color = hand->color != NO_COLOR ? hand->color : by_place;
    if (sheet->hands[color] < sheet->count) {
        if (hand->may_be_name)
            return true;
        if (!sheet->hand_lines[color].may_be_name)
            return error_set(sheet->builder->error, "a second line for %s's hand",
                             color == SENTE ? "sente" : "gote");
    }
    sheet->hands[color] = index;
    sheet->hand_lines[color] = *hand;
    return true;
}

bool sheet_note_hands(Sheet *sheet, const char *text, size_t index) {
    HandLine hand;
    HandLine second;
    hand_line_parse(text, &hand);
    if (!hand_line_next(&hand, &second))
        return note_hand(sheet, &hand, index <= sheet->first_row ? GOTE : SENTE, index);
    if (hand_line_next(&second, &(HandLine){0}))
        return error_set(sheet->builder->error, "the line has more than two hands");
    return note_hand(sheet, &hand, opponent((Color)second.color), index) &&
           note_hand(sheet, &second, second.color, index);
}

// The pieces may run on to the lines below, or stand there alone under the word.
static bool read_run_on(const Sheet *sheet, size_t index, const Rules *rules, Hand *hand) {
    for (; index < sheet->count; index++) {
        const Line line = lines_at(sheet->lines, index);
        Hand more = 0;
        if (line.kind != LINE_TEXT || line.after_blank ||
            !hand_parse(rules, line.folded, &more, &(Error){0}))
            break;
        *hand += more;
        if (*hand & HAND_GUARDS) {
            sheet_line(sheet, index);
            return error_set(sheet->builder->error, "the hand has too many pieces");
        }
    }
    return true;
}

static bool read_hand(const Sheet *sheet, const HandLine *hand, size_t index, Color owner,
                      Position *pos, StartFacts *facts) {
    Error *error = sheet->builder->error;
    sheet_line(sheet, index);
    if (!facts->hand_unsaid[owner])
        return error_set(error, "a second line for %s's hand", owner == SENTE ? "sente" : "gote");
    facts->hand_unsaid[owner] = false;
    facts->takes_rest[owner] = hand_value_is_rest(hand->value);
    if (facts->takes_rest[owner])
        return true;
    Buffer pieces = {0};
    buffer_add_bytes(&pieces, hand->value, hand_value_length(hand->value));
    const bool read = pieces.failed
                          ? error_out_of_memory(error)
                          : hand_parse(pos->rules, buffer_text(&pieces), &pos->hand[owner], error);
    buffer_free(&pieces);
    return read && (hand_line_next(hand, &(HandLine){0}) ||
                    read_run_on(sheet, index + 1, pos->rules, &pos->hand[owner]));
}

// A problem's only hand, if it names no side, is the attacker's wherever it stands.
static Color owner_of(const HandLine *hand, Color by_place, bool is_alone, const Position *pos) {
    const bool is_problem = (pos->king[SENTE] == NO_SQUARE) != (pos->king[GOTE] == NO_SQUARE);
    const Color attacker = is_problem && pos->king[GOTE] == NO_SQUARE ? GOTE : SENTE;
    if (hand->names_role)
        return hand->color == SENTE ? attacker : opponent(attacker);
    if (hand->color != NO_COLOR)
        return (Color)hand->color;
    if (!is_alone || !is_problem)
        return by_place;
    return hand_value_is_rest(hand->value) ? opponent(attacker) : attacker;
}

// Before a record's only hand, ▼ is a bullet unless the board uses it too.
static void forget_bullet(const Sheet *sheet, HandLine *hand) {
    if (hand->may_be_bullet && !sheet->grid.has_dark_gote)
        hand->color = NO_COLOR;
}

// A hand that has no line of its own may be in a title or a caption.
static bool read_stray_hands(const Sheet *sheet, Position *pos, StartFacts *facts) {
    for (size_t i = 0; i < sheet->first_move; i++) {
        const Line line = lines_at(sheet->lines, i);
        HandLine hands[2];
        const bool is_bold = text_starts(line.text, "**"); // in Markdown, where KIF has a comment
        const bool is_prose = line.kind == LINE_TEXT ||
                              (!sheet->grid.is_bod && (line.kind == LINE_HEADER || is_bold));
        char folded[MAX_CAPTION_BYTES];
        if (!is_prose || !text_fold_trimmed(line.text, line.length, folded, sizeof folded) ||
            !hand_line_find(folded, &hands[0]))
            continue;
        const int count = 1 + hand_line_next(&hands[0], &hands[1]);
        if (count == 1)
            forget_bullet(sheet, &hands[0]);
        for (int part = 0; part < count; part++) {
            const Color by_place = count == 1 ? SENTE : opponent((Color)hands[1].color);
            const Color owner = owner_of(&hands[part], by_place, count == 1, pos);
            if (facts->hand_unsaid[owner] && !read_hand(sheet, &hands[part], i, owner, pos, facts))
                return false;
        }
    }
    return true;
}

bool sheet_read_hands(const Sheet *sheet, Position *pos, StartFacts *facts) {
    position_refresh(pos);
    facts->hand_unsaid[SENTE] = facts->hand_unsaid[GOTE] = true;
    for (Color color = SENTE; color <= GOTE; color++) {
        if (sheet->hands[color] == sheet->count)
            continue;
        HandLine hand = sheet->hand_lines[color];
        const bool is_alone = sheet->hands[opponent(color)] == sheet->count;
        if (is_alone)
            forget_bullet(sheet, &hand);
        const bool is_below = sheet->hands[color] > sheet->first_row;
        const Color by_place = is_alone && is_below ? SENTE : color;
        if (!read_hand(sheet, &hand, sheet->hands[color], owner_of(&hand, by_place, is_alone, pos),
                       pos, facts))
            return false;
    }
    return (!facts->hand_unsaid[SENTE] && !facts->hand_unsaid[GOTE]) ||
           read_stray_hands(sheet, pos, facts);
}
