#include "report/review/events.h"

#include "analysis/brinkmate/replies.h"
#include "rules/movegen.h"

#include <stdlib.h>

enum {
    DEFAULT_NODES = 150000, // for each question; a game then takes a few seconds
    SHORTENING = 20000,
    REPLY_SHARE = 4, // one reply may take this part of the nodes
};

typedef struct {
    GameScan scan;
    Review *review;
    Budget budget;
    bool has_job, failed;
    Event threat; // of the last move, but for its kind; its `played` is NO_MOVE at the start
    Replies replies;
} Reviewer;

static void end_job(Reviewer *reviewer) {
    const Progress used = solver_progress(reviewer->scan.context->solver);
    reviewer->review->nodes += reviewer->has_job ? used.nodes : 0;
    reviewer->review->seconds += reviewer->has_job ? used.seconds : 0;
}

static BudgetedSolver begin_job(Reviewer *reviewer, Color attacker) {
    const Limits limits = game_scan_limits(&reviewer->scan, DEFAULT_NODES);
    end_job(reviewer);
    reviewer->has_job = true;
    return budget_begin_job(&reviewer->budget, reviewer->scan.context->solver, attacker, &limits);
}

static Event event_here(const Reviewer *reviewer) {
    const GameScan *scan = &reviewer->scan;
    return (Event){.node = scan->node, .pos = scan->pos, .played = scan->played};
}

static void add_event(Reviewer *reviewer, Event event, EventKind kind) {
    Review *review = reviewer->review;
    event.kind = kind;
    reviewer->failed |= !ARRAY_RESERVE(review->events, review->capacity, review->count + 1);
    if (!reviewer->failed)
        review->events[review->count++] = event;
}

// The verdict on the side to move's mate, whose line goes into the event.
static Verdict find_mate(Reviewer *reviewer, const Position *pos, Event *event) {
    Review *review = reviewer->review;
    Solution *solution = reviewer->scan.context->solution;
    Solver *solver = begin_job(reviewer, pos->turn).solver;
    const Verdict verdict = solver_ask(solver, pos, pos->turn, (Question){ANY_PLIES}).verdict;
    if (verdict != VERDICT_MATE)
        return verdict;
    begin_job(reviewer, pos->turn);
    solver_solve(solver, pos, pos->turn, &(Goal){.effort = SHORTENING}, solution);
    reviewer->failed |=
        !ARRAY_RESERVE(review->moves, review->move_capacity, review->move_count + solution->plies);
    event->start = *pos;
    event->first_move = review->move_count;
    event->plies = reviewer->failed ? 0 : solution->plies;
    event->longest = solution->longest;
    event->shortest = solution->shortest;
    for (int i = 0; i < event->plies; i++)
        review->moves[review->move_count++] = solution->line[i];
    return verdict;
}

// Fills in the defences, and returns whether there are none.
static Verdict find_defences(Reviewer *reviewer, Event *event) {
    const Position *pos = &reviewer->scan.pos;
    const BudgetedSolver solver = begin_job(reviewer, opponent(pos->turn));
    const uint64_t effort =
        solver.budget->nodes ? solver.budget->nodes / REPLY_SHARE + 1 : UINT32_MAX;
    const Replies *replies = &reviewer->replies;
    replies_examine(&reviewer->replies, &solver, pos, (RepliesRequest){effort, SHOWN_DEFENCES});
    for (int i = 0; i < replies->count && event->defence_count < SHOWN_DEFENCES; i++)
        if (replies->results[i].outcome == REPLY_DEFENDS)
            event->defences[event->defence_count++] = replies->results[i].move;
    if (event->defence_count > 0)
        return VERDICT_NOMATE;
    return replies_all_lose(replies) ? VERDICT_MATE : VERDICT_UNKNOWN;
}

// Of the move that led here. Returns whether there is a threat that can, or may, be met.
static bool review_threat(Reviewer *reviewer) {
    const Position *pos = &reviewer->scan.pos;
    if (position_in_check(pos) || !game_scan_attacks(&reviewer->scan, opponent(pos->turn)))
        return false;
    Event *event = &reviewer->threat;
    const Position passed = position_after(pos, MOVE_PASS);
    const Verdict threat = find_mate(reviewer, &passed, event);
    const Verdict brink = threat == VERDICT_MATE ? find_defences(reviewer, event) : VERDICT_NOMATE;
    if (event->played != NO_MOVE && threat == VERDICT_UNKNOWN)
        add_event(reviewer, *event, OPEN_THREATMATE);
    if (event->played != NO_MOVE && threat == VERDICT_MATE)
        add_event(reviewer, *event, brink == VERDICT_MATE ? EVENT_BRINKMATE : EVENT_THREATMATE);
    if (event->played != NO_MOVE && brink == VERDICT_UNKNOWN)
        add_event(reviewer, *event, OPEN_BRINKMATE);
    return threat == VERDICT_MATE && brink != VERDICT_MATE;
}

static void review_mate(Reviewer *reviewer) {
    Event event = event_here(reviewer);
    const Verdict mate = find_mate(reviewer, &event.pos, &event);
    if (mate == VERDICT_UNKNOWN)
        add_event(reviewer, event, OPEN_MATE);
    if (mate != VERDICT_MATE)
        return;
    begin_job(reviewer, event.pos.turn);
    const Verdict kept = game_scan_judge_mate(&reviewer->scan);
    add_event(reviewer, event, kept == VERDICT_NOMATE ? EVENT_MISSED_MATE : EVENT_MATE);
    if (kept == VERDICT_UNKNOWN)
        add_event(reviewer, event, OPEN_MISSED_MATE);
}

static void review_defence(Reviewer *reviewer) {
    Event event = event_here(reviewer);
    const Position after = position_after(&event.pos, event.played);
    const Verdict mate = find_mate(reviewer, &after, &event);
    event.defence_count = reviewer->threat.defence_count;
    for (int i = 0; i < event.defence_count; i++)
        event.defences[i] = reviewer->threat.defences[i];
    if (mate == VERDICT_MATE && event.defence_count > 0)
        add_event(reviewer, event, EVENT_MISSED_DEFENCE);
    else if (mate != VERDICT_NOMATE)
        add_event(reviewer, event, OPEN_MISSED_DEFENCE);
}

static Status examine(void *argument) {
    Reviewer *reviewer = argument;
    const GameScan *scan = &reviewer->scan;
    const bool may_defend = review_threat(reviewer);
    if (game_scan_attacks(scan, scan->pos.turn))
        review_mate(reviewer);
    if (may_defend && scan->played != NO_MOVE)
        review_defence(reviewer);
    reviewer->threat = event_here(reviewer);
    return reviewer->failed ? context_fail(scan->context, "out of memory") : STATUS_OK;
}

Status review_game(Review *review, Context *context, const Problem *problem) {
    if (!context_fresh_solver(context))
        return STATUS_ERROR;
    Reviewer reviewer = {{context, problem}, review};
    const Status status = game_scan_run(&reviewer.scan, examine, &reviewer);
    end_job(&reviewer);
    replies_free(&reviewer.replies);
    return status;
}

void review_free(Review *review) {
    free(review->events);
    free(review->moves);
}
