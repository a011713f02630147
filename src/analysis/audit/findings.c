#include "analysis/audit/findings.h"

#include "base/buffer.h"

#include <stdlib.h>
#include <string.h>

static Move *moves_copy(const Move *moves, int count) {
    Move *copy = calloc((size_t)count + 1, sizeof *copy);
    if (copy && count > 0)
        memcpy(copy, moves, (size_t)count * sizeof *copy);
    return copy;
}

Finding finding_of(FindingKind kind, Reason reason, int ply, const Variation *variation) {
    const int plies = variation->count;
    const Move move = ply > 0 && ply <= plies ? variation->moves[ply - 1] : NO_MOVE;
    return (Finding){
        kind, reason, ply, move, NO_SQUARE, moves_copy(variation->moves, plies), .plies = plies};
}

Grade finding_grade(const Finding *finding, int plies, bool classical) {
    enum { ENDING_PLIES = 5 };
    switch (finding->kind) {
    case FINDING_NONE:
    case FINDING_LAST_MOVE_DUAL:
    case FINDING_IDLE_PIECE:
        return GRADE_SOUND;
    case FINDING_TRANSPOSITION:
        return classical || finding->ply > plies - ENDING_PLIES ? GRADE_BLEMISHED : GRADE_UNSOUND;
    case FINDING_LONG_VARIATION:
        return classical ? GRADE_BLEMISHED : GRADE_UNSOUND;
    case FINDING_UNSPECIFIED:
    case FINDING_DETOUR:
        return GRADE_BLEMISHED;
    case FINDING_EQUAL_VARIATION:
        return finding->ply == plies - 1 ? GRADE_SOUND : GRADE_BLEMISHED;
    case FINDING_UNDECIDED:
        return GRADE_OPEN;
    default:
        return GRADE_UNSOUND;
    }
}

bool audit_add(Audit *audit, Finding finding) {
    if (!finding.line ||
        !ARRAY_RESERVE(audit->findings, audit->finding_capacity, audit->finding_count + 1)) {
        free(finding.line);
        return false;
    }
    audit->findings[audit->finding_count++] = finding;
    return true;
}

int audit_count(const Audit *audit, FindingKind kind) {
    int count = 0;
    for (int i = 0; i < audit->finding_count; i++)
        count += audit->findings[i].kind == kind;
    return count;
}

int audit_count_graded(const Audit *audit, Grade grade) {
    int count = 0;
    for (int i = 0; i < audit->finding_count; i++)
        count += audit->findings[i].grade == grade;
    return count;
}

const Finding *audit_first_flaw(const Audit *audit) {
    for (int i = 0; i < audit->finding_count && audit->grade != GRADE_SOUND; i++)
        if (audit->findings[i].grade == audit->grade)
            return &audit->findings[i];
    return NULL;
}

int audit_compare(const Audit *a, const Audit *b) {
    int order = 0;
    for (Grade grade = GRADE_UNSOUND; grade >= GRADE_SOUND && order == 0; grade--)
        order = audit_count_graded(a, grade) - audit_count_graded(b, grade);
    return order;
}

void audit_reset(Audit *audit) {
    for (int i = 0; i < audit->finding_count; i++)
        free(audit->findings[i].line);
    free(audit->line);
    *audit = (Audit){.findings = audit->findings, .finding_capacity = audit->finding_capacity};
}

void audit_free(Audit *audit) {
    audit_reset(audit);
    free(audit->findings);
    *audit = (Audit){0};
}

bool audit_set_line(Audit *audit, const Move *moves, int count) {
    free(audit->line);
    audit->line = moves_copy(moves, count);
    audit->plies = audit->line ? count : 0;
    return audit->line != NULL;
}

static int64_t rank_of(const Finding *finding) {
    return (int64_t)finding->ply << 32 | (int64_t)finding->kind << 24 | finding->square << 16 |
           finding->move;
}

static int compare_findings(const void *a, const void *b) {
    return (rank_of(a) > rank_of(b)) - (rank_of(a) < rank_of(b));
}

void audit_conclude(Audit *audit, bool classical) {
    if (audit->finding_count > 1)
        qsort(audit->findings, (size_t)audit->finding_count, sizeof(Finding), compare_findings);
    audit->grade = GRADE_SOUND;
    for (int i = 0; i < audit->finding_count; i++) {
        Finding *finding = &audit->findings[i];
        finding->grade = finding_grade(finding, audit->plies, classical);
        audit->grade = MAX(audit->grade, finding->grade);
    }
    if (audit->grade != GRADE_UNSOUND && audit_count(audit, FINDING_UNDECIDED) > 0)
        audit->grade = GRADE_OPEN;
}

void audit_set_usage(Audit *audit, const BudgetedSolver *solver) {
    audit->used = budget_used(solver);
    audit->limit = audit_count(audit, FINDING_UNDECIDED) > 0 ? budget_stop(solver) : STOP_NONE;
}
