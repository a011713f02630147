#include "terminal/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

static const int CAUGHT[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH};
static struct sigaction previous[COUNT_OF(CAUGHT)];

// A pipe wakes the reader whichever thread the signal goes to.
static int noted[2] = {-1, -1};

static void note(int number) {
    const int saved = errno;
    const unsigned char byte = (unsigned char)number;
    // A full pipe wakes the reader anyway.
    const ssize_t written __attribute__((unused)) = write(noted[1], &byte, 1);
    errno = saved;
}

bool signals_open(void) {
    return pipe2(noted, O_CLOEXEC | O_NONBLOCK) == 0;
}

void signals_close(void) {
    for (int i = 0; i < 2; i++) {
        close(noted[i]);
        noted[i] = -1;
    }
}

void signals_catch(void) {
    const struct sigaction action = {.sa_handler = note, .sa_flags = SA_RESTART};
    for (int i = 0; i < COUNT_OF(CAUGHT); i++)
        sigaction(CAUGHT[i], &action, &previous[i]);
}

void signals_release(void) {
    for (int i = 0; i < COUNT_OF(CAUGHT); i++)
        sigaction(CAUGHT[i], &previous[i], NULL);
    for (int number = signals_take(); number != 0; number = signals_take())
        raise(number);
}

int signals_descriptor(void) {
    return noted[0];
}

int signals_take(void) {
    unsigned char byte = 0;
    return read(noted[0], &byte, 1) == 1 ? byte : 0;
}
