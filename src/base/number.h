#pragma once

#include "base/common.h"

#include <errno.h>
#include <stdlib.h>

// True if the whole text is decimal digits whose value fits.
static inline bool count_parse(const char *text, uint64_t *count) {
    char *end = NULL;
    errno = 0;
    *count = strtoull(text, &end, 10);
    return text[0] >= '0' && text[0] <= '9' && *end == '\0' && errno == 0;
}

// In decimal, unterminated. Returns the end.
static inline char *number_write(char *out, uint64_t number) {
    if (number >= 10)
        out = number_write(out, number / 10);
    *out++ = (char)('0' + number % 10);
    return out;
}
