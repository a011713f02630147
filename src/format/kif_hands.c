// Which lines of a diagram or BOD give the hands, and whose they are.
#include "format/kif_sheet.h"
#include "format/notation.h"
#include "format/side_lines.h"
#include "format/text.h"
#include "rules/setup.h"

// 先手: 桂 is a hand only beside a board, and only if sente has no line that must be one.
bool sheet_note_hand(Sheet *sheet, const Line *line, size_t index) {
    HandLine hand;
    hand_line_parse(line->folded, &hand);
    const int color = hand.color != NO_COLOR ? hand.color : index < sheet->first_row;
    if (sheet->hands[color] < sheet->count) {
        HandLine earlier;
        hand_line_parse(lines_at(sheet->lines, sheet->hands[color]).folded, &earlier);
        if (hand.may_be_name)
            return true;
        if (!earlier.may_be_name)
            return error_set(sheet->builder->error, "a second line for %s's hand",
                             color == SENTE ? "sente" : "gote");
    }
    sheet->hands[color] = index;
    return true;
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
    return read && read_run_on(sheet, index + 1, pos->rules, &pos->hand[owner]);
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

// A hand that has no line of its own may be in a title or a caption.
static bool read_stray_hands(const Sheet *sheet, Position *pos, StartFacts *facts) {
    for (size_t i = 0; i < sheet->first_move; i++) {
        const Line line = lines_at(sheet->lines, i);
        HandLine hand;
        const bool is_bold = text_starts(line.text, "**"); // in Markdown, where KIF has a comment
        const bool is_prose = line.kind == LINE_TEXT ||
                              (!sheet->grid.is_bod && (line.kind == LINE_HEADER || is_bold));
        char folded[MAX_CAPTION_BYTES];
        if (!is_prose || !text_fold_trimmed(line.text, line.length, folded, sizeof folded) ||
            !hand_line_find(folded, &hand))
            continue;
        const Color owner = owner_of(&hand, SENTE, true, pos);
        if (facts->hand_unsaid[owner] && !read_hand(sheet, &hand, i, owner, pos, facts))
            return false;
    }
    return true;
}

bool sheet_read_hands(const Sheet *sheet, Position *pos, StartFacts *facts) {
    position_refresh(pos);
    facts->hand_unsaid[SENTE] = facts->hand_unsaid[GOTE] = true;
    for (Color color = SENTE; color <= GOTE; color++) {
        if (sheet->hands[color] == sheet->count)
            continue;
        HandLine hand;
        hand_line_parse(lines_at(sheet->lines, sheet->hands[color]).folded, &hand);
        const bool is_alone = sheet->hands[opponent(color)] == sheet->count;
        if (!read_hand(sheet, &hand, sheet->hands[color], owner_of(&hand, color, is_alone, pos),
                       pos, facts))
            return false;
    }
    return (!facts->hand_unsaid[SENTE] && !facts->hand_unsaid[GOTE]) ||
           read_stray_hands(sheet, pos, facts);
}
