// Proof and disproof hands (証明駒, 反証駒): a verdict is stored for the least hand that still
// mates, or the fullest that still fails, so that it serves for many hands.
//
// In 4k4/9/4P4/9/9/9/9/9/9 with 金銀歩 in hand, G*5b mates and uses only the gold: the proof hand
// is 金, and every hand with a gold is settled. With an empty hand there is no mate, but nothing
// was shown for a hand with a gold, so the disproof hand must leave out each kind that could check.
#pragma once

#include "rules/generate.h"

// The pieces that the two hands hold between them, which the board decides.
FORCE_INLINE Hand hands_together(const Position *pos) {
    return pos->hand[SENTE] + pos->hand[GOTE];
}

FORCE_INLINE Hand kind_mask_if(Kind kind, Bitboard squares) {
    return squares ? 0xFF * hand_of(kind) : 0;
}

// All ones in the byte of each kind that the attacker, if it held one, might drop with check.
FORCE_INLINE Hand kinds_that_could_check(const Position *pos) {
    const Color us = pos->turn;
    const Square king = pos->king[opponent(us)];
    const SquareTables *at = &pos->rules->at[king];
    const Bitboard empty = ~position_occupied(pos);
    const Bitboard front = at->pawn_sources[us] & empty;
    return kind_mask_if(PAWN, pawn_drop_doubles(pos, us, king) ? 0 : front) |
           kind_mask_if(LANCE, front) | kind_mask_if(KNIGHT, at->knight_sources[us] & empty) |
           kind_mask_if(SILVER, at->silver_sources[us] & empty) |
           kind_mask_if(GOLD, at->gold_sources[us] & empty) |
           kind_mask_if(BISHOP, at->around & at->diagonals & empty) |
           kind_mask_if(ROOK, at->around & at->orthogonals & empty);
}

// Likewise for the defender and a block.
FORCE_INLINE Hand kinds_that_could_block(const Position *pos) {
    const Rules *rules = pos->rules;
    const Color us = pos->turn;
    const Square king = pos->king[us];
    if (bitboard_has_many(pos->checkers) ||
        !(pos->checkers & position_sliders(pos) & ~rules->at[king].around))
        return 0;
    const Bitboard gap = squares_between(rules, king, bitboard_first(pos->checkers));
    Hand kinds = ~(0xFF * (hand_of(PAWN) | hand_of(LANCE) | hand_of(KNIGHT))) |
                 kind_mask_if(LANCE, gap & rules->may_drop[piece_of(us, LANCE)]) |
                 kind_mask_if(KNIGHT, gap & rules->may_drop[piece_of(us, KNIGHT)]);
    FOR_EACH_SQUARE (
        to, hand_count(pos->hand[us], PAWN) ? 0 : gap & rules->may_drop[piece_of(us, PAWN)])
        kinds |= kind_mask_if(PAWN, !pawn_drop_doubles(pos, us, to));
    return kinds;
}

// The disproof hand before any check is counted. With a kind that it lacks the attacker might have
// had another check, so the verdict covers only hands in which it still lacks that kind.
FORCE_INLINE Hand widest_disproof_hand(const Position *pos) {
    const Hand lacking = hand_mask_missing(pos->hand[pos->turn]);
    return hands_together(pos) & ~(lacking & kinds_that_could_check(pos));
}

// The proof hand before any reply is counted: the attacker must keep all of each kind that the
// defender lacks and could have blocked with.
FORCE_INLINE Hand least_proof_hand(const Position *pos) {
    const Hand lacking = hand_mask_missing(pos->hand[pos->turn]);
    return pos->hand[opponent(pos->turn)] & lacking & kinds_that_could_block(pos);
}
