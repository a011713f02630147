#include "cli/interrupt.h"

#include "base/parallel.h"

#include "base/common.h"

#include <signal.h>
#include <time.h>

static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};

static atomic_bool requested;
static atomic_int caught;
static atomic_llong caught_at_ms;

// `timeout` and terminals often send one signal twice, to the process and to its group, so only a
// later one counts as the user insisting.
static void on_signal(int number) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    const long long now_ms = now.tv_sec * 1000LL + now.tv_nsec / 1000000;
    if (!caught) {
        caught_at_ms = now_ms;
        caught = number;
        requested = true;
    } else if (now_ms - caught_at_ms >= 1000) {
        signal(number, SIG_DFL);
        raise(number);
    }
}

void interrupt_catch(void) {
    const struct sigaction action = {.sa_handler = on_signal};
    for (int i = 0; i < COUNT_OF(SIGNALS); i++) {
        struct sigaction old;
        // What nohup or a shell's background operation ignores stays ignored.
        if (sigaction(SIGNALS[i], &action, &old) == 0 && old.sa_handler == SIG_IGN)
            sigaction(SIGNALS[i], &old, NULL);
    }
}

const atomic_bool *interrupt_flag(void) {
    return &requested;
}

bool interrupt_requested(void) {
    return atomic_load_explicit(&requested, memory_order_relaxed);
}

void interrupt_request(void) {
    requested = true;
}

int interrupt_signal(void) {
    return caught;
}

void interrupt_clear(void) {
    caught = 0;
    requested = false;
}

bool interrupt_start_thread(pthread_t *thread, void *(*run)(void *), void *argument) {
    sigset_t blocked;
    sigset_t before;
    sigemptyset(&blocked);
    for (int i = 0; i < COUNT_OF(SIGNALS); i++)
        sigaddset(&blocked, SIGNALS[i]);
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    const bool started = thread_start(thread, run, argument);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}
