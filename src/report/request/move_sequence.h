// A line of play from a problem's position.
#pragma once

#include "report/request/problem.h"

// Starts as {0}.
typedef struct {
    Move *moves;
    int count;
    size_t capacity;
    bool breaks_off; // move_sequence_parse() failed on a move that is well formed, but illegal
} MoveSequence;

// Each adds to an empty line, and is false, with the reason, on failure.

// Legal moves in any notation, as --moves has them. The error says which one is wrong, and why.
bool move_sequence_parse(MoveSequence *line, const Problem *problem, const char *text,
                         Error *error);

// What the record plays from the problem's position on.
bool move_sequence_from_record(MoveSequence *line, const Problem *problem, Error *error);

void move_sequence_free(MoveSequence *line);
