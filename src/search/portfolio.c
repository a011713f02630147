#include "search/portfolio.h"

#include <math.h>

enum {
    GAME_TURN_NODES = 5000,
    FIRST_TURN_NODES = 5000,
    TURN_NODES = 160000,
    // The proof number in eighths of the disproof number. From the first on it is seldom that of a
    // mate, and it is the refuting turns for each proving one.
    LEAST_DOUBT = 3,
    MOST_DOUBT = 12,
    REFUTING_TURNS = 3,
    DOUBTED_TURNS = 7, // refuting turns for each proving one, where a mate is doubted beforehand
    IDLE_PIECES = 4,
    OPEN_BOARD_PIECES = 20,
    BARE_BOARD_PIECES = 6,
    FULL_HAND_PIECES = 6,
};

static const Schedule LONG_SCHEDULE = {
    5, {SET_LONG, SET_UNWEIGHTED, SET_LONG_UNBLOCKED, SET_LONG_DEEP, SET_UNWEIGHTED}};
static const Schedule BARE_SCHEDULE = {
    5, {SET_BARE_KING, SET_BARE_KING, SET_BARE_KING, SET_BARE_KING, SET_DEFAULT}};
static const Schedule EVEN_SCHEDULE = {
    6, {SET_DISPROOF, SET_LONG, SET_DISPROOF, SET_UNWEIGHTED, SET_DISPROOF, SET_LONG_UNBLOCKED}};
static const Schedule DOUBTED_SCHEDULE = {8,
                                          {SET_DISPROOF, SET_DISPROOF, SET_DISPROOF, SET_DISPROOF,
                                           SET_DISPROOF, SET_DISPROOF, SET_DISPROOF, SET_DEFAULT}};

typedef struct {
    Prover *prover;
    const Position *pos;
    Color attacker;
    Query query;
} PortfolioTask;

static Result take_turn(const PortfolioTask *task, ParameterSet set, uint64_t effort) {
    Query query = task->query;
    query.parameter_set = (uint8_t)set;
    return prover_settle(task->prover, task->pos, task->attacker, &query, effort);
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

// A long work needs most of the pieces. On an open board it is a no-mate that takes long to show.
static bool looks_open(const Position *pos) {
    return bitboard_count(position_occupied(pos)) <= OPEN_BOARD_PIECES;
}

static const Schedule *schedule_for(const Position *pos, Color attacker) {
    if (looks_bare(pos, attacker))
        return &BARE_SCHEDULE;
    return looks_open(pos) || looks_played(pos, attacker) || pos->turn != attacker ? &EVEN_SCHEDULE
                                                                                   : &LONG_SCHEDULE;
}

static Result refute_first(const PortfolioTask *task, uint64_t effort) {
    // A mate that is there mostly shows early.
    const uint64_t refuting_turns = effort > TURN_NODES ? DOUBTED_TURNS : REFUTING_TURNS;
    const uint64_t proving = MAX(effort / (refuting_turns + 1), 1U);
    const Result result = take_turn(task, SET_DISPROOF, MAX(effort - proving, 1U));
    return result.verdict != VERDICT_UNKNOWN ? result : take_turn(task, SET_DEFAULT, proving);
}

static bool is_open(const Prover *prover, const Result *result) {
    return result->verdict == VERDICT_UNKNOWN && prover->stop == STOP_NONE;
}

// The default set, in turns that double, after one for a game position or a bare king. While a mate
// looks unlikely, each is followed by a try at refuting, which is far quicker if there is no mate.
static Result settle_by_default(const PortfolioTask *task) {
    // A long work looks as unlikely as a no-mate.
    const uint64_t longest_turn =
        schedule_for(task->pos, task->attacker) == &LONG_SCHEDULE ? TURN_NODES : UINT64_MAX;
    Result result = {0};
    if (looks_played(task->pos, task->attacker))
        result = take_turn(task, SET_GAME, GAME_TURN_NODES);
    else if (looks_bare(task->pos, task->attacker))
        result = take_turn(task, SET_BARE_KING, TURN_NODES);
    for (uint64_t nodes = FIRST_TURN_NODES; nodes <= TURN_NODES && is_open(task->prover, &result);
         nodes *= 2) {
        result = take_turn(task, SET_DEFAULT, nodes);
        const uint64_t doubt = UINT64_C(8) * result.proof / MAX(result.disproof, 1U);
        const uint64_t refuting = MIN(doubt, (uint64_t)MOST_DOUBT) * nodes;
        if (is_open(task->prover, &result) && doubt >= LEAST_DOUBT)
            result = take_turn(task, SET_DISPROOF, MIN(refuting, longest_turn));
    }
    return result;
}

typedef struct {
    const Schedule *schedule;
    int turns;
} ScheduleCursor;

static ParameterSet next_in_schedule(void *context) {
    ScheduleCursor *cursor = context;
    return cursor->schedule->sets[cursor->turns++ % cursor->schedule->count];
}

// Each thread takes a turn of its own: two parameter sets repeat less of each other's work than two
// threads in one.
Result portfolio_run_schedule(Prover *prover, const Position *pos, Color attacker, Query query,
                              const Schedule *schedule) {
    const PortfolioTask task = {prover, pos, attacker, query};
    Result result = {0};
    ScheduleCursor cursor = {schedule};
    prover->helper_parameters = next_in_schedule;
    prover->helper_context = &cursor;
    for (const uint64_t start = prover_nodes(prover); is_open(prover, &result);) {
        prover->searcher->floor_scale = (uint32_t)sqrt((double)(prover_nodes(prover) - start));
        // Without a bound, a second search that runs too deep ends the job.
        const uint64_t effort = prover->searcher->too_deep ? 0 : TURN_NODES;
        result = take_turn(&task, next_in_schedule(&cursor), effort * (uint64_t)prover->threads);
    }
    prover->helper_parameters = NULL;
    prover->searcher->floor_scale = 0;
    return result;
}

Result portfolio_settle(Prover *prover, const Position *pos, Color attacker, Query query,
                        const Question *question) {
    const PortfolioTask task = {prover, pos, attacker, query};
    if (question->is_passing)
        return take_turn(&task, question->doubted ? SET_DISPROOF : SET_GAME, question->effort);
    if (question->doubted && question->effort > 0)
        return refute_first(&task, question->effort);
    // With a horizon or an effort, the tail is short.
    if (query.plies != ANY_PLIES || question->effort > 0)
        return take_turn(&task, SET_DEFAULT, question->effort);
    // With the defender to move, someone is asking about a check, and most checks fail.
    const bool is_doubted = pos->turn != attacker && looks_open(pos);
    const Result result =
        is_doubted ? take_turn(&task, SET_DEFAULT, FIRST_TURN_NODES) : settle_by_default(&task);
    if (!is_open(prover, &result))
        return result;
    return portfolio_run_schedule(prover, pos, attacker, query,
                                  is_doubted ? &DOUBTED_SCHEDULE : schedule_for(pos, attacker));
}

static uint8_t cost_of(uint32_t number, int steepness) {
    return (uint8_t)MIN(logarithm_of(number) * (64 * COST_DOUBLING / 16) / steepness, UINT8_MAX);
}

Costs portfolio_costs(const Question *question, const Result *result) {
    const SideParameters *side =
        &PARAMETER_SETS[question->doubted ? SET_DISPROOF : SET_GAME].attacker;
    return (Costs){cost_of(result->proof, side->proof_steepness),
                   cost_of(result->disproof, side->disproof_steepness)};
}
