// The games, each a row of data.
#pragma once

#include "rules/types.h"

typedef enum {
    GAME_SHOGI,
    GAME_MINISHOGI,
    GAME_JUDKINS,
    GAME_56SHOGI,
    GAME_GOROGORO,
    GAME_DOBUTSU,
    GAME_ONEROW,
    GAME_COUNT
} GameId;

// As sente sees the board. A list of steps ends with {0, 0}.
typedef struct {
    int8_t right, down;
} Step;

// LANCE, BISHOP, ROOK, HORSE and DRAGON also slide. The kinds that share a bitboard (position.h)
// must share their steps.
typedef struct {
    const char *letters; // as in SFEN, for sente
    const char *kanji;   // one character, as in a diagram
    const char *english; // a message: see piece_term()
    const Step *steps;
} PieceSpec;

typedef enum { REPETITION_DRAWS, REPETITION_SENTE_LOSES } RepetitionResult;

typedef struct {
    GameId id;
    const char *name, *japanese_name;
    int files, ranks;
    int zone; // how many far ranks promote
    const char *start;
    const PieceSpec *pieces; // by kind
    const char *letters;     // the unpromoted pieces that the game uses
    int drop_files;          // if not 0, drops go only on this many files from one's own end
    bool allows_dead_pieces, allows_two_pawns, allows_pawn_drop_mate;
    bool must_promote;
    bool has_try;         // a king that stands safely on the far rank has won
    bool has_pass;        // a side with no move at all passes
    bool has_declaration; // 入玉宣言
    bool rules_assumed;   // the zone, the pawn-drop rule and the start have no source
    int repetitions;      // the occurrence of a position that ends the game
    bool perpetual_check_loses;
    RepetitionResult repetition_result;
} Game;

const Game *game_of(GameId id);

// Both return NULL if there is none. Of two games on one board, the size picks the earlier.
const Game *game_named(const char *name);
const Game *game_of_size(int files, int ranks);
