// Where problems came from, kept so that they can be named when their records are gone.
#pragma once

#include "report/request/problem.h"

// The strings are offsets into `text` below.
typedef struct {
    size_t id, path;
    long line;
    bool is_in_list; // an id that is made from its place has the line too
} Origin;

// Starts as {0}.
typedef struct {
    Origin *list;
    size_t capacity;
    Buffer text;
    size_t last_path;
} Origins;

// Places may be filled in any order. False if memory is short.
bool origins_put(Origins *origins, int32_t number, const Problem *problem);
void origins_free(Origins *origins);

// Has only its path, its line and its record's own id, which may be "". Lasts until the next put.
Problem origins_problem(const Origins *origins, int32_t number);

// "PATH:LINE (ID)".
void origin_add_name(const Problem *problem, const char *own_id, Buffer *out);

// The fields `id`, `file` and `file_line` of a problem from origins_problem().
void origin_add_json(const Problem *problem, Buffer *out);
