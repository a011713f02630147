// The defences that matter (変化).

#include "analysis/audit/likeness.h"
#include "analysis/best_play.h"
#include "analysis/sheet/side_lines.h"

#include <stdlib.h>
#include <string.h>

enum {
    SHORT_PROBLEM = 7, // up to here even a defence that is mated at once is worth a note
    LEAST_NOTES = 5,
    MOST_NOTES = 12,
    NOTES_AT_PLY = 4,
    CAPTURE_WEIGHT = 4, // a solver first asks why the piece is not taken
    FINDING_WEIGHT = MAX_PLIES,
    FIRST_EFFORT = 20000,  // nodes, for each defence
    NOTE_EFFORT = 1000000, // for one that gets a note
};

static const Finding *finding_about(const Audit *audit, int played, Move reply) {
    for (int i = 0; i < audit->finding_count; i++)
        if (audit->findings[i].ply == played + 1 && audit->findings[i].move == reply)
            return &audit->findings[i];
    return NULL;
}

// Best play after the reply, or failing that a mate and a bound. `in_time`: it is known to last no
// longer than the main line.
static bool find_mate(const MainLine *line, const BudgetedSolver *solver, int played, Move reply,
                      bool in_time, SideLine *side) {
    const Position after = position_after(&line->positions[played], reply);
    const int left = line->plies - played - 1;
    const Goal goal = {.has_max_plies = in_time, .max_plies = left, .effort = solver->effort};
    Solution solution;
    solver_solve(solver->solver, &after, line->attacker, &goal, &solution);
    if (solution.verdict != VERDICT_MATE)
        return false;
    solution.shortest = solution.shortest ||
                        budget_mates_within(solver, &after, solution.longest - 2) == VERDICT_NOMATE;
    Variation path;
    variation_set(&path, &reply, 1);
    // The solver's line uses up the hand if it can, which here would pass for a 変同.
    const bool will_do =
        solution.plies == solution.longest && (solution.spare || solution.longest < left);
    const bool is_replaced =
        !will_do && solution.shortest &&
        best_play_spare(solver, &after, solution.longest, &path) != SPARE_UNKNOWN;
    if (!is_replaced)
        variation_add(&path, solution.line, solution.plies);
    *side = side_line_of_mate(line, played, path.moves, path.count);
    side->plies = played + 1 + solution.longest;
    side->is_best_play = solution.shortest && (will_do || is_replaced);
    // A line that is not the longest must not seem to go on after its mate.
    if (side->count == path.count && played + path.count < side->plies && side->count > 2)
        side->count -= 2;
    return true;
}

static int weight_of(const MainLine *line, const SideLine *side) {
    const int length = side->plies - side->played - 1;
    const bool captures =
        side->played > 0 && move_to(side->moves[0]) == move_to(line->moves[side->played - 1]);
    if (side->finding == FINDING_EQUAL_VARIATION && length == 1)
        return line->plies <= SHORT_PROBLEM - 2; // any last defence will do
    if (side->finding != FINDING_NONE)
        return FINDING_WEIGHT + length;
    if (length == 1 && !captures && line->plies > SHORT_PROBLEM)
        return 0;
    return length + CAPTURE_WEIGHT * captures;
}

static void add_defence(SideLines *found, const MainLine *line, const Audit *audit,
                        const BudgetedSolver *solver, int played, Move reply) {
    const Position *pos = &line->positions[played];
    const Finding *finding = finding_about(audit, played, reply);
    SideLine side;
    if (finding && finding->kind != FINDING_UNDECIDED) {
        side = side_line_of_mate(line, played, finding->line + played, finding->plies - played);
        side.finding = finding->kind;
        side.is_best_play = true;
    } else {
        const Position after = position_after(pos, reply);
        const int left = line->plies - played - 1;
        const Verdict in_time = budget_mates_within(solver, &after, left);
        const BudgetedSolver hurried = budget_with_effort(solver, FIRST_EFFORT);
        const bool may_be_futile = in_time == VERDICT_NOMATE && reply_is_block(pos, reply);
        if (may_be_futile && !finding)
            return; // the audit has found it so
        if (may_be_futile || in_time == VERDICT_UNKNOWN ||
            !find_mate(line, &hurried, played, reply, in_time == VERDICT_MATE, &side)) {
            found->open++;
            return;
        }
    }
    side.weight = weight_of(line, &side);
    side_lines_add(found, side);
}

static bool are_answered_alike(const SideLine *a, const SideLine *b) {
    return a->played == b->played && a->plies == b->plies && a->count == b->count &&
           a->has_spare == b->has_spare &&
           memcmp(a->moves + 1, b->moves + 1, sizeof(Move) * (size_t)(a->count - 1)) == 0;
}

static bool are_drops_apart(const SideLine *a, const SideLine *b) {
    return move_is_drop(a->moves[0]) && move_is_drop(b->moves[0]) &&
           move_to(a->moves[0]) != move_to(b->moves[0]);
}

static bool share_note(const SideLine *a, const SideLine *b) {
    return are_answered_alike(a, b) && !are_drops_apart(a, b);
}

static int distance_from_king(const MainLine *line, const SideLine *side) {
    const Position *pos = &line->positions[side->played];
    return abs(move_to(side->moves[0]) - pos->king[pos->turn]); // blocks lie on one ray
}

// Of blocks that are answered alike, the nearest to the king stands for those behind it.
static void discount_far_blocks(SideLines *found, const MainLine *line) {
    for (SideLine *far = found->lines; far < found->lines + found->count; far++)
        for (const SideLine *near = found->lines; near < found->lines + found->count; near++)
            if (are_answered_alike(near, far) && are_drops_apart(near, far) &&
                distance_from_king(line, near) < distance_from_king(line, far))
                far->weight = 0;
}

// From the end, whose mates are short and serve the earlier ones.
static void prove_lengths(SideLines *found, const MainLine *line, const BudgetedSolver *solver) {
    for (int i = found->count - 1; i >= 0 && !budget_stop(solver); i--) {
        SideLine *side = &found->lines[i];
        const uint64_t share = budget_nodes_left(solver) / 3 + 1;
        const BudgetedSolver patient = budget_with_effort(solver, MIN(share, NOTE_EFFORT));
        SideLine better;
        if (!side->is_best_play &&
            find_mate(line, &patient, side->played, side->moves[0], side->plies <= line->plies,
                      &better) &&
            better.plies <= side->plies) {
            better.weight = weight_of(line, &better);
            *side = better;
        }
    }
}

void side_lines_find_defences(SideLines *found, const MainLine *line, const Audit *audit,
                              const BudgetedSolver *solver) {
    for (int played = line->plies - 2; played >= 0; played -= 2) {
        const Position *pos = &line->positions[played];
        const Move own = line->moves[played];
        Move replies[MAX_MOVES];
        for (int i = 0, count = legal_moves(pos, replies); i < count; i++)
            if (replies[i] != own && !move_is_mirror_image(pos, replies[i], own))
                add_defence(found, line, audit, solver, played, replies[i]);
    }
    const int most = MIN(LEAST_NOTES + line->plies / 3, MOST_NOTES);
    discount_far_blocks(found, line);
    found->left_out = side_lines_choose(found, most, NOTES_AT_PLY, share_note);
    prove_lengths(found, line, solver);
    // Lines that shared a note may now differ.
    found->left_out += side_lines_choose(found, most, NOTES_AT_PLY, share_note);
}
