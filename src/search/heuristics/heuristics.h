// A move's initial proof and disproof numbers (df-pn+): the network's estimate, corrected by what
// this search has met. Nothing here can change a verdict. A new heuristic keeps its state in
// `Heuristics` and adds its correction in heuristics_estimate().
#pragma once

#include "search/heuristics/move_weights.h"
#include "search/heuristics/network.h"
#include "search/heuristics/pattern_history.h"
#include "search/heuristics/repeated_moves.h"

typedef struct {
    const Parameters *parameters; // of the present search
    PatternHistory patterns;
    MoveHistory moves;
    RepeatedMoves repeated;
} Heuristics;

// What the heuristics know of a position on the path.
typedef struct {
    uint64_t last_move; // see last_move_key()
    uint64_t pattern;   // see pattern_key(); 0 early in a search
    int repeated_plies; // in a row, up to here, that the path had already
} MoveContext;

FORCE_INLINE Estimate heuristics_estimate(const Heuristics *heuristics, const MoveContext *context,
                                          bool attacking, Move move, const Layer *scene,
                                          const uint16_t *features) {
    const Parameters *parameters = heuristics->parameters;
    Estimate estimate = network_estimate(&NETWORKS[attacking],
                                         side_parameters(parameters, attacking), scene, features);
    const Estimate history = move_history_correction(&heuristics->moves, context->last_move, move);
    estimate.proof += history.proof;
    estimate.disproof += history.disproof * parameters->history_disproof / 16;
    if (context->pattern)
        estimate = pattern_history_applied(&heuristics->patterns, context->pattern, move, estimate);
    if (attacking && parameters->repeats.used &&
        move_is_repeated(&heuristics->repeated, context->last_move, move))
        estimate.proof -= parameters->repeats.head_start;
    return estimate;
}

// The path goes on by `move`. Returns the next position's `repeated_plies`.
FORCE_INLINE int heuristics_descend(Heuristics *heuristics, const MoveContext *context, Move move) {
    return heuristics->parameters->repeats.used &&
                   repeated_moves_push(&heuristics->repeated, context->last_move, move)
               ? context->repeated_plies + 1
               : 0;
}

FORCE_INLINE void heuristics_return(Heuristics *heuristics, const MoveContext *context, Move move) {
    if (heuristics->parameters->repeats.used)
        repeated_moves_pop(&heuristics->repeated, context->last_move, move);
}
