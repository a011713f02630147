#include "report/row.h"

#include "format/text/json.h"
#include "rules/movegen.h"
#include "rules/sfen.h"

void row_open(const Problem *problem, Buffer *out) {
    json_open(out, NULL, '{');
    json_add_string(out, "id", problem->id);
    if (!problem->record)
        return;
    const Record *record = problem->record;
    const int move_number = record->move_number + record->nodes[problem->node].ply;
    json_add_string(out, "game", problem->pos.rules->game.name);
    json_add_string(out, "sfen", sfen_of(&problem->pos, move_number).text);
}

void row_close_plain(Buffer *out) {
    json_add_integer(out, "version", ROW_VERSION);
    json_close(out, '}');
    buffer_add_char(out, '\n');
}

Status row_close(const Problem *problem, Status status, Buffer *out) {
    if (problem->record && *record_title(problem->record))
        json_add_string(out, "title", record_title(problem->record));
    const GameLabel rules = problem_changed_rules(problem);
    if (*rules.text)
        json_add_string(out, "rules", rules.text);
    if (problem->command)
        json_add_string(out, "command", problem->command);
    json_add_string(out, "file", problem->path);
    json_add_integer(out, "status", status);
    row_close_plain(out);
    return status;
}

void row_add_notated(Buffer *out, const Options *options, const Position *pos, const Move *moves,
                     int count, MoveOrder list) {
    if (!options->typed[OPT_NOTATION])
        return;
    Position now = *pos;
    json_open(out, "notated", '[');
    for (int i = 0; i < count; i++) {
        const Move previous = list == MOVES_IN_TURN && i > 0 ? moves[i - 1] : NO_MOVE;
        json_add_string(out, NULL, move_text(&now, moves[i], previous, options->notation).text);
        if (list == MOVES_IN_TURN)
            position_play(&now, moves[i]);
    }
    json_close(out, ']');
}

void row_add_error(const Problem *problem, const Error *error, bool is_for_site, Buffer *out) {
    row_open(problem, out);
    json_add_string(out, "verdict", "error");
    json_add_string(out, "message", is_for_site ? error->message : error->english);
    const long line = error->line ? error->line : problem->line;
    if (line > 0)
        json_add_integer(out, "file_line", line);
    row_close(problem, STATUS_ERROR, out);
}

void row_add_stated(const Problem *problem, Buffer *out) {
    const int stated = problem_stated_plies(problem);
    if (stated == STATED_NO_MATE)
        json_add_string(out, "stated", "nomate");
    else if (stated != STATED_NOTHING)
        json_add_integer(out, "stated", stated);
}
