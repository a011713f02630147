#include "format/notation/pattern.h"

#include "rules/attacks.h"

Bitboard pieces_reaching(const Position *pos, Kind kind, Square to) {
    Bitboard pieces = 0;
    FOR_EACH_SQUARE (from, attackers_of(pos, pos->turn, to, position_occupied(pos)))
        if (pos->board[from] == piece_of(pos->turn, kind))
            pieces |= pos->rules->bit[from];
    return pieces;
}

// How far to the mover's left of `other` the square is.
static int leftward(const Position *pos, Square square, Square other) {
    const int files = square_file(pos->rules, square) - square_file(pos->rules, other);
    return pos->turn == SENTE ? files : -files;
}

Motion motion_of(const Position *pos, Square from, Square to) {
    const Rules *rules = pos->rules;
    int ahead = square_rank(rules, from) - square_rank(rules, to);
    if (rules->game.ranks == 1)
        ahead = to - from;
    if (ahead == 0)
        return SIDEWAYS;
    return (ahead > 0) == (pos->turn == SENTE) ? FORWARD : BACKWARD;
}

// 左 and 右 compare horses or dragons with each other, and other pieces with their destination.
static bool approach_fits(const Position *pos, const MovePattern *pattern, Square from,
                          Bitboard pieces) {
    if (pattern->approach == STRAIGHT)
        return leftward(pos, from, pattern->to) == 0 &&
               motion_of(pos, from, pattern->to) == FORWARD;
    const int sign = pattern->approach == FROM_LEFT ? 1 : -1;
    if (pattern->kind < HORSE)
        return sign * leftward(pos, from, pattern->to) > 0;
    FOR_EACH_SQUARE (other, pieces)
        if (sign * leftward(pos, from, other) < 0)
            return false;
    return true;
}

Bitboard pattern_filter(const Position *pos, const MovePattern *pattern, Bitboard pieces) {
    Bitboard fitting = 0;
    FOR_EACH_SQUARE (from, pieces)
        if ((!pattern->motion || motion_of(pos, from, pattern->to) == pattern->motion) &&
            (!pattern->approach || approach_fits(pos, pattern, from, pieces)))
            fitting |= pos->rules->bit[from];
    return fitting;
}

static ParsedMove illegal(MoveFault fault) {
    return (ParsedMove){.status = PARSED_ILLEGAL, .fault = fault};
}

ParsedMove move_judged(const Position *pos, Move move) {
    const MoveFault fault = move_fault(pos, move);
    return (ParsedMove){.status = fault ? PARSED_ILLEGAL : PARSED_LEGAL, move, fault};
}

static ParsedMove resolve_with_origin(const Position *pos, const MovePattern *pattern) {
    const Piece piece = pos->board[pattern->from];
    const Kind kind = piece_kind(piece);
    const bool named_after = kind < GOLD && kind_promoted(kind) == pattern->kind;
    if (!piece || (kind != pattern->kind && !named_after))
        return illegal(FAULT_NO_SUCH_PIECE);
    if (pattern->from == pattern->to)
        return illegal(FAULT_CANNOT_REACH);
    if (named_after && pattern->promotion == SETTING_OFF)
        return illegal(FAULT_NO_SUCH_PIECE);
    const bool promotes = named_after || pattern->promotion == SETTING_ON;
    return move_judged(pos, move_on_board(pattern->from, pattern->to, promotes));
}

static ParsedMove resolve_among(const Position *pos, const MovePattern *pattern, Bitboard pieces) {
    ParsedMove result = illegal(FAULT_CANNOT_REACH);
    int count = 0;
    FOR_EACH_SQUARE (from, pattern_filter(pos, pattern, pieces))
        for (int promotes = 1; promotes >= 0; promotes--) {
            if (pattern->promotion == (promotes ? SETTING_OFF : SETTING_ON))
                continue;
            const Move move = move_on_board(from, pattern->to, promotes);
            const MoveFault fault = move_fault(pos, move);
            if (fault == FAULT_NONE && count < MAX_CANDIDATES)
                result.candidates[count++] = move;
            if (fault != FAULT_MUST_PROMOTE || pattern->promotion == SETTING_OFF) {
                result.move = move;
                result.fault = fault;
            }
        }
    if (count == 0)
        return result;
    const bool one_piece =
        move_from(result.candidates[0]) == move_from(result.candidates[count - 1]);
    result.status = one_piece ? PARSED_NEEDS_PROMOTION : PARSED_AMBIGUOUS;
    if (count == 1)
        result.status = PARSED_LEGAL;
    result.move = count == 1 ? result.candidates[0] : NO_MOVE;
    result.fault = FAULT_NONE;
    result.candidate_count = count;
    return result;
}

static bool has_on_board(const Position *pos, Kind kind) {
    FOR_EACH_SQUARE (square, pos->side[pos->turn])
        if (piece_kind(pos->board[square]) == kind)
            return true;
    return false;
}

ParsedMove pattern_resolve(const Position *pos, const MovePattern *pattern) {
    const Kind kind = pattern->kind;
    if (pattern->drops && kind > GOLD)
        return illegal(FAULT_NOT_IN_HAND);
    if (pattern->drops)
        return pattern->promotion == SETTING_ON ? illegal(FAULT_CANNOT_PROMOTE)
                                                : move_judged(pos, move_drop(kind, pattern->to));
    if (pattern->from != NO_SQUARE)
        return resolve_with_origin(pos, pattern);
    const Bitboard pieces = pieces_reaching(pos, kind, pattern->to);
    const ParsedMove on_board = resolve_among(pos, pattern, pieces);
    if (on_board.status != PARSED_ILLEGAL)
        return on_board;
    const bool may_drop = kind <= GOLD && !pattern->stays_on_board && !pattern->approach &&
                          !pattern->motion && !pattern->promotion;
    const bool exists = has_on_board(pos, kind);
    if (may_drop && (hand_count(pos->hand[pos->turn], kind) > 0 || !exists)) {
        const ParsedMove drop = move_judged(pos, move_drop(kind, pattern->to));
        if (drop.status == PARSED_LEGAL || !pieces)
            return drop;
    }
    return exists ? on_board : illegal(FAULT_NO_SUCH_PIECE);
}
