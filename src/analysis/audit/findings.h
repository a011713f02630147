// What an audit finds, and how grave it is. doc/composing.md has the definitions.
#pragma once

#include "analysis/budget.h"
#include "analysis/variation.h"

// The gravest first.
typedef enum {
    FINDING_NONE,
    FINDING_NO_MATE,         // 不詰
    FINDING_IRREGULAR,       // the diagram breaks the rules
    FINDING_BAD_LINE,        // the given line is wrong
    FINDING_COOK,            // 余詰, 早詰
    FINDING_SPARE_PIECE,     // 駒余り
    FINDING_TRANSPOSITION,   // 手順前後
    FINDING_LONG_VARIATION,  // 変長
    FINDING_UNSPECIFIED,     // 非限定
    FINDING_DETOUR,          // 迂回
    FINDING_EQUAL_VARIATION, // 変同
    FINDING_LAST_MOVE_DUAL,  // 最終手余詰
    FINDING_IDLE_PIECE,      // 飾り駒
    FINDING_UNDECIDED,
    FINDING_KIND_COUNT
} FindingKind;

typedef enum {
    REASON_NONE,
    REASON_QUICKER,  // a cook that is shorter than the main line (早詰)
    REASON_NEW_MATE, // a cook that follows the main line for a while, and opens another mate there
    // Of a bad line:
    REASON_ILLEGAL,
    REASON_NOT_CHECK,
    REASON_UNFINISHED,
    REASON_ESCAPE,
    REASON_BETTER_DEFENCE,
    // Of a wrong answer, whose move is `move`; `line` has a better one in its place:
    REASON_WEAK_DEFENCE,
    REASON_SLOWER,
    REASON_SLOWER_IN_SIDE_LINE, // 変別
    REASON_FUTILE_BLOCK,        // 無駄合
    // Of what is undecided:
    REASON_OPEN_PROBLEM, // whether there is a mate at all, or which line is the main one
    REASON_OPEN_CHECK,
    REASON_OPEN_RETURN,  // the check mates, and may or may not be a cook
    REASON_OPEN_ESCAPE,  // the defence may escape
    REASON_OPEN_DEFENCE, // it falls, but may last as long as the main line or longer
    REASON_OPEN_PIECE,
    REASON_COUNT
} Reason;

// 完全, キズあり, 不完全.
typedef enum { GRADE_OPEN, GRADE_SOUND, GRADE_BLEMISHED, GRADE_UNSOUND, GRADE_COUNT } Grade;

typedef struct {
    FindingKind kind;
    Reason reason;
    int ply;       // of `move`, counted from 1; 0 for a finding about the whole problem
    Move move;     // or NO_MOVE
    Square square; // of an idle piece, or NO_SQUARE
    Move *line;    // from the problem's position
    int plies;     // the length of `line`
    int rejoins;   // how many moves at its end are those of the main line
    int new_mate;  // with REASON_NEW_MATE, the ply of `line` at which that begins
    int delay;     // of a detour, in plies
    Grade grade;   // set by audit_conclude()
} Finding;

// Starts as {0}, and may be used again.
typedef struct {
    Verdict verdict;
    Grade grade; // of a marked answer: sound if it is right, unsound if it is wrong
    Move *line;  // the main line, or NULL if there is none
    int plies;
    int longest;         // against the longest defence found that counts
    Hand spare;          // at the end of the main line
    bool line_is_given;  // else it is the solver's
    bool line_is_proved; // the solver's, and proved shortest
    Finding *findings;   // by ply
    int finding_count;
    size_t finding_capacity;
    int checks, defences; // how many beside the main line were examined
    Progress used;
    StopReason limit; // that left something open
} Audit;

void audit_free(Audit *audit);

int audit_count(const Audit *audit, FindingKind kind);
int audit_count_graded(const Audit *audit, Grade grade);

// The earliest of the findings that give the audit its grade; NULL if it is sound.
const Finding *audit_first_flaw(const Audit *audit);

// Sound or blemished, with nothing left open.
static inline bool audit_passes(const Audit *audit) {
    return audit->grade == GRADE_SOUND || audit->grade == GRADE_BLEMISHED;
}

// Below 0 if `a` is of the better line: fewer flaws, then fewer blemishes, then fewer findings that
// leave it sound. What is undecided does not count.
int audit_compare(const Audit *a, const Audit *b);

// `plies` is the main line's length.
Grade finding_grade(const Finding *finding, int plies, bool classical);

// For building an audit:

// A finding about the variation's move at `ply`, with a copy of its moves. Its `line` is NULL if
// memory is short.
Finding finding_of(FindingKind kind, Reason reason, int ply, const Variation *variation);

// Takes over the finding's line. False if memory is or was short.
bool audit_add(Audit *audit, Finding finding);

// Leaves an empty audit, and keeps the memory of the list.
void audit_reset(Audit *audit);

bool audit_set_line(Audit *audit, const Move *moves, int count);

// Sorts the findings, and grades them and the whole.
void audit_conclude(Audit *audit, bool classical);

// Sets `used` and `limit`.
void audit_set_usage(Audit *audit, const BudgetedSolver *solver);
