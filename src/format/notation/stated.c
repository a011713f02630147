#include "format/notation/stated.h"

#include "format/notation/names.h"
#include "format/text/text.h"
#include "rules/movegen.h"

#include <strings.h>

// A length is whole, so a spreadsheet's 7.0 has no fraction and its 1,525 has thousands. It may
// also be 1.525E+03. Returns -1 for anything else.
static int take_whole_number(const char **text) {
    enum { LARGEST = 999999 };
    int64_t number = count_take(text);
    int places = 0;
    if (number >= 0 && **text && strchr(".,' ", **text) && is_digit((*text)[1]))
        for (++*text; is_digit(**text) && places < 9; places++)
            number = 10 * number + *(*text)++ - '0';
    if (text_take(text, "E") || text_take(text, "e")) {
        text_take(text, "+");
        places -= text_take_number(text);
    } else if (places == 3 && number % 1000 != 0) {
        places = 0;
    }
    for (; places > 0 && number % 10 == 0; places--)
        number /= 10;
    for (; places < 0 && number > 0 && number <= LARGEST; places++)
        number *= 10;
    return places > 0 || number > LARGEST ? -1 : (int)number;
}

int stated_plies_parse(const char *text) {
    char folded[32];
    if (!*text || !text_fold_trimmed(text, strlen(text), folded, sizeof folded))
        return STATED_NOTHING;
    if (strcasecmp(folded, "nomate") == 0 || strcasecmp(folded, "no mate") == 0 ||
        text_starts(folded, "不詰"))
        return STATED_NO_MATE;
    const char *cursor = folded;
    const int plies = take_whole_number(&cursor);
    cursor = text_skip_blanks(cursor);
    if (text_take(&cursor, "手") && text_take(&cursor, "詰") && !text_take(&cursor, "め"))
        text_take(&cursor, "み");
    return *cursor || plies < 0 ? STATED_NOTHING : plies;
}

// A game's record may have a 手数 and end in 詰み too, and that says nothing of its start.
static bool main_line_is_all_checks(const Record *record, Color attacker) {
    Position pos = record->start;
    for (NodeId node = record_next(record, ROOT_NODE); node != NO_NODE;
         node = record_next(record, node)) {
        position_play(&pos, record->nodes[node].move);
        if (pos.turn != attacker && !position_in_check(&pos))
            return false;
    }
    return true;
}

int stated_plies_of(const Record *record, Color attacker) {
    if (record->header_count == 0 && record->node_count == 1)
        return STATED_NOTHING;
    if (text_starts(record_header(record, "完全性"), "不詰"))
        return STATED_NO_MATE;
    const int stated = stated_plies_parse(record_header(record, HEADER_LENGTH));
    const bool is_problem = record->start.king[attacker] == NO_SQUARE;
    if (stated != STATED_NOTHING)
        return is_problem || main_line_is_all_checks(record, attacker) ? stated : STATED_NOTHING;
    const Ending ending = record_ending(record);
    if ((ending != ENDING_MATE && ending != ENDING_NO_MATE) ||
        !main_line_is_all_checks(record, attacker))
        return STATED_NOTHING;
    const int length = record_length(record);
    if (ending == ENDING_MATE && length == 0 && !position_in_check(&record->start))
        return STATED_NOTHING;
    return ending == ENDING_MATE ? length : STATED_NO_MATE;
}

int stated_brinkmate_parse(const char *text) {
    char folded[512];
    if (!strstr(text, "必") || !text_fold_trimmed(text, strlen(text), folded, sizeof folded))
        return STATED_NOTHING;
    for (const char *cursor = folded; *cursor;) {
        const char *start = cursor;
        const int plies = count_take(&cursor);
        cursor = text_skip_blanks(cursor);
        if (plies >= 0 && TAKE_ANY(&cursor, "手必至", "手必死"))
            return plies;
        cursor += cursor == start;
    }
    return STATED_NOTHING;
}

int stated_brinkmate_plies(const Record *record) {
    int plies = stated_brinkmate_parse(record_header(record, HEADER_LENGTH));
    for (int i = 0; i < record->header_count && plies == STATED_NOTHING; i++)
        plies = stated_brinkmate_parse(record_text(record, record->headers[i].value));
    return plies;
}
