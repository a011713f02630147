#include "analysis/audit/likeness.h"

#include "rules/attacks.h"
#include "rules/legality.h"
#include "rules/movegen.h"
#include "rules/setup.h"

enum {
    MAX_DISPLACED = 2, // pieces that stand elsewhere in a position that is still the same idea
    REORDER_PLIES = 32,
    REORDER_STEPS = 5000,
};

bool moves_are_twins(const Position *pos, Move a, Move b) {
    if (move_from(a) != move_from(b))
        return false;
    const Square pivot = move_is_drop(a) ? pos->king[opponent(pos->turn)] : move_from(a);
    return move_to(a) == move_to(b) ||
           bitboard_has(ray_through(pos->rules, pivot, move_to(a)), move_to(b));
}

static Kind kind_on(const Position *pos, Square square) {
    return kind_unpromoted(piece_kind(pos->board[square]));
}

// The attacker's pieces in `pos` that `other` does not have on the same squares, promoted or not.
static Bitboard displaced(const Position *pos, const Position *other, Color attacker) {
    Bitboard squares = pos->side[attacker] & ~other->side[attacker];
    FOR_EACH_SQUARE (square, pos->side[attacker] & other->side[attacker])
        if (kind_on(pos, square) != kind_on(other, square))
            squares |= bitboard_of(square);
    return squares;
}

static bool positions_are_twins(const Position *pos, const Position *own, Color attacker) {
    const Color defender = opponent(attacker);
    if (pos->turn != own->turn || pos->side[defender] != own->side[defender] ||
        !hand_covers(own->hand[attacker], pos->hand[attacker]))
        return false;
    FOR_EACH_SQUARE (square, pos->side[defender])
        if (pos->board[square] != own->board[square])
            return false;
    return bitboard_count(displaced(pos, own, attacker)) <= MAX_DISPLACED;
}

// Where `pos` has the piece that stands on `from` in `own`.
static Square twin_origin(const Position *pos, const Position *own, Square from) {
    if (!bitboard_has(displaced(own, pos, own->turn), from))
        return from;
    FOR_EACH_SQUARE (square, displaced(pos, own, own->turn))
        if (kind_on(pos, square) == kind_on(own, from))
            return square;
    return from;
}

// The checks in `pos` that may stand for the line's, the most alike first.
static int counterparts(const MainLine *line, int played, const Position *pos, Move *forms) {
    const Position *own = &line->positions[played];
    const Move move = line->moves[played];
    if (move_is_drop(move)) {
        forms[0] = move;
        return 1;
    }
    const Square from = twin_origin(pos, own, move_from(move));
    const bool promotes = kind_is_promoted(piece_kind(position_arriver(own, move)));
    int count = 0;
    forms[count++] = move_on_board(from, move_to(move), promotes);
    forms[count++] = move_on_board(from, move_to(move), !promotes);
    if (from == move_from(move))
        return count;
    // A piece that stands further off may have to make its move alongside the line's.
    const int direction = pos->rules->at[move_from(move)].direction[move_to(move)];
    FOR_EACH_SQUARE (to, pos->rules->at[from].ray[direction]) {
        forms[count++] = move_on_board(from, to, promotes);
        forms[count++] = move_on_board(from, to, !promotes);
    }
    return count;
}

// The counterpart in `pos` of the line's check, if one forces mate there too.
static Verdict twin_check(const MainLine *line, const Desk *desk, int played, const Position *pos,
                          Move *check) {
    Move forms[MAX_SQUARES];
    const int count = counterparts(line, played, pos, forms);
    Verdict verdict = VERDICT_NOMATE;
    for (int i = 0; i < count && verdict == VERDICT_NOMATE; i++) {
        *check = forms[i];
        if (!move_is_legal(pos, *check) || !move_gives_check(pos, *check))
            continue;
        const Position after = position_after(pos, *check);
        if (played + 1 == line->plies)
            verdict = desk_mates_within(desk, &after, 0);
        else if (move_is_legal(&after, line->moves[played + 1]))
            verdict = desk_mates(desk, &after);
    }
    return verdict;
}

Verdict same_play_mates(const MainLine *line, const Desk *desk, int played, const Position *pos,
                        Path *path, int *joined) {
    const int length = path->count;
    Position now = *pos;
    Verdict verdict = VERDICT_MATE;
    for (; verdict == VERDICT_MATE && !position_equal(&now, &line->positions[played]); played++) {
        Move move = line->moves[played];
        if (!positions_are_twins(&now, &line->positions[played], line->attacker)) {
            verdict = VERDICT_NOMATE;
        } else if (played == line->plies) {
            verdict = desk_mates_within(desk, &now, 0);
            break;
        } else if (now.turn == line->attacker) {
            verdict = twin_check(line, desk, played, &now, &move);
        } else {
            verdict = move_is_legal(&now, move) ? VERDICT_MATE : VERDICT_NOMATE;
        }
        if (verdict == VERDICT_MATE) {
            path_push(path, move);
            position_play(&now, move);
        }
    }
    if (verdict != VERDICT_MATE)
        path->count = length;
    *joined = played;
    return verdict;
}

typedef struct {
    const MainLine *line;
    const Desk *desk;
    int first, end; // of the moves that may change places
    Path *path;
    int steps;
    bool is_open; // some order could not be settled
} Reorder;

// Which of the moves not in `used` is this one, or else is like it; or -1. A reply need only go to
// the same square, since what takes a sacrifice may depend on the order.
static int matching_move(const Reorder *reorder, const Position *pos, Move move, uint32_t used) {
    int alike = -1;
    for (int i = 0; reorder->first + i < reorder->end; i++) {
        const Position *own = &reorder->line->positions[reorder->first + i];
        const Move other = reorder->line->moves[reorder->first + i];
        if (used >> i & 1 || own->turn != pos->turn || move_to(other) != move_to(move) ||
            move_is_drop(other) != move_is_drop(move))
            continue;
        const bool is_same_kind = kind_unpromoted(piece_kind(position_mover(own, other))) ==
                                  kind_unpromoted(piece_kind(position_mover(pos, move)));
        if (is_same_kind && move_from(other) == move_from(move))
            return i;
        if (alike < 0 && (is_same_kind || pos->turn != reorder->line->attacker))
            alike = i;
    }
    return alike;
}

static bool holds(Reorder *reorder, Verdict verdict) {
    reorder->is_open |= verdict == VERDICT_UNKNOWN;
    return verdict == VERDICT_MATE;
}

static bool reorder_with(Reorder *reorder, const Position *pos, Move move, uint32_t used);

// The path leads to `pos`.
static bool reorder_from(Reorder *reorder, const Position *pos, uint32_t used) {
    const MainLine *line = reorder->line;
    const int played = reorder->path->count;
    if (position_equal(pos, &line->positions[played]))
        return true;
    if (played == reorder->end)
        return played == line->plies && holds(reorder, desk_mates_within(reorder->desk, pos, 0));
    Move moves[MAX_MOVES];
    const int count =
        pos->turn == line->attacker ? legal_checks(pos, moves) : legal_moves(pos, moves);
    for (int i = 0; i < count; i++)
        if (reorder_with(reorder, pos, moves[i], used))
            return true;
    return false;
}

static bool reorder_with(Reorder *reorder, const Position *pos, Move move, uint32_t used) {
    const int index = matching_move(reorder, pos, move, used);
    if (index < 0 || ++reorder->steps > REORDER_STEPS)
        return false;
    const int length = reorder->path->count;
    const Position after = position_after(pos, move);
    path_push(reorder->path, move);
    if (reorder_from(reorder, &after, used | 1U << index) &&
        holds(reorder, desk_mates(reorder->desk, &after)))
        return true;
    reorder->path->count = length;
    return false;
}

Verdict transposition_mates(const MainLine *line, const Desk *desk, int played, Move check,
                            Path *path, int *joined) {
    const Position *pos = &line->positions[played];
    Reorder reorder = {line, desk, played, played + 2, .path = path};
    // Ever more moves, so that a near exchange is not lost among the orders of far ones.
    while (reorder.end < MIN(played + REORDER_PLIES, line->plies)) {
        reorder.end = MIN(reorder.end + 2, line->plies);
        // The line's own move by another piece of the kind is no change of order.
        if (matching_move(&reorder, pos, check, 0) <= 0)
            continue;
        path->count = played;
        if (reorder_with(&reorder, pos, check, 0)) {
            *joined = path->count;
            return VERDICT_MATE;
        }
        path_push(path, check);
    }
    return reorder.is_open ? VERDICT_UNKNOWN : VERDICT_NOMATE;
}
