// Where results go: standard output, or what --output names.
#pragma once

#include "base/buffer.h"
#include "base/numbered_file.h"
#include "report/request/context.h"

#include <stdlib.h>

// A file is written as PATH.part, and takes its own name only when it is whole.
#define PART_SUFFIX ".part"

typedef enum { OUTPUT_STREAM, OUTPUT_FILE, OUTPUT_DIRECTORY } OutputKind;

typedef struct Output {
    OutputKind kind;  // a device or a pipe is a stream, named or not
    const char *path; // NULL for standard output
    AtomicFile file;
    bool is_gone; // the reader of the pipe has left, which needs no message
} Output;

Output output_standard(void);

// A path that is a directory, or ends with a slash, takes a file a problem.
bool output_names_directory(const char *path);

// A file keeps what an earlier run left in it, until output_truncate().
bool output_open(Output *output, const char *path, Error *error);
bool output_truncate(Output *output, uint64_t size, Error *error);

// Not for a directory.
bool output_write(Output *output, const Buffer *text, Error *error);

// One of these ends it: the file takes its name, or is kept for --resume, or is removed.
bool output_commit(Output *output, Error *error);
void output_suspend(Output *output);
void output_abandon(Output *output);

// A note whose format takes the name that numbered_file.h gave a file.
#define CONTEXT_NOTE_NUMBERED(context, format, path, number)                                       \
    do {                                                                                           \
        char *numbered = numbered_path(path, number);                                              \
        context_note(context, NULL, format, numbered ? numbered : (path));                         \
        free(numbered);                                                                            \
    } while (0)
