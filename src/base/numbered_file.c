#include "base/numbered_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

char *numbered_path(const char *path, int number) {
    if (number == 1)
        return strdup(path);
    const char *extension = strrchr(path, '.');
    char *numbered = NULL;
    return asprintf(&numbered, "%.*s-%d%s", (int)(extension - path), path, number, extension) < 0
               ? NULL
               : numbered;
}

// The empty file holds the name against other processes until it is renamed over.
static bool reserve_and_rename(const char *from, const char *to) {
    const int fd = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (fd < 0)
        return false;
    close(fd);
    if (rename(from, to) == 0)
        return true;
    const int cause = errno;
    unlink(to);
    errno = cause;
    return false;
}

// A link cannot be cut short by a kill, but FAT and some network file systems have none.
static bool link_and_unlink(const char *from, const char *to) {
    if (link(from, to) == 0)
        return unlink(from) == 0;
    return errno != EEXIST && reserve_and_rename(from, to);
}

static int take_free_name(const char *from, const char *path,
                          bool (*move)(const char *from, const char *to), Error *error) {
    for (int number = 1;; number++) {
        char *name = numbered_path(path, number);
        const bool is_moved = name && move(from, name);
        const bool has_failed = !is_moved && errno != EEXIST;
        if (has_failed)
            error_from_errno(error, "cannot write %s", path);
        free(name);
        if (is_moved || has_failed)
            return is_moved ? number : 0;
    }
}

bool numbered_file_open(AtomicFile *file, const char *path, Error *error) {
    *file = (AtomicFile){.fd = -1, .path = strdup(path)};
    if (file->path && atomic_file_open_temporary(file))
        return true;
    error_from_errno(error, "cannot write %s", path);
    atomic_file_suspend(file);
    return false;
}

int numbered_file_commit(AtomicFile *file, Error *error) {
    // A network file system reports a full disk only on close.
    const bool is_written =
        close(file->fd) == 0 || error_from_errno(error, "cannot write %s", file->path);
    file->fd = -1;
    const int number =
        is_written ? take_free_name(file->temporary, file->path, link_and_unlink, error) : 0;
    (number ? atomic_file_suspend : atomic_file_abandon)(file);
    return number;
}

// Between a link and an unlink, another process could put a new file at `from`.
int numbered_file_move(const char *from, const char *path, Error *error) {
    return take_free_name(from, path, reserve_and_rename, error);
}

int numbered_file_find(const char *path, bool (*matches)(FILE *file, const void *argument),
                       const void *argument) {
    for (int number = 1;; number++) {
        char *name = numbered_path(path, number);
        struct stat info;
        const bool is_taken = name && lstat(name, &info) == 0;
        FILE *file = is_taken && S_ISREG(info.st_mode) ? fopen(name, "re") : NULL;
        free(name);
        const bool is_found = file && matches(file, argument);
        if (file)
            fclose(file);
        if (is_found || !is_taken)
            return is_found ? number : 0;
    }
}
