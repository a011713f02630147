// Colour on a terminal.
#pragma once

#include "base/common.h"

#include <stdio.h>

#define ANSI_RESET "\033[0m"
#define ANSI_BOLD "\033[1m"
#define ANSI_DIM "\033[2m"
#define ANSI_RED "\033[31m"

// Is the stream a terminal that understands escape sequences?
bool terminal_takes_escapes(FILE *stream);

// The same, unless NO_COLOR is set.
bool terminal_wants_color(FILE *stream);
