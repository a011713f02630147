// The line under audit, and what it is compared with.
#pragma once

#include "analysis/audit/desk.h"

// Starts as {0}.
typedef struct {
    Color attacker;
    int plies;
    Move *moves;
    Position *positions; // before each move, and after the last
} MainLine;

bool main_line_set(MainLine *line, const Position *pos, Color attacker, const Move *moves,
                   int count);
void main_line_free(MainLine *line);

static inline Hand main_line_spare(const MainLine *line) {
    return line->positions[line->plies].hand[line->attacker];
}

// Sets `path` to the line's first `played` moves and then `move`. Returns the position after them.
Position main_line_branch(const MainLine *line, int played, Move move, Path *path);

// Ends `path`, which has come to the position after `played` moves of the line, with the rest.
Finding main_line_rejoined(const MainLine *line, int played, FindingKind kind, int ply, Path *path);

// Is every attacking move a check, and the end a mate? If not, `finding` is a bad line, or is
// undecided.
bool main_line_is_well_formed(const MainLine *line, const Desk *desk, bool breaks_off,
                              Finding *finding);

// Each of these judges one move that could be played in place of the line's next. They are false,
// with the reason in `finding`, if the desk's effort was not enough. FINDING_NONE is the usual
// result.
bool judge_check(const MainLine *line, const Desk *desk, int played, Move check, Finding *finding);
bool judge_defence(const MainLine *line, const Desk *desk, int played, Move reply,
                   Finding *finding);
