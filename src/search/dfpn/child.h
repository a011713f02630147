// A move of a position on the search path, and the query that it leads to.
//
// As in the df-pn papers, φ (phi) is the number that the side to move wants to bring to zero: the
// proof number for the attacker, the disproof number for the defender. δ (delta) is the other. A
// child holds both as its parent sees them, so the parent's φ is their least φ, and its δ a weak
// sum of their δ: see thresholds.h.
#pragma once

#include "search/query.h"

// Some moves wait behind a like one, whose verdict usually makes theirs quick (delayed expansion).
enum { DELAYED_NONE, DELAYED_UNPROMOTED, DELAYED_KINDS, DELAYED_SQUARES };

typedef struct {
    uint64_t key;
    uint32_t phi, delta;
    uint16_t initial_phi, initial_delta; // the estimates, before any search
    Move move;
    uint8_t weight;      // on the proof number, in 64ths: see heuristics/move_weights.h
    uint8_t delayed : 2; // what is opened once this move is settled
    bool gives_back : 1; // the captured block returns to the defender
    bool visited;
    uint8_t visitors; // other threads that are searching it
    uint16_t line_hash;
} Child;

FORCE_INLINE Hand hand_spent(Move move) {
    return move_is_drop(move) ? hand_of(move_dropped(move)) : 0;
}

FORCE_INLINE Hand hand_won(const Position *pos, const Child *child) {
    const Piece victim = pos->board[move_to(child->move)];
    return victim && !child->gives_back ? hand_of(victim & 7) : 0;
}

FORCE_INLINE uint64_t key_after(const Position *pos, uint64_t key, Move move) {
    const Square to = move_to(move);
    key ^= GOTE_TURN_KEY ^ pos->rules->keys[position_piece_after(pos, move)][to];
    if (!move_is_drop(move))
        key ^= pos->rules->keys[pos->board[move_from(move)]][move_from(move)] ^
               pos->rules->keys[pos->board[to]][to];
    return key;
}

FORCE_INLINE Query query_after(const Position *pos, Query query, bool attacking,
                               const Child *child) {
    query.key = child->key;
    if (query.plies != ANY_PLIES)
        query.plies += child->gives_back ? 1 : -1;
    if (attacking) {
        query.hand += hand_won(pos, child) - hand_spent(child->move);
        query.counting = MIN(query.counting, COUNTING_LENIENT);
    } else {
        query.counting = (uint8_t)counting_after_reply(query.counting, pos, child->move);
    }
    return query;
}

// The line hash of a line that so far is only this position.
FORCE_INLINE uint16_t line_hash_of(uint64_t key) {
    return (uint16_t)(key >> 16);
}
