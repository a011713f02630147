#include "play/result.h"

#include "rules/setup.h"

#include <stdio.h>
#include <stdlib.h>

bool game_history_of_record(GameHistory *history, const Record *record, NodeId node) {
    Move *moves = calloc((size_t)record->nodes[node].ply + 1, sizeof *moves);
    bool good = moves && game_history_start(history, &record->start);
    int count = 0;
    for (; good && node != ROOT_NODE; node = record->nodes[node].parent)
        if (record->nodes[node].move != NO_MOVE)
            moves[count++] = record->nodes[node].move;
    while (good && count > 0)
        good = game_history_play(history, moves[--count]);
    free(moves);
    return good;
}

GameOutcome record_outcome(const Record *record, NodeId node, const GameHistory *history) {
    const GameOutcome terminal = game_history_outcome(history);
    const NodeId next = record->nodes[node].child;
    const Position *pos = &history->pos;
    if (terminal.cause != GAME_GOES_ON || next == NO_NODE)
        return terminal;
    if (record->nodes[next].ending == ENDING_RESIGNED)
        return outcome_win(BY_RESIGNATION, opponent(pos->turn));
    if (record->nodes[next].ending == ENDING_DECLARED && position_may_declare(pos, NULL))
        return outcome_win(BY_DECLARATION, pos->turn);
    return terminal;
}

Ending outcome_ending(GameOutcome outcome, Color turn) {
    static const Ending ENDINGS[] = {
        [BY_MATE] = ENDING_MATE,
        [BY_STALEMATE] = ENDING_MATE, // no format has a word for it
        [BY_TRY] = ENDING_TRY,
        [BY_REPETITION] = ENDING_REPETITION,
        [BY_DECLARATION] = ENDING_DECLARED,
        [BY_RESIGNATION] = ENDING_RESIGNED,
    };
    if (outcome.cause == BY_PERPETUAL_CHECK)
        return outcome.winner == turn ? ENDING_FOUL_WIN : ENDING_FOUL_LOSS;
    return ENDINGS[outcome.cause];
}

OutcomeText outcome_text(GameOutcome outcome) {
    static const char *const CAUSES[] = {
        [BY_MATE] = N_("mate (詰み)"),
        [BY_STALEMATE] = N_("stalemate"),
        [BY_TRY] = N_("a try (トライ)"),
        [BY_REPETITION] = N_("repetition (千日手)"),
        [BY_PERPETUAL_CHECK] = N_("the other side's perpetual check (連続王手の千日手)"),
        [BY_DECLARATION] = N_("declaration (入玉宣言)"),
        [BY_RESIGNATION] = N_("resignation (投了)"),
    };
    OutcomeText result;
    const char *winner = side_term(outcome.winner);
    const size_t size = sizeof result.text;
    if (outcome.cause == GAME_GOES_ON)
        snprintf(result.text, size, _("the game goes on"));
    else if (outcome.drawn)
        snprintf(result.text, size, _("a draw by %s"), _(CAUSES[outcome.cause]));
    else
        snprintf(result.text, size, _("%s wins by %s"), winner, _(CAUSES[outcome.cause]));
    return result;
}
