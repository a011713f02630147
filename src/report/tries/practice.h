// For a person who is solving a problem: hints, and a judgement of each move.
#pragma once

#include "report/length_text.h"
#include "report/tries/board_search.h"

// How many hints one position has had. Starts as {0}.
typedef struct {
    uint64_t position;
    int count;
} HintCount;

// Gives the next hint, each of which tells more than the last, or says that there is no mate.
Status practice_hint(const BoardSearch *search, HintCount *hints);

// The next hint toward `move`, which begins a mate or a brinkmate of that length.
void practice_give_hint(const BoardSearch *search, HintCount *hints, Move move, bool is_brinkmate,
                        LengthText length);

// Judges a legal move of the attacker's. STATUS_OK if it mates, and `result` then has the line with
// the best defence. `advice` is a sentence to follow a check that is not accepted.
Status practice_judge(const BoardSearch *search, Move move, const char *advice, MoveResult *result);
