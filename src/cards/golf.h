// Golf solitaire: the rules and a solver.
#pragma once

#include "base/common.h"

enum { RANKS = 13, DECK = 52, COLUMNS = 7, DEPTH = 5, STOCK = DECK - COLUMNS * DEPTH - 1 };

// A move is a column's index, or this. The stock may be turned even if a card would go.
enum { TURN_STOCK = COLUMNS };

// The suit times RANKS, plus the rank from 0 for an ace.
typedef uint8_t Card;

// Cards leave the columns and the stock from the end.
typedef struct {
    Card columns[COLUMNS][DEPTH], stock[STOCK], top;
    uint8_t heights[COLUMNS], stock_count;
    bool wraps; // ace and king are neighbours
} Golf;

typedef struct {
    int moves[DECK], length;
} GolfSolution;

typedef enum { GOLF_WINNABLE, GOLF_UNWINNABLE, GOLF_OUT_OF_MEMORY } GolfVerdict;

Golf golf_deal(uint64_t seed, bool wraps);
bool golf_allows(const Golf *golf, int move);
Golf golf_after(Golf golf, int move);
int golf_cards_left(const Golf *golf); // in the columns: 0 is a win
GolfVerdict golf_solve(const Golf *golf, GolfSolution *solution);
