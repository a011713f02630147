// What nearly every file needs.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))

// For hot code: constant arguments then specialise the body, as a template's would.
#define FORCE_INLINE static inline __attribute__((always_inline))

// For hot code in a header that is called from many places: one copy spares the instruction cache.
#define ONE_COPY static __attribute__((noinline, unused))
