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
} GameOutcome;

// Pieces never leave a game, so the board, the turn and one hand identify a position.
typedef struct {
    uint64_t board_key;
    Hand sente_hand;
    bool in_check;
} PastPosition;

// Starts as {0}.
typedef struct {
    Position pos;
    PastPosition *positions; // from the start to `pos`
    size_t count, capacity;
} GameHistory;

// Both return false if out of memory. The move must be legal.
bool game_history_start(GameHistory *history, const Position *start);
bool game_history_play(GameHistory *history, Move move);
void game_history_free(GameHistory *history);

// How the rules end the game now. A declaration or a resignation is the player's to make.
GameOutcome game_history_outcome(const GameHistory *history);

// How often the game has been in `pos`.
int game_history_occurrences(const GameHistory *history, const Position *pos);

// The result if the moves from `first` to `last`, one position with `turn` to move, end the game.
GameOutcome repetition_outcome(const Game *game, const PastPosition *first,
                               const PastPosition *last, Color turn);

// The legal moves, or else the pass if that is legal.
int playable_moves(const Position *pos, Move *moves);

// For a position without playable moves.
GameOutcome final_position_outcome(const Position *pos);

// May the side to move claim the game by the 27-point rule? If not, `why_not` may take the reason.
bool position_may_declare(const Position *pos, Error *why_not);

static inline GameOutcome outcome_win(Cause cause, Color winner) {
    return (GameOutcome){.cause = cause, .winner = winner};
}

static inline PastPosition past_position_of(const Position *pos) {
    return (PastPosition){pos->board_key, pos->hand[SENTE], position_in_check(pos)};
}

static inline bool past_position_repeats(const PastPosition *a, const PastPosition *b) {
    return a->board_key == b->board_key && a->sente_hand == b->sente_hand;
}
