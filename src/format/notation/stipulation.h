// What a source says of the kind of its problem, in a header, a caption or a comment on the start.
#pragma once

#include "rules/record.h"

#define HELPMATE_TERM "協力詰"

typedef struct {
    bool is_helpmate;       // 協力詰 5手
    bool mentions_helpmate; // if only in passing: 協力詰の作家
    bool defender_starts;   // 受先, or an even length
    int plies;              // as given after the term, or STATED_NOTHING
    const char *other_rule; // a further fairy condition before the term, as in 安南協力詰, or NULL
} Stipulation;

Stipulation stipulation_of(const Record *record);

// Refuses a helpmate, for a command that would take it for an ordinary problem.
bool record_check_ordinary(const Record *record, Error *error);

// Who attacks in a helpmate: the side to move, unless only it has a king, or both have and the
// defender starts.
Color helpmate_attacker(const Position *pos, bool defender_starts);

// Adds a header that says 協力詰, unless the record does already.
void record_state_helpmate(Record *record);
