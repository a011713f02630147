// Visiting every move and ending of a record: a line to its end, then its variations, the latest
// first. That is the order in which KIF lists them.
//
//     RecordWalk walk = record_walk(record);
//     while (record_walk_next(&walk)) ...
//     bool complete = record_walk_end(&walk);
#pragma once

#include "rules/record.h"

typedef struct {
    NodeId node;
    Position before;
} WalkFork;

typedef struct {
    const Record *record;
    NodeId node;
    Position before;       // the position in which the node's move is played
    bool starts_variation; // the node is not a first child
    WalkFork *forks;       // the variations still to come
    size_t fork_count, fork_capacity;
    bool failed;
} RecordWalk;

RecordWalk record_walk(const Record *record);
bool record_walk_next(RecordWalk *walk);

// Frees the walk. False if it was cut short by a failed allocation.
bool record_walk_end(RecordWalk *walk);
