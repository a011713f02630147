// The move generator, inline so that the search can compile it for its own processor. Other code
// calls it through movegen.h. Each generator lists strictly legal moves and returns the list's end.
#pragma once

#include "rules/attacks.h"

// Plays a legal move other than a pass.
ONE_COPY void make_move(Position *pos, Move move) {
    const Color us = pos->turn;
    const Square to = move_to(move);
    const Piece arriver = position_piece_after(pos, move);
    if (move_is_drop(move)) {
        pos->hand[us] -= hand_of(move_dropped(move));
    } else {
        const Square from = move_from(move);
        const Piece victim = pos->board[to];
        if (victim) {
            position_toggle(pos, to, victim);
            pos->hand[us] += hand_of(victim & 7);
        }
        position_toggle(pos, from, pos->board[from]);
        pos->board[from] = NO_PIECE;
        if (from == pos->king[us])
            pos->king[us] = (uint8_t)to;
    }
    position_add(pos, to, arriver);
    pos->turn = opponent(us);
    pos->board_key ^= GOTE_TURN_KEY;
    pos->checkers = checkers_of(pos, opponent(us));
}

// `move` must be one that its piece can make.
FORCE_INLINE bool gives_check(const Position *pos, Move move) {
    const Rules *rules = pos->rules;
    const Square king = pos->king[opponent(pos->turn)];
    if (king == NO_SQUARE)
        return false;
    const Square to = move_to(move);
    const Bitboard origin = rules->bit[move_is_drop(move) ? NO_SQUARE : move_from(move)];
    const Bitboard occupied = (position_occupied(pos) ^ origin) | rules->bit[to];
    return bitboard_has(piece_attacks(rules, position_piece_after(pos, move), to, occupied),
                        king) ||
           (attackers_of(pos, pos->turn, king, occupied) & ~origin);
}

// Where the king of `color` can step without being in check, given what blocks sliders.
ONE_COPY Bitboard king_flights(const Position *pos, Color color, Bitboard occupied) {
    const Rules *rules = pos->rules;
    const SquareTables *at = &rules->at[pos->king[color]];
    const Bitboard enemies = pos->side[opponent(color)];
    Bitboard flights = at->around & ~pos->side[color];
    FOR_EACH_SQUARE (from, enemies & at->near[opponent(color)])
        flights &= ~rules->steps[pos->board[from]][from];
    if (enemies & position_sliders(pos)) {
        occupied &= ~rules->bit[pos->king[color]];
        FOR_EACH_SQUARE (to, flights)
            FOR_EACH_SQUARE (sniper, snipers_of(pos, opponent(color), to))
                if (!(squares_between(rules, to, sniper) & occupied))
                    flights &= ~rules->bit[to];
    }
    return flights;
}

// Would a pawn dropped on `to`, in front of the enemy king, leave no legal reply (打ち歩詰め)?
ONE_COPY bool pawn_drop_mates(const Position *pos, Square to) {
    const Rules *rules = pos->rules;
    const Color them = opponent(pos->turn);
    const Square king = pos->king[them];
    const Bitboard occupied = position_occupied(pos) | rules->bit[to];
    if (!attackers_of(pos, pos->turn, to, occupied))
        return false;
    // No guard is pinned on the pawn's own line: the king would have to be in check already.
    FOR_EACH_SQUARE (guard, attackers_of(pos, them, to, occupied) & ~rules->bit[king])
        if (!attackers_of(pos, pos->turn, king, occupied ^ rules->bit[guard]))
            return false;
    return !king_flights(pos, them, occupied);
}

// Would a pawn dropped on `to` be the second of `color` on its file (二歩)?
FORCE_INLINE bool pawn_drop_doubles(const Position *pos, Color color, Square to) {
    return (pos->rules->at[to].file & pos->group[PAWNS] & pos->side[color]) &&
           !pos->rules->game.allows_two_pawns;
}

FORCE_INLINE bool pawn_drop_is_banned_mate(const Position *pos, Square to) {
    const Rules *rules = pos->rules;
    return (rules->steps[piece_of(pos->turn, PAWN)][to] &
            rules->bit[pos->king[opponent(pos->turn)]]) &&
           !rules->game.allows_pawn_drop_mate && pawn_drop_mates(pos, to);
}

FORCE_INLINE bool drop_is_allowed(const Position *pos, Kind kind, Square to) {
    return bitboard_holds(&pos->rules->may_drop[piece_of(pos->turn, kind)], to) &&
           (kind != PAWN ||
            !(pawn_drop_doubles(pos, pos->turn, to) || pawn_drop_is_banned_mate(pos, to)));
}

// `targets` must be empty squares.
FORCE_INLINE Move *add_drops(const Position *pos, Kind kind, Bitboard targets, Move *out) {
    FOR_EACH_SQUARE (to, targets & pos->rules->may_drop[piece_of(pos->turn, kind)])
        if (kind != PAWN || drop_is_allowed(pos, PAWN, to))
            *out++ = move_drop(kind, to);
    return out;
}

// Where a move of the piece on `from` may promote.
FORCE_INLINE Bitboard promotion_targets(const Rules *rules, Piece piece, Square from) {
    const Bitboard zone = rules->zone[piece_color(piece)];
    if (!rules_promotes(rules, piece_kind(piece)))
        return 0;
    return bitboard_has(zone, from) ? rules->board : zone;
}

// Moves from `from`: promoting to each of `promoted`, and as it is to each of `plain`, where
// allowed.
FORCE_INLINE Move *add_board_moves(const Position *pos, Square from, Bitboard promoted,
                                   Bitboard plain, Move *out) {
    const Piece piece = pos->board[from];
    FOR_EACH_SQUARE (to, promoted & promotion_targets(pos->rules, piece, from))
        *out++ = move_on_board(from, to, true);
    FOR_EACH_SQUARE (to, plain & pos->rules->may_stand[piece])
        *out++ = move_on_board(from, to, false);
    return out;
}

// Where the piece on `from` can go when its side is not in check.
FORCE_INLINE Bitboard safe_targets(const Position *pos, Square from, Bitboard pinned) {
    const Color us = pos->turn;
    if (from == pos->king[us])
        return king_flights(pos, us, position_occupied(pos));
    const Bitboard targets =
        piece_attacks(pos->rules, pos->board[from], from, position_occupied(pos)) & ~pos->side[us];
    return bitboard_has(pinned, from) ? targets & ray_through(pos->rules, pos->king[us], from)
                                      : targets;
}

// The evasions that move a piece; `gap` receives the squares where a drop would block.
ONE_COPY Move *generate_board_evasions(const Position *pos, Move *out, Bitboard *gap) {
    const Rules *rules = pos->rules;
    const Color us = pos->turn;
    const Square king = pos->king[us];
    const Bitboard occupied = position_occupied(pos);
    *gap = 0;
    FOR_EACH_SQUARE (to, king_flights(pos, us, occupied))
        *out++ = move_on_board(king, to, false);
    if (bitboard_has_many(pos->checkers))
        return out;

    // The one-row knight is in line with its target, but jumps.
    if (pos->checkers & position_sliders(pos))
        *gap = squares_between(rules, king, bitboard_first(pos->checkers));
    const Bitboard free_to_move = ~(king_blockers(pos, us) | rules->bit[king]);
    FOR_EACH_SQUARE (to, *gap | pos->checkers)
        FOR_EACH_SQUARE (from, attackers_of(pos, us, to, occupied) & free_to_move) {
            const Piece piece = pos->board[from];
            if (bitboard_has(promotion_targets(rules, piece, from), to))
                *out++ = move_on_board(from, to, true);
            if (bitboard_holds(&rules->may_stand[piece], to))
                *out++ = move_on_board(from, to, false);
        }
    return out;
}

// The side to move must be in check.
FORCE_INLINE Move *generate_evasions(const Position *pos, Move *out) {
    if (position_ended_by_try(pos))
        return out;
    Bitboard gap = 0;
    out = generate_board_evasions(pos, out, &gap);
    FOR_EACH_SQUARE (to, gap)
        for (Kind kind = PAWN; kind <= GOLD; kind++)
            if (hand_count(pos->hand[pos->turn], kind) && drop_is_allowed(pos, kind, to))
                *out++ = move_drop(kind, to);
    return out;
}

// The side to move must not be in check.
FORCE_INLINE Move *generate_non_evasions(const Position *pos, Move *out) {
    if (position_ended_by_try(pos))
        return out;
    const Color us = pos->turn;
    const Bitboard pinned = king_blockers(pos, us);
    FOR_EACH_SQUARE (from, pos->side[us]) {
        const Bitboard targets = safe_targets(pos, from, pinned);
        out = add_board_moves(pos, from, targets, targets, out);
    }
    for (Kind kind = PAWN; kind <= GOLD; kind++)
        if (hand_count(pos->hand[us], kind))
            out = add_drops(pos, kind, ~position_occupied(pos), out);
    return out;
}

// With the mover in check (逆王手), the checks are the evasions that also check.
ONE_COPY Move *generate_counter_checks(const Position *pos, Move *out) {
    const Move *end = generate_evasions(pos, out);
    for (const Move *move = out; move < end; move++)
        if (gives_check(pos, *move))
            *out++ = *move;
    return out;
}

// The waiting side must have a king.
FORCE_INLINE Move *generate_checks(const Position *pos, Move *out) {
    if (position_in_check(pos))
        return generate_counter_checks(pos, out);
    if (position_ended_by_try(pos))
        return out;
    const Rules *rules = pos->rules;
    const Color us = pos->turn;
    const Square king = pos->king[opponent(us)];
    const SquareTables *at = &rules->at[king];
    const Bitboard occupied = position_occupied(pos);
    // Late in a wrong line the attacker has few kinds left.
    const Hand hand = pos->hand[us];
    const bool has_bishop = hand_count(hand, BISHOP) || (pos->group[BISHOPS] & pos->side[us]);
    const bool has_rook = hand_count(hand, ROOK) || (pos->group[ROOKS] & pos->side[us]);
    const Bitboard diagonal = has_bishop ? bishop_attacks(rules, king, occupied) : 0;
    const Bitboard straight = has_rook ? rook_attacks(rules, king, occupied) : 0;
    const Bitboard gold = at->gold_sources[us];
    const Bitboard checks_from[KIND_COUNT] = {
        [NO_KIND] = 0,
        [PAWN] = at->pawn_sources[us],
        [LANCE] = lance_attacks(rules, opponent(us), king, occupied),
        [KNIGHT] = at->knight_sources[us],
        [SILVER] = at->silver_sources[us],
        [BISHOP] = diagonal,
        [ROOK] = straight,
        [GOLD] = gold,
        [KING] = 0,
        [PRO_PAWN] = gold,
        [PRO_LANCE] = gold,
        [PRO_KNIGHT] = gold,
        [PRO_SILVER] = gold,
        [HORSE] = diagonal | at->around,
        [DRAGON] = straight | at->around,
        [KIND_COUNT - 1] = 0,
    };

    const Bitboard pinned = king_blockers(pos, us);
    const Bitboard unveilers = king_blockers(pos, opponent(us));
    const CheckOrigins *origins = &rules->check_origins[us][king];
    const Bitboard candidates =
        (origins->pawn & pos->group[PAWNS]) | (origins->lance & pos->group[LANCES]) |
        (origins->knight & pos->group[KNIGHTS]) | (origins->silver & pos->group[SILVERS]) |
        (origins->gold & pos->group[GOLDS]) | pos->group[BISHOPS] | pos->group[ROOKS] | unveilers;
    FOR_EACH_SQUARE (from, candidates & pos->side[us]) {
        const Kind kind = piece_kind(pos->board[from]);
        const Bitboard targets = safe_targets(pos, from, pinned);
        const Bitboard unveiling =
            bitboard_has(unveilers, from) ? ~ray_through(rules, king, from) : 0;
        const Bitboard promoted = targets & (checks_from[kind | 8] | unveiling);
        const Bitboard plain = targets & (checks_from[kind] | unveiling);
        if (promoted | plain)
            out = add_board_moves(pos, from, promoted, plain, out);
    }
    for (Hand held = hand; held;) {
        const Kind kind = __builtin_ctzll(held) / 8;
        held = hand_with_count(held, kind, 0);
        out = add_drops(pos, kind, checks_from[kind] & ~occupied, out);
    }
    return out;
}
