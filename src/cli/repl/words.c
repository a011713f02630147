#include "cli/repl/words.h"

#include "format/text/text.h"

#include <stdlib.h>

static bool ends_word(const char *text) {
    return !*text || text_skip_blanks(text) != text;
}

size_t word_length(const char *text) {
    size_t length = 0;
    while (!ends_word(text + length))
        length++;
    return length;
}

// Returns where the word ends.
static const char *add_word(Buffer *storage, const char *text) {
    const char *closing = *text == '"' || *text == '\'' ? strchr(text + 1, *text) : NULL;
    if (closing) {
        buffer_add_bytes(storage, text + 1, (size_t)(closing - text - 1));
        text = closing + 1;
    }
    const char *home = getenv("HOME");
    if (!closing && home && text_starts(text, "~/")) {
        buffer_add(storage, home);
        text++;
    }
    for (; !ends_word(text); text++) {
        text += text_starts(text, "\\ ");
        buffer_add_char(storage, *text);
    }
    buffer_add_char(storage, '\0');
    return text;
}

bool words_split(Words *words, const char *text) {
    size_t count = 0;
    for (text = text_skip_blanks(text); *text; count++)
        text = text_skip_blanks(add_word(&words->storage, text));
    words->words = calloc(count + 1, sizeof *words->words);
    if (!words->words || words->storage.failed)
        return false;
    char *word = words->storage.data;
    for (size_t i = 0; i < count; i++, word += strlen(word) + 1)
        words->words[i] = word;
    return true;
}

void words_free(Words *words) {
    free(words->words);
    buffer_free(&words->storage);
}
