// The file of earlier input lines, one a line, under the XDG state directory. Lines are appended,
// so sessions that run at once lose nothing. A history that cannot be kept is no reason to stop,
// so nothing here fails.
#pragma once

enum { HISTORY_LINES = 1000 };

// Calls `add` with the newest lines, oldest first, and cuts a file that has grown long down to
// them.
void history_file_load(const char *path, void (*add)(void *context, const char *line),
                       void *context);
void history_file_append(const char *path, const char *line);
