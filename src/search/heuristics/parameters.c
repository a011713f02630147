// The parameter sets, each stated as its changes from the default. All were fitted to node counts;
// `make parameters` fits one again and prints it in this form.
#include "search/heuristics/parameters.h"

// A later initializer replaces an earlier one, which is what states a change.
#pragma GCC diagnostic ignored "-Woverride-init"

// clang-format off
#define DEFAULTS \
    .attacker.proof_steepness = 28, .attacker.disproof_steepness = 20, \
    .attacker.initial_share = 16, .attacker.share = 8, .attacker.share_cap = 7203, \
    .attacker.ply_cost = 4, .attacker.epsilon = 32, .attacker.least_step = 9, \
    .attacker.discount = 39, .attacker.visitor_penalty = 2, \
    .defender.proof_steepness = 21, .defender.disproof_steepness = 22, \
    .defender.initial_share = 60, .defender.share = 55, .defender.share_cap = 2289, \
    .defender.epsilon = 19, .defender.least_step = 9, .defender.discount = 33, \
    .defender.forced_discount = 49, .defender.ratio_discount = 6, .defender.visitor_penalty = 16, \
    .weights.used = true, .weights.pawn_drop = 46, .weights.drop = 49, .weights.pawn_capture = 45, \
    .weights.capture = 58, .weights.move = 58, .weights.far_drop = 13, .weights.offered_drop = -6, \
    .weights.exchange = 28, .weights.offered_move = -3, .weights.each_flight = 5, \
    .weights.no_flight = 8, .weights.block = 100, .weights.fleeing = 68, \
    .repeats.check = 62, .repeats.reply = 65, .repeats.leaving = 28, .repeats.head_start = 46, \
    .other_mate.proof = 6, .other_mate.disproof = 7, .other_nomate.proof = 15, \
    .other_nomate.disproof = 11, .history_disproof = 16, .square_widening = 8000, \
    .kind_widening = 150000, .floor = 400, .small_disproof = 14, .small_checks = 4

const Parameters PARAMETER_SETS[SET_COUNT] = {
    // The quickest on most problems.
    [SET_DEFAULT] = {DEFAULTS},

    // With no move weights, for a solution that looks wrong throughout.
    [SET_UNWEIGHTED] = {DEFAULTS,
        .attacker.discount = 0,
        .defender.proof_steepness = 24, .defender.initial_share = 39, .defender.share = 41,
        .defender.discount = 27, .defender.forced_discount = 0, .defender.ratio_discount = 0,
        .weights.used = false,
        .repeats.used = true,
        .floor = 750},

    // For a query that is probably a no-mate: every check must be met, so it stays with each.
    [SET_DISPROOF] = {DEFAULTS,
        .attacker.proof_steepness = 56, .attacker.disproof_steepness = 64,
        .attacker.initial_share = 0, .attacker.share = 64, .attacker.share_cap = 1000000,
        .attacker.ply_cost = 2, .attacker.epsilon = 204, .attacker.least_step = 12,
        .attacker.discount = -27, .attacker.visitor_penalty = 100,
        .defender.proof_steepness = 11, .defender.disproof_steepness = 57,
        .defender.initial_share = 33, .defender.share = 24, .defender.share_cap = 1872,
        .defender.epsilon = 4, .defender.least_step = 15, .defender.discount = 57,
        .defender.forced_discount = 51, .defender.ratio_discount = 8, .defender.visitor_penalty = 2,
        .defender.ply_cost = 3, .defender.variation_discount = 1,
        .weights.used = false,
        .other_mate.proof = 5, .other_nomate.proof = 19, .history_disproof = 1,
        .square_widening = 2262, .kind_widening = 98175, .floor = 0, .small_disproof = 96,
        .small_checks = 6},

    // For a position from a game, which has many checks and mostly a plain, short mate.
    [SET_GAME] = {DEFAULTS,
        .attacker.proof_steepness = 44, .attacker.disproof_steepness = 33, .attacker.ply_cost = 2,
        .attacker.epsilon = 24, .attacker.least_step = 11, .attacker.discount = 37,
        .defender.proof_steepness = 38, .defender.disproof_steepness = 17,
        .defender.initial_share = 39, .defender.share = 41, .defender.epsilon = 29,
        .defender.least_step = 13, .defender.discount = 18, .defender.forced_discount = 24,
        .defender.ratio_discount = 4, .defender.ply_cost = 3,
        .weights.pawn_drop = 52, .weights.pawn_capture = 50, .weights.capture = 47,
        .weights.move = 62, .weights.far_drop = 14, .weights.offered_drop = 11,
        .weights.exchange = 24, .weights.offered_move = 16, .weights.each_flight = 10,
        .weights.no_flight = 11, .weights.block = 101, .weights.fleeing = 58,
        .floor = 0},

    // For a long work, where the way to a hard spot must not look hard itself.
    [SET_LONG] = {DEFAULTS,
        .attacker.proof_steepness = 23, .attacker.disproof_steepness = 24,
        .attacker.initial_share = 6, .attacker.share = 7, .attacker.share_cap = 12500,
        .attacker.ply_cost = 2, .attacker.epsilon = 36, .attacker.least_step = 12,
        .attacker.discount = 117,
        .defender.proof_steepness = 32, .defender.disproof_steepness = 23,
        .defender.initial_share = 95, .defender.share = 40, .defender.share_cap = 45000,
        .defender.epsilon = 20, .defender.least_step = 6, .defender.discount = 86,
        .defender.forced_discount = 11, .defender.ratio_discount = 4, .defender.ply_cost = 1,
        .defender.variation_discount = 52,
        .weights.pawn_drop = 48, .weights.drop = 63, .weights.pawn_capture = 53,
        .weights.capture = 62, .weights.move = 60, .weights.far_drop = -3,
        .weights.offered_drop = 3, .weights.exchange = 14, .weights.offered_move = 14,
        .weights.each_flight = 8, .weights.no_flight = 12, .weights.block = 61,
        .weights.fleeing = 60,
        .repeats.used = true,
        .other_mate.proof = 2, .other_nomate.proof = 22, .other_nomate.disproof = 8,
        .square_widening = 67000, .kind_widening = 380000, .floor = 630},

    // Likewise, and still slower to leave a line that goes on and on.
    [SET_LONG_DEEP] = {DEFAULTS,
        .attacker.proof_steepness = 32, .attacker.disproof_steepness = 27,
        .attacker.initial_share = 7, .attacker.share = 10, .attacker.share_cap = 17400,
        .attacker.ply_cost = 2, .attacker.epsilon = 21, .attacker.least_step = 12,
        .attacker.discount = 149,
        .defender.proof_steepness = 32, .defender.disproof_steepness = 19,
        .defender.initial_share = 88, .defender.share = 59, .defender.share_cap = 18000,
        .defender.epsilon = 34, .defender.least_step = 6, .defender.discount = 72,
        .defender.forced_discount = 46, .defender.ratio_discount = 5, .defender.ply_cost = 5,
        .defender.variation_discount = 55,
        .weights.pawn_drop = 51, .weights.drop = 56, .weights.pawn_capture = 49,
        .weights.capture = 56, .weights.move = 62, .weights.far_drop = -4,
        .weights.offered_drop = 1, .weights.exchange = 13, .weights.offered_move = 15,
        .weights.each_flight = 6, .weights.no_flight = 13, .weights.block = 79,
        .weights.fleeing = 64,
        .repeats.used = true, .repeats.check = 59, .repeats.leaving = 32, .repeats.head_start = 55,
        .other_mate.proof = 1, .other_nomate.proof = 16, .square_widening = 300000, .floor = 150},

    // Likewise, but soon off a line that allows blocks.
    [SET_LONG_UNBLOCKED] = {DEFAULTS,
        .attacker.proof_steepness = 24, .attacker.disproof_steepness = 17,
        .attacker.share_cap = 9000, .attacker.ply_cost = 2, .attacker.least_step = 12,
        .attacker.discount = 43,
        .defender.proof_steepness = 29, .defender.initial_share = 39, .defender.share = 41,
        .defender.share_cap = 6000, .defender.epsilon = 30, .defender.least_step = 6,
        .defender.discount = 56, .defender.forced_discount = 36, .defender.ratio_discount = 0,
        .defender.ply_cost = 1, .defender.variation_discount = 24,
        .weights.pawn_drop = 56, .weights.drop = 57, .weights.pawn_capture = 56,
        .weights.capture = 59, .weights.move = 61, .weights.far_drop = 6, .weights.offered_drop = 0,
        .weights.exchange = 12, .weights.offered_move = 3, .weights.each_flight = 3,
        .weights.no_flight = 4, .weights.fleeing = 63,
        .repeats.used = true},

    // For a king nearly alone (裸玉) against a full hand: the search is wide, and lines seldom meet.
    [SET_BARE_KING] = {DEFAULTS,
        .attacker.proof_steepness = 42, .attacker.disproof_steepness = 25,
        .attacker.initial_share = 10, .attacker.share = 11, .attacker.share_cap = 7800,
        .attacker.ply_cost = 15, .attacker.epsilon = 12, .attacker.least_step = 6,
        .attacker.discount = 26,
        .defender.proof_steepness = 43, .defender.disproof_steepness = 28,
        .defender.initial_share = 74, .defender.share = 48, .defender.share_cap = 25000,
        .defender.least_step = 7, .defender.discount = 7, .defender.forced_discount = 23,
        .defender.ratio_discount = 0, .defender.ply_cost = 5, .defender.variation_discount = 10,
        .weights.pawn_capture = 40, .weights.capture = 50, .weights.move = 61,
        .weights.far_drop = 21, .weights.offered_drop = 10, .weights.exchange = 37,
        .weights.offered_move = 8, .weights.each_flight = 2, .weights.no_flight = 5,
        .weights.block = 108, .weights.fleeing = 60,
        .other_mate.disproof = 11, .other_nomate.proof = 26, .other_nomate.disproof = 10,
        .history_disproof = 3, .square_widening = 650, .kind_widening = 1700000},
};
// clang-format on
