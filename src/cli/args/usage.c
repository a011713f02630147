#include "cli/args/usage.h"

#include "format/text/text.h"
#include "report/request/option_checks.h"

bool command_takes(const Command *command, OptionId id, CommandPlace place) {
    if (place == IN_SHELL)
        return true;
    if (id == OPT_ATTACKER)
        return operation_has_attacker(command->operation);
    return !command_takes_problems(command) ||
           !option_is_among(id, OPTIONS(INPUT_OPTIONS, BATCH_OPTIONS, OPT_MEMORY));
}

const char *usage_overriding_command(char *const *words) {
    for (; *words && strcmp(*words, "--") != 0; words++) {
        if (strcmp(*words, "--help") == 0 || strcmp(*words, "-h") == 0)
            return "help";
        if (strcmp(*words, "--version") == 0)
            return "version";
    }
    return NULL;
}

// The usage tells how many arguments there may be: "[A] B" takes one or two, "A..." one or more.
static bool check_arguments(const Command *command, int count, Error *error) {
    const char *usage = command->usage;
    if (command_takes_problems(command))
        return true;
    int most = *usage != '\0';
    for (const char *at = usage; *at; at++)
        most += *at == ' ';
    if (count == 0 && *usage && *usage != '[')
        return error_set(error, "%s needs %s, as in `%s`", command->name, usage, command->example);
    if (count > most && !strstr(usage, "..."))
        return most ? error_set(error, "%s takes only %s", command->name, usage)
                    : error_set(error, "%s takes no arguments", command->name);
    return true;
}

// A command of the REPL that has no options takes such words as `-金`.
static bool take_as_arguments(const Command *command, char **words, Options *options,
                              Error *error) {
    options->arguments = words;
    for (options->argument_count = 0; *words; words++, options->argument_count++)
        if (text_starts(*words, "--") && !command->takes_text)
            return error_set(error, "%s takes no options", command->name);
    return true;
}

// Takes the option at `*next`, and its value.
static bool parse_option(Options *options, const OptionId *taken, char ***next, Error *error) {
    const char *word = *(*next)++;
    const char *equals = strchrnul(word, '=');
    const Excerpt name = text_excerpt(word, (size_t)(equals - word));
    const OptionId id = option_find(taken, name.text, error);
    if (id == OPT_END)
        return false;
    if (!option_value(id))
        return *equals ? error_set(error, "%s takes no value", name.text)
                       : option_set_typed(options, id, NULL, error);
    if (*equals)
        return option_set_typed(options, id, equals + 1, error);
    if (!**next || text_starts(**next, "--"))
        return error_set(error, "%s needs a value: %s", name.text, option_value(id));
    return option_set_typed(options, id, *(*next)++, error);
}

bool usage_take_language(char **words, Options *options, Error *error) {
    char **next = words;
    while (*next && strcmp(*next, "--") != 0) {
        if (strcmp(*next, "--lang") != 0 && !text_starts(*next, "--lang="))
            *words++ = *next++;
        else if (!parse_option(options, OPTIONS(OPT_LANG), &next, error))
            return false;
    }
    while (*next)
        *words++ = *next++;
    *words = NULL;
    return true;
}

// Reads `--name value`, `--name=value` and arguments on top of what `options` already holds.
static bool parse_words(Options *options, const OptionId *taken, char **words, Error *error) {
    options->arguments = words;
    options->argument_count = 0;
    bool only_arguments = false;
    for (char **next = words; *next;) {
        const char *word = *next;
        if (only_arguments || word[0] != '-' || word[1] == '\0' || is_digit(word[1])) {
            words[options->argument_count++] = *next++;
        } else if (strcmp(word, "--") == 0) {
            only_arguments = true;
            next++;
        } else if (!parse_option(options, taken, &next, error)) {
            return false;
        }
    }
    words[options->argument_count] = NULL;
    return true;
}

static bool check_length(const Command *command, const Options *options, Error *error) {
    if (options->typed[OPT_LENGTH] && options->goal.length == LENGTH_ANY &&
        command->compares_lengths)
        return error_set(error, "%s compares lengths, so it cannot go with --length any",
                         command->name);
    return true;
}

bool usage_read(const Command *command, CommandPlace place, char **words, Options *options,
                Error *error) {
    OptionId taken[OPTION_COUNT] = {OPT_END};
    int count = 0;
    for (const OptionId *id = command_options(command); id && *id; id++)
        if (command_takes(command, *id, place))
            taken[count++] = *id;
    memset(options->typed, false, sizeof options->typed);
    const bool is_read = place == IN_REPL && count == 0
                             ? take_as_arguments(command, words, options, error)
                             : parse_words(options, taken, words, error);
    return is_read && options_check(options, command->operation, error) &&
           check_length(command, options, error) &&
           check_arguments(command, options->argument_count, error);
}
