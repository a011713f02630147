#include "cli/batch/checkpoint.h"

#include "base/file.h"
#include "base/hash.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAGIC "tsume-resume"
#define SIGNATURE MAGIC " 1"
#define FIELD " %020" PRIu64

enum { FIELD_COUNT = 5, MAX_TEXT = 160 };

// Only the id and the position count, so that an input may move, or come down a pipe next time.
void checkpoint_count(Checkpoint *checkpoint, const Problem *problem) {
    const Record *record = problem->record;
    const uint64_t hash = record ? hash_text(position_key(&problem->pos), record_id(record))
                                 : hash_text(0, path_file_name(problem->path));
    checkpoint->problems = mix64(checkpoint->problems + hash);
    checkpoint->rows++;
}

// "" if it cannot be read.
static void read_text(const CheckpointFile *file, char text[MAX_TEXT]) {
    const int fd = open(buffer_text(&file->path), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    const ssize_t length = fd < 0 ? 0 : read(fd, text, MAX_TEXT - 1);
    text[MAX(length, 0)] = '\0';
    if (fd >= 0)
        close(fd);
}

// After a power cut ours may be empty, or hold zeros.
static bool is_foreign(const CheckpointFile *file) {
    struct stat info;
    char text[MAX_TEXT];
    if (lstat(buffer_text(&file->path), &info) != 0)
        return false;
    read_text(file, text);
    return !S_ISREG(info.st_mode) || (*text && strncmp(text, MAGIC, strlen(MAGIC)) != 0);
}

bool checkpoint_locate(CheckpointFile *file, const Output *output, Error *error) {
    buffer_printf(&file->path, "%s.resume", output->file.path);
    return !is_foreign(file) ||
           error_set(error, "%s.resume is in the way of the checkpoint; choose another --output",
                     output->path);
}

static bool claim(CheckpointFile *file, const char *directory, const char *name, bool may_make) {
    checkpoint_close(file);
    path_add_entry(&file->path, directory, name, "resume");
    const char *path = buffer_text(&file->path);
    if ((may_make || access(path, F_OK) == 0) && !is_foreign(file))
        file->fd = file_open_locked(path);
    if (file->fd < 0)
        buffer_clear(&file->path);
    return file->fd >= 0;
}

void checkpoint_claim(CheckpointFile *file, const char *directory, const Options *options,
                      uint64_t settings) {
    char usual[16] = "";
    if (options->shard > 0)
        snprintf(usual, sizeof usual, ".%d", options->shard);
    uint64_t run = settings;
    for (char **argument = options->arguments; *argument; argument++)
        run = hash_text(run, *argument);
    char own[24];
    snprintf(own, sizeof own, ".%016" PRIx64, run);
    if (claim(file, directory, own, false))
        return;
    Checkpoint found;
    if (claim(file, directory, usual, true) &&
        (options->resume || !checkpoint_load(file, &found) || found.settings == settings))
        return;
    claim(file, directory, own, true);
}

bool checkpoint_load(const CheckpointFile *file, Checkpoint *checkpoint) {
    char text[MAX_TEXT];
    read_text(file, text);
    if (strncmp(text, SIGNATURE " ", sizeof SIGNATURE) != 0)
        return false;
    uint64_t fields[FIELD_COUNT];
    char *next = text + strlen(SIGNATURE);
    for (int i = 0; i < FIELD_COUNT; i++)
        fields[i] = strtoull(next, &next, 10);
    *checkpoint = (Checkpoint){fields[0], fields[1], fields[2], fields[3], (Status)(fields[4] & 3)};
    return *next == '\n';
}

bool checkpoint_save(CheckpointFile *file, const Checkpoint *checkpoint, Error *error) {
    const char *path = buffer_text(&file->path);
    if (!*path)
        return true;
    if (file->fd < 0)
        file->fd = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
    char text[MAX_TEXT];
    const int length = snprintf(text, sizeof text, SIGNATURE FIELD FIELD FIELD FIELD " %d\n",
                                checkpoint->settings, checkpoint->rows, checkpoint->problems,
                                checkpoint->bytes, (int)checkpoint->status);
    return (file->fd >= 0 && pwrite(file->fd, text, (size_t)length, 0) == length) ||
           error_from_errno(error, "cannot write %s", path);
}

bool checkpoint_clear(const CheckpointFile *file) {
    const char *path = buffer_text(&file->path);
    if (file->fd < 0)
        return unlink(path) == 0;
    return file_has_content(path) && ftruncate(file->fd, 0) == 0;
}

void checkpoint_close(CheckpointFile *file) {
    if (file->fd >= 0) {
        if (!file_has_content(file->path.data))
            unlink(file->path.data);
        close(file->fd);
    }
    buffer_free(&file->path);
    file->fd = -1;
}
