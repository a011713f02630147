#include "analysis/repair/candidates.h"

#include "base/buffer.h"

#include <stdlib.h>

typedef struct {
    Candidates *candidates;
    const Intention *given;
    Candidate first;
    Intention base; // after the first's change
    Intention changed;
    bool failed;
} Listing;

static int distance(const Rules *rules, Square a, Square b) {
    return MAX(abs(rules->column[a] - rules->column[b]), abs(rules->row[a] - rules->row[b]));
}

static int change_cost(const Position *pos, Color attacker, PieceChange change) {
    enum { STEP = 4 };
    // A 成香, 成桂 or 成銀 looks out of place, and a second king makes it another kind of problem.
    static const uint8_t KIND_COSTS[KIND_COUNT] = {
        [LANCE] = 1,       [KNIGHT] = 1,      [SILVER] = 2, [GOLD] = 3,   [PRO_PAWN] = 2,
        [BISHOP] = 5,      [ROOK] = 5,        [HORSE] = 6,  [DRAGON] = 6, [PRO_LANCE] = 40,
        [PRO_KNIGHT] = 40, [PRO_SILVER] = 40, [KING] = 30};
    if (change.to == IN_HAND)
        return 0;
    const int of_kind = KIND_COSTS[piece_kind(change.after)];
    switch (change_kind(change)) {
    case PIECE_MOVED:
        return STEP * distance(pos->rules, change.from, change.to);
    case PIECE_ADDED:
        return STEP * distance(pos->rules, pos->king[opponent(attacker)], change.to) + of_kind;
    default:
        return of_kind;
    }
}

static int count_spare_pieces(const Intention *intention) {
    const Position end =
        position_along(&intention->pos, intention->line.moves, intention->line.count);
    return hand_total(end.hand[intention->attacker]);
}

static void consider(Listing *listing, PieceChange change) {
    Candidates *candidates = listing->candidates;
    Candidate candidate = listing->first;
    const bool changes_again = candidate.changes.count > 0 && change.from != IN_HAND &&
                               change.from == candidate.changes.list[0].to;
    if (changes_again ||
        !intention_change(&listing->changed, &listing->base, &(Changes){{change}, 1}))
        return;
    // Taking away one of two spare pieces is half of a repair.
    const int spare = count_spare_pieces(&listing->changed);
    if (spare > 0 &&
        (spare > 1 || candidate.changes.count > 0 || count_spare_pieces(&listing->base) < 2))
        return;
    candidate.changes.list[candidate.changes.count++] = change;
    candidate.cost += change_cost(&listing->given->pos, listing->given->attacker, change);
    candidate.number = candidates->count;
    if (ARRAY_RESERVE(candidates->list, candidates->capacity, candidates->count + 1))
        candidates->list[candidates->count++] = candidate;
    else
        listing->failed = true;
}

static void consider_new_pieces(Listing *listing, Square square) {
    const Position *pos = &listing->base.pos;
    for (Color color = SENTE; color <= GOTE; color++) {
        for (Kind kind = PAWN; kind <= DRAGON; kind++) {
            const Piece piece = piece_of(color, kind);
            if (rules_has_kind(pos->rules, kind) && piece != pos->board[square] &&
                (kind != KING || pos->king[color] == NO_SQUARE))
                consider(listing, change_on(square, pos->board[square], piece));
        }
    }
}

bool candidates_add(Candidates *candidates, const Intention *given, const Candidate *first) {
    Listing listing = {candidates, given};
    if (first)
        listing.first = (Candidate){first->changes, first->cost};
    const Changes made = listing.first.changes;
    intention_change(&listing.base, given, &made);
    const Position *pos = &listing.base.pos;
    const Bitboard board = given->pos.rules->board;
    const Bitboard empty = board & ~position_occupied(pos);
    FOR_EACH_SQUARE (square, board)
        consider_new_pieces(&listing, square);
    FOR_EACH_SQUARE (from, position_occupied(pos)) {
        consider(&listing, change_on(from, pos->board[from], NO_PIECE));
        FOR_EACH_SQUARE (to, empty)
            consider(&listing, change_of_square(pos->board[from], from, to));
    }
    for (Kind kind = PAWN; kind <= GOLD; kind++) {
        if (hand_count(pos->hand[given->attacker], kind) > 0)
            consider(&listing, change_on(IN_HAND, piece_of(given->attacker, kind), NO_PIECE));
        consider(&listing, change_on(IN_HAND, NO_PIECE, piece_of(opponent(given->attacker), kind)));
    }
    return !listing.failed;
}

static int compare_candidates(const void *first, const void *second) {
    const Candidate *a = first, *b = second;
    const int pieces = changes_pieces(&a->changes) - changes_pieces(&b->changes);
    if (pieces != 0)
        return pieces;
    return a->cost != b->cost ? a->cost - b->cost : a->number - b->number;
}

void candidates_sort(Candidates *candidates) {
    if (candidates->count > 1)
        qsort(candidates->list, (size_t)candidates->count, sizeof(Candidate), compare_candidates);
}
