#include "cards/golf.h"

#include "base/random.h"

#include <stdlib.h>
#include <string.h>

Golf golf_deal(uint64_t seed, bool wraps) {
    Random random = {seed};
    Card deck[DECK] = {0};
    for (int i = 0; i < DECK; i++) {
        const int place = random_below(&random, i + 1);
        deck[i] = deck[place];
        deck[place] = (Card)i;
    }
    Golf golf = {.top = deck[DECK - 1], .stock_count = STOCK, .wraps = wraps};
    memcpy(golf.columns, deck, sizeof golf.columns);
    memcpy(golf.stock, deck + sizeof golf.columns, sizeof golf.stock);
    memset(golf.heights, DEPTH, sizeof golf.heights);
    return golf;
}

bool golf_allows(const Golf *golf, int move) {
    if (move == TURN_STOCK)
        return golf->stock_count > 0;
    if (golf->heights[move] == 0)
        return false;
    const int gap = abs(golf->columns[move][golf->heights[move] - 1] % RANKS - golf->top % RANKS);
    return gap == 1 || (golf->wraps && gap == RANKS - 1);
}

Golf golf_after(Golf golf, int move) {
    golf.top = move == TURN_STOCK ? golf.stock[--golf.stock_count]
                                  : golf.columns[move][--golf.heights[move]];
    return golf;
}

int golf_cards_left(const Golf *golf) {
    int count = 0;
    for (int column = 0; column < COLUMNS; column++)
        count += golf->heights[column];
    return count;
}

// The columns' heights and the top card's rank as one number.
static size_t layout_index(const Golf *golf) {
    size_t index = 0;
    for (int column = 0; column < COLUMNS; column++)
        index = index * (DEPTH + 1) + golf->heights[column];
    return index * RANKS + golf->top % RANKS;
}

// Each card of the columns needs a neighbour of its own to go on. Is there none for some card?
static bool lacks_neighbours(const Golf *golf) {
    int waiting[RANKS] = {0};
    int bases[1 + RANKS + 1] = {0}; // by rank, with a place below the ace and above the king
    for (int column = 0; column < COLUMNS; column++)
        for (int i = 0; i < golf->heights[column]; i++)
            waiting[golf->columns[column][i] % RANKS]++;
    memcpy(bases + 1, waiting, sizeof waiting);
    for (int i = 0; i <= golf->stock_count; i++)
        bases[1 + (i < golf->stock_count ? golf->stock[i] : golf->top) % RANKS]++;
    if (golf->wraps) { // counting these twice errs on the safe side
        bases[0] = bases[RANKS];
        bases[RANKS + 1] = bases[1];
    }
    for (int rank = 0; rank < RANKS; rank++) {
        bases[rank + 2] -= MAX(0, waiting[rank] - bases[rank]);
        if (bases[rank + 2] < 0)
            return true;
    }
    return false;
}

// A longer stock never hurts, since cards can be turned and passed over. So it is enough to keep,
// for each layout, how many stock cards a win is known to need at least.
static bool search(const Golf *golf, uint8_t *stock_needed, GolfSolution *solution, int ply) {
    if (golf_cards_left(golf) == 0) {
        solution->length = ply;
        return true;
    }
    uint8_t *needed = &stock_needed[layout_index(golf)];
    if (golf->stock_count < *needed)
        return false;
    const bool hopeless = lacks_neighbours(golf);
    for (int move = 0; move <= TURN_STOCK && !hopeless; move++) {
        if (!golf_allows(golf, move))
            continue;
        const Golf next = golf_after(*golf, move);
        solution->moves[ply] = move;
        if (search(&next, stock_needed, solution, ply + 1))
            return true;
    }
    *needed = golf->stock_count + 1;
    return false;
}

GolfVerdict golf_solve(const Golf *golf, GolfSolution *solution) {
    uint8_t *stock_needed = calloc(layout_index(golf) + RANKS, 1); // heights only fall
    if (!stock_needed)
        return GOLF_OUT_OF_MEMORY;
    const bool won = search(golf, stock_needed, solution, 0);
    free(stock_needed);
    return won ? GOLF_WINNABLE : GOLF_UNWINNABLE;
}
