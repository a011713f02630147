#include "base/buffer.h"
#include "base/file.h"
#include "base/number.h"
#include "base/xdg.h"
#include "cards/oichokabu.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define SIGNATURE "tsume-cards oichokabu version"
enum { FILE_VERSION = 1, MAX_FILE_SIZE = 4096 };

// The file is read as words, so an editor's or a mailer's spacing and line ends do no harm.
typedef struct {
    const char *next;
    int line;
    char word[32];
} WordReader;

static const char *next_word(WordReader *words) {
    for (; *words->next && strchr(" \t\r\n", *words->next); words->next++)
        words->line += *words->next == '\n' && words->next[1];
    const int length = (int)strcspn(words->next, " \t\r\n");
    snprintf(words->word, sizeof words->word, "%.*s", length, words->next);
    words->next += length;
    return length < COUNT_OF(words->word) ? words->word : "?";
}

static bool take_words(WordReader *words, const char *expected) {
    for (WordReader wanted = {.next = expected}; *wanted.next;)
        if (strcmp(next_word(words), next_word(&wanted)) != 0)
            return false;
    return true;
}

// NULL, or what is wrong at `words->line`.
static const char *parse(WordReader *words, OutcomeTable *table) {
    uint64_t number = 0;
    uint64_t rounds = 0;
    if (!take_words(words, SIGNATURE) || !count_parse(next_word(words), &number))
        return _("not an oicho-kabu table");
    if (number != FILE_VERSION)
        return _("a version that this program does not know");
    if (!take_words(words, "rounds") || !count_parse(next_word(words), &rounds) ||
        !take_words(words, "total wins losses"))
        return _("damaged: expected the number of rounds, then the column titles");
    for (uint64_t total = 0; total < TOTALS; total++)
        if (!count_parse(next_word(words), &number) || number != total ||
            !count_parse(next_word(words), &table->wins[total]) ||
            !count_parse(next_word(words), &table->losses[total]))
            return _("damaged: expected the next total, its wins and its losses");
    if (*next_word(words))
        return _("damaged: something follows the table");
    return rounds == table_rounds(table) ? NULL
                                         : _("damaged: the counts do not add up to the rounds");
}

bool table_load(OutcomeTable *table, const char *path, Error *error) {
    FILE *file = fopen(path, "re");
    if (!file)
        return error_from_errno(error, "cannot read %s", path);
    char text[MAX_FILE_SIZE + 1] = "";
    const size_t size = fread(text, 1, MAX_FILE_SIZE, file);
    const bool read = !ferror(file) || error_from_errno(error, "cannot read %s", path);
    fclose(file);
    if (!read)
        return false;
    if (size == MAX_FILE_SIZE || strlen(text) < size)
        return error_set(error, "%s: not an oicho-kabu table: too long, or not UTF-8 text", path);
    WordReader words = {.next = text + (strncmp(text, "\uFEFF", 3) == 0 ? 3 : 0), .line = 1};
    const char *fault = parse(&words, table);
    return !fault || error_set(error, "%s:%d: %s", path, words.line, fault);
}

static bool save(const OutcomeTable *table, const char *path, Error *error) {
    Buffer text = {0};
    buffer_printf(&text, SIGNATURE " %d\nrounds %ju\ntotal wins losses\n", FILE_VERSION,
                  (uintmax_t)table_rounds(table));
    for (int total = 0; total < TOTALS; total++)
        buffer_printf(&text, "%d %ju %ju\n", total, (uintmax_t)table->wins[total],
                      (uintmax_t)table->losses[total]);
    const bool saved =
        text.failed ? error_out_of_memory(error) : file_save(path, text.data, text.length, error);
    buffer_free(&text);
    return saved;
}

static bool load_own(OutcomeTable *table, const char *path, Error *error) {
    *table = (OutcomeTable){0};
    return (access(path, F_OK) != 0 && errno == ENOENT) || table_load(table, path, error);
}

bool table_file_add(const char *path, const OutcomeTable *more, OutcomeTable *table, Error *error) {
    if (table_rounds(more) == 0)
        return load_own(table, path, error);
    if (!xdg_make_parents(path, error))
        return false;
    // Saving replaces the file, so the lock is on its directory.
    char *directory = strndup(path, (size_t)(strrchr(path, '/') + 1 - path));
    const int lock = directory ? open(directory, O_RDONLY | O_CLOEXEC) : -1;
    free(directory);
    if (lock < 0)
        return error_from_errno(error, "cannot lock %s", path);
    flock(lock, LOCK_EX); // a file system without locks is no reason not to play
    bool done = load_own(table, path, error);
    if (done) {
        table_add(table, more);
        done = save(table, path, error);
    }
    close(lock);
    return done;
}
