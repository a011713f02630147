// The options of tsume_run(): a JSON object, read by the command line's own table and checks.
#pragma once

#include "report/operation.h"

// Starts as {0}.
typedef struct {
    Options options;
    Buffer values[OPTION_COUNT]; // behind the strings of `options`
    Buffer file;                 // what rows call the input; may be empty
    Buffer depth;
    char *arguments[2];
} JsonOptions;

// `text` may be NULL. Rows are the output unless it asks for another.
bool json_options_read(JsonOptions *read, const Operation *operation, const char *text,
                       Error *error);
void json_options_free(JsonOptions *read);
