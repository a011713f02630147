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
// order, passing over hidden entries, READMEs, licences and this program's unfinished output.
FilesStatus files_next(Files *files, const char **path, Error *error);
void files_close(Files *files);

// The bytes in all the files, "-" being standard input; 0 if that cannot be known.
uint64_t files_total_size(Files files);

// Is it a plain file that, under any of its names, is one of them?
bool files_hold(Files files, const char *path);

// Is the existing directory one of `paths`, or under one of them?
bool files_enclose(char *const *paths, const char *directory);
