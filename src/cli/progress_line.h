// The line of live progress on standard error. It is drawn only on a terminal, and only for work
// that has taken a moment. For one thread at a time.
#pragma once

#include "base/buffer.h"
#include "report/terms.h"

// Is standard error a terminal that can redraw a line?
bool progress_line_is_visible(void);

void progress_line_show_search(const Progress *progress);

// `fraction` is how much of the input is done, or below 0 if its size is not known; `rate` is how
// much of it is done in a second.
void progress_line_show_batch(long done, double fraction, double rate, double seconds);

// Any one line.
void progress_line_show(const char *text);

// Call before anything else is written to the terminal.
void progress_line_erase(void);

// Erases the line and writes `text` to standard error.
void progress_line_print(const Buffer *text);
