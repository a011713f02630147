// CSA's players and $ lines, and the KIF headers that they stand for.
#pragma once

#include "format/stream/builder.h"
#include "format/stream/printers.h"

typedef enum { CSA_V2_2, CSA_V3_0 } CsaVersion;

// The header that `$KEY:value` stands for: $EVENT is 棋戦, and an unknown key is itself.
bool csa_header_read(Builder *builder, const char *key, const char *value, CsaVersion version);

// A header that the version has no line for, or none that can hold its value, keeps its KIF name.
void csa_headers_print(Printer *printer, CsaVersion version);
