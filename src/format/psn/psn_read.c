// PSN (Portable Shogi Notation): [Tag "value"] lines, then moves in western notation with
// {comments} and (variations).
#include "format/notation/handicap.h"
#include "format/stream/parsers.h"
#include "format/text/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

enum { MAX_NESTING = 100 };

static bool may_be_moves(const Line *line) {
    return (line->kind <= LINE_BOOKMARK || line->kind == LINE_MOVES || *line->text == '{') &&
           (unsigned char)*line->text < 0x80 && !text_starts(line->text, "{\"");
}

size_t psn_extent(Lines *lines) {
    size_t count = 1;
    while (lines_at(lines, count).kind == LINE_PSN && !lines_at(lines, count).after_blank)
        count++;
    for (bool in_comment = false;; count++) {
        const Line line = lines_at(lines, count);
        if (line.kind == LINE_EOF || line.kind == LINE_PSN || (!in_comment && !may_be_moves(&line)))
            return count;
        for (const char *at = line.text; (at = strpbrk(at, "{}")); at++)
            in_comment = *at == '{';
    }
}

static const char *header_of_tag(const char *tag) {
    static const char *const KEYS[][2] = {
        {"Sente", HEADER_SENTE}, {"Black", HEADER_SENTE},     {"Gote", HEADER_GOTE},
        {"White", HEADER_GOTE},  {"Event", "棋戦"},           {"Site", "場所"},
        {"Date", "開始日時"},    {"Author", HEADER_AUTHOR},   {"Title", HEADER_TITLE},
        {"Opening", "戦型"},     {"Composer", HEADER_AUTHOR}, {"Source", "出典"}};
    for (int i = 0; i < COUNT_OF(KEYS); i++)
        if (strcasecmp(tag, KEYS[i][0]) == 0)
            return KEYS[i][1];
    return tag;
}

typedef struct {
    Builder *builder;
    Lines *lines;
    size_t count;
    Buffer scratch;
    Buffer sfen;
    long sfen_line;
    char handicap[64]; // folded
} Psn;

static bool use_tag(Psn *psn, const char *tag, const char *value) {
    Builder *builder = psn->builder;
    if (strcasecmp(tag, "SFEN") == 0 || strcasecmp(tag, "FEN") == 0) {
        if (psn->sfen.length > 0)
            return error_set(builder->error, "the record has a second SFEN");
        buffer_add(&psn->sfen, value);
        psn->sfen_line = builder->line;
        return true;
    }
    if (strcasecmp(tag, "Handicap") == 0)
        text_fold_trimmed(value, MIN(strlen(value), 24U), psn->handicap, sizeof psn->handicap);
    if (strcasecmp(tag, "Variant") != 0 || !*value || strcasecmp(value, "standard") == 0)
        return builder_header(builder, header_of_tag(tag), value);
    builder->game = game_called(value);
    return builder->game || error_set(builder->error, "Variant: there is no game called \"%s\"",
                                      text_excerpt(value, strlen(value)).text);
}

// A line may have several tags, and moves after them.
static bool read_tags(Psn *psn, const char **text) {
    for (Buffer *tag = &psn->scratch; text_take(text, "["); *text = text_skip_blanks(*text)) {
        const size_t length = strcspn(*text, " \"");
        buffer_clear(tag);
        buffer_add_bytes(tag, *text, length);
        buffer_add_char(tag, '\0');
        *text = text_skip_blanks(*text + length);
        const bool is_quoted = text_take(text, "\"");
        for (; **text && !(**text == '"' && *text_skip_blanks(*text + 1) == ']'); ++*text) {
            *text += **text == '\\' && ((*text)[1] == '"' || (*text)[1] == '\\');
            buffer_add_char(tag, **text);
        }
        if (!is_quoted || !**text)
            return error_set(psn->builder->error, "a PSN tag is written [Name \"value\"]");
        *text = text_skip_blanks(*text + 1) + 1;
        if (tag->failed)
            return error_out_of_memory(psn->builder->error);
        if (!use_tag(psn, tag->data, tag->data + length + 1))
            return false;
    }
    return true;
}

static bool start(Psn *psn) {
    Builder *builder = psn->builder;
    if (psn->sfen.failed)
        return error_out_of_memory(builder->error);
    if (psn->sfen.length > 0) {
        builder->line = psn->sfen_line;
        return usi_line_read(builder, psn->sfen.data);
    }
    const bool is_even = !*psn->handicap || strcasecmp(psn->handicap, "even") == 0 ||
                         strcasecmp(psn->handicap, "none") == 0;
    const Handicap *handicap = handicap_named(is_even ? "平手" : psn->handicap);
    if (!handicap)
        return error_set(builder->error, "the handicap \"%s\" needs an SFEN tag",
                         text_excerpt(psn->handicap, strlen(psn->handicap)).text);
    const Rules *rules = builder_rules(builder, 0, 0);
    Position pos;
    return rules && handicap_position(handicap, rules, &pos, builder->error) &&
           builder_start(builder, &pos, (StartFacts){0});
}

// A place in the text of the moves.
typedef struct {
    size_t index;
    const char *at;
} Cursor;

// Moves on to the next line where one ends. False at the end of the record.
static bool has_more(Psn *psn, Cursor *cursor) {
    while (!*(cursor->at = text_skip_blanks(cursor->at)) && cursor->index + 1 < psn->count) {
        const Line line = lines_at(psn->lines, ++cursor->index);
        cursor->at = line.kind == LINE_REMARK ? "" : line.text;
    }
    psn->builder->line = lines_at(psn->lines, cursor->index).number;
    return *cursor->at != '\0';
}

static bool take_comment(Psn *psn, Cursor *cursor, bool keeps) {
    cursor->at++;
    do {
        if (!has_more(psn, cursor))
            return error_set(psn->builder->error, "a comment has no closing }");
        const size_t length = strcspn(cursor->at, "}");
        buffer_clear(&psn->scratch);
        buffer_add_bytes(&psn->scratch, cursor->at, text_trimmed_length(cursor->at, length));
        if (keeps && psn->scratch.length > 0)
            builder_comment(psn->builder, buffer_text(&psn->scratch));
        cursor->at += length;
    } while (!text_take(&cursor->at, "}"));
    return true;
}

static bool skip_variation(Psn *psn, Cursor *cursor) {
    for (int depth = 0; has_more(psn, cursor);) {
        if (*cursor->at == '{') {
            if (!take_comment(psn, cursor, false))
                return false;
            continue;
        }
        depth += (*cursor->at == '(') - (*cursor->at == ')');
        cursor->at++;
        if (depth == 0 || depth > MAX_NESTING)
            return depth == 0 ||
                   error_set(psn->builder->error, "variations lie deeper than the limit of %d",
                             MAX_NESTING);
    }
    return error_set(psn->builder->error, "a variation has no closing )");
}

static Ending take_ending(const char **text) {
    static const struct {
        const char *word;
        Ending ending;
    } ENDINGS[] = {{"Mate", ENDING_MATE},
                   {"Checkmate", ENDING_MATE},
                   {"NoMate", ENDING_NO_MATE},
                   {"Resign", ENDING_RESIGNED},
                   {"Sennichite", ENDING_REPETITION},
                   {"Repetition", ENDING_REPETITION},
                   {"Jishogi", ENDING_IMPASSE},
                   {"Impasse", ENDING_IMPASSE},
                   {"Interrupt", ENDING_INTERRUPTED},
                   {"Time", ENDING_TIME_UP},
                   {"Illegal", ENDING_FOUL_LOSS},
                   {"Draw", ENDING_DRAW}};
    for (int i = 0; i < COUNT_OF(ENDINGS); i++) {
        if (!TAKE_ANY(text, ENDINGS[i].word))
            continue;
        while (isalpha((unsigned char)**text) || **text == '-')
            ++*text;
        return ENDINGS[i].ending;
    }
    return ENDING_NONE;
}

// A move's number, its time, a mark of its worth, or the result.
static bool take_clutter(const char **text) {
    const char *cursor = *text;
    const size_t time = strspn(cursor + 1, "0123456789:/ ");
    if (*cursor == '(' && cursor[1 + time] == ')')
        cursor += time + 2;
    else if (text_starts(cursor, "--"))
        cursor += strlen(cursor);
    else
        cursor += strspn(cursor, "0123456789.:/-*$!?,");
    if (cursor == *text || (is_digit(cursor[-1]) && islower((unsigned char)*cursor)))
        return false; // 7g7f
    *text = cursor;
    return true;
}

static bool take_move(Builder *builder, const char **text) {
    const Ending ending = take_ending(text);
    if (ending != ENDING_NONE)
        return builder_ending(builder, ending);
    const size_t length = MAX(strcspn(*text, " \t{(),"), 1U);
    const ParsedMove parsed = move_parse(builder_position(builder), builder_node(builder)->move,
                                         *text, length, builder->error);
    *text += length;
    return builder_move(builder, &parsed);
}

typedef struct {
    Cursor start;
    int ply; // that it replaces
} PendingVariation;

// The builder takes variations as KIF has them: after their line, and the latest first.
static bool read_line_of_play(Psn *psn, Cursor cursor, bool is_variation) {
    Builder *builder = psn->builder;
    PendingVariation *variations = NULL;
    size_t capacity = 0;
    size_t count = 0;
    bool read = true;
    while (read && has_more(psn, &cursor) && !(is_variation && *cursor.at == ')')) {
        if (take_clutter(&cursor.at))
            continue;
        if (*cursor.at != '(') {
            read = *cursor.at == '{' ? take_comment(psn, &cursor, true)
                                     : take_move(builder, &cursor.at);
        } else if (ARRAY_RESERVE(variations, capacity, count + 1)) {
            variations[count++] = (PendingVariation){{cursor.index, cursor.at + 1}, builder->ply};
            read = skip_variation(psn, &cursor);
        } else {
            read = error_out_of_memory(builder->error);
        }
    }
    for (size_t first = count; read && count > 0; count = first) {
        while (first > 0 && variations[first - 1].ply == variations[count - 1].ply)
            first--;
        for (size_t i = first; read && i < count; i++)
            read = builder_branch(builder, variations[i].ply) &&
                   read_line_of_play(psn, variations[i].start, true);
    }
    free(variations);
    return read;
}

bool psn_read(Builder *builder, Lines *lines, size_t count) {
    Psn psn = {builder, lines, count};
    Cursor cursor = {0, lines_at(lines, 0).text};
    bool read = true;
    while (read && has_more(&psn, &cursor) && *cursor.at == '[')
        read = read_tags(&psn, &cursor.at);
    if (read && psn.sfen.length == 0 && !*cursor.at)
        read = error_set(builder->error, "the PSN record has neither an SFEN tag nor a move");
    read = read && start(&psn) && read_line_of_play(&psn, cursor, false);
    buffer_free(&psn.scratch);
    buffer_free(&psn.sfen);
    return read;
}
