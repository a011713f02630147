#include "analysis/compose/problem_set.h"

#include "base/buffer.h"
#include "base/random.h"
#include "rules/setup.h"
#include "search/solver.h"

#include <stdlib.h>

static uint64_t second_hash(const Position *pos) {
    uint64_t hash = mix64(mix64(pos->hand[SENTE] + pos->turn) + pos->hand[GOTE]);
    FOR_EACH_SQUARE (square, position_occupied(pos))
        hash = mix64(hash + (uint64_t)(square * PIECE_COUNT + pos->board[square]));
    return hash;
}

bool problem_set_add(ProblemSet *set, const Position *pos, Color attacker, ProblemMatch *match) {
    const Orientation orientation = orientation_of(pos, attacker);
    Position standard = orientation.turned ? position_colors_swapped(pos) : *pos;
    if (orientation.mirrored)
        standard = position_mirrored(&standard);
    const uint64_t key = position_key(&standard) ^ mix64(pos->rules->game.id);
    const SeenProblem seen = {second_hash(&standard), orientation.turned, orientation.mirrored};
    for (int32_t number = key_index_first(&set->index, key); number != NO_ITEM;
         number = key_index_next(&set->index, number)) {
        const SeenProblem *first = &set->problems[number];
        if (first->check == seen.check) {
            *match = (ProblemMatch){number, false, first->mirrored != seen.mirrored,
                                    first->turned != seen.turned};
            return true;
        }
    }
    if (!ARRAY_RESERVE(set->problems, set->capacity, set->index.count + 1))
        return false;
    *match = (ProblemMatch){key_index_add(&set->index, key), .is_new = true};
    if (match->number == NO_ITEM)
        return false;
    set->problems[match->number] = seen;
    return true;
}

void problem_set_free(ProblemSet *set) {
    key_index_free(&set->index);
    free(set->problems);
    *set = (ProblemSet){0};
}
