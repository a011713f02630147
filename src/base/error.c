#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

bool error_set(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    if (length >= (int)sizeof error->message) {
        // Cut at the start of a character, so that the message stays valid UTF-8.
        size_t end = sizeof error->message - 2;
        while (end > 0 && ((unsigned char)error->message[end] & 0xC0) == 0x80)
            end--;
        error->message[end] = '\0';
    }
    error->line = 0;
    return false;
}

bool error_out_of_memory(Error *error) {
    return error_set(error, "out of memory");
}
