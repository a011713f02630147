#include "format/sheet/marks.h"

#include "format/notation/pattern.h"
#include "format/text/text.h"

enum { MAX_LETTERS = 3 };

typedef struct {
    const char *letters;
    int count, bytes;
} Alphabet;

static const Alphabet ALPHABETS[] = {{"イロハニホヘトチリヌルヲワカヨタレソツネナラムウヰノオクヤマ"
                                      "ケフコエテアサキユメミシヱヒモセス",
                                      47, 3},
                                     {"ABCDEFGHIJKLMNOPQRSTUVWXYZ", 26, 1}};

static const char *letter_of(const Alphabet *alphabet, int index) {
    return alphabet->letters + (size_t)index * (size_t)alphabet->bytes;
}

MarkText mark_text(Mark mark) {
    const Alphabet *alphabet = &ALPHABETS[mark % 2];
    MarkText text = {""};
    for (int place = mark / 2; place > 0; place = (place - 1) / alphabet->count) {
        memmove(text.text + alphabet->bytes, text.text, strlen(text.text));
        memcpy(text.text, letter_of(alphabet, (place - 1) % alphabet->count), alphabet->bytes);
    }
    return text;
}

// Its place from 1, or 0.
static int take_letter(const Alphabet *alphabet, const char **text) {
    for (int i = 0; i < alphabet->count; i++)
        if (strncmp(*text, letter_of(alphabet, i), alphabet->bytes) == 0) {
            *text += alphabet->bytes;
            return i + 1;
        }
    return 0;
}

Mark mark_take(const char **text) {
    const bool is_attackers = **text >= 'A' && **text <= 'Z';
    if (!is_attackers && **text != '\xE3') // as all kana begin
        return NO_MARK;
    const Alphabet *alphabet = &ALPHABETS[is_attackers];
    int place = 0;
    for (int i = 0, letter; i < MAX_LETTERS && (letter = take_letter(alphabet, text)) > 0; i++)
        place = place * alphabet->count + letter;
    return place > 0 ? mark_of(place, is_attackers) : NO_MARK;
}

Mark mark_before_move_take(const char **text) {
    const char *cursor = *text;
    const Mark mark = mark_take(&cursor);
    if (mark == NO_MARK || !japanese_move_take(&(const char *){cursor}))
        return NO_MARK;
    *text = cursor;
    return mark;
}
