#include "format/text/source.h"

#include "format/read_options.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { BLOCK_BYTES = 64 << 10 };

// After the source's error is set.
static bool stop(Source *source) {
    source->failed = true;
    source->error.line = source->line + 1;
    return false;
}

static bool fail(Source *source, const char *why) {
    return ERROR_SET_TERMS(&source->error, "%s", _(why)) || stop(source);
}

static bool read_block(Source *source, Buffer *into) {
    if (!ARRAY_RESERVE(into->data, into->capacity, into->length + BLOCK_BYTES + 1))
        return fail(source, N_("out of memory"));
    if (source->await_input && !source->await_input(source->descriptor, source->await_argument))
        return fail(source, N_("reading was interrupted"));
    char *space = into->data + into->length;
    ssize_t count = (ssize_t)MIN(source->text_length - source->offset, (size_t)BLOCK_BYTES);
    if (source->descriptor >= 0)
        count = read(source->descriptor, space, BLOCK_BYTES);
    else if (count > 0)
        memcpy(space, source->text + source->offset, (size_t)count);
    if (count < 0)
        return error_from_errno(&source->error, "cannot read it") || stop(source);
    space[count] = '\0';
    into->length += (size_t)count;
    source->offset += (uint64_t)count;
    source->at_end = count == 0;
    return true;
}

static void discard_front(Buffer *buffer, size_t count) {
    if (count == 0)
        return;
    buffer->length -= count;
    memmove(buffer->data, buffer->data + count, buffer->length + 1);
}

static bool fill(Source *source) {
    discard_front(&source->bytes, source->used);
    source->used = 0;
    if (!source->decoder)
        return read_block(source, &source->bytes);
    Buffer *raw = &source->undecoded;
    if (!read_block(source, raw))
        return false;
    discard_front(raw, decoder_run(source->decoder, raw->data, raw->length, &source->bytes));
    if (source->at_end && raw->length > 0)
        buffer_add(&source->bytes, "\xFF");
    return !source->bytes.failed || fail(source, N_("out of memory"));
}

// The length of the line at `used`, looking from `known` bytes into it, or all that there is.
static size_t measure_line(Source *source, size_t known) {
    const Buffer *bytes = &source->bytes;
    if (source->after_cr && source->used < bytes->length) {
        source->used += bytes->data[source->used] == '\n';
        source->after_cr = false;
    }
    size_t end = source->used + known;
    while (end < bytes->length) {
        end += bytes->data[end] ? strcspn(bytes->data + end, "\r\n") : 0;
        if (bytes->data[end] || end == bytes->length)
            break;
        end++;
    }
    return end - source->used;
}

const char *source_line(Source *source, size_t *length) {
    Buffer *bytes = &source->bytes;
    *length = 0;
    while (!source->failed) {
        *length = measure_line(source, *length);
        const bool has_ending = source->used + *length < bytes->length;
        if (*length > MAX_LINE_BYTES) {
            fail(source, N_("the line is longer than the limit of 16 MiB; the rest is not read"));
        } else if (has_ending || (source->at_end && *length > 0)) {
            char *line = bytes->data + source->used;
            source->after_cr = line[*length] == '\r';
            source->used += *length + has_ending;
            source->line++;
            line[*length] = '\0';
            return line;
        } else if (source->at_end || !fill(source)) {
            break;
        }
    }
    return NULL;
}

uint64_t source_offset(const Source *source) {
    const uint64_t waiting = source->bytes.length - source->used;
    return source->offset - MIN(waiting, source->offset);
}

void source_free(Source *source) {
    decoder_close(source->decoder);
    buffer_free(&source->undecoded);
    buffer_free(&source->bytes);
}
