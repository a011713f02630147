#include "rules/legality.h"

#include "rules/generate.h"

static bool has_any_move(const Position *pos) {
    const Rules *rules = pos->rules;
    const Bitboard occupied = position_occupied(pos);
    FOR_EACH_SQUARE (from, pos->side[pos->turn])
        if (piece_attacks(rules, pos->board[from], from, occupied) & ~pos->side[pos->turn])
            return true;
    for (Kind kind = PAWN; kind <= GOLD; kind++)
        if (hand_count(pos->hand[pos->turn], kind) &&
            (rules->may_drop[piece_of(pos->turn, kind)] & ~occupied))
            return true;
    return false;
}

static MoveFault drop_fault(const Position *pos, Move move) {
    const Kind kind = move_dropped(move);
    const Square to = move_to(move);
    if (kind < PAWN || kind > GOLD || move_promotes(move))
        return FAULT_MALFORMED;
    if (!hand_count(pos->hand[pos->turn], kind))
        return FAULT_NOT_IN_HAND;
    if (pos->board[to])
        return FAULT_OCCUPIED;
    if (!bitboard_has(pos->rules->may_drop[piece_of(pos->turn, kind)], to))
        return FAULT_BANNED_DROP_SQUARE;
    if (kind == PAWN && pawn_drop_doubles(pos, pos->turn, to))
        return FAULT_TWO_PAWNS;
    return kind == PAWN && pawn_drop_is_banned_mate(pos, to) ? FAULT_PAWN_DROP_MATE : FAULT_NONE;
}

static MoveFault board_move_fault(const Position *pos, Move move) {
    const Rules *rules = pos->rules;
    const Square from = move_from(move);
    const Square to = move_to(move);
    if (from >= rules->squares)
        return FAULT_MALFORMED;
    if (!bitboard_has(pos->side[pos->turn], from))
        return FAULT_NO_SUCH_PIECE;
    const Piece piece = pos->board[from];
    if (!bitboard_has(piece_attacks(rules, piece, from, position_occupied(pos)), to))
        return FAULT_CANNOT_REACH;
    if (bitboard_has(pos->side[pos->turn], to) || piece_kind(pos->board[to]) == KING)
        return FAULT_OCCUPIED;
    if (move_promotes(move))
        return bitboard_has(promotion_targets(rules, piece, from), to) ? FAULT_NONE
                                                                       : FAULT_CANNOT_PROMOTE;
    return bitboard_has(rules->may_stand[piece], to) ? FAULT_NONE : FAULT_MUST_PROMOTE;
}

static MoveFault king_safety_fault(const Position *pos, Move move) {
    const Color us = pos->turn;
    const Square to = move_to(move);
    const Square from = move_is_drop(move) ? NO_SQUARE : move_from(move);
    if (pos->king[us] == NO_SQUARE)
        return FAULT_NONE;
    const bool king_moves = from == pos->king[us];
    const Bitboard occupied = (position_occupied(pos) ^ pos->rules->bit[from]) | bitboard_of(to);
    const Bitboard checkers =
        attackers_of(pos, opponent(us), king_moves ? to : pos->king[us], occupied) &
        ~bitboard_of(to);
    if (!checkers)
        return FAULT_NONE;
    return king_moves || (checkers & pos->checkers) ? FAULT_KING_IN_CHECK : FAULT_PINNED;
}

MoveFault move_fault(const Position *pos, Move move) {
    if (position_ended_by_try(pos))
        return FAULT_GAME_OVER;
    if (move == MOVE_PASS)
        return pos->rules->game.has_pass && !position_in_check(pos) && !has_any_move(pos)
                   ? FAULT_NONE
                   : FAULT_CANNOT_PASS;
    if (move == NO_MOVE || move >= 2 * MOVE_PROMOTES || move_to(move) >= pos->rules->squares)
        return FAULT_MALFORMED;
    const MoveFault fault =
        move_is_drop(move) ? drop_fault(pos, move) : board_move_fault(pos, move);
    return fault != FAULT_NONE ? fault : king_safety_fault(pos, move);
}

const char *move_fault_text(MoveFault fault) {
    static const char *const TEXTS[] = {
        [FAULT_NONE] = N_("it is legal"),
        [FAULT_MALFORMED] = N_("it is not a move on this board"),
        [FAULT_GAME_OVER] = N_("the game has ended by a try"),
        [FAULT_NO_SUCH_PIECE] = N_("the side to move has no such piece there"),
        [FAULT_NOT_IN_HAND] = N_("no such piece is in hand"),
        [FAULT_OCCUPIED] = N_("the square is occupied"),
        [FAULT_CANNOT_REACH] = N_("the piece cannot reach that square"),
        [FAULT_CANNOT_PROMOTE] = N_("the piece cannot promote on this move"),
        [FAULT_MUST_PROMOTE] = N_("the piece must promote there"),
        [FAULT_BANNED_DROP_SQUARE] = N_("the piece may not be dropped there"),
        [FAULT_CANNOT_PASS] = N_("a pass is not allowed here"),
        [FAULT_TWO_PAWNS] = N_("two pawns on a file (二歩)"),
        [FAULT_PAWN_DROP_MATE] = N_("mate by a pawn drop (打ち歩詰め)"),
        [FAULT_PINNED] = N_("the piece is pinned"),
        [FAULT_KING_IN_CHECK] = N_("it leaves the king in check"),
    };
    return _(TEXTS[fault]);
}

bool position_has_pawn_drop_mate(const Position *pos) {
    const Color other = opponent(pos->turn);
    if (pos->king[other] == NO_SQUARE)
        return false;
    FOR_EACH_SQUARE (to, piece_attacks(pos->rules, piece_of(other, PAWN), pos->king[other],
                                       position_occupied(pos)))
        if (move_fault(pos, move_drop(PAWN, to)) == FAULT_PAWN_DROP_MATE)
            return true;
    return false;
}
