#include "play/game_history.h"

#include "base/buffer.h"
#include "rules/legality.h"
#include "rules/movegen.h"

#include <stdlib.h>

static bool history_enter(GameHistory *history, const Position *pos) {
    if (!ARRAY_RESERVE(history->positions, history->capacity, history->count + 1))
        return false;
    history->pos = *pos;
    history->positions[history->count++] = past_position_of(pos);
    return true;
}

bool game_history_start(GameHistory *history, const Position *start) {
    history->count = 0;
    return history_enter(history, start);
}

bool game_history_play(GameHistory *history, Move move) {
    const Position after = position_after(&history->pos, move);
    return history_enter(history, &after);
}

void game_history_free(GameHistory *history) {
    free(history->positions);
    *history = (GameHistory){0};
}

int game_history_occurrences(const GameHistory *history, const Position *pos) {
    const PastPosition visit = past_position_of(pos);
    int count = 0;
    for (size_t i = 0; i < history->count; i++)
        count += past_position_repeats(&history->positions[i], &visit);
    return count;
}

static bool always_in_check(const PastPosition *first, const PastPosition *last) {
    for (ptrdiff_t i = last - first; i > 0; i -= 2)
        if (!first[i].in_check)
            return false;
    return true;
}

GameOutcome repetition_outcome(const Game *game, const PastPosition *first,
                               const PastPosition *last, Color turn) {
    const bool mover_is_hounded = always_in_check(first, last);
    const bool waiter_is_hounded = always_in_check(first, last - 1);
    if (game->perpetual_check_loses && mover_is_hounded != waiter_is_hounded)
        return outcome_win(BY_PERPETUAL_CHECK, mover_is_hounded ? turn : opponent(turn));
    if (game->repetition_result == REPETITION_SENTE_LOSES)
        return outcome_win(BY_REPETITION, GOTE);
    return (GameOutcome){.cause = BY_REPETITION, .drawn = true};
}

int playable_moves(const Position *pos, Move *moves) {
    const int count = legal_moves(pos, moves);
    if (count > 0 || !move_is_legal(pos, MOVE_PASS))
        return count;
    moves[0] = MOVE_PASS;
    return 1;
}

GameOutcome final_position_outcome(const Position *pos) {
    const Color waiter = opponent(pos->turn);
    if (!position_ended_by_try(pos))
        return outcome_win(position_in_check(pos) ? BY_MATE : BY_STALEMATE, waiter);
    // Only a diagram can leave the mover's king there.
    const bool waiter_is_home = pos->rules->try_rank[waiter] & pos->rules->bit[pos->king[waiter]];
    return outcome_win(BY_TRY, waiter_is_home ? waiter : pos->turn);
}

GameOutcome game_history_outcome(const GameHistory *history) {
    const Position *pos = &history->pos;
    Move moves[MAX_MOVES];
    if (playable_moves(pos, moves) == 0)
        return final_position_outcome(pos);
    if (game_history_occurrences(history, pos) < pos->rules->game.repetitions)
        return (GameOutcome){.cause = GAME_GOES_ON};
    const PastPosition *last = &history->positions[history->count - 1];
    const PastPosition *first = history->positions;
    while (!past_position_repeats(first, last))
        first++;
    return repetition_outcome(&pos->rules->game, first, last, pos->turn);
}

static bool refuse(Error *why_not, const char *reason) {
    return why_not && ERROR_SET_TERMS(why_not, "%s", _(reason));
}

bool position_may_declare(const Position *pos, Error *why_not) {
    enum { PIECES_NEEDED = 10, GOTE_POINTS_NEEDED = 27, MAJOR_BONUS = 4 };
    const Color us = pos->turn;
    const Bitboard entered = pos->side[us] & pos->rules->zone[us];
    if (!pos->rules->game.has_declaration)
        return refuse(why_not, N_("only shogi has the declaration"));
    if (!(entered & pos->rules->bit[pos->king[us]]))
        return refuse(why_not, N_("the king is not in the enemy camp"));
    if (position_in_check(pos))
        return refuse(why_not, N_("the king is in check"));

    const Hand hand = pos->hand[us];
    const int pieces = bitboard_count(entered) - 1;
    const int majors = bitboard_count(entered & (pos->group[BISHOPS] | pos->group[ROOKS])) +
                       hand_count(hand, BISHOP) + hand_count(hand, ROOK);
    const int points = pieces + hand_total(hand) + MAJOR_BONUS * majors;
    const int points_needed = GOTE_POINTS_NEEDED + (us == SENTE);
    if (pieces >= PIECES_NEEDED && points >= points_needed)
        return true;
    return why_not &&
           error_set(why_not, "it takes %d other pieces in the camp and %d points, not %d and %d",
                     PIECES_NEEDED, points_needed, pieces, points);
}
