#include "analysis/brinkmate/state.h"

#include "rules/attacks.h"
#include "rules/movegen.h"

#include <stdlib.h>

static BrinkPlace place_of(BrinkSearch *search, const Position *pos, int role) {
    const BrinkPlace place = {*pos, graph_node(&search->graph, pos, search->solver.attacker, role)};
    search->lacks_memory |= !place.node;
    if (!place.node)
        search_fail(search, STOP_MEMORY);
    else if (position_ended_by_try(pos))
        place.node->refuted = ANY_PLIES;
    else if (!is_attacking(search, &place) && position_in_check(pos))
        place.node->mate = VERDICT_MATE; // a check needs no threat
    return place;
}

BrinkPlace search_root(BrinkSearch *search, const Position *pos) {
    const bool is_waiting = pos->turn != search->solver.attacker && !position_in_check(pos);
    return place_of(search, pos, is_waiting ? ROLE_NEEDS_NO_THREAT : ROLE_PLAIN);
}

BrinkPlace search_after(BrinkSearch *search, const BrinkPlace *place, Move move, bool gives_back) {
    const Position *pos = &place->pos;
    Position after = position_after(pos, move);
    if (gives_back)
        give_back_block(&after, pos->board[move_to(move)]);
    const bool is_gift = search->is_lenient && !is_attacking(search, place) &&
                         reply_is_block(pos, move) &&
                         attackers_of(&after, after.turn, move_to(move), position_occupied(&after));
    const int role = 1 + move_to(move) + (position_in_check(pos) ? ROLE_BLOCK : 0);
    return place_of(search, &after, is_gift ? role : ROLE_PLAIN);
}

bool search_takes_gift(const BrinkPlace *place, Move move) {
    const int role = place->node->role;
    return role % ROLE_BLOCK == 1 + move_to(move) &&
           (role < ROLE_BLOCK || move_gives_check(&place->pos, move));
}

bool search_is_spent(BrinkSearch *search) {
    Budget *budget = search->solver.budget;
    const Progress used = budget_used(&search->solver);
    // The solver looks at the limits only while it searches.
    if (budget->limits.stop && atomic_load(budget->limits.stop))
        budget->stop = STOP_REQUESTED;
    else if (budget->limits.seconds > 0 && used.seconds >= budget->limits.seconds)
        budget->stop = STOP_TIME;
    return budget_stop(&search->solver) != STOP_NONE || used.nodes >= search->until ||
           (search->deadline > 0 && used.seconds >= search->deadline);
}

void search_free(BrinkSearch *search) {
    graph_free(&search->graph);
    replay_free(&search->replay);
    for (int i = 0; i < CACHED_THREATS; i++)
        threat_free(&search->threats[i].threat);
    free(search->assumptions);
}
