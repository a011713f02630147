// An --output that takes a file a problem.
#pragma once

#include "cli/batch/task.h"

// Adds the task's result as a new file. Under --resume an earlier run may have written it already,
// after its last checkpoint or before it ended; then it is not written again.
bool directory_add(const char *directory, const BatchTask *task, Context *context);

// Hidden entries do not count.
bool directory_is_empty(const char *path);
