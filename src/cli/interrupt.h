// Ctrl-C and SIGTERM, turned into a flag that searches and batches watch.
#pragma once

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

// From now on the first SIGINT, SIGTERM or SIGHUP sets the flag and breaks off a blocking read;
// one that comes a second or more later, with the flag still set, ends the process.
void interrupt_catch(void);

// For Limits.stop.
const atomic_bool *interrupt_flag(void);

bool interrupt_requested(void);

// Sets the flag without a signal, to end work whose results can no longer be written.
void interrupt_request(void);

// The signal that set the flag, or 0.
int interrupt_signal(void);

void interrupt_clear(void);

// Starts a thread that takes no signals, so that they wake the main one.
bool interrupt_start_thread(pthread_t *thread, void *(*run)(void *), void *argument);
