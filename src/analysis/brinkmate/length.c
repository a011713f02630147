// A lenient search lets every gift that can be taken and given back in time go free, which is a
// floor under the length. The rule of futile defences is applied here, where the floor relied on
// it.
#include "analysis/brinkmate/length.h"

#include "rules/movegen.h"

#include <stdlib.h>

int length_known(const BrinkSearch *search, const BrinkNode *node) {
    const int strict =
        node->strict_win == NO_ITEM ? ANY_PLIES : search->graph.wins[node->strict_win].strict;
    return MIN(strict, node->book_plies);
}

static int link_count(const BrinkSearch *search, int32_t win) {
    return search->graph.wins[win].link_count;
}

// A win may have been found with another hand: the node after it need not know its part yet, and
// the defender may have had more to drop.
BrinkPlace length_follow(BrinkSearch *search, const BrinkPlace *place, WinLink link) {
    const Hand hand = place->pos.hand[place->pos.turn];
    if (move_is_drop(link.move) && hand_count(hand, move_dropped(link.move)) == 0)
        return (BrinkPlace){.node = NULL};
    const BrinkPlace after = search_after(search, place, link.move, false);
    if (after.node)
        graph_offer_win(&search->graph, after.node, link.win);
    return after;
}

static Verdict either(Verdict a, Verdict b) {
    if (a == VERDICT_MATE || b == VERDICT_MATE)
        return VERDICT_MATE;
    return a == VERDICT_NOMATE ? b : a;
}

// Does any move win in time? If it `gives_back`, only the taking of the gift is tried.
static Verdict any_attack(BrinkSearch *search, const BrinkPlace *place, int plies,
                          bool gives_back) {
    Move moves[MAX_MOVES];
    const int count = legal_moves(&place->pos, moves);
    const int32_t win = place->node->win;
    const Move likeliest = win != NO_ITEM && link_count(search, win) > 0
                               ? graph_link(&search->graph, win, 0).move
                               : NO_MOVE;
    for (int i = 1; i < count; i++)
        if (moves[i] == likeliest) {
            moves[i] = moves[0];
            moves[0] = likeliest;
        }
    Verdict verdict = VERDICT_NOMATE;
    for (int i = 0; i < count && verdict != VERDICT_MATE; i++) {
        if (gives_back && !search_takes_gift(place, moves[i]))
            continue;
        const BrinkPlace after = search_after(search, place, moves[i], gives_back);
        verdict = either(verdict, length_within(search, &after, plies));
        if (verdict == VERDICT_MATE && !gives_back)
            place->node->book_move = moves[i];
        if (verdict == VERDICT_UNKNOWN && search_is_spent(search))
            break;
    }
    return verdict;
}

static Verdict judge_attacks(BrinkSearch *search, const BrinkPlace *place, int plies) {
    if (plies >= 1)
        return any_attack(search, place, plies - 1, false);
    const BrinkPlace plain = search_root(search, &place->pos);
    return search_within(search, &plain, MATE_PLIES);
}

typedef struct {
    BrinkPlace after;
    bool is_in_time;
} Defence;

// The longest of the defences that lose in time, or a floor under it if `*is_sure` is cleared.
static int longest_in_time(BrinkSearch *search, const Defence *defences, int count, int plies,
                           bool *is_sure) {
    for (; plies > 0; plies -= 2)
        for (int i = 0; i < count; i++) {
            const Verdict shorter = defences[i].is_in_time
                                        ? length_within(search, &defences[i].after, plies - 3)
                                        : VERDICT_MATE;
            if (shorter == VERDICT_NOMATE)
                return plies;
            *is_sure &= shorter == VERDICT_MATE;
        }
    return 0;
}

// Each defence must lose in time, or be futile beside the longest that does. The real length of a
// gift is costly to find, so it is looked into only if it `measures_gifts`.
static Verdict judge_listed(BrinkSearch *search, Defence *defences, int count, int plies,
                            bool measures_gifts) {
    bool is_sure = measures_gifts;
    bool has_gifts = false;
    for (Defence *defence = defences; defence < defences + count; defence++) {
        const bool is_gift = defence->after.node->role != ROLE_PLAIN;
        Verdict verdict = VERDICT_UNKNOWN;
        if (!is_gift || measures_gifts || length_known(search, defence->after.node) < plies)
            verdict = length_within(search, &defence->after, plies - 1);
        if (!is_gift && verdict != VERDICT_MATE)
            return verdict;
        defence->is_in_time = verdict == VERDICT_MATE;
        has_gifts |= !defence->is_in_time;
        is_sure &= verdict != VERDICT_UNKNOWN;
    }
    const int longest = has_gifts ? longest_in_time(search, defences, count, plies, &is_sure) : 0;
    for (const Defence *defence = defences; defence < defences + count; defence++) {
        const Verdict futile =
            defence->is_in_time ? VERDICT_MATE : any_attack(search, &defence->after, longest, true);
        if (futile != VERDICT_MATE)
            return is_sure ? futile : VERDICT_UNKNOWN;
    }
    return VERDICT_MATE;
}

static Verdict judge_defences(BrinkSearch *search, const BrinkPlace *place, int plies) {
    const int32_t win = place->node->win;
    Defence *defences = malloc(sizeof *defences * (size_t)(link_count(search, win) + 1));
    int count = 0;
    for (int i = 0; defences && i < link_count(search, win); i++) {
        defences[count].after = length_follow(search, place, graph_link(&search->graph, win, i));
        count += defences[count].after.node != NULL;
    }
    const bool is_whole = defences && !search->lacks_memory;
    Verdict verdict = VERDICT_UNKNOWN;
    for (int round = 0; is_whole && round < 2 && verdict == VERDICT_UNKNOWN; round++)
        verdict = judge_listed(search, defences, count, plies, round > 0);
    free(defences);
    return verdict;
}

Verdict length_within(BrinkSearch *search, const BrinkPlace *place, int plies) {
    BrinkNode *node = place->node;
    if (!node)
        return VERDICT_UNKNOWN;
    if (length_known(search, node) <= plies)
        return VERDICT_MATE;
    if (node->book_refuted >= plies)
        return VERDICT_NOMATE;
    const Verdict floor = search_within(search, place, plies);
    if (floor != VERDICT_MATE || length_known(search, node) <= plies)
        return floor;
    // Taking and giving back can go round in a circle.
    if (node->judged_plies == plies || search->judged_depth > MAX_BRINKMATE_PLIES / 4 ||
        search_is_spent(search))
        return VERDICT_UNKNOWN;
    const int16_t earlier = node->judged_plies;
    node->judged_plies = (int16_t)plies;
    search->judged_depth++;
    search->solver.budget->other_nodes++;
    const Verdict verdict = place->pos.turn == search->solver.attacker
                                ? judge_attacks(search, place, plies)
                                : judge_defences(search, place, plies);
    search->judged_depth--;
    node->judged_plies = earlier;
    if (verdict == VERDICT_MATE)
        node->book_plies = (int16_t)plies;
    else if (verdict == VERDICT_NOMATE)
        node->book_refuted = (int16_t)plies;
    return verdict;
}
