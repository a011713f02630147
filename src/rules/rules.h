// The tables that a game's row expands to. They are built on first use, never change and are never
// freed, so positions point at them freely.
#pragma once

#include "base/error.h"
#include "rules/bitboard.h"
#include "rules/game.h"
#include "rules/hand.h"

// The first four lead to lower squares; `7 - direction` is the reverse.
enum { UP_LEFT, UP, UP_RIGHT, LEFT, RIGHT, DOWN_LEFT, DOWN, DOWN_RIGHT, NO_DIRECTION };

// What one square looks like from the others. "Sources" are the squares from which a piece of that
// colour steps onto this one.
typedef struct {
    Bitboard ray[NO_DIRECTION + 1];
    Bitboard diagonals, orthogonals, file;
    Bitboard pawn_sources[2], knight_sources[2], silver_sources[2], gold_sources[2];
    Bitboard within_two, within_three;   // squares no more king's steps away
    Bitboard around;                     // a king's steps
    Bitboard near[2];                    // whence a piece of that colour steps into `around`
    uint8_t direction[MAX_SQUARES + 15]; // toward each square, or NO_DIRECTION
} SquareTables;

// Whence a piece can reach a check on one square in a move, if nothing is in its way.
typedef struct {
    Bitboard pawn, lance, knight, silver, gold;
} CheckOrigins;

typedef struct {
    Game game; // the row, with the user's settings applied
    int squares;
    unsigned kinds;                // a bit for each kind in use
    Hand full_set;                 // both sides' pieces at the start, kings aside
    Piece lettered[UINT8_MAX + 1]; // the unpromoted piece that a letter of SFEN stands for
    Bitboard board;
    Bitboard zone[2];
    Bitboard try_rank[2];            // empty unless the game has the try rule
    Bitboard may_stand[PIECE_COUNT]; // where a move may leave the piece unpromoted
    Bitboard may_drop[PIECE_COUNT];
    uint8_t column[MAX_SQUARES], row[MAX_SQUARES]; // from 0 at the top left
    Bitboard bit[MAX_SQUARES + 1];
    SquareTables at[MAX_SQUARES];
    CheckOrigins check_origins[2][MAX_SQUARES];
    Bitboard steps[PIECE_COUNT][MAX_SQUARES];
    uint64_t keys[PIECE_COUNT][MAX_SQUARES]; // for hashing; 0 for NO_PIECE
} Rules;

typedef enum { SETTING_DEFAULT, SETTING_ON, SETTING_OFF } Setting;

// The user's changes to a game's rules; {0} changes nothing.
typedef struct {
    int zone;
    Setting pawn_drop_mate; // on: it is allowed
    Setting try_rule;
} RuleSettings;

const Rules *rules_of(GameId id);

// NULL, with the reason, if the settings make no sense in the game.
const Rules *rules_with(GameId id, RuleSettings settings, Error *error);

static inline bool rules_has_kind(const Rules *rules, Kind kind) {
    return (rules->kinds >> kind & 1) != 0;
}

static inline bool rules_promotes(const Rules *rules, Kind kind) {
    return kind < GOLD && rules_has_kind(rules, kind_promoted(kind));
}

// The unpromoted kind with this upper-case letter, or NO_KIND.
static inline Kind rules_kind_of_letter(const Rules *rules, char letter) {
    const Piece piece = rules->lettered[(unsigned char)letter];
    return piece_color(piece) == SENTE ? piece_kind(piece) : NO_KIND;
}

// Files count from 1 at the right, ranks from 1 at the top. Off the board gives NO_SQUARE.
static inline Square square_at(const Rules *rules, int file, int rank) {
    const Game *game = &rules->game;
    if (file < 1 || file > game->files || rank < 1 || rank > game->ranks)
        return NO_SQUARE;
    return rank * game->files - file;
}

static inline int square_file(const Rules *rules, Square square) {
    return rules->game.files - square % rules->game.files;
}

static inline int square_rank(const Rules *rules, Square square) {
    return 1 + square / rules->game.files;
}

// Short strings are returned by value: `puts(usi_square(rules, square).text)`.
typedef struct {
    char text[12];
} UsiText;

UsiText usi_square(const Rules *rules, Square square);
