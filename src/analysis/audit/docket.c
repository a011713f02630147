#include "analysis/audit/docket.h"

#include "base/buffer.h"
#include "base/parallel.h"
#include "rules/movegen.h"

#include <stdlib.h>

enum { FIRST_EFFORT = 500, EFFORT_GROWTH = 4 };

// Only a line deeper than MAX_PLIES stays open at this effort.
#define LAST_EFFORT (UINT64_C(1) << 50)

static void docket_clear(Docket *docket) {
    for (int i = 0; i < docket->count; i++)
        free(docket->cases[i].finding.line);
    docket->count = 0;
}

void docket_free(Docket *docket) {
    docket_clear(docket);
    free(docket->cases);
    *docket = (Docket){0};
}

bool docket_fill(Docket *docket, const MainLine *line) {
    docket_clear(docket);
    docket->line = line;
    docket->effort = FIRST_EFFORT;
    for (int played = line->plies - 1; played >= 0; played--) {
        const Position *pos = &line->positions[played];
        const bool attacking = pos->turn == line->attacker;
        Move moves[MAX_MOVES];
        const int count = attacking ? legal_checks(pos, moves) : legal_moves(pos, moves);
        if (!ARRAY_RESERVE(docket->cases, docket->capacity, docket->count + count))
            return false;
        const Finding open = {.reason = attacking ? REASON_OPEN_CHECK : REASON_OPEN_DEFENCE};
        for (int i = 0; i < count; i++)
            if (moves[i] != line->moves[played])
                docket->cases[docket->count++] = (Case){played, moves[i], .finding = open};
    }
    docket->open = docket->count;
    return true;
}

typedef struct {
    Docket *docket;
    const Desk *desks;
    bool flaw_ends;
    atomic_int next;
    atomic_bool is_over;
} Hearing;

static void hear_cases(void *argument, int worker) {
    Hearing *hearing = argument;
    const Docket *docket = hearing->docket;
    const MainLine *line = docket->line;
    const Desk *desk = &hearing->desks[worker];
    for (int i = hearing->next++; i < docket->count; i = hearing->next++) {
        Case *item = &docket->cases[i];
        if (hearing->is_over || desk->budget->stop != STOP_NONE)
            return;
        if (item->is_judged)
            continue;
        const bool attacking = line->positions[item->played].turn == line->attacker;
        item->is_judged = (attacking ? judge_check : judge_defence)(line, desk, item->played,
                                                                    item->move, &item->finding);
        if (hearing->flaw_ends && finding_is_flaw(item->finding.kind, true))
            hearing->is_over = true;
    }
}

// A case a thread. Returns false if there is no memory for that.
static bool hear_together(Hearing *hearing, const Desk *model, int threads) {
    Desk *desks = calloc((size_t)threads, sizeof *desks);
    int count = 0;
    for (; desks && count < threads; count++) {
        desks[count] = *model;
        desks[count].reports &= count == 0;
        desks[count].solver = solver_share(model->solver);
        if (!desks[count].solver)
            break;
    }
    hearing->desks = desks;
    if (count > 0)
        parallel_run(count, hear_cases, hearing);
    for (int i = 0; i < count; i++)
        solver_free(desks[i].solver);
    free(desks);
    hearing->desks = model;
    return count > 0;
}

void docket_hear(Docket *docket, const Desk *desk, int threads, bool flaw_ends) {
    Desk model = *desk;
    model.effort = docket->effort;
    Hearing hearing = {docket, &model, .flaw_ends = flaw_ends};
    // With fewer cases than threads, the solver's own threads take them one at a time.
    const bool is_crowded = threads > 1 && docket->open >= threads && docket->effort > FIRST_EFFORT;
    if (!is_crowded || !hear_together(&hearing, &model, threads))
        hear_cases(&hearing, 0);
    docket->open = 0;
    for (int i = 0; i < docket->count; i++)
        docket->open += !docket->cases[i].is_judged;
    docket->effort *= EFFORT_GROWTH;
    if (docket->effort > LAST_EFFORT)
        desk->budget->stop = STOP_DEPTH;
}

bool docket_report(Docket *docket, Audit *audit, bool lists_open) {
    const MainLine *line = docket->line;
    for (int i = 0; i < docket->count; i++) {
        Case *item = &docket->cases[i];
        const bool attacking = line->positions[item->played].turn == line->attacker;
        *(attacking ? &audit->checks : &audit->defences) += 1;
        Finding finding = item->finding;
        item->finding = (Finding){0};
        if (!item->is_judged && lists_open) {
            Path path;
            main_line_branch(line, item->played, item->move, &path);
            finding = finding_of(FINDING_UNDECIDED, finding.reason, item->played + 1, &path);
        }
        if (finding.kind == FINDING_LONG_VARIATION)
            audit->longest = MAX(audit->longest, finding.plies);
        if (finding.kind != FINDING_NONE && !audit_add(audit, finding))
            return false;
    }
    return true;
}
