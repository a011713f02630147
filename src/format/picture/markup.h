#pragma once

#include "base/buffer.h"

// Adds a user's text so that it stays text, in an element or in double quotes, in XML and in HTML.
// Control characters, and what XML cannot hold, become U+FFFD.
void markup_add_text(Buffer *out, const char *text);
