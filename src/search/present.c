#include "search/present.h"

#include "rules/movegen.h"
#include "rules/setup.h"
#include "search/custom.h"
#include "search/shorten.h"

#include <string.h>

typedef struct {
    Gauge *gauge;
    Outlook outlook;
} Presenter;

bool looks_composed(const Position *pos, Color attacker) {
    return pos->king[attacker] == NO_SQUARE && position_unused(pos) == 0;
}

// Where lengths are guessed, another check is taken only if it measures exactly the same.
static bool check_is_as_good(Gauge *gauge, const Position *pos, Level *level, Move check,
                             int length) {
    const Position *after = level_play(level, pos, check);
    return gauge_within(gauge, after, length - 1) &&
           (gauge->effort == 0 || shortest_length(gauge, after, length - 1) == length - 1);
}

static Move main_check(const Presenter *presenter, const Position *pos, int length) {
    Gauge *gauge = presenter->gauge;
    Level *level = gauge_level(gauge, pos);
    sort_checks(presenter->outlook, pos, length == 1, level->moves, level->count);
    Move best = gauge->effort > 0 && length > 3 ? best_move(gauge, pos, length) : NO_MOVE;
    for (int i = 0; i < level->count && best == NO_MOVE; i++)
        if (check_is_as_good(gauge, pos, level, level->moves[i], length))
            best = level->moves[i];
    if (best == NO_MOVE && gauge->effort > 0)
        best = best_move(gauge, pos, length);
    for (int i = 0; i < level->count && best != NO_MOVE; i++)
        if (custom_prefers(pos, level->moves[i], best) &&
            check_is_as_good(gauge, pos, level, level->moves[i], length))
            best = level->moves[i];
    gauge->top = (char *)level;
    gauge->gave_up |= best == NO_MOVE;
    return best;
}

// Does the reply, which leads to `after`, last from `least` to `length` plies?
static bool reply_lasts(Gauge *gauge, const Position *after, int least, int length) {
    return !gauge_within(gauge, after, least - 3) && gauge_within(gauge, after, length - 1);
}

static Move longest_defence(const Presenter *presenter, const Position *pos, int length) {
    Gauge *gauge = presenter->gauge;
    if (gauge->effort > 0)
        return best_move(gauge, pos, length);
    Level *level = gauge_level(gauge, pos);
    sort_defences(presenter->outlook, pos, level->moves, level->count);
    Move best = NO_MOVE;
    for (int i = 0; i < level->count && best == NO_MOVE; i++)
        if (reply_lasts(gauge, level_play(level, pos, level->moves[i]), length, length))
            best = level->moves[i];
    gauge->top = (char *)level;
    gauge->gave_up |= best == NO_MOVE;
    return best;
}

static Move clean_move(const Presenter *presenter, const Position *pos, int bound, int least);

static bool is_clean(const Presenter *presenter, const Position *pos, int bound, int least) {
    return clean_move(presenter, pos, bound, least) != NO_MOVE;
}

static Move clean_check(const Presenter *presenter, const Position *pos, int length, int least) {
    Gauge *gauge = presenter->gauge;
    const Move check = main_check(presenter, pos, length);
    Level *level = gauge_level(gauge, pos);
    const bool clean = check != NO_MOVE &&
                       is_clean(presenter, level_play(level, pos, check), length - 1, least - 1);
    gauge->top = (char *)level;
    return clean ? check : NO_MOVE;
}

static Move clean_defence(const Presenter *presenter, const Position *pos, int length, int least) {
    Gauge *gauge = presenter->gauge;
    Level *level = gauge_level(gauge, pos);
    sort_defences(presenter->outlook, pos, level->moves, level->count);
    Move best = NO_MOVE;
    // Where lengths are guessed, the defence that was measured comes first.
    for (int i = gauge->effort > 0 ? -1 : 0; i < level->count && best == NO_MOVE; i++) {
        const Move reply = i < 0 ? best_move(gauge, pos, length) : level->moves[i];
        if (reply == NO_MOVE)
            continue;
        const Position *after = level_play(level, pos, reply);
        if (reply_lasts(gauge, after, least, length) &&
            is_clean(presenter, after, length - 1, least - 1))
            best = reply;
    }
    gauge->top = (char *)level;
    return best;
}

// Can the attacker mate as quickly without some piece of its hand?
static __attribute__((noinline)) bool has_surplus(Gauge *gauge, const Position *pos, int bound) {
    return gauge_proof(gauge, pos, bound, gauge->scope).hand != pos->hand[gauge->attacker];
}

// The first move of a line of at least `least` plies that leaves the attacker nothing in hand,
// MOVE_PASS if that line is over, or NO_MOVE if there is none.
static Move clean_move(const Presenter *presenter, const Position *pos, int bound, int least) {
    Gauge *gauge = presenter->gauge;
    const Hand hand = pos->hand[gauge->attacker];
    Note *note = gauge_note(gauge, pos);
    if (least == note->clean_plies)
        return note->clean_move;
    if (least >= note->unclean || hand_total(hand) > (bound + 1) / 2 || gauge->gave_up)
        return NO_MOVE;
    if (P[41] && gauge->effort > 0 && bound > 1 && has_surplus(gauge, pos, bound))
        return NO_MOVE;
    const int length = shortest_length(gauge, pos, bound);
    Move move = NO_MOVE;
    if (length < least || gauge->gave_up)
        move = NO_MOVE;
    else if (length == 0)
        move = hand == 0 ? MOVE_PASS : NO_MOVE;
    else if (pos->turn == gauge->attacker)
        move = clean_check(presenter, pos, length, least);
    else
        move = clean_defence(presenter, pos, length, least);
    if (gauge->gave_up)
        return NO_MOVE;
    note = gauge_note(gauge, pos);
    if (move == NO_MOVE) {
        note->unclean = (int16_t)least;
    } else if (least >= 0) {
        note->clean_plies = (int16_t)least;
        note->clean_move = move;
    }
    return move;
}

void present_line(Gauge *gauge, const Position *pos, int bound, int excess, Solution *solution) {
    const Presenter presenter = {gauge, outlook_of(pos, gauge->attacker)};
    const int longest = shortest_length(gauge, pos, bound);
    int least = longest;
    while (least >= MAX(longest - excess, 0) && !is_clean(&presenter, pos, longest, least))
        least -= 2;
    const bool clean = least >= MAX(longest - excess, 0);

    Position now = *pos;
    Move line[MAX_PLIES];
    int plies = 0;
    for (int length = longest; length > 0 && !gauge->gave_up; plies++) {
        Move move = clean ? clean_move(&presenter, &now, length, least - plies) : NO_MOVE;
        if (move == NO_MOVE)
            move = now.turn == gauge->attacker ? main_check(&presenter, &now, length)
                                               : longest_defence(&presenter, &now, length);
        gauge->gave_up |= plies == MAX_PLIES || move == NO_MOVE;
        if (gauge->gave_up)
            break;
        line[plies] = move;
        const int next_bound = bound_after(gauge, &now, move, length);
        position_play(&now, move);
        length = shortest_length(gauge, &now, next_bound);
    }
    if (gauge->gave_up)
        return;
    memcpy(solution->line, line, (size_t)plies * sizeof *line);
    solution->plies = plies;
    solution->longest = MAX(longest, plies);
    solution->spare = now.hand[gauge->attacker];
}
