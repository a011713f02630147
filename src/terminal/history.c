#include "terminal/history.h"

#include "base/buffer.h"
#include "base/file.h"
#include "base/xdg.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

// Where the last `lines` lines of the text begin.
static size_t tail_start(const Buffer *text, int lines) {
    size_t start = text->length;
    while (start > 0 && (text->data[start - 1] != '\n' || lines-- > 0))
        start--;
    return start;
}

void history_file_load(const char *path, void (*add)(void *context, const char *line),
                       void *context) {
    FILE *file = fopen(path, "re");
    if (!file)
        return;
    Buffer text = {0};
    if (getdelim(&text.data, &text.capacity, '\0', file) > 0) {
        text.length = strlen(text.data);
        char *kept = text.data + tail_start(&text, HISTORY_LINES);
        if (tail_start(&text, 2 * HISTORY_LINES) > 0)
            file_save(path, kept, strlen(kept), &(Error){0});
        for (const char *line = strsep(&kept, "\n"); kept; line = strsep(&kept, "\n"))
            add(context, line);
    }
    buffer_free(&text);
    fclose(file);
}

void history_file_append(const char *path, const char *line) {
    xdg_make_parents(path, &(Error){0});
    const int file = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
    if (file < 0)
        return;
    dprintf(file, "%s\n", line);
    close(file);
}
