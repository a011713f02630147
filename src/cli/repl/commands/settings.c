#include "cli/repl/commands/settings.h"

#include "cli/repl/commands/edit.h"
#include "cli/repl/commands/handlers.h"
#include "cli/repl/view.h"
#include "report/request/suggest.h"

#include <stdlib.h>

const OptionId SETTINGS[] = {REPL_OPTIONS, OPT_LANG, OPT_END};

OptionId setting_named(const char *name) {
    text_take(&name, "--");
    const OptionId *id = SETTINGS;
    while (*id && strcmp(option_name(*id), name) != 0)
        id++;
    return *id;
}

static void list_setting(const Session *session, OptionId id, Buffer *out) {
    const char *value = session->setting_texts[id];
    if (!value)
        value = session->launch_options.given[id] ? _("as started") : _("default");
    buffer_printf(out, "%-15s ", option_name(id));
    text_add_padded(out, value, 11);
    buffer_printf(out, " %s\n", option_value(id));
}

// `value` is NULL for what the program was started with.
static bool settings_with(const Session *session, OptionId changed, const char *value,
                          Options *settings, Error *error) {
    *settings = session->launch_options;
    if (!settings->given[OPT_NOTATION])
        settings->notation = NOTATION_JAPANESE;
    for (const OptionId *id = SETTINGS; *id; id++) {
        const char *text = *id == changed ? value : session->setting_texts[*id];
        if (text && !option_set(settings, *id, text, error))
            return false;
    }
    settings_harmonize(settings);
    return true;
}

void settings_harmonize(Options *settings) {
    if (settings->style == STYLE_LATIN && !settings->given[OPT_NOTATION])
        settings->notation = NOTATION_WESTERN;
}

// The rules are the record's, so a change of them is an edit. Its moves may no longer be legal.
static bool apply_rules(Session *session, const RuleSettings settings) {
    Position pos = session->pos;
    pos.rules = rules_with(pos.rules->game.id, settings, &session->context.error);
    return pos.rules && (pos.rules == session->pos.rules || edit_commit(session, pos) == STATUS_OK);
}

static bool change_setting(Session *session, OptionId id, const char *value) {
    Context *context = &session->context;
    Options settings;
    if (!settings_with(session, id, value, &settings, &context->error))
        return false;
    const bool is_rule = id == OPT_ZONE || id == OPT_PAWN_DROP_MATE || id == OPT_TRY_RULE;
    if (is_rule && !apply_rules(session, settings.read.settings))
        return false;
    char *copy = value ? strdup(value) : NULL;
    if (value && !copy)
        return error_out_of_memory(&context->error);
    free(session->setting_texts[id]);
    session->setting_texts[id] = copy;
    session->settings = settings;
    language_use(settings.language);
    if (id == OPT_MEMORY || id == OPT_THREADS) {
        context_free_solver(context);
        context->memory = 0;
        context->threads = 0;
    }
    return true;
}

static Status refuse_setting(Context *context, const char *name) {
    Suggestion suggestion = {.word = name};
    for (const OptionId *id = SETTINGS; *id; id++)
        suggestion_consider(&suggestion, option_name(*id));
    const Excerpt word = text_excerpt(name, strlen(name));
    if (suggestion.best)
        return context_fail(context, "unknown setting \"%s\"; did you mean %s?", word.text,
                            suggestion.best);
    return context_fail(context, "unknown setting \"%s\"; `set` lists them", word.text);
}

Status set_run(Context *context) {
    Session *session = context->session;
    char **words = context->options->arguments;
    const OptionId id = words[0] ? setting_named(words[0]) : OPT_END;
    if (words[0] && id == OPT_END)
        return refuse_setting(context, words[0]);
    if (!words[0] || !words[1]) {
        for (const OptionId *listed = SETTINGS; *listed; listed++)
            if (id == OPT_END || *listed == id)
                list_setting(session, *listed, &context->out);
        return STATUS_OK;
    }
    if (!change_setting(session, id, strcmp(words[1], "default") == 0 ? NULL : words[1]))
        return STATUS_ERROR;
    context->options = &session->settings;
    if (id == OPT_STYLE)
        view_change(session);
    return STATUS_OK;
}
