#include "play/evaluate.h"

#include "play/score.h"
#include "rules/attacks.h"

#include <stdlib.h>
#include <string.h>

static const uint8_t ROLE_OF[KIND_COUNT] = {
    [PAWN] = 0,       [LANCE] = 1, [KNIGHT] = 2,   [SILVER] = 3,    [BISHOP] = 4,
    [ROOK] = 5,       [GOLD] = 6,  [PRO_PAWN] = 6, [PRO_LANCE] = 6, [PRO_KNIGHT] = 6,
    [PRO_SILVER] = 6, [HORSE] = 7, [DRAGON] = 8};

// Sums the weights, or with `counts` counts them.
typedef struct {
    const Evaluator *evaluator;
    const Position *pos;
    int16_t *counts;
    int sign, sum;
} Trace;

// The squares that one side's pieces cover, its king aside.
typedef struct {
    Bitboard once, twice, by_pawns, by_minors;
} Cover;

FORCE_INLINE void trace_add(Trace *trace, int weight, int count) {
    if (trace->counts)
        trace->counts[weight] = (int16_t)(trace->counts[weight] + trace->sign * count);
    else
        trace->sum += trace->sign * count * trace->evaluator->weights[weight];
}

FORCE_INLINE void trace_nearness(Trace *trace, int weights, Square king, Square square) {
    const int distance = trace->evaluator->distance[king][square];
    trace_add(trace, weights + MIN(distance, NEAR_STEPS) - 1, distance <= NEAR_STEPS);
}

FORCE_INLINE Cover trace_pieces(Trace *trace, Color us) {
    const Position *pos = trace->pos;
    const Bitboard occupied = position_occupied(pos);
    Cover cover = {0};
    FOR_EACH_SQUARE (square, pos->side[us] & ~pos->rules->bit[pos->king[us]]) {
        const Kind kind = piece_kind(pos->board[square]);
        const int role = ROLE_OF[kind];
        const Bitboard attacks = piece_attacks(pos->rules, pos->board[square], square, occupied);
        cover.twice |= cover.once & attacks;
        cover.once |= attacks;
        trace_add(trace, W_BOARD + kind, 1);
        trace_add(trace, W_ADVANCE + role, trace->evaluator->ranks_from_home[us][square]);
        trace_nearness(trace, W_NEAR_OWN + role * NEAR_STEPS, pos->king[us], square);
        trace_nearness(trace, W_NEAR_ENEMY + role * NEAR_STEPS, pos->king[opponent(us)], square);
        if (kind == PAWN) {
            cover.by_pawns |= attacks;
            continue;
        }
        if ((kind & 7) != BISHOP && (kind & 7) != ROOK)
            cover.by_minors |= attacks;
        trace_add(trace, W_MOBILITY + role, bitboard_count(attacks & ~pos->side[us]));
    }
    for (Kind kind = PAWN; kind <= GOLD; kind++) {
        const int held = hand_count(pos->hand[us], kind);
        trace_add(trace, W_HAND + kind, held);
        trace_add(trace, W_FIRST_IN_HAND + kind, held > 0);
    }
    return cover;
}

FORCE_INLINE Bitboard cover_with_king(const Trace *trace, const Cover *cover, Color color) {
    return cover[color].once | trace->evaluator->rings[trace->pos->king[color]][0];
}

FORCE_INLINE void trace_threats(Trace *trace, const Cover *cover, Color us) {
    const Position *pos = trace->pos;
    const Color them = opponent(us);
    const Bitboard ours = cover_with_king(trace, cover, us);
    const Bitboard theirs = cover_with_king(trace, cover, them);
    const Bitboard pieces = pos->side[us] & ~pos->group[PAWNS] & ~pos->rules->bit[pos->king[us]];
    const Bitboard majors = pieces & (pos->group[BISHOPS] | pos->group[ROOKS]);
    const Bitboard threatened = (pieces & cover[them].by_pawns) | (majors & cover[them].by_minors);
    const int waits = us != pos->turn;
    trace_add(trace, W_LOOSE, bitboard_count(pieces & ~ours));
    trace_add(trace, W_HANGING + waits, bitboard_count(pieces & ~ours & theirs));
    trace_add(trace, W_THREATENED + waits, bitboard_count(threatened));
    trace_add(trace, W_ZONE_COVER, bitboard_count(pos->rules->zone[us] & ours & ~theirs));
}

// Returns the cover of the inner ring.
FORCE_INLINE int trace_rings(Trace *trace, int weights, const Cover *cover, Square king) {
    const Bitboard *rings = trace->evaluator->rings[king];
    const int once = bitboard_count(rings[0] & cover->once);
    const int twice = bitboard_count(rings[0] & cover->twice);
    trace_add(trace, weights, once);
    trace_add(trace, weights + 1, bitboard_count(rings[1] & cover->once));
    trace_add(trace, weights + 2, twice);
    trace_add(trace, weights + 3, bitboard_count(rings[1] & cover->twice));
    return once + twice;
}

FORCE_INLINE void trace_own_king(Trace *trace, const Cover *cover, Color us) {
    const Position *pos = trace->pos;
    const Square king = pos->king[us];
    if (king == NO_SQUARE)
        return;
    const int flights = bitboard_count(pos->rules->at[king].around & ~pos->side[us] &
                                       ~cover_with_king(trace, cover, opponent(us)));
    const int rank = trace->evaluator->ranks_from_home[us][king];
    const int ranks_to_go = pos->rules->game.ranks - 1 - rank;
    trace_rings(trace, W_KING_DEFENCE, &cover[us], king);
    trace_add(trace, W_FLIGHTS + MIN(flights, FEW_FLIGHTS - 1), 1);
    trace_add(trace, W_KING_RANK + MIN(rank, KING_LINES - 1), 1);
    trace_add(trace, W_KING_FILE + trace->evaluator->files_from_edge[king], 1);
    if (pos->rules->game.has_try && ranks_to_go >= 1 && ranks_to_go <= W_TEMPO - W_TRY)
        trace_add(trace, W_TRY + ranks_to_go - 1, 1);
}

// The squares near the king on which a piece in hand would give check.
FORCE_INLINE Bitboard drop_checks(const Position *pos, Color us, Square king) {
    const SquareTables *at = &pos->rules->at[king];
    const Hand hand = pos->hand[us];
    return ((hand_count(hand, GOLD) ? at->gold_sources[us] : 0) |
            (hand_count(hand, SILVER) ? at->silver_sources[us] : 0) |
            (hand_count(hand, KNIGHT) ? at->knight_sources[us] : 0) |
            (hand_count(hand, ROOK) ? at->orthogonals & at->around : 0) |
            (hand_count(hand, BISHOP) ? at->diagonals & at->around : 0)) &
           ~position_occupied(pos);
}

FORCE_INLINE void trace_attack(Trace *trace, const Cover *cover, Color us) {
    enum { MOST_ARMS = 4 };
    const Position *pos = trace->pos;
    const Color them = opponent(us);
    const Square king = pos->king[them];
    if (king == NO_SQUARE)
        return;
    const Bitboard around = pos->rules->at[king].around;
    const Bitboard holes = around & cover[us].once & ~cover[them].once;
    const Bitboard safe = holes | ~(around | cover[them].once);
    const int pressure =
        trace_rings(trace, W_KING_ATTACK, &cover[us], king) + bitboard_count(holes);
    const int arms = hand_total(hand_with_count(pos->hand[us], PAWN, 0));
    trace_add(trace, W_PRESSURE + MIN(pressure, PRESSURES - 1), 1);
    trace_add(trace, W_HAND_PRESSURE + MIN(pressure, PRESSURES - 1), MIN(arms, MOST_ARMS));
    trace_add(trace, W_DROP_CHECK + (us != pos->turn), (drop_checks(pos, us, king) & safe) != 0);
}

FORCE_INLINE int trace_position(const Evaluator *evaluator, const Position *pos, int16_t *counts) {
    Trace trace = {evaluator, pos, NULL, 1, 0};
    trace.counts = counts;
    trace_add(&trace, W_TEMPO, 1);
    Cover cover[2];
    for (Color us = SENTE; us <= GOTE; us++) {
        trace.sign = us == pos->turn ? 1 : -1;
        cover[us] = trace_pieces(&trace, us);
    }
    for (Color us = SENTE; us <= GOTE; us++) {
        trace.sign = us == pos->turn ? 1 : -1;
        trace_threats(&trace, cover, us);
        trace_own_king(&trace, cover, us);
        trace_attack(&trace, cover, us);
    }
    return trace.sum;
}

int evaluate(const Evaluator *evaluator, const Position *pos) {
    const int sum = trace_position(evaluator, pos, NULL);
    return MAX(-SCORE_MOST, MIN(sum, SCORE_MOST));
}

void evaluate_terms(const Evaluator *evaluator, const Position *pos, int16_t counts[WEIGHT_COUNT]) {
    trace_position(evaluator, pos, counts);
}

void evaluator_init(Evaluator *evaluator, const Rules *rules) {
    const Game *game = &rules->game;
    *evaluator = (Evaluator){.weights = WEIGHTS[board_class(game)]};
    memset(evaluator->distance[NO_SQUARE], UINT8_MAX, MAX_SQUARES);
    for (Square a = 0; a < rules->squares; a++) {
        const int file = square_file(rules, a);
        const int rank = square_rank(rules, a);
        const int from_edge = MIN(file - 1, game->files - file);
        evaluator->ranks_from_home[SENTE][a] = (uint8_t)(game->ranks - rank);
        evaluator->ranks_from_home[GOTE][a] = (uint8_t)(rank - 1);
        evaluator->files_from_edge[a] = (uint8_t)MIN(from_edge, KING_LINES - 1);
        for (Square b = 0; b < rules->squares; b++) {
            const int distance =
                MAX(abs(file - square_file(rules, b)), abs(rank - square_rank(rules, b)));
            evaluator->distance[a][b] = (uint8_t)distance;
            if (distance == 1 || distance == 2)
                evaluator->rings[a][distance - 1] |= rules->bit[b];
        }
    }
}
