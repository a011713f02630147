// Delayed expansion. Against a distant check the defender may have dozens of drops, and a proof for
// one block mostly serves the rest through its proof hand. So one child stands for them all, and
// turns into the next when it is settled. A non-promotion waits behind its promotion likewise.
#pragma once

#include "rules/generate.h"
#include "search/dfpn/node.h"
#include "search/heuristics/parameters.h"

// The most children that the drops against one check can become.
enum { MOST_DROPS = 7 * GOLD };

// Cheap pieces first: what mates with a captured pawn usually mates with anything.
ONE_COPY Move drop_after(const Position *pos, Square to, Kind kind) {
    static const uint8_t NEXT_KIND[] = {
        [NO_KIND] = PAWN,  [PAWN] = KNIGHT, [KNIGHT] = LANCE, [LANCE] = BISHOP,
        [BISHOP] = SILVER, [SILVER] = GOLD, [GOLD] = ROOK,    [ROOK] = NO_KIND};
    while ((kind = NEXT_KIND[kind]) != NO_KIND)
        if (hand_count(pos->hand[pos->turn], kind) && drop_is_allowed(pos, kind, to))
            return move_drop(kind, to);
    return NO_MOVE;
}

// The first drop between `square` and the checker. Near blocks come first, as far ones lead to
// them.
ONE_COPY Move drop_beyond(const Position *pos, Square square) {
    const Square checker = bitboard_first(pos->checkers);
    for (Bitboard gap = squares_between(pos->rules, square, checker); gap;) {
        const Square to = checker > square ? bitboard_first(gap) : bitboard_last(gap);
        const Move drop = drop_after(pos, to, NO_KIND);
        if (drop != NO_MOVE)
            return drop;
        gap ^= pos->rules->bit[to];
    }
    return NO_MOVE;
}

// A pawn, bishop or rook gains nothing by not promoting, except round a pawn-drop mate.
FORCE_INLINE bool promotion_loses_nothing(const Position *pos, Move move) {
    return 1U << piece_kind(pos->board[move_from(move)]) & (1U << PAWN | 1U << BISHOP | 1U << ROOK);
}

// Returns whether the move now waits behind its promotion.
FORCE_INLINE bool delay_behind_promotion(Node *node, Move move) {
    if (move_is_drop(move) || move_promotes(move) || !promotion_loses_nothing(&node->pos, move))
        return false;
    for (int i = node->child_count; i-- > 0;)
        if (node->children[i].move == (move | MOVE_PROMOTES) && !node->children[i].gives_back) {
            node->children[i].delayed = DELAYED_UNPROMOTED;
            return true;
        }
    return false;
}

// A promoted pawn, bishop or rook can make every move of the plain piece and covers every square
// that it does. So the defence that escapes the promotion escapes the non-promotion too, unless the
// ban on pawn-drop mate was part of it: a weaker piece may leave the flight that makes the drop
// legal (打ち歩詰め回避). For a provisional no-mate that is not yet known.
FORCE_INLINE bool refutes_unpromoted(const Result *promoted) {
    return promoted->verdict == VERDICT_NOMATE && !promoted->needs_pawn_ban &&
           !promoted->provisional;
}

// The refuted promotions of one position that stand for their non-promotions too. Starts as {0}.
typedef struct {
    Move moves[8];
} Promotions;

FORCE_INLINE bool promotions_cover(const Promotions *refuted, Move check) {
    return refuted->moves[move_to(check) % COUNT_OF(refuted->moves)] == (check | MOVE_PROMOTES);
}

FORCE_INLINE void promotions_note(Promotions *refuted, const Position *pos, Move check,
                                  const Result *below) {
    if (move_promotes(check) && promotion_loses_nothing(pos, check) && refutes_unpromoted(below))
        refuted->moves[move_to(check) % COUNT_OF(refuted->moves)] = check;
}

// Turns a settled child into the move that waited behind it. Returns whether there is one.
FORCE_INLINE bool delayed_advance(const Node *node, Child *child, const Result *settled) {
    if (child->delayed == DELAYED_NONE || refutes_unpromoted(settled))
        return false;
    if (child->delayed == DELAYED_UNPROMOTED) {
        child->move &= (Move)~MOVE_PROMOTES;
        child->delayed = DELAYED_NONE;
    } else {
        const Square to = move_to(child->move);
        child->move = drop_after(&node->pos, to, move_dropped(child->move));
        if (child->move == NO_MOVE && child->delayed == DELAYED_SQUARES)
            child->move = drop_beyond(&node->pos, to);
    }
    if (child->move == NO_MOVE)
        return false;
    child->key = node_key_after(node, child->move);
    return true;
}

// Gives the non-promotion a child of its own, which starts out looking harder.
FORCE_INLINE void delayed_split_unpromoted(Node *node, Child *child) {
    enum { PROOF_SIXTEENTHS = 62 };
    Child *twin = &node->children[node->child_count++];
    *twin = *child;
    delayed_advance(node, twin, &(Result){0});
    twin->initial_phi = (uint16_t)MIN(twin->initial_phi * PROOF_SIXTEENTHS / 16, UINT16_MAX);
    child->delayed = DELAYED_NONE;
}

// A hard block must not hide another that refutes at once. Returns whether a child was added.
FORCE_INLINE bool delayed_widen(const Parameters *parameters, Node *node, Child *child) {
    const bool by_square = child->delayed == DELAYED_SQUARES;
    const int widening = by_square ? parameters->square_widening : parameters->kind_widening;
    if (child->delayed < DELAYED_KINDS || child->phi < (uint32_t)widening)
        return false;
    const Square to = move_to(child->move);
    Child *further = &node->children[node->child_count];
    *further = *child;
    child->delayed = by_square ? DELAYED_KINDS : DELAYED_NONE;
    further->move = by_square ? drop_beyond(&node->pos, to)
                              : drop_after(&node->pos, to, move_dropped(child->move));
    if (further->move == NO_MOVE)
        return false;
    further->key = node_key_after(node, further->move);
    node->child_count++;
    return true;
}
