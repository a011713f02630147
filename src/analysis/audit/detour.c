// A check is a cook if it mates with the main line's positions barred. If it does not, the defender
// can force the play back into the line, and what is left to learn is whether that costs plies.

#include "analysis/audit/detour.h"

#include "analysis/audit/likeness.h"
#include "analysis/audit/return_map.h"

#include "base/buffer.h"
#include "rules/movegen.h"

#include <stdlib.h>

// How often a mate may turn out to be the main line in disguise before it is let stand as a cook.
enum { MAX_DISGUISES = 24 };

static Finding cook_of(const MainLine *line, int played, int longest, const Path *path) {
    const bool is_quicker = played + 1 + longest < line->plies;
    return finding_of(FINDING_COOK, is_quicker ? REASON_QUICKER : REASON_NONE, played + 1, path);
}

// Does the path, after its move at `ply`, come to a barred position?
static bool meets_bar(const Bars *bars, const Position *after, int ply, const Path *path) {
    Position pos = *after;
    for (; bars_find(bars, &pos) == OFF_THE_LINE; position_play(&pos, path->moves[ply++]))
        if (ply == path->count)
            return false;
    return true;
}

// Bars the positions along the path from its move at `ply` on, which stand for the line's from
// `played` on.
static bool bar_twins(Bars *bars, Position pos, int played, const Path *path, int ply) {
    for (; bars_find(bars, &pos) == OFF_THE_LINE; position_play(&pos, path->moves[ply++])) {
        if (!bars_add(bars, &pos, played++))
            return false;
        if (ply == path->count)
            break;
    }
    return true;
}

// A loop may leave a piece promoted or further off, and go on as the main line does. Such a mate is
// no cook: this looks for one along the path, and bars it.
static Verdict bar_disguise(Bars *bars, const Desk *desk, const Position *after, int ply,
                            const Path *path) {
    const MainLine *line = bars->line;
    Position pos = *after;
    for (Path twin = {0}; ply < path->count; position_play(&pos, path->moves[ply++])) {
        // The mating move alone is too little to call the same play.
        for (int played = ply % 2; played < MIN(ply, line->plies - 1); played += 2) {
            int joined = 0;
            const Verdict verdict = same_play_mates(line, desk, played, &pos, &twin, &joined);
            if (verdict == VERDICT_MATE && !bar_twins(bars, pos, played, &twin, 0))
                return VERDICT_UNKNOWN;
            if (verdict != VERDICT_NOMATE)
                return verdict;
        }
    }
    return VERDICT_NOMATE;
}

static bool judge_return(const Bars *bars, const Desk *desk, int played, const Position *after,
                         Path *path, Finding *finding) {
    const MainLine *line = bars->line;
    Return best;
    if (!return_find(bars, desk, after, path, &best))
        return false;
    const int delay = path->count - best.played;
    int joined = 0;
    const Verdict goes_on = same_play_mates(line, desk, best.played, &best.pos, path, &joined);
    if (goes_on == VERDICT_MATE) {
        *finding = main_line_rejoined(line, joined, delay > 0 ? FINDING_DETOUR : FINDING_COOK,
                                      played + 1, path);
        finding->reason = delay < 0 ? REASON_QUICKER : REASON_NONE;
    } else if (goes_on == VERDICT_NOMATE) {
        // The attacker is back with too little in hand for the line's play, and mates all the same.
        desk_add_mate(desk, &best.pos, path);
        *finding = finding_of(FINDING_COOK, REASON_NONE, played + 1, path);
    }
    return goes_on != VERDICT_UNKNOWN;
}

static bool judge_with(Bars *bars, const Desk *desk, int played, const Position *after, Path *path,
                       Finding *finding) {
    const int ply = played + 1;
    for (int disguises = 0;; disguises++) {
        path->count = ply;
        const Verdict apart = desk_ask(desk, after, bars_question(bars)).verdict;
        if (apart != VERDICT_MATE)
            return apart == VERDICT_NOMATE &&
                   judge_return(bars, desk, played, after, path, finding);
        int longest = desk_add_mate(desk, after, path);
        if (longest == ANY_PLIES ||
            (ply + longest > bars->line->plies && meets_bar(bars, after, ply, path))) {
            path->count = ply;
            if (!desk_follow_mate(desk, after, bars_question(bars), path))
                return false;
            longest = ANY_PLIES;
        }
        const Verdict disguised = ply + longest <= bars->line->plies || disguises == MAX_DISGUISES
                                      ? VERDICT_NOMATE
                                      : bar_disguise(bars, desk, after, ply, path);
        if (disguised == VERDICT_NOMATE)
            *finding = cook_of(bars->line, played, longest, path);
        if (disguised != VERDICT_MATE)
            return disguised == VERDICT_NOMATE;
    }
}

bool judge_cook_or_detour(const MainLine *line, const Desk *desk, int played, const Position *after,
                          Path *path, Finding *finding) {
    Bars bars;
    const bool made = bars_begin(&bars, line);
    if (!made)
        desk->budget->stop = STOP_MEMORY;
    const bool judged = made && judge_with(&bars, desk, played, after, path, finding);
    bars_free(&bars);
    return judged;
}
