// The title and headers above a board that a program saved. They may say anything, a hand or a list
// of pieces included, and the board with its two hands is still the position.
#pragma once

#include "format/stream/lines.h"

// Makes such lines plain text and headers. Returns whether there were any.
bool saved_head_settle(Lines *lines);
