#include "search/length/tie_break.h"

#include "rules/setup.h"
#include "search/heuristics/attack_map.h"

#include <stdlib.h>
#include <string.h>

Orientation orientation_of(const Position *pos, Color attacker) {
    const Position upright = attacker == SENTE ? *pos : position_colors_swapped(pos);
    const Position mirrored = position_mirrored(&upright);
    return (Orientation){attacker == GOTE, memcmp(mirrored.board, upright.board, MAX_SQUARES) < 0};
}

Position position_oriented(Orientation orientation, const Position *pos) {
    const Position upright = orientation.turned ? position_colors_swapped(pos) : *pos;
    return orientation.mirrored ? position_mirrored(&upright) : upright;
}

Move move_oriented(Orientation orientation, const Rules *rules, Move move) {
    if (orientation.turned)
        move = move_colors_swapped(rules, move);
    return orientation.mirrored ? move_mirrored(rules, move) : move;
}

static uint32_t ranked(Orientation orientation, const Rules *rules, int rank, Move move) {
    return (uint32_t)rank << 16 | move_oriented(orientation, rules, move);
}

static void insert(uint32_t *ranks, Move *moves, int place, uint32_t rank) {
    const Move move = moves[place];
    for (; place > 0 && ranks[place - 1] > rank; place--) {
        ranks[place] = ranks[place - 1];
        moves[place] = moves[place - 1];
    }
    ranks[place] = rank;
    moves[place] = move;
}

static int king_distance(const Position *pos, Color color, Square square) {
    const Rules *rules = pos->rules;
    return MAX(abs(square_file(rules, square) - square_file(rules, pos->king[color])),
               abs(square_rank(rules, square) - square_rank(rules, pos->king[color])));
}

void sort_checks(Orientation orientation, const Position *pos, bool last, Move *checks, int count) {
    const Color defender = opponent(pos->turn);
    uint32_t ranks[MAX_MOVES];
    AttackMap attacks;
    attack_map_fill(&attacks, pos, pos->turn);
    const Window window = window_round(pos->rules, pos->turn, pos->king[defender]);
    for (int i = 0; i < count; i++) {
        const Move check = checks[i];
        const Square to = move_to(check);
        Support support;
        support_fill(&support, &attacks, pos, &window, origin_of(check));
        const int flights = flight_count(check_effect(&support, pos, &window, check));
        const Bitboard guards = attackers_of(pos, defender, to, position_occupied(pos));
        const int gain = move_is_drop(check) ? 0 : pos->board[to] ? 2 : 1;
        const int freedom = flights + bitboard_count(guards) + king_distance(pos, defender, to);
        insert(ranks, checks, i,
               ranked(orientation, pos->rules, last ? gain : 2 * freedom + 2 - gain, check));
    }
}

void sort_defences(Orientation orientation, const Position *pos, Move *replies, int count) {
    uint32_t ranks[MAX_MOVES];
    for (int i = 0; i < count; i++) {
        const Move reply = replies[i];
        const Square to = move_to(reply);
        const bool king = move_from(reply) == pos->king[pos->turn];
        const int sort = pos->board[to] ? !king : king ? 2 : 3 + king_distance(pos, pos->turn, to);
        const int kind = piece_kind(position_mover(pos, reply));
        insert(ranks, replies, i,
               ranked(orientation, pos->rules,
                      2 * (sort * KIND_COUNT + kind) + !move_promotes(reply), reply));
    }
}

bool custom_prefers(const Position *pos, Move check, Move other) {
    if (check == other || move_from(check) != move_from(other))
        return false;
    const Color defender = opponent(pos->turn);
    return move_is_drop(check) ? king_distance(pos, defender, move_to(check)) <
                                     king_distance(pos, defender, move_to(other))
                               : check == (other | MOVE_PROMOTES);
}
