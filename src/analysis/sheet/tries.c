// The checks that tempt (紛れ). A check tempts if it nearly works: most replies to it are mated,
// and the attack goes on after the one that is not.

#include "analysis/audit/likeness.h"
#include "analysis/sheet/side_lines.h"
#include "rules/legality.h"

enum {
    CHECK_EFFORT = 5000, // the audit has already done what it could
    REPLY_EFFORT = 1000, // a mate that takes more is not one that a solver would count on
    REFUTATION_MOVES = 6,
    LEAST_TRIES = 3,
    MOST_TRIES = 6,
    TRIES_AT_PLY = 3,
    // Weights:
    ONLY_ESCAPE = 3,
    MOST_FOR_MATED = 3,
    OTHER_FORM = 4, // the main line's move, but for promotion or distance
    PAWN_DROP_MATE = 4,
    FIRST_MOVE = 2,
    THRESHOLD = 3,
};

typedef struct {
    Move check, escape; // `escape` is NO_MOVE unless it is proved to escape
    int weight;
} Try;

static Try weigh_check(const BudgetedSolver *solver, const Position *pos, Move check) {
    const Position checked = position_after(pos, check);
    const Answer answer = budget_ask(solver, &checked, (Question){ANY_PLIES, .doubted = true});
    if (answer.verdict != VERDICT_NOMATE || answer.move == NO_MOVE)
        return (Try){check, NO_MOVE};
    const BudgetedSolver hurried = budget_with_effort(solver, REPLY_EFFORT);
    Move replies[MAX_MOVES];
    const int count = legal_moves(&checked, replies);
    sort_defences(orientation_of(&checked, solver->attacker), &checked, replies, count);
    Move escape = NO_MOVE;
    Bitboard mated = 0; // by square, or each piece that can be dropped would count
    int unmated = 0;
    for (int i = 0; i < count && unmated < 3; i++) {
        const Position after = position_after(&checked, replies[i]);
        const Verdict verdict =
            replies[i] == answer.move ? VERDICT_NOMATE : budget_mates(&hurried, &after);
        if (verdict == VERDICT_NOMATE && escape == NO_MOVE)
            escape = replies[i];
        mated |= verdict == VERDICT_MATE ? bitboard_of(move_to(replies[i])) : 0;
        unmated += verdict != VERDICT_MATE;
    }
    escape = escape == NO_MOVE ? answer.move : escape;
    const bool takes = pos->board[move_to(check)] != NO_PIECE;
    const bool is_taken = move_to(escape) == move_to(check);
    const int near_miss = ONLY_ESCAPE * (unmated == 1) + MIN(bitboard_count(mated), MOST_FOR_MATED);
    return (Try){check, escape, (unmated < 3 ? near_miss : 0) + takes - 2 * (is_taken && !takes)};
}

// Nobody tries a non-promotion that the promotion outdoes, unless the problem turns on it.
static bool is_needless(const Position *pos, Move check, Move own) {
    const Move promoting = check | MOVE_PROMOTES;
    if (move_is_drop(check) || check == promoting || !move_is_legal(pos, promoting))
        return false;
    const Kind kind = piece_kind(position_mover(pos, check));
    return kind == PAWN || kind == BISHOP || kind == ROOK ||
           (promoting != own && move_gives_check(pos, promoting));
}

// The checks, the most natural first.
static int list_checks(const Position *pos, Move own, Move *checks) {
    int count = 0;
    for (int i = 0, all = legal_checks(pos, checks); i < all; i++)
        if (checks[i] != own && !is_needless(pos, checks[i], own) &&
            !move_is_mirror_image(pos, checks[i], own))
            checks[count++] = checks[i];
    sort_checks(orientation_of(pos, pos->turn), pos, false, checks, count);
    return count;
}

static Try likeliest_check(const BudgetedSolver *solver, const Position *pos) {
    Move checks[MAX_MOVES];
    Try best = {0};
    for (int i = 0, count = list_checks(pos, NO_MOVE, checks); i < count; i++) {
        const Try next = weigh_check(solver, pos, checks[i]);
        best = next.escape != NO_MOVE && next.weight > best.weight ? next : best;
    }
    return best;
}

// The refutation goes on for as long as the king has only one way out. It does not end with a piece
// thrown away for nothing.
static SideLine refute(const MainLine *line, const BudgetedSolver *solver, int played, Try step) {
    SideLine side = {played, .weight = step.weight};
    SideLine told = {0};
    Position pos = line->positions[played];
    const BudgetedSolver hurried = budget_with_effort(solver, REPLY_EFFORT);
    for (;; side.weight++) {
        const uint64_t board = pos.board_key;
        const bool is_taken = move_to(step.escape) == move_to(step.check);
        const bool is_thrown_away = is_taken && pos.board[move_to(step.check)] == NO_PIECE;
        position_play(&pos, side.moves[side.count++] = step.check);
        position_play(&pos, side.moves[side.count++] = step.escape);
        if (position_has_pawn_drop_mate(&pos)) {
            side.weight += PAWN_DROP_MATE;
            return side;
        }
        if (side.count == 2 || !is_thrown_away) {
            told = side;
            told.weight -= side.count == 2 && is_taken; // anyone sees that
        }
        if (side.count == REFUTATION_MOVES)
            return told;
        step = likeliest_check(&hurried, &pos);
        if (step.weight < ONLY_ESCAPE ||
            position_along(&pos, (Move[]){step.check, step.escape}, 2).board_key == board)
            return told;
    }
}

// Of one piece's checks, only the best is an idea of its own.
static void add_tries(SideLines *found, const MainLine *line, const BudgetedSolver *solver,
                      int played) {
    const Position *pos = &line->positions[played];
    const Move own = line->moves[played];
    const int first = found->count;
    Move checks[MAX_MOVES];
    for (int i = 0, count = list_checks(pos, own, checks); i < count; i++) {
        Try step = weigh_check(solver, pos, checks[i]);
        step.weight += OTHER_FORM * moves_differ_in_form(pos, checks[i], own) +
                       FIRST_MOVE * (played < 2) + (i == 0);
        if (step.escape == NO_MOVE || step.weight <= 0)
            continue;
        SideLine side = refute(line, solver, played, step);
        side.weight -= THRESHOLD;
        int same = first;
        while (same < found->count &&
               move_from(found->lines[same].moves[0]) != move_from(checks[i]))
            same++;
        if (same == found->count)
            side_lines_add(found, side);
        else if (side.weight > found->lines[same].weight)
            found->lines[same] = side;
    }
}

void side_lines_find_tries(SideLines *found, const MainLine *line, const BudgetedSolver *solver) {
    // Nobody misses a mate in one, unless that is the problem.
    const int end = MAX(line->plies - 1, MIN(line->plies, 1));
    const BudgetedSolver brisk = budget_with_effort(solver, CHECK_EFFORT);
    for (int played = 1 - line->plies % 2; played < end && !budget_stop(solver); played += 2)
        add_tries(found, line, &brisk, played);
    side_lines_choose(found, MIN(LEAST_TRIES + line->plies / 7, MOST_TRIES), TRIES_AT_PLY, NULL);
}
