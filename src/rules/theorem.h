// What a proof claims, and the versions of its format.
#pragma once

#include "rules/position.h"

#define PROOF_MAGIC "tsume-proof"
enum { PROOF_VERSION = 1, BRINKMATE_PROOF_VERSION = 2, NO_BOUND = 1000000000 };

// What a valid proof shows.
typedef struct {
    Position pos;
    Color attacker;
    bool mate;
    bool brinkmate; // then `mate` is set too, and `plies` run to the brinkmate
    int plies; // counted strictly: a mate within this many, or none within this many or NO_BOUND
    int nodes;
} Theorem;
