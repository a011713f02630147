// The defender's other replies (変化).

#include "analysis/audit/main_line.h"
#include "rules/movegen.h"
#include "search/length/best_line.h"

// Soundness needs only that a reply falls in time, which is a proof of mate. That it lasts exactly
// as long (変同) is a proof that nothing is quicker, and is taken on trust beyond this effort.
enum { EQUAL_EFFORT = 100000 };

typedef struct {
    const MainLine *line;
    int played;
    int left; // the line's plies after the reply
    bool blocks;
    Position after;
    Path path;
} Defence;

static Finding finding_with(Defence *defence, FindingKind kind, Reason reason,
                            const Solution *solution) {
    path_add(&defence->path, solution->line, solution->plies);
    return finding_of(kind, reason, defence->played + 1, &defence->path);
}

// For a reply that does not outlast the line's, or else is futile.
static bool judge_in_time(Defence *defence, const Desk *desk, Finding *finding) {
    const Desk patient = desk_with_effort(desk, EQUAL_EFFORT);
    if (desk_mates_within(&patient, &defence->after, defence->left) != VERDICT_MATE)
        return desk->budget->stop == STOP_NONE;
    Solution solution;
    desk_solve(&patient, &defence->after, &solution);
    if (solution.verdict == VERDICT_MATE && solution.plies == defence->left && !solution.spare)
        *finding = main_line_spare(defence->line)
                       ? finding_with(defence, FINDING_BAD_LINE, REASON_BETTER_DEFENCE, &solution)
                       : finding_with(defence, FINDING_EQUAL_VARIATION, REASON_NONE, &solution);
    return finding->kind != FINDING_NONE || desk->budget->stop == STOP_NONE;
}

// For a reply that is proved to outlast the line's.
static bool judge_longer(Defence *defence, const Desk *desk, Finding *finding) {
    const MainLine *line = defence->line;
    Solution solution;
    if (!desk_solve(desk, &defence->after, &solution))
        return false;
    if (defence->blocks) {
        // It is futile if the position before it falls sooner than it does.
        const Verdict futile =
            desk_mates_within(desk, &line->positions[defence->played], solution.longest - 1);
        if (futile != VERDICT_NOMATE)
            return futile == VERDICT_MATE;
    }
    const bool is_worse_form = solution.spare || solution.plies <= defence->left;
    if (is_worse_form && !main_line_spare(line) && looks_composed(line->positions, line->attacker))
        *finding = finding_with(defence, FINDING_LONG_VARIATION, REASON_NONE, &solution);
    else
        *finding = finding_with(defence, FINDING_BAD_LINE, REASON_BETTER_DEFENCE, &solution);
    return true;
}

bool judge_defence(const MainLine *line, const Desk *desk, int played, Move reply,
                   Finding *finding) {
    const Position *pos = &line->positions[played];
    Defence defence;
    defence.line = line;
    defence.played = played;
    defence.left = line->plies - played - 1;
    defence.blocks = reply_is_block(pos, reply);
    defence.after = main_line_branch(line, played, reply, &defence.path);
    *finding = (Finding){.reason = REASON_OPEN_DEFENCE};

    const Answer answer = desk_ask(desk, &defence.after, (Question){.within = ANY_PLIES});
    if (answer.verdict == VERDICT_NOMATE)
        *finding = finding_of(FINDING_BAD_LINE, REASON_ESCAPE, played + 1, &defence.path);
    if (answer.verdict != VERDICT_MATE)
        return answer.verdict == VERDICT_NOMATE;
    if (answer.plies < defence.left ||
        desk_mates_within(desk, &defence.after, defence.left - 2) == VERDICT_MATE)
        return true;

    const Verdict all_in_time =
        defence.blocks ? desk_mates_within(desk, pos, defence.left + 1) : VERDICT_UNKNOWN;
    const Verdict in_time = all_in_time == VERDICT_MATE
                                ? VERDICT_MATE
                                : desk_mates_within(desk, &defence.after, defence.left);
    if (in_time == VERDICT_MATE)
        return judge_in_time(&defence, desk, finding);
    return in_time == VERDICT_NOMATE && judge_longer(&defence, desk, finding);
}
