// As much of utf8proc's interface as format/text/text.c uses.
#pragma once

#include "api/wasm/host.h"

#include <stdlib.h>

typedef long utf8proc_ssize_t;
enum { UTF8PROC_DECOMPOSE = 1, UTF8PROC_COMPAT = 2 };

static inline long utf8proc_iterate(const uint8_t *text, long length, int32_t *code) {
    return mbtowc((wchar_t *)code, (const char *)text, (size_t)length);
}

static inline long utf8proc_encode_char(int32_t code, uint8_t *out) {
    const int length = wctomb((char *)out, (wchar_t)code);
    return MAX(length, 0);
}

// Always NFKD. A count of 2 stands for any decomposition into several, and they are not given.
static inline long utf8proc_decompose_char(int32_t code, int32_t *parts, long room, int options,
                                           const int *boundary) {
    (void)room, (void)options, (void)boundary;
    parts[0] = host_decompose(code);
    return parts[0] < 0 ? 2 : 1;
}
