// A position with the line that it is meant to have (作意). Playing that line and counting its
// style take a hundredth of the time of an audit, so sketches are sifted first, and few are vetted.
#pragma once

#include "analysis/compose/vetting.h"
#include "base/random.h"

typedef struct {
    Position pos;
    int plies;
    Move line[MAX_DRAFT_PLIES];
    int score; // what the draft would have, tries and blemishes aside
} Sketch;

enum { TRIED_SLOTS = 4096, SETBACK_SLOTS = 4096 };

// One attempt at a problem. Starts with the first four, and the rest 0.
typedef struct {
    Vetter *vetter;
    int goal; // plies
    Random random;
    StyleFeature theme;
    uint64_t tried[TRIED_SLOTS];     // the keys of positions that were vetted lately
    uint8_t setbacks[SETBACK_SLOTS]; // by check: the audits in which it cooked or stayed open
} Attempt;

// Up to this length a new problem may have no blemish.
enum { FLAWLESS_PLIES = 11 };

Sketch sketch_of(const Attempt *attempt, const Draft *draft);

// Fits the line to a position that has changed, by its squares, and sets the score. False if it
// no longer uses up the hand and leaves the king without a move or a capture.
bool sketch_replay(const Attempt *attempt, Sketch *sketch);

// Screens the sketch, adding pieces against escapes, cooks and blemishes while its score stays at
// `least_score` or more. The draft is as long, but may have another line.
bool sketch_realise(Attempt *attempt, Sketch sketch, int least_score, Draft *draft);

// Completes the audit of a draft that was screened. False, with the draft as it was, if it fails.
bool draft_confirm(Attempt *attempt, Draft *draft);

// Is it as sound as the attempt must be?
bool draft_is_clean(const Attempt *attempt, const Draft *draft);

// The draft's appeal to this attempt, tries aside.
int draft_score(const Attempt *attempt, const Draft *draft);

// What the tempting tries beside `key` add, at the attempt's full length. This takes searches.
int score_of_tries(const Attempt *attempt, const Position *pos, Move key, int plies);

// The draft's appeal with its tries.
int draft_full_score(const Attempt *attempt, const Draft *draft);
