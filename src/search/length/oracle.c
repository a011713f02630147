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

static LengthOracle *oracle_new(size_t side_bytes) {
    size_t count = MOST_ENTRIES;
    while (count > USUAL_ENTRIES && count * sizeof(OracleEntry) > side_bytes / 2)
        count /= 2;
    const size_t bytes = sizeof(LengthOracle) + count * sizeof(OracleEntry) + STACK_BYTES;
    char *pages = pages_reserve(bytes);
    if (!pages)
        return NULL;
    LengthOracle *oracle = (LengthOracle *)(pages + STACK_BYTES);
    oracle->entries = (OracleEntry *)(oracle + 1);
    oracle->entry_count = count;
    oracle->end = pages + STACK_BYTES;
    oracle->page_bytes = bytes;
    return oracle;
}

void oracle_free(LengthOracle *oracle) {
    if (oracle)
        pages_free(oracle->end - STACK_BYTES, oracle->page_bytes);
}

void oracle_forget(LengthOracle *oracle) {
    if (oracle)
        oracle->era++;
}

LengthOracle *oracle_begin(Solver *solver, Color attacker, LengthRule rule, uint64_t effort,
                           uint64_t total_nodes) {
    if (!solver->oracle)
        solver->oracle = oracle_new(solver->side_bytes);
    LengthOracle *oracle = solver->oracle;
    if (!oracle) {
        solver->stop = STOP_MEMORY;
        return NULL;
    }
    oracle->solver = solver;
    oracle->attacker = attacker;
    oracle->scope = rule == LENGTH_BOOK ? SCOPE_LENIENT : SCOPE_STRICT;
    oracle->effort = effort;
    oracle->last_node = total_nodes > 0 ? job_nodes(solver) + total_nodes : UINT64_MAX;
    oracle->gave_up = false;
    oracle->doubts = 0;
    oracle->top = oracle->end - STACK_BYTES;
    // Entries serve later measurements of the same effort.
    oracle->entry_salt =
        mix64(mix64(oracle->era + 1) + 4 * effort + 2 * (uint64_t)oracle->scope + attacker);
    return oracle;
}

MoveList *oracle_moves(LengthOracle *oracle, const Position *pos) {
    MoveList *list = (MoveList *)oracle->top;
    if (oracle->end - oracle->top < 8L * LIST_BYTES) {
        oracle->solver->stop = STOP_DEPTH;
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
    const uint64_t nodes = oracle->solver->searcher->nodes;
    const size_t count = nodes < SHORT_JOB   ? FEWEST_ENTRIES
                         : nodes < USUAL_JOB ? USUAL_ENTRIES
                                             : oracle->entry_count;
    OracleEntry *entry = &oracle->entries[key & (count - 1)];
    if (entry->key != (key ^ oracle->entry_salt))
        *entry = (OracleEntry){.key = key ^ oracle->entry_salt,
                               .beyond = -1,
                               .within = NO_MATE,
                               .length = UNSET,
                               .clean = {ANY_PLIES, UNSET}};
    return entry;
}

void oracle_forget_position(LengthOracle *oracle, const Position *pos) {
    oracle_entry(oracle, pos)->key = 0;
}

static Fact ask(LengthOracle *oracle, const Position *pos, int plies, int scope, uint64_t effort) {
    Solver *solver = oracle->solver;
    // Work that the table answers is counted too, or a walk over it could escape every limit.
    oracle->gave_up |= job_count_node(solver) || job_nodes(solver) >= oracle->last_node;
    if (oracle->gave_up)
        return (Fact){0};
    const uint64_t left =
        oracle->last_node == UINT64_MAX ? 0 : oracle->last_node - job_nodes(solver);
    Claim claim = claim_of(pos, oracle->attacker, plies, scope);
    // To prove a length is mostly to refute the quicker mates.
    if (claim.plies != ANY_PLIES && oracle_is_exact(oracle))
        claim.style = STYLE_REFUTING;
    const Fact fact = job_settle(solver, pos, oracle->attacker, &claim, effort > 0 ? effort : left);
    if (fact.verdict == VERDICT_UNKNOWN) {
        oracle->doubts++;
        oracle->gave_up = effort == 0 || solver->stop != STOP_NONE;
    }
    return fact;
}

Fact oracle_proof(LengthOracle *oracle, const Position *pos, int plies, int scope) {
    const Fact fact = ask(oracle, pos, plies, scope, 0);
    oracle->gave_up |= fact.verdict != VERDICT_MATE;
    return fact;
}

bool oracle_glimpses_mate(LengthOracle *oracle, const Position *pos, int plies, uint64_t effort) {
    return ask(oracle, pos, plies, oracle->scope, effort).verdict == VERDICT_MATE;
}

int oracle_reply_scope(const LengthOracle *oracle, const Position *pos, Move reply) {
    return scope_after_reply(oracle->scope, pos, reply);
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
        falls = oracle_reply_scope(oracle, pos, reply) >= SCOPE_BLOCK;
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
    const Fact fact = ask(oracle, pos, plies, oracle->scope, oracle->effort);
    return (Glance){fact.verdict == VERDICT_MATE, proof_is_within(&fact, plies), fact.move};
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
