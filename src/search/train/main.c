// The trainer of the search's estimates and styles. Each command writes to standard output.
#include "base/buffer.h"
#include "search/train/sample.h"
#include "search/train/style_fit.h"

#include <stdlib.h>
#include <string.h>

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

int main(int argc, char **argv) {
    bool done = false;
    if (argc == 4 && strcmp(argv[1], "label") == 0)
        done = label_samples(strtol(argv[2], NULL, 10), strtoull(argv[3], NULL, 10), stdout);
    else if (argc == 2 && strcmp(argv[1], "fit") == 0)
        done = fit_standard_input();
    else if (argc == 4 && strcmp(argv[1], "style") == 0)
        done = fit_style((int)strtol(argv[2], NULL, 10), (int)strtol(argv[3], NULL, 10), stdin,
                         stdout);
    else
        fputs("usage: train label COUNT SEED > SAMPLES, then train fit < SAMPLES\n"
              "       train style NUMBER ROUNDS < SFENS\n",
              stderr);
    return done && fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
