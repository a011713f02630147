// How a command ended. The values are the program's exit statuses.
#pragma once

#include <stdbool.h>

typedef enum {
    STATUS_OK,
    STATUS_NEGATIVE, // no mate, not checkmate, unsound, a rejected proof
    STATUS_ERROR,    // bad usage or input
    STATUS_UNKNOWN,  // a limit left something undecided
} Status;

// An error outranks an unknown, which outranks a negative answer.
static inline Status status_worse(Status a, Status b) {
    if (a == STATUS_ERROR || b == STATUS_ERROR)
        return STATUS_ERROR;
    return a > b ? a : b;
}

static inline Status status_of(bool succeeded) {
    return succeeded ? STATUS_OK : STATUS_ERROR;
}
