#include "base/clock.h"
#include "base/number.h"
#include "base/random.h"
#include "cards/cards.h"

#include <ctype.h>
#include <getopt.h>
#include <string.h>
#include <unistd.h>

static const char USAGE[] = N_("Usage: tsume-cards golf [--seed N] [--no-wrap] [--solve]\n"
                               "       tsume-cards oichokabu [--seed N] [--cautious] [--whim N]\n"
                               "                             [--merge FILE] [--train N] [--table]\n"
                               "The rules and the options are in tsume-cards(6).\n");

enum { MAX_ROUNDS = 1000000000, DEFAULT_WHIM = 20, FRESH_SEEDS = 1000000000 };

static Editor *editor;

int report(const Error *error) {
    fflush(stdout);
    fprintf(stderr, "tsume-cards: %s\n", error->message);
    return STATUS_ERROR;
}

static const char *tidy(char *line) {
    for (char *at = line; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    for (char *end = strchr(line, '\0'); end > line && isblank((unsigned char)end[-1]); end--)
        end[-1] = '\0';
    return line + strspn(line, " \t");
}

const char *ask(const char *prompt) {
    for (;;) {
        Error error;
        char *line = NULL;
        const LineStatus status = editor_read(editor, prompt, &line, &error);
        if (status == LINE_END)
            return NULL;
        if (status == LINE_REFUSED)
            report(&error);
        if (status == LINE_READ) {
            editor_remember(editor, line);
            const char *answer = tidy(line);
            return strcmp(answer, "quit") == 0 || strcmp(answer, "q") == 0 ? NULL : answer;
        }
    }
}

static bool take_number(const char *name, uint64_t least, uint64_t most, uint64_t *number,
                        Error *error) {
    return (count_parse(optarg, number) && *number >= least && *number <= most) ||
           error_set(error, "--%s takes a whole number from %ju to %ju", name, (uintmax_t)least,
                     (uintmax_t)most);
}

static bool take_option(int letter, CardOptions *options, Error *error) {
    options->no_wrap |= letter == 'n';
    options->solve |= letter == 'v';
    options->cautious |= letter == 'c';
    options->table |= letter == 'b';
    options->shapes_rounds |= strchr("scw", letter) != NULL;
    switch (letter) {
    case 's':
        return take_number("seed", 0, UINT64_MAX, &options->seed, error);
    case 'w':
        return take_number("whim", 0, MAX_ROUNDS, &options->whim, error);
    case 't':
        return take_number("train", 1, MAX_ROUNDS, &options->train, error);
    case 'm':
        if (options->merge)
            return error_set(error, "--merge takes one file at a time");
        options->merge = optarg;
        return true;
    default: // getopt_long() has named a fault
        return letter != '?' || error_set(error, "try 'tsume-cards --help'");
    }
}

static const struct {
    const char *name;
    int (*run)(const CardOptions *options);
    struct option options[7];
} GAMES[] = {
    {"golf",
     golf_main,
     {{"seed", 1, NULL, 's'}, {"no-wrap", 0, NULL, 'n'}, {"solve", 0, NULL, 'v'}}},
    {"oichokabu",
     oichokabu_main,
     {{"seed", 1, NULL, 's'},
      {"cautious", 0, NULL, 'c'},
      {"table", 0, NULL, 'b'},
      {"whim", 1, NULL, 'w'},
      {"train", 1, NULL, 't'},
      {"merge", 1, NULL, 'm'}}},
};

static int run_game(int game, int argc, char **argv) {
    Error error;
    const uint64_t noise = mix64((uint64_t)(clock_seconds() * 1e9) ^ (uint64_t)getpid());
    CardOptions options = {.seed = noise % FRESH_SEEDS, .whim = DEFAULT_WHIM};
    optind = 2;
    for (int letter; (letter = getopt_long(argc, argv, "+", GAMES[game].options, NULL)) != -1;)
        if (!take_option(letter, &options, &error))
            return report(&error);
    if (optind < argc) {
        error_set(&error, "unexpected argument '%s'", argv[optind]);
        return report(&error);
    }
    if (options.shapes_rounds && (options.table || options.merge) && !options.train) {
        error_set(&error, "--table and --merge play no rounds, so --seed, --cautious and --whim "
                          "need --train beside them");
        return report(&error);
    }
    editor = editor_open((EditorOptions){.name = "tsume-cards"}, &error);
    const int status = editor ? GAMES[game].run(&options) : report(&error);
    editor_close(editor);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    error_set(&error, "cannot write to standard output");
    return report(&error);
}

int main(int argc, char **argv) {
    language_use(language_of_environment());
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "--version") == 0) {
            fputs(argv[i][2] == 'h' ? _(USAGE) : "tsume-cards " PACKAGE_VERSION "\n", stdout);
            return STATUS_OK;
        }
    }
    for (int game = 0; argc > 1 && game < COUNT_OF(GAMES); game++)
        if (strcmp(argv[1], GAMES[game].name) == 0)
            return run_game(game, argc, argv);
    fputs(_(USAGE), stderr);
    return STATUS_ERROR;
}
