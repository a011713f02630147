// The options that `set` keeps for the whole session.
#pragma once

#include "report/request/options.h"

// Ends with OPT_END.
extern const OptionId SETTINGS[];

// OPT_END if there is no such setting.
OptionId setting_named(const char *name);

// Who wants Latin letters on the board wants them in moves too, unless a notation is chosen.
void settings_harmonize(Options *settings);
