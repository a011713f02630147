// A change of one piece, in words and as JSON.
#pragma once

#include "analysis/piece_change.h"
#include "format/notation/notation.h"

// "▽歩 added on ３四".
void piece_change_add_text(const Rules *rules, PieceChange change, Notation notation, Buffer *out);

// An array of objects.
void piece_changes_add_json(const Rules *rules, const char *key, const PieceChange *changes,
                            int count, Buffer *out);
