// The map holds the positions that mate, but not apart from the line. Each gets a deadline: the
// last ply at which the attacker can stand there and still be back on the line without delay.

#include "analysis/audit/return_map.h"

#include "analysis/audit/likeness.h"
#include "base/buffer.h"
#include "base/key_index.h"
#include "rules/setup.h"

#include <stdlib.h>

enum { MAX_PLACES = 20000, NEVER = -4 * MAX_PLACES };

bool bars_add(Bars *bars, const Position *pos, Bar meaning) {
    if (!ARRAY_RESERVE(bars->positions, bars->position_capacity, bars->count + 1) ||
        !ARRAY_RESERVE(bars->meanings, bars->meaning_capacity, bars->count + 1))
        return false;
    bars->positions[bars->count] = *pos;
    bars->meanings[bars->count++] = meaning;
    return true;
}

// After a symmetric position, the line's mirror image is the line too.
static bool bar_line(Bars *bars, const MainLine *line, int delay) {
    bool has_mirror = false;
    for (int played = 0; played <= line->plies; played++) {
        const Position *pos = &line->positions[played];
        if (has_mirror) {
            const Position mirrored = position_mirrored(pos);
            if (!bars_add(bars, &mirrored, (Bar){line, played, played + delay, true}))
                return false;
        }
        if (!bars_add(bars, pos, (Bar){line, played, played + delay, false}))
            return false;
        has_mirror = has_mirror || position_is_symmetric(pos);
    }
    return !line->parent || bar_line(bars, line->parent, delay + line->delay);
}

bool bars_begin(Bars *bars, const MainLine *line) {
    *bars = (Bars){.attacker = line->attacker};
    return bar_line(bars, line, 0);
}

void bars_free(Bars *bars) {
    free(bars->positions);
    free(bars->meanings);
}

int bars_find(const Bars *bars, const Position *pos) {
    const Color attacker = bars->attacker;
    int found = OFF_THE_LINE;
    for (int i = bars->count - 1; i >= 0; i--) {
        const Position *barred = &bars->positions[i];
        if (barred->board_key != pos->board_key ||
            !hand_covers(barred->hand[attacker], pos->hand[attacker]))
            continue;
        found = i;
        if (barred->hand[attacker] == pos->hand[attacker])
            break;
    }
    return found;
}

Question bars_question(const Bars *bars) {
    return (Question){ANY_PLIES, .barred = bars->positions, .barred_count = bars->count};
}

typedef struct {
    Position pos;
    int deadline;
    int first_step, step_count; // none on the line
    int best_step;
} MapNode;

typedef struct {
    Move move;
    int place;
} MapStep;

typedef struct {
    const Bars *bars;
    const BudgetedSolver *solver;
    bool tries_every_reply; // else only the one that the search gave
    MapNode *places;
    MapStep *steps;
    int step_count;
    size_t place_capacity, step_capacity;
    KeyIndex index;
    bool lacks_checks, lacks_replies; // for want of effort or of room
} Map;

static int place_of(Map *map, const Position *pos) {
    const int known = key_index_first(&map->index, position_key(pos));
    if (known != NO_ITEM)
        return known;
    if (map->index.count == MAX_PLACES ||
        !ARRAY_RESERVE(map->places, map->place_capacity, map->index.count + 1))
        return NO_ITEM;
    const int place = key_index_add(&map->index, position_key(pos));
    if (place != NO_ITEM)
        map->places[place] = (MapNode){*pos, .deadline = NEVER};
    return place;
}

// Is the position one that the side which has just moved would choose?
static bool is_on_map(Map *map, const Position *after) {
    if (after->turn != map->solver->attacker) {
        const Verdict verdict = budget_mates(map->solver, after);
        map->lacks_checks |= verdict == VERDICT_UNKNOWN;
        return verdict == VERDICT_MATE;
    }
    const Verdict verdict = budget_ask(map->solver, after, bars_question(map->bars)).verdict;
    map->lacks_replies |= verdict == VERDICT_UNKNOWN;
    return verdict == VERDICT_NOMATE;
}

static int moves_to_try(const Map *map, const Position *pos, Move *moves) {
    if (pos->turn == map->solver->attacker)
        return legal_checks(pos, moves);
    if (!map->tries_every_reply) {
        const Answer answer = budget_ask(map->solver, pos, bars_question(map->bars));
        moves[0] = answer.move;
        if (answer.verdict == VERDICT_NOMATE && answer.move != NO_MOVE)
            return 1;
    }
    return legal_moves(pos, moves);
}

static void expand(Map *map, int place) {
    const Position pos = map->places[place].pos;
    const int bar = bars_find(map->bars, &pos);
    if (bar != OFF_THE_LINE) {
        map->places[place].deadline = map->bars->meanings[bar].on_time;
        return;
    }
    Move moves[MAX_MOVES];
    const int count = moves_to_try(map, &pos, moves);
    const int first = map->step_count;
    for (int i = 0; i < count; i++) {
        const Position after = position_after(&pos, moves[i]);
        if (!is_on_map(map, &after))
            continue;
        const int next = place_of(map, &after);
        if (next != NO_ITEM && ARRAY_RESERVE(map->steps, map->step_capacity, map->step_count + 1))
            map->steps[map->step_count++] = (MapStep){moves[i], next};
        else
            map->lacks_checks = map->lacks_replies = true;
    }
    map->places[place].first_step = first;
    map->places[place].step_count = map->step_count - first;
}

// Returns whether the deadline moved.
static bool relax(const Map *map, MapNode *place) {
    const bool attacking = place->pos.turn == map->solver->attacker;
    int best = NEVER;
    for (int i = 0; i < place->step_count; i++) {
        const int deadline = map->places[map->steps[place->first_step + i].place].deadline;
        if (i == 0 || (attacking ? deadline > best : deadline < best)) {
            best = deadline;
            place->best_step = place->first_step + i;
        }
    }
    if (best - 1 <= place->deadline)
        return false;
    place->deadline = best - 1;
    return true;
}

// Returns the deadline of `pos`.
static int survey(Map *map, const Position *pos) {
    if (place_of(map, pos) == NO_ITEM || !map->places)
        return NEVER;
    for (int place = 0; place < map->index.count && !map->lacks_checks; place++)
        expand(map, place);
    for (bool moved = true; moved;) {
        moved = false;
        for (int place = map->index.count - 1; place >= 0; place--)
            moved |= relax(map, &map->places[place]);
    }
    return map->places[0].deadline;
}

static void follow(const Map *map, Variation *path, Return *best) {
    const MapNode *place = &map->places[0];
    for (; place->step_count > 0; place = &map->places[map->steps[place->best_step].place])
        variation_push(path, map->steps[place->best_step].move);
    *best = (Return){place->pos, map->bars->meanings[bars_find(map->bars, &place->pos)]};
}

bool return_find(const Bars *bars, const BudgetedSolver *solver, const Position *pos,
                 Variation *path, Return *best) {
    bool settled = false, in_time = true;
    // One defence that delays is enough; only if it does not are the others needed.
    for (int pass = 0; pass < 2 && in_time && !settled; pass++) {
        Map map = {bars, solver, .tries_every_reply = pass > 0};
        const int deadline = survey(&map, pos);
        in_time = deadline >= path->count;
        settled = in_time ? map.tries_every_reply && !map.lacks_replies
                          : deadline > NEVER && !map.lacks_checks;
        if (settled)
            follow(&map, path, best);
        free(map.places);
        free(map.steps);
        key_index_free(&map.index);
    }
    return settled;
}
