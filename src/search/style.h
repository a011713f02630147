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
    // 16ths added to a move's number for each other thread that is searching it.
    uint8_t crowding;
    // More discount, in eighths, for each ply of the longest mate found against another reply: a
    // wrong try seldom has long variations.
    uint8_t variation_discount;
} Counting;

// A move's lasting weight, in 64ths: see weight.h.
typedef struct {
    // By the kind of check,
    int8_t pawn_drop, drop, pawn_capture, capture, move;
    // and what is added to it. A piece is offered if the defender can take it.
    int8_t far_drop, offered_drop, exchange, offered_move, each_flight, no_flight;
    // By the kind of reply.
    uint8_t block, fleeing;
} Taste;

typedef struct {
    Counting turns[2];        // by whether the attacker is to move
    const Taste *taste;       // or NULL
    uint8_t history_disproof; // 16ths of the history's correction
} Style;

// clang-format off
// A composer gives pieces away, and a player seldom has to.
static const Taste COMPOSERS = {46, 49, 45, 52, 58,  13, -1, 28,  6,  7,  8,   89, 61};
static const Taste MILD =      {56, 57, 56, 59, 61,   6,  0, 12,  3,  3,  4,   75, 63};
static const Taste PLAYERS =   {52, 49, 50, 47, 62,  14, 11, 24, 16, 10, 11,  101, 58};

static const Style STYLES[] = {
    // The quickest on most problems.
    [STYLE_USUAL] =    {{{30, 24, 2289, 0,  19,  9,  33, 49, 6,  16,  0},
                         {35, 22, 7203, 4,  32,  9,  39,  0, 0,   2,  0}}, &COMPOSERS, 16},
    // Nearly by the heaviest move alone, for works whose lines meet again and again.
    [STYLE_HEAVIEST] = {{{30, 24,  100, 0,  19,  9,  33, 49, 6,  16,  0},
                         {35, 22,  700, 4,  32,  9,  39,  0, 0,   2,  0}}, &COMPOSERS, 16},
    // With no taste in moves, for a solution that looks wrong throughout.
    [STYLE_PLAIN] =    {{{30, 24, 2289, 0,  19,  9,  27,  0, 0,  16,  0},
                         {35, 22, 7203, 4,  32,  9,   0,  0, 0,   2,  0}}, NULL,       16},
    // For a claim that is probably false: every check must be met, so it stays with each.
    [STYLE_REFUTING] = {{{16, 34, 2289, 0,   6,  5,  46, 49, 6,   2,  0},
                         {56, 46, 7203, 2, 303, 14, -23,  0, 0, 100,  0}}, NULL,        5},
    // For a position from a game, which has many checks and mostly a plain, short mate.
    [STYLE_GAME] =     {{{32, 17, 2289, 3,  29, 13,  18, 24, 4,  16,  0},
                         {38, 33, 7203, 2,  24, 11,  37,  0, 0,   2,  0}}, &PLAYERS,   16},
    // For a long work, where the way to a hard spot must not look hard itself.
    [STYLE_LONG] =     {{{35, 24, 6000, 1,  30,  6,  56, 36, 0,  16, 24},
                         {29, 18, 9000, 2,  32, 12,  43,  0, 0,   2,  0}}, &MILD,      16},
};
// clang-format on

// The order in which a hard problem is given the styles.
static const uint8_t ROTA[] = {STYLE_LONG, STYLE_PLAIN, STYLE_PLAIN, STYLE_HEAVIEST,
                               STYLE_LONG, STYLE_PLAIN, STYLE_USUAL};
