// Games as records hold them: the history of a line, and its result.
#pragma once

#include "play/game_history.h"
#include "rules/record.h"

// The game from the record's start to `node`. False if out of memory.
bool game_history_of_record(GameHistory *history, const Record *record, NodeId node);

// The result at `node`, whose history is given: by the rules, or else by the record's ending if
// that is a resignation or a valid declaration.
GameOutcome record_outcome(const Record *record, NodeId node, const GameHistory *history);

// How a record says that the game ended so, with `turn` to move.
Ending outcome_ending(GameOutcome outcome, Color turn);

typedef struct {
    char text[128];
} OutcomeText;

// "gote wins by mate (詰み)".
OutcomeText outcome_text(GameOutcome outcome);
