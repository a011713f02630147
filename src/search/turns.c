#include "search/turns.h"

#include <math.h>

enum {
    GAME_TURN_NODES = 5000,
    FIRST_TURN_NODES = 10000,
    TURN_NODES = 160000,
    // A proof number above this part of the disproof number is seldom that of a mate.
    REFUTING_EIGHTHS = 5,
    REFUTING_TURNS = 3,
    IDLE_PIECES = 4,
    BARE_BOARD_PIECES = 6,
    FULL_HAND_PIECES = 6,
};

static const Rota LONG_ROTA = {5, {STYLE_LONG, STYLE_PLAIN, STYLE_WARY, STYLE_EAGER, STYLE_PLAIN}};
static const Rota BARE_ROTA = {5, {STYLE_BARE, STYLE_BARE, STYLE_BARE, STYLE_BARE, STYLE_USUAL}};

typedef struct {
    Solver *solver;
    const Position *pos;
    Color attacker;
    Claim claim;
} Matter;

static Fact take_turn(const Matter *matter, uint8_t style, uint64_t effort) {
    Claim claim = matter->claim;
    claim.style = style;
    return job_settle(matter->solver, matter->pos, matter->attacker, &claim, effort);
}

// A composer leaves no idle piece, and a game leaves many far from the enemy king.
static bool looks_played(const Position *pos, Color attacker) {
    const SquareTables *at = &pos->rules->at[pos->king[opponent(attacker)]];
    return pos->king[attacker] != NO_SQUARE &&
           bitboard_count(pos->side[attacker] & ~at->within_three) >= IDLE_PIECES;
}

static bool looks_bare(const Position *pos, Color attacker) {
    return hand_total(pos->hand[attacker]) >= FULL_HAND_PIECES &&
           bitboard_count(position_occupied(pos)) <= BARE_BOARD_PIECES;
}

static Fact refute_first(const Matter *matter, uint64_t effort) {
    const uint64_t proving = MAX(effort / 4, 1U);
    const Fact fact = take_turn(matter, STYLE_REFUTING, MAX(effort - proving, 1U));
    return fact.verdict != VERDICT_UNKNOWN ? fact : take_turn(matter, STYLE_USUAL, proving);
}

static bool is_open(const Solver *solver, const Fact *fact) {
    return fact->verdict == VERDICT_UNKNOWN && solver->stop == STOP_NONE;
}

// The usual style, in turns that double, after one for a game position or a bare king. While a mate
// looks unlikely, each is followed by a try at refuting, which is far quicker if there is no mate.
static Fact settle_usually(const Matter *matter) {
    Fact fact = {0};
    if (looks_played(matter->pos, matter->attacker))
        fact = take_turn(matter, STYLE_GAME, GAME_TURN_NODES);
    else if (looks_bare(matter->pos, matter->attacker))
        fact = take_turn(matter, STYLE_BARE, TURN_NODES);
    for (uint64_t nodes = FIRST_TURN_NODES; nodes <= TURN_NODES && is_open(matter->solver, &fact);
         nodes *= 2) {
        fact = take_turn(matter, STYLE_USUAL, nodes);
        if (is_open(matter->solver, &fact) && 8 * fact.proof > REFUTING_EIGHTHS * fact.disproof)
            fact = take_turn(matter, STYLE_REFUTING, REFUTING_TURNS * nodes);
    }
    return fact;
}

// Each thread takes a turn of its own: two styles repeat less of each other's work than two
// threads in one.
Fact settle_by_rota(Solver *solver, const Position *pos, Color attacker, Claim claim,
                    const Rota *rota) {
    const Matter matter = {solver, pos, attacker, claim};
    Fact fact = {0};
    solver->rota = rota;
    solver->turn = -1;
    for (const uint64_t start = job_nodes(solver); is_open(solver, &fact);) {
        solver->searcher->drag = (uint32_t)sqrt((double)(job_nodes(solver) - start));
        // Without a bound, a second search that runs too deep ends the job.
        const uint64_t effort = solver->searcher->too_deep ? 0 : TURN_NODES;
        fact = take_turn(&matter, job_next_style(solver), effort * (uint64_t)solver->threads);
    }
    solver->rota = NULL;
    solver->searcher->drag = 0;
    return fact;
}

Fact settle_by_turns(Solver *solver, const Position *pos, Color attacker, Claim claim,
                     const Question *question) {
    const Matter matter = {solver, pos, attacker, claim};
    if (question->doubted && question->effort > 0)
        return refute_first(&matter, question->effort);
    // With a horizon or an effort, the tail is short.
    if (claim.plies != ANY_PLIES || question->effort > 0)
        return take_turn(&matter, STYLE_USUAL, question->effort);
    const Fact fact = settle_usually(&matter);
    if (!is_open(solver, &fact))
        return fact;
    return settle_by_rota(solver, pos, attacker, claim,
                          looks_bare(pos, attacker) ? &BARE_ROTA : &LONG_ROTA);
}
