#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NEW_FILE_MODE = 0666, PERMISSION_BITS = 0777, MAX_NAME_ATTEMPTS = 100 };

bool error_from_errno(Error *error, const char *action, const char *path) {
    const int cause = errno;
    char text[128];
    error_set(error, "cannot %s %s: %s", action, path, strerror_r(cause, text, sizeof text));
    errno = cause;
    return false;
}

bool write_fully(int fd, const void *bytes, size_t count) {
    for (const char *next = bytes; count > 0;) {
        const ssize_t written = write(fd, next, count);
        if (written < 0 && errno != EINTR)
            return false;
        next += MAX(written, 0);
        count -= (size_t)MAX(written, 0);
    }
    return true;
}

static bool open_temporary(AtomicFile *file, const char *suffix, int flags) {
    char *name = NULL;
    if (asprintf(&name, "%s%s", file->path, suffix) < 0)
        return false;
    free(file->temporary);
    file->temporary = name;
    file->fd =
        open(file->temporary, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW | flags, NEW_FILE_MODE);
    return file->fd >= 0;
}

// Not mkstemp, which would ignore the umask.
static bool open_fresh_temporary(AtomicFile *file) {
    for (int attempt = 0; attempt < MAX_NAME_ATTEMPTS; attempt++) {
        char suffix[48];
        (void)snprintf(suffix, sizeof suffix, ".%ld-%d.tmp", (long)getpid(), attempt);
        if (open_temporary(file, suffix, O_EXCL))
            return true;
        if (errno != EEXIST)
            break;
    }
    return false;
}

static bool open_target(AtomicFile *file, const char *path, const char *suffix) {
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    const bool direct = exists && !S_ISREG(old.st_mode);
    file->path = exists && !direct ? realpath(path, NULL) : strdup(path);
    if (!file->path)
        return false;
    if (direct) {
        file->fd = open(path, O_WRONLY | O_CLOEXEC);
        return file->fd >= 0;
    }
    if (exists && access(path, W_OK) != 0)
        return false;
    if (!(suffix ? open_temporary(file, suffix, 0) : open_fresh_temporary(file)))
        return false;
    // Some file systems have neither permissions nor locks, and are still fit to write on.
    if (exists)
        (void)fchmod(file->fd, old.st_mode & PERMISSION_BITS);
    return !suffix || flock(file->fd, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

bool atomic_file_open_named(AtomicFile *file, const char *path, const char *suffix, Error *error) {
    *file = (AtomicFile){.fd = -1};
    if (open_target(file, path, suffix))
        return true;
    if (errno == EWOULDBLOCK)
        error_set(error, "cannot write %s: another process is writing it", path);
    else
        error_from_errno(error, "write", path);
    atomic_file_suspend(file);
    return false;
}

bool atomic_file_open(AtomicFile *file, const char *path, Error *error) {
    return atomic_file_open_named(file, path, NULL, error);
}

bool atomic_file_write(AtomicFile *file, const void *bytes, size_t count, Error *error) {
    return write_fully(file->fd, bytes, count) || error_from_errno(error, "write", file->path);
}

static bool replace_target(const AtomicFile *file) {
    // Waiting for the disk is slow, and needed only when a crash could cost an older file.
    const bool replaces = access(file->path, F_OK) == 0;
    if (replaces && fsync(file->fd) != 0)
        return false;
    // A network file system reports a full disk only on close; the copy keeps the lock.
    const int copy = dup(file->fd);
    return copy >= 0 && close(copy) == 0 && rename(file->temporary, file->path) == 0;
}

bool atomic_file_commit(AtomicFile *file, Error *error) {
    if (file->temporary && !replace_target(file)) {
        error_from_errno(error, "write", file->path);
        atomic_file_abandon(file);
        return false;
    }
    atomic_file_suspend(file);
    return true;
}

void atomic_file_suspend(AtomicFile *file) {
    if (file->fd >= 0)
        close(file->fd);
    free(file->path);
    free(file->temporary);
    *file = (AtomicFile){.fd = -1};
}

void atomic_file_abandon(AtomicFile *file) {
    if (file->temporary)
        unlink(file->temporary);
    atomic_file_suspend(file);
}

bool file_save(const char *path, const void *bytes, size_t count, Error *error) {
    AtomicFile file;
    if (!atomic_file_open(&file, path, error))
        return false;
    if (atomic_file_write(&file, bytes, count, error))
        return atomic_file_commit(&file, error);
    atomic_file_abandon(&file);
    return false;
}
