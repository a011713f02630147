// Adding a file to a directory that others may be writing to as well. It takes the first free name
// of "a.kif", "a-2.kif", "a-3.kif"..., so nothing is replaced and no symbolic link is followed.
// Every path here has an extension.
#pragma once

#include "base/file.h"

#include <stdio.h>

// Write with atomic_file_write(), and end with numbered_file_commit() or atomic_file_abandon().
bool numbered_file_open(AtomicFile *file, const char *path, Error *error);

// The number of the name that it took, 1 being the plain one, or 0 on failure. It does not wait for
// the disk: call directory_sync() after the last file.
int numbered_file_commit(AtomicFile *file, Error *error);

// Renames the file `from`. Returns the same.
int numbered_file_move(const char *from, const char *path, Error *error);

// The number of the first plain file that `matches`, among the names before the first free one; or
// 0.
int numbered_file_find(const char *path, bool (*matches)(FILE *file, const void *argument),
                       const void *argument);

// To be freed. NULL if memory is short.
char *numbered_path(const char *path, int number);
