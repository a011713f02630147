#include "analysis/audit/desk.h"

#include "base/clock.h"
#include "rules/movegen.h"

enum {
    LINE_EFFORT = 300000, // for a line that only illustrates a finding
    TIDY_EFFORT = 3000,
};

static const double REPORT_SECONDS = 0.1;

void budget_begin(Budget *budget, const Limits *limits) {
    *budget = (Budget){*limits, clock_seconds(), .next_report = REPORT_SECONDS};
}

Progress desk_progress(const Desk *desk) {
    return (Progress){desk->budget->nodes, clock_seconds() - desk->budget->started,
                      solver_progress(desk->solver).hashfull, -1};
}

Desk desk_with_effort(const Desk *desk, uint64_t effort) {
    Desk changed = *desk;
    changed.effort = effort;
    return changed;
}

static void report(const Progress *of_job, void *argument) {
    const Desk *desk = argument;
    Budget *budget = desk->budget;
    Progress progress = desk_progress(desk);
    if (progress.seconds < budget->next_report)
        return;
    budget->next_report = progress.seconds + REPORT_SECONDS;
    progress.nodes += of_job->nodes;
    budget->limits.on_progress(&progress, budget->limits.context);
}

// Begins a job of at most `nodes`, if that is not 0, within what is left of the budget.
static void begin_job(const Desk *desk, uint64_t nodes) {
    Budget *budget = desk->budget;
    const Limits *whole = &budget->limits;
    Limits limits = {.nodes = nodes, .stop = whole->stop, .context = (void *)desk};
    if (desk->reports && whole->on_progress) {
        limits.on_progress = report;
        report(&(Progress){0}, limits.context);
    }
    if (whole->seconds > 0)
        limits.seconds = whole->seconds - (clock_seconds() - budget->started);
    const uint64_t used = budget->nodes;
    if (whole->nodes > used && (nodes == 0 || nodes > whole->nodes - used))
        limits.nodes = whole->nodes - used;

    if (whole->stop && atomic_load(whole->stop))
        budget->stop = STOP_REQUESTED;
    else if (whole->seconds > 0 && limits.seconds <= 0)
        budget->stop = STOP_TIME;
    else if (whole->nodes > 0 && used >= whole->nodes)
        budget->stop = STOP_NODES;
    if (budget->stop != STOP_NONE)
        limits.nodes = 1;
    solver_begin(desk->solver, &limits);
}

static bool end_job(const Desk *desk) {
    Budget *budget = desk->budget;
    budget->nodes += solver_progress(desk->solver).nodes;
    const uint64_t used = budget->nodes;
    const StopReason stop = solver_stop_reason(desk->solver);
    const bool is_own =
        stop == STOP_NODES && (!budget->limits.nodes || used < budget->limits.nodes);
    if (stop != STOP_NONE && !is_own && budget->stop == STOP_NONE)
        budget->stop = stop;
    return stop == STOP_NONE;
}

Answer desk_ask(const Desk *desk, const Position *pos, Question question) {
    question.effort = desk->effort;
    begin_job(desk, 0);
    const Answer answer = solver_ask(desk->solver, pos, desk->attacker, question);
    end_job(desk);
    return answer;
}

Verdict desk_mates(const Desk *desk, const Position *pos) {
    return desk_ask(desk, pos, (Question){.within = ANY_PLIES}).verdict;
}

Verdict desk_mates_within(const Desk *desk, const Position *pos, int plies) {
    if (plies < (pos->turn == desk->attacker))
        return VERDICT_NOMATE;
    if (plies == 0 && position_is_checkmate(pos))
        return VERDICT_MATE;
    return desk_ask(desk, pos, (Question){plies, .length = LENGTH_BOOK}).verdict;
}

bool desk_solve(const Desk *desk, const Position *pos, Solution *solution) {
    begin_job(desk, desk->effort);
    solver_solve(desk->solver, pos, desk->attacker, &(Goal){.effort = desk->effort / 2}, solution);
    return end_job(desk) && solution->verdict != VERDICT_UNKNOWN;
}

// The quickest mate that a little work finds, since a first proof wanders.
static Answer tidy_mate(const Desk *desk, const Position *pos, Question question) {
    const Desk hurried = desk_with_effort(desk, TIDY_EFFORT);
    Answer best = desk_ask(desk, pos, question);
    for (Answer next = best; next.verdict == VERDICT_MATE;) {
        best = next;
        question.within = best.plies - 2;
        next = question.within > 0 ? desk_ask(&hurried, pos, question) : (Answer){0};
    }
    return best;
}

bool desk_follow_mate(const Desk *desk, const Position *pos, Question question, Path *path) {
    question.length = LENGTH_STRICT;
    Position now = *pos;
    Answer answer = tidy_mate(desk, &now, question);
    while (answer.verdict == VERDICT_MATE && answer.plies > 0 && path->count < MAX_PLIES) {
        Move moves[MAX_MOVES];
        moves[0] = answer.move;
        const int count = now.turn == desk->attacker ? 1 : legal_moves(&now, moves);
        question.within = answer.plies - 1;
        answer = (Answer){.plies = -1};
        Move chosen = NO_MOVE;
        for (int i = 0; i < count; i++) {
            const Position after = position_after(&now, moves[i]);
            const Answer next = tidy_mate(desk, &after, question);
            if (next.verdict == VERDICT_MATE && next.plies > answer.plies) {
                answer = next;
                chosen = moves[i];
            }
        }
        if (chosen == NO_MOVE)
            break;
        path_push(path, chosen);
        position_play(&now, chosen);
    }
    return position_is_checkmate(&now);
}

int desk_add_mate(const Desk *desk, const Position *pos, Path *path) {
    const Desk patient = desk_with_effort(desk, LINE_EFFORT);
    Solution solution;
    desk_solve(&patient, pos, &solution);
    if (solution.verdict != VERDICT_MATE) {
        desk_follow_mate(&patient, pos, (Question){.within = ANY_PLIES}, path);
        return ANY_PLIES;
    }
    path_add(path, solution.line, solution.plies);
    return solution.longest;
}
