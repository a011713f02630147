// The formats and their names.
#pragma once

#include "base/common.h"

typedef enum {
    FORMAT_DIAGRAM,
    FORMAT_BOD,
    FORMAT_SFEN,
    FORMAT_USI,
    FORMAT_KIF, // written in CP932
    FORMAT_KIFU,
    FORMAT_KI2, // written in CP932
    FORMAT_KI2U,
    FORMAT_CSA,  // V2.2
    FORMAT_CSA3, // V3.0
    FORMAT_JKF,
    FORMAT_SVG,
    FORMAT_HTML,
    FORMAT_COUNT
} Format;

const char *format_name(Format format);

// Without the dot.
const char *format_extension(Format format);

// Both are false if there is no such format. Case does not matter.
bool format_named(const char *name, Format *format);
bool format_of_path(const char *path, Format *format);

// False for those that show one position only.
bool format_holds_moves(Format format);
