#include "analysis/compose/grow.h"

#include "analysis/compose/sketch.h"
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
    int promise;
    int rounds;
} Stem;

typedef struct {
    Workshop *shop;
    const Rules *rules;
    int goal; // plies
    Random random;
    Stem pool[POOL];
    int count;
} Grower;

// A king's move, other than `reply`, that outlasts `plies`; or NO_MOVE.
static Move find_flight(Grower *grower, const Position *checked, Move reply, int plies) {
    Move moves[MAX_MOVES];
    const int count = legal_moves(checked, moves);
    for (int i = 0; i < count; i++) {
        if (moves[i] == reply || move_from(moves[i]) != checked->king[GOTE])
            continue;
        const Position after = position_after(checked, moves[i]);
        if (!workshop_mates_within(grower->shop, &after, plies))
            return moves[i];
    }
    return NO_MOVE;
}

// Takes back a reply, and closes the flights that this opens.
static bool retract_reply(Grower *grower, Position *pos, int plies) {
    Move reply = NO_MOVE;
    if (!sketch_retract(&grower->random, pos, &reply))
        return false;
    for (int denials = 0;; denials++) {
        const Move flight = find_flight(grower, pos, reply, plies);
        if (flight == NO_MOVE)
            return workshop_mates_within(grower->shop, pos, plies + 1) &&
                   !workshop_mates_within(grower->shop, pos, plies - 1);
        if (denials == MAX_DENIALS || !sketch_deny(&grower->random, pos, move_to(flight)))
            return false;
    }
}

// If another check spoils the position, tries a defender against it.
static bool try_and_mend(Grower *grower, const Position *pos, int plies, Draft *next) {
    Workshop *shop = grower->shop;
    if (workshop_try(shop, pos, plies, plies, next))
        return true;
    const Move rival = shop->rival;
    for (int i = 0; i < MENDS && rival != NO_MOVE; i++) {
        Position mended = *pos;
        if (sketch_defend(&grower->random, &mended, move_to(rival)) &&
            workshop_try(shop, &mended, plies, plies, next))
            return true;
    }
    return false;
}

static bool propose_longer(Grower *grower, const Draft *draft, Draft *next) {
    Position checked = draft->pos;
    if ((random_below(&grower->random, 4) == 0 && !sketch_vary(&grower->random, &checked)) ||
        !retract_reply(grower, &checked, draft->plies))
        return false;
    Move tried[CHECKS];
    for (int i = 0; i < CHECKS; i++) {
        Position pos = checked;
        if (!sketch_retract(&grower->random, &pos, &tried[i]))
            return false;
        int first = 0;
        while (tried[first] != tried[i])
            first++;
        if (first == i && try_and_mend(grower, &pos, draft->plies + 2, next))
            return true;
    }
    return false;
}

static bool propose_first(Grower *grower, Draft *next) {
    Position pos;
    Move move = NO_MOVE;
    return sketch_mate(&grower->random, grower->rules, &pos) &&
           sketch_retract(&grower->random, &pos, &move) &&
           workshop_try(grower->shop, &pos, 1, 1, next);
}

// The result is mostly only as long as `draft`, but gives later tries new ground.
static bool propose_sidestep(Grower *grower, const Draft *draft, Draft *next) {
    Position pos = draft->pos;
    for (int changes = 1 + random_below(&grower->random, 2); changes > 0; changes--)
        if (!sketch_vary(&grower->random, &pos))
            return false;
    // With few pieces a small change can add many plies, and they are cheap to search.
    const int most = has_few_pieces(grower->rules) ? grower->goal : draft->plies + 4;
    return workshop_try(grower->shop, &pos, draft->plies, MIN(most, grower->goal), next);
}

// In points of appeal, of which a round spent on the draft costs one. A position with many checks
// is hard to keep sound, and harder with every ply.
static int promise_of(const Grower *grower, const Draft *draft) {
    Move checks[MAX_MOVES];
    const int ply_worth = grower->goal <= SHORT_PLIES ? 2 : 5;
    return ply_worth * draft->plies + draft->appeal - legal_checks(&draft->pos, checks) / 2;
}

// Adds the draft to the pool, unless it is there, if need be in place of the least promising.
static void plant(Grower *grower, const Draft *draft, int promise) {
    Stem *worst = grower->pool;
    for (Stem *stem = grower->pool; stem < grower->pool + grower->count; stem++) {
        if (position_equal(&stem->draft.pos, &draft->pos))
            return;
        worst = stem->promise < worst->promise ? stem : worst;
    }
    *(grower->count < POOL ? &grower->pool[grower->count++] : worst) = (Stem){*draft, promise, 0};
}

static Stem *most_promising(Grower *grower) {
    Stem *best = grower->pool;
    for (Stem *stem = grower->pool; stem < grower->pool + grower->count; stem++)
        best = stem->promise > best->promise ? stem : best;
    return best;
}

static void tend(Grower *grower, Stem stem) {
    const bool is_cramped = has_few_pieces(grower->rules);
    for (int i = 0; i < ROUND_TRIES; i++) {
        Draft next;
        const bool sidesteps = is_cramped ? i % 3 > 0 : stem.rounds > 2 && i % 6 == 0;
        if (!(sidesteps ? propose_sidestep : propose_longer)(grower, &stem.draft, &next))
            continue;
        // A sidestep inherits the failures, or a dead end would be explored for ever.
        const int gain = promise_of(grower, &next) - promise_of(grower, &stem.draft);
        plant(grower, &next,
              next.plies > stem.draft.plies ? promise_of(grower, &next)
                                            : stem.promise + MIN(gain, 0) - 1);
    }
}

bool problem_grow(Workshop *shop, const Rules *rules, int plies, uint64_t seed, Draft *problem) {
    Grower grower = {shop, rules, plies, .random = {seed}};
    solver_forget(shop->solver);
    // With few pieces a pool soon holds all that lies near, and a fresh start does better.
    const int rounds = plies * (has_few_pieces(rules) ? ROUNDS / 10 : ROUNDS);
    for (int round = 0; round < rounds && !workshop_is_stopped(shop); round++) {
        if (grower.count < FIRST_DRAFTS) {
            if (propose_first(&grower, problem))
                plant(&grower, problem, promise_of(&grower, problem));
            continue;
        }
        Stem *stem = most_promising(&grower);
        if (stem->rounds++ == 0)
            workshop_thin(shop, &stem->draft);
        stem->promise--;
        if (stem->draft.plies < plies) {
            tend(&grower, *stem);
            continue;
        }
        *problem = stem->draft;
        if (workshop_finish(shop, problem))
            return true;
        *stem = grower.pool[--grower.count];
    }
    return false;
}
