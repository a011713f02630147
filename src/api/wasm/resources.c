// base/resources.h for a module that has one thread, and no machine to ask.
#include "base/resources.h"

int resources_threads(int wanted) {
    (void)wanted;
    return 1;
}

size_t resources_default_memory(void) {
    return 512 * MIB;
}
