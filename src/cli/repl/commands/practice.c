// Practice: the user attacks and the program defends. Every answer is judged afresh from the board,
// so any mate is accepted, and undo needs no care.

#include "cli/repl/commands/practice.h"

#include "cli/repl/commands/handlers.h"
#include "cli/repl/commands/load.h"
#include "cli/repl/repl.h"
#include "cli/repl/view.h"
#include "format/notation/stated.h"
#include "report/length_text.h"
#include "report/request/option_values.h"
#include "rules/movegen.h"
#include "rules/setup.h"
#include "rules/sfen.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

#define TRY_AGAIN _("Try again; `why MOVE` and `hint` may help.")

static const Mode PRACTICE;

static bool has_next_problem(const Document *document) {
    return document->collection && document->index + 1 < document->collection->count;
}

Status practice_congratulate(Session *session, const char *words) {
    Buffer *out = &session->context.out;
    view_board(session);
    buffer_add(out, words);
    buffer_add(out,
               has_next_problem(&session->document) ? _(" Enter gives the next problem.\n") : "\n");

    if (!has_next_problem(&session->document))
        session_leave_mode(session);
    return STATUS_NEGATIVE; // no further move of the line is wanted
}

static Status congratulate(Session *session) {
    return practice_congratulate(session, position_is_checkmate(&session->pos)
                                              ? _("Solved!")
                                              : _("Solved: any block is futile (無駄合)!"));
}

// The main line's defence may be the very one that gives up a longer variation (変長).
static LengthText length_after_defence(int plies, int longest, bool shortest) {
    return length_text(plies - 1, longest - 1, shortest && plies == longest);
}

static Status defend(Session *session, Move defence, LengthText left) {
    Buffer *out = &session->context.out;

    if (!session_play(session, defence))
        return STATUS_ERROR;
    view_board(session);
    buffer_printf(out, _("Mate in %s from here.\n"), left.text);
    return STATUS_OK;
}

static Status judge(Session *session, Move move) {
    BoardSearch search;
    if (!session_begin_search(session, &search, PRACTICE_PATIENCE))
        return STATUS_ERROR;

    if (search.pos.turn != search.attacker) {
        const bool played = session_play(session, move);
        view_board(session);
        return status_of(played);
    }
    MoveResult result;
    const Status status = practice_judge(&search, move, TRY_AGAIN, &result);
    if (status != STATUS_OK)
        return status;
    if (!session_play(session, move))
        return STATUS_ERROR;
    return result.plies == 1 ? congratulate(session)
                             : defend(session, result.line[1],
                                      length_after_defence(result.plies - 1, result.longest - 1,
                                                           result.shortest));
}

Status practice_pose(Session *session) {
    if (stated_brinkmate_plies(&session->document.record) != STATED_NOTHING)
        return brinkmate_practice_pose(session);
    Buffer *out = &session->context.out;
    BoardSearch search;
    if (!session_begin_search(session, &search, PRACTICE_PATIENCE))
        return STATUS_ERROR;
    Solution solution;
    board_search_solve(&search, &solution);
    const bool is_playable = solution.verdict == VERDICT_MATE && solution.plies > 0;
    session->hints.count = 0;
    if (is_playable || has_next_problem(&session->document))
        session_enter_mode(session, &PRACTICE, NULL);
    view_title(session);
    if (is_playable && search.pos.turn != search.attacker)
        return defend(session, solution.line[0],
                      length_after_defence(solution.plies, solution.longest, solution.shortest));
    view_board(session);
    if (is_playable)
        buffer_printf(out, _("Mate in %s. Type your move, or `hint`; `solve` gives up.\n"),
                      solution_length_text(&solution).text);
    else if (solution.verdict == VERDICT_UNKNOWN)
        buffer_printf(out, _("No mate was found to practise (%s).\n"),
                      board_search_stop_text(&search));
    else
        buffer_add(out, _("There is no mate to find here; `practice GAME` has problems.\n"));
    return is_playable ? STATUS_OK : STATUS_NEGATIVE;
}

static Status hint_toward_mate(Session *session) {
    BoardSearch search;
    return session_begin_search(session, &search, PRACTICE_PATIENCE)
               ? practice_hint(&search, &session->hints)
               : STATUS_ERROR;
}

Status hint_run(Context *context) {
    Session *session = context->session;
    if (session->mode && session->mode->on_hint)
        return session->mode->on_hint(session);
    return hint_toward_mate(session);
}

// Enter steps through an answer that `solve` has given away, and then opens the next problem.
Status practice_go_on(Session *session) {
    const Document *document = &session->document;
    if (document->cursor.tip != document->cursor.node) {
        const bool moved =
            session_go(session, document_next(document, document->cursor.node), CHANGE_STEPS);
        view_board(session);
        return status_of(moved);
    }
    if (session->pos.turn == session->attacker || !has_next_problem(document)) {
        buffer_add(&session->context.out,
                   _("Type a move, `hint`, `solve`, `problem` or `stop`.\n"));
        return STATUS_OK;
    }
    session->line = _("the next problem");
    return load_problem(session, document->index + 1) ? practice_pose(session) : STATUS_ERROR;
}

static const Mode PRACTICE = {"practice",
                              .is_quiz = true,
                              .on_move = judge,
                              .on_hint = hint_toward_mate,
                              .on_enter = practice_go_on,
                              .on_problem = practice_pose};

// The program that is built but not installed uses the collection among its sources.
static bool load_bundled(Session *session, const char *folder, const char *name) {
    static const char *const FOLDERS[] = {TSUME_DATADIR, TSUME_SOURCEDIR};
    char path[PATH_MAX];
    for (int i = 0; i < COUNT_OF(FOLDERS); i++) {
        snprintf(path, sizeof path, "%s/%s/%s.tsv", FOLDERS[i], folder, name);
        if (access(path, F_OK) == 0)
            return load_files(session, (char *[]){path, NULL});
    }
    return error_set(&session->context.error, "the collection %s/%s/%s.tsv is missing",
                     TSUME_DATADIR, folder, name);
}

static bool board_is_blank(const Session *session) {
    const Position start = position_start(session->pos.rules);
    return position_equal(&session->pos, &start) || !position_occupied(&session->pos);
}

static bool skip_to_length(Session *session, int plies) {
    const Collection *collection = session->document.collection;
    for (int i = 0; collection && i < collection->count; i++)
        if (MAX(collection->records[i].stated_plies,
                stated_brinkmate_plies(&collection->records[i])) >= plies)
            return load_problem(session, i);
    return error_set(&session->context.error,
                     plies == 1 ? N_("no problem here is said to take %d ply or more")
                                : N_("no problem here is said to take %d plies or more"),
                     plies);
}

static bool load_source(Session *session, const Game *game, char *source) {
    if (game)
        return load_bundled(session, "problems", game->name);
    if (source && strcmp(source, "brinkmate") == 0)
        return load_bundled(session, "brinkmates", "shogi");
    return !source || load_files(session, (char *[]){source, NULL});
}

Status practice_run(Context *context) {
    Session *session = context->session;
    if (!session)
        return repl_run_with(context, practice_run);
    char *source = NULL;
    uint64_t plies = 0;
    for (char **word = context->options->arguments; *word; word++) {
        uint64_t number = 0;
        const bool is_number = number_parse("", *word, 1, MAX_PLIES, &number, &context->error);
        if (is_number ? plies > 0 : source != NULL)
            return context_fail(context, "practice takes one file or game, and one length");
        plies = is_number ? number : plies;
        source = is_number ? source : *word;
    }
    const Game *game = source ? game_named(source) : NULL;
    const Collection *collection = session->document.collection;
    if (!source && (board_is_blank(session) || (plies && !(collection && collection->count > 1))))
        game = &session->pos.rules->game;
    if (!load_source(session, game, source) || (plies && !skip_to_length(session, (int)plies)))
        return STATUS_ERROR;
    return practice_pose(session);
}
