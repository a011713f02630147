#include "cli/batch/checkpoint.h"

#include "base/hash.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SIGNATURE "tsume-resume 1"
#define FIELD " %020" PRIu64

enum { FIELD_COUNT = 5, MAX_TEXT = 160 };

// Only the id and the position count, so that an input may move, or come down a pipe next time.
void checkpoint_count(Checkpoint *checkpoint, const Problem *problem) {
    const Record *record = problem->record;
    const uint64_t hash = record ? hash_text(position_key(&problem->pos), record_id(record))
                                 : hash_text(0, basename(problem->path));
    checkpoint->problems = mix64(checkpoint->problems + hash);
    checkpoint->rows++;
}

void checkpoint_locate(CheckpointFile *file, const Output *output, int shard) {
    if (output->kind == OUTPUT_DIRECTORY && shard > 0)
        buffer_printf(&file->path, "%s/.%d.resume", output->path, shard);
    else if (output->kind == OUTPUT_DIRECTORY)
        buffer_printf(&file->path, "%s/.resume", output->path);
    else
        buffer_printf(&file->path, "%s.resume", output->file.path);
}

bool checkpoint_load(const CheckpointFile *file, Checkpoint *checkpoint) {
    char text[MAX_TEXT] = "";
    const int fd = open(buffer_text(&file->path), O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return false;
    const ssize_t length = read(fd, text, sizeof text - 1);
    close(fd);
    if (length <= 0 || strncmp(text, SIGNATURE " ", sizeof SIGNATURE) != 0)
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
    if (file->fd < 0)
        file->fd = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
    char text[MAX_TEXT];
    const int length = snprintf(text, sizeof text, SIGNATURE FIELD FIELD FIELD FIELD " %d\n",
                                checkpoint->settings, checkpoint->rows, checkpoint->problems,
                                checkpoint->bytes, (int)checkpoint->status);
    return (file->fd >= 0 && pwrite(file->fd, text, (size_t)length, 0) == length) ||
           error_from_errno(error, "write", path);
}

bool checkpoint_remove(const CheckpointFile *file) {
    return unlink(buffer_text(&file->path)) == 0;
}

void checkpoint_close(CheckpointFile *file) {
    if (file->fd >= 0)
        close(file->fd);
    buffer_free(&file->path);
    file->fd = -1;
}
