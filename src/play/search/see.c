#include "play/search/see.h"

#include "rules/generate.h"

// Rough worth on the board, for ordering and pruning; the evaluation has its own.
static const int16_t WORTH[KIND_COUNT] = {
    [PAWN] = 90,        [LANCE] = 280,      [KNIGHT] = 320, [SILVER] = 450,   [BISHOP] = 680,
    [ROOK] = 800,       [GOLD] = 520,       [KING] = 8000,  [PRO_PAWN] = 440, [PRO_LANCE] = 440,
    [PRO_KNIGHT] = 450, [PRO_SILVER] = 500, [HORSE] = 920,  [DRAGON] = 1100};

static int capture_worth(Piece piece) {
    return WORTH[piece_kind(piece)] + WORTH[piece & 7];
}

static bool always_promotes(Kind kind) {
    return kind == PAWN || kind == BISHOP || kind == ROOK;
}

int tactical_moves(const Position *pos, Move *moves) {
    const Color us = pos->turn;
    const Bitboard pinned = king_blockers(pos, us);
    const Bitboard occupied = position_occupied(pos);
    Move *end = moves;
    FOR_EACH_SQUARE (from, pos->side[us]) {
        const Piece piece = pos->board[from];
        const Bitboard promoting = promotion_targets(pos->rules, piece, from);
        const Bitboard wanted =
            piece_attacks(pos->rules, piece, from, occupied) &
            (pos->side[opponent(us)] | (always_promotes(piece_kind(piece)) ? promoting : 0));
        if (!wanted)
            continue;
        const Bitboard targets = wanted & safe_targets(pos, from, pinned);
        end = add_board_moves(pos, from, targets, targets & ~promoting, end);
    }
    return (int)(end - moves);
}

int move_gain(const Position *pos, Move move) {
    const Kind kind = piece_kind(position_mover(pos, move));
    return capture_worth(pos->board[move_to(move)]) +
           (move_promotes(move) ? WORTH[kind_promoted(kind)] - WORTH[kind] : 0);
}

static Square cheapest_of(const Position *pos, Bitboard pieces) {
    Square cheapest = bitboard_first(pieces);
    FOR_EACH_SQUARE (square, pieces)
        if (capture_worth(pos->board[square]) < capture_worth(pos->board[cheapest]))
            cheapest = square;
    return cheapest;
}

// What `color` gains by taking `victim` on `to`, or 0 if it had better not. Pins are ignored.
static int recapture_gain(const Position *pos, Color color, Square to, Piece victim,
                          Bitboard occupied) {
    const Bitboard takers = attackers_of(pos, color, to, occupied) & occupied;
    if (!takers)
        return 0;
    if (piece_kind(victim) == KING)
        return capture_worth(victim);
    const Square from = cheapest_of(pos, takers);
    const int gain =
        capture_worth(victim) - recapture_gain(pos, opponent(color), to, pos->board[from],
                                               occupied ^ pos->rules->bit[from]);
    return MAX(gain, 0);
}

int see_value(const Position *pos, Move move) {
    const Bitboard origin = pos->rules->bit[move_is_drop(move) ? NO_SQUARE : move_from(move)];
    return move_gain(pos, move) - recapture_gain(pos, opponent(pos->turn), move_to(move),
                                                 position_piece_after(pos, move),
                                                 position_occupied(pos) ^ origin);
}

bool move_is_useless_non_promotion(const Position *pos, Move move) {
    const Piece piece = position_mover(pos, move);
    return !move_is_drop(move) && !move_promotes(move) && always_promotes(piece_kind(piece)) &&
           bitboard_has(promotion_targets(pos->rules, piece, move_from(move)), move_to(move));
}
