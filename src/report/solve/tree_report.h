// A tree of variations, and the answer to a try, as text and as JSON.
#pragma once

#include "analysis/tree/tree.h"
#include "format/notation/notation.h"

// Numbered lines, each variation indented under the line that it leaves. `previous` is the move
// that led to the tree's start, or NO_MOVE.
void tree_add_text(const Tree *tree, Move previous, Notation notation, Buffer *out);

// The field `tree` of an open row.
void tree_add_json(const Tree *tree, Buffer *out);

// For a tree with tried moves: what becomes of them. As text, or as the field `try`.
void try_add_text(const Tree *tree, Move previous, Notation notation, Buffer *out);
void try_add_json(const Tree *tree, Buffer *out);
