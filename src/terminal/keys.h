// What a terminal sends, as characters. A paste is taken in whole while the terminal is in editing
// mode and handed out from memory: between lines the terminal would echo it and cut long lines.
#pragma once

#include "base/buffer.h"

#include <wchar.h>

// Starts as {0}.
typedef struct {
    Buffer queue;
    size_t next;
    bool in_paste; // between the markers of a bracketed paste
    bool gathered; // the queue holds all of the paste or burst that it began with
} Keys;

typedef enum { KEY_READ, KEY_SIGNAL, KEY_END } KeyStatus;

// Waits for a character of standard input, or for a caught signal (signals.h). Every kind of line
// end is '\n'; paste markers and pasted control characters are left out.
KeyStatus keys_next(Keys *keys, wchar_t *key);

// Is there a character to read, now or within the time?
bool keys_pending(Keys *keys, int milliseconds);

// Forgets what has not been read, and frees the memory.
void keys_discard(Keys *keys);
