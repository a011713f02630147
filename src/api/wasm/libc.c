// What the sources expect of the C library, and Emscripten's does not give unasked.

#include <locale.h>
#include <stdlib.h>

// For utf8proc.h. The C library is the module's own, so no other code sees this.
__attribute__((constructor)) static void use_utf8(void) {
    (void)setlocale(LC_CTYPE, "C.UTF-8");
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
void *reallocarray(void *items, size_t count, size_t size) {
    size_t bytes = 0;
    return __builtin_mul_overflow(count, size, &bytes) ? NULL : realloc(items, bytes);
}
