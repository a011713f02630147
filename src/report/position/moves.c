// `moves` and `checkmate`.

#include "format/text/json.h"
#include "format/text/text.h"
#include "report/operation.h"
#include "rules/movegen.h"
#include "rules/sfen.h"

#include <stdlib.h>

typedef struct {
    UsiText usi;
    Move move;
} NamedMove;

static int compare_by_usi(const void *a, const void *b) {
    return strcmp(((const NamedMove *)a)->usi.text, ((const NamedMove *)b)->usi.text);
}

// So that the order does not change with the move generator.
static void sort_moves(const Position *pos, Move *moves, int count) {
    NamedMove named[MAX_MOVES];
    for (int i = 0; i < count; i++)
        named[i] = (NamedMove){usi_move(pos->rules, moves[i]), moves[i]};
    qsort(named, (size_t)count, sizeof *named, compare_by_usi);
    for (int i = 0; i < count; i++)
        moves[i] = named[i].move;
}

static MoveText text_of(const Context *context, const Problem *problem, Move move) {
    return move_text(&problem->pos, move, NO_MOVE, context->options->notation);
}

static bool refuse_square(Context *context, const Rules *rules, const char *text) {
    return error_set(&context->error, "\"%s\" is not a square of the %d×%d board",
                     text_excerpt(text, strlen(text)).text, rules->game.files, rules->game.ranks);
}

// A square, or the origin that the drops of a piece have.
static Square parse_origin(const Rules *rules, const char *text) {
    const Square square = square_parse(rules, text);
    const Kind kind = square == NO_SQUARE ? kind_parse(rules, text) : NO_KIND;
    return kind != NO_KIND && kind < KING ? DROP_ORIGIN + kind : square;
}

static bool filter_moves(Context *context, const Rules *rules, Move *moves, int *count) {
    const Options *options = context->options;
    const Square from = options->from ? parse_origin(rules, options->from) : NO_SQUARE;
    const Square to = options->to ? square_parse(rules, options->to) : NO_SQUARE;
    if (options->from && from == NO_SQUARE)
        return refuse_square(context, rules, options->from);
    if (options->to && to == NO_SQUARE)
        return refuse_square(context, rules, options->to);
    int kept = 0;
    for (int i = 0; i < *count; i++)
        if ((!options->from || move_from(moves[i]) == from) &&
            (!options->to || move_to(moves[i]) == to))
            moves[kept++] = moves[i];
    *count = kept;
    return true;
}

static Status moves_each(Context *context, const Problem *problem) {
    const Position *pos = &problem->pos;
    Buffer *out = &context->out;
    Move moves[MAX_MOVES];
    int count = context->options->checks ? legal_checks(pos, moves) : legal_moves(pos, moves);
    if (!filter_moves(context, pos->rules, moves, &count))
        return STATUS_ERROR;
    sort_moves(pos, moves, count);
    if (context->options->json) {
        row_open(problem, out);
        row_add_moves(out, "moves", pos->rules, moves, count);
        row_add_notated(out, context->options, pos, moves, count, MOVES_TO_CHOOSE);
        return row_close(problem, STATUS_OK, out);
    }
    context_note_game(context, problem);
    if (problem->index > 0)
        buffer_add_char(out, '\n');
    for (int i = 0; i < count; i++) {
        buffer_add(out, text_of(context, problem, moves[i]).text);
        buffer_add_char(out, '\n');
    }
    return STATUS_OK;
}

const Operation MOVES_OPERATION = {
    "moves",
    OPTIONS(OPT_CHECKS, OPT_FROM, OPT_TO_SQUARE, OPT_NOTATION, OPT_JSON, BATCH_OPTIONS,
            INPUT_OPTIONS),
    .each = moves_each,
    .one_json_row = true,
};

static void explain_checkmate(Context *context, const Problem *problem, const Move *replies,
                              int count) {
    const Position *pos = &problem->pos;
    const char *side = side_term(pos->turn);
    Buffer *out = &context->out;
    problem_add_label(problem, out);
    if (position_ended_by_try(pos)) {
        buffer_add(out, _("not checkmate: the game has ended by a try"));
    } else if (!position_in_check(pos)) {
        buffer_printf(out, _("not checkmate: %s is not in check"), side);
    } else if (count == 0) {
        buffer_printf(out, _("checkmate (詰み): %s is mated"), side);
    } else {
        buffer_printf(out, _("not checkmate: %s can reply"), side);
        for (int i = 0; i < count; i++)
            buffer_printf(out, " %s", text_of(context, problem, replies[i]).text);
    }
    buffer_add_char(out, '\n');
}

static Status checkmate_each(Context *context, const Problem *problem) {
    const Position *pos = &problem->pos;
    Move replies[MAX_MOVES];
    const int count = position_in_check(pos) ? legal_moves(pos, replies) : 0;
    sort_moves(pos, replies, count);
    const bool is_mate = position_is_checkmate(pos);
    const Status status = is_mate ? STATUS_OK : STATUS_NEGATIVE;
    context->outcome = is_mate ? N_("checkmate") : N_("not checkmate");
    if (!context->options->json) {
        explain_checkmate(context, problem, replies, count);
        return status;
    }
    row_open(problem, &context->out);
    json_add_bool(&context->out, "checkmate", is_mate);
    json_add_bool(&context->out, "in_check", position_in_check(pos));
    row_add_moves(&context->out, "replies", pos->rules, replies, count);
    row_add_notated(&context->out, context->options, pos, replies, count, MOVES_TO_CHOOSE);
    return row_close(problem, status, &context->out);
}

const Operation CHECKMATE_OPERATION = {
    "checkmate",
    OPTIONS(OPT_NOTATION, OPT_JSON, BATCH_OPTIONS, INPUT_OPTIONS),
    .each = checkmate_each,
    .judges_mate = true,
    .one_json_row = true,
};
