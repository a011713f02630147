#include "play/search/quiet_history.h"

#include <stdlib.h>

PieceTo piece_to_of(const Position *pos, Move move) {
    return position_piece_after(pos, move) * MAX_SQUARES + move_to(move);
}

static int continuation_index(const Position *pos, PieceTo last, Move move) {
    const uint32_t pair = (uint32_t)(last * PIECE_TO_COUNT + piece_to_of(pos, move));
    return (int)((pair * 2 + move_is_drop(move)) * 0x9E3779B1U >> 15);
}

int quiet_history_score(const QuietHistory *quiet_history, const Position *pos, PieceTo last,
                        Move move) {
    return quiet_history->butterfly[pos->turn][move & ~MOVE_PROMOTES] +
           quiet_history->continuation[continuation_index(pos, last, move)];
}

static void add_bonus(int16_t *score, int bonus) {
    *score = (int16_t)(*score + bonus - *score * abs(bonus) / MAX_HISTORY);
}

void quiet_history_update(QuietHistory *quiet_history, const Position *pos, PieceTo last, Move move,
                          int bonus) {
    add_bonus(&quiet_history->butterfly[pos->turn][move & ~MOVE_PROMOTES], bonus);
    add_bonus(&quiet_history->continuation[continuation_index(pos, last, move)], bonus);
}
