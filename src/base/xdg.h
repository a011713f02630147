// Where a user's files belong, by the XDG Base Directory Specification.
#pragma once

#include "base/error.h"

typedef enum { XDG_DATA, XDG_STATE, XDG_CACHE } XdgBase;

// The path of `name` in the base's "tsume" directory, for the caller to free. NULL, with the
// reason, if there is no home directory. Nothing is created.
char *xdg_path(XdgBase base, const char *name, Error *error);

// Creates the directories that lead to `path`, for the user alone.
bool xdg_make_parents(const char *path, Error *error);
