// The JSON rows of an earlier run that left no checkpoint: it ended, or its output was redirected.
#pragma once

#include "cli/batch/task.h"

#include <stdio.h>

// Starts as {file}.
typedef struct {
    FILE *file; // NULL when there are no more
    char *line;
    size_t capacity;
} OldRows;

typedef enum { OLD_ROW_TAKEN, OLD_ROW_NONE, OLD_ROW_FOREIGN } OldRowStatus;

// Makes the next row the task's result, if that row is whole and is for the task's problem and the
// goal.
OldRowStatus old_rows_take(OldRows *rows, const Goal *goal, Task *task);

// Is a whole row left?
bool old_rows_remain(OldRows *rows);

void old_rows_close(OldRows *rows);
