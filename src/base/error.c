#include "base/error.h"

#include <stdio.h>
#include <string.h>

// A text that is too long is cut at the start of a character, so that it stays valid UTF-8.
static void cut_if_full(char *text, size_t size, int length) {
    if (length < (int)size)
        return;
    size_t end = size - 2;
    while (end > 0 && ((unsigned char)text[end] & 0xC0) == 0x80)
        end--;
    text[end] = '\0';
}

bool error_set_list(Error *error, const char *format, va_list arguments) {
    char *english = error->english;
    char *message = error->message;
    va_list again;
    va_copy(again, arguments);
    cut_if_full(english, sizeof error->english,
                vsnprintf(english, sizeof error->english, format, arguments));
    if (language_in_use() == LANGUAGE_ENGLISH)
        memcpy(message, english, strlen(english) + 1);
    else
        cut_if_full(message, sizeof error->message,
                    vsnprintf(message, sizeof error->message, _(format), again));
    va_end(again);
    error->line = 0;
    return false;
}

bool error_set(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error_set_list(error, format, arguments);
    va_end(arguments);
    return false;
}

bool error_out_of_memory(Error *error) {
    return error_set(error, "out of memory");
}

static void add_cause(char *text, size_t size, const char *cause) {
    const size_t length = strlen(text);
    cut_if_full(text, size, (int)length + snprintf(text + length, size - length, ": %s", cause));
}

bool error_prefix(Error *error, const char *format, ...) {
    const Error cause = *error;
    va_list arguments;
    va_start(arguments, format);
    error_set_list(error, format, arguments);
    va_end(arguments);
    add_cause(error->message, sizeof error->message, cause.message);
    add_cause(error->english, sizeof error->english, cause.english);
    return false;
}
