// Is a problem sound (完全作)? And is a submitted answer right? See doc/composing.md.
#pragma once

#include "search/solver.h"

typedef enum {
    FINDING_NONE,
    FINDING_NO_MATE,         // 不詰
    FINDING_BAD_LINE,        // the given line is wrong
    FINDING_COOK,            // 余詰, 早詰
    FINDING_SPARE_PIECE,     // 駒余り
    FINDING_TRANSPOSITION,   // 手順前後
    FINDING_LONG_VARIATION,  // 変長
    FINDING_LAST_MOVE_DUAL,  // 最終手余詰
    FINDING_UNSPECIFIED,     // 非限定
    FINDING_DETOUR,          // 迂回
    FINDING_EQUAL_VARIATION, // 変同
    FINDING_IDLE_PIECE,      // 飾り駒
    FINDING_UNDECIDED,
    FINDING_KIND_COUNT
} FindingKind;

typedef enum {
    REASON_NONE,
    REASON_QUICKER, // a cook that is shorter than the main line (早詰)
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
    REASON_OPEN_RETURN, // the check mates, and may be a cook or a detour
    REASON_OPEN_DEFENCE,
    REASON_OPEN_PIECE,
    REASON_COUNT
} Reason;

typedef struct {
    FindingKind kind;
    Reason reason;
    int ply;       // of `move`, counted from 1; 0 for a finding about the whole problem
    Move move;     // or NO_MOVE
    Square square; // of an idle piece, or NO_SQUARE
    Move *line;    // from the problem's position
    int plies;     // the length of `line`
    int rejoins;   // how many moves at its end are those of the main line
} Finding;

typedef enum { SOUND_UNKNOWN, SOUND_YES, SOUND_NO } Soundness;

// Starts as {0}, and may be used again.
typedef struct {
    Verdict verdict;
    Soundness sound; // of a marked answer: whether it is right
    Move *line;      // the main line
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
    StopReason limit;
} Audit;

// Legal moves from the problem's position.
typedef struct {
    const Move *moves;
    int count;       // at most MAX_PLIES
    bool breaks_off; // an illegal move follows
} GivenLine;

// {0} audits the solver's line on one thread, without limits.
typedef struct {
    GivenLine line;  // the composer's; with none, the solver's is taken
    bool classical;  // a 変長 is no flaw
    bool idle;       // look for idle pieces
    bool first_flaw; // stop as soon as the problem is known to be unsound
    int threads;     // as many as the solver was made with
    Limits limits;   // for the whole audit
} AuditRequest;

// Both begin jobs of their own on the solver, and are false only if out of memory.
bool audit_run(Audit *audit, Solver *solver, const Position *pos, Color attacker,
               const AuditRequest *request);

// A wrong answer gets a bad-line finding. A right one that is not the main line gets the finding
// that tells how it differs.
bool audit_mark(Audit *audit, Solver *solver, const Position *pos, Color attacker,
                const AuditRequest *request, GivenLine answer);

void audit_free(Audit *audit);

// Does it make a problem unsound?
bool finding_is_flaw(FindingKind kind, bool classical);

int audit_count(const Audit *audit, FindingKind kind);

// The position with the piece on `square` back in the box, which is the defender's hand if that
// holds every unused piece. False if what is left is not a position to solve.
bool position_without(const Position *pos, Color attacker, Square square, Position *without);
