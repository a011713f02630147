// format/text/encoding.h over TextDecoder, since Emscripten's iconv has no CP932.
#include "format/text/encoding.h"

#include "api/wasm/host.h"
#include "format/text/text.h"

const char ENCODING_LIST[] = "WHATWG Encoding";

Decoder *decoder_open(const char *encoding) {
    return (Decoder *)host_decoder_open(encoding); // NOLINT(performance-no-int-to-ptr)
}

void decoder_close(Decoder *decoder) {
    if (decoder)
        host_decoder_close((uintptr_t)decoder);
}

size_t decoder_run(Decoder *decoder, const char *bytes, size_t count, Buffer *out) {
    return host_decoder_run((uintptr_t)decoder, bytes, count, out);
}

bool cp932_encode(const char *text, size_t length, Buffer *out, bool *lossy) {
    enum { GETA_MARK = 0x81AC };
    for (const char *end = text + length; text < end;) {
        int32_t code = text_next_code(&text);
        code = code < 0x80 ? code : host_cp932_code(code);
        *lossy |= code < 0;
        code = code < 0 ? GETA_MARK : code;
        if (code > 0xFF)
            buffer_add_char(out, (char)(code >> 8));
        buffer_add_char(out, (char)code);
    }
    return true;
}
