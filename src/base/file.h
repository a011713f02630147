// Writing files so that a failure or a kill never leaves half a file in place of a good one.
#pragma once

#include "base/error.h"

// Text goes to a temporary file beside the target, which takes the target's place on commit.
// A symbolic link is followed and permissions are kept. A device or a pipe is written directly.
typedef struct {
    int fd;
    char *path;      // the target, links resolved
    char *temporary; // NULL if the target is written directly
} AtomicFile;

// A file that opened must be committed or abandoned; either one closes it, whatever it returns.
bool atomic_file_open(AtomicFile *file, const char *path, Error *error);
bool atomic_file_write(AtomicFile *file, const void *bytes, size_t count, Error *error);
bool atomic_file_commit(AtomicFile *file, Error *error);
void atomic_file_abandon(AtomicFile *file);

// As atomic_file_open, but the temporary file is the target's name plus `suffix`, and keeps what it
// holds, so that a later process can go on with it. Refused while another process has it open.
bool atomic_file_open_named(AtomicFile *file, const char *path, const char *suffix, Error *error);

// Closes the file and leaves the temporary one where it is.
void atomic_file_suspend(AtomicFile *file);

// Opens, writes and commits.
bool file_save(const char *path, const void *bytes, size_t count, Error *error);

// Goes on after short writes and signals. On failure errno has the cause.
bool write_fully(int fd, const void *bytes, size_t count);

// "cannot ACTION PATH: " and the text of errno. Returns false.
bool error_from_errno(Error *error, const char *action, const char *path);
