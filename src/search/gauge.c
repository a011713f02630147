#include "search/gauge.h"

#include "base/pages.h"
#include "base/random.h"
#include "rules/movegen.h"

enum {
    STACK_BYTES = 16 << 20,
    LEVEL_BYTES = sizeof(Level) + MAX_MOVES * sizeof(Move),
    NOTES = 1 << 15,
    FIRST_NOTES = 1 << 8, // for a job of under SHORT_JOB nodes, which should touch few pages
    SHORT_JOB = 1000,
    MAX_FUTILE_BLOCKS = 8, // in a row: no line of attack has more squares
};

static Gauge *gauge_new(void) {
    const size_t bytes = sizeof(Gauge) + NOTES * sizeof(Note) + STACK_BYTES;
    char *pages = pages_reserve(bytes);
    if (!pages)
        return NULL;
    Gauge *gauge = (Gauge *)(pages + STACK_BYTES);
    gauge->notes = (Note *)(gauge + 1);
    gauge->end = pages + STACK_BYTES;
    gauge->page_bytes = bytes;
    return gauge;
}

void gauge_free(Gauge *gauge) {
    if (gauge)
        pages_free(gauge->end - STACK_BYTES, gauge->page_bytes);
}

void gauge_forget(Gauge *gauge) {
    if (gauge)
        gauge->era++;
}

Gauge *gauge_begin(Solver *solver, Color attacker, LengthRule rule, uint64_t effort,
                   uint64_t total_nodes) {
    if (!solver->gauge)
        solver->gauge = gauge_new();
    Gauge *gauge = solver->gauge;
    if (!gauge) {
        solver->stop = STOP_MEMORY;
        return NULL;
    }
    gauge->solver = solver;
    gauge->attacker = attacker;
    gauge->scope = rule == LENGTH_BOOK ? SCOPE_LENIENT : SCOPE_STRICT;
    gauge->effort = effort;
    gauge->last_node = total_nodes > 0 ? job_nodes(solver) + total_nodes : UINT64_MAX;
    gauge->gave_up = false;
    gauge->doubts = 0;
    gauge->top = gauge->end - STACK_BYTES;
    // Notes serve later measurements of the same effort.
    gauge->note_salt =
        mix64(mix64(gauge->era + 1) + 4 * effort + 2 * (uint64_t)gauge->scope + attacker);
    return gauge;
}

Level *gauge_level(Gauge *gauge, const Position *pos) {
    Level *level = (Level *)gauge->top;
    if (gauge->end - gauge->top < 8L * LEVEL_BYTES) {
        gauge->solver->stop = STOP_DEPTH;
        gauge->gave_up = true;
    }
    level->count = gauge->gave_up                 ? 0
                   : pos->turn == gauge->attacker ? legal_checks(pos, level->moves)
                                                  : legal_moves(pos, level->moves);
    // Twice the list, so that a caller can keep a number beside each move.
    const size_t bytes = sizeof(Level) + 2 * (size_t)level->count * sizeof(Move);
    gauge->top += bytes + (-bytes % _Alignof(Level));
    return level;
}

const Position *level_play(Level *level, const Position *pos, Move move) {
    level->after = *pos;
    position_play(&level->after, move);
    return &level->after;
}

Note *gauge_note(Gauge *gauge, const Position *pos) {
    const uint64_t key = position_key(pos) ^ setting_key(&pos->rules->game);
    // The salt is left out of the index, so that what is forgotten does not depend on the past.
    const bool short_job = gauge->solver->searcher->nodes < SHORT_JOB;
    Note *note = &gauge->notes[short_job ? key % FIRST_NOTES : key % NOTES];
    if (note->key != (key ^ gauge->note_salt))
        *note = (Note){.key = key ^ gauge->note_salt,
                       .beyond = -1,
                       .within = NO_MATE,
                       .length = UNSET,
                       .lines = {{ANY_PLIES, UNSET}, {ANY_PLIES, UNSET}}};
    return note;
}

static Fact ask(Gauge *gauge, const Position *pos, int plies, int scope, uint64_t effort) {
    Solver *solver = gauge->solver;
    // Work that the table answers is counted too, or a walk over it could escape every limit.
    gauge->gave_up |= job_count_node(solver) || job_nodes(solver) >= gauge->last_node;
    if (gauge->gave_up)
        return (Fact){0};
    const uint64_t left = gauge->last_node == UINT64_MAX ? 0 : gauge->last_node - job_nodes(solver);
    Claim claim = claim_of(pos, gauge->attacker, plies, scope);
    // To prove a length is mostly to refute the quicker mates.
    if (claim.plies != ANY_PLIES && gauge_is_exact(gauge))
        claim.style = STYLE_REFUTING;
    const Fact fact = job_settle(solver, pos, gauge->attacker, &claim, effort > 0 ? effort : left);
    if (fact.verdict == VERDICT_UNKNOWN) {
        gauge->doubts++;
        gauge->gave_up = effort == 0 || solver->stop != STOP_NONE;
    }
    return fact;
}

Fact gauge_proof(Gauge *gauge, const Position *pos, int plies, int scope) {
    const Fact fact = ask(gauge, pos, plies, scope, 0);
    gauge->gave_up |= fact.verdict != VERDICT_MATE;
    return fact;
}

bool gauge_glimpses_mate(Gauge *gauge, const Position *pos, int plies, uint64_t effort) {
    return ask(gauge, pos, plies, gauge->scope, effort).verdict == VERDICT_MATE;
}

int gauge_reply_scope(const Gauge *gauge, const Position *pos, Move reply) {
    return scope_after_reply(gauge->scope, pos, reply);
}

static bool within(Gauge *gauge, const Position *pos, int plies, int blocks);

static bool is_futile(Gauge *gauge, const Position *blocked, Square square, int plies, int blocks) {
    Level *level = gauge_level(gauge, blocked);
    bool futile = false;
    for (int i = 0; i < level->count && !futile && blocks > 0; i++) {
        if (move_to(level->moves[i]) != square)
            continue;
        level_play(level, blocked, level->moves[i]);
        give_back_block(&level->after, blocked->board[square]);
        futile = within(gauge, &level->after, plies, blocks - 1);
    }
    gauge->top = (char *)level;
    return futile;
}

bool gauge_is_futile(Gauge *gauge, const Position *blocked, Square square, int plies) {
    return is_futile(gauge, blocked, square, plies, MAX_FUTILE_BLOCKS);
}

static bool all_futile(Gauge *gauge, const Position *pos, Level *level, int count, int plies,
                       int blocks) {
    for (int i = 0; i < count; i++) {
        const Move block = level->moves[i];
        if (!is_futile(gauge, level_play(level, pos, block), move_to(block), plies, blocks))
            return false;
    }
    return true;
}

static bool any_lasts(Gauge *gauge, const Position *pos, Level *level, int first, int plies) {
    for (int i = first; i < level->count; i++)
        if (!gauge_within(gauge, level_play(level, pos, level->moves[i]), plies - 3))
            return true;
    return false;
}

// The replies that last longer than `plies` must be blocks, and futile beside the longest of the
// others.
static bool defence_falls(Gauge *gauge, const Position *pos, int plies, int blocks) {
    Level *level = gauge_level(gauge, pos);
    int late = 0;
    bool falls = true;
    for (int i = 0; i < level->count && falls; i++) {
        const Move reply = level->moves[i];
        if (gauge_within(gauge, level_play(level, pos, reply), plies - 1))
            continue;
        falls = gauge_reply_scope(gauge, pos, reply) >= SCOPE_BLOCK;
        level->moves[i] = level->moves[late];
        level->moves[late++] = reply;
    }
    for (; falls && late > 0; plies -= 2) {
        falls = all_futile(gauge, pos, level, late, plies, blocks);
        if (!falls || plies == 0 || any_lasts(gauge, pos, level, late, plies))
            break;
    }
    gauge->top = (char *)level;
    return falls;
}

static Move find_mating_check(Gauge *gauge, const Position *pos, int plies, Move likeliest) {
    Level *level = gauge_level(gauge, pos);
    Move found = NO_MOVE;
    if (gauge_within(gauge, level_play(level, pos, likeliest), plies - 1))
        found = likeliest;
    for (int i = 0; i < level->count && found == NO_MOVE; i++)
        if (gauge_within(gauge, level_play(level, pos, level->moves[i]), plies - 1))
            found = level->moves[i];
    gauge->top = (char *)level;
    return found;
}

// The search's answer, small enough to keep across a deep recursion.
typedef struct {
    bool possible, certain;
    Move move;
} Glance;

static __attribute__((noinline)) Glance glance_at(Gauge *gauge, const Position *pos, int plies) {
    if (plies < (pos->turn == gauge->attacker))
        return (Glance){0};
    const Fact fact = ask(gauge, pos, plies, gauge->scope, gauge->effort);
    return (Glance){fact.verdict == VERDICT_MATE, proof_is_within(&fact, plies), fact.move};
}

Move gauge_mating_check(Gauge *gauge, const Position *pos, int plies) {
    const Glance glance = glance_at(gauge, pos, plies);
    if (!glance.possible)
        return NO_MOVE;
    return glance.certain ? glance.move : find_mating_check(gauge, pos, plies, glance.move);
}

static bool within(Gauge *gauge, const Position *pos, int plies, int blocks) {
    Note *note = gauge_note(gauge, pos);
    if (plies <= note->beyond || gauge->gave_up)
        return false;
    if (note->within != NO_MATE && plies >= note->within)
        return true;
    bool mates = false;
    if (pos->turn == gauge->attacker) {
        mates = gauge_mating_check(gauge, pos, plies) != NO_MOVE;
    } else {
        const Glance glance = glance_at(gauge, pos, plies);
        mates = glance.possible && (glance.certain || defence_falls(gauge, pos, plies, blocks));
    }
    if (gauge->gave_up)
        return false;
    note = gauge_note(gauge, pos);
    *(mates ? &note->within : &note->beyond) = (int16_t)plies;
    return mates;
}

bool gauge_within(Gauge *gauge, const Position *pos, int plies) {
    return within(gauge, pos, plies, MAX_FUTILE_BLOCKS);
}
