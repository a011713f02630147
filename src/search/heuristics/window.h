// The squares round a king, five by five, in one word: far cheaper to work on than a bitboard.
#pragma once

#include "rules/position.h"

// A set of squares, shifted so that the window's centre is always the same bit. The bits between
// and beyond the window's rows mean nothing.
typedef uint64_t WindowSet;

// Seen with the attacker moving up.
typedef struct {
    const Rules *rules;
    Square centre;
    int column, row;
    int down;         // 1, or -1 if the attacker moves down
    unsigned columns; // which of the five are on the board
    int first, pad;   // the shifts that make a set
    int top, step;    // where in a set each row starts
} Window;

FORCE_INLINE Window window_round(const Rules *rules, Color attacker, Square centre) {
    const int files = rules->game.files;
    const int column = rules->column[centre];
    const int corner = centre - 2 * files - 2;
    const bool up = attacker == SENTE;
    return (Window){rules,
                    centre,
                    column,
                    rules->row[centre],
                    up ? 1 : -1,
                    ((1U << files) - 1) << 2 >> column & 31,
                    MAX(corner, 0),
                    MAX(-corner, 0),
                    up ? 0 : 4 * files,
                    up ? files : -files};
}

FORCE_INLINE WindowSet window_set(const Window *window, Bitboard squares) {
    return (uint64_t)squares >> window->first << window->pad | (uint64_t)(squares >> 64)
                                                                   << 1 << (63 - window->first);
}

FORCE_INLINE unsigned window_row(const Window *window, WindowSet set, int row) {
    return (unsigned)(set >> (window->top + row * window->step)) & window->columns;
}

// The middle three by three.
FORCE_INLINE unsigned window_core(const Window *window, WindowSet set) {
    return (window_row(window, set, 1) & 14) >> 1 | (window_row(window, set, 2) & 14) << 2 |
           (window_row(window, set, 3) & 14) << 5;
}

// A square's place in a nine-by-nine grid round the centre. Further squares count as on its edge.
FORCE_INLINE int window_cell(const Window *window, Square square) {
    enum { MIDDLE = 11 };
    static const uint8_t PLACES[2 * MIDDLE + 1] = {0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 4,
                                                   5, 6, 7, 8, 8, 8, 8, 8, 8, 8, 8};
    const ptrdiff_t right = window->rules->column[square] - (ptrdiff_t)window->column;
    const ptrdiff_t down = (window->rules->row[square] - (ptrdiff_t)window->row) * window->down;
    return 9 * PLACES[MIDDLE + down] + PLACES[MIDDLE + right];
}
