#include "terminal/completion.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

enum { MAX_LISTED = 200 };

Completions completions_for(const char *line) {
    const char *space = strrchr(line, ' ');
    return (Completions){.line = line, .word = space ? space + 1 : line};
}

void completions_free(Completions *completions) {
    buffer_free(&completions->matches);
}

static const char *match_after(const char *match) {
    return match + strlen(match) + 1;
}

// How many columns the text takes; -1 if it is not fit to print, as a file's name may not be.
static int printed_width(const char *text) {
    wchar_t wide[1024];
    const size_t length = mbstowcs(wide, text, COUNT_OF(wide));
    return length < COUNT_OF(wide) ? wcswidth(wide, length) : -1;
}

void completions_offer(Completions *completions, const char *candidate) {
    if (strncmp(candidate, completions->word, strlen(completions->word)) != 0 ||
        printed_width(candidate) <= 0)
        return;
    const char *match = completions->matches.data;
    for (int i = 0; i < MIN(completions->count, MAX_LISTED); i++, match = match_after(match))
        if (strcmp(match, candidate) == 0)
            return;
    buffer_add_bytes(&completions->matches, candidate, strlen(candidate) + 1);
    if (!completions->matches.failed)
        completions->count++;
}

void completions_offer_files(Completions *completions) {
    Buffer pattern = {0};
    for (const char *at = completions->word; *at; at++)
        buffer_printf(&pattern, "%s%c", strchr("*?[\\", *at) ? "\\" : "", *at);
    buffer_add_char(&pattern, '*');
    glob_t found;
    if (glob(buffer_text(&pattern), GLOB_MARK, NULL, &found) == 0)
        for (size_t i = 0; i < found.gl_pathc; i++)
            completions_offer(completions, found.gl_pathv[i]);
    globfree(&found);
    buffer_free(&pattern);
}

void completions_extension(const Completions *completions, Buffer *extension) {
    if (completions->count == 0)
        return;
    const size_t typed = strlen(completions->word);
    const char *first = completions->matches.data;
    size_t shared = strlen(first);
    const char *match = first;
    for (int i = 0; i < completions->count; i++, match = match_after(match))
        while (strncmp(match, first, shared) != 0)
            shared--;
    // ５二 and ５五 share two bytes of their second character.
    while (shared > typed && ((unsigned char)first[shared] & 0xC0) == 0x80)
        shared--;
    buffer_add_bytes(extension, first + typed, shared - typed);
    if (completions->count == 1 && first[shared - 1] != '/')
        buffer_add_char(extension, ' ');
}

void completions_list(const Completions *completions, FILE *stream, int columns) {
    const int listed = MIN(completions->count, MAX_LISTED);
    int cell = 1;
    const char *match = completions->matches.data;
    for (int i = 0; i < listed; i++, match = match_after(match))
        cell = MAX(cell, printed_width(match) + 2);
    const int per_row = MAX(1, columns / cell);
    match = completions->matches.data;
    for (int i = 1; i <= listed; i++, match = match_after(match))
        if (i % per_row == 0 || i == listed)
            fprintf(stream, "%s\n", match);
        else
            fprintf(stream, "%s%*s", match, cell - printed_width(match), "");
    if (listed < completions->count)
        fprintf(stream, _("and %d more\n"), completions->count - listed);
}
