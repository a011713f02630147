// A failure, worded for the user. The library reports errors this way and never prints.
#pragma once

#include "base/common.h"

typedef struct {
    long line; // of the input, counted from 1; 0 if the failure has none
    char message[400];
} Error;

// Both return false, so that a caller can `return error_set(...)`.
bool error_set(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);
bool error_out_of_memory(Error *error);
