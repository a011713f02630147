#include "report/length_text.h"

#include <stdio.h>
#include <string.h>

LengthText length_text(int plies, int longest, bool shortest) {
    LengthText length;
    const char *bound = shortest ? "" : "at most ";
    if (plies < longest)
        snprintf(length.text, sizeof length.text, "%s%d (%d by the main line)", bound, longest,
                 plies);
    else
        snprintf(length.text, sizeof length.text, "%s%d", bound, longest);
    return length;
}

void record_add_length_note(Record *record, NodeId last, const Solution *solution,
                            LengthRule rule) {
    const bool is_longest = solution->plies == solution->longest;
    if ((solution->shortest && is_longest) || last == NO_NODE ||
        strstr(record_text(record, record->nodes[last].comment), LENGTH_NOTE))
        return;
    Buffer note = {0};
    buffer_add(&note, LENGTH_NOTE);
    if (rule == LENGTH_ANY) {
        buffer_add(&note, "一例、最善は未確認 (the first line found; it may not be best play)");
    } else if (is_longest) {
        buffer_add(&note, "最短は未証明 (not proved shortest)");
    } else {
        buffer_printf(&note, "変長%d手%s (a longer defence takes %s plies)", solution->longest,
                      solution->shortest ? "" : "、最短は未証明",
                      length_text(solution->longest, solution->longest, solution->shortest).text);
    }
    record_add_comment(record, last, buffer_text(&note));
    record->failed |= note.failed;
    buffer_free(&note);
}
