#include "report/page/quiz_report.h"

#include "format/picture/view.h"
#include "format/text/json.h"
#include "rules/attacks.h"
#include "rules/legality.h"
#include "rules/movegen.h"

static void add_check(const QuizTurn *turn, const QuizCheck *check, Buffer *out) {
    static const char *const RESULTS[] = {
        [CHECK_UNKNOWN] = "unknown", [CHECK_RECORDED] = "recorded", [CHECK_CHECKMATE] = "checkmate",
        [CHECK_FUTILE] = "futile",   [CHECK_MATES] = "mates",       [CHECK_MATES_LATER] = "later",
        [CHECK_FAILS] = "fails",     [CHECK_TOO_SLOW] = "slow"};
    json_open(out, NULL, '[');
    view_add_move(out, NULL, &turn->pos, check->move, turn->previous);
    json_add_string(out, NULL, RESULTS[check->result]);
    if (check->reply != NO_MOVE) {
        const Position after = position_after(&turn->pos, check->move);
        view_add_move(out, NULL, &after, check->reply, check->move);
        if (check->result == CHECK_TOO_SLOW)
            json_add_integer(out, NULL, check->within);
        else if (check->next != NO_TURN)
            json_add_integer(out, NULL, check->next);
    }
    json_close(out, ']');
}

// The legal moves on the board that give no check, so that what the page offers gives nothing away:
// for each piece its square, then where it may go.
static void add_quiet_moves(const char *key, const Position *pos, bool promotes, Buffer *out) {
    json_open(out, key, '[');
    FOR_EACH_SQUARE (from, pos->side[pos->turn]) {
        int count = 0;
        for (Square to = 0; to < pos->rules->squares; to++) {
            const Move move = move_on_board(from, to, promotes);
            if (!move_is_legal(pos, move) || move_gives_check(pos, move))
                continue;
            if (count++ == 0) {
                json_open(out, NULL, '[');
                json_add_integer(out, NULL, from);
            }
            json_add_integer(out, NULL, to);
        }
        if (count > 0)
            json_close(out, ']');
    }
    json_close(out, ']');
}

// The foul that solvers make: a pawn dropped before the king.
static void add_pawn_foul(const Position *pos, Buffer *out) {
    const Color defender = opponent(pos->turn);
    FOR_EACH_SQUARE (to, piece_attacks(pos->rules, piece_of(defender, PAWN), pos->king[defender],
                                       position_occupied(pos))) {
        const MoveFault fault = move_fault(pos, move_drop(PAWN, to));
        if (fault < FAULT_TWO_PAWNS)
            continue;
        json_open(out, "foul", '[');
        view_add_piece(out, NULL, pos->rules, piece_of(pos->turn, PAWN));
        json_add_integer(out, NULL, to);
        json_add_string(out, NULL, move_fault_text(fault));
        json_close(out, ']');
    }
}

static void add_quiz(const Quiz *quiz, const Position *start, Buffer *out) {
    json_open(out, NULL, '{');
    if (quiz->opening != NO_MOVE)
        view_add_move(out, "opening", start, quiz->opening, NO_MOVE);
    json_open(out, "turns", '[');
    for (const QuizTurn *turn = quiz->turns; turn < quiz->turns + quiz->turn_count; turn++) {
        json_open(out, NULL, '{');
        json_open(out, "checks", '[');
        for (int i = 0; i < turn->count; i++)
            add_check(turn, &quiz->checks[turn->first + i], out);
        json_close(out, ']');
        add_quiet_moves("quiet", &turn->pos, false, out);
        add_quiet_moves("promoting", &turn->pos, true, out);
        add_pawn_foul(&turn->pos, out);
        json_close(out, '}');
    }
    json_close(out, ']');
    json_close(out, '}');
}

void quiz_add_element(Solver *solver, const Record *record, long index, LengthRule length,
                      const Limits *limits, Buffer *out) {
    // On one thread, so that the page comes out the same each time.
    Solver *single = solver_share(solver);
    Quiz quiz = {0};
    if (single && quiz_build(&quiz, single, record, length, limits)) {
        buffer_printf(out, "<script type=\"application/json\" id=\"quiz%ld\">", index + 1);
        add_quiz(&quiz, &record->start, out);
        buffer_add(out, "</script>\n");
    } else {
        out->failed = true;
    }
    quiz_free(&quiz);
    if (single)
        solver_free(single);
}
