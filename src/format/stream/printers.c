// What the writers share, and the two formats that are one line each.
#include "format/stream/printers.h"

#include "format/notation/handicap.h"
#include "format/notation/names.h"
#include "format/text/text.h"
#include "rules/sfen.h"

#include <stdlib.h>

void lines_print(Buffer *out, const char *prefix, const char *text) {
    do {
        const size_t length = strcspn(text, "\r\n");
        buffer_add(out, prefix);
        buffer_add(out, text_starts(text, ENDING_COMMENT "まで") ? " " : ""); // it stays a comment
        text_add_one_line(out, text, length);
        buffer_add_char(out, '\n');
        text += length + text_starts(text + length, "\r\n");
    } while (*text++);
}

int64_t *clock_totals(Printer *printer) {
    const Record *record = printer->record;
    const RecordNode *nodes = record->nodes;
    int64_t *totals = NULL;
    for (NodeId id = 1; id < record->node_count; id++) {
        const int32_t spent = nodes[id].milliseconds;
        if (spent != NO_TIME && !totals) {
            totals = calloc((size_t)record->node_count, sizeof *totals);
            printer->out->failed |= !totals;
            if (!totals)
                return NULL;
        }
        if (spent > 0 && spent % 1000 != 0)
            printer->dropped |= DROPPED_TIMES;
        if (totals) // a node always comes after its parent
            totals[id] = MAX(spent, 0) / 1000 +
                         (nodes[id].ply > 2 ? totals[nodes[nodes[id].parent].parent] : 0);
    }
    return totals;
}

bool has_csa_codes(const Printer *printer, const char *format, int files) {
    const Game *game = &printer->record->start.rules->game;
    if (game->id == GAME_DOBUTSU)
        return error_set(printer->error, "%s cannot hold %s: it has no codes for the pieces",
                         format, game->name);
    return game->files <= files ||
           error_set(printer->error, "%s cannot hold %s: its files have one digit", format,
                     game->name);
}

bool sfen_print(Printer *printer) {
    const Record *record = printer->record;
    buffer_add(printer->out, sfen_of(&record->start, record->move_number).text);
    buffer_add_char(printer->out, '\n');
    return true;
}

bool usi_print(Printer *printer) {
    const Record *record = printer->record;
    Buffer *out = printer->out;
    if (record->move_number == 1 && record->start.turn == SENTE && handicap_of(&record->start)) {
        buffer_add(out, "position startpos");
    } else {
        buffer_add(out, "position sfen ");
        buffer_add(out, sfen_of(&record->start, record->move_number).text);
    }
    for (NodeId node = record_next(record, ROOT_NODE); node != NO_NODE;
         node = record_next(record, node)) {
        buffer_add(out, record->nodes[node].ply == 1 ? " moves " : " ");
        buffer_add(out, usi_move(record->start.rules, record->nodes[node].move).text);
    }
    buffer_add_char(out, '\n');
    return true;
}
