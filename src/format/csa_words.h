// The codes for pieces, endings and headers that CSA defines and JKF borrows.
#pragma once

#include "rules/record.h"

const char *csa_piece_code(Kind kind);

// Looks at the first two bytes. NO_KIND if they are no code.
Kind csa_piece_kind(const char *code);

// Without the %. NULL if CSA has no such ending.
const char *csa_ending_code(Ending ending, Color mover);
Ending csa_ending_of(const char *code, Color mover);

// $EVENT is KIF's 棋戦. Each returns its argument if there is no counterpart.
const char *csa_header_key(const char *kif_key);
const char *kif_header_key(const char *csa_key);
