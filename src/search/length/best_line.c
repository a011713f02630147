#include "search/length/best_line.h"

#include "rules/movegen.h"
#include "rules/setup.h"
#include "search/length/shorten.h"
#include "search/length/tie_break.h"

#include <string.h>

enum {
    GUESSED_TIE_PLIES = 30, // guessed lengths above this are too rough to call two replies equal
    ATTEMPTS = 6,
};

typedef struct {
    LengthOracle *oracle;
    Orientation orientation;
    bool is_thorough; // in looking for a clean line
} Chooser;

// What is asked of a line: its length, and whether it must be clean, that is, use up the attacker's
// hand. Only a clean line may be shorter than the longest.
typedef struct {
    bool clean;
    int least;
} Demand;

typedef struct {
    int plies;
    Hand spare;
    int tie_count;
    Tie ties[MAX_TIES];
    Move moves[MAX_PLIES];
} PlayedLine;

bool looks_composed(const Position *pos, Color attacker) {
    return pos->king[attacker] == NO_SQUARE && position_unused(pos) == 0;
}

static Move clean_move(const Chooser *chooser, const Position *pos, int bound, Demand demand);

// `after` is one ply on from a position of this length, of which the demand is made.
static bool meets(const Chooser *chooser, const Position *after, int length, Demand demand) {
    demand.least--;
    return !demand.clean || clean_move(chooser, after, length - 1, demand) != NO_MOVE;
}

// Where lengths are guessed, another check is taken only if it measures exactly the same.
static bool is_quickest(LengthOracle *oracle, const Position *after, int length) {
    return oracle_within(oracle, after, length - 1) &&
           (oracle_is_exact(oracle) ||
            length_above(oracle, after, length - 1, length - 3) == length - 1);
}

static bool check_serves(const Chooser *chooser, const Position *after, int length, Demand demand) {
    return is_quickest(chooser->oracle, after, length) && meets(chooser, after, length, demand);
}

// The first quickest check, in the tie-break order, that meets the demand.
static Move choose_check(const Chooser *chooser, const Position *pos, int length, Demand demand) {
    LengthOracle *oracle = chooser->oracle;
    MoveList *list = oracle_moves(oracle, pos);
    sort_checks(chooser->orientation, pos, length == 1, list->moves, list->count);
    if (length > 3)
        canonical_check_first(&oracle->canonical, pos, list->moves, list->count);
    // Where lengths are guessed, the check that was measured saves asking about the others.
    const Move measured = oracle_is_exact(oracle) ? NO_MOVE : best_move(oracle, pos, length);
    Move best = NO_MOVE;
    if (measured != NO_MOVE && length > 3 &&
        meets(chooser, list_play(list, pos, measured), length, demand))
        best = measured;
    for (int i = 0; i < list->count && best == NO_MOVE; i++) {
        const Move check = list->moves[i];
        const Position *after = list_play(list, pos, check);
        if (check == measured ? meets(chooser, after, length, demand)
                              : check_serves(chooser, after, length, demand))
            best = check;
    }
    for (int i = 0; i < list->count && best != NO_MOVE; i++)
        if (custom_prefers(pos, list->moves[i], best) &&
            check_serves(chooser, list_play(list, pos, list->moves[i]), length, demand))
            best = list->moves[i];
    oracle->top = (char *)list;
    return best;
}

// A reply that outlasts the position's length is a futile block.
static bool reply_serves(const Chooser *chooser, const Position *after, int length, Demand demand) {
    LengthOracle *oracle = chooser->oracle;
    return !oracle_within(oracle, after, (demand.clean ? demand.least : length) - 3) &&
           oracle_within(oracle, after, length - 1) && meets(chooser, after, length, demand);
}

// The first reply, in the tie-break order, that meets the demand or is a longest one.
static Move choose_reply(const Chooser *chooser, const Position *pos, int length, Demand demand) {
    LengthOracle *oracle = chooser->oracle;
    // Where lengths are guessed, the reply that was measured comes first.
    const Move measured = oracle_is_exact(oracle) ? NO_MOVE : best_move(oracle, pos, length);
    if (measured != NO_MOVE && !demand.clean)
        return measured;
    MoveList *list = oracle_moves(oracle, pos);
    sort_defences(chooser->orientation, pos, list->moves, list->count);
    Move best = NO_MOVE;
    for (int i = measured == NO_MOVE ? 0 : -1; i < list->count && best == NO_MOVE; i++) {
        const Move reply = i < 0 ? measured : list->moves[i];
        if (reply_serves(chooser, list_play(list, pos, reply), length, demand))
            best = reply;
    }
    oracle->top = (char *)list;
    return best;
}

static Move choose_move(const Chooser *chooser, const Position *pos, int length, Demand demand) {
    return (pos->turn == chooser->oracle->attacker ? choose_check : choose_reply)(chooser, pos,
                                                                                  length, demand);
}

// Can the attacker mate as quickly without some piece of its hand?
static __attribute__((noinline)) bool has_surplus(LengthOracle *oracle, const Position *pos,
                                                  int bound) {
    return oracle_proof(oracle, pos, bound, oracle->counting).hand != pos->hand[oracle->attacker];
}

// The first move of a clean line that meets the demand, MOVE_PASS if that line is over, or NO_MOVE
// if there is none.
static Move clean_move(const Chooser *chooser, const Position *pos, int bound, Demand demand) {
    LengthOracle *oracle = chooser->oracle;
    const Hand hand = pos->hand[oracle->attacker];
    OracleEntry *entry = oracle_entry(oracle, pos);
    if (demand.least == entry->clean.enough)
        return entry->clean.first;
    const bool is_refuted =
        demand.least >= entry->clean.too_many && !(chooser->is_thorough && entry->clean.is_guess);
    if (is_refuted || hand_total(hand) > (bound + 1) / 2 || oracle->gave_up)
        return NO_MOVE;
    // This is a guess, since another mate might use the piece.
    if (!chooser->is_thorough && bound > 1 && has_surplus(oracle, pos, bound))
        return NO_MOVE;
    const int length = length_above(oracle, pos, bound, demand.least - 2);
    Move move = NO_MOVE;
    if (length == 0 && demand.least <= 0)
        move = hand == 0 ? MOVE_PASS : NO_MOVE;
    else if (length >= demand.least && !oracle->gave_up)
        move = choose_move(chooser, pos, length, demand);
    if (oracle->gave_up)
        return NO_MOVE;
    entry = oracle_entry(oracle, pos);
    if (move == NO_MOVE) {
        entry->clean.too_many = (int16_t)demand.least;
        entry->clean.is_guess = !chooser->is_thorough;
    } else if (demand.least >= 0) {
        entry->clean.enough = (int16_t)demand.least;
        entry->clean.first = move;
    }
    return move;
}

// Notes the other replies that could end as cleanly as the `chosen` one.
static void add_ties(const Chooser *chooser, const Position *pos, int length, Demand demand,
                     Move chosen, PlayedLine *line) {
    LengthOracle *oracle = chooser->oracle;
    if (!oracle_is_exact(oracle) && length > GUESSED_TIE_PLIES)
        return;
    MoveList *list = oracle_moves(oracle, pos);
    sort_defences(chooser->orientation, pos, list->moves, list->count);
    for (int i = 0; i < list->count && line->tie_count < MAX_TIES; i++) {
        const Move reply = list->moves[i];
        if (reply != chosen && reply_serves(chooser, list_play(list, pos, reply), length, demand))
            line->ties[line->tie_count++] = (Tie){line->plies, reply};
    }
    oracle->top = (char *)list;
}

// Plays out a line that meets the demand. Returns whether it has the length that was measured.
static bool play_line(const Chooser *chooser, const Position *start, int longest, Demand demand,
                      PlayedLine *line) {
    LengthOracle *oracle = chooser->oracle;
    const int expected = demand.least;
    Position pos = *start;
    line->plies = line->tie_count = 0;
    for (int length = longest; length > 0; demand.least--) {
        const Move move = demand.clean ? clean_move(chooser, &pos, length, demand)
                                       : choose_move(chooser, &pos, length, demand);
        if (move != NO_MOVE && demand.clean && pos.turn != oracle->attacker)
            add_ties(chooser, &pos, length, demand, move, line);
        if (move == NO_MOVE || oracle->gave_up || line->plies == MAX_PLIES)
            return false;
        line->moves[line->plies++] = move;
        const int next_bound = bound_after(oracle, &pos, move, length);
        position_play(&pos, move);
        length = shortest_length(oracle, &pos, next_bound);
    }
    line->spare = pos.hand[oracle->attacker];
    return !oracle->gave_up && line->plies == expected && !(demand.clean && line->spare);
}

// A guessed length can fall when its position is looked at again, and those before it are then
// stale.
static void forget_line(LengthOracle *oracle, const Position *start, const PlayedLine *line) {
    Position pos = *start;
    oracle_forget_position(oracle, &pos);
    for (int ply = 0; ply < line->plies; ply++) {
        position_play(&pos, line->moves[ply]);
        oracle_forget_position(oracle, &pos);
    }
}

static void take_line(Solution *solution, const PlayedLine *line, int longest) {
    solution->plies = line->plies;
    solution->longest = longest;
    solution->spare = line->spare;
    solution->tie_count = line->tie_count;
    memcpy(solution->ties, line->ties, (size_t)line->tie_count * sizeof *line->ties);
    memcpy(solution->line, line->moves, (size_t)line->plies * sizeof *line->moves);
}

// Plays a longest line, and a clean one if there is one.
static bool play_longest(const Chooser *chooser, const Position *pos, int longest,
                         PlayedLine *line) {
    Demand demand = {true, longest};
    demand.clean = clean_move(chooser, pos, longest, demand) != NO_MOVE;
    if (play_line(chooser, pos, longest, demand, line))
        return true;
    forget_line(chooser->oracle, pos, line);
    return false;
}

// Plays the longest clean line that is up to `excess` plies shorter than the longest.
static bool play_shorter(const Chooser *chooser, const Position *pos, int longest, int excess,
                         PlayedLine *line) {
    for (int least = longest - 2; least >= MAX(longest - excess, 0); least -= 2) {
        const Demand demand = {true, least};
        if (clean_move(chooser, pos, longest, demand) != NO_MOVE &&
            play_line(chooser, pos, longest, demand, line))
            return true;
    }
    return false;
}

static bool try_best_line(const Chooser *chooser, const Position *pos, int bound, int excess,
                          Solution *solution) {
    const int longest = shortest_length(chooser->oracle, pos, bound);
    PlayedLine line, shorter;
    if (!play_longest(chooser, pos, longest, &line))
        return false;
    const bool has_shorter = line.spare && play_shorter(chooser, pos, longest, excess, &shorter);
    // No guess may be the reason to give up a longest line.
    const Chooser thorough = {chooser->oracle, chooser->orientation, true};
    if (chooser->oracle->gave_up ||
        (has_shorter && !chooser->is_thorough && !play_longest(&thorough, pos, longest, &line)))
        return false;
    take_line(solution, has_shorter && line.spare ? &shorter : &line, longest);
    if (solution->plies < longest) {
        solution->variation_spare = line.spare;
        memcpy(solution->variation, line.moves, (size_t)longest * sizeof *line.moves);
    }
    return true;
}

bool find_best_line(LengthOracle *oracle, const Position *pos, int bound, int excess,
                    Solution *solution) {
    const Chooser chooser = {oracle, orientation_of(pos, oracle->attacker),
                             oracle_is_exact(oracle)};
    for (int i = 0; i < ATTEMPTS && !oracle->gave_up; i++)
        if (try_best_line(&chooser, pos, bound, excess, solution))
            return true;
    return false;
}
