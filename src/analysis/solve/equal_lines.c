#include "analysis/solve/equal_lines.h"

#include "analysis/audit/line_audit.h"
#include "analysis/best_play.h"

#include <stdlib.h>
#include <string.h>

// A second mate is found in far fewer nodes than a wrong check is refuted, and only the first
// counts.
enum {
    RANK_NODES_A_PLY = 200,
    RIVAL_EFFORT = 100000, // for the line after another reply
    CHOICE_NODES = 300000, // after which no further tie is taken up
};

typedef struct {
    Solver *solver;
    Color attacker;
    LengthRule rule;
    uint64_t last_node;
} ReplyChooser;

// Of the rest of a line, from just after a reply. Starts as {0}.
typedef struct {
    bool may_leave_piece;
    Audit audit;
} Rank;

static bool may_go_on(const ReplyChooser *choice) {
    return solver_stop_reason(choice->solver) == STOP_NONE &&
           solver_progress(choice->solver).nodes < choice->last_node;
}

// False if a limit or lack of memory spoilt the rank.
static bool rank_line(const ReplyChooser *choice, const Position *pos, GivenLine line, Rank *rank) {
    const uint64_t nodes = RANK_NODES_A_PLY * (uint64_t)(line.count + 1);
    Budget budget;
    const BudgetedSolver solver =
        budget_within_job(&budget, choice->solver, choice->attacker, nodes);
    rank->may_leave_piece = best_play_spare(&solver, pos, line.count, NULL) == SPARE_PIECE;
    return audit_line(&rank->audit, choice->solver, pos, choice->attacker, line, false, nodes) &&
           solver_stop_reason(choice->solver) == STOP_NONE;
}

static bool rank_is_better(const Rank *rank, const Rank *other) {
    if (rank->may_leave_piece != other->may_leave_piece)
        return other->may_leave_piece;
    return audit_compare(&rank->audit, &other->audit) < 0;
}

static void choose(const ReplyChooser *choice, const Position *pos, Solution *solution);

// Puts the tie in the line if it beats `best`, the rank of the reply that is there.
static void try_tie(const ReplyChooser *choice, const Position *before, Tie tie, Rank *best,
                    Solution *solution) {
    Solution *rival = malloc(sizeof *rival);
    if (!rival)
        return;
    const Position after = position_after(before, tie.reply);
    const int left = solution->plies - tie.played - 1;
    const Goal goal = {choice->rule, .effort = RIVAL_EFFORT};
    solver_solve(choice->solver, &after, choice->attacker, &goal, rival);
    Rank rank = {0};
    if (rival->verdict == VERDICT_MATE && rival->plies == left && !rival->spare &&
        (rival->shortest || !solution->shortest)) {
        choose(choice, &after, rival);
        if (rank_line(choice, &after, (GivenLine){rival->line, left, false}, &rank) &&
            rank_is_better(&rank, best)) {
            const Rank beaten = *best;
            *best = rank;
            rank = beaten;
            solution->line[tie.played] = tie.reply;
            memcpy(solution->line + tie.played + 1, rival->line, (size_t)left * sizeof(Move));
        }
    }
    audit_free(&rank.audit);
    free(rival);
}

// From the end of the line, so that each reply is ranked by the best that follows it.
static void choose(const ReplyChooser *choice, const Position *pos, Solution *solution) {
    static const Rank FLAWLESS = {0};
    Rank best = {0};
    for (int end = solution->tie_count, first; end > 0 && may_go_on(choice); end = first) {
        const int played = solution->ties[end - 1].played;
        for (first = end - 1; first > 0 && solution->ties[first - 1].played == played;)
            first--;
        const Position before = position_along(pos, solution->line, played);
        const Position after = position_after(&before, solution->line[played]);
        const GivenLine rest = {solution->line + played + 1, solution->plies - played - 1, false};
        if (!rank_line(choice, &after, rest, &best))
            break;
        for (int i = first; i < end && rank_is_better(&FLAWLESS, &best) && may_go_on(choice); i++)
            try_tie(choice, &before, solution->ties[i], &best, solution);
    }
    audit_free(&best.audit);
    solution->tie_count = 0;
}

void choose_among_equal_lines(Solver *solver, const Position *pos, Color attacker, LengthRule rule,
                              Solution *solution) {
    if (solution->tie_count == 0)
        return;
    const ReplyChooser choice = {solver, attacker, rule,
                                 solver_progress(solver).nodes + CHOICE_NODES};
    choose(&choice, pos, solution);
}
