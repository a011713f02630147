#include "play/search/movepick.h"

#include "play/search/see.h"
#include "rules/generate.h"

enum { PRIORITY_TT_MOVE = 1 << 24, PRIORITY_GOOD_CAPTURE = 1 << 20, PRIORITY_KILLER = 1 << 18 };

static int priority_of(const Position *pos, Move move, const QuietHistory *quiet_history,
                       const MoveHints *hints) {
    if (move == hints->tt_move)
        return PRIORITY_TT_MOVE;
    if (!move_is_quiet(pos, move)) {
        const int exchange = see_value(pos, move);
        return exchange < 0 ? exchange : PRIORITY_GOOD_CAPTURE + exchange + move_gain(pos, move);
    }
    if (move == hints->killers[0] || move == hints->killers[1])
        return PRIORITY_KILLER + (move == hints->killers[0]);
    return quiet_history_score(quiet_history, pos, hints->last, move);
}

void movepick_init(MovePicker *picker, const Position *pos, const Move *moves, int count,
                   const QuietHistory *quiet_history, const MoveHints *hints) {
    picker->count = count;
    picker->next = 0;
    for (int i = 0; i < count; i++)
        picker->items[i] =
            (int64_t)priority_of(pos, moves[i], quiet_history, hints) * 0x10000 + moves[i];
}

Move movepick_next(MovePicker *picker) {
    if (picker->next == picker->count)
        return NO_MOVE;
    int best = picker->next;
    int64_t item = picker->items[best];
    for (int i = best + 1; i < picker->count; i++)
        if (picker->items[i] > item) {
            item = picker->items[i];
            best = i;
        }
    picker->items[best] = picker->items[picker->next];
    picker->items[picker->next++] = item;
    return (Move)item;
}

void movepick_skip_quiets(MovePicker *picker, const Position *pos) {
    const Square king = pos->king[opponent(pos->turn)];
    const Bitboard close = king == NO_SQUARE ? 0 : pos->rules->at[king].near[pos->turn];
    int kept = picker->next;
    for (int i = picker->next; i < picker->count; i++) {
        const Move move = (Move)picker->items[i];
        if (!move_is_quiet(pos, move) ||
            (bitboard_has(close, move_to(move)) && gives_check(pos, move)))
            picker->items[kept++] = picker->items[i];
    }
    picker->count = kept;
}
