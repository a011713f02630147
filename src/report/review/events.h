// What a review finds in a game.
#pragma once

#include "report/review/game_scan.h"

typedef enum {
    EVENT_MATE,
    EVENT_MISSED_MATE,
    EVENT_THREATMATE,
    EVENT_BRINKMATE,
    EVENT_MISSED_DEFENCE,
    // From here on, questions that the limits left open.
    OPEN_MATE,
    OPEN_MISSED_MATE,
    OPEN_THREATMATE,
    OPEN_BRINKMATE,
    OPEN_MISSED_DEFENCE,
} EventKind;

enum { SHOWN_DEFENCES = 3 };

typedef struct {
    EventKind kind;
    NodeId node;    // of the position in which the side is to move
    Position pos;   // there
    Move played;    // from there, or NO_MOVE
    Position start; // of the mate: after `played` and any pass, unless the mate is the side's own
    size_t first_move;
    int plies;   // of the mate's line; 0 if a limit came first
    int longest; // as in Solution
    bool shortest;
    int defence_count;
    Move defences[SHOWN_DEFENCES]; // some of the moves that meet the threat
} Event;

// Starts as {0}.
typedef struct {
    Event *events; // in the order of the game
    Move *moves;
    size_t count, capacity, move_count, move_capacity;
    uint64_t nodes;
    double seconds;
} Review;

Status review_game(Review *review, Context *context, const Problem *problem);
void review_free(Review *review);

static inline const Move *review_line(const Review *review, const Event *event) {
    return event->plies > 0 ? review->moves + event->first_move : NULL;
}
