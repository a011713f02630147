// Practice at brinkmates. As with mates, every move is judged afresh from the board.

#include "cli/repl/commands/handlers.h"
#include "cli/repl/commands/practice.h"
#include "cli/repl/view.h"
#include "report/brinkmate/job.h"
#include "rules/movegen.h"

#include <stdio.h>

enum {
    EXTRA_PLIES = 2, // a slower way is accepted up to so much longer
    SHORTENING = 200000,
    THREAT_EFFORT = 1000000,
};

static const Mode PRACTICE;

typedef struct {
    Session *session;
    Budget budget;
    BrinkSearch *search;
    Brinkmate best; // on the board
} Lesson;

// Free `search` afterwards.
static bool lesson_begin(Lesson *lesson, Session *session) {
    Problem problem;
    lesson->session = session;
    if (!session_problem(session, &problem))
        return false;
    problem.attacker = session->document.record.start.turn;
    lesson->search =
        brinkmate_begin_job(&session->context, &problem, &lesson->budget, PRACTICE_PATIENCE);
    if (lesson->search)
        brinkmate_solve(lesson->search, &problem.pos, &(Goal){.effort = SHORTENING}, &lesson->best);
    return lesson->search != NULL;
}

static MoveText text_of(const Session *session, const Position *pos, Move move, Move previous) {
    return move_text(pos, move, previous, session->context.options->notation);
}

static LengthText length_of(const Brinkmate *result, int played) {
    LengthText length;
    snprintf(length.text, sizeof length.text,
             result->shortest ? C_("brinkmate in", "%s") : C_("brinkmate in", "at most %s"),
             numeral(result->plies - played).text);
    return length;
}

// A reply that leaves the attacker no win within `plies`, or NO_MOVE if none is known.
static Move find_refutation(const Lesson *lesson, const Position *pos, int plies) {
    BrinkSearch *search = lesson->search;
    const BrinkPlace place = search_root(search, pos);
    Move replies[MAX_MOVES];
    search->until = 0;
    for (int i = 0, count = place.node ? legal_moves(pos, replies) : 0; i < count; i++) {
        const BrinkPlace after = search_after(search, &place, replies[i], false);
        if (length_within(search, &after, plies - 1) == VERDICT_NOMATE)
            return replies[i];
    }
    return NO_MOVE;
}

static Status refuse(const Lesson *lesson, Move move, const Brinkmate *result, int plies) {
    Session *session = lesson->session;
    Buffer *out = &session->context.out;
    const MoveText text = text_of(session, &session->pos, move, session_last_move(session));
    const Position after = position_after(&session->pos, move);
    if (result->verdict == BRINKMATE_UNKNOWN) {
        buffer_printf(out, _("%s could not be judged within the limits.\n"), text.text);
        return STATUS_UNKNOWN;
    }
    buffer_printf(out, _("%s does not force brinkmate within %s plies"), text.text,
                  numeral(plies + 1).text);
    const Move reply = find_refutation(lesson, &after, plies);
    if (reply != NO_MOVE)
        buffer_printf(out, _(": %s defends"), text_of(session, &after, reply, move).text);
    buffer_add(out, _(". Try again; `hint` may help.\n"));
    return STATUS_NEGATIVE;
}

static Status accept(const Lesson *lesson, Move move, const Brinkmate *result) {
    Session *session = lesson->session;
    Buffer *out = &session->context.out;
    const MoveText text = text_of(session, &session->pos, move, session_last_move(session));
    if (!session_play(session, move))
        return STATUS_ERROR;
    if (result->verdict == BRINKMATE_MATE)
        return practice_congratulate(session, _("Solved: checks alone mate from here!"));
    if (result->plies == 0)
        return practice_congratulate(session, _("Solved: it is brinkmate (必至)!"));
    if (lesson->best.verdict == BRINKMATE_FOUND && lesson->best.plies <= result->plies)
        buffer_printf(out, _("%s works, but there is a brinkmate in %s; `undo` to look for it.\n"),
                      text.text, length_of(&lesson->best, 0).text);
    else
        buffer_printf(out, _("%s is right.\n"), text.text);
    if (!session_play(session, result->line[0]))
        return STATUS_ERROR;
    view_board(session);
    buffer_printf(out, _("Brinkmate in %s from here.\n"), length_of(result, 1).text);
    return STATUS_OK;
}

static Status judge_attack(Lesson *lesson, Move move) {
    Session *session = lesson->session;
    const Position after = position_after(&session->pos, move);
    const Position passed = position_after(&after, MOVE_PASS);
    const BudgetedSolver solver = budget_with_effort(&lesson->search->solver, THREAT_EFFORT);
    const Verdict threat =
        position_in_check(&after) ? VERDICT_MATE : budget_mates(&solver, &passed);
    if (threat == VERDICT_NOMATE) {
        buffer_printf(&session->context.out,
                      _("%s is neither a check (王手) nor a threatmate (詰めろ).\n"),
                      text_of(session, &session->pos, move, session_last_move(session)).text);
        return STATUS_NEGATIVE;
    }
    const Goal goal = {.has_max_plies = true,
                       .max_plies = MAX(lesson->best.plies, 1) - 1 + EXTRA_PLIES,
                       .effort = SHORTENING};
    Brinkmate result = {BRINKMATE_UNKNOWN};
    if (threat == VERDICT_MATE)
        brinkmate_solve(lesson->search, &after, &goal, &result);
    return result.verdict == BRINKMATE_FOUND || result.verdict == BRINKMATE_MATE
               ? accept(lesson, move, &result)
               : refuse(lesson, move, &result, goal.max_plies);
}

static Status judge(Session *session, Move move) {
    if (session->pos.turn != session->document.record.start.turn) {
        const bool played = session_play(session, move);
        view_board(session);
        return status_of(played);
    }
    Lesson lesson;
    if (!lesson_begin(&lesson, session))
        return STATUS_ERROR;
    const Status status = judge_attack(&lesson, move);
    brinkmate_search_free(lesson.search);
    return status;
}

static Status say_why_not(Session *session, const Brinkmate *best) {
    static const char *const WORDS[] = {
        [BRINKMATE_UNKNOWN] = N_("No brinkmate was found within the limits.\n"),
        [BRINKMATE_FOUND] = N_("It is the defender's move; `threat` shows how it stands.\n"),
        [BRINKMATE_NONE] = N_("There is no brinkmate to find here.\n"),
        [BRINKMATE_MATE] = N_("Checks alone mate here; `solve` shows how.\n")};
    buffer_add(&session->context.out, _(WORDS[best->verdict]));
    return best->verdict == BRINKMATE_UNKNOWN ? STATUS_UNKNOWN : STATUS_NEGATIVE;
}

static Status hint(Session *session) {
    Lesson lesson;
    if (!lesson_begin(&lesson, session))
        return STATUS_ERROR;
    brinkmate_search_free(lesson.search);
    if (lesson.best.verdict != BRINKMATE_FOUND || lesson.best.plies % 2 == 0)
        return say_why_not(session, &lesson.best);
    const BoardSearch board = {&session->context, .pos = session->pos,
                               .previous = session_last_move(session)};
    practice_give_hint(&board, &session->hints, lesson.best.line[0], true,
                       length_of(&lesson.best, 0));
    return STATUS_OK;
}

Status brinkmate_practice_pose(Session *session) {
    Lesson lesson;
    if (!lesson_begin(&lesson, session))
        return STATUS_ERROR;
    brinkmate_search_free(lesson.search);
    session->hints.count = 0;
    session_enter_mode(session, &PRACTICE, NULL);
    view_title(session);
    view_board(session);
    if (lesson.best.verdict != BRINKMATE_FOUND || lesson.best.plies % 2 == 0)
        return say_why_not(session, &lesson.best);
    buffer_printf(&session->context.out,
                  _("Brinkmate (必至) in %s. Type your move, or `hint`; `brinkmate` gives up.\n"),
                  length_of(&lesson.best, 0).text);
    return STATUS_OK;
}

static const Mode PRACTICE = {"practice",
                              .is_quiz = true,
                              .on_move = judge,
                              .on_hint = hint,
                              .on_enter = practice_go_on,
                              .on_problem = practice_pose};
