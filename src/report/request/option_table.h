// The one table of options. To add one: an OptionId and a field in options.h, a row in
// option_table.c, and a case in tests/cli/options_test.py.
#pragma once

#include "report/request/options.h"

// The one of `taken` that is spelled so, dashes included; else OPT_END, with the reason.
OptionId option_find(const OptionId *taken, const char *word, Error *error);

// One option's value, which is NULL for a flag: as a setting, or as given with this very command.
bool option_set(Options *options, OptionId id, const char *value, Error *error);
bool option_set_typed(Options *options, OptionId id, const char *value, Error *error);

// `list` may be NULL.
bool option_is_among(OptionId id, const OptionId *list);

// Refuses the first of `ids` that was typed, as "--NAME " and the reason, which is marked with
// N_().
bool options_refuse(const Options *options, const OptionId *ids, const char *reason, Error *error);

// Is it given, and does it change what is said of a position?
bool option_shapes_answer(const Options *options, OptionId id);

const char *option_name(OptionId id);  // without the dashes
const char *option_value(OptionId id); // "N", "a|b" for a choice, or NULL for a flag
const char *option_summary(OptionId id);
