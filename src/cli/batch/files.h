// The files that a command's INPUTs name, in order.
#pragma once

#include "base/error.h"

#include <fts.h>
#include <sys/stat.h>

// Starts as {paths}, a list that ends with NULL.
typedef struct {
    char *const *paths;
    const char *excluded; // a directory not to enter, or NULL
    FTS *tree;            // the directory being searched
    bool tree_is_empty;
} Files;

typedef enum { FILES_FOUND, FILES_ERROR, FILES_END } FilesStatus;

// `*path` is set for an error too, and lasts until the next call. Directories are searched in name
// order, passing over hidden entries, READMEs, licences and a batch's unfinished output.
FilesStatus files_next(Files *files, const char **path, Error *error);
void files_close(Files *files);

// The bytes in all the files, "-" being standard input; 0 if that cannot be known.
uint64_t files_total_size(Files files);

// Is the existing file `path` one of `paths`? Is it that, or under one of them?
bool files_name(char *const *paths, const char *path);
bool files_include(char *const *paths, const char *path);
