// A long work goes round the same sequence (趣向) again and again, with one far piece or the hand
// changed each time. A move that the line has played before has shown its worth, however wrong it
// looks, and the other checks beside it were tried on the last lap.
#pragma once

#include "search/history.h"

enum { LAP_PLIES = 4 }; // repeated in a row, before the line counts as being on a lap

// How often the path has this move after the same one, with the king on the same square.
FORCE_INLINE uint8_t *times_played(Searcher *searcher, const Frame *frame, Move move) {
    return &searcher->played[context_index(frame->context, move, PLAYED_BITS)];
}

FORCE_INLINE bool is_replay(Searcher *searcher, const Frame *frame, Move move) {
    return searcher->style->laps && *times_played(searcher, frame, move);
}

FORCE_INLINE void lap_descend(Searcher *searcher, Frame *frame, Move move) {
    if (searcher->style->laps)
        frame[1].replayed = (*times_played(searcher, frame, move))++ ? frame->replayed + 1 : 0;
}

FORCE_INLINE void lap_return(Searcher *searcher, const Frame *frame, Move move) {
    if (searcher->style->laps)
        --*times_played(searcher, frame, move);
}

// In place of the style's taste, which would otherwise be charged once for every lap.
FORCE_INLINE void lap_weigh(Searcher *searcher, Frame *frame, bool attacking) {
    const Laps *laps = searcher->style->laps;
    if (!laps)
        return;
    bool goes_on = false;
    for (int i = 0; i < frame->branch_count; i++)
        goes_on |= is_replay(searcher, frame, frame->branches[i].move);
    for (int i = 0; goes_on && i < frame->branch_count; i++) {
        Branch *branch = &frame->branches[i];
        if (is_replay(searcher, frame, branch->move))
            branch->weight = (uint8_t)(attacking ? laps->check : laps->reply);
        else if (attacking && frame->replayed >= LAP_PLIES)
            branch->weight = (uint8_t)MIN(branch->weight * laps->leaving / 16, UINT8_MAX);
    }
}
