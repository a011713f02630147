// The fitted numbers that steer the search. None affects a verdict. No one set is best for every
// problem, so there are several: see parameters.c, and portfolio.c for when each is used.
#pragma once

#include "base/common.h"

// For the positions where one side is to move.
typedef struct {
    // Doublings of an initial number, in 64ths, for each doubling of the nodes that the network
    // expects.
    int proof_steepness, disproof_steepness;
    // A child's share of δ: 16ths of its initial δ and 64ths of its present one, up to a cap.
    int initial_share, share, share_cap;
    // Added to δ, so that a forced line cannot run on for nothing.
    int ply_cost;
    // How far the best child's φ may pass the second's: ε in 64ths, and a constant.
    int epsilon, least_step;
    // 1024ths taken off δ. Without it a hard spot deep in a long work would send the search back
    // into every wrong try on the way there.
    int discount;
    // For the defender: more if there is one reply, and for each doubling of φ over δ.
    int forced_discount, ratio_discount;
    // More again, in eighths, for each ply of the longest mate found against another reply: a wrong
    // try seldom has long variations.
    int variation_discount;
    // 16ths added to a child's φ for each other thread that is searching it.
    int visitor_penalty;
} SideParameters;

// In 64ths: see move_weights.h.
typedef struct {
    bool used;
    // By the kind of check,
    int pawn_drop, drop, pawn_capture, capture, move;
    // and what is added to it. A piece is offered if the defender can take it.
    int far_drop, offered_drop, exchange, offered_move, each_flight, no_flight;
    // By the kind of reply.
    int block, fleeing;
} MoveWeights;

// For a move that the path has played before: see repeated_moves.h.
typedef struct {
    bool used;
    int check, reply; // weights, in 64ths
    int leaving;      // 16ths, on the weight of any other check
    int head_start;   // 16ths of a doubling off a check's initial proof number
} RepeatWeights;

// In 16ths.
typedef struct {
    int proof, disproof;
} Factors;

typedef struct {
    SideParameters attacker, defender;
    MoveWeights weights;
    RepeatWeights repeats;
    // On the initial numbers of a board that has such a verdict with another hand.
    Factors other_mate, other_nomate;
    int history_disproof; // 16ths of the move history's correction
    // The disproof numbers at which a dropped block stops holding back those on further squares,
    // and the other pieces on its own.
    int square_widening, kind_widening;
    int floor; // under proof numbers, after a million nodes: see dfpn/thresholds.h
    // Below this disproof number, a check is first tried by dfpn/small_disproof.h, with so many
    // further checks.
    int small_disproof, small_checks;
} Parameters;

typedef enum {
    SET_DEFAULT,
    SET_UNWEIGHTED,
    SET_DISPROOF,
    SET_GAME,
    SET_LONG,
    SET_LONG_DEEP,
    SET_LONG_UNBLOCKED,
    SET_BARE_KING,
    SET_COUNT
} ParameterSet;

_Static_assert(SET_COUNT <= 8, "a slot and a cached node have three bits for the set");

extern const Parameters PARAMETER_SETS[SET_COUNT];

FORCE_INLINE const SideParameters *side_parameters(const Parameters *parameters, bool attacking) {
    return attacking ? &parameters->attacker : &parameters->defender;
}
