#include "cli/batch/names.h"

#include "base/file.h"
#include "base/hash.h"
#include "format/text/text.h"

#include <ctype.h>
#include <stdio.h>

// Leaves room, within the 255 bytes of a file name, for numbers and extensions.
enum { MAX_STEM = 160, MAX_NAME = MAX_STEM + 64 };

static uint64_t hash_name(const char *name) {
    char folded[MAX_NAME] = "";
    for (size_t i = 0; name[i]; i++)
        folded[i] = (char)tolower((unsigned char)name[i]);
    return hash_text(0, folded);
}

// An id comes from the file, so it must not lead out of the directory, hide, pass for an option,
// command a terminal, or turn the rest of the name round (U+202E and its kind).
static bool is_unsafe(int32_t code, bool is_first) {
    if (text_is_control(code) || (code >= 0x2028 && code <= 0x202E) ||
        (code >= 0x2066 && code <= 0x2069))
        return true;
    return code < 0x80 && (strchr("/\\:*?\"<>|", code) || (is_first && strchr(".-", code)));
}

static size_t copy_stem(const char *text, size_t length, char *stem) {
    text += strspn(text, "-") == 2 ? 2 : 0;
    size_t size = 0;
    for (const char *end = text + strnlen(text, length); text < end && size < MAX_STEM;) {
        const char *start = text;
        const int32_t code = text_next_code(&text);
        if (is_unsafe(code, size == 0)) {
            stem[size++] = '_';
        } else {
            memcpy(stem + size, start, (size_t)(text - start));
            size += (size_t)(text - start);
        }
    }
    stem[size] = '\0';
    return size;
}

void names_add_new(KeyIndex *taken, const char *path, const char *id, long line, Buffer *out) {
    const char *file = path_file_name(path);
    const char *dot = strrchr(file, '.');
    char name[MAX_NAME];
    size_t length =
        *id ? copy_stem(id, strlen(id), name)
            : copy_stem(file, dot && dot > file ? (size_t)(dot - file) : MAX_NAME, name);
    if (!*id && line > 0)
        length += (size_t)snprintf(name + length, sizeof name - length, "-%ld", line);
    // Numbering by place in the batch finds a free name at once, however many share the stem.
    for (size_t number = (size_t)taken->count + 1;
         key_index_first(taken, hash_name(name)) != NO_ITEM; number++)
        snprintf(name + length, sizeof name - length, "-%zu", number);
    buffer_add(out, name);
    out->failed |= key_index_add(taken, hash_name(name)) == NO_ITEM;
}
