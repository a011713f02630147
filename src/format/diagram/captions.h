// The headers, titles and hints that stand round a board. All take folded text.
#pragma once

#include "format/notation/names.h"

// 第1問, No.12 and the like, which begin a problem; and ヒント and the like, which follow one.
bool line_is_numbered_title(const char *folded);
bool line_is_hint(const char *folded);

// The value of a folded header line with that key, or NULL.
const char *header_value(const char *folded, const char *key);

// The key of a folded header line, if it is one that KIF defines or names the game; else NULL.
const char *known_header_key(const char *folded);
