// What a solver meets in a problem. It follows from the position and the line alone, so it is the
// same whatever the search does.
#pragma once

#include "rules/position.h"

typedef struct {
    int difficulty;
    int sacrifices;      // 捨て駒: checks that take nothing and are taken
    int captures;        // by the attacker
    bool hides_key;      // the first check is a sacrifice, or two others look more promising
    bool key_is_capture; // which composers frown on
} LineTraits;

LineTraits line_traits_of(const Position *pos, Color attacker, const Move *line, int plies);
