// Whose are the hands among the lines of one record. Every line that may give one is used or is an
// error, unless both hands have lines of their own.
#pragma once

#include "format/diagram/hand_line.h"
#include "format/kif/kif_layout.h"

typedef enum { HAND_UNSAID, HAND_BLANK, HAND_REST, HAND_LISTED } HandStatement;

typedef struct {
    HandStatement statement;
    HandCertainty certainty;
    size_t index; // of its line
    char pieces[4 * MAX_CAPTION_BYTES];
} GivenHand;

typedef struct {
    GivenHand of[2];
    Color attacker;
} BoardHands;

// `turn` may be NO_COLOR. A board that `is_turned` is seen from gote's side.
bool board_hands_find(const KifLayout *layout, int turn, bool is_turned, BoardHands *hands);

// Does that line give one of them?
bool board_hands_use(const BoardHands *hands, size_t index);

// Once the game is known.
bool board_hands_read(const KifLayout *layout, const BoardHands *hands, Position *pos,
                      StartFacts *facts);

// For a record that has no board to go with a hand.
bool refuse_hands(const KifLayout *layout);
