#include "analysis/compose/grow.h"

#include "analysis/compose/appeal.h"
#include "analysis/compose/mutation.h"
#include "analysis/compose/polish.h"
#include "rules/movegen.h"
#include "rules/setup.h"

#include <limits.h>
#include <string.h>

enum {
    POOL = 96,
    FIRST_DRAFTS = 3,
    ROUNDS = 60,      // for each ply of the problem, before the attempt is given up
    ROUND_TRIES = 30, // on one draft, before the choice of draft is made again
    // The most sketches of which one is vetted:
    MATE_SKETCHES = 30,
    LONGER_SKETCHES = 8,
    // In points of appeal:
    MENDING_COST = 22, // the most that the pieces which make a sketch sound may cost
    ROUND_COST = 3,
    PLY_WORTH = 4,
    LONG_PLY_WORTH = 6, // beyond FLAWLESS_PLIES, where progress is harder to come by
    // In trials without a gain:
    DRAFT_POLISH = 12,
    FINAL_POLISH_PER_PLY = 100,
    MAX_FINAL_POLISH = 300,
};

typedef struct {
    Draft draft;
    int priority;
    int rounds;
} PoolEntry;

typedef struct {
    Attempt attempt;
    const Rules *rules;
    PoolEntry entries[POOL];
    int count;
    int reached; // the plies of the longest sound draft so far
    int stalled; // rounds since that was reached
} DraftPool;

// Takes back a reply and a check.
static bool sketch_longer(Attempt *attempt, const Draft *draft, Sketch *sketch) {
    Random *random = &attempt->random;
    sketch->pos = draft->pos;
    sketch->plies = draft->plies + 2;
    memcpy(sketch->line + 2, draft->line, (size_t)draft->plies * sizeof(Move));
    return (random_below(random, 4) > 0 || mutate_any(random, &sketch->pos)) &&
           mutate_retract(random, &sketch->pos, &sketch->line[1]) &&
           mutate_retract(random, &sketch->pos, &sketch->line[0]) && sketch_replay(attempt, sketch);
}

static bool sketch_mate(DraftPool *pool, Sketch *sketch) {
    Random *random = &pool->attempt.random;
    sketch->plies = 1;
    return random_checkmate(random, pool->rules, &sketch->pos) &&
           mutate_retract(random, &sketch->pos, &sketch->line[0]) &&
           sketch_replay(&pool->attempt, sketch);
}

// Vets the best of a few sketches that are two plies longer than `draft`, or with none, of one ply.
static bool propose_longer(DraftPool *pool, const Draft *draft, Draft *next) {
    Attempt *attempt = &pool->attempt;
    Sketch best = {.score = INT_MIN}, sketch;
    for (int i = random_below(&attempt->random, draft ? LONGER_SKETCHES : MATE_SKETCHES); i >= 0;
         i--)
        if ((draft ? sketch_longer(attempt, draft, &sketch) : sketch_mate(pool, &sketch)) &&
            sketch.score > best.score)
            best = sketch;
    return best.plies > 0 && sketch_realise(attempt, best, best.score - MENDING_COST, next);
}

// The result is mostly only as long as `draft`, but gives later tries new ground.
static bool propose_variant(DraftPool *pool, const Draft *draft, Draft *next) {
    Attempt *attempt = &pool->attempt;
    Position pos = draft->pos;
    for (int changes = 1 + random_below(&attempt->random, 2); changes > 0; changes--)
        if (!mutate_any(&attempt->random, &pos))
            return false;
    // With few pieces a small change can add many plies, and they are cheap to search.
    const int most = has_few_pieces(pool->rules) ? attempt->goal : draft->plies + 4;
    return vetter_screens(attempt->vetter, &pos, draft->plies, MIN(most, attempt->goal), next) &&
           draft_is_clean(attempt, next);
}

// In points of appeal. A position with many checks is hard to keep sound as it grows.
static int priority_of(const DraftPool *pool, const Draft *draft) {
    const Attempt *attempt = &pool->attempt;
    const int ply_worth = attempt->goal <= FLAWLESS_PLIES ? PLY_WORTH : LONG_PLY_WORTH;
    const int risk = draft->plies < attempt->goal ? draft->style.counts[STYLE_FIRST_CHECKS] / 2 : 0;
    return ply_worth * draft->plies + draft_full_score(attempt, draft) - risk;
}

// Adds the draft to the pool, unless it is there, if need be in place of the least promising.
static void pool_add(DraftPool *pool, const Draft *draft, int priority) {
    if (draft->plies == pool->attempt.goal && !has_few_pieces(pool->rules) &&
        style_is_plain(&draft->style, draft->plies))
        return;
    PoolEntry *worst = pool->entries;
    for (PoolEntry *entry = pool->entries; entry < pool->entries + pool->count; entry++) {
        if (position_equal(&entry->draft.pos, &draft->pos))
            return;
        worst = entry->priority < worst->priority ? entry : worst;
    }
    *(pool->count < POOL ? &pool->entries[pool->count++] : worst) =
        (PoolEntry){*draft, priority, 0};
}

static PoolEntry *most_promising(DraftPool *pool) {
    PoolEntry *best = pool->entries;
    for (PoolEntry *entry = pool->entries; entry < pool->entries + pool->count; entry++)
        best = entry->priority > best->priority ? entry : best;
    return best;
}

static void propose_from(DraftPool *pool, PoolEntry entry) {
    const bool is_cramped = has_few_pieces(pool->rules);
    for (int i = 0; i < ROUND_TRIES; i++) {
        Draft next;
        const bool varies = is_cramped ? i % 3 > 0 : entry.rounds > 2 && i % 6 == 0;
        if (!(varies ? propose_variant : propose_longer)(pool, &entry.draft, &next))
            continue;
        // A sidestep inherits the failures, or a dead end would be explored for ever.
        const int priority = priority_of(pool, &next);
        const int gain = priority - priority_of(pool, &entry.draft);
        pool_add(pool, &next,
                 next.plies > entry.draft.plies ? priority : entry.priority + MIN(gain, 0) - 1);
    }
}

// Counts a round on a draft of so many plies. Most drafts that can grow do so soon, so a fresh
// start does better than persistence; but the more there is to lose, the longer it waits.
static bool is_stalled(DraftPool *pool, int plies) {
    if (plies > pool->reached) {
        pool->reached = plies;
        pool->stalled = 0;
    }
    return ++pool->stalled > (pool->reached + 1) * (pool->attempt.goal + 2);
}

static bool finish(Attempt *attempt, Draft *problem) {
    const int patience = MIN(FINAL_POLISH_PER_PLY * problem->plies, MAX_FINAL_POLISH);
    draft_polish(attempt, problem, has_few_pieces(problem->pos.rules) ? DRAFT_POLISH : patience);
    return vetter_remove_idle(attempt->vetter, problem) && draft_is_clean(attempt, problem);
}

bool problem_grow(Vetter *vetter, const Rules *rules, int plies, uint64_t seed, Draft *problem) {
    DraftPool pool = {{vetter, plies, .random = {seed}}, rules};
    Attempt *attempt = &pool.attempt;
    attempt->theme = random_theme(&attempt->random);
    solver_forget(vetter->solver);
    // With few pieces a pool soon holds all that lies near, and a fresh start does better.
    const int rounds = plies * (has_few_pieces(rules) ? ROUNDS / 4 : ROUNDS);
    for (int round = 0; round < rounds && !vetter_is_stopped(vetter); round++) {
        if (pool.count < FIRST_DRAFTS) {
            if (propose_longer(&pool, NULL, problem))
                pool_add(&pool, problem, priority_of(&pool, problem));
            continue;
        }
        PoolEntry *entry = most_promising(&pool);
        const bool is_sound = draft_confirm(attempt, &entry->draft);
        if (!is_sound || entry->draft.plies == plies) {
            *problem = entry->draft;
            if (is_sound && finish(attempt, problem))
                return true;
            *entry = pool.entries[--pool.count];
            continue;
        }
        if (is_stalled(&pool, entry->draft.plies))
            return false;
        if (entry->rounds++ == 0) {
            entry->priority -= priority_of(&pool, &entry->draft);
            draft_polish(attempt, &entry->draft, DRAFT_POLISH);
            entry->priority += priority_of(&pool, &entry->draft);
        }
        entry->priority -= ROUND_COST;
        propose_from(&pool, *entry);
    }
    return false;
}
