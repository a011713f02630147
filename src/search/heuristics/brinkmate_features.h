// What the brinkmate networks see of a move: what the mate networks would, and two features more,
// since any legal move may be played.
#pragma once

#include "search/dfpn/check_scan.h"
#include "search/heuristics/features.h"

typedef struct {
    View view;
    CheckScan scan;   // its window is round the king as it stands after the last move shown
    Bitboard touched; // by the proof of the threat
} BrinkView;

// In place of the plies left: how freely the defender could give checks of its own.
static inline int exposure_of(const Position *pos, Color attacker) {
    Move checks[MAX_MOVES];
    if (pos->king[attacker] == NO_SQUARE)
        return 0;
    if (position_in_check(pos))
        return DEPTHS - 1;
    Position waiting = *pos;
    waiting.turn = opponent(attacker);
    const int count = (int)(generate_checks(&waiting, checks) - checks);
    return 1 + (count < 6 ? count : MIN(4 + count / 3, DEPTHS - 3));
}

static inline void brink_view_fill(BrinkView *brink, const Position *pos, Color attacker,
                                   Bitboard touched) {
    attack_map_fill(&brink->view.attacks, pos, attacker);
    view_fill(&brink->view, pos, attacker, exposure_of(pos, attacker));
    brink->scan = (CheckScan){&brink->view.attacks, {pos->rules, NO_SQUARE}, {.origin = -1}};
    brink->touched = touched;
}

// A number below 48 that tells what the move might be for.
FORCE_INLINE int purpose_of(const BrinkView *brink, Move move, Bitboard reach, bool checks) {
    const View *view = &brink->view;
    const Position *pos = view->pos;
    const Bitboard near = reach & pos->rules->at[brink->scan.window.centre].within_two;
    if (pos->turn == view->attacker)
        return 24 * checks + 12 * position_in_check(pos) +
               3 * MIN(bitboard_count(near & ~view->cover), 3) +
               MIN(bitboard_count(near & view->defenders), 2);
    const int touches = !brink->touched
                            ? 3
                            : (bitboard_has(brink->touched, move_to(move))
                                   ? 2
                                   : (brink->touched & pos->rules->bit[origin_of(move)]) != 0);
    return 24 * checks + 6 * touches + 3 * position_in_check(pos) +
           MIN(bitboard_count(near & brink->touched), 2);
}

// Returns whether the window has moved, so that the scene must be seen again.
FORCE_INLINE bool brink_features(BrinkView *brink, Move move, bool checks, uint16_t *out) {
    const View *view = &brink->view;
    const Position *pos = view->pos;
    const bool attacking = pos->turn == view->attacker;
    const Square king = attacking ? pos->king[opponent(pos->turn)] : king_after_reply(pos, move);
    Window *window = &brink->scan.window;
    const bool has_moved = window->centre != king;
    if (has_moved)
        *window = window_round(pos->rules, view->attacker, king);
    if (attacking)
        check_features(view, window, move, check_scan_effect(&brink->scan, pos, move), out);
    else
        reply_features(view, window, move, out);
    const Piece piece = position_piece_after(pos, move);
    const Bitboard reach =
        piece_attacks(pos->rules, piece, move_to(move),
                      view->attacks.occupied & ~pos->rules->bit[origin_of(move)]);
    out[MOVE_FEATURES] = (uint16_t)(REACH_ROWS + window_core(window, window_set(window, reach)));
    out[MOVE_FEATURES + 1] =
        (uint16_t)(PURPOSE_ROWS + 48 * piece_class(piece) + purpose_of(brink, move, reach, checks));
    return has_moved;
}
