// The walk is a minimax over the proof, with the alpha bound of alpha-beta: a variation is mended
// only until it is too short to matter. Without that, a long work has more variations than can be
// walked, since each kind of block gives the attacker another hand.
#include "search/length/shorten.h"

enum {
    CHECK_EFFORT = 16,    // nodes for a quicker mate by each other check
    LEAST_ASPIRATION = 16 // plies below a bound at which alpha is first set
};

typedef struct {
    int length;
    Move move;
} MoveLength;

static MoveLength choose(LengthOracle *oracle, const Position *pos, int bound, int alpha);

int bound_after(const LengthOracle *oracle, const Position *pos, Move move, int bound) {
    const bool blocks =
        pos->turn != oracle->attacker && oracle_reply_counting(oracle, pos, move) >= COUNTING_BLOCK;
    return blocks ? bound + 1 : bound - 1;
}

static __attribute__((noinline)) MoveLength known_mate(LengthOracle *oracle, const Position *pos,
                                                       int bound, int counting) {
    const Result result = oracle_proof(oracle, pos, bound, counting);
    return (MoveLength){result.plies, result.move};
}

// The book length that the table's proof keeps to, or ANY_PLIES if its blocks leave that open.
static __attribute__((noinline)) int known_ceiling(LengthOracle *oracle, const Position *pos,
                                                   int bound) {
    const Result result = oracle_proof(oracle, pos, bound, oracle->counting);
    return proof_is_within(&result, ANY_PLIES) ? result.plies + 2 * result.free_blocks : ANY_PLIES;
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

// The search spends its effort on the check that is known to mate, and can miss a short cut that is
// plain once the right check is made. ミクロコスモス has one such four-ply detour eleven times.
static Move quicker_check(LengthOracle *oracle, const Position *pos, MoveList *list, int plies) {
    const uint64_t doubts = oracle->doubts;
    const Move found = oracle_mating_check(oracle, pos, plies);
    if (found != NO_MOVE || oracle->doubts == doubts)
        return found;
    const uint64_t effort =
        plies > LOOP_PLIES ? MAX(oracle->effort / 2, CHECK_EFFORT) : CHECK_EFFORT;
    for (int i = 0; i < list->count; i++) {
        const Position *after = list_play(list, pos, list->moves[i]);
        if (oracle_glimpses_mate(oracle, after, plies - 1, effort) &&
            oracle_within(oracle, after, plies - 1))
            return list->moves[i];
    }
    return NO_MOVE;
}

// Mends the known mate before asking for a quicker one.
static MoveLength improve_attack(LengthOracle *oracle, const Position *pos, int bound, int alpha) {
    MoveList *list = oracle_moves(oracle, pos);
    MoveLength best = known_mate(oracle, pos, bound, oracle->counting);
    best = known_mate(oracle, pos, plies_of_quick_mate(oracle, pos, best.length), oracle->counting);
    if (!oracle->gave_up) {
        const Position *after = list_play(list, pos, best.move);
        best.length = 1 + choose(oracle, after, best.length - 1, alpha - 1).length;
    }
    while (!oracle->gave_up && best.length > alpha) {
        const int limit = best.length - 2;
        const Move quicker = quicker_check(oracle, pos, list, limit);
        if (quicker == NO_MOVE)
            break;
        const Position *after = list_play(list, pos, quicker);
        best = (MoveLength){MIN(1 + choose(oracle, after, limit - 1, alpha - 1).length, limit),
                            quicker};
    }
    oracle->top = (char *)list;
    return best;
}

// Longest known mate first, and among equals blocks last. The lengths go after the moves.
static void sort_replies(LengthOracle *oracle, const Position *pos, MoveList *list, int bound) {
    uint16_t *ranks = list->moves + list->count;
    for (int i = 0; i < list->count; i++) {
        const Move reply = list->moves[i];
        const int counting = oracle_reply_counting(oracle, pos, reply);
        const MoveLength known =
            known_mate(oracle, list_play(list, pos, reply), bound - 1, counting);
        const uint16_t rank = (uint16_t)(known.length + 1 + (counting < COUNTING_BLOCK));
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
static MoveLength longest_reply(LengthOracle *oracle, const Position *pos, MoveList *list,
                                int bound, int alpha) {
    MoveLength best = {0, NO_MOVE};
    bool has_futile = false;
    for (int i = 0; i < list->count && !oracle->gave_up; i++) {
        const Move reply = list->moves[i];
        const Position *after = list_play(list, pos, reply);
        const bool blocks = oracle_reply_counting(oracle, pos, reply) >= COUNTING_BLOCK;
        if (blocks && oracle_is_futile(oracle, after, move_to(reply), best.length)) {
            has_futile = true;
        } else if (!oracle_within(oracle, after, best.length - 1)) {
            const int length = 1 + choose(oracle, after, bound_after(oracle, pos, reply, bound),
                                          MAX(alpha, best.length) - 1)
                                       .length;
            if (length > best.length)
                best = (MoveLength){length, reply};
        }
    }
    // At alpha the length is only a bound. Beside the true one, a block might count and go over.
    return has_futile && best.length == alpha ? longest_reply(oracle, pos, list, bound, alpha - 2)
                                              : best;
}

static MoveLength improve_defence(LengthOracle *oracle, const Position *pos, int bound, int alpha) {
    MoveList *list = oracle_moves(oracle, pos);
    sort_replies(oracle, pos, list, bound);
    MoveLength best = longest_reply(oracle, pos, list, bound, alpha);
    // A block measured early may prove futile beside a reply measured later.
    while (best.move != NO_MOVE &&
           oracle_reply_counting(oracle, pos, best.move) >= COUNTING_BLOCK &&
           oracle_is_futile(oracle, list_play(list, pos, best.move), move_to(best.move),
                            best.length - 2) &&
           oracle_within(oracle, pos, best.length - 2)) {
        const Move reply = reply_that_lasts(oracle, pos, list, best.length - 2);
        if (reply == NO_MOVE)
            break;
        best = (MoveLength){best.length - 2, reply};
    }
    oracle->top = (char *)list;
    return best;
}

// Every question is answered, so the length follows from questions about this position alone.
static MoveLength prove_length(LengthOracle *oracle, const Position *pos, int bound) {
    int length = known_mate(oracle, pos, bound, oracle->counting).length;
    while (oracle_within(oracle, pos, length - 2))
        length = known_mate(oracle, pos, length - 2, oracle->counting).length;
    while (!oracle->gave_up && !oracle_within(oracle, pos, length))
        length += 2;
    return (MoveLength){length, NO_MOVE};
}

static MoveLength improve(LengthOracle *oracle, const Position *pos, int bound, int alpha) {
    const int ceiling = alpha >= 0 ? known_ceiling(oracle, pos, bound) : ANY_PLIES;
    if (ceiling <= alpha)
        return (MoveLength){ceiling, NO_MOVE};
    const MoveLength best = pos->turn == oracle->attacker
                                ? improve_attack(oracle, pos, bound, alpha)
                                : improve_defence(oracle, pos, bound, alpha);
    // This carries the shorter mate into the table, for the questions nearer the root.
    if (best.length < bound)
        known_mate(oracle, pos, best.length, oracle->counting);
    return best;
}

static MoveLength choose(LengthOracle *oracle, const Position *pos, int bound, int alpha) {
    OracleEntry *entry = oracle_entry(oracle, pos);
    if (entry->length != UNSET || oracle->gave_up)
        return (MoveLength){entry->length, entry->move};
    const bool is_exact = oracle_is_exact(oracle);
    if (!is_exact && entry->within != NO_MATE && entry->within <= alpha)
        return (MoveLength){entry->within, NO_MOVE};
    const MoveLength best =
        is_exact ? prove_length(oracle, pos, bound) : improve(oracle, pos, bound, alpha);
    if (oracle->gave_up)
        return best;
    entry = oracle_entry(oracle, pos);
    entry->within = (int16_t)best.length;
    entry->beyond = (int16_t)MIN(entry->beyond, best.length - 1);
    if (is_exact || best.length > alpha) {
        entry->length = (int16_t)best.length;
        entry->beyond = (int16_t)(best.length - 1);
        entry->move = best.move;
    }
    return best;
}

// Lowers alpha in steps, as an aspiration window does, until the length lies above it.
static MoveLength choose_by_aspiration(LengthOracle *oracle, const Position *pos, int bound,
                                       int least_alpha) {
    for (int length = bound;;) {
        const int step = MAX(length / 16 * 2, LEAST_ASPIRATION);
        const int alpha = MAX(length - step, least_alpha);
        const MoveLength best = choose(oracle, pos, bound, alpha);
        if (best.length > alpha || alpha == least_alpha || oracle->gave_up)
            return best;
        length = best.length;
    }
}

int shortest_length(LengthOracle *oracle, const Position *pos, int bound) {
    return choose_by_aspiration(oracle, pos, bound, NO_MATE).length;
}

int length_above(LengthOracle *oracle, const Position *pos, int bound, int alpha) {
    return choose_by_aspiration(oracle, pos, bound, alpha).length;
}

Move best_move(LengthOracle *oracle, const Position *pos, int bound) {
    return choose_by_aspiration(oracle, pos, bound, NO_MATE).move;
}
