// A long work is narrow, and goes breadth first, level by level. Where the levels swell, as with
// full hands, it first looks for a mate in the next one without keeping it; and once they outgrow
// the memory it goes on from the last by iterative deepening.

#include "helpmate/helpmate.h"

#include "base/pages.h"
#include "helpmate/frontier.h"
#include "rules/legality.h"
#include "rules/movegen.h"

#include <stdlib.h>

enum {
    SWELLING = 3,     // a level so many times as wide as the last is looked past
    WIDE = 2,         // with less growth than this, deepening gets nowhere
    MAX_HORIZON = 24, // plies past the last level
};

typedef struct {
    Frontier frontier;
    int max_plies;
    int cleared; // there is no mate within so many plies
} Search;

// Looks as far as so many plies past the level, where it has not yet.
static bool finds_mate(Search *search, int horizon) {
    Frontier *frontier = &search->frontier;
    const int last = MIN(frontier->plies + horizon, search->max_plies);
    for (int plies = frontier->plies; plies <= last; plies += 2) {
        if (plies <= search->cleared)
            continue;
        if (frontier_deepen(frontier, plies - frontier->plies))
            return true;
        if (frontier_is_stopped(frontier))
            break;
        search->cleared = plies;
    }
    return false;
}

static bool is_exhausted(const Search *search) {
    return search->frontier.width == 0 || search->cleared + 2 > search->max_plies;
}

static bool finds_mate_by_deepening(Search *search) {
    Frontier *frontier = &search->frontier;
    frontier_settle(frontier);
    const bool is_promising = frontier->width >= WIDE * frontier->parent_width ||
                              search->max_plies <= frontier->plies + MAX_HORIZON;
    const uint64_t bounds = MIN(frontier->allowance / 4 * 3 / sizeof(Bound), UINT32_MAX);
    if (is_promising &&
        block_take(&frontier->bounds, &frontier->allowance, (size_t)bounds * sizeof(Bound)))
        pages_prefer_huge(frontier->bounds.items, frontier->bounds.bytes);
    if (finds_mate(search, is_promising ? MAX_HORIZON : 2))
        return true;
    if (!frontier_is_stopped(frontier) && !is_exhausted(search))
        frontier->stop = STOP_MEMORY;
    return false;
}

static bool finds_shortest_mate(Search *search) {
    Frontier *frontier = &search->frontier;
    while (!is_exhausted(search)) {
        const bool looks_ahead = frontier->width >= SWELLING * frontier->parent_width ||
                                 frontier->plies + 4 > search->max_plies;
        if (looks_ahead && finds_mate(search, 2))
            return true;
        if (frontier_is_stopped(frontier) || is_exhausted(search))
            break;
        const Advance advance = frontier_advance(frontier);
        if (advance == LEVEL_TOO_WIDE)
            return finds_mate_by_deepening(search);
        if (advance != LEVEL_ADVANCED)
            return advance == LEVEL_HAS_MATE && finds_mate(search, 0);
        search->cleared = MAX(search->cleared, frontier->plies - 2);
    }
    return false;
}

// Plays the pair, and adds it to the line.
static Move *add_pair(Position *pos, MovePair pair, Move *line) {
    if (pair.reply != NO_MOVE) {
        position_play(pos, pair.reply);
        *line++ = pair.reply;
    }
    position_play(pos, pair.check);
    *line++ = pair.check;
    return line;
}

// The least of the moves that comes after `last` in the order of solutions, or NO_MOVE.
static Move next_in_order(const Move *moves, int count, Move last) {
    Move next = NO_MOVE;
    for (int i = 0; i < count; i++)
        if ((!last || move_order(moves[i]) > move_order(last)) &&
            (!next || move_order(moves[i]) < move_order(next)))
            next = moves[i];
    return next;
}

// As paths_follow(), for the plies past the last level.
static MovePair follow_deepening(Frontier *frontier, const Position *pos, int plies,
                                 uint64_t *rank) {
    Move replies[MAX_MOVES], checks[MAX_MOVES];
    const int reply_count = pos->turn == frontier->attacker ? 0 : legal_moves(pos, replies);
    for (MovePair pair = {0};;) {
        pair.reply = next_in_order(replies, reply_count, pair.reply);
        const Position between = pair.reply ? position_after(pos, pair.reply) : *pos;
        const int check_count = legal_checks(&between, checks);
        while ((pair.check = next_in_order(checks, check_count, pair.check))) {
            const Position after = position_after(&between, pair.check);
            const uint64_t mates =
                frontier->expander->count_mates(frontier, frontier->workers, &after, plies - 2);
            if (*rank < mates)
                return pair;
            *rank -= mates;
        }
    }
}

static void write_line(Frontier *frontier, Position pos, uint64_t rank, Move *line) {
    for (uint32_t node = 0; node < frontier->first_node;) {
        const Edge edge = paths_follow(&frontier->paths, node, &rank);
        line = add_pair(&pos, edge.moves, line);
        node = edge.child;
    }
    for (int plies = frontier->horizon; plies > 0; plies -= 2)
        line = add_pair(&pos, follow_deepening(frontier, &pos, plies, &rank), line);
}

// `passes` is 1 if a pass came before `pos`. False if memory is short.
static bool take_solutions(Helpmate *helpmate, Frontier *frontier, const Position *pos, int passes,
                           int lines) {
    frontier_settle(frontier);
    // The answer is known, and no limit may cut the writing of it.
    frontier->poll_interval = UINT64_MAX;
    const Worker *worker = frontier->workers;
    const uint64_t solutions =
        paths_count(&frontier->paths, &frontier->allowance, worker->ends.items, worker->end_count,
                    frontier->first_node + (uint32_t)frontier->width);
    const int plies = passes + frontier->plies + frontier->horizon;
    const int count = (int)MIN(solutions, (uint64_t)lines);
    Move *moves = solutions ? calloc((size_t)count * (size_t)plies + 1, sizeof(Move)) : NULL;
    if (!moves)
        return false;
    *helpmate = (Helpmate){VERDICT_MATE, .plies = plies, .solutions = solutions,
                           .line_count = count, .lines = moves};
    for (int i = 0; i < count; i++) {
        Move *line = helpmate_line(helpmate, i);
        if (passes)
            *line++ = MOVE_PASS;
        write_line(frontier, *pos, (uint64_t)i, line);
    }
    return true;
}

Helpmate helpmate_solve(const Position *pos, Color attacker, const HelpmateRequest *request) {
    // In a game that has passes, a defender who starts may have nothing else.
    const int passes = pos->turn != attacker && move_is_legal(pos, MOVE_PASS);
    const Position start = passes ? position_after(pos, MOVE_PASS) : *pos;
    Search search = {.max_plies = request->max_plies - passes,
                     .cleared = start.turn == attacker ? -1 : -2};
    Frontier *frontier = &search.frontier;
    const bool is_mate =
        frontier_start(frontier, &start, attacker, request) && finds_shortest_mate(&search);
    Helpmate helpmate = {.plies = MAX(search.cleared + passes, -1), .limit = frontier->stop};
    if (is_mate) {
        if (!take_solutions(&helpmate, frontier, &start, passes, request->lines))
            helpmate.limit = STOP_MEMORY;
    } else if (helpmate.limit == STOP_NONE) {
        helpmate.verdict = VERDICT_NOMATE;
        helpmate.within = frontier->width > 0;
    }
    helpmate.used = frontier_progress(frontier);
    for (int i = 0; i < frontier->threads; i++)
        helpmate.used.nodes += frontier->workers[i].nodes;
    frontier_free(frontier);
    return helpmate;
}

void helpmate_free(Helpmate *helpmate) {
    free(helpmate->lines);
    *helpmate = (Helpmate){0};
}
