// Headers that stand below their board.
#pragma once

#include "format/stream/lines.h"

// The lines from `end` to `next` lie between two boards. Returns the end of those that are the
// first one's; if the line there could be either's, it is marked as doubtful.
size_t caption_end(Lines *lines, size_t end, size_t next, bool is_bod);
