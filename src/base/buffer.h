// Growing text and growing arrays.
#pragma once

#include "base/language.h"

// Starts as {0}. A failed allocation sets `failed` and later additions do nothing, so a writer
// checks once, at its end.
typedef struct {
    char *data;
    size_t length, capacity;
    bool failed;
} Buffer;

void buffer_add_bytes(Buffer *buffer, const void *bytes, size_t count);
void buffer_add(Buffer *buffer, const char *text);
void buffer_add_char(Buffer *buffer, char byte);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);

// Never NULL, and always terminated.
const char *buffer_text(const Buffer *buffer);

// Empties the buffer and keeps its memory.
void buffer_clear(Buffer *buffer);
void buffer_free(Buffer *buffer);

// Makes room for `needed` items in a malloc'd array. On failure the array is unchanged.
#define ARRAY_RESERVE(items, capacity, needed)                                                     \
    ((size_t)(needed) <= (capacity) || array_grow(&(items), &(capacity), needed, sizeof *(items)))
bool array_grow(void *items_address, size_t *capacity, size_t needed, size_t item_size);
