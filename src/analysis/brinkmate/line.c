// The line of a brinkmate: the quickest attack that is known, against the longest defence.
#include "analysis/brinkmate/length.h"
#include "rules/movegen.h"

typedef struct {
    BrinkSearch *search;
    Orientation orientation;
    uint64_t effort, until;
} LineFinder;

static Verdict ask(const LineFinder *finder, const BrinkPlace *place, int plies) {
    BrinkSearch *search = finder->search;
    search->until = MIN(finder->until, budget_used(&search->solver).nodes + finder->effort);
    return length_within(search, place, plies);
}

static Move choose_attack(const LineFinder *finder, const BrinkPlace *place, int plies) {
    BrinkSearch *search = finder->search;
    Move best = place->node->book_move;
    if (search->graph.wins[place->node->strict_win].strict <= plies) {
        const WinLink link = graph_link(&search->graph, place->node->strict_win, 0);
        length_follow(search, place, link);
        best = link.move;
    }
    Move moves[MAX_MOVES];
    for (int i = 0, count = legal_moves(&place->pos, moves); i < count; i++) {
        const Kind kind = piece_kind(position_mover(&place->pos, moves[i]));
        const bool slides = kind == LANCE || kind == BISHOP || kind == ROOK;
        if (!custom_prefers(&place->pos, moves[i], best) || (move_is_drop(best) && !slides))
            continue;
        const BrinkPlace after = search_after(search, place, moves[i], false);
        if (ask(finder, &after, plies - 1) == VERDICT_MATE)
            best = moves[i];
    }
    return best;
}

// NO_MOVE if every defence that counts is known to lose sooner.
static Move choose_defence(const LineFinder *finder, const BrinkPlace *place, int plies) {
    BrinkSearch *search = finder->search;
    const int32_t win = place->node->strict_win;
    Move replies[MAX_MOVES];
    int count = 0;
    for (int i = 0; i < search->graph.wins[win].link_count; i++) {
        const WinLink link = graph_link(&search->graph, win, i);
        if (length_follow(search, place, link).node)
            replies[count++] = link.move;
    }
    sort_defences(finder->orientation, &place->pos, replies, count);
    Move unsure = NO_MOVE;
    for (int gifts = 0; gifts < 2; gifts++)
        for (int i = 0; i < count; i++) {
            const BrinkPlace after = search_after(search, place, replies[i], false);
            if (!after.node || (after.node->role != ROLE_PLAIN) != gifts ||
                ask(finder, &after, plies - 1) != VERDICT_MATE)
                continue;
            const Verdict shorter = ask(finder, &after, plies - 3);
            if (shorter == VERDICT_NOMATE)
                return replies[i];
            if (shorter == VERDICT_UNKNOWN && unsure == NO_MOVE)
                unsure = replies[i];
        }
    return unsure;
}

static int extend(const LineFinder *finder, const BrinkPlace *place, int plies, Move *line) {
    BrinkSearch *search = finder->search;
    const bool attacking = place->pos.turn == search->solver.attacker;
    while (!search->lacks_memory) {
        while (ask(finder, place, plies - 2) == VERDICT_MATE && plies > 0)
            plies -= 2;
        if (plies <= 0)
            break;
        line[0] = (attacking ? choose_attack : choose_defence)(finder, place, plies);
        int length = plies - 2;
        if (line[0] != NO_MOVE) {
            const BrinkPlace after = search_after(search, place, line[0], false);
            length = 1 + extend(finder, &after, plies - 1, line + 1);
        }
        if (length == plies)
            break;
        // Another defence may still last as long.
        if (attacking || line[0] == NO_MOVE) {
            place->node->book_plies = (int16_t)(plies = length);
            place->node->book_move = line[0];
        }
    }
    return plies == 0 && position_in_check(&place->pos) ? MATE_PLIES - 1 : plies;
}

int length_find_line(BrinkSearch *search, const BrinkPlace *place, int plies, uint64_t effort,
                     Move *line) {
    const LineFinder finder = {search, orientation_of(&place->pos, search->solver.attacker), effort,
                               search->until};
    const int length = extend(&finder, place, plies, line);
    search->until = finder.until;
    return length;
}
