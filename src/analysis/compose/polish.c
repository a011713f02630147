#include "analysis/compose/polish.h"

#include "analysis/compose/appeal.h"
#include "analysis/compose/mutation.h"

enum {
    SKETCHES_A_TRIAL = 40,
    MAX_CHANGES = 3,
    SLACK = 6, // a step may lose so many points, to get off a small hill
};

static bool sketch_change(Attempt *attempt, const Draft *draft, int least_score, Sketch *sketch) {
    const Sketch original = sketch_of(attempt, draft);
    for (int i = 0; i < SKETCHES_A_TRIAL; i++) {
        *sketch = original;
        for (int changes = random_below(&attempt->random, MAX_CHANGES); changes >= 0; changes--)
            mutate_any(&attempt->random, &sketch->pos);
        if (sketch_replay(attempt, sketch) && sketch->score >= least_score)
            return true;
    }
    return false;
}

void draft_polish(Attempt *attempt, Draft *draft, int patience) {
    Draft current = *draft;
    int best = draft_full_score(attempt, draft);
    for (int trial = 0; trial < patience && !vetter_is_stopped(attempt->vetter); trial++) {
        const int least_score =
            draft_score(attempt, draft) - random_below(&attempt->random, SLACK + 1);
        Sketch sketch;
        Draft changed;
        if (!sketch_change(attempt, &current, least_score, &sketch))
            continue;
        // Tries are cheaper to count than a sketch is to vet.
        const int hope =
            sketch.score + score_of_tries(attempt, &sketch.pos, sketch.line[0], sketch.plies);
        if (hope < best - SLACK || !sketch_realise(attempt, sketch, least_score, &changed))
            continue;
        const int points = score_of_tries(attempt, &changed.pos, changed.line[0], changed.plies);
        if (draft_score(attempt, &changed) + points > best && !draft_confirm(attempt, &changed))
            continue;
        const int score = draft_score(attempt, &changed) + points;
        if (score >= best - SLACK)
            current = changed;
        if (score > best) {
            best = score;
            trial = -1;
            *draft = changed;
        }
    }
}
