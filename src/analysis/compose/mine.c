#include "analysis/compose/mine.h"

#include "base/random.h"
#include "rules/movegen.h"
#include "rules/setup.h"

// Which pieces go first decides what is left, so a few orders are tried.
enum { ORDERS = 6 };

Verdict mate_is_kept(Solver *solver, const Position *pos, Move move) {
    if (move == MOVE_PASS || !move_gives_check(pos, move))
        return VERDICT_NOMATE;
    const Position after = position_after(pos, move);
    return solver_ask(solver, &after, pos->turn, (Question){.within = ANY_PLIES}).verdict;
}

typedef struct {
    Vetter *vetter;
    Position pos;
    int plies;
    Random random;
} Stripper;

// Takes the position if its mate is as long as before.
static bool take_if_as_long(Stripper *stripper, const Position *pos) {
    if (!vetter_mates_within(stripper->vetter, pos, stripper->plies) ||
        vetter_mates_within(stripper->vetter, pos, stripper->plies - 2))
        return false;
    stripper->pos = *pos;
    return true;
}

static bool shed_from_hand(Stripper *stripper) {
    bool shed = false;
    const int first = random_below(&stripper->random, GOLD);
    for (int i = 0; i < GOLD; i++) {
        const Kind kind = PAWN + (first + i) % GOLD;
        for (Position pos = stripper->pos; hand_count(pos.hand[SENTE], kind) > 0; shed = true) {
            pos.hand[SENTE] -= hand_of(kind);
            pos.hand[GOTE] += hand_of(kind);
            if (!take_if_as_long(stripper, &pos))
                break;
        }
    }
    return shed;
}

static bool shed_from_board(Stripper *stripper, Color color) {
    const int squares = stripper->pos.rules->squares;
    const int first = random_below(&stripper->random, squares);
    bool shed = false;
    for (int i = 0; i < squares; i++) {
        const Square square = (first + i) % squares;
        Position without;
        if (bitboard_has(stripper->pos.side[color], square) &&
            position_without(&stripper->pos, SENTE, square, &without))
            shed |= take_if_as_long(stripper, &without);
    }
    return shed;
}

// The attacker's surplus goes first, since it is what cooks a position. The defender's pieces go
// only if that is not enough, since they may be what prevents a cook.
static bool strip_once(Stripper *stripper, Draft *problem) {
    const bool hand_first = random_below(&stripper->random, 2);
    do {
        if (hand_first)
            shed_from_hand(stripper);
        shed_from_board(stripper, SENTE);
        shed_from_hand(stripper);
        if (vetter_accepts(stripper->vetter, &stripper->pos, stripper->plies, stripper->plies,
                           problem)) {
            vetter_remove_pieces(stripper->vetter, problem);
            return vetter_remove_idle(stripper->vetter, problem);
        }
    } while (shed_from_board(stripper, GOTE));
    return false;
}

bool problem_strip(Vetter *vetter, const Position *pos, const Solution *solution, Draft *problem) {
    if (solution->plies > MAX_DRAFT_PLIES)
        return false;
    Position upright = pos->turn == SENTE ? *pos : position_colors_swapped(pos);
    upright.hand[GOTE] += position_unused(&upright);
    for (uint64_t order = 0; order < ORDERS && !vetter_is_stopped(vetter); order++) {
        Stripper stripper = {vetter, upright, solution->plies, {order}};
        if (strip_once(&stripper, problem))
            return true;
    }
    return false;
}
