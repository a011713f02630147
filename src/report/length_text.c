#include "report/length_text.h"

#include <stdio.h>
#include <string.h>

LengthText length_text(int plies, int longest, bool shortest) {
    LengthText length;
    const Numeral most = numeral(longest);
    if (plies < longest)
        snprintf(length.text, sizeof length.text,
                 shortest ? C_("mate in", "%s (%s by the main line)")
                          : C_("mate in", "at most %s (%s by the main line)"),
                 most.text, numeral(plies).text);
    else
        snprintf(length.text, sizeof length.text,
                 shortest ? C_("mate in", "%s") : C_("mate in", "at most %s"), most.text);
    return length;
}

void record_state_length(Record *record, int plies) {
    if (plies == STATED_NO_MATE)
        record_remove_header(record, HEADER_LENGTH);
    else
        record_set_number(record, HEADER_LENGTH, plies);
    record->stated_plies = plies;
}

void record_add_doubt(Record *record, NodeId last, const char *japanese, const char *english) {
    if (last == NO_NODE || strstr(record_text(record, record->nodes[last].comment), LENGTH_NOTE))
        return;
    Buffer note = {0};
    buffer_printf(&note, LENGTH_NOTE "%s", japanese);
    if (language_in_use() == LANGUAGE_ENGLISH)
        buffer_printf(&note, " (%s)", english);
    record_add_comment(record, last, buffer_text(&note));
    record->failed |= note.failed;
    buffer_free(&note);
}

void record_add_open_ending(Record *record, const char *japanese, const char *english) {
    char words[128];
    snprintf(words, sizeof words, "%s%s", record->stated_plies > 0 ? "出典の手数、" : "", japanese);
    record_add_doubt(record, record_add_ending(record, ROOT_NODE, ENDING_INTERRUPTED), words,
                     english);
}

void record_add_line_doubt(Record *record, NodeId last, int plies, int longest, bool shortest) {
    if (plies < longest) {
        char japanese[64], english[128];
        snprintf(japanese, sizeof japanese, "変長%d手%s", longest,
                 shortest ? "" : "、最短は未証明");
        snprintf(english, sizeof english, "a longer defence takes %s plies",
                 length_text(longest, longest, shortest).text);
        record_add_doubt(record, last, japanese, english);
    } else if (!shortest) {
        record_add_doubt(record, last, "最短は未証明", "not proved shortest");
    }
}

void record_add_length_note(Record *record, NodeId last, const Solution *solution,
                            LengthRule rule) {
    if (rule == LENGTH_ANY)
        record_add_doubt(record, last, "一例、最善は未確認",
                         "the first line found; it may not be best play");
    else
        record_add_line_doubt(record, last, solution->plies, solution->longest, solution->shortest);
}
