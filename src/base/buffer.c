#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool array_grow(void *items_address, size_t *capacity, size_t needed, size_t item_size) {
    const size_t wanted = MAX(needed, 2 * *capacity + 16 / item_size);
    void *items = NULL;
    memcpy(&items, items_address, sizeof items);
    items = reallocarray(items, wanted, item_size);
    if (!items)
        return false;
    memcpy(items_address, &items, sizeof items);
    *capacity = wanted;
    return true;
}

static bool buffer_make_room(Buffer *buffer, size_t extra) {
    if (!buffer->failed &&
        !ARRAY_RESERVE(buffer->data, buffer->capacity, buffer->length + extra + 1))
        buffer->failed = true;
    return !buffer->failed;
}

void buffer_add_bytes(Buffer *buffer, const void *bytes, size_t count) {
    if (count == 0 || !buffer_make_room(buffer, count))
        return;
    memcpy(buffer->data + buffer->length, bytes, count);
    buffer->length += count;
    buffer->data[buffer->length] = '\0';
}

void buffer_add(Buffer *buffer, const char *text) {
    buffer_add_bytes(buffer, text, strlen(text));
}

void buffer_add_char(Buffer *buffer, char byte) {
    buffer_add_bytes(buffer, &byte, 1);
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    for (size_t room = 64; buffer_make_room(buffer, room);) {
        const size_t available = buffer->capacity - buffer->length;
        va_list arguments;
        va_start(arguments, format);
        room = (size_t)vsnprintf(buffer->data + buffer->length, available, format, arguments);
        va_end(arguments);
        if (room < available) {
            buffer->length += room;
            return;
        }
        buffer->data[buffer->length] = '\0';
        buffer->failed = room > INT32_MAX;
    }
}

const char *buffer_text(const Buffer *buffer) {
    return buffer->length > 0 ? buffer->data : "";
}

void buffer_clear(Buffer *buffer) {
    buffer->length = 0;
    buffer->failed = false;
}

void buffer_free(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}
