#include "search/length/shorten.h"

typedef struct {
    int length;
    Move move;
} Choice;

static Choice choose(LengthOracle *oracle, const Position *pos, int bound);

int bound_after(const LengthOracle *oracle, const Position *pos, Move move, int bound) {
    const bool blocks =
        pos->turn != oracle->attacker && oracle_reply_scope(oracle, pos, move) >= SCOPE_BLOCK;
    return blocks ? bound + 1 : bound - 1;
}

static __attribute__((noinline)) Choice known_mate(LengthOracle *oracle, const Position *pos,
                                                   int bound, int scope) {
    const Fact fact = oracle_proof(oracle, pos, bound, scope);
    return (Choice){fact.plies, fact.move};
}

// A mate that is much quicker than the known one is usually a different idea, which a search for
// one just a little quicker would be slow to turn to. So this asks from below, until an answer is
// open.
static int plies_of_quick_mate(LengthOracle *oracle, const Position *pos, int known) {
    const uint64_t doubts = oracle->doubts;
    for (int plies = 1; plies < known - 2 && oracle->doubts == doubts && !oracle->gave_up;
         plies += 2)
        if (oracle_mating_check(oracle, pos, plies) != NO_MOVE)
            return plies;
    return known;
}

// Tidies the known mate from its far end, where questions are small, before asking for a quicker
// one.
static Choice improve_attack(LengthOracle *oracle, const Position *pos, int bound) {
    MoveList *list = oracle_moves(oracle, pos);
    Choice best = known_mate(oracle, pos, bound, oracle->scope);
    best = known_mate(oracle, pos, plies_of_quick_mate(oracle, pos, best.length), oracle->scope);
    if (!oracle->gave_up)
        best.length = 1 + choose(oracle, list_play(list, pos, best.move), best.length - 1).length;
    while (!oracle->gave_up) {
        const int limit = best.length - 2;
        const Move quicker = oracle_mating_check(oracle, pos, limit);
        if (quicker == NO_MOVE)
            break;
        const int length = 1 + choose(oracle, list_play(list, pos, quicker), limit - 1).length;
        best = (Choice){MIN(length, limit), quicker};
    }
    oracle->top = (char *)list;
    return best;
}

// Longest known mate first, and among equals blocks last. The lengths go after the moves.
static void sort_replies(LengthOracle *oracle, const Position *pos, MoveList *list, int bound) {
    uint16_t *ranks = list->moves + list->count;
    for (int i = 0; i < list->count; i++) {
        const Move reply = list->moves[i];
        const int scope = oracle_reply_scope(oracle, pos, reply);
        const Choice known = known_mate(oracle, list_play(list, pos, reply), bound - 1, scope);
        const uint16_t rank = (uint16_t)(known.length + 1 + (scope < SCOPE_BLOCK));
        int place = i;
        for (; place > 0 && ranks[place - 1] < rank; place--) {
            ranks[place] = ranks[place - 1];
            list->moves[place] = list->moves[place - 1];
        }
        ranks[place] = rank;
        list->moves[place] = reply;
    }
}

static Move reply_that_lasts(LengthOracle *oracle, const Position *pos, MoveList *list,
                             int length) {
    for (int i = 0; i < list->count && length > 0; i++) {
        const Position *after = list_play(list, pos, list->moves[i]);
        if (!oracle_within(oracle, after, length - 3) && oracle_within(oracle, after, length - 1))
            return list->moves[i];
    }
    return NO_MOVE;
}

// Measures the reply that looks longest; the others need only fall within it.
static Choice improve_defence(LengthOracle *oracle, const Position *pos, int bound) {
    MoveList *list = oracle_moves(oracle, pos);
    sort_replies(oracle, pos, list, bound);
    Choice best = {0, NO_MOVE};
    for (int i = 0; i < list->count && !oracle->gave_up; i++) {
        const Move reply = list->moves[i];
        const Position *after = list_play(list, pos, reply);
        const bool blocks = oracle_reply_scope(oracle, pos, reply) >= SCOPE_BLOCK;
        if ((blocks && oracle_is_futile(oracle, after, move_to(reply), best.length)) ||
            oracle_within(oracle, after, best.length - 1))
            continue;
        const int length = 1 + choose(oracle, after, bound_after(oracle, pos, reply, bound)).length;
        if (length > best.length)
            best = (Choice){length, reply};
    }
    // A block measured early may prove futile beside a reply measured later.
    while (best.move != NO_MOVE && oracle_reply_scope(oracle, pos, best.move) >= SCOPE_BLOCK &&
           oracle_is_futile(oracle, list_play(list, pos, best.move), move_to(best.move),
                            best.length - 2) &&
           oracle_within(oracle, pos, best.length - 2)) {
        const Move reply = reply_that_lasts(oracle, pos, list, best.length - 2);
        if (reply == NO_MOVE)
            break;
        best = (Choice){best.length - 2, reply};
    }
    oracle->top = (char *)list;
    return best;
}

// Every question is answered, so the length follows from questions about this position alone.
static Choice prove_length(LengthOracle *oracle, const Position *pos, int bound) {
    int length = known_mate(oracle, pos, bound, oracle->scope).length;
    while (oracle_within(oracle, pos, length - 2))
        length = known_mate(oracle, pos, length - 2, oracle->scope).length;
    while (!oracle->gave_up && !oracle_within(oracle, pos, length))
        length += 2;
    return (Choice){length, NO_MOVE};
}

static Choice choose(LengthOracle *oracle, const Position *pos, int bound) {
    OracleEntry *entry = oracle_entry(oracle, pos);
    if (entry->length != UNSET || oracle->gave_up)
        return (Choice){entry->length, entry->move};
    const Choice best = oracle_is_exact(oracle)         ? prove_length(oracle, pos, bound)
                        : pos->turn == oracle->attacker ? improve_attack(oracle, pos, bound)
                                                        : improve_defence(oracle, pos, bound);
    // This carries the shorter mate into the table, for the questions nearer the root.
    if (!oracle_is_exact(oracle) && best.length < bound)
        known_mate(oracle, pos, best.length, oracle->scope);
    if (!oracle->gave_up) {
        entry = oracle_entry(oracle, pos);
        entry->length = entry->within = (int16_t)best.length;
        entry->beyond = (int16_t)(best.length - 1);
        entry->move = best.move;
    }
    return best;
}

int shortest_length(LengthOracle *oracle, const Position *pos, int bound) {
    return choose(oracle, pos, bound).length;
}

Move best_move(LengthOracle *oracle, const Position *pos, int bound) {
    return choose(oracle, pos, bound).move;
}
