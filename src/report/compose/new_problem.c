#include "report/compose/new_problem.h"

#include "analysis/compose/line_traits.h"
#include "format/table/table_cell.h"
#include "format/text/json.h"
#include "format/text/text.h"
#include "report/length_text.h"
#include "report/row.h"
#include "rules/sfen.h"

#define HEADER_SOURCE "出典"

static bool make_record(const NewProblem *made, int difficulty, Record *record) {
    if (!record_reset(record, made->pos))
        return false;
    record_set_header(record, HEADER_ID, made->id);
    record_set_header(record, HEADER_SOURCE, _(made->source));
    record_state_length(record, made->plies);
    record_set_number(record, HEADER_DIFFICULTY, difficulty);
    const NodeId last = record_add_line(record, ROOT_NODE, made->line, made->plies);
    if (made->solution)
        record_add_length_note(record, last, made->solution, LENGTH_BOOK);
    return record_add_ending(record, last, ENDING_MATE) != NO_NODE && !record->failed;
}

static void add_json(const NewProblem *made, const Options *options, const Record *record,
                     const LineTraits *traits, Buffer *out) {
    const Problem problem = {record,          ROOT_NODE, *made->pos,
                             made->pos->turn, made->id,  .path = made->path};
    row_open(&problem, out);
    json_add_integer(out, "plies", made->plies);
    if (made->solution) {
        json_add_integer(out, "longest", made->solution->longest);
        json_add_bool(out, "shortest", made->solution->shortest);
    }
    row_add_moves(out, "line", made->pos->rules, made->line, made->plies);
    row_add_notated(out, options, made->pos, made->line, made->plies, MOVES_IN_TURN);
    json_add_integer(out, "difficulty", traits->difficulty);
    json_add_integer(out, "sacrifices", traits->sacrifices);
    json_add_string(out, "source", made->source);
    if (made->add_json)
        made->add_json(made->argument, out);
    row_close(&problem, STATUS_OK, out);
}

static void add_table_row(const NewProblem *made, int difficulty, long index, Buffer *out) {
    if (index == 0)
        buffer_add(out, "id\tgame\tsfen\tplies\tmoves\tdifficulty\tsource\n");
    table_cell_add(out, made->id);
    buffer_printf(out, "\t%s\t", made->pos->rules->game.name);
    table_cell_add(out, sfen_of(made->pos, 1).text);
    // An empty cell is a length that is not known.
    if (made->solution && !made->solution->shortest)
        buffer_add(out, "\t\t");
    else
        buffer_printf(out, "\t%d\t", made->plies);
    line_text(made->pos, made->line, made->plies, NOTATION_USI, out);
    buffer_printf(out, "\t%d\t", difficulty);
    table_cell_add(out, made->source);
    buffer_add_char(out, '\n');
}

static void add_text(const NewProblem *made, int difficulty, Notation notation, Buffer *out) {
    text_add_one_line(out, made->id, strlen(made->id));
    buffer_printf(out, _(": mate in %s, difficulty %d, %s\n"), numeral(made->plies).text,
                  difficulty, _(made->source));
    diagram_write(made->pos, out);
    line_text(made->pos, made->line, made->plies, notation, out);
    buffer_add(out, "\n\n");
}

Status new_problem_write(Context *context, const NewProblem *made, long index) {
    const Options *options = context->options;
    const LineTraits traits = line_traits_of(made->pos, made->pos->turn, made->line, made->plies);
    Record record = {0};
    Status status = STATUS_OK;
    if (!make_record(made, traits.difficulty, &record))
        status = context_fail(context, "out of memory");
    else if (options->given[OPT_TO])
        status = context_write_record(context, &record, index);
    else if (options->json)
        add_json(made, options, &record, &traits, &context->out);
    else if (options->table)
        add_table_row(made, traits.difficulty, index, &context->out);
    else
        add_text(made, traits.difficulty, options->notation, &context->out);
    record_free(&record);
    return status;
}
