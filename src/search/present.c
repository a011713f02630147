#include "search/present.h"

#include "rules/movegen.h"
#include "rules/setup.h"
#include "search/custom.h"
#include "search/shorten.h"

#include <string.h>

enum {
    CLEAN_EXCESS = 4, // plies given up for a line that leaves no spare piece (変長)
    // Nodes for each other check: a glance to doubt a line, a long look to trust another.
    FLAW_EFFORT = 250,
    SOLE_EFFORT = 2000,
};

// What a line must be to pass for the composer's.
typedef enum {
    STANDARD_SOLE,  // clean, and the attacker has no other way at any turn but the last
    STANDARD_CLEAN, // it leaves the attacker nothing in hand
} Standard;

typedef struct {
    Gauge *gauge;
    Outlook outlook;
    Standard standard;
} Presenter;

bool looks_composed(const Position *pos, Color attacker) {
    return pos->king[attacker] == NO_SQUARE && position_unused(pos) == 0;
}

// Where lengths are guessed, another check is taken only if it measures exactly the same.
static bool check_is_as_good(Gauge *gauge, const Position *pos, Level *level, Move check,
                             int length) {
    const Position *after = level_play(level, pos, check);
    return gauge_within(gauge, after, length - 1) &&
           (gauge_is_exact(gauge) || shortest_length(gauge, after, length - 1) == length - 1);
}

static Move main_check(const Presenter *presenter, const Position *pos, int length) {
    Gauge *gauge = presenter->gauge;
    Level *level = gauge_level(gauge, pos);
    sort_checks(presenter->outlook, pos, length == 1, level->moves, level->count);
    Move best = !gauge_is_exact(gauge) && length > 3 ? best_move(gauge, pos, length) : NO_MOVE;
    for (int i = 0; i < level->count && best == NO_MOVE; i++)
        if (check_is_as_good(gauge, pos, level, level->moves[i], length))
            best = level->moves[i];
    if (best == NO_MOVE && !gauge_is_exact(gauge))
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
    if (!gauge_is_exact(gauge))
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

// Does another check plainly mate too? At the last ply that is no flaw.
static bool has_dual(Gauge *gauge, const Position *pos, Move check, int length, uint16_t effort) {
    Note *note = gauge_note(gauge, pos);
    if (note->has_dual || note->dual_effort >= effort)
        return note->has_dual;
    Level *level = gauge_level(gauge, pos);
    bool found = false;
    for (int i = 0; i < level->count && length > 1 && !found; i++) {
        const Position *after = level_play(level, pos, level->moves[i]);
        found = !is_same_idea(pos, level->moves[i], check) &&
                (gauge_glimpses_mate(gauge, after, ANY_PLIES, effort) ||
                 gauge_glimpses_mate(gauge, after, length + 1, effort / 4));
    }
    gauge->top = (char *)level;
    note = gauge_note(gauge, pos);
    note->has_dual = found;
    note->dual_effort = gauge->gave_up ? 0 : effort;
    return found;
}

static Move clean_check(const Presenter *presenter, const Position *pos, int length, int least) {
    Gauge *gauge = presenter->gauge;
    const Move check = main_check(presenter, pos, length);
    Level *level = gauge_level(gauge, pos);
    const bool sole = presenter->standard == STANDARD_SOLE;
    const bool clean = check != NO_MOVE &&
                       !(sole && has_dual(gauge, pos, check, length, FLAW_EFFORT)) &&
                       is_clean(presenter, level_play(level, pos, check), length - 1, least - 1) &&
                       !(sole && has_dual(gauge, pos, check, length, SOLE_EFFORT));
    gauge->top = (char *)level;
    return clean ? check : NO_MOVE;
}

static Move clean_defence(const Presenter *presenter, const Position *pos, int length, int least) {
    Gauge *gauge = presenter->gauge;
    Level *level = gauge_level(gauge, pos);
    sort_defences(presenter->outlook, pos, level->moves, level->count);
    Move best = NO_MOVE;
    // Where lengths are guessed, the defence that was measured comes first.
    for (int i = gauge_is_exact(gauge) ? 0 : -1; i < level->count && best == NO_MOVE; i++) {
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
    if (least == note->lines[presenter->standard].enough)
        return note->lines[presenter->standard].first;
    if (least >= note->lines[presenter->standard].too_many || hand_total(hand) > (bound + 1) / 2 ||
        gauge->gave_up)
        return NO_MOVE;
    if (!gauge_is_exact(gauge) && bound > 1 && has_surplus(gauge, pos, bound))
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
        note->lines[presenter->standard].too_many = (int16_t)least;
    } else if (least >= 0) {
        note->lines[presenter->standard].enough = (int16_t)least;
        note->lines[presenter->standard].first = move;
    }
    return move;
}

// The length of the longest line that meets the presenter's standard, or NO_MATE.
static int longest_clean_line(const Presenter *presenter, const Position *pos, int longest,
                              int shortest) {
    for (int least = longest; least >= shortest; least -= 2)
        if (is_clean(presenter, pos, longest, least))
            return least;
    return NO_MATE;
}

// Plays out a line of `least` plies that meets the standard, or with NO_MATE a longest line.
static void write_line(const Presenter *presenter, Position pos, int longest, int least,
                       Solution *solution) {
    Gauge *gauge = presenter->gauge;
    Move line[MAX_PLIES];
    int plies = 0;
    for (int length = longest; length > 0 && !gauge->gave_up; plies++) {
        Move move = least == NO_MATE ? NO_MOVE : clean_move(presenter, &pos, length, least - plies);
        if (move == NO_MOVE)
            move = pos.turn == gauge->attacker ? main_check(presenter, &pos, length)
                                               : longest_defence(presenter, &pos, length);
        gauge->gave_up |= plies == MAX_PLIES || move == NO_MOVE;
        if (gauge->gave_up)
            break;
        line[plies] = move;
        const int next_bound = bound_after(gauge, &pos, move, length);
        position_play(&pos, move);
        length = shortest_length(gauge, &pos, next_bound);
    }
    if (gauge->gave_up)
        return;
    memcpy(solution->line, line, (size_t)plies * sizeof *line);
    solution->plies = plies;
    solution->longest = MAX(longest, plies);
    solution->spare = pos.hand[gauge->attacker];
}

static bool allows_long_variation(const Gauge *gauge, const Position *pos) {
    return gauge->scope != SCOPE_STRICT && looks_composed(pos, gauge->attacker);
}

void present_line(Gauge *gauge, const Position *pos, int bound, Solution *solution) {
    const Presenter presenter = {gauge, outlook_of(pos, gauge->attacker), STANDARD_CLEAN};
    const int longest = shortest_length(gauge, pos, bound);
    const int excess = allows_long_variation(gauge, pos) ? CLEAN_EXCESS : 0;
    const int least = longest_clean_line(&presenter, pos, longest, MAX(longest - excess, 0));
    write_line(&presenter, *pos, longest, least, solution);
}

int count_flaws(Gauge *gauge, const Position *start, const Solution *solution) {
    Position pos = *start;
    int flaws = hand_total(solution->spare);
    for (int ply = 0; ply < solution->plies && flaws < MOST_FLAWS; ply++) {
        if (pos.turn == gauge->attacker)
            flaws +=
                has_dual(gauge, &pos, solution->line[ply], solution->longest - ply, FLAW_EFFORT);
        position_play(&pos, solution->line[ply]);
    }
    return MIN(flaws, MOST_FLAWS);
}

void prefer_sole_line(Gauge *gauge, const Position *pos, int bound, int flaws, Solution *solution) {
    // A composer's own line often has one flaw, but seldom more.
    static const int EXCESS_FOR_FLAWS[MOST_FLAWS + 1] = {0, 2, 8, 16};
    const int excess = EXCESS_FOR_FLAWS[flaws];
    const Presenter presenter = {gauge, outlook_of(pos, gauge->attacker), STANDARD_SOLE};
    const int longest = shortest_length(gauge, pos, bound);
    const int least =
        longest_clean_line(&presenter, pos, longest, MAX(longest - excess, SOLE_PLIES));
    if (least != NO_MATE)
        write_line(&presenter, *pos, longest, least, solution);
}
