#include "play/ordering.h"

#include "play/tactics.h"
#include "rules/generate.h"

#include <stdlib.h>

enum { PRIORITY_FIRST = 1 << 24, PRIORITY_GAIN = 1 << 20, PRIORITY_KILLER = 1 << 18 };

Arrival arrival_of(const Position *pos, Move move) {
    return position_arriver(pos, move) * MAX_SQUARES + move_to(move);
}

static int reply_index(const Position *pos, Arrival last, Move move) {
    const uint32_t pair = (uint32_t)(last * ARRIVALS + arrival_of(pos, move));
    return (int)((pair * 2 + move_is_drop(move)) * 0x9E3779B1U >> 15);
}

int merit_of(const Merits *merits, const Position *pos, Arrival last, Move move) {
    return merits->by_move[pos->turn][move & ~MOVE_PROMOTES] +
           merits->as_reply[reply_index(pos, last, move)];
}

static void merit_nudge(int16_t *merit, int bonus) {
    *merit = (int16_t)(*merit + bonus - *merit * abs(bonus) / MERIT_LIMIT);
}

void merit_add(Merits *merits, const Position *pos, Arrival last, Move move, int bonus) {
    merit_nudge(&merits->by_move[pos->turn][move & ~MOVE_PROMOTES], bonus);
    merit_nudge(&merits->as_reply[reply_index(pos, last, move)], bonus);
}

static int priority_of(const Position *pos, Move move, const Merits *merits, const Hints *hints) {
    if (move == hints->first)
        return PRIORITY_FIRST;
    if (!move_is_quiet(pos, move)) {
        const int exchange = exchange_gain(pos, move);
        return exchange < 0 ? exchange : PRIORITY_GAIN + exchange + move_gain(pos, move);
    }
    if (move == hints->killers[0] || move == hints->killers[1])
        return PRIORITY_KILLER + (move == hints->killers[0]);
    return merit_of(merits, pos, hints->last, move);
}

void queue_fill(MoveQueue *queue, const Position *pos, const Move *moves, int count,
                const Merits *merits, const Hints *hints) {
    queue->count = count;
    queue->next = 0;
    for (int i = 0; i < count; i++)
        queue->items[i] = (int64_t)priority_of(pos, moves[i], merits, hints) * 0x10000 + moves[i];
}

Move queue_pop(MoveQueue *queue) {
    if (queue->next == queue->count)
        return NO_MOVE;
    int best = queue->next;
    int64_t item = queue->items[best];
    for (int i = best + 1; i < queue->count; i++)
        if (queue->items[i] > item) {
            item = queue->items[i];
            best = i;
        }
    queue->items[best] = queue->items[queue->next];
    queue->items[queue->next++] = item;
    return (Move)item;
}

void queue_drop_quiet(MoveQueue *queue, const Position *pos) {
    const Square king = pos->king[opponent(pos->turn)];
    const Bitboard close = king == NO_SQUARE ? 0 : pos->rules->at[king].near[pos->turn];
    int kept = queue->next;
    for (int i = queue->next; i < queue->count; i++) {
        const Move move = (Move)queue->items[i];
        if (!move_is_quiet(pos, move) ||
            (bitboard_has(close, move_to(move)) && gives_check(pos, move)))
            queue->items[kept++] = queue->items[i];
    }
    queue->count = kept;
}
