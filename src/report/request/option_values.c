#include "report/request/option_values.h"

#include "format/text/text.h"

#include <errno.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_NUMBER_TEXT = 32 };

static void *field_of(const Option *option, Options *options) {
    return (char *)options + option->offset;
}

static bool refuse(const Option *option, const char *wanted, const char *value, Error *error) {
    return ERROR_SET_TERMS(error, "--%s takes %s, not \"%s\"", option->name, _(wanted),
                           text_excerpt(value, strlen(value)).text);
}

bool number_parse(const char *what, const char *text, uint64_t least, uint64_t most,
                  uint64_t *number, Error *error) {
    char folded[MAX_NUMBER_TEXT];
    if (text_fold(text, strlen(text), folded, sizeof folded) && is_digit(folded[0])) {
        char *end = NULL;
        errno = 0;
        *number = strtoull(folded, &end, 10);
        if (*end == '\0' && errno == 0 && *number >= least && *number <= most)
            return true;
    }
    return error_set(error, "%s takes a whole number from %ju to %ju, not \"%s\"", what,
                     (uintmax_t)least, (uintmax_t)most, text_excerpt(text, strlen(text)).text);
}

static bool read_number(const Option *option, const char *value, uint64_t *number, Error *error) {
    char what[64];
    snprintf(what, sizeof what, "--%s", option->name);
    return number_parse(what, value, option->least, option->most, number, error);
}

bool read_flag(const Option *option, const char *value, Options *options, Error *error) {
    (void)value, (void)error;
    *(bool *)field_of(option, options) = true;
    return true;
}

bool read_text(const Option *option, const char *value, Options *options, Error *error) {
    *(const char **)field_of(option, options) = value;
    return *value || refuse(option, option->value, value, error);
}

bool read_choice(const Option *option, const char *value, Options *options, Error *error) {
    unsigned index = 0;
    for (const char *choice = option->value; *choice; index++) {
        const size_t length = strcspn(choice, "|");
        if (strlen(value) == length && strncasecmp(choice, value, length) == 0) {
            *(unsigned *)field_of(option, options) = index;
            return true;
        }
        choice += length + (choice[length] == '|');
    }
    return refuse(option, option->value, value, error);
}

bool read_integer(const Option *option, const char *value, Options *options, Error *error) {
    uint64_t number = 0;
    if (!read_number(option, value, &number, error))
        return false;
    *(int *)field_of(option, options) = (int)number;
    return true;
}

bool read_count(const Option *option, const char *value, Options *options, Error *error) {
    return read_number(option, value, field_of(option, options), error);
}

// The library's caller may have chosen a locale with a decimal comma.
static double parse_decimal(const char *text, char **end) {
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        return 0;
    const double number = strtod_l(text, end, plain);
    freelocale(plain);
    return number;
}

bool read_seconds(const Option *option, const char *value, Options *options, Error *error) {
    char folded[MAX_NUMBER_TEXT] = "";
    char *end = folded;
    const double seconds =
        text_fold(value, strlen(value), folded, sizeof folded) ? parse_decimal(folded, &end) : 0;
    if (!(seconds > 0 && seconds < 1e9) || *end != '\0')
        return refuse(option, N_("a number of seconds above 0"), value, error);
    *(double *)field_of(option, options) = seconds;
    return true;
}

bool read_ply(const Option *option, const char *value, Options *options, Error *error) {
    options->ply = PLY_END;
    return strcmp(value, "end") == 0 || read_integer(option, value, options, error) ||
           refuse(option, N_("a number of plies or \"end\""), value, error);
}

bool read_sfen(const Option *option, const char *value, Options *options, Error *error) {
    if (options->sfen_count == MAX_SFENS)
        return error_set(error, "--%s is given more than %d times; put the positions in a file",
                         option->name, MAX_SFENS);
    options->sfens[options->sfen_count++] = value;
    return true;
}

bool read_game(const Option *option, const char *value, Options *options, Error *error) {
    options->read.game = game_named(value);
    if (options->read.game)
        return true;
    Buffer names = {0};
    for (GameId id = 0; id < GAME_COUNT; id++)
        buffer_printf(&names, "%s%s", id ? "|" : "", game_of(id)->name);
    refuse(option, buffer_text(&names), value, error);
    buffer_free(&names);
    return false;
}

bool read_format(const Option *option, const char *value, Options *options, Error *error) {
    if (format_named(value, &options->format))
        return true;
    return error_set(error, "there is no format \"%s\"; --%s takes %s",
                     text_excerpt(value, strlen(value)).text, option->name, option->summary);
}

bool read_shard(const Option *option, const char *value, Options *options, Error *error) {
    const char *text = value;
    options->shard = text_take_number(&text);
    options->shard_count = text_take(&text, "/") ? text_take_number(&text) : 0;
    if (*text || options->shard < 1 || options->shard > options->shard_count)
        return refuse(option, N_("I/N with I from 1 to N, such as 2/8"), value, error);
    return true;
}

bool read_plies(const Option *option, const char *value, Options *options, Error *error) {
    char folded[MAX_NUMBER_TEXT];
    const char *text = text_fold(value, strlen(value), folded, sizeof folded) ? folded : "";
    options->least_plies = text_take_number(&text);
    options->most_plies = text_take(&text, "-") ? text_take_number(&text) : options->least_plies;
    if (*text || options->least_plies < 1 || (options->least_plies | 1) > options->most_plies ||
        options->most_plies > MAX_PLIES)
        return refuse(option, N_("an odd length, or a range such as 3-7"), value, error);
    return true;
}
