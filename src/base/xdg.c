#include "base/xdg.h"

#include "base/buffer.h"
#include "base/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const struct {
    const char *variable, *under_home;
} BASES[] = {
    [XDG_DATA] = {"XDG_DATA_HOME", ".local/share"},
    [XDG_STATE] = {"XDG_STATE_HOME", ".local/state"},
    [XDG_CACHE] = {"XDG_CACHE_HOME", ".cache"},
};

char *xdg_path(XdgBase base, const char *name, Error *error) {
    const char *chosen = getenv(BASES[base].variable);
    const char *home = getenv("HOME");
    Buffer path = {0};
    if (chosen && chosen[0] == '/') // the specification says to ignore a relative path
        buffer_printf(&path, "%s/tsume/%s", chosen, name);
    else if (home && home[0])
        buffer_printf(&path, "%s/%s/tsume/%s", home, BASES[base].under_home, name);
    else
        error_set(error, "neither HOME nor %s names a directory", BASES[base].variable);
    if (path.failed) {
        buffer_free(&path);
        error_out_of_memory(error);
    }
    return path.data;
}

bool xdg_make_parents(const char *path, Error *error) {
    char *parent = strdup(path);
    if (!parent)
        return error_out_of_memory(error);
    bool made = true;
    for (char *slash = strchr(parent, '/'); slash && made; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (slash > parent && mkdir(parent, 0700) != 0 && errno != EEXIST)
            made = error_from_errno(error, "cannot create %s", parent);
        *slash = '/';
    }
    free(parent);
    return made;
}
