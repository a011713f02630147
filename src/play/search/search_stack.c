#include "play/search/search_stack.h"

#include "base/clock.h"
#include "rules/movegen.h"

#include <string.h>

// The first iteration may overrun any limit by this much, so that there is a move worth playing.
enum { FIRST_NODES = 5000 };

bool search_must_stop(GameSearch *search) {
    const bool out_of_nodes = search->max_nodes > 0 && search->nodes >= search->max_nodes;
    if (search->may_abort || search->nodes > FIRST_NODES)
        search->aborted = search->aborted || out_of_nodes ||
                          (search->stop && atomic_load(search->stop)) ||
                          (search->deadline > 0 && clock_seconds() >= search->deadline);
    return search->aborted;
}

static uint8_t *boards_seen(GameSearch *search, const PastPosition *visit) {
    return &search->boards_seen[visit->board_key % sizeof search->boards_seen];
}

void search_set_root(GameSearch *search, const GameHistory *history) {
    const size_t count = MIN(history->count, PAST_POSITIONS_KEPT);
    memcpy(search->positions, history->positions + history->count - count,
           count * sizeof(PastPosition));
    memset(search->boards_seen, 0, sizeof search->boards_seen);
    for (size_t i = 0; i < count; i++)
        *boards_seen(search, &search->positions[i]) = 1;
    search->root_position = &search->positions[count - 1];
    search->stack[0].pos = history->pos;
    search->stack[0].reversible = (int)count - 1;
    search->stack[0].eval = NO_SCORE;
    play_tt_next_search(&search->tt);
    search->nodes = 0;
    search->may_abort = search->aborted = false;
}

void search_do_move(GameSearch *search, int ply, Move move) {
    const StackEntry *parent = &search->stack[ply];
    StackEntry *child = &search->stack[ply + 1];
    const bool passes = move == NO_MOVE || move == MOVE_PASS;
    child->pos = parent->pos;
    position_play(&child->pos, passes ? MOVE_PASS : move);
    __builtin_prefetch(&search->tt.entries[position_key(&child->pos) & search->tt.mask]);
    child->hints.last = passes ? NO_PIECE_TO : piece_to_of(&parent->pos, move);
    child->reversible = move == NO_MOVE ? 0 : parent->reversible + 1;
    search->root_position[ply + 1] = past_position_of(&child->pos);
    ++*boards_seen(search, &search->root_position[ply + 1]);
    if (++search->nodes % 128 == 0)
        search_must_stop(search);
}

void search_undo_move(GameSearch *search, int ply) {
    --*boards_seen(search, &search->root_position[ply + 1]);
}

static int outcome_score(GameOutcome outcome, Color turn, int win) {
    if (outcome.drawn)
        return 0;
    return outcome.winner == turn ? win : -win;
}

// A cycle inside the search can be repeated at will. One that began in the game counts only from
// its third time, since the side that it harms may still turn aside.
static int repetition_score(GameSearch *search, int ply) {
    const Position *pos = &search->stack[ply].pos;
    const PastPosition *now = &search->root_position[ply];
    if (*boards_seen(search, now) < 2)
        return NO_SCORE;
    int repeats = 0;
    for (int back = 2; back <= search->stack[ply].reversible; back += 2) {
        const PastPosition *then = now - back;
        if (past_position_repeats(then, now) && (back < ply || ++repeats == 2))
            return outcome_score(repetition_outcome(&pos->rules->game, then, now, pos->turn),
                                 pos->turn, SCORE_BY_REPETITION);
    }
    return NO_SCORE;
}

int search_terminal_score(GameSearch *search, int ply) {
    const Position *pos = &search->stack[ply].pos;
    if (position_ended_by_try(pos))
        return outcome_score(final_position_outcome(pos), pos->turn, score_win_in(ply));
    const int cycle = repetition_score(search, ply);
    if (cycle != NO_SCORE)
        return cycle;
    if (position_may_declare(pos, NULL))
        return score_win_in(ply + 1);
    return ply == MAX_SEARCH_PLY ? evaluate(&search->evaluator, pos) : NO_SCORE;
}
