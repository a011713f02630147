// The trainer of the search's networks and parameters. Each command writes to standard output.
#include "base/buffer.h"
#include "format/reader.h"
#include "rules/setup.h"
#include "rules/sfen.h"
#include "tools/train/brinkmate_training.h"
#include "tools/train/mate_training.h"
#include "tools/train/parameter_fit.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool add_problem(Positions *problems, const Record *record, Error *error) {
    if (!position_check_problem(&record->start, position_default_attacker(&record->start), error)) {
        error->line = record->line;
        return false;
    }
    if (!ARRAY_RESERVE(problems->items, problems->capacity, problems->count + 1))
        return error_out_of_memory(error);
    problems->items[problems->count++] = record->start;
    return true;
}

static bool read_problems(Positions *problems) {
    Record record = {0};
    Error error = {0};
    Reader *reader = reader_open(STDIN_FILENO, &(ReadOptions){0}, &error);
    ReadStatus status = READ_ERROR;
    while (reader && (status = reader_next(reader, &record, &error)) == READ_RECORD &&
           add_problem(problems, &record, &error))
        ;
    if (status != READ_END)
        fprintf(stderr, "line %ld: %s\n", error.line, error.message);
    record_free(&record);
    reader_close(reader);
    return status == READ_END && problems->count > 0;
}

static bool write_endgames(Positions *endgames, int games) {
    const bool played = play_endgames(endgames, games);
    for (size_t i = 0; i < endgames->count; i++)
        puts(sfen_of(&endgames->items[i], 1).text);
    return played;
}

static bool run(Positions *positions, int argc, char **argv) {
    const long number = argc > 2 ? strtol(argv[2], NULL, 10) : 0;
    if (argc == 3 && strcmp(argv[1], "endgames") == 0)
        return write_endgames(positions, (int)number);
    if (argc == 3 && strcmp(argv[1], "mate") == 0)
        return read_problems(positions) && train_mate_networks(positions, number, stdout);
    if (argc == 3 && strcmp(argv[1], "brinkmate") == 0)
        return read_problems(positions) && train_brinkmate_networks(positions, number, stdout);
    if (argc == 4 && strcmp(argv[1], "parameters") == 0)
        return read_problems(positions) &&
               fit_parameters((int)number, (int)strtol(argv[3], NULL, 10), positions->items,
                              positions->count, stdout);
    fputs("usage: train endgames GAMES\n"
          "       train mate|brinkmate LINES < ENDGAMES\n"
          "       train parameters NUMBER ROUNDS < PROBLEMS\n",
          stderr);
    return false;
}

int main(int argc, char **argv) {
    Positions positions = {0};
    const bool done = run(&positions, argc, argv);
    free(positions.items);
    return done && fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
