// A row of the option table, and the readers of each kind of value.
#pragma once

#include "report/request/options.h"

enum { MIN_MEMORY_MIB = 8, MAX_MEMORY_MIB = 1 << 24 };

typedef struct Option Option;
typedef bool OptionReader(const Option *option, const char *value, Options *options, Error *error);

struct Option {
    const char *name, *value, *summary;
    OptionReader *read;
    size_t offset; // of the field in Options
    uint64_t least, most;
    const char *alias; // another spelling, with its dashes
    const char *usual; // a value that is the same as not giving the option

    // An option with neither of these changes the answer, so a row's `command` names it.
    bool incidental;   // may differ when a batch is resumed
    bool shows_in_row; // all that it does is seen in a row's `id`, `game`, `sfen` and `rules`
};

OptionReader read_flag;    // bool
OptionReader read_text;    // const char *
OptionReader read_choice;  // an enum, in the order of the row's "a|b|c"
OptionReader read_integer; // int
OptionReader read_count;   // uint64_t
OptionReader read_seconds; // double
OptionReader read_ply, read_sfen, read_game, read_format, read_shard, read_plies;

// A whole number, in either width, from `least` to `most`. The error begins with `what`.
bool number_parse(const char *what, const char *text, uint64_t least, uint64_t most,
                  uint64_t *number, Error *error);
