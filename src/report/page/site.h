// The operations that only the site calls, through the library; src/web/engine.js has their types.
// They keep no state: each is given the record as text, and --moves leads from its start to a node.
#pragma once

#include "report/operation.h"

// NULL if there is none.
const Operation *site_operation_named(const char *name);
