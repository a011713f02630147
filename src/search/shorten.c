#include "search/shorten.h"

typedef struct {
    int length;
    Move move;
} Choice;

static Choice choose(Gauge *gauge, const Position *pos, int bound);

int bound_after(const Gauge *gauge, const Position *pos, Move move, int bound) {
    const bool blocks =
        pos->turn != gauge->attacker && gauge_reply_scope(gauge, pos, move) >= SCOPE_BLOCK;
    return blocks ? bound + 1 : bound - 1;
}

static __attribute__((noinline)) Choice known_mate(Gauge *gauge, const Position *pos, int bound,
                                                   int scope) {
    const Fact fact = gauge_proof(gauge, pos, bound, scope);
    return (Choice){fact.plies, fact.move};
}

// A mate that is much quicker than the known one is usually a different idea, which a search for
// one just a little quicker would be slow to turn to. So this asks from below, until an answer is
// open.
static int plies_of_quick_mate(Gauge *gauge, const Position *pos, int known) {
    const uint64_t doubts = gauge->doubts;
    for (int plies = 1; plies < known - 2 && gauge->doubts == doubts && !gauge->gave_up; plies += 2)
        if (gauge_mating_check(gauge, pos, plies) != NO_MOVE)
            return plies;
    return known;
}

// Tidies the known mate from its far end, where questions are small, before asking for a quicker
// one.
static Choice improve_attack(Gauge *gauge, const Position *pos, int bound) {
    Level *level = gauge_level(gauge, pos);
    Choice best = known_mate(gauge, pos, bound, gauge->scope);
    best = known_mate(gauge, pos, plies_of_quick_mate(gauge, pos, best.length), gauge->scope);
    if (!gauge->gave_up)
        best.length = 1 + choose(gauge, level_play(level, pos, best.move), best.length - 1).length;
    while (!gauge->gave_up) {
        const int limit = best.length - 2;
        const Move quicker = gauge_mating_check(gauge, pos, limit);
        if (quicker == NO_MOVE)
            break;
        const int length = 1 + choose(gauge, level_play(level, pos, quicker), limit - 1).length;
        best = (Choice){MIN(length, limit), quicker};
    }
    gauge->top = (char *)level;
    return best;
}

// Longest known mate first, and among equals blocks last. The lengths go after the moves.
static void sort_replies(Gauge *gauge, const Position *pos, Level *level, int bound) {
    uint16_t *ranks = level->moves + level->count;
    for (int i = 0; i < level->count; i++) {
        const Move reply = level->moves[i];
        const int scope = gauge_reply_scope(gauge, pos, reply);
        const Choice known = known_mate(gauge, level_play(level, pos, reply), bound - 1, scope);
        const uint16_t rank = (uint16_t)(known.length + 1 + (scope < SCOPE_BLOCK));
        int place = i;
        for (; place > 0 && ranks[place - 1] < rank; place--) {
            ranks[place] = ranks[place - 1];
            level->moves[place] = level->moves[place - 1];
        }
        ranks[place] = rank;
        level->moves[place] = reply;
    }
}

static Move reply_that_lasts(Gauge *gauge, const Position *pos, Level *level, int length) {
    for (int i = 0; i < level->count && length > 0; i++) {
        const Position *after = level_play(level, pos, level->moves[i]);
        if (!gauge_within(gauge, after, length - 3) && gauge_within(gauge, after, length - 1))
            return level->moves[i];
    }
    return NO_MOVE;
}

// Measures the reply that looks longest; the others need only fall within it.
static Choice improve_defence(Gauge *gauge, const Position *pos, int bound) {
    Level *level = gauge_level(gauge, pos);
    sort_replies(gauge, pos, level, bound);
    Choice best = {0, NO_MOVE};
    for (int i = 0; i < level->count && !gauge->gave_up; i++) {
        const Move reply = level->moves[i];
        const Position *after = level_play(level, pos, reply);
        const bool blocks = gauge_reply_scope(gauge, pos, reply) >= SCOPE_BLOCK;
        if ((blocks && gauge_is_futile(gauge, after, move_to(reply), best.length)) ||
            gauge_within(gauge, after, best.length - 1))
            continue;
        const int length = 1 + choose(gauge, after, bound_after(gauge, pos, reply, bound)).length;
        if (length > best.length)
            best = (Choice){length, reply};
    }
    // A block measured early may prove futile beside a reply measured later.
    while (best.move != NO_MOVE && gauge_reply_scope(gauge, pos, best.move) >= SCOPE_BLOCK &&
           gauge_is_futile(gauge, level_play(level, pos, best.move), move_to(best.move),
                           best.length - 2) &&
           gauge_within(gauge, pos, best.length - 2)) {
        const Move reply = reply_that_lasts(gauge, pos, level, best.length - 2);
        if (reply == NO_MOVE)
            break;
        best = (Choice){best.length - 2, reply};
    }
    gauge->top = (char *)level;
    return best;
}

// Every question is answered, so the length follows from questions about this position alone.
static Choice prove_length(Gauge *gauge, const Position *pos, int bound) {
    int length = known_mate(gauge, pos, bound, gauge->scope).length;
    while (gauge_within(gauge, pos, length - 2))
        length = known_mate(gauge, pos, length - 2, gauge->scope).length;
    while (!gauge->gave_up && !gauge_within(gauge, pos, length))
        length += 2;
    return (Choice){length, NO_MOVE};
}

static Choice choose(Gauge *gauge, const Position *pos, int bound) {
    Note *note = gauge_note(gauge, pos);
    if (note->length != UNSET || gauge->gave_up)
        return (Choice){note->length, note->move};
    const Choice best = gauge_is_exact(gauge)          ? prove_length(gauge, pos, bound)
                        : pos->turn == gauge->attacker ? improve_attack(gauge, pos, bound)
                                                       : improve_defence(gauge, pos, bound);
    // This carries the shorter mate into the table, for the questions nearer the root.
    if (!gauge_is_exact(gauge) && best.length < bound)
        known_mate(gauge, pos, best.length, gauge->scope);
    if (!gauge->gave_up) {
        note = gauge_note(gauge, pos);
        note->length = note->within = (int16_t)best.length;
        note->beyond = (int16_t)(best.length - 1);
        note->move = best.move;
    }
    return best;
}

int shortest_length(Gauge *gauge, const Position *pos, int bound) {
    return choose(gauge, pos, bound).length;
}

Move best_move(Gauge *gauge, const Position *pos, int bound) {
    return choose(gauge, pos, bound).move;
}
