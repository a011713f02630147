// SFEN and USI position lines.
#include "format/stream/parsers.h"
#include "format/text/text.h"
#include "rules/setup.h"
#include "rules/sfen.h"

#include <strings.h>

static bool ends_word(char c) {
    return (unsigned char)c <= ' ';
}

static bool take_word(const char **text, const char *word) {
    const size_t length = strlen(word);
    if ((**text | 0x20) != *word || strncasecmp(*text, word, length) != 0 ||
        !(ends_word((*text)[length]) || (*text)[length] == ':'))
        return false;
    *text = text_skip_blanks(*text + length + ((*text)[length] == ':'));
    return true;
}

static Ending take_usi_ending(const char **text) {
    static const struct {
        const char *word;
        Ending ending;
    } ENDINGS[] = {{"resign", ENDING_RESIGNED},     {"win", ENDING_DECLARED},
                   {"rep_draw", ENDING_REPETITION}, {"draw", ENDING_DRAW},
                   {"timeout", ENDING_TIME_UP},     {"break", ENDING_INTERRUPTED}};
    for (int i = 0; i < COUNT_OF(ENDINGS); i++)
        if (take_word(text, ENDINGS[i].word))
            return ENDINGS[i].ending;
    return ENDING_NONE;
}

static bool read_move(Builder *builder, const char *text, size_t length) {
    const Position *pos = builder_position(builder);
    ParsedMove parsed = move_judged(pos, usi_move_parse(pos->rules, text, length));
    if (parsed.status != PARSED_LEGAL)
        parsed = move_parse(pos, builder_node(builder)->move, text, length, builder->error);
    if (parsed.status != PARSED_LEGAL) {
        error_prefix(builder->error, "move %d", builder->ply + 1);
        if (parsed.status == PARSED_ILLEGAL)
            builder_move(builder, &parsed); // for builder_keep_bad_line()
        return false;
    }
    return builder_move(builder, &parsed);
}

bool move_list_read(Builder *builder, const char *text) {
    for (size_t length = 0; *text && *text != '#'; text = text_skip_blanks(text + length)) {
        const Ending ending = *text >= 'a' ? take_usi_ending(&text) : ENDING_NONE;
        length = ending ? 0 : strcspn(text, " \t");
        if (!ending && !usi_move_parse(builder_position(builder)->rules, text, length))
            length = move_split(&text);
        if (ending ? !builder_ending(builder, ending) : length && !read_move(builder, text, length))
            return false;
    }
    return true;
}

// The text, or a copy of its start in which dobutsu has its own letters and not lishogi's.
static const char *in_own_letters(const Rules *rules, const char *text, char *copy, size_t size) {
    if (rules->game.id != GAME_DOBUTSU)
        return text;
    const size_t length = strnlen(text, size - 1);
    const char *turn = text_skip_blanks(text + strcspn(text, " \t"));
    for (size_t i = 0; i < length; i++)
        copy[i] = (char)(text + i == turn ? text[i] : dobutsu_letter(text[i]));
    copy[length] = '\0';
    return copy;
}

static bool read_sfen(Builder *builder, const char **text, Position *pos) {
    const Game *sized = sfen_game(*text, builder->error);
    const Game *named = builder->options.game ? builder->options.game : builder->game;
    const Game *game = sized ? sized : named;
    const Rules *rules = game ? builder_rules(builder, game->files, game->ranks) : NULL;
    const char *end = NULL; // set once the fields are read, even if the position is then refused
    char lettered[128];
    const char *fields = rules ? in_own_letters(rules, *text, lettered, sizeof lettered) : NULL;
    if (!rules || (!sfen_parse(pos, rules, fields, &end, builder->error) &&
                   !(end && builder_tolerates(builder, pos))))
        return false;
    *text = text_skip_blanks(*text + (end - fields));
    const char *cursor = *text;
    const int number = text_take_number(&cursor);
    if (number >= 0 && ends_word(*cursor)) {
        builder->record->move_number = MAX(number, 1);
        *text = text_skip_blanks(cursor);
    }
    return true;
}

bool usi_line_read(Builder *builder, const char *text) {
    Position pos;
    take_word(&text, "position");
    take_word(&text, "sfen");
    if (take_word(&text, "startpos") || text_starts(text, "moves ")) {
        const Rules *rules = builder_rules(builder, 0, 0);
        if (!rules)
            return false;
        pos = position_start(rules);
    } else if (!read_sfen(builder, &text, &pos)) {
        return false;
    }
    builder_start_valid(builder, &pos);
    if (take_word(&text, "moves"))
        return move_list_read(builder, text);
    return !*text || *text == '#' ||
           error_set(builder->error, "SFEN move number: expected a number or \"moves\", not \"%s\"",
                     text_excerpt(text, strlen(text)).text);
}
