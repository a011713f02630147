// The rules of a whole game: the positions it has been through, and how it ends.
#pragma once

#include "rules/position.h"

typedef enum {
    GAME_GOES_ON,
    BY_MATE,
    BY_STALEMATE,
    BY_TRY,
    BY_REPETITION,      // 千日手
    BY_PERPETUAL_CHECK, // 連続王手の千日手
    BY_DECLARATION,     // 入玉宣言
    BY_RESIGNATION,
} Cause;

typedef struct {
    Cause cause;
    bool drawn;
    Color winner; // unless drawn
} Outcome;

// Pieces never leave a game, so the board, the turn and one hand identify a position.
typedef struct {
    uint64_t board_key;
    Hand sente_hand;
    bool in_check;
} Visit;

// Starts as {0}.
typedef struct {
    Position pos;
    Visit *visits; // from the start to `pos`
    size_t count, capacity;
} History;

// Both return false if out of memory. The move must be legal.
bool history_start(History *history, const Position *start);
bool history_play(History *history, Move move);
void history_free(History *history);

// How the rules end the game now. A declaration or a resignation is the player's to make.
Outcome history_outcome(const History *history);

// How often the game has been in `pos`.
int history_occurrences(const History *history, const Position *pos);

// The result if the moves from `first` to `last`, one position with `turn` to move, end the game.
Outcome repetition_outcome(const Game *game, const Visit *first, const Visit *last, Color turn);

// The legal moves, or else the pass if that is legal.
int playable_moves(const Position *pos, Move *moves);

// For a position without playable moves.
Outcome final_position_outcome(const Position *pos);

// May the side to move claim the game by the 27-point rule? If not, `why_not` may take the reason.
bool position_may_declare(const Position *pos, Error *why_not);

static inline Outcome outcome_win(Cause cause, Color winner) {
    return (Outcome){.cause = cause, .winner = winner};
}

static inline Visit visit_of(const Position *pos) {
    return (Visit){pos->board_key, pos->hand[SENTE], position_in_check(pos)};
}

static inline bool visit_repeats(const Visit *a, const Visit *b) {
    return a->board_key == b->board_key && a->sente_hand == b->sente_hand;
}
