// A failure, worded for the user. The library reports errors this way and never prints.
#pragma once

#include "base/language.h"

#include <stdarg.h>

typedef struct {
    long line;         // of the input, counted from 1; 0 if the failure has none
    char message[600]; // in the language of the thread that set it
    char english[400]; // for JSON and USI, which are the same in every language
} Error;

// These return false, so that a caller can `return error_set(...)`. They translate the format
// themselves, and its arguments must be the same in every language: names, numbers, the user's
// text.
bool error_set(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);
bool error_set_list(Error *error, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
bool error_out_of_memory(Error *error);

// Puts what was being done, and a colon, before the error that is there.
bool error_prefix(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);

// The same before the reason that errno gives, which is kept.
bool error_from_errno(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);

// For arguments that are themselves translated, such as the name of a side. They are evaluated once
// for each language.
#define ERROR_SET_TERMS(error, ...)                                                                \
    ({                                                                                             \
        Error in_english;                                                                          \
        const Language language = language_use(LANGUAGE_ENGLISH);                                  \
        error_set(&in_english, __VA_ARGS__);                                                       \
        language_use(language);                                                                    \
        error_set(error, __VA_ARGS__);                                                             \
        error_take_english(error, &in_english);                                                    \
    })
bool error_take_english(Error *error, const Error *in_english);

// Another error, as such an argument.
static inline const char *error_text(const Error *error) {
    return language_in_use() == LANGUAGE_ENGLISH ? error->english : error->message;
}
