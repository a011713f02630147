#include "analysis/solve/classical.h"

#include "analysis/audit/line_audit.h"
#include "analysis/compose/line_traits.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

// What counts against a line, chosen on the odd numbers of 将棋図巧.
enum {
    COOK_PENALTY = 10,       // for each turn that has one
    OPEN_COOK_PENALTY = 3,   // another check mates, and the audit has not excused it
    LOOSE_END_PLIES = 5,     // in which those two count half, as composers cared less there
    SPARE_DUAL_PENALTY = 10, // another mate is as quick, and leaves a piece
    SPARE_PENALTY = 30,
    SHORTER_PENALTY = 4,
    EXCESS_PENALTY = 2, // for each two plies
    SACRIFICE_BONUS = 3,
    UNSTATED_PENALTY = 1000,
};

enum {
    MOST_EXCESS = 20,
    FEWEST_PLIES = 9, // shorter lines are too often free of flaws by chance
    MOST_CANDIDATES = 200,
    AUDIT_NODES_A_PLY = 4000,
    AUDIT_NODES = 400000,
    GLANCE_EFFORT = 5000,
    VARIATION_EFFORT = 100000,
};

// What the audit found at one of the attacker's turns.
typedef struct {
    bool cook, open_cook, spare_dual;
} Flaws;

typedef struct {
    int plies;
    Hand spare;
    int sacrifices;
    Move *moves;
    Flaws *flaws; // by ply
    int fork;     // the plies that it shares with its parent, and the one that differs
    bool is_expanded;
} CandidateLine;

typedef struct {
    Solver *solver;
    const Position *pos;
    Color attacker;
    int longest, stated;
    CandidateLine candidates[MOST_CANDIDATES];
    int count, best;
    Audit audit;
    Solution scratch;
} Guess;

// For a finding about a line of `plies` from `pos`, at one of the attacker's turns.
static void note_finding(Flaws *flaws, const Finding *finding, const Position *pos, Color attacker,
                         int plies) {
    // The audit takes a last move alone for a problem of one ply, in which a dual is a cook.
    const bool is_last = finding->ply == plies;
    flaws->cook |= finding->kind == FINDING_COOK && !is_last;
    flaws->open_cook |= finding->reason == REASON_OPEN_RETURN && !is_last;
    flaws->spare_dual |= finding->kind != FINDING_UNDECIDED && finding->plies <= plies &&
                         position_along(pos, finding->line, finding->plies).hand[attacker];
}

static int length_penalty(const Guess *guess, int plies) {
    if (guess->stated > 0 && plies == guess->stated)
        return 0;
    const int excess = guess->longest - plies;
    return (guess->stated > 0 ? UNSTATED_PENALTY : 0) +
           (excess > 0 ? SHORTER_PENALTY + excess / 2 * EXCESS_PENALTY : 0);
}

static int flaw_penalty(const CandidateLine *line, int plies) {
    int sum = 0;
    for (int i = 0; i < plies; i++) {
        const Flaws flaws = line->flaws[i];
        const int cook = flaws.cook ? COOK_PENALTY : flaws.open_cook * OPEN_COOK_PENALTY;
        sum += (line->plies - i > LOOSE_END_PLIES ? cook : cook / 2) +
               flaws.spare_dual * SPARE_DUAL_PENALTY;
    }
    return sum;
}

static int faults(const Guess *guess, const CandidateLine *line) {
    return flaw_penalty(line, line->plies) + (line->spare ? SPARE_PENALTY : 0) +
           length_penalty(guess, line->plies);
}

static int penalty(const Guess *guess, const CandidateLine *line) {
    return faults(guess, line) - SACRIFICE_BONUS * line->sacrifices;
}

static bool is_likelier(const Guess *guess, const CandidateLine *line, const CandidateLine *other) {
    const int difference = penalty(guess, line) - penalty(guess, other);
    return difference < 0 || (difference == 0 && line->plies > other->plies);
}

static bool may_go_on(const Guess *guess) {
    return guess->count < MOST_CANDIDATES && solver_stop_reason(guess->solver) == STOP_NONE;
}

// Audits what the line does not share with its parent.
static bool weigh(Guess *guess, CandidateLine *line) {
    const Position pos = position_along(guess->pos, line->moves, line->fork);
    const GivenLine rest = {line->moves + line->fork, line->plies - line->fork, false};
    const uint64_t nodes = MIN(AUDIT_NODES_A_PLY * (uint64_t)(rest.count + 1), AUDIT_NODES);
    if (!audit_line(&guess->audit, guess->solver, &pos, guess->attacker, rest, true, nodes))
        return false;
    for (int i = 0; i < guess->audit.finding_count; i++) {
        const Finding *finding = &guess->audit.findings[i];
        const int index = line->fork + finding->ply - 1;
        const bool is_check = (finding->ply % 2 == 1) == (pos.turn == guess->attacker);
        if (finding->ply == 0 || index >= line->plies || !is_check ||
            finding->kind == FINDING_SPARE_PIECE)
            continue;
        note_finding(&line->flaws[index], finding, &pos, guess->attacker, rest.count);
    }
    line->sacrifices =
        line_traits_of(guess->pos, guess->attacker, line->moves, line->plies).sacrifices;
    return solver_stop_reason(guess->solver) == STOP_NONE;
}

// Adds the parent's first `played` plies, then `reply` and `rest`; or with no parent, `rest` alone.
static void add_candidate(Guess *guess, const CandidateLine *parent, int played, Move reply,
                          GivenLine rest, Hand spare) {
    const int fork = parent ? played + 1 : 0;
    const size_t size = (size_t)(fork + rest.count) + 1;
    CandidateLine *line = &guess->candidates[guess->count++];
    *line = (CandidateLine){fork + rest.count, spare, .moves = calloc(size, sizeof(Move)),
                            .flaws = calloc(size, sizeof(Flaws)), .fork = fork};
    const bool is_made = line->moves && line->flaws;
    if (is_made && parent) {
        memcpy(line->moves, parent->moves, (size_t)played * sizeof(Move));
        memcpy(line->flaws, parent->flaws, (size_t)played * sizeof(Flaws));
        line->moves[played] = reply;
    }
    if (is_made)
        memcpy(line->moves + fork, rest.moves, (size_t)rest.count * sizeof(Move));
    if (!is_made || !weigh(guess, line)) {
        free(line->moves);
        free(line->flaws);
        guess->count--;
    } else if (is_likelier(guess, line, &guess->candidates[guess->best])) {
        guess->best = guess->count - 1;
    }
}

// The fewest plies with which a line that starts as this one does could be the best so far, or
// INT_MAX if none could. It is allowed two more sacrifices than the best.
static int fewest_useful_plies(const Guess *guess, const CandidateLine *line, int played) {
    const int room = faults(guess, &guess->candidates[guess->best]) + 2 * SACRIFICE_BONUS -
                     flaw_penalty(line, played);
    const int floor = MAX(guess->longest - MOST_EXCESS, FEWEST_PLIES);
    int fewest = INT_MAX;
    for (int plies = guess->longest; plies > played; plies -= 2)
        if ((plies >= floor || plies == guess->stated) && length_penalty(guess, plies) < room)
            fewest = plies;
    return fewest;
}

static void try_reply(Guess *guess, const CandidateLine *line, int played, const Position *before,
                      Move reply) {
    const int fewest = fewest_useful_plies(guess, line, played);
    if (fewest == INT_MAX)
        return;
    const Position after = position_after(before, reply);
    const int least = fewest - played - 1;
    const Question too_short = {least - 2, LENGTH_BOOK, .effort = GLANCE_EFFORT};
    if (least > 2 &&
        solver_ask(guess->solver, &after, guess->attacker, too_short).verdict == VERDICT_MATE)
        return;
    Solution *rest = &guess->scratch;
    const Goal goal = {.effort = VARIATION_EFFORT, .excess = guess->longest - fewest + 1};
    solver_solve(guess->solver, &after, guess->attacker, &goal, rest);
    // What outlasts the longest defence is a futile block.
    if (rest->verdict != VERDICT_MATE || rest->plies < least || rest->spare ||
        played + 1 + rest->longest > guess->longest)
        return;
    add_candidate(guess, line, played, reply, (GivenLine){rest->line, rest->plies, false}, 0);
}

// Tries the other replies along the part of the line that is its own.
static void expand(Guess *guess, CandidateLine *line) {
    line->is_expanded = true;
    Position pos = position_along(guess->pos, line->moves, line->fork);
    for (int played = line->fork; played < line->plies; played++) {
        Move replies[MAX_MOVES];
        const int count = pos.turn == guess->attacker ? 0 : legal_moves(&pos, replies);
        for (int i = 0; i < count && may_go_on(guess); i++)
            if (replies[i] != line->moves[played])
                try_reply(guess, line, played, &pos, replies[i]);
        position_play(&pos, line->moves[played]);
    }
}

static CandidateLine *best_unexpanded(Guess *guess) {
    CandidateLine *best = NULL;
    for (int i = 0; i < guess->count; i++) {
        CandidateLine *line = &guess->candidates[i];
        if (!line->is_expanded && (!best || is_likelier(guess, line, best)))
            best = line;
    }
    return best;
}

static void take_line(Solution *solution, const CandidateLine *line) {
    if (solution->plies == solution->longest) {
        memcpy(solution->variation, solution->line, (size_t)solution->plies * sizeof(Move));
        solution->variation_spare = solution->spare;
    }
    memcpy(solution->line, line->moves, (size_t)line->plies * sizeof(Move));
    solution->plies = line->plies;
    solution->spare = line->spare;
}

void guess_classical_line(Solver *solver, const Position *pos, Color attacker, int stated_plies,
                          Solution *solution) {
    if (stated_plies == solution->plies && !solution->spare)
        return;
    Guess *guess = calloc(1, sizeof *guess);
    if (!guess)
        return;
    guess->solver = solver;
    guess->pos = pos;
    guess->attacker = attacker;
    guess->longest = solution->longest;
    // No line can have a stated length that is longer than the longest.
    const int excess = solution->longest - stated_plies;
    guess->stated = excess >= 0 && excess % 2 == 0 ? stated_plies : 0;
    add_candidate(guess, NULL, 0, NO_MOVE, (GivenLine){solution->line, solution->plies, false},
                  solution->spare);
    for (CandidateLine *line; may_go_on(guess) && (line = best_unexpanded(guess));)
        expand(guess, line);
    if (guess->best > 0)
        take_line(solution, &guess->candidates[guess->best]);
    for (int i = 0; i < guess->count; i++) {
        free(guess->candidates[i].moves);
        free(guess->candidates[i].flaws);
    }
    audit_free(&guess->audit);
    free(guess);
}
