// What is behind a Tsume.
#pragma once

#include "analysis/solve/solve.h"
#include "report/request/context.h"

struct Tsume {
    Context context; // has the solver and the last error, and the rest is tsume_run()'s
    atomic_bool stop;

    SolveRequest request;
    Limits limits;

    bool has_position;
    Record record; // its start is the position

    Position solved; // what the solution is for
    Solution solution;
    uint64_t nodes;

    Buffer text;
};
