#include "format/text/encoding.h"

#include "format/text/text.h"

#include <errno.h>
#include <iconv.h>

const char ENCODING_LIST[] = "iconv --list";

static void *converter_open(const char *to, const char *from) {
    iconv_t converter = iconv_open(to, from);
    return (intptr_t)converter == -1 ? NULL : converter;
}

// Converts as far as it can. Returns 0 at the end, else EILSEQ or EINVAL.
static int convert(iconv_t converter, const char **bytes, size_t *count, Buffer *out) {
    int stop = E2BIG;
    while (stop == E2BIG) {
        char block[4096];
        char *end = block;
        size_t room = sizeof block;
        stop = iconv(converter, (char **)bytes, count, &end, &room) == (size_t)-1 ? errno : 0;
        buffer_add_bytes(out, block, (size_t)(end - block));
    }
    return stop;
}

Decoder *decoder_open(const char *encoding) {
    return converter_open("UTF-8", encoding);
}

void decoder_close(Decoder *decoder) {
    if (decoder)
        iconv_close(decoder);
}

size_t decoder_run(Decoder *decoder, const char *bytes, size_t count, Buffer *out) {
    size_t left = count;
    while (convert(decoder, &bytes, &left, out) == EILSEQ) {
        buffer_add(out, "\xFF");
        bytes += left > 0;
        left -= left > 0;
    }
    return count - left;
}

bool cp932_encode(const char *text, size_t length, Buffer *out, bool *lossy) {
    iconv_t converter = converter_open("CP932", "UTF-8");
    if (!converter)
        return false;
    for (const char *end = text + length; convert(converter, &text, &length, out) != 0;) {
        text_next_code(&text);
        length = (size_t)(end - text);
        buffer_add(out, "\x81\xAC");
        *lossy = true;
    }
    iconv_close(converter);
    return true;
}
