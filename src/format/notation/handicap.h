// The named starts (手合割).
#pragma once

#include "rules/record.h"

typedef struct {
    const char *name;    // as in KIF, without its last ち
    const char *preset;  // as in JKF
    const char *removed; // gote's missing pieces, as the file and rank of each
    bool needs_board;    // ShogiHome and lishogi take its name alone for an even game
} Handicap;

// NULL if there is none.
const Handicap *handicap_named(const char *folded_name);
const Handicap *handicap_of_preset(const char *preset);

// The named start of shogi that the position is, or NULL.
const Handicap *handicap_of(const Position *pos);

// Does the record start from a named handicap, or call a player 下手 or 上手?
bool is_handicap_game(const Record *record);

// 先手 or 後手, and in a handicap game 下手 or 上手.
const char *player_word(Color color, bool is_handicap);

// The player's name under either word, or "".
const char *player_name(const Record *record, Color color);

// The even game (平手) is any game's own start; the others are shogi's only.
bool handicap_position(const Handicap *handicap, const Rules *rules, Position *pos, Error *error);

// Any game's start, with gote giving the handicap and moving first. `name` is one of shogi's, such
// as 二枚落ち, or else lists the pieces: RB, 飛角, 銀落ち.
bool handicap_start(const Rules *rules, const char *name, Position *pos, Error *error);
