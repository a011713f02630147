#include "format/picture/caption.h"

#include "format/notation/handicap.h"
#include "format/notation/names.h"
#include "format/notation/notation.h"
#include "format/notation/stipulation.h"
#include "rules/movegen.h"

#include <string.h>

const char *caption_title(const Record *record) {
    return *record_title(record) ? record_title(record) : record_id(record);
}

int caption_mate_length(const Record *record) {
    Position pos = record->start;
    int plies = 0;
    bool all_checks = true;
    for (NodeId node = record_next(record, ROOT_NODE); node != NO_NODE && all_checks;
         node = record_next(record, node)) {
        position_play(&pos, record->nodes[node].move);
        all_checks = ++plies % 2 == 0 || position_in_check(&pos);
    }
    if (all_checks && plies % 2 == 1 && position_is_checkmate(&pos))
        return plies;
    return MAX(record->stated_plies, 0);
}

static void add_detail(Buffer *out, const char *mark, const char *text) {
    if (*text)
        buffer_printf(out, "%s%s%s", out->length > 0 ? "　" : "", mark, text);
}

// The words of the main line's length note, in brackets.
static void add_length_note(const Record *record, Buffer *out) {
    const char *note = NULL;
    for (NodeId node = ROOT_NODE; node != NO_NODE; node = record->nodes[node].child) {
        const char *found = strstr(record_text(record, record->nodes[node].comment), LENGTH_NOTE);
        note = found ? found + strlen(LENGTH_NOTE) : note;
    }
    if (!note)
        return;
    int length = (int)strcspn(note, "(\n");
    length -= length > 0 && note[length - 1] == ' ';
    buffer_printf(out, "（%.*s）", length, note);
}

void caption_details(const Record *record, Buffer *out) {
    const Game *game = &record->start.rules->game;
    const char *turn = is_handicap_game(record) ? "上手番" : "後手番";
    add_detail(out, "", record_header(record, HEADER_AUTHOR));
    add_detail(out, "▲", player_name(record, SENTE));
    add_detail(out, "△", player_name(record, GOTE));
    add_detail(out, "", game->id == GAME_SHOGI ? "" : game->japanese_name);
    add_detail(out, "", record->start.turn == GOTE ? turn : "");
    const int plies = caption_mate_length(record);
    const bool is_helpmate = stipulation_of(record).is_helpmate;
    add_detail(out, "", is_helpmate ? HELPMATE_TERM : "");
    if (plies > 0)
        buffer_printf(out, "%s%d手%s", out->length > 0 ? "　" : "", plies, is_helpmate ? "" : "詰");
    add_length_note(record, out);
}

const char *caption_ending(const Position *pos, Ending ending) {
    if (ending != ENDING_MATE || position_is_checkmate(pos))
        return ending_text(ending);
    const bool only_blocks = position_has_only_blocks(pos);
    return only_blocks ? _("詰み（残る合駒は無駄合 the blocks left count as futile）")
                       : _("詰み（盤上は未完 not yet checkmate on the board）");
}

bool caption_shows(const Record *record, RecordHeader header) {
    const char *key = record_text(record, header.key);
    const char *value = record_text(record, header.value);
    if (!*value)
        return true;
    if (strcmp(key, HEADER_LENGTH) == 0) // unless there is more to it than the number
        return record->stated_plies > 0 && !value[strspn(value, "0123456789")] &&
               record->stated_plies == caption_mate_length(record);
    if (strcmp(key, HEADER_AUTHOR) == 0)
        return strcmp(value, record_header(record, key)) == 0;
    const int player = side_word_take(&key);
    if (player != NO_COLOR && !*key)
        return strcmp(value, player_name(record, (Color)player)) == 0;
    return strcmp(value, caption_title(record)) == 0;
}
