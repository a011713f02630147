// The named starts (手合割).
#pragma once

#include "rules/position.h"

typedef struct {
    const char *name;    // as in KIF, without its last ち
    const char *preset;  // as in JKF
    const char *removed; // gote's missing pieces, as the file and rank of each
} Handicap;

// NULL if there is none.
const Handicap *handicap_named(const char *folded_name);
const Handicap *handicap_of_preset(const char *preset);

// The named start of shogi that the position is, or NULL.
const Handicap *handicap_of(const Position *pos);

// The even game (平手) is any game's own start; the others are shogi's only.
bool handicap_position(const Handicap *handicap, const Rules *rules, Position *pos, Error *error);
