#include "report/request/option_checks.h"

// Beside `option`, none of `others` would do anything.
static const struct {
    OptionId option;
    const char *reason;
    const OptionId *others;
} CLASHES[] = {
    {OPT_JSON, N_("chooses the output; give only one"), OPTIONS(OPT_TO, OPT_TABLE)},
    {OPT_TO, N_("chooses the output; give only one"), OPTIONS(OPT_TABLE)},
    {OPT_MOVES, N_("plays moves with no search"),
     OPTIONS(OPT_LENGTH, OPT_SHORTEST, OPT_CLASSICAL, OPT_MAX_PLIES, OPT_TIME, OPT_NODES)},
    {OPT_ANSWER, N_("marks an answer, in place of the audit"),
     OPTIONS(OPT_IDLE, OPT_COOK_PROOF, OPT_FIRST_FLAW, OPT_TABLE)},
    {OPT_INTENTION, N_("gives the main line"), OPTIONS(OPT_SOLVER_LINE)},
    {OPT_EXHAUSTIVE, N_("asks for no node limit"), OPTIONS(OPT_NODES)},
};

bool operation_has_attacker(const Operation *operation) {
    return !operation || operation->searches || operation->tells_sides ||
           option_is_among(OPT_LENGTH, operation->options);
}

static bool check_clashes(const Options *options, Error *error) {
    for (int i = 0; i < COUNT_OF(CLASHES); i++) {
        const char *name = option_name(CLASHES[i].option);
        for (const OptionId *other = CLASHES[i].others; *other; other++)
            if (options->typed[CLASHES[i].option] && options->typed[*other])
                return ERROR_SET_TERMS(error, "--%s cannot go with --%s, which %s",
                                       option_name(*other), name, _(CLASHES[i].reason));
    }
    return true;
}

static bool is_own_notation(const Options *options) {
    const Format format = options->format;
    if (options->table || format == FORMAT_USI)
        return options->notation == NOTATION_USI;
    return options->notation == NOTATION_JAPANESE &&
           ((format >= FORMAT_KIF && format <= FORMAT_KI2U) || format_is_sheet(format));
}

static bool check_needs(const Operation *operation, const Options *options, Error *error) {
    const bool *typed = options->typed;
    if (options->resume && !options->output)
        return error_set(error, "--resume needs the --output to go on with");
    if (options->goal.shortest && options->goal.length == LENGTH_ANY)
        return error_set(error, "--length any takes the first mate, so it cannot be --shortest");
    if (options->classical && typed[OPT_LENGTH] && options->goal.length != LENGTH_BOOK)
        return error_set(error, "--classical chooses a book line, so it needs --length book");
    if (options->difficulty && options->goal.length != LENGTH_BOOK)
        return error_set(error, "--difficulty rates the book line, so it needs --length book");
    if (typed[OPT_NAMA] && !(options->given[OPT_TO] && format_is_sheet(options->format)))
        return error_set(error, "--%s needs --to sheet", option_name(OPT_NAMA));
    if (typed[OPT_NOTATION] && (typed[OPT_TO] || typed[OPT_TABLE]) &&
        !(operation && operation->writes_comments) && !is_own_notation(options))
        return error_set(error, "--notation cannot go with --%s, whose format has its own",
                         options->table ? "table" : "to");
    if (typed[OPT_ATTACKER] && !typed[OPT_REST] &&
        (!operation_has_attacker(operation) || typed[OPT_MOVES]))
        return error_set(error, "here --attacker only tells whose hand --rest fills, so it needs "
                                "--rest; --turn sets the side to move");
    return true;
}

bool options_check(const Options *options, const Operation *operation, Error *error) {
    return check_clashes(options, error) && check_needs(operation, options, error);
}
