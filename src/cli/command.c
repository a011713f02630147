#include "cli/command.h"

#include "cli/commands/handlers.h"
#include "cli/suggest.h"
#include "format/text.h"

// clang-format off
const Command COMMANDS[] = {
    {"solve", "INPUT...", "find a mate by checks only (詰将棋)",
     "solve problems/ --time 10 --json", ANYWHERE,
     OPTIONS(OPT_LENGTH, OPT_SHORTEST, OPT_MAX_PLIES, SEARCH_OPTIONS, OPT_NOTATION, OPT_JSON,
             OPT_TO, BATCH_OPTIONS, INPUT_OPTIONS),
     .job = &SOLVE_JOB, .repl_example = "solve --length strict"},

    {"moves", "INPUT...", "list the legal moves",
     "moves problem.kif --checks", ANYWHERE,
     OPTIONS(OPT_CHECKS, OPT_FROM, OPT_TO_SQUARE, OPT_NOTATION, OPT_JSON, BATCH_OPTIONS,
             INPUT_OPTIONS),
     .job = &MOVES_JOB, .repl_example = "moves --to 52"},

    {"checkmate", "INPUT...", "say whether the side to move is mated (詰み), and if not, why",
     "checkmate game.kif --ply end", ANYWHERE,
     OPTIONS(OPT_NOTATION, OPT_JSON, BATCH_OPTIONS, INPUT_OPTIONS),
     .job = &CHECKMATE_JOB, .repl_example = "checkmate"},

    {"replay", "INPUT...", "show the board after each move: given, recorded, or the solution's",
     "replay problem.kif --moves '５二銀打 同銀'", IN_SHELL,
     OPTIONS(OPT_MOVES, OPT_LENGTH, OPT_SHORTEST, OPT_MAX_PLIES, SEARCH_OPTIONS, OPT_NOTATION,
             OPT_JSON, BATCH_OPTIONS, INPUT_OPTIONS),
     .job = &REPLAY_JOB},

    {"convert", "INPUT...", "write positions and records in another format",
     "convert game.ki2 --to sfen --ply end", IN_SHELL,
     OPTIONS(OPT_TO, BATCH_OPTIONS, INPUT_OPTIONS),
     .job = &CONVERT_JOB},

    {"perft", "DEPTH INPUT...", "count the legal move sequences of a depth",
     "perft 4 --sfen startpos", ANYWHERE,
     OPTIONS(OPT_DIVIDE, OPT_JSON, BATCH_OPTIONS, INPUT_OPTIONS),
     .job = &PERFT_JOB, .repl_example = "perft 3"},

    {"bench", "[POSITIONS]", "time a fixed workload, and count its nodes",
     "bench", IN_SHELL, OPTIONS(OPT_JSON), .run = bench_run},

    {"games", "", "list the games and their rules",
     "games", ANYWHERE, OPTIONS(OPT_JSON), .run = games_run},

    {"usi", "", "be a USI engine",
     "usi", IN_SHELL, OPTIONS(OPT_MEMORY, OPT_THREADS, RULE_OPTIONS), .run = usi_run,
     .handles_signals = true},

    {"version", "", "print the version",
     "version", ANYWHERE, .run = version_run},

    {"help", "[COMMAND]", "list the commands, or describe one",
     "help solve", ANYWHERE, .run = help_run},

    {0},
};
// clang-format on

const Command *command_find(const char *name, Place place, Error *error) {
    bool exists_elsewhere = false;
    for (const Command *command = COMMANDS; command->name; command++) {
        if (strcmp(command->name, name) != 0)
            continue;
        if (command->place & place)
            return command;
        exists_elsewhere = true;
    }
    if (!error)
        return NULL;
    Suggestion suggestion = {.word = name};
    for (const Command *command = COMMANDS; command->name; command++)
        if (command->place & place)
            suggestion_consider(&suggestion, command->name);
    const Excerpt word = text_excerpt(name, strlen(name));
    if (exists_elsewhere && place == IN_REPL)
        error_set(error, "%s works only from the shell, as `tsume %s`", name, name);
    else if (exists_elsewhere)
        error_set(error, "%s works only in the REPL, which plain `tsume` starts", name);
    else if (suggestion.best)
        error_set(error, "unknown command \"%s\"; did you mean %s?", word.text, suggestion.best);
    else
        error_set(error, "unknown command \"%s\"; `%shelp` lists them", word.text,
                  place == IN_SHELL ? "tsume " : "");
    return NULL;
}

bool command_begin(Context *context) {
    const Command *command = context->command;
    if (context->options->argument_count < command->job->leading_arguments)
        return error_set(&context->error, "%s needs %.*s", command->name,
                         (int)strcspn(command->usage, " "), command->usage);
    return !command->job->begin || command->job->begin(context) != STATUS_ERROR;
}

Status command_run_on(Context *context, const Problem *problem) {
    const Job *job = context->command->job;
    const Options *options = context->options;
    if (!command_begin(context))
        return STATUS_ERROR;
    if (options->given[OPT_TO])
        writer_begin(options->format, &context->out);
    Status status = job->each(context, problem);
    if (job->end)
        status = status_worse(status, job->end(context));
    if (options->given[OPT_TO])
        writer_end(options->format, &context->out);
    if (status == STATUS_ERROR)
        buffer_clear(&context->out);
    context_note_dropped(context);
    return status;
}
