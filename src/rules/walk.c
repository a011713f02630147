#include "rules/walk.h"

#include "rules/movegen.h"

#include <stdlib.h>

RecordWalk record_walk(const Record *record) {
    return (RecordWalk){.record = record, .node = ROOT_NODE, .before = record->start};
}

bool record_walk_next(RecordWalk *walk) {
    const RecordNode *node = &walk->record->nodes[walk->node];
    if (node->sibling != NO_NODE) {
        walk->failed |= !ARRAY_RESERVE(walk->forks, walk->fork_capacity, walk->fork_count + 1);
        if (walk->failed)
            return false;
        walk->forks[walk->fork_count++] = (WalkFork){node->sibling, walk->before};
    }
    walk->starts_variation = node->child == NO_NODE;
    if (node->child != NO_NODE) {
        if (node->move != NO_MOVE)
            position_play(&walk->before, node->move);
        walk->node = node->child;
        return true;
    }
    if (walk->fork_count == 0)
        return false;
    const WalkFork *fork = &walk->forks[--walk->fork_count];
    walk->node = fork->node;
    walk->before = fork->before;
    return true;
}

bool record_walk_end(RecordWalk *walk) {
    free(walk->forks);
    walk->forks = NULL;
    return !walk->failed;
}
