#include "api/wasm/host.h"

static bool send_to_host(TsumeEvent event, const char *text, size_t length, void *argument) {
    (void)argument;
    return host_event(event, text, length);
}

TsumeStatus wasm_run(Tsume *tsume, const char *command, const char *input, size_t length,
                     const char *options) {
    return tsume_run(tsume, command, input, length, options, send_to_host, NULL);
}

char *wasm_extend(Buffer *buffer, size_t count) {
    if (buffer->failed ||
        !ARRAY_RESERVE(buffer->data, buffer->capacity, buffer->length + count + 1)) {
        buffer->failed = true;
        return NULL;
    }
    buffer->length += count;
    buffer->data[buffer->length] = '\0';
    return buffer->data + buffer->length - count;
}
