#include "search/length/best_line.h"

#include "rules/movegen.h"
#include "rules/setup.h"
#include "search/length/shorten.h"
#include "search/length/tie_break.h"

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
    LengthOracle *oracle;
    Orientation orientation;
    Standard standard;
} Presenter;

bool looks_composed(const Position *pos, Color attacker) {
    return pos->king[attacker] == NO_SQUARE && position_unused(pos) == 0;
}

// Where lengths are guessed, another check is taken only if it measures exactly the same.
static bool check_is_as_good(LengthOracle *oracle, const Position *pos, MoveList *list, Move check,
                             int length) {
    const Position *after = list_play(list, pos, check);
    return oracle_within(oracle, after, length - 1) &&
           (oracle_is_exact(oracle) || shortest_length(oracle, after, length - 1) == length - 1);
}

static Move main_check(const Presenter *presenter, const Position *pos, int length) {
    LengthOracle *oracle = presenter->oracle;
    MoveList *list = oracle_moves(oracle, pos);
    sort_checks(presenter->orientation, pos, length == 1, list->moves, list->count);
    Move best = !oracle_is_exact(oracle) && length > 3 ? best_move(oracle, pos, length) : NO_MOVE;
    for (int i = 0; i < list->count && best == NO_MOVE; i++)
        if (check_is_as_good(oracle, pos, list, list->moves[i], length))
            best = list->moves[i];
    if (best == NO_MOVE && !oracle_is_exact(oracle))
        best = best_move(oracle, pos, length);
    for (int i = 0; i < list->count && best != NO_MOVE; i++)
        if (custom_prefers(pos, list->moves[i], best) &&
            check_is_as_good(oracle, pos, list, list->moves[i], length))
            best = list->moves[i];
    oracle->top = (char *)list;
    oracle->gave_up |= best == NO_MOVE;
    return best;
}

// Does the reply, which leads to `after`, last from `least` to `length` plies?
static bool reply_lasts(LengthOracle *oracle, const Position *after, int least, int length) {
    return !oracle_within(oracle, after, least - 3) && oracle_within(oracle, after, length - 1);
}

static Move longest_defence(const Presenter *presenter, const Position *pos, int length) {
    LengthOracle *oracle = presenter->oracle;
    if (!oracle_is_exact(oracle))
        return best_move(oracle, pos, length);
    MoveList *list = oracle_moves(oracle, pos);
    sort_defences(presenter->orientation, pos, list->moves, list->count);
    Move best = NO_MOVE;
    for (int i = 0; i < list->count && best == NO_MOVE; i++)
        if (reply_lasts(oracle, list_play(list, pos, list->moves[i]), length, length))
            best = list->moves[i];
    oracle->top = (char *)list;
    oracle->gave_up |= best == NO_MOVE;
    return best;
}

static Move clean_move(const Presenter *presenter, const Position *pos, int bound, int least);

static bool is_clean(const Presenter *presenter, const Position *pos, int bound, int least) {
    return clean_move(presenter, pos, bound, least) != NO_MOVE;
}

// Does another check plainly mate too? At the last ply that is no flaw.
static bool has_dual(LengthOracle *oracle, const Position *pos, Move check, int length,
                     uint16_t effort) {
    OracleEntry *entry = oracle_entry(oracle, pos);
    if (entry->has_dual || entry->dual_effort >= effort)
        return entry->has_dual;
    MoveList *list = oracle_moves(oracle, pos);
    bool found = false;
    for (int i = 0; i < list->count && length > 1 && !found; i++) {
        const Position *after = list_play(list, pos, list->moves[i]);
        found = !is_same_idea(pos, list->moves[i], check) &&
                (oracle_glimpses_mate(oracle, after, ANY_PLIES, effort) ||
                 oracle_glimpses_mate(oracle, after, length + 1, effort / 4));
    }
    oracle->top = (char *)list;
    entry = oracle_entry(oracle, pos);
    entry->has_dual = found;
    entry->dual_effort = oracle->gave_up ? 0 : effort;
    return found;
}

static Move clean_check(const Presenter *presenter, const Position *pos, int length, int least) {
    LengthOracle *oracle = presenter->oracle;
    const Move check = main_check(presenter, pos, length);
    MoveList *list = oracle_moves(oracle, pos);
    const bool sole = presenter->standard == STANDARD_SOLE;
    const bool clean = check != NO_MOVE &&
                       !(sole && has_dual(oracle, pos, check, length, FLAW_EFFORT)) &&
                       is_clean(presenter, list_play(list, pos, check), length - 1, least - 1) &&
                       !(sole && has_dual(oracle, pos, check, length, SOLE_EFFORT));
    oracle->top = (char *)list;
    return clean ? check : NO_MOVE;
}

static Move clean_defence(const Presenter *presenter, const Position *pos, int length, int least) {
    LengthOracle *oracle = presenter->oracle;
    MoveList *list = oracle_moves(oracle, pos);
    sort_defences(presenter->orientation, pos, list->moves, list->count);
    Move best = NO_MOVE;
    // Where lengths are guessed, the defence that was measured comes first.
    for (int i = oracle_is_exact(oracle) ? 0 : -1; i < list->count && best == NO_MOVE; i++) {
        const Move reply = i < 0 ? best_move(oracle, pos, length) : list->moves[i];
        if (reply == NO_MOVE)
            continue;
        const Position *after = list_play(list, pos, reply);
        if (reply_lasts(oracle, after, least, length) &&
            is_clean(presenter, after, length - 1, least - 1))
            best = reply;
    }
    oracle->top = (char *)list;
    return best;
}

// Can the attacker mate as quickly without some piece of its hand?
static __attribute__((noinline)) bool has_surplus(LengthOracle *oracle, const Position *pos,
                                                  int bound) {
    return oracle_proof(oracle, pos, bound, oracle->scope).hand != pos->hand[oracle->attacker];
}

// The first move of a line of at least `least` plies that leaves the attacker nothing in hand,
// MOVE_PASS if that line is over, or NO_MOVE if there is none.
static Move clean_move(const Presenter *presenter, const Position *pos, int bound, int least) {
    LengthOracle *oracle = presenter->oracle;
    const Hand hand = pos->hand[oracle->attacker];
    OracleEntry *entry = oracle_entry(oracle, pos);
    if (least == entry->lines[presenter->standard].enough)
        return entry->lines[presenter->standard].first;
    if (least >= entry->lines[presenter->standard].too_many || hand_total(hand) > (bound + 1) / 2 ||
        oracle->gave_up)
        return NO_MOVE;
    if (!oracle_is_exact(oracle) && bound > 1 && has_surplus(oracle, pos, bound))
        return NO_MOVE;
    const int length = shortest_length(oracle, pos, bound);
    Move move = NO_MOVE;
    if (length < least || oracle->gave_up)
        move = NO_MOVE;
    else if (length == 0)
        move = hand == 0 ? MOVE_PASS : NO_MOVE;
    else if (pos->turn == oracle->attacker)
        move = clean_check(presenter, pos, length, least);
    else
        move = clean_defence(presenter, pos, length, least);
    if (oracle->gave_up)
        return NO_MOVE;
    entry = oracle_entry(oracle, pos);
    if (move == NO_MOVE) {
        entry->lines[presenter->standard].too_many = (int16_t)least;
    } else if (least >= 0) {
        entry->lines[presenter->standard].enough = (int16_t)least;
        entry->lines[presenter->standard].first = move;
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
    LengthOracle *oracle = presenter->oracle;
    Move line[MAX_PLIES];
    int plies = 0;
    for (int length = longest; length > 0 && !oracle->gave_up; plies++) {
        Move move = least == NO_MATE ? NO_MOVE : clean_move(presenter, &pos, length, least - plies);
        if (move == NO_MOVE)
            move = pos.turn == oracle->attacker ? main_check(presenter, &pos, length)
                                                : longest_defence(presenter, &pos, length);
        oracle->gave_up |= plies == MAX_PLIES || move == NO_MOVE;
        if (oracle->gave_up)
            break;
        line[plies] = move;
        const int next_bound = bound_after(oracle, &pos, move, length);
        position_play(&pos, move);
        length = shortest_length(oracle, &pos, next_bound);
    }
    if (oracle->gave_up)
        return;
    memcpy(solution->line, line, (size_t)plies * sizeof *line);
    solution->plies = plies;
    solution->longest = MAX(longest, plies);
    solution->spare = pos.hand[oracle->attacker];
}

static bool allows_long_variation(const LengthOracle *oracle, const Position *pos) {
    return oracle->scope != SCOPE_STRICT && looks_composed(pos, oracle->attacker);
}

void present_line(LengthOracle *oracle, const Position *pos, int bound, Solution *solution) {
    const Presenter presenter = {oracle, orientation_of(pos, oracle->attacker), STANDARD_CLEAN};
    const int longest = shortest_length(oracle, pos, bound);
    const int excess = allows_long_variation(oracle, pos) ? CLEAN_EXCESS : 0;
    const int least = longest_clean_line(&presenter, pos, longest, MAX(longest - excess, 0));
    write_line(&presenter, *pos, longest, least, solution);
}

int count_flaws(LengthOracle *oracle, const Position *start, const Solution *solution) {
    Position pos = *start;
    int flaws = hand_total(solution->spare);
    for (int ply = 0; ply < solution->plies && flaws < MOST_FLAWS; ply++) {
        if (pos.turn == oracle->attacker)
            flaws +=
                has_dual(oracle, &pos, solution->line[ply], solution->longest - ply, FLAW_EFFORT);
        position_play(&pos, solution->line[ply]);
    }
    return MIN(flaws, MOST_FLAWS);
}

void prefer_sole_line(LengthOracle *oracle, const Position *pos, int bound, int flaws,
                      Solution *solution) {
    // A composer's own line often has one flaw, but seldom more.
    static const int EXCESS_FOR_FLAWS[MOST_FLAWS + 1] = {0, 2, 8, 16};
    const int excess = EXCESS_FOR_FLAWS[flaws];
    const Presenter presenter = {oracle, orientation_of(pos, oracle->attacker), STANDARD_SOLE};
    const int longest = shortest_length(oracle, pos, bound);
    const int least =
        longest_clean_line(&presenter, pos, longest, MAX(longest - excess, SOLE_PLIES));
    if (least != NO_MATE)
        write_line(&presenter, *pos, longest, least, solution);
}
