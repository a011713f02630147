// Scanning and writing UTF-8 text. Only text.c sees utf8proc.
#pragma once

#include "base/buffer.h"

#include <string.h>
#include <strings.h>

enum { REPLACEMENT_CHARACTER = 0xFFFD };

// Takes one character. A byte that is not UTF-8 is taken as REPLACEMENT_CHARACTER.
int32_t text_next_code(const char **text);

bool text_is_utf8(const char *text, size_t length);

// Copies the text with full-width letters, digits, signs and spaces made ASCII and half-width kana
// made whole. For boards and moves, never for titles or comments. False if it does not fit.
bool text_fold(const char *text, size_t length, char *folded, size_t size);

// The same, without blanks at either end.
bool text_fold_trimmed(const char *text, size_t length, char *folded, size_t size);

// The columns that the text takes on a terminal, ▲▽ counted as two as Japanese fonts have them.
int text_width(const char *text);

// Adds the text and spaces after it, or before it if `columns` is negative, as printf cannot.
void text_add_padded(Buffer *out, const char *text, int columns);

// How many of the text's bytes fit in so many columns.
size_t text_fitting(const char *text, int columns);

// Past spaces, tabs, and full-width and no-break spaces.
const char *text_skip_blanks(const char *text);

// The length without such blanks at the end.
size_t text_trimmed_length(const char *text, size_t length);

// Up to 40 characters of the text, with no control characters, to quote in a message.
typedef struct {
    char text[168];
} Excerpt;
Excerpt text_excerpt(const char *text, size_t length);

// Pads on the left to `width`.
void text_add_number(Buffer *out, uint64_t number, int width, char padding);

// The text with each control character, line ends included, as a space.
void text_add_one_line(Buffer *out, const char *text, size_t length);

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

// C0, DEL and C1, all of which a terminal may obey.
static inline bool text_is_control(int32_t code) {
    return code < ' ' || (code >= 0x7F && code < 0xA0);
}

// Moves past `prefix` if the text starts with it.
static inline bool text_take(const char **text, const char *prefix) {
    const char *cursor = *text;
    for (; *prefix; prefix++, cursor++)
        if (*cursor != *prefix)
            return false;
    *text = cursor;
    return true;
}

static inline bool text_starts(const char *text, const char *prefix) {
    return text_take(&text, prefix);
}

// Moves past the first of the words that the text starts with. Letters match in either case.
#define TAKE_ANY(text, ...) text_take_any(text, (const char *const[]){__VA_ARGS__, NULL})
static inline bool text_take_any(const char **text, const char *const *words) {
    for (; *words; words++) {
        if ((**text | ' ') != (**words | ' '))
            continue;
        const size_t length = strlen(*words);
        if ((unsigned char)**words >= 0x80 ? text_starts(*text, *words)
                                           : strncasecmp(*text, *words, length) == 0) {
            *text += length;
            return true;
        }
    }
    return false;
}

#define CONTAINS_ANY(text, ...) text_contains_any(text, (const char *const[]){__VA_ARGS__, NULL})
bool text_contains_any(const char *text, const char *const *words);

// Takes digits; -1 if there are none. The value stops growing at MAX_NUMBER.
enum { MAX_NUMBER = 99999999 };
static inline int text_take_number(const char **text) {
    int number = is_digit(**text) ? 0 : -1;
    for (; is_digit(**text); ++*text)
        number = MIN(10 * number + (**text - '0'), MAX_NUMBER);
    return number;
}
