// The codes for pieces and endings that CSA defines and JKF borrows.
#pragma once

#include "rules/record.h"

const char *csa_piece_code(Kind kind);

// Looks at the first two bytes. NO_KIND if they are no code.
Kind csa_piece_kind(const char *code);

// Without the %. NULL if CSA has no such ending.
const char *csa_ending_code(Ending ending, Color mover);
Ending csa_ending_of(const char *code, Color mover);
