#include "cli/batch/names.h"

#include "base/hash.h"
#include "format/text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

// Leaves room, within the 255 bytes of a file name, for numbers and extensions.
enum { MAX_STEM = 160, MAX_NAME = MAX_STEM + 64 };

static uint64_t *find_slot(const Names *names, uint64_t hash) {
    size_t index = hash % names->capacity;
    while (names->hashes[index] && names->hashes[index] != hash)
        index = (index + 1) % names->capacity;
    return &names->hashes[index];
}

static bool make_room(Names *names) {
    if (2 * names->count < names->capacity)
        return true;
    Names grown = {.count = names->count, .capacity = 2 * names->capacity + 64};
    grown.hashes = calloc(grown.capacity, sizeof *grown.hashes);
    if (!grown.hashes)
        return false;
    for (size_t i = 0; i < names->capacity; i++)
        if (names->hashes[i])
            *find_slot(&grown, names->hashes[i]) = names->hashes[i];
    free(names->hashes);
    *names = grown;
    return true;
}

static bool claim(Names *names, const char *name) {
    char folded[MAX_NAME] = "";
    for (size_t i = 0; name[i]; i++)
        folded[i] = (char)tolower((unsigned char)name[i]);
    const uint64_t hash = hash_text(0, folded) | 1;
    uint64_t *slot = find_slot(names, hash);
    if (*slot)
        return false;
    *slot = hash;
    names->count++;
    return true;
}

// An id comes from the file, so it must not lead out of the directory, hide, or pass for an option.
static size_t copy_stem(const char *text, size_t length, char *stem) {
    text += strspn(text, "-") == 2 ? 2 : 0;
    size_t size = 0;
    for (const char *end = text + strnlen(text, length); text < end && size < MAX_STEM;) {
        const char *start = text;
        const int32_t code = text_next_code(&text);
        const bool is_unsafe = code < 0x80 && (iscntrl(code) || strchr("/\\:*?\"<>|", code) ||
                                               (size == 0 && strchr(".-", code)));
        if (is_unsafe) {
            stem[size++] = '_';
        } else {
            memcpy(stem + size, start, (size_t)(text - start));
            size += (size_t)(text - start);
        }
    }
    stem[size] = '\0';
    return size;
}

void names_add_new(Names *names, const char *path, const char *id, long line, Buffer *out) {
    if (!make_room(names)) {
        out->failed = true;
        return;
    }
    const char *file = basename(path);
    const char *dot = strrchr(file, '.');
    char name[MAX_NAME];
    size_t length =
        *id ? copy_stem(id, strlen(id), name)
            : copy_stem(file, dot && dot > file ? (size_t)(dot - file) : MAX_NAME, name);
    if (!*id && line > 0)
        length += (size_t)snprintf(name + length, sizeof name - length, "-%ld", line);
    // Numbering by place in the batch finds a free name at once, however many share the stem.
    for (size_t number = names->count + 1; !claim(names, name); number++)
        snprintf(name + length, sizeof name - length, "-%zu", number);
    buffer_add(out, name);
}

void names_free(Names *names) {
    free(names->hashes);
    *names = (Names){0};
}
