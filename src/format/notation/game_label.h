// A game's name with any changes to its rules, as a record states them: "56shogi zone=1
// try-rule=on".
#pragma once

#include "rules/rules.h"

typedef struct {
    char text[64];
} GameLabel;

GameLabel game_label(const Game *game);

// Would the size of its board alone give other rules?
bool game_needs_naming(const Game *game);

// By any of its names, folded; NULL if there is none.
const Game *game_called(const char *name);

// NULL unless the whole text is a label.
const Game *game_label_parse(const char *text, RuleSettings *settings);
