#include "format/notation/stipulation.h"

#include "format/notation/names.h"
#include "format/notation/stated.h"
#include "format/text/text.h"
#include "rules/setup.h"

#include <string.h>

#define HEADER_GENRE "分類"
#define HEADER_RULE "ルール"

enum { LINE_BYTES = 600 };

static const char *const TERMS[] = {HELPMATE_TERM, "ばか詰",   "バカ詰",
                                    "馬鹿詰",      "helpmate", "Helpmate"};

static const char *const OTHER_RULES[] = {
    "安南",     "安北", "対面", "背面",      "ネコ",         "キルケ", "マドラシ",
    "天竺",     "鏡",   "強欲", "禁欲",      "打歩",         "PWC",    "Isardam",
    "Messigny", "連続", "取禁", "Andernach", "All-in-Shogi", "点鏡",   "成禁"};

static void skip_punctuation(const char **text) {
    while (TAKE_ANY(text, " ", "(", ")", "[", "]", "【", "】", "「", "」", "<", ">", ":", ",", "、",
                    "・", "/", "-", "*", "#", "■", "□", "●", "○", "◆", "★", "☆"))
        ;
}

// In a comment the term is a statement only if it begins the line or has a length.
static void read_line(Stipulation *said, const char *line, const char *term, bool is_comment) {
    const char *found = strstr(line, term);
    if (!found)
        return;
    said->mentions_helpmate = true;
    const char *end = found + strlen(term), *start = line;
    TAKE_ANY(&end, "め", "み");
    const char *rest = end;
    skip_punctuation(&rest);
    const bool stands_apart = rest > end || !*end || is_digit(*end) || text_starts(end, "受先");
    text_take(&rest, "受先");
    skip_punctuation(&rest);
    const bool counts_plies = text_take(&rest, "in ");
    const int plies = count_take(&rest);
    rest = text_skip_blanks(rest);
    const bool has_length = plies > 0 && (counts_plies || text_starts(rest, "手"));
    skip_punctuation(&start);
    if (!has_length && (!stands_apart || (is_comment && start != found)))
        return;
    said->is_helpmate = true;
    said->plies = has_length ? plies : said->plies;
    for (int i = 0; i < COUNT_OF(OTHER_RULES); i++) {
        const size_t length = strlen(OTHER_RULES[i]);
        if ((size_t)(found - line) >= length && text_starts(found - length, OTHER_RULES[i]))
            said->other_rule = said->other_rule ? said->other_rule : OTHER_RULES[i];
    }
}

static void read_text(Stipulation *said, const char *text, bool is_comment) {
    said->defender_starts |= strstr(text, "受先") != NULL;
    for (int i = 0; i < COUNT_OF(TERMS); i++)
        for (const char *found = text; (found = strstr(found, TERMS[i]));) {
            const char *line = found;
            while (line > text && line[-1] != '\n')
                line--;
            found += strcspn(found, "\n");
            char folded[LINE_BYTES];
            if (text_fold_trimmed(line, (size_t)(found - line), folded, sizeof folded))
                read_line(said, folded, TERMS[i], is_comment);
            said->mentions_helpmate = true;
        }
}

Stipulation stipulation_of(const Record *record) {
    Stipulation said = {.plies = STATED_NOTHING};
    // Every record that is read comes here, and few have a term anywhere.
    const char *texts = buffer_text(&record->texts);
    if (!memmem(texts, record->texts.length, "詰", strlen("詰")) &&
        !memmem(texts, record->texts.length, "elpmate", strlen("elpmate")))
        return said;
    for (int i = 0; i < record->header_count; i++) {
        const char *key = record_text(record, record->headers[i].key);
        const char *value = record_text(record, record->headers[i].value);
        // An id may be a file's name.
        read_text(&said, value, strcmp(key, HEADER_ID) == 0);
        read_text(&said, key, false);
        if (strcmp(key, HELPMATE_TERM) == 0 || strcmp(key, "ばか詰") == 0)
            said.plies = stated_plies_parse(value);
    }
    read_text(&said, record_text(record, record->nodes[ROOT_NODE].comment), true);
    if (!said.is_helpmate)
        return (Stipulation){.mentions_helpmate = said.mentions_helpmate, .plies = STATED_NOTHING};
    const int length = stated_plies_parse(record_header(record, HEADER_LENGTH));
    const int plies = length != STATED_NOTHING ? length : said.plies;
    said.defender_starts = plies > 0 ? plies % 2 == 0 : said.defender_starts;
    return said;
}

bool record_check_ordinary(const Record *record, Error *error) {
    return !stipulation_of(record).is_helpmate ||
           error_set(error, "the file says that this is a helpmate (協力詰): use `helpmate`, or "
                            "give only its SFEN to solve it as an ordinary problem");
}

Color helpmate_attacker(const Position *pos, bool defender_starts) {
    const Color other = opponent(pos->turn);
    if (pos->king[pos->turn] == NO_SQUARE)
        return pos->turn;
    return defender_starts || pos->king[other] == NO_SQUARE ? other : pos->turn;
}

void record_state_helpmate(Record *record) {
    if (!stipulation_of(record).is_helpmate)
        record_add_header(record, *record_header(record, HEADER_GENRE) ? HEADER_RULE : HEADER_GENRE,
                          HELPMATE_TERM);
}
