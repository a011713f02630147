// The answer that a source states for its problem.
#pragma once

#include "rules/record.h"

// As tables and headers give it (7, 7手詰, nomate, 不詰), else STATED_NOTHING.
int stated_plies_parse(const char *text);

// From the record's headers, else from a main line of checks that ends in 詰み or 不詰.
int stated_plies_of(const Record *record, Color attacker);

// The length in 3手必至 (or 必死), wherever it stands in the text; else STATED_NOTHING.
int stated_brinkmate_parse(const char *text);

// The same from any of the record's headers, its title among them.
int stated_brinkmate_plies(const Record *record);
