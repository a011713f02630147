#include "terminal/color.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool terminal_takes_escapes(FILE *stream) {
    const char *term = getenv("TERM");
    return isatty(fileno(stream)) && term && term[0] && strcmp(term, "dumb") != 0;
}

bool terminal_wants_color(FILE *stream) {
    const char *no_color = getenv("NO_COLOR");
    return !(no_color && no_color[0]) && terminal_takes_escapes(stream);
}
