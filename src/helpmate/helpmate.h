// Helpmates (協力詰): both sides work together to mate the defender in the fewest plies, and the
// attacker checks at every move. It is a search for shortest paths.
#pragma once

#include "helpmate/request.h"

typedef struct Helpmate {
    Verdict verdict;
    bool within;        // a no-mate that holds only within `max_plies`
    int plies;          // of the shortest mates; else the most within which there is none, or -1
    uint64_t solutions; // how many shortest mates there are
    int line_count;
    Move *lines; // the first solutions, in an order that depends on the position alone
    StopReason limit;
    Progress used;
} Helpmate;

// The position must be valid and have the defender's king. A defender to move (受先) need not be in
// check.
Helpmate helpmate_solve(const Position *pos, Color attacker, const HelpmateRequest *request);
void helpmate_free(Helpmate *helpmate);

static inline Move *helpmate_line(const Helpmate *helpmate, int index) {
    return helpmate->lines + (size_t)index * (size_t)helpmate->plies;
}
