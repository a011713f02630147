#include "format/diagram/board_hands.h"

#include "format/diagram/piece_list.h"
#include "format/notation/notation.h"
#include "format/text/text.h"
#include "rules/setup.h"

enum { MAX_HAND_LINES = 32 };

typedef struct {
    HandLine hand;
    HandCertainty certainty;
    bool may_be_defenders;
    size_t index;
    int place; // the side on whose half it stands, or NO_COLOR
} Candidate;

typedef struct {
    const KifLayout *layout;
    BoardHands *hands;
    Candidate candidates[MAX_HAND_LINES];
    int count;
    bool is_turned;
} Search;

static bool refuse(const Search *search, size_t index, const char *why) {
    const Line line = layout_line(search->layout, index);
    return ERROR_SET_TERMS(search->layout->builder->error, "\"%s\" %s",
                           text_excerpt(line.text, line.length).text, _(why));
}

// A hand goes with the list before it. One that ends both sides' lists is anyone's.
static int place_in_list(const KifLayout *layout, size_t index, const char *value) {
    const Line line = lines_at(layout->lines, index);
    PieceList list = {.side = NO_COLOR};
    for (size_t i = layout->first_list; i <= index; i++) {
        const Line earlier = lines_at(layout->lines, i);
        char part[4 * MAX_CAPTION_BYTES];
        const size_t length = i < index ? strlen(earlier.folded) : (size_t)(value - line.folded);
        if (earlier.kind == LINE_PIECES && text_fold(earlier.folded, length, part, sizeof part))
            piece_list_glance(&list, part);
    }
    return list.side;
}

static int place_of(const Search *search, size_t index, const HandLine *hand) {
    if (layout_is_list(search->layout))
        return place_in_list(search->layout, index, hand->value);
    if (search->is_turned)
        return NO_COLOR;
    return index <= search->layout->first_row ? GOTE : SENTE;
}

// Comments on moves are no part of the position.
static bool gather(Search *search, bool own_lines) {
    const KifLayout *layout = search->layout;
    for (size_t i = 0; i < layout->count; i++) {
        const Line line = layout_line(layout, i);
        const bool is_own =
            line.kind == LINE_HAND || line.kind == LINE_ROW || line.kind == LINE_PIECES;
        if (is_own != own_lines || (!is_own && i > layout->first_move))
            continue;
        const LineHands found = line_hands(line.folded, line.kind);
        if (found.count > 2)
            return error_set(layout->builder->error, "the line has more than two hands");
        for (int part = 0; part < found.count; part++) {
            if (search->count == MAX_HAND_LINES)
                return error_set(layout->builder->error, "more than %d lines could give a hand",
                                 MAX_HAND_LINES);
            HandLine hand = found.hands[part];
            if (hand.owner.may_be_bullet && !layout->board.has_dark_gote && found.count == 1)
                hand.owner.color = NO_COLOR;
            search->candidates[search->count++] =
                (Candidate){hand, found.certainty, found.may_be_defenders, i,
                            hand.value ? place_of(search, i, &hand) : NO_COLOR};
        }
    }
    return true;
}

// The pieces may run on to the lines below, or stand there alone under the word.
static bool copy_value(const Search *search, const Candidate *candidate, GivenHand *given) {
    const KifLayout *layout = search->layout;
    *given = (GivenHand){HAND_BLANK, candidate->certainty, candidate->index};
    const char *value = candidate->hand.value;
    size_t used = 0;
    for (size_t next = candidate->index + 1;; next++) {
        const size_t length = hand_value_length(value);
        if (used == 0 && hand_value_is_rest(value)) {
            given->statement = HAND_REST;
            return true;
        }
        if (used + length + 2 > sizeof given->pieces)
            return error_set(layout->builder->error, "the hand is too long");
        memcpy(given->pieces + used, value, length);
        used += length;
        given->statement = used > 0 ? HAND_LISTED : HAND_BLANK;
        if (next == layout->count || !ends_phrase(value + length) ||
            lines_at(layout->lines, next).kind != LINE_MORE_HAND)
            return true;
        value = lines_at(layout->lines, next).folded;
        if (used > 0)
            given->pieces[used++] = ' ';
    }
}

static bool says_the_same(const GivenHand *a, const GivenHand *b) {
    Hand pieces[2] = {0, 0};
    return a->statement == b->statement && hand_parse_any_game(a->pieces, &pieces[0]) &&
           hand_parse_any_game(b->pieces, &pieces[1]) && pieces[0] == pieces[1];
}

static bool give(Search *search, const Candidate *candidate, Color color) {
    const KifLayout *layout = search->layout;
    GivenHand *earlier = &search->hands->of[color];
    GivenHand given;
    layout_line(layout, candidate->index);
    if (!copy_value(search, candidate, &given))
        return false;
    if (earlier->statement == HAND_UNSAID ||
        (earlier->statement == HAND_BLANK && given.certainty < earlier->certainty))
        *earlier = given;
    else if (!says_the_same(earlier, &given))
        return ERROR_SET_TERMS(layout->builder->error,
                               "a second line for %s's hand, which is in line %ld",
                               side_term(color), lines_at(layout->lines, earlier->index).number);
    return true;
}

static bool give_owned(Search *search, HandCertainty certainty) {
    for (int i = 0; i < search->count; i++) {
        const Candidate *candidate = &search->candidates[i];
        const Owner *owner = &candidate->hand.owner;
        if (candidate->certainty == certainty && owner->color != NO_COLOR &&
            !give(search, candidate, owner_color(owner, search->hands->attacker)))
            return false;
    }
    return true;
}

static bool is_unowned(const Candidate *candidate, HandCertainty certainty) {
    return candidate->certainty == certainty && candidate->hand.owner.color == NO_COLOR;
}

// The rest is the defender's, and one hand the attacker's wherever it stands. Two go by place.
static bool give_unowned(Search *search, HandCertainty certainty) {
    const BoardHands *hands = search->hands;
    const Color attacker = hands->attacker;
    int count = 0;
    for (int i = 0; i < search->count; i++)
        count += is_unowned(&search->candidates[i], certainty) &&
                 !hand_value_is_rest(search->candidates[i].hand.value);
    const GivenHand *attackers = &hands->of[attacker];
    const bool is_taken = attackers->certainty == HAND_LABELLED ||
                          (attackers->statement &&
                           lines_at(search->layout->lines, attackers->index).kind == LINE_HAND);
    const bool goes_by_place = certainty == HAND_LABELLED && (count > 1 || is_taken);
    for (int i = 0; i < search->count; i++) {
        const Candidate *candidate = &search->candidates[i];
        if (!is_unowned(candidate, certainty))
            continue;
        int color = goes_by_place ? candidate->place : (int)attacker;
        if (hand_value_is_rest(candidate->hand.value))
            color = (int)opponent(attacker);
        if (color == NO_COLOR)
            return refuse(search, candidate->index, N_("could be either side's hand: add ▲ or ▽"));
        if (!give(search, candidate, (Color)color))
            return false;
    }
    return true;
}

// Nothing but pieces, a blank line below a hand.
static bool may_run_on(const KifLayout *layout, size_t index) {
    const LineKind above = lines_at(layout->lines, index - (index > 0)).kind;
    const Line line = lines_at(layout->lines, index);
    return (above == LINE_HAND || above == LINE_MORE_HAND) && line.kind == LINE_TEXT &&
           is_bare_hand(line.folded);
}

static bool check_doubtful(Search *search, const Candidate *candidate) {
    const BoardHands *hands = search->hands;
    const Owner *owner = &candidate->hand.owner;
    const Color color =
        owner->color != NO_COLOR ? owner_color(owner, hands->attacker) : hands->attacker;
    if (hands->of[color].statement > HAND_BLANK && !may_run_on(search->layout, candidate->index) &&
        (!candidate->may_be_defenders || hands->of[opponent(color)].statement > HAND_BLANK))
        return true;
    GivenHand given;
    layout_line(search->layout, candidate->index);
    if (candidate->hand.value && copy_value(search, candidate, &given) &&
        !hand_parse(rules_of(GAME_SHOGI), given.pieces, &(Hand){0}, search->layout->builder->error))
        return false;
    return refuse(
        search, candidate->index,
        N_("could be a hand: if it is, write it as ▲持駒:… or ▽持駒:…, and if not, add such "
           "a line for each side"));
}

static bool check_disputes(const Search *search, bool has_both) {
    const KifLayout *layout = search->layout;
    for (size_t i = 0; i < layout->count; i++) {
        const Line line = lines_at(layout->lines, i);
        const bool is_that_line = line.disputed_line == line.number;
        if (!line.disputed_line || (has_both && !(is_that_line && line.kind == LINE_HAND)))
            continue;
        layout->builder->line = line.disputed_line;
        return error_set(layout->builder->error,
                         "the hand could be that of the board above it or of the one below: part "
                         "the problems by a blank line or a numbered title");
    }
    return true;
}

// With one king the side that lacks it attacks; with two, the side to move.
static Color attacker_of(const KifLayout *layout, int turn) {
    const ReadOptions *options = &layout->builder->options;
    const Grid *grid = layout_is_list(layout) ? &layout->listed : &layout->board.grid;
    if (grid_has_king(grid, SENTE) != grid_has_king(grid, GOTE))
        return grid_has_king(grid, SENTE) ? GOTE : SENTE;
    if (options->has_attacker || layout_is_list(layout))
        return layout_is_list(layout) ? SENTE : options->attacker;
    if (turn == NO_COLOR)
        return options->has_turn ? options->turn : SENTE;
    return (Color)turn;
}

bool board_hands_find(const KifLayout *layout, int turn, bool is_turned, BoardHands *hands) {
    Search search = {layout, hands, .is_turned = is_turned};
    hands->attacker = attacker_of(layout, turn);
    if (!gather(&search, true))
        return false;
    if (!give_owned(&search, HAND_LABELLED))
        return false;
    const bool has_both = hands->of[SENTE].statement && hands->of[GOTE].statement;
    if (!check_disputes(&search, has_both))
        return false;
    if (has_both && hands->of[hands->attacker].statement != HAND_BLANK)
        return give_unowned(&search, HAND_LABELLED);
    if (!gather(&search, false) || !give_owned(&search, HAND_MENTIONED) ||
        !give_unowned(&search, HAND_LABELLED) || !give_unowned(&search, HAND_MENTIONED))
        return false;
    for (int i = 0; i < search.count; i++)
        if (search.candidates[i].certainty == HAND_DOUBTFUL &&
            !check_doubtful(&search, &search.candidates[i]))
            return false;
    return true;
}

bool board_hands_use(const BoardHands *hands, size_t index) {
    return (hands->of[SENTE].statement && hands->of[SENTE].index == index) ||
           (hands->of[GOTE].statement && hands->of[GOTE].index == index);
}

bool board_hands_read(const KifLayout *layout, const BoardHands *hands, Position *pos,
                      StartFacts *facts) {
    for (Color color = SENTE; color <= GOTE; color++) {
        const GivenHand *given = &hands->of[color];
        facts->hand_unsaid[color] = given->statement == HAND_UNSAID;
        facts->hand_blank[color] = given->statement == HAND_BLANK;
        facts->takes_rest[color] = given->statement == HAND_REST;
        if (given->statement != HAND_LISTED)
            continue;
        layout_line(layout, given->index);
        if (!hand_parse(pos->rules, given->pieces, &pos->hand[color], layout->builder->error))
            return false;
    }
    return true;
}

bool refuse_hands(const KifLayout *layout) {
    for (size_t i = 0; i < layout->count; i++) {
        const Line line = lines_at(layout->lines, i);
        if (line.kind != LINE_HAND)
            continue;
        const LineHands found = line_hands(line.folded, line.kind);
        if (found.certainty == HAND_LABELLED && !found.hands[0].may_be_name) {
            layout_line(layout, i);
            return error_set(layout->builder->error, "there is a hand (持駒) but no board");
        }
    }
    return true;
}
