// The trainer of the search's networks and parameters. Each command writes to standard output.
#include "base/buffer.h"
#include "format/reader.h"
#include "rules/setup.h"
#include "tools/train/parameter_fit.h"
#include "tools/train/sample.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool fit_standard_input(void) {
    Sample *samples = NULL;
    size_t capacity = 0;
    size_t count = 0;
    while (ARRAY_RESERVE(samples, capacity, count + 1) &&
           fread(&samples[count], sizeof *samples, 1, stdin) == 1)
        count++;
    const bool fitted = feof(stdin) && count >= 100 && fit_networks(samples, count, stdout);
    free(samples);
    return fitted;
}

typedef struct {
    Position *items;
    size_t count, capacity;
} Problems;

static bool add_problem(Problems *problems, const Record *record, Error *error) {
    if (!position_check_problem(&record->start, position_default_attacker(&record->start), error)) {
        error->line = record->line;
        return false;
    }
    if (!ARRAY_RESERVE(problems->items, problems->capacity, problems->count + 1))
        return error_out_of_memory(error);
    problems->items[problems->count++] = record->start;
    return true;
}

static bool fit_parameters_on_input(int number, int rounds) {
    Problems problems = {0};
    Record record = {0};
    Error error = {0};
    Reader *reader = reader_open(STDIN_FILENO, &(ReadOptions){0}, &error);
    ReadStatus status = READ_ERROR;
    while (reader && (status = reader_next(reader, &record, &error)) == READ_RECORD &&
           add_problem(&problems, &record, &error))
        ;
    if (status != READ_END)
        fprintf(stderr, "line %ld: %s\n", error.line, error.message);
    const bool fitted = status == READ_END &&
                        fit_parameters(number, rounds, problems.items, problems.count, stdout);
    free(problems.items);
    record_free(&record);
    reader_close(reader);
    return fitted;
}

int main(int argc, char **argv) {
    bool done = false;
    if (argc == 4 && strcmp(argv[1], "label") == 0)
        done = label_samples(strtol(argv[2], NULL, 10), strtoull(argv[3], NULL, 10), stdout);
    else if (argc == 2 && strcmp(argv[1], "fit") == 0)
        done = fit_standard_input();
    else if (argc == 4 && strcmp(argv[1], "parameters") == 0)
        done =
            fit_parameters_on_input((int)strtol(argv[2], NULL, 10), (int)strtol(argv[3], NULL, 10));
    else
        fputs("usage: train label COUNT SEED > SAMPLES, then train fit < SAMPLES\n"
              "       train parameters NUMBER ROUNDS < PROBLEMS\n",
              stderr);
    return done && fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
