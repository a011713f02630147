#include "format/text/text.h"

#include "base/number.h"

#include <utf8proc.h>

int32_t text_next_code(const char **text) {
    int32_t code = (unsigned char)**text;
    utf8proc_ssize_t length = 1;
    if (code >= 0x80)
        length = utf8proc_iterate((const uint8_t *)*text, (long)strnlen(*text, 4), &code);
    *text += MAX(length, 1);
    return length > 0 ? code : REPLACEMENT_CHARACTER;
}

bool text_is_utf8(const char *text, size_t length) {
    const uint8_t *bytes = (const uint8_t *)text;
    for (size_t at = 0; at < length;) {
        int32_t code = 0;
        const long size =
            bytes[at] < 0x80 ? 1 : utf8proc_iterate(bytes + at, (long)(length - at), &code);
        if (size < 0)
            return false;
        at += (size_t)size;
    }
    return true;
}

// Kana, kanji and the shapes ▲▽ have no compatibility forms, and are most of what is read.
static bool is_stable(int32_t code) {
    return code < 0x80 || (code > 0x3000 && code < 0xA000) || (code >= 0x25A0 && code < 0x2700);
}

// Only what NFKC maps to one character, so that voiced kana need no composing.
static int32_t fold_code(int32_t code) {
    if ((code >= 0x2010 && code <= 0x2015) || code == 0x2212)
        return '-'; // as a word processor has replaced it
    if (code == 0x2502 || code == 0x2503 || code == 0x2506 || code == 0x250A || code == 0x2551 ||
        code == 0xFFE8)
        return '|'; // box drawing
    int32_t parts[4];
    const long count = utf8proc_decompose_char(code, parts, COUNT_OF(parts),
                                               UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT, NULL);
    return count == 1 ? parts[0] : code;
}

bool text_fold(const char *text, size_t length, char *folded, size_t size) {
    enum { VOICING_MARK = 0x3099 };
    size_t used = 0;
    for (const char *end = text + length; text < end;) {
        if (used + 5 > size)
            return false;
        if ((unsigned char)*text < 0x80) {
            folded[used++] = *text++;
            continue;
        }
        int32_t code = text_next_code(&text);
        code = is_stable(code) && code != 0x3000 ? code : fold_code(code);
        if (code == VOICING_MARK && used >= 3 && memcmp(folded + used - 3, "ソ", 3) == 0)
            memcpy(folded + used - 3, "ゾ", 3); // NOLINT(bugprone-not-null-terminated-result)
        else
            used += (size_t)utf8proc_encode_char(code, (uint8_t *)folded + used);
    }
    folded[used] = '\0';
    return true;
}

bool text_contains_any(const char *text, const char *const *words) {
    while (*words && !strstr(text, *words))
        words++;
    return *words != NULL;
}

int text_width(const char *text) {
    int width = 0;
    while (*text)
        width += text_next_code(&text) < 0x80 ? 1 : 2;
    return width;
}

void text_add_padded(Buffer *out, const char *text, int columns) {
    const int width = text_width(text);
    buffer_printf(out, "%*s%s%*s", MAX(-columns - width, 0), "", text, MAX(columns - width, 0), "");
}

size_t text_fitting(const char *text, int columns) {
    const char *end = text;
    for (const char *next = text; *next; end = next)
        if ((columns -= text_next_code(&next) < 0x80 ? 1 : 2) < 0)
            break;
    return (size_t)(end - text);
}

static const char *const WIDE_BLANKS[] = {"　", "\xC2\xA0", "\xEF\xBB\xBF", "\xE2\x80\x8B"};

const char *text_skip_blanks(const char *text) {
    for (;;) {
        while (*text == ' ' || *text == '\t')
            text++;
        const char *start = text;
        for (int i = 0; i < COUNT_OF(WIDE_BLANKS) && (unsigned char)*text >= 0x80; i++)
            text_take(&text, WIDE_BLANKS[i]);
        if (text == start)
            return text;
    }
}

static size_t last_blank_size(const char *text, size_t length) {
    if (length == 0 || (unsigned char)text[length - 1] < 0x80)
        return length > 0 && (text[length - 1] == ' ' || text[length - 1] == '\t');
    for (int i = 0; i < COUNT_OF(WIDE_BLANKS); i++) {
        const size_t size = strlen(WIDE_BLANKS[i]);
        if (length >= size && memcmp(text + length - size, WIDE_BLANKS[i], size) == 0)
            return size;
    }
    return 0;
}

size_t text_trimmed_length(const char *text, size_t length) {
    for (size_t size = 0; (size = last_blank_size(text, length)) > 0;)
        length -= size;
    return length;
}

bool text_fold_trimmed(const char *text, size_t length, char *folded, size_t size) {
    if (!text_fold(text, length, folded, size))
        return false;
    const char *start = text_skip_blanks(folded);
    const size_t kept = text_trimmed_length(start, strlen(start));
    memmove(folded, start, kept);
    folded[kept] = '\0';
    return true;
}

Excerpt text_excerpt(const char *text, size_t length) {
    Excerpt excerpt = {""};
    char *out = excerpt.text;
    const char *end = text + length;
    for (int count = 0; text < end && count < 40; count++) {
        const int32_t code = text_next_code(&text);
        out += utf8proc_encode_char(text_is_control(code) ? ' ' : code, (uint8_t *)out);
    }
    if (text < end)
        memset(out, '.', 3);
    return excerpt;
}

void text_add_number(Buffer *out, uint64_t number, int width, char padding) {
    char digits[24];
    const int length = (int)(number_write(digits, number) - digits);
    for (int i = length; i < width; i++)
        buffer_add_char(out, padding);
    buffer_add_bytes(out, digits, (size_t)length);
}

void text_add_one_line(Buffer *out, const char *text, size_t length) {
    const char *run = text;
    for (const char *end = text + length; text < end;) {
        const char *start = text;
        const int32_t code = text_next_code(&text);
        const bool broken = code == REPLACEMENT_CHARACTER;
        if (broken || (text_is_control(code) && code != '\t')) {
            buffer_add_bytes(out, run, (size_t)(start - run));
            buffer_add(out, broken ? "\xEF\xBF\xBD" : " ");
            run = text;
        }
    }
    buffer_add_bytes(out, run, (size_t)(text - run));
}
