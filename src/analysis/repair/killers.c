#include "analysis/repair/killers.h"

#include "analysis/audit/judge.h"
#include "analysis/audit/likeness.h"
#include "rules/legality.h"

#include <stdlib.h>

static void count_kill(Killers *killers, int place) {
    Killer killer = killers->list[place];
    killer.kills++;
    for (; place > 0 && killers->list[place - 1].kills <= killer.kills; place--)
        killers->list[place] = killers->list[place - 1];
    killers->list[place] = killer;
}

static void learn(Killers *killers, int played, Move move) {
    int place = 0;
    while (place < killers->count &&
           (killers->list[place].played != played || killers->list[place].move != move))
        place++;
    if (place == killers->count) {
        place = MIN(place, MAX_KILLERS - 1);
        killers->list[place] = (Killer){played, move, 0};
        killers->count = place + 1;
    }
    count_kill(killers, place);
}

void killers_learn(Killers *killers, const Audit *audit) {
    for (int i = 0; i < audit->finding_count; i++) {
        const Finding *finding = &audit->findings[i];
        if (finding->grade == GRADE_UNSOUND && finding->move != NO_MOVE)
            learn(killers, finding->ply - 1, finding->move);
    }
}

// The gist of the test for a cook: the check mates, though not by the line's own play, and with the
// line's positions barred. The audit's judge spends forty times as much, on a line to show.
static Verdict plainly_cooks(Killer killer, const MainLine *line, const BudgetedSolver *solver) {
    Variation path;
    const Position after = main_line_branch(line, killer.played, killer.move, &path);
    const Verdict mates = budget_ask(solver, &after, (Question){ANY_PLIES}).verdict;
    if (mates != VERDICT_MATE)
        return mates;
    int joined = 0;
    if (move_from(killer.move) == move_from(line->moves[killer.played]) &&
        same_play_mates(line, solver, path.count, &after, &path, &joined) != TRUTH_NO)
        return VERDICT_NOMATE;
    const Question barred = {ANY_PLIES, .barred = line->positions, .barred_count = line->plies};
    return budget_ask(solver, &after, barred).verdict;
}

Flaw killer_judge(Killer killer, const MainLine *line, const BudgetedSolver *solver) {
    if (killer.played >= line->plies || killer.move == line->moves[killer.played])
        return FLAW_NONE;
    const Position *pos = &line->positions[killer.played];
    const bool attacks = pos->turn == line->attacker;
    if (!move_is_legal(pos, killer.move) || (attacks && !move_gives_check(pos, killer.move)))
        return FLAW_NONE;
    if (attacks && killer.played < line->last_turn &&
        !move_is_mirror_image(pos, killer.move, line->moves[killer.played])) {
        const Verdict cooks = plainly_cooks(killer, line, solver);
        if (cooks != VERDICT_NOMATE)
            return cooks == VERDICT_MATE ? FLAW_FOUND : FLAW_UNKNOWN;
    }
    Finding finding;
    const bool is_judged =
        (attacks ? judge_check : judge_defence)(line, solver, killer.played, killer.move, &finding);
    free(finding.line);
    if (!is_judged)
        return FLAW_UNKNOWN;
    return finding_grade(&finding, line->plies, line->classical) == GRADE_UNSOUND ? FLAW_FOUND
                                                                                  : FLAW_NONE;
}

Flaw killers_judge(Killers *killers, const MainLine *line, const BudgetedSolver *solver) {
    for (int i = 0; i < killers->count; i++) {
        const Flaw flaw = killer_judge(killers->list[i], line, solver);
        if (flaw == FLAW_FOUND)
            count_kill(killers, i);
        if (flaw != FLAW_NONE)
            return flaw;
    }
    return FLAW_NONE;
}
