// Questions about the board that need no search.

#include "cli/repl/commands/edit.h"
#include "cli/repl/commands/handlers.h"
#include "cli/repl/view.h"
#include "format/notation/names.h"
#include "rules/attacks.h"
#include "rules/sfen.h"

Status sfen_run(Context *context) {
    const Session *session = context->session;
    const int move_number = session->document.record.move_number + session_node(session)->ply;
    buffer_printf(&context->out, "%s\n", sfen_of(&session->pos, move_number).text);
    return STATUS_OK;
}

// `moves 77`, `moves to 52` and `moves 77 76` stand for --from and --to.
static Status list_moves(Context *context, bool checks_only) {
    const Options *given = context->options;
    Options options = *given;
    for (char **word = given->arguments; *word; word++) {
        const bool says_to = strcmp(*word, "to") == 0;
        const bool says_from = strcmp(*word, "from") == 0;
        if ((says_to || says_from) && !*++word)
            return context_fail(context, "\"%s\" needs a square", word[-1]);
        const bool is_to = says_to || (!says_from && options.from);
        if (is_to ? options.to : options.from)
            return context_fail(context, "give at most one square to move from and one to move to");
        if (!option_set(&options, is_to ? OPT_TO_SQUARE : OPT_FROM, *word, &context->error))
            return STATUS_ERROR;
    }
    options.argument_count = 0;
    options.checks |= checks_only;
    context->options = &options;
    const Status status = session_run_operation(context->session);
    context->options = given;
    if (status != STATUS_ERROR && context->out.length == 0 && context->session->interactive)
        buffer_add(&context->out, _("None.\n"));
    return status;
}

Status board_moves_run(Context *context) {
    return list_moves(context, false);
}

Status checks_run(Context *context) {
    return list_moves(context, true);
}

// The arguments: one subject, and perhaps a side before or after it.
static bool take_subject(Context *context, FoldedText *folded, const char **subject, int *side) {
    if (!edit_fold_arguments(context, folded))
        return false;
    *subject = folded->text;
    *side = edit_take_side(subject);
    char *space = strrchr(folded->text, ' ');
    if (*side != NO_COLOR || !space)
        return true;
    const char *last = space + 1;
    *side = edit_take_side(&last);
    if ((*side != NO_COLOR && !*last) || strcmp(last, "both") == 0)
        *space = '\0';
    return true;
}

// Starts a line such as "sente: ５三歩 ２一飛", and returns whether it names any piece.
static bool add_pieces(Context *context, Color color, Bitboard squares) {
    const Position *pos = &context->session->pos;
    const Notation notation = context->options->notation;
    const Bitboard shields = king_blockers(pos, color);
    buffer_printf(&context->out, "%s:", side_term(color));
    FOR_EACH_SQUARE (square, squares) {
        const MoveText place = square_text(pos->rules, square, notation);
        const char *name = piece_text(pos->rules, piece_kind(pos->board[square]), notation);
        const bool square_first = notation == NOTATION_JAPANESE;
        buffer_printf(&context->out, " %s%s%s", square_first ? place.text : name,
                      square_first ? name : place.text,
                      bitboard_has(shields, square) ? _(" (pinned)") : "");
    }
    return squares != 0;
}

Status attackers_run(Context *context) {
    const Position *pos = &context->session->pos;
    FoldedText folded;
    const char *subject = NULL;
    int side = NO_COLOR;
    if (!take_subject(context, &folded, &subject, &side))
        return STATUS_ERROR;
    const Square square = square_parse(pos->rules, subject);
    if (square == NO_SQUARE)
        return context_fail(context, "\"%s\" is not a square of this board",
                            text_excerpt(subject, strlen(subject)).text);
    for (Color color = SENTE; color <= GOTE; color++) {
        if (side != NO_COLOR && side != (int)color)
            continue;
        const Bitboard attackers = attackers_of(pos, color, square, position_occupied(pos));
        buffer_add(&context->out, add_pieces(context, color, attackers) ? "\n" : _(" none\n"));
    }
    return STATUS_OK;
}

// An unpromoted name finds the promoted pieces too, as the question is where the set has gone.
static void add_whereabouts(Context *context, Color color, Kind kind) {
    const Position *pos = &context->session->pos;
    Bitboard squares = 0;
    FOR_EACH_SQUARE (square, pos->side[color]) {
        const Kind found = piece_kind(pos->board[square]);
        if (found == kind || kind_unpromoted(found) == kind)
            squares |= bitboard_of(square);
    }
    const bool on_board = add_pieces(context, color, squares);
    const int held = kind < KING ? hand_count(pos->hand[color], kind) : 0;
    if (held > 0)
        buffer_printf(&context->out, on_board ? _(", %d in hand") : _(" %d in hand"), held);
    buffer_add(&context->out, on_board || held > 0 ? "\n" : _(" none\n"));
}

Status where_run(Context *context) {
    const Rules *rules = context->session->pos.rules;
    FoldedText folded;
    const char *subject = NULL;
    int side = NO_COLOR;
    if (!take_subject(context, &folded, &subject, &side))
        return STATUS_ERROR;
    const Kind kind = kind_parse(rules, subject);
    if (kind == NO_KIND)
        return context_fail(context, "\"%s\" is not a piece of %s",
                            text_excerpt(subject, strlen(subject)).text, rules->game.name);
    for (Color color = SENTE; color <= GOTE; color++)
        if (side == NO_COLOR || side == (int)color)
            add_whereabouts(context, color, kind);
    return STATUS_OK;
}

Status control_run(Context *context) {
    board_draw_control(&context->session->pos, view_look(context->session), &context->out);
    return STATUS_OK;
}
