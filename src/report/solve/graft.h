// Putting a tree into a record, for a kifu.
#pragma once

#include "analysis/tree/tree.h"

// Adds the tree's moves under `node`, which must have the tree's start position, with the notes as
// comments. Moves that are there already keep their place.
void tree_graft(const Tree *tree, Record *record, NodeId node);
