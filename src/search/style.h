// Ways of counting proof and disproof numbers. None affects a verdict; all were fitted to node
// counts.
#pragma once

#include "search/fact.h"

// For the turns of one side.
typedef struct {
    // Doublings of a first number, in 64ths, for each doubling of the nodes that the network
    // expects.
    uint8_t proof_steepness, disproof_steepness;
    // On a move's share of the load.
    uint16_t share_cap;
    // Added to the load, so that a forced line cannot run on for nothing.
    uint8_t toll;
    // How far the best move may pass the second before the search turns: 64ths, and a constant.
    uint16_t patience;
    uint8_t least_patience;
    // 1024ths taken off the load. Without it a hard spot deep in a long work would send the search
    // back into every wrong try on the way there.
    int8_t discount;
    // More if there is one move, and for each doubling of the pick over the load.
    uint8_t forced_discount, promise_discount;
} Counting;

typedef struct {
    Counting turns[2];        // by whether the attacker is to move
    bool weighs;              // see weight.h
    uint8_t history_disproof; // 16ths of the history's correction
} Style;

// clang-format off
static const Style STYLES[] = {
    // The quickest on most problems.
    [STYLE_USUAL] =    {{{30, 24, 2289, 0,  19,  9,  33, 49, 6},
                         {35, 22, 7203, 4,  32,  9,  39,  0, 0}}, true,  16},
    // Nearly by the heaviest move alone, for works whose lines meet again and again.
    [STYLE_HEAVIEST] = {{{30, 24,  100, 0,  19,  9,  33, 49, 6},
                         {35, 22,  700, 4,  32,  9,  39,  0, 0}}, true,  16},
    // With no taste in moves, for a solution that looks wrong throughout.
    [STYLE_PLAIN] =    {{{30, 24, 2289, 0,  19,  9,  27,  0, 0},
                         {35, 22, 7203, 4,  32,  9,   0,  0, 0}}, false, 16},
    // For a claim that is probably false: every check must be met, so it stays with each.
    [STYLE_REFUTING] = {{{16, 34, 2289, 0,   6,  5,  46, 49, 6},
                         {56, 46, 7203, 2, 303, 14, -23,  0, 0}}, false,  5},
};
// clang-format on
