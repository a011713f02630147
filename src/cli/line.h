// A line of play from a problem's position.
#pragma once

#include "cli/problem.h"

// Starts as {0}.
typedef struct {
    Move *moves;
    int count;
    size_t capacity;
    bool breaks_off; // line_parse() failed on a move that is well formed, but illegal
} Line;

// Each adds to an empty line, and is false, with the reason, on failure.

// Legal moves in any notation, as --moves has them. The error says which one is wrong, and why.
bool line_parse(Line *line, const Problem *problem, const char *text, Error *error);

// What the record plays from the problem's position on.
bool line_from_record(Line *line, const Problem *problem, Error *error);

void line_free(Line *line);
