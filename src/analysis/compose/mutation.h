// Random changes to a position in which sente attacks, and gote holds every unused piece. Each is
// false, and leaves the position as it was, if it finds nothing valid to do.
#pragma once

#include "base/random.h"
#include "rules/position.h"

// Then the attacker's king has to help, and there is seldom a piece to add.
static inline bool has_few_pieces(const Rules *rules) {
    return hand_total(rules->full_set) <= 6;
}

// A checkmate of a few pieces, from nothing.
bool random_checkmate(Random *random, const Rules *rules, Position *pos);

// Takes back a move that could have led here (逆算), and gives it. Gote's was an answer to check.
bool mutate_retract(Random *random, Position *pos, Move *move);

// Adds a piece that keeps gote from using the square: one of its own on it, or a guard.
bool mutate_close_flight(Random *random, Position *pos, Square square);

// Adds a piece of gote's that covers the square or stands on it.
bool mutate_add_defender(Random *random, Position *pos, Square square);

// Removes, shifts or exchanges the piece on the square.
bool mutate_change_piece(Random *random, Position *pos, Square square);

// Adds, removes, shifts or exchanges a piece near the king or in sente's hand, or takes one of
// sente's into the hand.
bool mutate_any(Random *random, Position *pos);
