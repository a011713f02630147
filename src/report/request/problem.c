#include "report/request/problem.h"

#include "format/notation/game_label.h"
#include "format/text/text.h"
#include "rules/movegen.h"
#include "rules/setup.h"

Problem problem_at(const Record *record, NodeId node, const Options *options) {
    Problem problem = {.record = record, .node = node, .id = "", .path = "", .name = ""};
    problem.pos = record_position_at(record, node);
    // --attacker names a side of the position as it was written.
    const Color named = options->read.attacker;
    if (options->read.has_attacker)
        problem.attacker = options->swap_colours ? opponent(named) : named;
    else
        problem.attacker = position_default_attacker(&problem.pos);
    return problem;
}

bool position_check_turn(const Position *pos, const Options *options, Error *error) {
    if (!options->read.has_turn || pos->turn == options->read.turn)
        return true;
    return ERROR_SET_TERMS(error,
                           "the input has %s to move here, and --turn is only for a diagram that "
                           "does not say; the REPL's `turn` changes it",
                           side_term(pos->turn));
}

int problem_stated_plies(const Problem *problem) {
    return problem->node == ROOT_NODE ? problem->record->stated_plies : STATED_NOTHING;
}

GameLabel problem_changed_rules(const Problem *problem) {
    const Rules *rules = problem->record ? problem->pos.rules : NULL;
    return rules && rules != rules_of(rules->game.id) ? game_label(&rules->game) : (GameLabel){""};
}

static void add_text(Buffer *out, const char *text) {
    text_add_one_line(out, text, strlen(text));
}

const Game *problem_small_game(const Problem *problem) {
    const Rules *rules = problem->pos.rules;
    return rules && rules->game.id != GAME_SHOGI ? &rules->game : NULL;
}

void problem_add_label(const Problem *problem, Buffer *out) {
    const char *title = problem->record ? record_title(problem->record) : "";
    const bool has_own_id = problem->record && *record_id(problem->record);
    const bool unnamed =
        strcmp(problem->path, PATH_OF_SFEN) == 0 || strcmp(problem->id, PATH_OF_STDIN) == 0;
    const char *id = has_own_id || !unnamed ? problem->id : "";
    add_text(out, id);
    if (*id && *title)
        buffer_add_char(out, ' ');
    add_text(out, title);
    const Game *game = problem_small_game(problem);
    if (game)
        buffer_printf(out, *id || *title ? " (%s)" : "%s", game_label(game).text);
    if (*id || *title || game)
        buffer_add(out, ": ");
}

void problem_add_place(const Problem *problem, long line, Buffer *out) {
    add_text(out, problem->path);
    if (line > 0 && strcmp(problem->path, PATH_OF_SFEN) != 0) {
        buffer_add_char(out, ':');
        text_add_number(out, (uint64_t)line, 0, ' ');
    }
}
