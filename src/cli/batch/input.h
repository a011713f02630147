// The problems in a command's INPUTs, one after another.
#pragma once

#include "base/key_index.h"
#include "cli/batch/files.h"
#include "cli/commands/command.h"

// A problem and the memory behind it. Starts as {0}, and is reused.
typedef struct {
    Problem problem;
    Record record;
    Buffer strings;
    uint64_t offset; // how much of all the input ends with it
} Item;

typedef struct {
    const Context *context;
    ReadOptions read;
    Files all_files, files; // from the first, and from the next
    bool wants_names;
    KeyIndex names;
    const char *command;  // for each problem
    bool has_failed_file; // some INPUT is missing from the results, not only a problem of it

    int sfens_used;
    Reader *reader; // of the file at `path`, or NULL
    int fd;
    const char *path;
    long count_in_file, good_in_file;
    uint64_t offset_of_file;
} Input;

Input input_of(const Context *context);
void input_close(Input *input);

// After READ_ERROR the problem has its strings and no record.
ReadStatus input_next(Input *input, Item *item, Error *error);

void item_free(Item *item);
