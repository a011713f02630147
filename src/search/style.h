// Ways of counting proof and disproof numbers. None affects a verdict; all were fitted to node
// counts, as `make style` does.
#pragma once

#include "search/fact.h"

// For the turns of one side.
typedef struct {
    // Doublings of a first number, in 64ths, for each doubling of the nodes that the network
    // expects.
    int proof_steepness, disproof_steepness;
    // A move's share of the load: 16ths of its estimate and 64ths of its number, up to a cap.
    int first_share, share, share_cap;
    // Added to the load, so that a forced line cannot run on for nothing.
    int toll;
    // How far the best move may pass the second before the search turns: 64ths, and a constant.
    int patience, least_patience;
    // 1024ths taken off the load. Without it a hard spot deep in a long work would send the search
    // back into every wrong try on the way there.
    int discount;
    // More if there is one move, and for each doubling of the pick over the load.
    int forced_discount, promise_discount;
    // More again, in eighths, for each ply of the longest mate found against another reply: a wrong
    // try seldom has long variations.
    int variation_discount;
    // 16ths added to a move's number for each other thread that is searching it.
    int crowding;
} Counting;

// A move's lasting weight, in 64ths: see weight.h.
typedef struct {
    // By the kind of check,
    int pawn_drop, drop, pawn_capture, capture, move;
    // and what is added to it. A piece is offered if the defender can take it.
    int far_drop, offered_drop, exchange, offered_move, each_flight, no_flight;
    // By the kind of reply.
    int block, fleeing;
} Taste;

// For a move that the line has played before: see lap.h.
typedef struct {
    int check, reply; // weights, in 64ths
    int leaving;      // 16ths, on the weight of any other check
    int head_start;   // 16ths of a doubling off a check's first proof number
} Laps;

// In 16ths.
typedef struct {
    int proof, disproof;
} Factors;

typedef struct {
    Counting turns[2];  // by whether the attacker is to move
    const Taste *taste; // or NULL
    const Laps *laps;   // or NULL
    // On the estimates for a board that has such a verdict with another hand.
    Factors other_mate, other_nomate;
    int history_disproof; // 16ths of the history's correction
    // The disproof numbers at which a dropped block stops holding back those on further squares,
    // and the other pieces on its own.
    int square_widening, kind_widening;
    int floor; // under proof numbers, after a million nodes: see choice.h
} Style;

// clang-format off
// A composer gives pieces away, and a player seldom has to.
static const Taste COMPOSERS = {46, 49, 45, 52, 58,  13, -1, 28,  6,  7,  8,   89, 61};
static const Taste TIGHT =     {48, 63, 53, 62, 60,  -3,  3, 14, 14,  8, 12,   61, 60};
static const Taste MILD =      {51, 56, 49, 56, 62,  -4,  1, 13, 15,  6, 13,   79, 64};
static const Taste UNBLOCKED = {56, 57, 56, 59, 61,   6,  0, 12,  3,  3,  4,  100, 63};
static const Taste PLAYERS =   {52, 49, 50, 47, 62,  14, 11, 24, 16, 10, 11,  101, 58};
static const Taste THRIFTY =   {46, 49, 40, 50, 61,  21, 10, 37,  8,  2,  5,  108, 60};

static const Laps EVEN_LAPS =  {62, 65, 28, 46};
static const Laps EAGER_LAPS = {59, 65, 32, 55};

static const Style STYLES[] = {
    // The quickest on most problems.
    [STYLE_USUAL] =    {{{30, 24,  39, 41,  2289,   0,   19,  9,   33, 49, 6,  0,   16},
                         {35, 22,  16,  8,  7203,   4,   32,  9,   39,  0, 0,  0,    2}},
                        &COMPOSERS, NULL,        {6,  7}, {15, 11}, 16,   8000,  150000,  400},
    // With no taste in moves, for a solution that looks wrong throughout.
    [STYLE_PLAIN] =    {{{30, 24,  39, 41,  2289,   0,   19,  9,   27,  0, 0,  0,   16},
                         {35, 22,  16,  8,  7203,   4,   32,  9,    0,  0, 0,  0,    2}},
                        NULL,       &EVEN_LAPS,  {6,  7}, {15, 11}, 16,   8000,  150000,  750},
    // For a claim that is probably false: every check must be met, so it stays with each.
    [STYLE_REFUTING] = {{{16, 34,  39, 41,  2289,   0,    6,  5,   46, 49, 6,  0,    2},
                         {56, 46,  16,  8,  7203,   2,  303, 14,  -23,  0, 0,  0,  100}},
                        NULL,       NULL,        {6,  7}, {15, 11},  5,   8000,  150000,    0},
    // For a position from a game, which has many checks and mostly a plain, short mate.
    [STYLE_GAME] =     {{{32, 17,  39, 41,  2289,   3,   29, 13,   18, 24, 4,  0,   16},
                         {38, 33,  16,  8,  7203,   2,   24, 11,   37,  0, 0,  0,    2}},
                        &PLAYERS,   NULL,        {6,  7}, {15, 11}, 16,   8000,  150000,    0},
    // For a long work, where the way to a hard spot must not look hard itself.
    [STYLE_LONG] =     {{{39, 25,  95, 40, 45000,   1,   20,  6,   86, 11, 4, 52,   16},
                         {28, 26,   6,  7, 12500,   2,   36, 12,  117,  0, 0,  0,    2}},
                        &TIGHT,     &EVEN_LAPS,  {2,  7}, {22,  8}, 16,  67000,  380000,  630},
    // Likewise, and still slower to leave a line that goes on and on.
    [STYLE_EAGER] =    {{{39, 21,  88, 59, 18000,   5,   34,  6,   72, 46, 5, 55,   16},
                         {40, 30,   7, 10, 17400,   2,   21, 12,  149,  0, 0,  0,    2}},
                        &MILD,      &EAGER_LAPS, {1,  7}, {16, 11}, 16, 300000,  150000,  150},
    // Likewise, but soon off a line that allows blocks.
    [STYLE_WARY] =     {{{35, 24,  39, 41,  6000,   1,   30,  6,   56, 36, 0, 24,   16},
                         {29, 18,  16,  8,  9000,   2,   32, 12,   43,  0, 0,  0,    2}},
                        &UNBLOCKED, &EVEN_LAPS,  {6,  7}, {15, 11}, 16,   8000,  150000,  400},
    // For a king nearly alone (裸玉) against a full hand: the search is wide, and lines seldom meet.
    [STYLE_BARE] =     {{{49, 31,  74, 48, 25000,   5,   19,  7,    7, 23, 0, 10,   16},
                         {48, 27,  10, 11,  7800,  15,   12,  6,   26,  0, 0,  0,    2}},
                        &THRIFTY,   NULL,        {6, 11}, {26, 10},  3,    650, 1700000,  400},
};
// clang-format on

_Static_assert(COUNT_OF(STYLES) <= 8, "a slot and a snapshot have three bits for the style");

// The order in which a hard problem is given the styles.
typedef struct {
    int count;
    uint8_t styles[8];
} Rota;
