#include "api/json_options.h"

#include "format/text/json.h"
#include "format/text/text.h"
#include "report/request/option_checks.h"

#include <stdio.h>

static bool read_value(Buffer *text, const char *name, const JsonValue *value, Error *error) {
    buffer_clear(text);
    if (!json_add_as_text(text, value))
        return error_set(error, "%s takes a string or a number", name);
    return !text->failed || error_out_of_memory(error);
}

// Those that name files or cap the process.
static bool check_applies(OptionId id, Error *error) {
    if (id == OPT_MEMORY || id == OPT_THREADS)
        return error_set(error, "--%s is given to tsume_new()", option_name(id));
    return !option_is_among(id, OPTIONS(OPT_SFEN, OPT_OUTPUT, OPT_SHARD, OPT_RESUME)) ||
           error_set(error, "the library does not take --%s", option_name(id));
}

// Python's keywords cannot have a dash, so an underscore stands for one.
static OptionId find_option(const Operation *operation, const char *key, Error *error) {
    char word[sizeof(Excerpt) + 2];
    snprintf(word, sizeof word, "--%s", text_excerpt(key, strlen(key)).text);
    for (char *at = word; (at = strchr(at, '_'));)
        *at = '-';
    const OptionId id = option_find(operation->options, word, error);
    return id != OPT_END && check_applies(id, error) ? id : OPT_END;
}

// A proof goes to the callback, so it has no path.
static bool ask_for_proofs(Options *options, OptionId id, Error *error) {
    const bool is_set = option_set_typed(options, id, "callback", error);
    options->values[id] = NULL;
    return is_set;
}

// `value` is NULL for null, which is the same as leaving the option out.
static bool read_option(JsonOptions *read, OptionId id, const JsonValue *value, Error *error) {
    Options *options = &read->options;
    const bool is_proof = id == OPT_PROOF || id == OPT_COOK_PROOF;
    const bool is_flag = is_proof || !option_value(id);
    if (!value || (is_flag && !json_as_bool(value, true)))
        return true;
    if (options->typed[id])
        return error_set(error, "--%s is given twice", option_name(id));
    if (!is_flag)
        return read_value(&read->values[id], option_name(id), value, error) &&
               option_set_typed(options, id, buffer_text(&read->values[id]), error);
    if (!json_as_bool(value, false))
        return error_set(error, "%s takes true or false", option_name(id));
    return is_proof ? ask_for_proofs(options, id, error)
                    : option_set_typed(options, id, NULL, error);
}

static bool read_member(JsonOptions *read, const Operation *operation, const char *key,
                        const JsonValue *value, Error *error) {
    if (operation->each && strcmp(key, "file") == 0)
        return !value || read_value(&read->file, key, value, error);
    if (operation->leading_arguments > 0 && strcmp(key, "depth") == 0)
        return !value || read_value(&read->depth, key, value, error);
    if (strcmp(key, "site-view") == 0) {
        read->options.site_view = json_as_bool(value, false);
        return true;
    }
    const OptionId id = find_option(operation, key, error);
    return id != OPT_END && read_option(read, id, value, error);
}

static bool read_object(JsonOptions *read, const Operation *operation, const JsonValue *object,
                        Error *error) {
    // First, so that a fault in another option is told in that language.
    if (!read_option(read, OPT_LANG, json_member(object, "lang"), error))
        return false;
    language_use(read->options.language);
    for (const char *key = NULL; object && (key = json_next_key(object, key));)
        if (strcmp(key, "lang") != 0 &&
            !read_member(read, operation, key, json_member(object, key), error))
            return false;
    Options *options = &read->options;
    options->arguments = read->arguments;
    if (read->depth.length > 0)
        options->arguments[options->argument_count++] = read->depth.data;
    options->json = !options->given[OPT_TO] && !options->table &&
                    json_as_bool(json_member(object, "json"), true);
    return options_check(options, operation, error);
}

bool json_options_read(JsonOptions *read, const Operation *operation, const char *text,
                       Error *error) {
    if (!text || !*text)
        return read_object(read, operation, NULL, error);
    Error cause = {.english = "JSON: they must be an object"};
    JsonValue *object = json_parse(text, strlen(text), &cause);
    const bool is_read = json_is_an_object(object)
                             ? read_object(read, operation, object, error)
                             : error_set(error, "the options are bad %s", cause.english);
    json_free(object);
    return is_read;
}

void json_options_free(JsonOptions *read) {
    for (OptionId id = 0; id < OPTION_COUNT; id++)
        buffer_free(&read->values[id]);
    buffer_free(&read->file);
    buffer_free(&read->depth);
}
