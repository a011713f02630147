#include "analysis/compose/mutation.h"

#include "rules/attacks.h"
#include "rules/legality.h"
#include "rules/movegen.h"
#include "rules/setup.h"

enum {
    TRIES = 60,
    MAX_MATING_PIECES = 7,
};

static bool chance(Random *random, int percent) {
    return random_below(random, 100) < percent;
}

static Square any_square(Random *random, Bitboard squares) {
    if (!squares)
        return NO_SQUARE;
    for (int skip = random_below(random, bitboard_count(squares)); skip > 0; skip--)
        squares &= squares - 1;
    return bitboard_first(squares);
}

static Bitboard empty_squares(const Position *pos) {
    return pos->rules->board & ~position_occupied(pos);
}

// Whence the piece could move to `to`.
static Bitboard origins(const Position *pos, Piece piece, Square to) {
    const Piece reversed = piece_of(opponent(piece_color(piece)), piece_kind(piece));
    return piece_attacks(pos->rules, reversed, to, position_occupied(pos)) & empty_squares(pos);
}

// Takes a piece from the hand, to stand on the board for `color`. NO_PIECE if the one drawn is not
// there.
static Piece draw_piece(Random *random, Position *pos, Color holder, Color color) {
    const Kind kind = PAWN + random_below(random, GOLD);
    if (hand_count(pos->hand[holder], kind) == 0)
        return NO_PIECE;
    pos->hand[holder] -= hand_of(kind);
    // Promoted small pieces other than the tokin look out of place, and more so the defender's.
    const int odds = kind == PAWN || kind >= BISHOP ? 40 : 2;
    const bool promoted =
        rules_promotes(pos->rules, kind) && chance(random, color == SENTE ? odds : odds / 4);
    return piece_of(color, promoted ? kind_promoted(kind) : kind);
}

static Piece draw_from_box(Random *random, Position *pos, Color color) {
    if (color == SENTE && pos->king[SENTE] == NO_SQUARE && has_few_pieces(pos->rules) &&
        chance(random, 15))
        return piece_of(SENTE, KING);
    return draw_piece(random, pos, GOTE, color);
}

static bool put(Position *pos, Square square, Piece piece) {
    if (square == NO_SQUARE || piece == NO_PIECE)
        return false;
    position_put(pos, square, piece);
    return true;
}

static bool is_proper(Position *pos) {
    Error unused;
    position_refresh(pos);
    return !checkers_of(pos, opponent(pos->turn)) && !position_ended_by_try(pos) &&
           !position_irregularity(pos, &unused);
}

// Changes `pos`, which it may leave in any state if it fails.
typedef bool Mutation(Random *random, Position *pos, void *argument);

static bool attempt(Random *random, Position *pos, Mutation *mutation, void *argument) {
    for (int i = 0; i < TRIES; i++) {
        Position changed = *pos;
        if (mutation(random, &changed, argument) && is_proper(&changed)) {
            *pos = changed;
            return true;
        }
    }
    return false;
}

static bool cover(Random *random, Position *pos, Square square, Color color) {
    const Piece guard = draw_from_box(random, pos, color);
    if (guard == NO_PIECE)
        return false;
    // Mostly near, to keep the problem compact.
    const Bitboard places = origins(pos, guard, square);
    const Bitboard near = places & pos->rules->at[square].near[color];
    return put(pos, any_square(random, near && chance(random, 80) ? near : places), guard);
}

static bool add_guard(Random *random, Position *pos, void *argument) {
    return cover(random, pos, *(const Square *)argument, SENTE);
}

static bool defend(Random *random, Position *pos, void *argument) {
    const Square square = *(const Square *)argument;
    if (!pos->board[square] && chance(random, 20))
        return put(pos, square, draw_from_box(random, pos, GOTE));
    return cover(random, pos, square, GOTE);
}

bool mutate_add_defender(Random *random, Position *pos, Square square) {
    return attempt(random, pos, defend, &square);
}

static bool deny(Random *random, Position *pos, void *argument) {
    const Square square = *(const Square *)argument;
    if (!pos->board[square] && chance(random, 55))
        return put(pos, square, draw_from_box(random, pos, GOTE));
    return add_guard(random, pos, argument);
}

bool mutate_close_flight(Random *random, Position *pos, Square square) {
    return attempt(random, pos, deny, &square);
}

// Kings are drawn toward their own end and the edges, where mates take fewer pieces.
static Square king_square(Random *random, const Rules *rules) {
    const Game *game = &rules->game;
    int file = random_below(random, game->files), rank = random_below(random, game->ranks);
    for (int i = 0; i < 2; i++) {
        const int other_file = random_below(random, game->files);
        const int other_rank = random_below(random, game->ranks);
        file = i == 0 ? MIN(file, other_file) : file;
        rank = MIN(rank, other_rank);
    }
    return square_at(rules, 1 + file, 1 + rank);
}

bool random_checkmate(Random *random, const Rules *rules, Position *pos) {
    Position mate = position_empty(rules);
    Square king = king_square(random, rules);
    mate.turn = GOTE;
    mate.hand[GOTE] = rules->full_set;
    position_put(&mate, king, piece_of(GOTE, KING));
    if (!attempt(random, &mate, add_guard, &king))
        return false;
    for (int i = 0; i < MAX_MATING_PIECES && position_in_check(&mate); i++) {
        Move replies[MAX_MOVES];
        int count = 0;
        // Blocks are left for the trial, which knows whether they are futile.
        for (int j = 0, all = legal_moves(&mate, replies); j < all; j++)
            if (move_from(replies[j]) == king)
                replies[count++] = replies[j];
        if (count == 0) {
            *pos = mate;
            return true;
        }
        if (!mutate_close_flight(random, &mate, move_to(replies[random_below(random, count)])))
            return false;
    }
    return false;
}

static Square last_mover(Random *random, const Position *pos) {
    if (pos->turn == SENTE)
        return chance(random, 55) ? pos->king[GOTE] : any_square(random, pos->side[GOTE]);
    return any_square(random, chance(random, 85) ? pos->checkers : pos->side[SENTE]);
}

static bool retract(Random *random, Position *pos, void *argument) {
    Move *move = argument;
    const Square to = last_mover(random, pos);
    if (to == NO_SQUARE)
        return false;
    const Color mover = opponent(pos->turn);
    const Kind kind = piece_kind(pos->board[to]);
    position_put(pos, to, NO_PIECE);
    pos->turn = mover;
    if (kind < KING && chance(random, mover == SENTE ? 50 : 5)) {
        pos->hand[mover] += hand_of(kind);
        *move = move_drop(kind, to);
    } else {
        const bool promotes = kind_is_promoted(kind) && chance(random, 50);
        const Piece piece = piece_of(mover, promotes ? kind_unpromoted(kind) : kind);
        const Square from = any_square(random, origins(pos, piece, to));
        const bool captures = chance(random, mover == SENTE ? 15 : 80);
        if (!put(pos, from, piece) ||
            (captures && !put(pos, to, draw_piece(random, pos, mover, opponent(mover)))))
            return false;
        *move = move_on_board(from, to, promotes);
    }
    position_refresh(pos);
    return (mover == SENTE || position_in_check(pos)) && !checkers_of(pos, opponent(mover)) &&
           move_is_legal(pos, *move);
}

bool mutate_retract(Random *random, Position *pos, Move *move) {
    return attempt(random, pos, retract, move);
}

static Bitboard widened(const Rules *rules, Bitboard squares) {
    FOR_EACH_SQUARE (square, squares)
        squares |= rules->at[square].around;
    return squares;
}

static bool add_piece(Random *random, Position *pos) {
    Bitboard near = bitboard_of(pos->king[GOTE]);
    for (int reach = chance(random, 75) ? 2 : 3; reach > 0; reach--)
        near = widened(pos->rules, near);
    const Color color = chance(random, 60) ? GOTE : SENTE;
    const Square square = any_square(random, near & empty_squares(pos));
    return put(pos, square, draw_from_box(random, pos, color));
}

static bool pass_piece(Random *random, Position *pos, Color from) {
    const Hand held = pos->hand[from];
    draw_piece(random, pos, from, SENTE);
    pos->hand[opponent(from)] += held - pos->hand[from];
    return held != pos->hand[from];
}

static bool change_piece(Random *random, Position *pos, void *argument) {
    const Square square = *(const Square *)argument;
    const Piece piece = pos->board[square];
    const Kind kind = kind_unpromoted(piece_kind(piece));
    const Bitboard beside = pos->rules->at[square].around & empty_squares(pos);
    position_put(pos, square, NO_PIECE);
    if (piece == piece_of(GOTE, KING) || chance(random, 35))
        return put(pos, any_square(random, beside), piece);
    if (kind != KING)
        pos->hand[GOTE] += hand_of(kind);
    return chance(random, 25) || put(pos, square, draw_from_box(random, pos, piece_color(piece)));
}

bool mutate_change_piece(Random *random, Position *pos, Square square) {
    return pos->board[square] != NO_PIECE && attempt(random, pos, change_piece, &square);
}

// A check that was a move becomes a drop, which has more squares to choose from.
static bool pick_up(Random *random, Position *pos) {
    const Square square = any_square(random, pos->side[SENTE]);
    if (square == NO_SQUARE)
        return false;
    const Kind kind = kind_unpromoted(piece_kind(pos->board[square]));
    if (kind == KING)
        return false;
    pos->hand[SENTE] += hand_of(kind);
    position_put(pos, square, NO_PIECE);
    return true;
}

static bool vary(Random *random, Position *pos, void *unused) {
    (void)unused;
    const int choice = random_below(random, 100);
    if (choice < 35)
        return add_piece(random, pos);
    if (choice < 80)
        return change_piece(random, pos, &(Square){any_square(random, position_occupied(pos))});
    if (choice < 84)
        return pick_up(random, pos);
    return (choice < 87 || pass_piece(random, pos, SENTE)) && pass_piece(random, pos, GOTE);
}

bool mutate_any(Random *random, Position *pos) {
    return attempt(random, pos, vary, NULL);
}
