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

const char *path_file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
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

static bool is_same_file(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

int file_open_locked(const char *path) {
    for (int attempt = 0; attempt < MAX_NAME_ATTEMPTS; attempt++) {
        const int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, NEW_FILE_MODE);
        if (fd < 0)
            return -1;
        // Some file systems have no locks, and are still fit to write on.
        const bool is_busy = flock(fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
        // Its last holder may have renamed it between our open and our lock.
        struct stat opened;
        struct stat named;
        if (!is_busy && fstat(fd, &opened) == 0 && lstat(path, &named) == 0 &&
            is_same_file(&opened, &named))
            return fd;
        close(fd);
        if (is_busy)
            break;
    }
    errno = EWOULDBLOCK;
    return -1;
}

bool file_has_content(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && S_ISREG(info.st_mode) && info.st_size > 0;
}

static const char *last_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

// To be freed.
static char *parent_of(const char *path) {
    const size_t length = (size_t)(last_name(path) - path);
    return length ? strndup(path, length) : strdup(".");
}

static bool exist_as_one(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return a && b && stat(a, &first) == 0 && stat(b, &second) == 0 && is_same_file(&first, &second);
}

bool paths_are_same(const char *a, const char *b) {
    char *parents[] = {parent_of(a), parent_of(b)};
    const bool are_same = exist_as_one(a, b) || (strcmp(last_name(a), last_name(b)) == 0 &&
                                                 exist_as_one(parents[0], parents[1]));
    free(parents[0]);
    free(parents[1]);
    return are_same;
}

void path_add_entry(Buffer *path, const char *directory, const char *name, const char *extension) {
    buffer_printf(path, "%s%s%s.%s", directory, *last_name(directory) ? "/" : "", name, extension);
}

void directory_sync(const char *path) {
    const int fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd < 0)
        return;
    (void)fsync(fd);
    close(fd);
}

static bool name_temporary(AtomicFile *file, const char *suffix) {
    char *name = NULL;
    if (asprintf(&name, "%s%s", file->path, suffix) < 0)
        return false;
    free(file->temporary);
    file->temporary = name;
    return true;
}

// Not mkstemp, which would ignore the umask.
bool atomic_file_open_temporary(AtomicFile *file) {
    for (int attempt = 0; attempt < MAX_NAME_ATTEMPTS; attempt++) {
        char suffix[48];
        (void)snprintf(suffix, sizeof suffix, ".%ld-%d.tmp", (long)getpid(), attempt);
        if (!name_temporary(file, suffix))
            return false;
        file->fd = open(file->temporary, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, NEW_FILE_MODE);
        if (file->fd >= 0 || errno != EEXIST)
            break;
    }
    return file->fd >= 0;
}

static bool open_named_temporary(AtomicFile *file, const char *suffix) {
    if (name_temporary(file, suffix))
        file->fd = file_open_locked(file->temporary);
    return file->fd >= 0;
}

static bool open_target(AtomicFile *file, const char *path, const char *suffix) {
    struct stat old;
    // A link to a file that is still to be made is followed too, as a shell would.
    if (access(path, F_OK) != 0 && lstat(path, &old) == 0) {
        const int fd = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, NEW_FILE_MODE);
        if (fd < 0)
            return false;
        close(fd);
    }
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
    if (!(suffix ? open_named_temporary(file, suffix) : atomic_file_open_temporary(file)))
        return false;
    // Some file systems have no permissions, and are still fit to write on.
    if (exists)
        (void)fchmod(file->fd, old.st_mode & PERMISSION_BITS);
    return true;
}

bool atomic_file_open_named(AtomicFile *file, const char *path, const char *suffix, Error *error) {
    *file = (AtomicFile){.fd = -1};
    if (open_target(file, path, suffix))
        return true;
    if (errno == EWOULDBLOCK)
        error_set(error, "cannot write %s: another process is writing it", path);
    else
        error_from_errno(error, "cannot write %s", path);
    atomic_file_suspend(file);
    return false;
}

bool atomic_file_open(AtomicFile *file, const char *path, Error *error) {
    return atomic_file_open_named(file, path, NULL, error);
}

bool atomic_file_write(AtomicFile *file, const void *bytes, size_t count, Error *error) {
    return write_fully(file->fd, bytes, count) ||
           error_from_errno(error, "cannot write %s", file->path);
}

static bool replace_target(const AtomicFile *file) {
    if ((fsync(file->fd) != 0 && errno != EINVAL) || rename(file->temporary, file->path) != 0)
        return false;
    char *parent = parent_of(file->path);
    if (parent)
        directory_sync(parent);
    free(parent);
    return true;
}

bool atomic_file_commit(AtomicFile *file, Error *error) {
    if (file->temporary && !replace_target(file)) {
        error_from_errno(error, "cannot write %s", file->path);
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
