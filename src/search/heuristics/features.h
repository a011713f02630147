// What the estimator sees of a move: lists of row numbers in its weights. The board is seen from
// the defending king, with the attacker moving up.
#pragma once

#include "search/heuristics/attack_map.h"
#include "search/query.h"

enum { CELLS = 81, CLASSES = 10, ROW_PATTERNS = 5 * 32, CORE_PATTERNS = 512, DEPTHS = 16 };

// The first row of each family.
enum {
    // Of the scene round one square:
    PIECE_ROWS = 0,
    EDGE_ROWS = PIECE_ROWS + 2 * CLASSES * CELLS,
    LIGHT_HAND_ROWS = EDGE_ROWS + 16 * 6 * 3,
    HEAVY_HAND_ROWS = LIGHT_HAND_ROWS + 2 * 36,
    DEFENDER_HAND_ROWS = HEAVY_HAND_ROWS + 81,
    FREE_ROWS = DEFENDER_HAND_ROWS + 128,
    COVER_ROWS = FREE_ROWS + ROW_PATTERNS,
    FREE_CORE_ROWS = COVER_ROWS + ROW_PATTERNS,
    SAFE_CORE_ROWS = FREE_CORE_ROWS + CORE_PATTERNS,
    DEPTH_ROWS = SAFE_CORE_ROWS + CORE_PATTERNS,
    // Of one move:
    ARRIVAL_ROWS = DEPTH_ROWS + DEPTHS,
    DEPARTURE_ROWS = ARRIVAL_ROWS + CLASSES * CELLS,
    DROP_ROWS = DEPARTURE_ROWS + CLASSES * CELLS,
    CAPTURE_ROWS = DROP_ROWS + 8 * 3,
    CONTEST_ROWS = CAPTURE_ROWS + KIND_COUNT * 2,
    OUTCOME_ROWS = CONTEST_ROWS + CLASSES * 24,
    MATE_ROW_COUNT = OUTCOME_ROWS + CORE_PATTERNS,
    // Of a move in a brinkmate search: see brinkmate_features.h.
    REACH_ROWS = MATE_ROW_COUNT,
    PURPOSE_ROWS = REACH_ROWS + CORE_PATTERNS,
    FEATURE_ROWS = PURPOSE_ROWS + CLASSES * 48,
};

enum { SCENE_FEATURES = 17, MOVE_FEATURES = 5, BRINKMATE_FEATURES = MOVE_FEATURES + 2 };

// One position, worked out once for all its moves.
typedef struct {
    const Position *pos;
    Color attacker;
    int depth; // below DEPTHS
    AttackMap attacks;
    Bitboard cover, cover_twice; // by the attacker
    Bitboard guard, guard_twice; // by the defender's pieces, the king aside
    Bitboard defenders;
} View;

// The attack map must have been filled already.
ONE_COPY void view_fill(View *view, const Position *pos, Color attacker, int depth) {
    const Rules *rules = pos->rules;
    const Color defender = opponent(attacker);
    const Square king = pos->king[defender];
    view->pos = pos;
    view->attacker = attacker;
    view->depth = depth;

    view->cover = view->attacks.once | view->attacks.sliding;
    view->cover_twice = view->attacks.twice | (view->attacks.once & view->attacks.sliding) |
                        view->attacks.sliding_twice;
    view->defenders = pos->side[defender] ^ rules->bit[king];
    Bitboard guard = 0;
    Bitboard twice = 0;
    FOR_EACH_SQUARE (from,
                     view->defenders & rules->at[king].within_three & ~position_sliders(pos)) {
        twice |= guard & rules->steps[pos->board[from]][from];
        guard |= rules->steps[pos->board[from]][from];
    }
    FOR_EACH_SQUARE (from, view->defenders & position_sliders(pos)) {
        const Bitboard reach = piece_attacks(rules, pos->board[from], from, position_occupied(pos));
        twice |= guard & reach;
        guard |= reach;
    }
    view->guard = guard;
    view->guard_twice = twice;
}

FORCE_INLINE int piece_class(Piece piece) {
    static const uint8_t CLASS_OF[KIND_COUNT] = {0, 0, 1, 2, 3, 4, 5, 6, 7, 6, 6, 6, 6, 8, 9};
    return CLASS_OF[piece_kind(piece)];
}

FORCE_INLINE int edge_feature(const Window *window) {
    const Game *game = &window->rules->game;
    const int top = window->down > 0 ? window->row : game->ranks - 1 - window->row;
    const int sides = 4 * MIN(window->column, 3) + MIN(game->files - 1 - window->column, 3);
    return EDGE_ROWS + (sides * 6 + MIN(top, 5)) * 3 + MIN(game->ranks - 1 - top, 2);
}

// The plies that are left, as a view's depth.
FORCE_INLINE int depth_of(int plies) {
    const int moves = (plies + 1) / 2;
    return plies == ANY_PLIES ? DEPTHS - 1 : moves < 10 ? moves : MIN(7 + moves / 3, DEPTHS - 2);
}

FORCE_INLINE void hand_features(const View *view, Square centre, uint16_t *out) {
    const Position *pos = view->pos;
    const Hand hand = hand_min(pos->hand[view->attacker], UINT64_C(0x0202020202020300));
    const bool doubled = pawn_drop_doubles(pos, view->attacker, centre);
    const Hand held = hand_min(pos->hand[opponent(view->attacker)], UINT64_C(0x0101010101010100));
    *out++ = (uint16_t)(LIGHT_HAND_ROWS + 36 * doubled + 9 * hand_count(hand, PAWN) +
                        3 * hand_count(hand, LANCE) + hand_count(hand, KNIGHT));
    *out++ =
        (uint16_t)(HEAVY_HAND_ROWS + 27 * hand_count(hand, SILVER) + 9 * hand_count(hand, GOLD) +
                   3 * hand_count(hand, BISHOP) + hand_count(hand, ROOK));
    // The multiplication gathers one bit from each byte.
    *out = (uint16_t)(DEFENDER_HAND_ROWS + (held * UINT64_C(0x0102040810204080) >> 57));
}

// The pieces that have a feature each.
FORCE_INLINE Bitboard scene_pieces(const View *view, const Window *window) {
    const Position *pos = view->pos;
    const SquareTables *at = &pos->rules->at[window->centre];
    return (pos->side[view->attacker] & (at->within_three | position_sliders(pos))) |
           (view->defenders & at->within_two);
}

FORCE_INLINE int piece_feature(const View *view, const Window *window, Square square) {
    const Piece piece = view->pos->board[square];
    const int owner = piece_color(piece) == view->attacker ? 0 : CLASSES;
    return PIECE_ROWS + (owner + piece_class(piece)) * CELLS + window_cell(window, square);
}

FORCE_INLINE void scene_features(const View *view, const Window *window, uint16_t *out) {
    const Position *pos = view->pos;
    const Bitboard attackers = pos->side[view->attacker];
    const WindowSet cover = window_set(window, view->cover);
    const WindowSet free = window_set(window, pos->rules->board & ~view->defenders) & ~cover;
    const WindowSet safe = window_set(window, view->cover & ~view->guard & ~attackers);
#pragma GCC unroll 5
    for (int row = 0; row < 5; row++) {
        *out++ = (uint16_t)(FREE_ROWS + 32 * row + window_row(window, free, row));
        *out++ = (uint16_t)(COVER_ROWS + 32 * row + window_row(window, safe, row));
    }
    *out++ = (uint16_t)(FREE_CORE_ROWS + window_core(window, free));
    *out++ = (uint16_t)(SAFE_CORE_ROWS + window_core(window, cover));
    *out++ = (uint16_t)edge_feature(window);
    *out++ = (uint16_t)(DEPTH_ROWS + view->depth);
    hand_features(view, window->centre, out);
}

// `contest` tells, in a number below 24, how the destination is fought over; `outcome` is a set of
// squares that matters after the move.
FORCE_INLINE void move_features(const View *view, const Window *window, Move move, int contest,
                                WindowSet outcome, uint16_t *out) {
    const Position *pos = view->pos;
    const Piece mover = position_mover(pos, move);
    const int arriver = piece_class(position_piece_after(pos, move));
    const int held = hand_count(pos->hand[pos->turn], piece_kind(mover) & 7);
    out[0] = (uint16_t)(ARRIVAL_ROWS + arriver * CELLS + window_cell(window, move_to(move)));
    out[1] = (uint16_t)(move_is_drop(move) ? DROP_ROWS + 3 * piece_kind(mover) + MIN(held, 3) - 1
                                           : DEPARTURE_ROWS + piece_class(mover) * CELLS +
                                                 window_cell(window, move_from(move)));
    out[2] =
        (uint16_t)(CAPTURE_ROWS + 2 * piece_kind(pos->board[move_to(move)]) + move_promotes(move));
    out[3] = (uint16_t)(CONTEST_ROWS + 24 * arriver + contest);
    out[4] = (uint16_t)(OUTCOME_ROWS + window_core(window, outcome));
}

FORCE_INLINE int count_on(const Bitboard *once, const Bitboard *twice, Square square) {
    return bitboard_holds(once, square) + bitboard_holds(twice, square);
}

FORCE_INLINE void check_features(const View *view, const Window *window, Move check,
                                 CheckEffect effect, uint16_t *out) {
    const Square to = move_to(check);
    const Square origin = origin_of(check);
    const bool unveils = bitboard_holds(&view->attacks.sliding, origin) &
                         (window->rules->at[window->centre].direction[origin] != NO_DIRECTION);
    const int contest = 8 * count_on(&view->guard, &view->guard_twice, to) +
                        4 * effect.is_supported + 2 * bitboard_holds(&view->attacks.sliding, to) +
                        unveils;
    move_features(view, window, check, contest, effect.flights, out);
}

// The window is round the square where the king stands after the reply.
FORCE_INLINE void reply_features(const View *view, const Window *window, Move reply,
                                 uint16_t *out) {
    const Position *pos = view->pos;
    const Square square = move_to(reply);
    const int contest = 6 * count_on(&view->guard, &view->guard_twice, square) +
                        2 * count_on(&view->cover, &view->cover_twice, square) +
                        ((pos->checkers & ~pos->rules->bit[square]) != 0);
    // What the attacker still covers where the defender does not.
    const Bitboard lost = pos->rules->steps[pos->board[square]][square] & ~view->cover_twice;
    move_features(view, window, reply, contest,
                  window_set(window, view->cover & ~lost & ~view->guard), out);
}

FORCE_INLINE Square king_after_reply(const Position *pos, Move reply) {
    return move_from(reply) == pos->king[pos->turn] ? move_to(reply) : pos->king[pos->turn];
}
