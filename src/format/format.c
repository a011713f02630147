#include "format/format.h"

#include <string.h>
#include <strings.h>

static const char *const NAMES[FORMAT_COUNT] = {"diagram", "bod",   "sfen", "usi",  "kif",
                                                "kifu",    "ki2",   "ki2u", "csa",  "csa3",
                                                "jkf",     "sheet", "svg",  "html", "sheet-html"};

const char *format_name(Format format) {
    return NAMES[format];
}

const char *format_extension(Format format) {
    if (format == FORMAT_CSA3)
        return NAMES[FORMAT_CSA];
    if (format == FORMAT_SHEET_HTML)
        return NAMES[FORMAT_HTML];
    return format == FORMAT_DIAGRAM || format == FORMAT_SHEET ? "txt" : NAMES[format];
}

static bool find_format(const char *word, const char *(*word_of)(Format), Format *format) {
    for (Format candidate = 0; candidate < FORMAT_COUNT; candidate++)
        if (strcasecmp(word, word_of(candidate)) == 0) {
            *format = candidate;
            return true;
        }
    return false;
}

bool format_named(const char *name, Format *format) {
    return find_format(name, format_name, format);
}

bool format_of_path(const char *path, Format *format) {
    const char *dot = strrchr(path, '.');
    return dot && find_format(dot + 1, format_extension, format);
}

bool format_holds_moves(Format format) {
    return format > FORMAT_SFEN && format != FORMAT_SVG;
}
