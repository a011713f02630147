// A position without its bitboards, in a third of the bytes.
#pragma once

#include "base/random.h"
#include "rules/attacks.h"

#include <string.h>

#ifdef __AVX2__
#include <immintrin.h>
#endif

typedef struct {
    Piece board[MAX_SQUARES + 1];
    uint8_t king[2];
    uint8_t turn;
    uint64_t board_key;
    Hand hand[2];
} Packed;

static inline Packed packed_of(const Position *pos) {
    Packed packed = {.king = {pos->king[SENTE], pos->king[GOTE]},
                     .turn = (uint8_t)pos->turn,
                     .board_key = pos->board_key,
                     .hand = {pos->hand[SENTE], pos->hand[GOTE]}};
    memcpy(packed.board, pos->board, sizeof packed.board);
    return packed;
}

// The move must be legal.
FORCE_INLINE void packed_play(Packed *packed, const Rules *rules, Move move) {
    const Color us = packed->turn;
    const Square from = move_from(move), to = move_to(move);
    Piece piece = NO_PIECE;
    if (move_is_drop(move)) {
        piece = piece_of(us, move_dropped(move));
        packed->hand[us] -= hand_of(move_dropped(move));
    } else {
        const Piece victim = packed->board[to];
        piece = packed->board[from];
        packed->board[from] = NO_PIECE;
        packed->board_key ^= rules->keys[piece][from] ^ rules->keys[victim][to];
        packed->hand[us] += victim ? hand_of(victim & 7) : 0;
        packed->king[us] = from == packed->king[us] ? (uint8_t)to : packed->king[us];
        piece = (Piece)(piece + (move_promotes(move) ? 8 : 0));
    }
    packed->board[to] = piece;
    packed->board_key ^= rules->keys[piece][to] ^ GOTE_TURN_KEY;
    packed->turn = (uint8_t)opponent(us);
}

#ifdef __AVX2__
// The squares whose bytes have this bit.
FORCE_INLINE Bitboard squares_with_bit(const __m256i bytes[3], int bit) {
    uint64_t masks[3];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        masks[i] = (uint32_t)_mm256_movemask_epi8(_mm256_slli_epi16(bytes[i], 7 - bit));
    return (Bitboard)(masks[2] & ((1U << (MAX_SQUARES - 64)) - 1)) << 64 | masks[1] << 32 |
           masks[0];
}

FORCE_INLINE void unpack_bitboards(Position *pos, const Packed *packed) {
    const __m256i groups_by_kind = _mm256_broadcastsi128_si256(_mm_setr_epi8(
        0, 1 << PAWNS, 1 << LANCES, 1 << KNIGHTS, 1 << SILVERS, 1 << BISHOPS, 1 << ROOKS,
        1 << GOLDS, (char)(1 << KING_MOVERS), 1 << GOLDS, 1 << GOLDS, 1 << GOLDS, 1 << GOLDS,
        (char)(1 << BISHOPS | 1 << KING_MOVERS), (char)(1 << ROOKS | 1 << KING_MOVERS), 0));
    __m256i pieces[3], groups[3];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        pieces[i] = _mm256_loadu_si256((const __m256i_u *)packed + i);
        groups[i] = _mm256_shuffle_epi8(groups_by_kind, pieces[i]);
    }
    Bitboard occupied = 0;
#pragma GCC unroll 8
    for (int group = 0; group < GROUP_COUNT; group++) {
        pos->group[group] = squares_with_bit(groups, group);
        occupied |= pos->group[group];
    }
    pos->side[GOTE] = squares_with_bit(pieces, 4);
    pos->side[SENTE] = occupied ^ pos->side[GOTE];
}
#else
FORCE_INLINE void unpack_bitboards(Position *pos, const Packed *packed) {
    memset(pos->side, 0, sizeof pos->side);
    memset(pos->group, 0, sizeof pos->group);
    pos->board_key = 0;
    for (Square square = 0; square < pos->rules->squares; square++)
        if (packed->board[square])
            position_toggle(pos, square, packed->board[square]);
}
#endif

FORCE_INLINE void unpack(Position *pos, const Rules *rules, const Packed *packed) {
    pos->rules = rules;
    unpack_bitboards(pos, packed);
    memcpy(pos->board, packed->board, sizeof pos->board);
    memcpy(pos->hand, packed->hand, sizeof pos->hand);
    memcpy(pos->king, packed->king, sizeof pos->king);
    pos->board_key = packed->board_key;
    pos->turn = packed->turn;
    pos->checkers = checkers_of(pos, pos->turn);
}

// Within one problem, the board and the attacker's hand fix the defender's. Never 0.
FORCE_INLINE uint64_t key_of(uint64_t board_key, Hand attackers_hand) {
    const uint64_t key = board_key ^ mix64(attackers_hand);
    return key + (key == 0);
}

// The key of the position after a check, which is not played.
FORCE_INLINE uint64_t key_after(const Position *pos, Move check) {
    const Rules *rules = pos->rules;
    const Square to = move_to(check);
    const Piece victim = pos->board[to];
    uint64_t board_key = pos->board_key ^ GOTE_TURN_KEY ^ rules->keys[victim][to] ^
                         rules->keys[position_piece_after(pos, check)][to];
    Hand hand = pos->hand[pos->turn] + (victim ? hand_of(victim & 7) : 0);
    if (move_is_drop(check))
        hand -= hand_of(move_dropped(check));
    else
        board_key ^= rules->keys[pos->board[move_from(check)]][move_from(check)];
    return key_of(board_key, hand);
}
