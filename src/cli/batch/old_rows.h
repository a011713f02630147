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

typedef enum {
    OLD_ROW_TAKEN,
    OLD_ROW_NONE,
    OLD_ROW_OTHER_PROBLEM,
    OLD_ROW_OTHER_QUESTION, // another command, or options or rules that change the answer
    OLD_ROW_DOUBTFUL,       // of release 0.1.0, which did not record an option that is given now
} OldRowStatus;

// Makes the next row the task's result, if that row is whole and answers what the context asks of
// the task's problem.
OldRowStatus old_rows_take(OldRows *rows, const Context *context, BatchTask *task);

// Is a whole row left?
bool old_rows_remain(OldRows *rows);

void old_rows_close(OldRows *rows);

// Does the file begin with a row that says what the finished task says?
bool old_row_matches(FILE *file, const Context *context, const BatchTask *task);

// Does the file begin with a row that the context's command, as it is given, would not write?
bool old_row_is_of_other_command(FILE *file, const Context *context);
