// The letters that tie a note to a move: イロハ for the defender's moves and ABC for the
// attacker's, as magazines have them. After the last letter come two, then three.
#pragma once

#include "base/common.h"

// Twice its place in its alphabet, counted from 1, and 1 more for the attacker's.
typedef int Mark;
enum { NO_MARK = 0, MAX_MARKS = 26 + 26 * 26 + 26 * 26 * 26 };

static inline Mark mark_of(int place, bool is_attackers) {
    return 2 * place + is_attackers;
}

typedef struct {
    char text[12];
} MarkText;
MarkText mark_text(Mark mark);

// Moves past a mark in folded text.
Mark mark_take(const char **text);

// The same, if a Japanese move follows at once.
Mark mark_before_move_take(const char **text);
