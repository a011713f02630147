#include "analysis/audit/main_line.h"

#include "rules/movegen.h"

#include <stdlib.h>

bool main_line_set(MainLine *line, const Position *pos, Color attacker, const Move *moves,
                   int count) {
    MainLine made = {attacker,
                     count,
                     calloc((size_t)count + 1, sizeof(Move)),
                     aligned_alloc(_Alignof(Position), ((size_t)count + 1) * sizeof(Position)),
                     .classical = line->classical,
                     .last_turn = count - 1};
    if (!made.moves || !made.positions) {
        main_line_free(&made);
        return false;
    }
    made.positions[0] = *pos;
    for (int i = 0; i < count; i++) {
        made.moves[i] = moves[i];
        made.positions[i + 1] = position_after(&made.positions[i], moves[i]);
    }
    main_line_free(line);
    *line = made;
    return true;
}

void main_line_free(MainLine *line) {
    free(line->moves);
    free(line->positions);
    *line = (MainLine){0};
}

Position main_line_branch(const MainLine *line, int played, Move move, Variation *path) {
    variation_set(path, line->moves, played);
    variation_push(path, move);
    return position_after(&line->positions[played], move);
}

Finding main_line_rejoined(const MainLine *line, int played, FindingKind kind, int ply,
                           Variation *path) {
    const int own = path->count;
    variation_add(path, line->moves + played, line->plies - played);
    Finding finding = finding_of(kind, REASON_NONE, ply, path);
    finding.rejoins = path->count - own;
    return finding;
}

bool main_line_is_well_formed(const MainLine *line, const BudgetedSolver *solver, bool breaks_off,
                              Finding *finding) {
    Variation path;
    for (int ply = 1; ply <= line->plies; ply++) {
        const Position *after = &line->positions[ply];
        if (after->turn != line->attacker && !position_in_check(after)) {
            variation_set(&path, line->moves, ply);
            *finding = finding_of(FINDING_BAD_LINE, REASON_NOT_CHECK, ply, &path);
            return false;
        }
    }
    const Verdict end =
        breaks_off ? VERDICT_NOMATE : budget_mates_within(solver, &line->positions[line->plies], 0);
    if (end == VERDICT_MATE)
        return true;
    variation_set(&path, line->moves, line->plies);
    if (breaks_off)
        *finding = finding_of(FINDING_BAD_LINE, REASON_ILLEGAL, line->plies + 1, &path);
    else if (end == VERDICT_NOMATE)
        *finding = finding_of(FINDING_BAD_LINE, REASON_UNFINISHED, line->plies, &path);
    else
        *finding = finding_of(FINDING_UNDECIDED, REASON_OPEN_PROBLEM, 0, &path);
    return false;
}
