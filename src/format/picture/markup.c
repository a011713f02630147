#include "format/picture/markup.h"

#include "format/text/text.h"

static const char *replacement(int32_t code) {
    switch (code) {
    case '&':
        return "&amp;";
    case '<':
        return "&lt;";
    case '>':
        return "&gt;";
    case '"':
        return "&quot;";
    case '\n':
    case '\t':
        return NULL;
    default:
        return text_is_control(code) || (code >= REPLACEMENT_CHARACTER && code <= 0xFFFF) ? "\uFFFD"
                                                                                          : NULL;
    }
}

void markup_add_text(Buffer *out, const char *text) {
    while (*text) {
        const char *start = text;
        const char *replaced = replacement(text_next_code(&text));
        if (replaced)
            buffer_add(out, replaced);
        else
            buffer_add_bytes(out, start, (size_t)(text - start));
    }
}
