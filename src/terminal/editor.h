// Reading lines from standard input. On a terminal there are prompts, editing, history and
// completion; from a file or a pipe the lines are read through `stdin`, with none of these.
// A program has one editor at a time.
#pragma once

#include "base/error.h"
#include "terminal/completion.h"

enum { EDITOR_MAX_LINE = 65536 }; // bytes

typedef struct Editor Editor;

typedef struct {
    const char *name;    // of the program, as ~/.editrc knows it
    const char *history; // a file name under the XDG state directory; NULL keeps no file
    Completer *complete; // may be NULL
    void *context;       // for `complete`
} EditorOptions;

typedef enum {
    LINE_READ,
    LINE_CANCELLED, // Ctrl-C; the rest of a paste is dropped with the line
    LINE_REFUSED,   // too long, or not text: `error` says which, and the next line can be read
    LINE_END,       // Ctrl-D on an empty line, or the end of the input
} LineStatus;

// On a terminal this sets LC_CTYPE to a UTF-8 locale. NULL, with the reason, on failure.
Editor *editor_open(EditorOptions options, Error *error);
void editor_close(Editor *editor);

bool editor_is_interactive(const Editor *editor);

// Flushes standard output, shows the prompt (plain text) and reads a line. `line` has no line end,
// may be changed, and lasts until the next read. A paste comes a line at a time; if its last line
// has no line end, that waits at the prompt for Enter. The program's own signal handlers are in
// force whenever this is not running.
LineStatus editor_read(Editor *editor, const char *prompt, char **line, Error *error);

// How many lines have been read.
long editor_line_number(const Editor *editor);

// Adds a line to the history. The caller chooses, so that pasted records stay out of it.
void editor_remember(Editor *editor, const char *line);

// Did any of the last line come in a bracketed paste? A terminal without those never says so.
bool editor_line_was_pasted(const Editor *editor);

// Is a paste still in progress, or does more input come within the time? 0 is enough for a
// bracketed paste and for most others. Always false when not interactive.
bool editor_has_more(Editor *editor, int milliseconds);

// Drops what was pasted or typed ahead.
void editor_discard_input(Editor *editor);
