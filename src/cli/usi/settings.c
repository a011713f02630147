#include "cli/usi/settings.h"

#include "base/resources.h"
#include "format/text/text.h"
#include "play/player.h"
#include "report/request/option_values.h"

static const struct {
    const char *name;
    OptionId id;
} SETTINGS[] = {
    {"USI_Hash", OPT_MEMORY},  {"Threads", OPT_THREADS}, {"Length", OPT_LENGTH},
    {"USI_Variant", OPT_GAME}, {"Level", OPT_LEVEL},     {"Seed", OPT_SEED},
    {"USI_Ponder", OPT_END}, // every GUI sends it
};

void engine_describe_options(const Engine *engine, Buffer *out) {
    const Options *options = &engine->options;
    const size_t memory =
        options->memory_mib ? (size_t)options->memory_mib : resources_default_memory() / MIB;
    buffer_printf(out, "option name USI_Hash type spin default %zu min %d max %d\n", memory,
                  MIN_MEMORY_MIB, MAX_MEMORY_MIB);
    buffer_printf(out, "option name Threads type spin default %d min 1 max %d\n",
                  resources_threads(options->threads), MAX_THREADS);
    buffer_add(out, "option name Length type combo default book var book var strict var any\n");
    buffer_printf(out, "option name Level type spin default %d min %d max %d\n",
                  options->level ? options->level : TOP_LEVEL, LOWEST_LEVEL, TOP_LEVEL);
    buffer_printf(out, "option name Seed type spin default %llu min 0 max %d\n",
                  (unsigned long long)options->seed, INT32_MAX);
    buffer_printf(out, "option name USI_Variant type combo default %s",
                  (options->read.game ? options->read.game : game_of(GAME_SHOGI))->name);
    for (GameId id = 0; id < GAME_COUNT; id++)
        buffer_printf(out, " var %s", game_of(id)->name);
    buffer_add_char(out, '\n');
}

static bool apply(Engine *engine, OptionId id, const char *value, Error *error) {
    Options options = engine->options;
    // A GUI may offer a smaller table than the process can keep to, and that is not worth refusing.
    const char *digits = value;
    const int number = text_take_number(&digits);
    if (id == OPT_MEMORY && number >= 0 && number < MIN_MEMORY_MIB && !*digits)
        options.memory_mib = MIN_MEMORY_MIB;
    else if (!option_set(&options, id, value, error))
        return false;
    // GUIs send the default too, under which the board's size decides.
    if (options.read.game == game_of(GAME_SHOGI))
        options.read.game = NULL;
    if (options.memory_mib != engine->options.memory_mib ||
        options.threads != engine->options.threads) {
        context_free_solver(&engine->context);
        engine->context.memory = 0;
        engine->context.threads = 0;
    }
    engine->options = options;
    return true;
}

static bool set_option(Engine *engine, char *arguments, Error *error) {
    if (strcmp(usi_take_word(&arguments), "name") != 0)
        return error_set(error, "setoption takes name NAME value VALUE");
    const char *name = usi_take_word(&arguments);
    const bool has_value = strcmp(usi_take_word(&arguments), "value") == 0;
    const char *value = has_value ? usi_take_word(&arguments) : "";
    for (int i = 0; i < COUNT_OF(SETTINGS); i++) {
        if (strcasecmp(name, SETTINGS[i].name) != 0)
            continue;
        Error cause;
        return SETTINGS[i].id == OPT_END || apply(engine, SETTINGS[i].id, value, &cause) ||
               error_set(error, "%s is unchanged: %s", SETTINGS[i].name, cause.message);
    }
    return error_set(error, "unknown option %s", text_excerpt(name, strlen(name)).text);
}

void engine_set_option(Engine *engine, char *arguments) {
    Error error;
    if (!set_option(engine, arguments, &error))
        engine_complain(engine, &error);
}
