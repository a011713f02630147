#include "analysis/compose/grow.h"

#include "analysis/compose/mutation.h"
#include "rules/movegen.h"
#include "rules/setup.h"

enum {
    POOL = 96,
    ROUND_TRIES = 12, // on one draft, before the choice of draft is made again
    ROUNDS = 150,     // for each ply of the problem, before the attempt is given up
    SHORT_PLIES = 9,  // up to which appeal comes before progress
    CHECKS = 4,       // taken back from one position
    MENDS = 2,
    MAX_DENIALS = 3,
    FIRST_DRAFTS = 3,
};

typedef struct {
    Draft draft;
    int priority;
    int rounds;
} PoolEntry;

typedef struct {
    Vetter *vetter;
    const Rules *rules;
    int goal; // plies
    Random random;
    PoolEntry entries[POOL];
    int count;
} DraftPool;

// A king's move, other than `reply`, that outlasts `plies`; or NO_MOVE.
static Move find_flight(DraftPool *pool, const Position *checked, Move reply, int plies) {
    Move moves[MAX_MOVES];
    const int count = legal_moves(checked, moves);
    for (int i = 0; i < count; i++) {
        if (moves[i] == reply || move_from(moves[i]) != checked->king[GOTE])
            continue;
        const Position after = position_after(checked, moves[i]);
        if (!vetter_mates_within(pool->vetter, &after, plies))
            return moves[i];
    }
    return NO_MOVE;
}

// Takes back a reply, and closes the flights that this opens.
static bool retract_reply(DraftPool *pool, Position *pos, int plies) {
    Move reply = NO_MOVE;
    if (!mutate_retract(&pool->random, pos, &reply))
        return false;
    for (int denials = 0;; denials++) {
        const Move flight = find_flight(pool, pos, reply, plies);
        if (flight == NO_MOVE)
            return vetter_mates_within(pool->vetter, pos, plies + 1) &&
                   !vetter_mates_within(pool->vetter, pos, plies - 1);
        if (denials == MAX_DENIALS || !mutate_close_flight(&pool->random, pos, move_to(flight)))
            return false;
    }
}

// If another check spoils the position, tries a defender against it.
static bool try_and_mend(DraftPool *pool, const Position *pos, int plies, Draft *next) {
    Vetter *vetter = pool->vetter;
    if (vetter_accepts(vetter, pos, plies, plies, next))
        return true;
    const Move rival = vetter->rival;
    for (int i = 0; i < MENDS && rival != NO_MOVE; i++) {
        Position mended = *pos;
        if (mutate_add_defender(&pool->random, &mended, move_to(rival)) &&
            vetter_accepts(vetter, &mended, plies, plies, next))
            return true;
    }
    return false;
}

static bool propose_longer(DraftPool *pool, const Draft *draft, Draft *next) {
    Position checked = draft->pos;
    if ((random_below(&pool->random, 4) == 0 && !mutate_any(&pool->random, &checked)) ||
        !retract_reply(pool, &checked, draft->plies))
        return false;
    Move tried[CHECKS];
    for (int i = 0; i < CHECKS; i++) {
        Position pos = checked;
        if (!mutate_retract(&pool->random, &pos, &tried[i]))
            return false;
        int first = 0;
        while (tried[first] != tried[i])
            first++;
        if (first == i && try_and_mend(pool, &pos, draft->plies + 2, next))
            return true;
    }
    return false;
}

static bool propose_first(DraftPool *pool, Draft *next) {
    Position pos;
    Move move = NO_MOVE;
    return random_checkmate(&pool->random, pool->rules, &pos) &&
           mutate_retract(&pool->random, &pos, &move) &&
           vetter_accepts(pool->vetter, &pos, 1, 1, next);
}

// The result is mostly only as long as `draft`, but gives later tries new ground.
static bool propose_variant(DraftPool *pool, const Draft *draft, Draft *next) {
    Position pos = draft->pos;
    for (int changes = 1 + random_below(&pool->random, 2); changes > 0; changes--)
        if (!mutate_any(&pool->random, &pos))
            return false;
    // With few pieces a small change can add many plies, and they are cheap to search.
    const int most = has_few_pieces(pool->rules) ? pool->goal : draft->plies + 4;
    return vetter_accepts(pool->vetter, &pos, draft->plies, MIN(most, pool->goal), next);
}

// In points of appeal, of which a round spent on the draft costs one. A position with many checks
// is hard to keep sound, and harder with every ply.
static int priority_of(const DraftPool *pool, const Draft *draft) {
    Move checks[MAX_MOVES];
    const int ply_worth = pool->goal <= SHORT_PLIES ? 2 : 5;
    return ply_worth * draft->plies + draft->appeal - legal_checks(&draft->pos, checks) / 2;
}

// Adds the draft to the pool, unless it is there, if need be in place of the least promising.
static void pool_add(DraftPool *pool, const Draft *draft, int priority) {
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
        const int gain = priority_of(pool, &next) - priority_of(pool, &entry.draft);
        pool_add(pool, &next,
                 next.plies > entry.draft.plies ? priority_of(pool, &next)
                                                : entry.priority + MIN(gain, 0) - 1);
    }
}

bool problem_grow(Vetter *vetter, const Rules *rules, int plies, uint64_t seed, Draft *problem) {
    DraftPool pool = {vetter, rules, plies, .random = {seed}};
    solver_forget(vetter->solver);
    // With few pieces a pool soon holds all that lies near, and a fresh start does better.
    const int rounds = plies * (has_few_pieces(rules) ? ROUNDS / 10 : ROUNDS);
    for (int round = 0; round < rounds && !vetter_is_stopped(vetter); round++) {
        if (pool.count < FIRST_DRAFTS) {
            if (propose_first(&pool, problem))
                pool_add(&pool, problem, priority_of(&pool, problem));
            continue;
        }
        PoolEntry *entry = most_promising(&pool);
        if (entry->rounds++ == 0)
            vetter_remove_pieces(vetter, &entry->draft);
        entry->priority--;
        if (entry->draft.plies < plies) {
            propose_from(&pool, *entry);
            continue;
        }
        *problem = entry->draft;
        if (vetter_remove_idle(vetter, problem))
            return true;
        *entry = pool.entries[--pool.count];
    }
    return false;
}
