#include "cli/repl/commands/hint.h"

#include "cli/repl/commands/board_search.h"
#include "cli/repl/commands/handlers.h"
#include "cli/repl/view.h"
#include "report/length_text.h"

static void add_piece(Session *session, Move move) {
    const Position *pos = &session->pos;
    const Kind kind = piece_kind(position_mover(pos, move));
    const Notation notation = session->context.options->notation;
    Buffer *out = &session->context.out;
    buffer_printf(out, "%s the %s (%s)", move_is_drop(move) ? "drop" : "move",
                  pos->rules->game.pieces[kind].english, piece_text(pos->rules, kind, notation));
    if (!move_is_drop(move))
        buffer_printf(out, " that is on %s",
                      square_text(pos->rules, move_from(move), notation).text);
}

// The side to move has a mate of this length that begins with `move`.
static void give_hint(Session *session, Move move, LengthText length) {
    enum { HINTS = 3 };
    Buffer *out = &session->context.out;
    const uint64_t position = position_key(&session->pos);
    const int given = session->hints.position == position ? session->hints.count : 0;
    session->hints.position = position;
    session->hints.count = MIN(given + 1, HINTS);
    buffer_printf(out, "Hint %d of %d: ", session->hints.count, HINTS);
    if (given == 0)
        buffer_printf(out, "the mate in %s begins with %s", length.text,
                      move_is_drop(move) ? "a drop" : "a piece on the board");
    else if (given == 1)
        add_piece(session, move);
    else
        buffer_printf(out, "play %s", view_move(session, move).text);
    buffer_add(out, ".\n");
}

Status hint_toward_mate(Session *session) {
    Buffer *out = &session->context.out;
    BoardSearch search;
    if (!board_search_begin(&search, session, PATIENCE_SECONDS))
        return STATUS_ERROR;
    Solution solution;
    board_search_solve(&search, &solution);
    if (solution.verdict == VERDICT_UNKNOWN) {
        buffer_printf(out, "No hint: the search is undecided (%s).\n",
                      board_search_stop_text(&search));
        return STATUS_UNKNOWN;
    }
    if (solution.verdict == VERDICT_NOMATE) {
        buffer_add(out, "There is no mate here; `eval` finds the best move of a game.\n");
        return STATUS_NEGATIVE;
    }
    if (solution.plies == 0)
        buffer_add(out, "It is mate already.\n");
    else if (search.pos.turn != search.attacker)
        buffer_printf(out, "The best defence%s is %s.\n", solution.shortest ? "" : " found",
                      view_move(session, solution.line[0]).text);
    else
        give_hint(session, solution.line[0], solution_length_text(&solution));
    return STATUS_OK;
}

Status hint_run(Context *context) {
    Session *session = context->session;
    if (session->mode && session->mode->on_hint)
        return session->mode->on_hint(session);
    return hint_toward_mate(session);
}
