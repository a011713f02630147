#include "cli/progress_line.h"

#include "base/file.h"
#include "format/text/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { BAR_CELLS = 20, MAX_LINE = 240 };
static const double QUIET_SECONDS = 0.25;

static bool is_drawn;

bool progress_line_is_visible(void) {
    const char *terminal = getenv("TERM");
    return !(terminal && strcmp(terminal, "dumb") == 0) && isatty(STDERR_FILENO);
}

void progress_line_show(const char *text) {
    if (!progress_line_is_visible())
        return;
    // A line that wrapped could not be drawn over.
    struct winsize window = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    const int width = MIN(window.ws_col > 0 ? window.ws_col - 1 : 79, 2 * MAX_LINE / 3);
    char line[MAX_LINE + 8];
    const int length =
        snprintf(line, sizeof line, "\r%.*s\033[K", (int)text_fitting(text, width), text);
    is_drawn = write_fully(STDERR_FILENO, line, MIN((size_t)length, sizeof line - 1));
}

void progress_line_erase(void) {
    if (is_drawn)
        write_fully(STDERR_FILENO, "\r\033[K", 4);
    is_drawn = false;
}

void progress_line_print(const Buffer *text) {
    if (text->length == 0)
        return;
    progress_line_erase();
    write_fully(STDERR_FILENO, text->data, text->length);
}

void progress_line_show_search(const Progress *progress) {
    if (progress->seconds < QUIET_SECONDS)
        return;
    char best[64] = "";
    if (progress->plies >= 0)
        snprintf(best, sizeof best, _(", mate in %d so far"), progress->plies);
    const double nodes = (double)progress->nodes;
    char line[MAX_LINE];
    snprintf(line, sizeof line, _("%s, %s nodes (%s/s), table %d%%%s"),
             quantity_of_seconds(progress->seconds).text, quantity_of_count(nodes).text,
             quantity_of_count(nodes / progress->seconds).text, progress->hashfull / 10, best);
    progress_line_show(line);
}

void progress_line_show_batch(long done, double fraction, double rate, double seconds) {
    if (seconds < QUIET_SECONDS)
        return;
    char line[MAX_LINE];
    if (fraction < 0) {
        snprintf(line, sizeof line, _("%ld done in %s"), done, quantity_of_seconds(seconds).text);
    } else {
        char bar[BAR_CELLS + 1] = "";
        for (int i = 0; i < BAR_CELLS; i++)
            bar[i] = i < (int)(fraction * BAR_CELLS) ? '#' : '-';
        char estimate[64] = "";
        if (rate > 0)
            snprintf(estimate, sizeof estimate, _(", about %s left"),
                     quantity_of_seconds(MAX((1 - fraction) / rate, 1)).text);
        snprintf(line, sizeof line, _("[%s] %3d%%  %ld done in %s%s"), bar, (int)(100 * fraction),
                 done, quantity_of_seconds(seconds).text, estimate);
    }
    progress_line_show(line);
}
