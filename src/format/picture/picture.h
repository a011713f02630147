// The two formats that are pictures. Callers go through writer.h.
#pragma once

#include "rules/record.h"

// A whole SVG file of the record's start.
void svg_write(const Record *record, Buffer *out);

// A page of any number of records; `index` counts from 0.
void html_begin(Buffer *out);
void html_add(const Record *record, long index, Buffer *out);
void html_end(Buffer *out);
