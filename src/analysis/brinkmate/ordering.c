#include "analysis/brinkmate/ordering.h"

#include "rules/attacks.h"
#include "rules/movegen.h"

#include <stdlib.h>

static const int VALUES[GOLD + 1] = {0, 1, 3, 3, 5, 5, 6, 6};

static int distance(const Rules *rules, Square a, Square b) {
    return MAX(abs(rules->row[a] - rules->row[b]), abs(rules->column[a] - rules->column[b]));
}

// Only a ban on pawn-drop mate makes these worth playing.
static bool declines_promotion(const Position *pos, Move move) {
    const Kind kind = piece_kind(position_mover(pos, move));
    const Bitboard zone = pos->rules->zone[pos->turn];
    return !move_is_drop(move) && !move_promotes(move) && rules_promotes(pos->rules, kind) &&
           (kind == PAWN || kind == BISHOP || kind == ROOK) &&
           (bitboard_has(zone, move_from(move)) || bitboard_has(zone, move_to(move)));
}

// How much a piece that covers these squares hems in the king.
static int pressure(const SquareTables *king, Bitboard covered) {
    return 3 * bitboard_count(covered & king->around) +
           bitboard_count(covered & king->within_two & ~king->around);
}

int attack_weakness(const Position *pos, Color attacker) {
    static const int WORTH[KIND_COUNT] = {0, 2, 4, 4, 7, 8, 11, 8, 0, 7, 7, 7, 7, 11, 14};
    const Color defender = opponent(attacker);
    const SquareTables *king = &pos->rules->at[pos->king[defender]];
    int force = 0;
    for (Kind kind = PAWN; kind <= GOLD; kind++) {
        const int count = hand_count(pos->hand[attacker], kind);
        force += (MIN(count, 1) + MIN(count, 3)) * WORTH[kind] / 2;
    }
    FOR_EACH_SQUARE (square, pos->side[attacker] & (king->within_three | position_sliders(pos))) {
        const int worth = WORTH[piece_kind(pos->board[square])];
        force += bitboard_has(king->within_two, square) ? worth : worth * 2 / 3;
    }
    const Bitboard guards = pos->side[defender] & ~pos->group[PAWNS];
    const int shelter =
        bitboard_count(guards & king->around) + bitboard_count(guards & king->within_two);
    int flights = 0;
    FOR_EACH_SQUARE (square, king->around & ~pos->side[defender])
        flights += !attackers_of(pos, attacker, square, position_occupied(pos));
    return (3 * shelter + 4 * flights - 2 * force) / 2;
}

int attack_cost(const Position *pos, Move move, bool checks) {
    const Rules *rules = pos->rules;
    const Color defender = opponent(pos->turn);
    const Square king = pos->king[defender], to = move_to(move);
    const Bitboard origin = move_is_drop(move) ? 0 : rules->bit[move_from(move)];
    const Bitboard occupied =
        ((position_occupied(pos) ^ origin) | rules->bit[to]) ^ rules->bit[king];
    const Piece mover = position_mover(pos, move);
    int gain = pressure(&rules->at[king],
                        piece_attacks(rules, position_piece_after(pos, move), to, occupied));
    if (origin)
        gain -=
            pressure(&rules->at[king], piece_attacks(rules, mover, move_from(move), occupied)) / 2;
    const int away = MIN(distance(rules, to, king), 5);
    int cost = checks ? 10 + away : 22 + 3 * MAX(away - 2, 0) + (gain <= 0 ? 8 : 0);
    cost -= MIN(gain, 12) / (checks ? 2 : 1);
    if (pos->board[to])
        cost -= 4 + VALUES[pos->board[to] & 7];
    else if (!origin)
        cost += VALUES[piece_kind(mover)] / 2;
    const Bitboard takers = attackers_of(pos, defender, to, occupied);
    const bool is_guarded = (attackers_of(pos, pos->turn, to, occupied) & ~origin) != 0;
    if (takers && !is_guarded)
        cost += 8;
    else if (takers & ~rules->bit[king])
        cost += 3;
    if (position_in_check(pos))
        cost = MIN(cost, pos->board[to] ? 4 : 14);
    return MAX(cost, 0) + (declines_promotion(pos, move) ? 4 * COST_DOUBLING : 0);
}

int defence_cost(const Position *pos, Move reply, const Threat *threat) {
    const Rules *rules = pos->rules;
    const Square king = pos->king[pos->turn], to = move_to(reply);
    const int away = distance(rules, to, king);
    int cost = 64 + 4 * away + (declines_promotion(pos, reply) ? 32 : 0);
    if (pos->board[to] && (away <= 3 || bitboard_has(threat->touched, to)))
        return cost - 48 - VALUES[pos->board[to] & 7];
    if (move_from(reply) == king)
        return cost - 32;
    if (move_gives_check(pos, reply))
        return 128 + (declines_promotion(pos, reply) ? 32 : 0) - (pos->board[to] ? 16 : 0) +
               VALUES[position_mover(pos, reply) & 7];
    if (position_in_check(pos) || !threat->has_proof)
        return cost;
    const Bitboard covered =
        piece_attacks(rules, position_piece_after(pos, reply), to, position_occupied(pos));
    cost -= 3 * MIN(bitboard_count(covered & threat->touched & rules->at[king].within_two), 4);
    if (bitboard_has(threat->touched, to))
        return cost - 8;
    const bool is_idle = !move_is_drop(reply) && !(covered & threat->touched) &&
                         !bitboard_has(threat->touched | rules->at[king].around, move_from(reply));
    return is_idle ? IDLE_DEFENCE + 32 : cost;
}
