#include "format/diagram/between_boards.h"

#include "format/diagram/board_extent.h"

// How far ahead the count of hands is followed.
enum { MAX_BOARDS_AHEAD = 200, MAX_LINES_AHEAD = 20000 };

// The side whose hand a line most likely gives, before the board is read. Both count as sente's.
static Color slot_of(const LineHands *hands, bool has_dark_marks) {
    const HandLine *hand = &hands->hands[0];
    if (hands->count > 1 || !hand->value)
        return SENTE;
    if (hand->owner.color != NO_COLOR && (has_dark_marks || !hand->owner.may_be_bullet))
        return (Color)hand->owner.color;
    return hand_value_is_rest(hand->value) ? GOTE : SENTE;
}

static bool is_unowned(const LineHands *hands) {
    return hands->count == 1 && hands->hands[0].owner.color == NO_COLOR;
}

static bool counts(const LineHands *hands) {
    return hands->certainty >= HAND_MENTIONED || hands->has_unknown_label;
}

void upper_record_add(UpperRecord *upper, const LineHands *hands, bool is_above_board) {
    if (!counts(hands))
        return;
    const Color slot = slot_of(hands, upper->has_dark_marks);
    // Above the board it is sente's only if no other follows.
    const bool may_be_gotes = is_above_board && slot == SENTE && is_unowned(hands);
    const HandCertainty certainty =
        may_be_gotes ? MIN(hands->certainty, HAND_MENTIONED) : hands->certainty;
    upper->held[slot] = MAX(upper->held[slot], certainty);
    if (hands->count > 1)
        upper->held[GOTE] = MAX(upper->held[GOTE], certainty);
    upper->has_sente_above |= is_above_board && slot == SENTE && !may_be_gotes;
}

size_t gap_end(Lines *lines, size_t index) {
    for (index++;; index++) {
        const LineKind kind = lines_at(lines, index).kind;
        if (line_is_of_board(kind) || kind >= LINE_HEADING || kind == LINE_SIGNATURE)
            return index;
    }
}

// What stands on one side of a line, as far as the next board.
typedef struct {
    int parting; // the widest: blank lines, or more for a rule
    bool has_title, has_text;
} Surroundings;

static bool is_caption(const Line *line) {
    return line->kind == LINE_TEXT || line->kind == LINE_HEADER || line->kind == LINE_REMARK ||
           line->kind == LINE_COMMENT;
}

// The lines from `first` to before `end`, and the blank lines as far as line `last`.
static Surroundings survey(Lines *lines, size_t first, size_t end, size_t last) {
    enum { RULE = 100 };
    Surroundings found = {0};
    for (size_t i = first; i <= last; i++) {
        const Line line = lines_at(lines, i);
        found.parting = MAX(found.parting, line.blank_lines);
        if (i >= end || !is_caption(&line))
            continue;
        found.parting = is_plain_rule(line.folded) ? RULE : found.parting;
        found.has_title |= line_is_numbered_title(line.folded);
        found.has_text |= i < last && !line_is_hint(line.folded) && !is_bare_hand(line.folded);
    }
    return found;
}

typedef enum { SURELY_UP, SURELY_DOWN, LIKELY_DOWN, UNTOLD } Sign;

typedef struct {
    Sign sign;
    Surroundings before, after;
} Signs;

static Signs read_signs(Lines *lines, size_t from, size_t index, size_t next, bool titles_above) {
    Signs signs = {UNTOLD, survey(lines, from, index + 1, index),
                   survey(lines, index + 1, next, next)};
    const Surroundings before = signs.before;
    const Surroundings after = signs.after;
    const bool titles_tell = before.has_title != after.has_title;
    if (before.parting != after.parting && !(titles_tell && titles_above))
        signs.sign = before.parting < after.parting ? SURELY_UP : LIKELY_DOWN;
    else if (titles_tell && after.has_title)
        signs.sign = SURELY_UP;
    else if (titles_tell)
        signs.sign = titles_above ? SURELY_DOWN : LIKELY_DOWN;
    return signs;
}

// The first hand of that side from `from` to before `end`, or `end`.
static size_t find_hand(Lines *lines, const UpperRecord *upper, size_t from, size_t end,
                        Color slot) {
    for (; from < end; from++) {
        const Line line = lines_at(lines, from);
        const LineHands hands = line_hands(line.folded, line.kind);
        if (hands.certainty >= HAND_MENTIONED &&
            (hands.count > 1 || slot_of(&hands, upper->has_dark_marks) == slot))
            break;
    }
    return from;
}

// If the boards below have a hand each without this one, it is the upper board's.
static bool lower_has_own(Lines *lines, const UpperRecord *upper, size_t next, Color slot) {
    const size_t limit = next + MAX_LINES_AHEAD;
    for (int boards = 0; boards < MAX_BOARDS_AHEAD && next < limit; boards++) {
        const size_t from = board_end(lines, next);
        if (find_hand(lines, upper, next, from, slot) < from)
            return true;
        next = gap_end(lines, from - 1);
        const size_t hand = find_hand(lines, upper, from, next, slot);
        if (hand == next)
            return false;
        if (!line_is_of_board(lines_at(lines, next).kind) ||
            find_hand(lines, upper, hand + 1, next, slot) < next)
            return true;
        const Sign sign = read_signs(lines, from, hand, next, upper->has_numbered_title).sign;
        if (sign == SURELY_UP || sign == SURELY_DOWN ||
            (sign == LIKELY_DOWN && lines_at(lines, hand).kind == LINE_HAND))
            return sign == SURELY_UP;
    }
    return true;
}

static Belonging before_no_board(const UpperRecord *upper, const Line *line, size_t index,
                                 const LineHands *hands, HandCertainty held) {
    if (held < HAND_LABELLED)
        return GOES_UP;
    if (hands->certainty < HAND_LABELLED)
        return GOES_WITH_NEIGHBOURS;
    return line->after_blank || index > upper->end ? GOES_DOWN : GOES_UP;
}

// The upper record has a line for this hand already.
static Belonging when_held(const Line *line, const LineHands *hands, Color slot, Signs signs) {
    const bool heads_board = slot == GOTE && !signs.after.has_text;
    const bool is_nearer_upper = signs.before.parting < signs.after.parting;
    if (hands->certainty == HAND_LABELLED)
        return is_nearer_upper && !heads_board ? GOES_EITHER_WAY : GOES_DOWN;
    return is_nearer_upper && !line_is_numbered_title(line->folded) ? GOES_UP : GOES_DOWN;
}

// A hand between two boards, of which the upper may lack it.
typedef struct {
    Lines *lines;
    const UpperRecord *upper;
    size_t index, next;
    const LineHands *hands;
    Color slot;
    Signs signs;
} OpenHand;

// Where the line or what the upper record has is no sure hand, counting hands proves little.
static Belonging among_doubtful(const OpenHand *hand) {
    const bool is_mere_text =
        hand->slot == SENTE && !hand->hands->has_unknown_label && !hand->upper->held[SENTE];
    return is_mere_text && lower_has_own(hand->lines, hand->upper, hand->next, SENTE)
               ? GOES_UP
               : GOES_EITHER_WAY;
}

static Belonging by_count(const OpenHand *hand, const Line *line) {
    const Signs *signs = &hand->signs;
    const bool is_held = hand->upper->held[hand->slot] != HAND_ABSENT;
    if (find_hand(hand->lines, hand->upper, hand->index + 1, hand->next, hand->slot) < hand->next)
        return signs->before.has_title ? GOES_EITHER_WAY : GOES_UP;
    if (lower_has_own(hand->lines, hand->upper, hand->next, hand->slot)) {
        const bool is_sure =
            signs->sign == UNTOLD ? !is_held || !is_unowned(hand->hands) : line->kind != LINE_HAND;
        return is_sure ? GOES_UP : GOES_EITHER_WAY;
    }
    const bool is_above_board =
        hand->slot == GOTE && !hand->upper->has_sente_above && !signs->after.has_text;
    return signs->sign == LIKELY_DOWN || is_held || is_above_board ? GOES_DOWN : GOES_EITHER_WAY;
}

static Belonging when_open(const OpenHand *hand, const Line *line) {
    const Sign sign = hand->signs.sign;
    const HandCertainty held = hand->upper->held[hand->slot];
    const bool is_doubtful = hand->hands->certainty == HAND_DOUBTFUL;
    const bool is_below_board = sign == UNTOLD && hand->slot == SENTE &&
                                !hand->signs.before.has_text &&
                                (line->kind == LINE_HAND || line_is_hint(line->folded));
    if (sign == SURELY_UP || (is_below_board && !held))
        return GOES_UP;
    if (sign == SURELY_DOWN || (sign == LIKELY_DOWN && (held || is_doubtful)))
        return GOES_DOWN;
    return is_doubtful || held == HAND_DOUBTFUL ? among_doubtful(hand) : by_count(hand, line);
}

Belonging hand_belonging(Lines *lines, const UpperRecord *upper, size_t index, size_t next,
                         const LineHands *hands) {
    const Line line = lines_at(lines, index);
    const bool is_doubtful = hands->certainty == HAND_DOUBTFUL;
    const Color slot = is_doubtful && hands->may_be_defenders && upper->held[SENTE]
                           ? GOTE
                           : slot_of(hands, upper->has_dark_marks);
    const HandCertainty held = upper->held[slot];
    if (is_doubtful && held && (!hands->has_unknown_label || next == 0))
        return GOES_WITH_NEIGHBOURS;
    if (next == 0)
        return before_no_board(upper, &line, index, hands, held);
    const Signs signs = read_signs(lines, upper->end, index, next, upper->has_numbered_title);
    if (is_doubtful && held)
        return signs.sign == SURELY_UP ? GOES_WITH_NEIGHBOURS : GOES_DOWN;
    if (held == HAND_LABELLED || (held > HAND_DOUBTFUL && hands->certainty == HAND_MENTIONED))
        return when_held(&line, hands, slot, signs);
    return when_open(&(OpenHand){lines, upper, index, next, hands, slot, signs}, &line);
}

bool line_goes_up(Lines *lines, const UpperRecord *upper, size_t index, size_t next) {
    const Signs signs = read_signs(lines, upper->end, index, next, upper->has_numbered_title);
    return signs.sign == SURELY_UP || (signs.sign == UNTOLD && !signs.before.has_text);
}
