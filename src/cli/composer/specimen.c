#include "cli/composer/specimen.h"

#include "analysis/compose/character.h"
#include "format/json.h"
#include "format/table_cell.h"
#include "format/text.h"
#include "rules/sfen.h"

#include <stdio.h>

#define HEADER_SOURCE "出典"
#define HEADER_DIFFICULTY "難易度"

static void set_number(Record *record, const char *key, int number) {
    char text[16];
    snprintf(text, sizeof text, "%d", number);
    record_set_header(record, key, text);
}

static bool make_record(const Specimen *specimen, int difficulty, Record *record) {
    if (!record_reset(record, specimen->pos))
        return false;
    record_set_header(record, HEADER_ID, specimen->id);
    record_set_header(record, HEADER_SOURCE, specimen->source);
    set_number(record, HEADER_LENGTH, specimen->plies);
    set_number(record, HEADER_DIFFICULTY, difficulty);
    record->stated_plies = specimen->plies;
    const NodeId last = record_add_line(record, ROOT_NODE, specimen->line, specimen->plies);
    return record_add_ending(record, last, ENDING_MATE) != NO_NODE && !record->failed;
}

static void add_json(const Specimen *specimen, const Options *options, const Record *record, const Character *character,
                     Buffer *out) {
    const Problem problem = {record,         ROOT_NODE,
                             *specimen->pos, specimen->pos->turn,
                             specimen->id,   .path = specimen->path};
    row_open(&problem, out);
    json_add_integer(out, "plies", specimen->plies);
    row_add_moves(out, "line", specimen->pos->rules, specimen->line, specimen->plies);
    row_add_notated(out, options, specimen->pos, specimen->line, specimen->plies, MOVES_IN_TURN);
    json_add_integer(out, "difficulty", character->difficulty);
    json_add_integer(out, "sacrifices", character->sacrifices);
    json_add_string(out, "source", specimen->source);
    if (specimen->add_json)
        specimen->add_json(specimen->argument, out);
    row_close(&problem, STATUS_OK, out);
}

static void add_table_row(const Specimen *specimen, int difficulty, long index, Buffer *out) {
    if (index == 0)
        buffer_add(out, "id\tgame\tsfen\tplies\tmoves\tdifficulty\tsource\n");
    table_cell_add(out, specimen->id);
    buffer_printf(out, "\t%s\t", specimen->pos->rules->game.name);
    table_cell_add(out, sfen_of(specimen->pos, 1).text);
    buffer_printf(out, "\t%d\t", specimen->plies);
    line_text(specimen->pos, specimen->line, specimen->plies, NOTATION_USI, out);
    buffer_printf(out, "\t%d\t", difficulty);
    table_cell_add(out, specimen->source);
    buffer_add_char(out, '\n');
}

static void add_text(const Specimen *specimen, int difficulty, Notation notation, Buffer *out) {
    text_add_one_line(out, specimen->id, strlen(specimen->id));
    buffer_printf(out, ": mate in %d, difficulty %d, %s\n", specimen->plies, difficulty,
                  specimen->source);
    diagram_write(specimen->pos, out);
    line_text(specimen->pos, specimen->line, specimen->plies, notation, out);
    buffer_add(out, "\n\n");
}

Status specimen_write(Context *context, const Specimen *specimen, long index) {
    const Options *options = context->options;
    const Character character =
        character_of(specimen->pos, specimen->pos->turn, specimen->line, specimen->plies);
    Record record = {0};
    Status status = STATUS_OK;
    if (!make_record(specimen, character.difficulty, &record))
        status = context_fail(context, "out of memory");
    else if (options->given[OPT_TO])
        status = context_write_record(context, &record, index);
    else if (options->json)
        add_json(specimen, options, &record, &character, &context->out);
    else if (options->table)
        add_table_row(specimen, character.difficulty, index, &context->out);
    else
        add_text(specimen, character.difficulty, options->notation, &context->out);
    record_free(&record);
    return status;
}
