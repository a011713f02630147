#include "search/length/oracle.h"

#include "base/pages.h"
#include "base/random.h"
#include "rules/movegen.h"

enum {
    STACK_BYTES = 16 << 20,
    LIST_BYTES = sizeof(MoveList) + MAX_MOVES * sizeof(Move),
    // A job uses more entries as it grows, so that a short one touches few pages.
    FEWEST_ENTRIES = 1 << 8,
    SHORT_JOB = 1000,
    USUAL_ENTRIES = 1 << 15,
    USUAL_JOB = 500000,
    MOST_ENTRIES = 1 << 20,
    MAX_FUTILE_BLOCKS = 8, // in a row: no line of attack has more squares
};

static bool reserve_memory(LengthOracle *oracle) {
    size_t count = MOST_ENTRIES;
    while (count > USUAL_ENTRIES && count * sizeof(OracleEntry) > oracle->prover->side_bytes / 2)
        count /= 2;
    const size_t bytes = STACK_BYTES + count * sizeof(OracleEntry);
    char *pages = pages_reserve(bytes);
    if (!pages)
        return false;
    oracle->end = pages + STACK_BYTES;
    oracle->entries = (OracleEntry *)oracle->end;
    oracle->entry_count = count;
    oracle->page_bytes = bytes;
    return true;
}

void oracle_destroy(LengthOracle *oracle) {
    if (oracle->entries)
        pages_free(oracle->end - STACK_BYTES, oracle->page_bytes);
    canonical_proof_destroy(&oracle->canonical);
}

void oracle_forget(LengthOracle *oracle) {
    oracle->era++;
    oracle->canonical.is_searched = false;
}

LengthOracle *oracle_begin(LengthOracle *oracle, Color attacker, LengthRule rule, uint64_t effort,
                           uint64_t total_nodes) {
    Prover *prover = oracle->prover;
    if (!oracle->entries && !reserve_memory(oracle)) {
        prover->stop = STOP_MEMORY;
        return NULL;
    }
    oracle->attacker = attacker;
    oracle->counting = rule == LENGTH_BOOK ? COUNTING_LENIENT : COUNTING_STRICT;
    oracle->effort = effort;
    oracle->last_node = total_nodes > 0 ? prover_nodes(prover) + total_nodes : UINT64_MAX;
    oracle->gave_up = oracle->gives_up_early = false;
    oracle->doubts = 0;
    oracle->top = oracle->end - STACK_BYTES;
    // Entries serve later measurements of the same effort.
    oracle->entry_salt =
        mix64(mix64(oracle->era + 1) + 4 * effort + 2 * (uint64_t)oracle->counting + attacker);
    return oracle;
}

MoveList *oracle_moves(LengthOracle *oracle, const Position *pos) {
    MoveList *list = (MoveList *)oracle->top;
    if (oracle->end - oracle->top < 8L * LIST_BYTES) {
        oracle->prover->stop = STOP_DEPTH;
        oracle->gave_up = true;
    }
    list->count = oracle->gave_up                 ? 0
                  : pos->turn == oracle->attacker ? legal_checks(pos, list->moves)
                                                  : legal_moves(pos, list->moves);
    // Twice the list, so that a caller can keep a number beside each move.
    const size_t bytes = sizeof(MoveList) + 2 * (size_t)list->count * sizeof(Move);
    oracle->top += bytes + (-bytes % _Alignof(MoveList));
    return list;
}

const Position *list_play(MoveList *list, const Position *pos, Move move) {
    list->after = *pos;
    position_play(&list->after, move);
    return &list->after;
}

OracleEntry *oracle_entry(LengthOracle *oracle, const Position *pos) {
    const uint64_t key = position_key(pos) ^ setting_key(&pos->rules->game);
    // The salt is left out of the index, so that what is forgotten does not depend on the past.
    const uint64_t nodes = oracle->prover->searcher->nodes;
    const size_t count = nodes < SHORT_JOB   ? FEWEST_ENTRIES
                         : nodes < USUAL_JOB ? USUAL_ENTRIES
                                             : oracle->entry_count;
    OracleEntry *entry = &oracle->entries[key & (count - 1)];
    if (entry->key != (key ^ oracle->entry_salt))
        *entry = (OracleEntry){.key = key ^ oracle->entry_salt,
                               .beyond = -1,
                               .within = NO_MATE,
                               .length = UNSET,
                               .clean = {.too_many = ANY_PLIES, .enough = UNSET}};
    return entry;
}

void oracle_forget_position(LengthOracle *oracle, const Position *pos) {
    oracle_entry(oracle, pos)->key = 0;
}

// A guess is after a quicker mate, which hardly ever follows a high proof number; but in a long
// work or a game that number says less. An exact oracle is after a refutation, whose nodes the
// disproof number foretells within a factor of two or so; but it too follows a low proof number.
static bool is_hopeless(const LengthOracle *oracle, const Position *pos, const Query *query,
                        const Result *result, uint64_t left) {
    enum { UNLIKELY_PROOF = 500, LIKELY_PROOF = 300, DISPROOF_A_NODE = 8 };
    if (!oracle_is_exact(oracle))
        return result->proof > UNLIKELY_PROOF && query->plies < LOOP_PLIES &&
               pos->king[oracle->attacker] == NO_SQUARE;
    return query->plies != ANY_PLIES && result->proof > LIKELY_PROOF &&
           result->disproof > left * DISPROOF_A_NODE;
}

// In turns that double, up to `nodes` in all.
static Result settle_while_hopeful(const LengthOracle *oracle, const Position *pos,
                                   const Query *query, uint64_t nodes) {
    enum { FIRST_GUESS = 16, FIRST_EXACT = 1000 };
    Prover *prover = oracle->prover;
    const uint64_t end = prover_nodes(prover) + nodes;
    for (uint64_t turn = oracle_is_exact(oracle) ? FIRST_EXACT : FIRST_GUESS;; turn *= 2) {
        const Result result = prover_settle(prover, pos, oracle->attacker, query, MIN(turn, nodes));
        nodes = end - MIN(prover_nodes(prover), end);
        if (result.verdict != VERDICT_UNKNOWN || prover->stop != STOP_NONE || nodes == 0 ||
            is_hopeless(oracle, pos, query, &result, nodes))
            return result;
    }
}

static Result ask(LengthOracle *oracle, const Position *pos, int plies, int counting,
                  uint64_t effort) {
    Prover *prover = oracle->prover;
    // Work that the table answers is counted too, or a walk over it could escape every limit.
    oracle->gave_up |= prover_count_node(prover) || prover_nodes(prover) >= oracle->last_node;
    if (oracle->gave_up)
        return (Result){0};
    const uint64_t left =
        oracle->last_node == UINT64_MAX ? 0 : oracle->last_node - prover_nodes(prover);
    Query query = query_of(pos, oracle->attacker, plies, counting);
    // To prove a length is mostly to refute the quicker mates.
    if (query.plies != ANY_PLIES && oracle_is_exact(oracle))
        query.parameter_set = SET_DISPROOF;
    const uint64_t nodes = effort > 0 ? effort : left;
    const Result result = effort > 0 || oracle->gives_up_early
                              ? settle_while_hopeful(oracle, pos, &query, nodes)
                              : prover_settle(prover, pos, oracle->attacker, &query, nodes);
    if (result.verdict == VERDICT_UNKNOWN) {
        oracle->doubts++;
        oracle->gave_up = effort == 0 || prover->stop != STOP_NONE;
    }
    return result;
}

Result oracle_proof(LengthOracle *oracle, const Position *pos, int plies, int counting) {
    const Result result = ask(oracle, pos, plies, counting, 0);
    oracle->gave_up |= result.verdict != VERDICT_MATE;
    return result;
}

bool oracle_glimpses_mate(LengthOracle *oracle, const Position *pos, int plies, uint64_t effort) {
    return ask(oracle, pos, plies, oracle->counting, effort).verdict == VERDICT_MATE;
}

int oracle_reply_counting(const LengthOracle *oracle, const Position *pos, Move reply) {
    return counting_after_reply(oracle->counting, pos, reply);
}

static bool within(LengthOracle *oracle, const Position *pos, int plies, int blocks);

static bool is_futile(LengthOracle *oracle, const Position *blocked, Square square, int plies,
                      int blocks) {
    MoveList *list = oracle_moves(oracle, blocked);
    bool futile = false;
    for (int i = 0; i < list->count && !futile && blocks > 0; i++) {
        if (move_to(list->moves[i]) != square)
            continue;
        list_play(list, blocked, list->moves[i]);
        give_back_block(&list->after, blocked->board[square]);
        futile = within(oracle, &list->after, plies, blocks - 1);
    }
    oracle->top = (char *)list;
    return futile;
}

bool oracle_is_futile(LengthOracle *oracle, const Position *blocked, Square square, int plies) {
    return is_futile(oracle, blocked, square, plies, MAX_FUTILE_BLOCKS);
}

static bool all_futile(LengthOracle *oracle, const Position *pos, MoveList *list, int count,
                       int plies, int blocks) {
    for (int i = 0; i < count; i++) {
        const Move block = list->moves[i];
        if (!is_futile(oracle, list_play(list, pos, block), move_to(block), plies, blocks))
            return false;
    }
    return true;
}

static bool any_lasts(LengthOracle *oracle, const Position *pos, MoveList *list, int first,
                      int plies) {
    for (int i = first; i < list->count; i++)
        if (!oracle_within(oracle, list_play(list, pos, list->moves[i]), plies - 3))
            return true;
    return false;
}

// The replies that last longer than `plies` must be blocks, and futile beside the longest of the
// others.
static bool defence_falls(LengthOracle *oracle, const Position *pos, int plies, int blocks) {
    MoveList *list = oracle_moves(oracle, pos);
    int late = 0;
    bool falls = true;
    for (int i = 0; i < list->count && falls; i++) {
        const Move reply = list->moves[i];
        if (oracle_within(oracle, list_play(list, pos, reply), plies - 1))
            continue;
        falls = oracle_reply_counting(oracle, pos, reply) >= COUNTING_BLOCK;
        list->moves[i] = list->moves[late];
        list->moves[late++] = reply;
    }
    for (; falls && late > 0; plies -= 2) {
        falls = all_futile(oracle, pos, list, late, plies, blocks);
        if (!falls || plies == 0 || any_lasts(oracle, pos, list, late, plies))
            break;
    }
    oracle->top = (char *)list;
    return falls;
}

static Move find_mating_check(LengthOracle *oracle, const Position *pos, int plies,
                              Move likeliest) {
    MoveList *list = oracle_moves(oracle, pos);
    Move found = NO_MOVE;
    if (oracle_within(oracle, list_play(list, pos, likeliest), plies - 1))
        found = likeliest;
    for (int i = 0; i < list->count && found == NO_MOVE; i++)
        if (oracle_within(oracle, list_play(list, pos, list->moves[i]), plies - 1))
            found = list->moves[i];
    oracle->top = (char *)list;
    return found;
}

// The search's answer, small enough to keep across a deep recursion.
typedef struct {
    bool possible, certain;
    Move move;
} Glance;

static __attribute__((noinline)) Glance glance_at(LengthOracle *oracle, const Position *pos,
                                                  int plies) {
    if (plies < (pos->turn == oracle->attacker))
        return (Glance){0};
    const Result result = ask(oracle, pos, plies, oracle->counting, oracle->effort);
    return (Glance){result.verdict == VERDICT_MATE, proof_is_within(&result, plies), result.move};
}

Move oracle_mating_check(LengthOracle *oracle, const Position *pos, int plies) {
    const Glance glance = glance_at(oracle, pos, plies);
    if (!glance.possible)
        return NO_MOVE;
    return glance.certain ? glance.move : find_mating_check(oracle, pos, plies, glance.move);
}

static bool within(LengthOracle *oracle, const Position *pos, int plies, int blocks) {
    OracleEntry *entry = oracle_entry(oracle, pos);
    if (plies <= entry->beyond || oracle->gave_up)
        return false;
    if (entry->within != NO_MATE && plies >= entry->within)
        return true;
    bool mates = false;
    if (pos->turn == oracle->attacker) {
        mates = oracle_mating_check(oracle, pos, plies) != NO_MOVE;
    } else {
        const Glance glance = glance_at(oracle, pos, plies);
        mates = glance.possible && (glance.certain || defence_falls(oracle, pos, plies, blocks));
    }
    if (oracle->gave_up)
        return false;
    entry = oracle_entry(oracle, pos);
    *(mates ? &entry->within : &entry->beyond) = (int16_t)plies;
    return mates;
}

bool oracle_within(LengthOracle *oracle, const Position *pos, int plies) {
    return within(oracle, pos, plies, MAX_FUTILE_BLOCKS);
}
