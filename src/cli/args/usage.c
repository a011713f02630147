#include "cli/args/usage.h"

#include "format/text.h"

// Beside `option`, none of `others` would do anything.
static const struct {
    OptionId option;
    const char *reason;
    const OptionId *others;
} CLASHES[] = {
    {OPT_JSON, "chooses the output; give only one", OPTIONS(OPT_TO, OPT_TABLE)},
    {OPT_TO, "chooses the output; give only one", OPTIONS(OPT_TABLE)},
    {OPT_MOVES, "plays moves with no search",
     OPTIONS(OPT_LENGTH, OPT_SHORTEST, OPT_CLASSICAL, OPT_MAX_PLIES, OPT_TIME, OPT_NODES)},
    {OPT_ANSWER, "marks an answer, in place of the audit",
     OPTIONS(OPT_IDLE, OPT_COOK_PROOF, OPT_FIRST_FLAW)},
    {OPT_EXHAUSTIVE, "asks for no node limit", OPTIONS(OPT_NODES)},
};

// Does it ask who mates whom? Otherwise the attacker only tells whose hand --rest fills.
static bool has_attacker(const Command *command) {
    return !command->job || command->job->searches || command->job->tells_sides ||
           option_is_among(OPT_LENGTH, command->options);
}

bool command_takes(const Command *command, OptionId id, Place place) {
    if (place == IN_SHELL)
        return true;
    if (id == OPT_ATTACKER)
        return has_attacker(command);
    return !command->job || !option_is_among(id, OPTIONS(INPUT_OPTIONS, BATCH_OPTIONS, OPT_MEMORY));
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

static bool check_clashes(const Options *options, Error *error) {
    for (int i = 0; i < COUNT_OF(CLASHES); i++) {
        const char *name = option_name(CLASHES[i].option);
        for (const OptionId *other = CLASHES[i].others; *other; other++)
            if (options->typed[CLASHES[i].option] && options->typed[*other])
                return error_set(error, "--%s cannot go with --%s, which %s", option_name(*other),
                                 name, CLASHES[i].reason);
    }
    return true;
}

static bool is_own_notation(const Options *options) {
    const Format format = options->format;
    if (options->table || format == FORMAT_USI)
        return options->notation == NOTATION_USI;
    return options->notation == NOTATION_JAPANESE && format >= FORMAT_KIF && format <= FORMAT_KI2U;
}

static bool check_needs(const Command *command, const Options *options, Error *error) {
    const bool *typed = options->typed;
    if (options->resume && !options->output)
        return error_set(error, "--resume needs the --output to go on with");
    if (options->goal.shortest && options->goal.length == LENGTH_ANY)
        return error_set(error, "--length any takes the first mate, so it cannot be --shortest");
    if (options->classical && typed[OPT_LENGTH] && options->goal.length != LENGTH_BOOK)
        return error_set(error, "--classical chooses a book line, so it needs --length book");
    if (typed[OPT_LENGTH] && options->goal.length == LENGTH_ANY && command->compares_lengths)
        return error_set(error, "%s compares lengths, so it cannot go with --length any",
                         command->name);
    if (typed[OPT_NOTATION] && (typed[OPT_TO] || typed[OPT_TABLE]) && !command->writes_comments &&
        !is_own_notation(options))
        return error_set(error, "--notation cannot go with --%s, whose format has its own",
                         options->table ? "table" : "to");
    if (typed[OPT_ATTACKER] && !typed[OPT_REST] && (!has_attacker(command) || typed[OPT_MOVES]))
        return error_set(error, "here --attacker only tells whose hand --rest fills, so it needs "
                                "--rest; --turn sets the side to move");
    return true;
}

// The usage tells how many arguments there may be: "[A] B" takes one or two, "A..." one or more.
static bool check_arguments(const Command *command, int count, Error *error) {
    const char *usage = command->usage;
    if (command->job)
        return true;
    int most = *usage != '\0';
    for (const char *at = usage; *at; at++)
        most += *at == ' ';
    if (count == 0 && *usage && *usage != '[')
        return error_set(error, "%s needs %s, as in `%s`", command->name, usage, command->example);
    if (count > most && !strstr(usage, "..."))
        return error_set(error, "%s takes %s%s", command->name, most ? "only " : "no arguments",
                         usage);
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

bool usage_read(const Command *command, Place place, char **words, Options *options, Error *error) {
    OptionId taken[OPTION_COUNT] = {OPT_END};
    int count = 0;
    for (const OptionId *id = command->options; id && *id; id++)
        if (command_takes(command, *id, place))
            taken[count++] = *id;
    memset(options->typed, false, sizeof options->typed);
    const bool is_read = place == IN_REPL && count == 0
                             ? take_as_arguments(command, words, options, error)
                             : options_parse(options, taken, words, error);
    return is_read && check_clashes(options, error) && check_needs(command, options, error) &&
           check_arguments(command, options->argument_count, error);
}
