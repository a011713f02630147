#include "analysis/audit/likeness.h"

#include "analysis/audit/example.h"
#include "rules/attacks.h"
#include "rules/legality.h"
#include "rules/movegen.h"
#include "rules/setup.h"

#include <stdlib.h>

// Pieces that may stand elsewhere in a position that is still the same idea.
enum { MAX_DISPLACED = 2 };

bool position_is_symmetric(const Position *pos) {
    if (pos->rules->game.ranks == 1)
        return false;
    const Position mirrored = position_mirrored(pos);
    return position_equal(pos, &mirrored);
}

// Of a move and its mirror image, the one that is more like `own` has the lower number.
static int unlikeness(const Rules *rules, Move move, Move own) {
    const int files = abs(square_file(rules, move_to(move)) - square_file(rules, move_to(own)));
    return (move_from(move) != move_from(own)) << 24 | files << 16 | move;
}

bool move_is_mirror_image(const Position *pos, Move move, Move own) {
    const Rules *rules = pos->rules;
    const Move mirrored = move_mirrored(rules, move);
    return unlikeness(rules, mirrored, own) < unlikeness(rules, move, own) &&
           position_is_symmetric(pos);
}

bool moves_differ_in_form(const Position *pos, Move a, Move b) {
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

bool positions_are_alike(const Position *pos, const Position *own, Color attacker) {
    const Color defender = opponent(attacker);
    if (pos->turn != own->turn || pos->side[defender] != own->side[defender] ||
        !hand_covers(own->hand[attacker], pos->hand[attacker]))
        return false;
    FOR_EACH_SQUARE (square, pos->side[defender])
        if (pos->board[square] != own->board[square])
            return false;
    return bitboard_count(displaced(pos, own, attacker)) <= MAX_DISPLACED;
}

bool positions_differ_in_promotion(const Position *pos, const Position *own, Color attacker) {
    return positions_are_alike(pos, own, attacker) && pos->side[attacker] == own->side[attacker] &&
           pos->hand[attacker] == own->hand[attacker] && !displaced(pos, own, attacker);
}

bool positions_differ_in_distance(const Position *pos, const Position *own, Color attacker) {
    if (!positions_are_alike(pos, own, attacker))
        return false;
    const Bitboard sliders = pos->group[LANCES] | pos->group[BISHOPS] | pos->group[ROOKS];
    return !(displaced(pos, own, attacker) & ~sliders & ~own->side[attacker]);
}

// Where `pos` has the piece that stands on `from` in `own`.
static Square counterpart_origin(const Position *pos, const Position *own, Square from) {
    if (!bitboard_has(displaced(own, pos, own->turn), from))
        return from;
    FOR_EACH_SQUARE (square, displaced(pos, own, own->turn))
        if (kind_on(pos, square) == kind_on(own, from))
            return square;
    return from;
}

int move_counterparts(const Position *own, Move move, const Position *pos, Move *forms) {
    if (move_is_drop(move)) {
        forms[0] = move;
        return 1;
    }
    const Square from = counterpart_origin(pos, own, move_from(move));
    const bool promotes = kind_is_promoted(piece_kind(position_piece_after(own, move)));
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

static bool is_legal_check(const Position *pos, Move move) {
    return move_is_legal(pos, move) && move_gives_check(pos, move);
}

// The counterpart in `pos` of the line's check, if one forces mate there too.
static Truth counterpart_check(const MainLine *line, const BudgetedSolver *solver, int played,
                               const Position *pos, Move *check) {
    Move forms[MAX_SQUARES];
    const int count = move_counterparts(&line->positions[played], line->moves[played], pos, forms);
    Truth truth = TRUTH_NO;
    for (int i = 0; i < count && truth == TRUTH_NO; i++) {
        *check = forms[i];
        if (!is_legal_check(pos, *check))
            continue;
        const Position after = position_after(pos, *check);
        if (played + 1 == line->plies)
            truth = is_mate(budget_mates_within(solver, &after, 0));
        else if (move_is_legal(&after, line->moves[played + 1]))
            truth = is_mate(budget_mates(solver, &after));
    }
    return truth;
}

// Does the check in `pos` mate, and its counterpart in `own` too?
static Truth mates_in_both(const BudgetedSolver *solver, const Position *pos, Move check,
                           const Position *own) {
    Position after = position_after(pos, check);
    const Truth mates = is_mate(budget_mates(solver, &after));
    if (mates != TRUTH_YES)
        return mates;
    Move forms[MAX_SQUARES];
    const int count = move_counterparts(pos, check, own, forms);
    Truth truth = TRUTH_NO;
    for (int i = 0; i < count && truth == TRUTH_NO; i++) {
        if (!is_legal_check(own, forms[i]))
            continue;
        after = position_after(own, forms[i]);
        truth = is_mate(budget_mates(solver, &after));
    }
    return truth;
}

// The last move is free (最終手余詰). So where the line has been forced up to it, promotions aside,
// any mate in one will do, and so will a longer one that the line has as well.
static Truth other_ending(const MainLine *line, const BudgetedSolver *solver, const Position *pos,
                          Variation *path) {
    const Position *own = &line->positions[line->last_turn];
    if (!positions_differ_in_promotion(pos, own, line->attacker))
        return TRUTH_NO;
    Move checks[MAX_MOVES];
    const int count = legal_checks(pos, checks);
    bool is_open = false;
    for (int i = 0; i < 2 * count; i++) {
        const Move check = checks[i % count];
        const Position after = position_after(pos, check);
        const Truth mates = i < count ? is_mate(budget_mates_within(solver, &after, 0))
                                      : mates_in_both(solver, pos, check, own);
        is_open |= mates == TRUTH_UNKNOWN;
        if (mates != TRUTH_YES)
            continue;
        variation_push(path, check);
        const bool is_shown = i < count || example_add_mate(solver, &after, path) != NO_EXAMPLE;
        return is_shown ? TRUTH_YES : TRUTH_UNKNOWN;
    }
    return is_open ? TRUTH_UNKNOWN : TRUTH_NO;
}

Truth same_play_mates(const MainLine *line, const BudgetedSolver *solver, int played,
                      const Position *pos, Variation *path, int *joined) {
    const int length = path->count;
    Position now = *pos;
    Truth truth = TRUTH_YES;
    for (; truth == TRUTH_YES && !position_equal(&now, &line->positions[played]); played++) {
        Move move = line->moves[played];
        if (!positions_are_alike(&now, &line->positions[played], line->attacker)) {
            truth = TRUTH_NO;
        } else if (played == line->plies) {
            truth = is_mate(budget_mates_within(solver, &now, 0));
            break;
        } else if (now.turn == line->attacker) {
            truth = counterpart_check(line, solver, played, &now, &move);
            if (truth == TRUTH_NO && played == line->last_turn) {
                truth = other_ending(line, solver, &now, path);
                played = line->plies;
                break;
            }
        } else {
            truth = move_is_legal(&now, move) ? TRUTH_YES : TRUTH_NO;
        }
        if (truth == TRUTH_YES) {
            variation_push(path, move);
            position_play(&now, move);
        }
    }
    if (truth != TRUTH_YES)
        path->count = length;
    *joined = played;
    return truth;
}
