#include "base/language.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// What msgfmt makes of po/ja.po: a header of little-endian words, then two lists of a length and an
// offset for each message, sorted by the English.
extern const unsigned char JAPANESE_CATALOGUE[];
enum { COUNT_AT = 8, ENGLISH_LIST_AT = 12, JAPANESE_LIST_AT = 16, ENTRY_BYTES = 8 };

static _Thread_local Language current;

Language language_use(Language language) {
    const Language before = current;
    current = language;
    return before;
}

Language language_in_use(void) {
    return current;
}

static const char *variable(const char *name, const char *otherwise) {
    const char *value = getenv(name);
    return value && *value ? value : otherwise;
}

static bool names_language(const char *locale, const char *code) {
    return strcspn(locale, "_-.@:") == strlen(code) && strncmp(locale, code, strlen(code)) == 0;
}

// As in gettext, LANGUAGE lists preferences and comes first, except in the plain C locale.
Language language_of_environment(void) {
    const char *locale = variable("LC_ALL", variable("LC_MESSAGES", variable("LANG", "")));
    if (strcmp(locale, "C") == 0 || strcmp(locale, "POSIX") == 0)
        return LANGUAGE_ENGLISH;
    const char *choice = variable("LANGUAGE", locale);
    while (*choice && !names_language(choice, "en")) {
        if (names_language(choice, "ja"))
            return LANGUAGE_JAPANESE;
        choice += strcspn(choice, ":");
        choice += *choice == ':';
    }
    return LANGUAGE_ENGLISH;
}

static uint32_t word_at(uint32_t offset) {
    const unsigned char *bytes = JAPANESE_CATALOGUE + offset;
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static const char *entry_text(uint32_t list_at, uint32_t index) {
    return (const char *)JAPANESE_CATALOGUE + word_at(word_at(list_at) + index * ENTRY_BYTES + 4);
}

// Japanese has no plural, so an entry has one translation. The empty key is the catalogue's header.
static const char *translate(const char *key, const char *otherwise) {
    if (current == LANGUAGE_ENGLISH || !*key)
        return otherwise;
    for (uint32_t low = 0, high = word_at(COUNT_AT); low < high;) {
        const uint32_t middle = (low + high) / 2;
        const int order = strcmp(key, entry_text(ENGLISH_LIST_AT, middle));
        if (order == 0)
            return entry_text(JAPANESE_LIST_AT, middle);
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return otherwise;
}

const char *_(const char *english) {
    return translate(english, english);
}

const char *n_(const char *singular, const char *plural, uint64_t count) {
    return translate(singular, count == 1 ? singular : plural);
}

const char *C_(const char *sense, const char *english) {
    if (current == LANGUAGE_ENGLISH)
        return english;
    char key[256];
    snprintf(key, sizeof key, "%s\004%s", sense, english);
    return translate(key, english);
}

Numeral numeral(int number) {
    Numeral result = {"０"};
    if (current == LANGUAGE_JAPANESE && number >= 0 && number <= 9)
        result.text[2] = (char)(result.text[2] + number);
    else
        snprintf(result.text, sizeof result.text, "%d", number);
    return result;
}
