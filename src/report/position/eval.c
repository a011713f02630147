// `eval`.

#include "format/text/json.h"
#include "play/result.h"
#include "report/operation.h"
#include "report/position/thinking.h"

static void add_text(Context *context, const Problem *problem, const Choice *choice) {
    Buffer *out = &context->out;
    if (choice->action == ACTION_DECLARE) {
        buffer_printf(out, _("%s wins by declaring (入玉宣言)\n"), side_term(problem->pos.turn));
        return;
    }
    thinking_add_value(choice, problem->pos.turn, out);
    if (choice->exact)
        buffer_add(out, _(" (exact)\n"));
    else
        buffer_printf(out, _(" (depth %d, %llu nodes)\n"), choice->depth,
                      (unsigned long long)choice->nodes);
    line_text(&problem->pos, choice->line, choice->line_length, context->options->notation, out);
    buffer_add_char(out, '\n');
}

static const char *value_name(const Choice *choice) {
    if (score_is_decided(choice->score))
        return choice->score > 0 ? "win" : "loss";
    return choice->exact ? "draw" : "open";
}

static Status add_row(const Options *options, const Problem *problem, const Choice *choice,
                      Buffer *out) {
    row_open(problem, out);
    json_add_string(out, "value", value_name(choice));
    if (score_is_decided(choice->score))
        json_add_integer(out, "plies", score_plies(choice->score));
    else
        json_add_integer(out, "score", choice->score);
    json_add_bool(out, "exact", choice->exact);
    row_add_moves(out, "line", problem->pos.rules, choice->line, choice->line_length);
    row_add_notated(out, options, &problem->pos, choice->line, choice->line_length, MOVES_IN_TURN);
    json_add_integer(out, "depth", choice->depth);
    json_add_integer(out, "nodes", (int64_t)choice->nodes);
    json_add_decimal(out, "seconds", choice->seconds);
    return row_close(problem, STATUS_OK, out);
}

static Choice choice_at_end(GameOutcome outcome, Color turn) {
    const int score = outcome.winner == turn ? SCORE_WIN : -SCORE_WIN;
    return (Choice){ACTION_NONE, outcome.drawn ? 0 : score, .exact = true};
}

static Status eval_game(Context *context, const Problem *problem, const GameHistory *history) {
    const GameOutcome outcome = game_history_outcome(history);
    Choice choice = choice_at_end(outcome, problem->pos.turn);
    if (outcome.cause == GAME_GOES_ON) {
        const Options *options = context->options;
        const PlayLimits limits =
            thinking_limits(context, TOP_LEVEL, options->seconds, options->nodes);
        if (!context_player(context))
            return STATUS_ERROR;
        if (!context->is_interactive)
            player_restart(context->player, 0);
        choice = player_choose(context->player, history, &limits);
    }
    // A batch that is resumed must do this one again.
    if (context_is_stopped(context) && !context->is_interactive)
        return STATUS_UNKNOWN;
    if (context->options->json)
        return add_row(context->options, problem, &choice, &context->out);
    problem_add_label(problem, &context->out);
    if (outcome.cause == GAME_GOES_ON)
        add_text(context, problem, &choice);
    else
        buffer_printf(&context->out, _("the game is over: %s\n"), outcome_text(outcome).text);
    return STATUS_OK;
}

static Status eval_each(Context *context, const Problem *problem) {
    GameHistory history = {0};
    const Status status = game_history_of_record(&history, problem->record, problem->node)
                              ? eval_game(context, problem, &history)
                              : context_fail(context, "out of memory");
    game_history_free(&history);
    return status;
}

const Operation EVAL_OPERATION = {
    "eval",
    OPTIONS(SEARCH_OPTIONS, OPT_NOTATION, OPT_JSON, BATCH_OPTIONS, INPUT_OPTIONS),
    .each = eval_each,
    .one_json_row = true,
};
