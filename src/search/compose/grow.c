#include "search/compose/grow.h"

#include "rules/movegen.h"
#include "search/compose/sketch.h"

enum {
    RIVALS = 3,        // sound continuations from which the most appealing is taken
    STAGE_TRIES = 250, // candidates for one stage
    SETBACKS = 3,      // for each ply of the problem, before the attempt is given up
    MAX_DENIALS = 3,
    APPEAL_SLACK = 3, // what a change that gains no length may cost
};

typedef struct {
    Workshop *shop;
    const Rules *rules;
    int goal; // plies
    Random random;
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

// Takes back a reply, closes the flights that this opens, and takes back a check.
static bool lengthen(Grower *grower, Position *pos, int plies) {
    Move move = NO_MOVE;
    if (!sketch_retract(&grower->random, pos, &move))
        return false;
    for (int denials = 0;; denials++) {
        const Move flight = find_flight(grower, pos, move, plies);
        if (flight == NO_MOVE)
            return sketch_retract(&grower->random, pos, &move);
        if (denials == MAX_DENIALS || !sketch_deny(&grower->random, pos, move_to(flight)))
            return false;
    }
}

static bool propose_first(Grower *grower, Draft *next) {
    Position pos;
    Move move = NO_MOVE;
    return sketch_mate(&grower->random, grower->rules, &pos) &&
           sketch_retract(&grower->random, &pos, &move) &&
           workshop_try(grower->shop, &pos, 1, 1, next);
}

// Unless it `retracts`, the result may be only as long as `draft`: such a sidestep gives later
// tries new ground.
static bool propose(Grower *grower, const Draft *draft, bool retracts, Draft *next) {
    Random *random = &grower->random;
    Position pos = draft->pos;
    if (retracts && !lengthen(grower, &pos, draft->plies))
        return false;
    for (int changes = random_below(random, 2) + !retracts; changes > 0; changes--)
        if (!sketch_vary(random, &pos))
            return false;
    const int most = MIN(draft->plies + (retracts ? 2 : 4), grower->goal);
    return workshop_try(grower->shop, &pos, retracts ? most : draft->plies, most, next);
}

// Finds a longer problem than `draft`, which has 0 plies at the start.
static bool advance(Grower *grower, Draft *draft, Draft *best) {
    int found = 0;
    for (int i = 0; i < STAGE_TRIES && found < RIVALS && !workshop_is_stopped(grower->shop); i++) {
        Draft next;
        const bool retracts = found > 0 || i < STAGE_TRIES / 3 || i % 4 > 0;
        if (!(draft->plies == 0 ? propose_first(grower, &next)
                                : propose(grower, draft, retracts, &next)))
            continue;
        if (next.plies == draft->plies) {
            if (next.appeal + APPEAL_SLACK >= draft->appeal &&
                bitboard_count(position_occupied(&next.pos)) <= draft->plies / 2 + 9)
                *draft = next;
        } else if (found++ == 0 || next.appeal > best->appeal) {
            *best = next;
        }
    }
    if (found > 0)
        workshop_thin(grower->shop, best);
    return found > 0;
}

bool problem_grow(Workshop *shop, const Rules *rules, int plies, uint64_t seed, Draft *problem) {
    Grower grower = {shop, rules, plies, {seed}};
    solver_forget(shop->solver);
    Draft stages[MAX_DRAFT_PLIES / 2 + 2];
    stages[0].plies = 0;
    int top = 0;
    for (int setbacks = 0; setbacks < SETBACKS * plies && !workshop_is_stopped(shop);) {
        if (stages[top].plies < plies && advance(&grower, &stages[top], &stages[top + 1])) {
            top++;
        } else if (stages[top].plies == plies && workshop_finish(shop, &stages[top])) {
            *problem = stages[top];
            return true;
        } else {
            // Ever further back, as the same dead end may be found again.
            const int back = 1 + __builtin_ctz((unsigned)++setbacks) / 2;
            top = MAX(top - back, 0);
        }
    }
    return false;
}
