#include "base/error.h"

#include <errno.h>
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

static bool set_with_cause(Error *error, const char *cause, const char *english_cause,
                           const char *format, va_list arguments) PRINTF_LIKE(4, 0);
static bool set_with_cause(Error *error, const char *cause, const char *english_cause,
                           const char *format, va_list arguments) {
    error_set_list(error, format, arguments);
    add_cause(error->message, sizeof error->message, cause);
    add_cause(error->english, sizeof error->english, english_cause);
    return false;
}

bool error_prefix(Error *error, const char *format, ...) {
    const Error cause = *error;
    va_list arguments;
    va_start(arguments, format);
    set_with_cause(error, cause.message, cause.english, format, arguments);
    va_end(arguments);
    return false;
}

// The C library translates these only where the locale is installed, and set.
static const char *errno_text(int number) {
    switch (number) {
    case ENOENT:
        return N_("No such file or directory");
    case EACCES:
        return N_("Permission denied");
    case EPERM:
        return N_("Operation not permitted");
    case EISDIR:
        return N_("Is a directory");
    case ENOTDIR:
        return N_("Not a directory");
    case EEXIST:
        return N_("File exists");
    case ENOSPC:
        return N_("No space left on device");
    case EDQUOT:
        return N_("Disk quota exceeded");
    case EFBIG:
        return N_("File too large");
    case EROFS:
        return N_("Read-only file system");
    case ENAMETOOLONG:
        return N_("File name too long");
    case ELOOP:
        return N_("Too many levels of symbolic links");
    case EMFILE:
        return N_("Too many open files");
    case ENOMEM:
        return N_("Cannot allocate memory");
    case EIO:
        return N_("Input/output error");
    case EPIPE:
        return N_("Broken pipe");
    default:
        return strerror(number);
    }
}

bool error_from_errno(Error *error, const char *format, ...) {
    const int number = errno;
    const char *cause = errno_text(number);
    va_list arguments;
    va_start(arguments, format);
    set_with_cause(error, _(cause), cause, format, arguments);
    va_end(arguments);
    errno = number;
    return false;
}

bool error_take_english(Error *error, const Error *in_english) {
    memcpy(error->english, in_english->english, strlen(in_english->english) + 1);
    return false;
}
