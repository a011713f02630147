#include "play/path.h"

#include "base/clock.h"
#include "rules/movegen.h"

#include <string.h>

// The first iteration may overrun any limit by this much, so that there is a move worth playing.
enum { FIRST_NODES = 5000 };

bool search_must_stop(Search *search) {
    const bool out_of_nodes = search->max_nodes > 0 && search->nodes >= search->max_nodes;
    if (search->may_abort || search->nodes > FIRST_NODES)
        search->aborted = search->aborted || out_of_nodes ||
                          (search->stop && atomic_load(search->stop)) ||
                          (search->deadline > 0 && clock_seconds() >= search->deadline);
    return search->aborted;
}

static uint8_t *boards_seen(Search *search, const Visit *visit) {
    return &search->boards_seen[visit->board_key % sizeof search->boards_seen];
}

void search_set_root(Search *search, const History *history) {
    const size_t count = MIN(history->count, VISITS_KEPT);
    memcpy(search->visits, history->visits + history->count - count, count * sizeof(Visit));
    memset(search->boards_seen, 0, sizeof search->boards_seen);
    for (size_t i = 0; i < count; i++)
        *boards_seen(search, &search->visits[i]) = 1;
    search->root_visit = &search->visits[count - 1];
    search->frames[0].pos = history->pos;
    search->frames[0].reversible = (int)count - 1;
    search->frames[0].eval = NO_SCORE;
    memo_next_search(&search->memo);
    search->nodes = 0;
    search->may_abort = search->aborted = false;
}

void search_enter(Search *search, int height, Move move) {
    const Frame *parent = &search->frames[height];
    Frame *child = &search->frames[height + 1];
    const bool passes = move == NO_MOVE || move == MOVE_PASS;
    child->pos = parent->pos;
    position_play(&child->pos, passes ? MOVE_PASS : move);
    __builtin_prefetch(&search->memo.entries[position_key(&child->pos) & search->memo.mask]);
    child->hints.last = passes ? NO_ARRIVAL : arrival_of(&parent->pos, move);
    child->reversible = move == NO_MOVE ? 0 : parent->reversible + 1;
    search->root_visit[height + 1] = visit_of(&child->pos);
    ++*boards_seen(search, &search->root_visit[height + 1]);
    if (++search->nodes % 128 == 0)
        search_must_stop(search);
}

void search_leave(Search *search, int height) {
    --*boards_seen(search, &search->root_visit[height + 1]);
}

static int outcome_score(Outcome outcome, Color turn, int win) {
    if (outcome.drawn)
        return 0;
    return outcome.winner == turn ? win : -win;
}

// A cycle inside the search can be repeated at will. One that began in the game counts only from
// its third time, since the side that it harms may still turn aside.
static int cycle_score(Search *search, int height) {
    const Position *pos = &search->frames[height].pos;
    const Visit *now = &search->root_visit[height];
    if (*boards_seen(search, now) < 2)
        return NO_SCORE;
    int repeats = 0;
    for (int back = 2; back <= search->frames[height].reversible; back += 2) {
        const Visit *then = now - back;
        if (visit_repeats(then, now) && (back < height || ++repeats == 2))
            return outcome_score(repetition_outcome(&pos->rules->game, then, now, pos->turn),
                                 pos->turn, SCORE_BY_REPETITION);
    }
    return NO_SCORE;
}

int search_ruled_score(Search *search, int height) {
    const Position *pos = &search->frames[height].pos;
    if (position_ended_by_try(pos))
        return outcome_score(final_position_outcome(pos), pos->turn, score_win_in(height));
    const int cycle = cycle_score(search, height);
    if (cycle != NO_SCORE)
        return cycle;
    if (position_may_declare(pos, NULL))
        return score_win_in(height + 1);
    return height == MAX_HEIGHT ? evaluate(&search->evaluator, pos) : NO_SCORE;
}
