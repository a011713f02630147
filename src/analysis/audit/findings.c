#include "analysis/audit/findings.h"

#include "base/buffer.h"

#include <stdlib.h>
#include <string.h>

void path_set(Path *path, const Move *moves, int count) {
    path->count = 0;
    path_add(path, moves, count);
}

void path_add(Path *path, const Move *moves, int count) {
    for (int i = 0; i < count && path->count < MAX_PLIES; i++)
        path->moves[path->count++] = moves[i];
}

static Move *moves_copy(const Move *moves, int count) {
    Move *copy = calloc((size_t)count + 1, sizeof *copy);
    if (copy && count > 0)
        memcpy(copy, moves, (size_t)count * sizeof *copy);
    return copy;
}

Finding finding_of(FindingKind kind, Reason reason, int ply, const Path *path) {
    const Move move = ply > 0 && ply <= path->count ? path->moves[ply - 1] : NO_MOVE;
    return (Finding){
        kind, reason, ply, move, NO_SQUARE, moves_copy(path->moves, path->count), path->count, 0};
}

bool finding_is_flaw(FindingKind kind, bool classical) {
    return kind == FINDING_LONG_VARIATION ? !classical
                                          : kind != FINDING_NONE && kind < FINDING_LONG_VARIATION;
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
    audit->sound = audit_count(audit, FINDING_UNDECIDED) > 0 ? SOUND_UNKNOWN : SOUND_YES;
    for (int i = 0; i < audit->finding_count; i++)
        if (finding_is_flaw(audit->findings[i].kind, classical))
            audit->sound = SOUND_NO;
}
