// Writing files so that a failure or a kill never leaves half a file in place of a good one.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

// Text goes to a temporary file beside the target, which takes the target's place on commit.
// A symbolic link is followed and permissions are kept. A device or a pipe is written directly.
typedef struct {
    int fd;
    char *path;      // the target, links resolved
    char *temporary; // NULL if the target is written directly
} AtomicFile;

// A file that opened must be committed or abandoned; either one closes it, whatever it returns.
// A commit waits until the text and its name are on the disk.
bool atomic_file_open(AtomicFile *file, const char *path, Error *error);
bool atomic_file_write(AtomicFile *file, const void *bytes, size_t count, Error *error);
bool atomic_file_commit(AtomicFile *file, Error *error);
void atomic_file_abandon(AtomicFile *file);

// As atomic_file_open, but the temporary file is the target's name plus `suffix`, and keeps what it
// holds, so that a later process can go on with it. Refused while another process has it open.
bool atomic_file_open_named(AtomicFile *file, const char *path, const char *suffix, Error *error);

// Makes a new temporary file beside `path`, which is set. On failure errno has the cause.
bool atomic_file_open_temporary(AtomicFile *file);

// Closes the file and leaves the temporary one where it is.
void atomic_file_suspend(AtomicFile *file);

// Opens, writes and commits.
bool file_save(const char *path, const void *bytes, size_t count, Error *error);

// Opens or makes the file, never through a link, and locks it until it is closed. -1 on failure,
// with errno EWOULDBLOCK if another process has it.
int file_open_locked(const char *path);

// Is it a plain file with something in it?
bool file_has_content(const char *path);

// Do the two lead to one file, or would they once it is made?
bool paths_are_same(const char *a, const char *b);

// "DIRECTORY/NAME.EXTENSION".
void path_add_entry(Buffer *path, const char *directory, const char *name, const char *extension);

// What follows the last slash, as glibc's basename() has it and POSIX's does not.
const char *path_file_name(const char *path);

// Puts the directory's names on the disk, where the file system can.
void directory_sync(const char *path);

// Goes on after short writes and signals. On failure errno has the cause.
bool write_fully(int fd, const void *bytes, size_t count);
