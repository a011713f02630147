// The attacker's other checks (紛れ).

#include "analysis/audit/detour.h"
#include "analysis/audit/likeness.h"

#include <stdlib.h>

// A check that repeats the line's play is still a cook if it allows a quicker mate. Proving that it
// does not is as hard as proving the line shortest, so the search for one is bounded.
enum { QUICKER_EFFORT = 100000 };

// VERDICT_MATE, with the finding, if the check is the line's own in another form or order.
static Verdict judge_likeness(const MainLine *line, const Desk *desk, int played,
                              const Position *after, Path *path, Finding *finding) {
    const int ply = played + 1;
    const Move check = path->moves[played];
    FindingKind kind = FINDING_UNSPECIFIED;
    Verdict verdict = VERDICT_NOMATE;
    int joined = 0;
    if (moves_are_twins(&line->positions[played], check, line->moves[played]))
        verdict = same_play_mates(line, desk, ply, after, path, &joined);
    if (verdict == VERDICT_NOMATE) {
        kind = FINDING_TRANSPOSITION;
        verdict = transposition_mates(line, desk, played, check, path, &joined);
    }
    if (verdict != VERDICT_MATE)
        return verdict;
    const Desk patient = desk_with_effort(desk, QUICKER_EFFORT);
    const Verdict quicker = desk_mates_within(&patient, after, line->plies - ply - 2);
    if (quicker == VERDICT_UNKNOWN && desk->budget->stop != STOP_NONE)
        return VERDICT_UNKNOWN;
    if (quicker == VERDICT_MATE) {
        path->count = ply;
        desk_add_mate(desk, after, path);
        *finding = finding_of(FINDING_COOK, REASON_QUICKER, ply, path);
    } else {
        *finding = main_line_rejoined(line, joined, kind, ply, path);
    }
    return VERDICT_MATE;
}

// The same moves in another order are only a detour if the defender has a reply that forces one.
static bool confirm_transposition(const MainLine *line, const Desk *desk, int played,
                                  const Position *after, Path *path, Finding *finding) {
    if (desk_mates_within(desk, after, line->plies - played - 1) == VERDICT_MATE)
        return true;
    Finding other = {.reason = REASON_OPEN_RETURN};
    path->count = played + 1;
    const bool is_judged = judge_cook_or_detour(line, desk, played, after, path, &other);
    const bool stands = other.kind == FINDING_COOK;
    free(stands ? other.line : finding->line);
    if (!stands)
        *finding = other;
    return is_judged;
}

bool judge_check(const MainLine *line, const Desk *desk, int played, Move check, Finding *finding) {
    Path path;
    const Position after = main_line_branch(line, played, check, &path);
    const Verdict mates = desk_ask(desk, &after, (Question){ANY_PLIES, .doubted = true}).verdict;
    *finding = (Finding){.reason = mates == VERDICT_MATE ? REASON_OPEN_RETURN : REASON_OPEN_CHECK};
    if (mates != VERDICT_MATE)
        return mates == VERDICT_NOMATE;
    const Verdict alike = judge_likeness(line, desk, played, &after, &path, finding);
    if (finding->kind == FINDING_TRANSPOSITION)
        return confirm_transposition(line, desk, played, &after, &path, finding);
    if (alike != VERDICT_NOMATE)
        return alike == VERDICT_MATE;
    if (played == 0 || played + 1 < line->plies)
        return judge_cook_or_detour(line, desk, played, &after, &path, finding);
    desk_add_mate(desk, &after, &path);
    *finding = finding_of(FINDING_LAST_MOVE_DUAL, REASON_NONE, line->plies, &path);
    return true;
}
