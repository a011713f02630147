// Reading CSA.
#include "format/csa/csa_headers.h"
#include "format/csa/csa_words.h"
#include "format/notation/handicap.h"
#include "format/stream/grid.h"
#include "format/stream/parsers.h"
#include "format/text/text.h"
#include "rules/setup.h"
#include "rules/sfen.h"

#include <strings.h>

static bool is_separator(const Line *line) {
    return strcmp(line->text, "/") == 0;
}

// Up to a /, or to what can only be the head of another record.
size_t csa_extent(Lines *lines) {
    bool in_play = false;
    size_t end = 0; // remarks after this may head the next record
    for (size_t index = 0;; index++) {
        const Line line = lines_at(lines, index);
        const char first = *line.folded;
        if (is_separator(&line))
            return index + 1;
        if (line.kind == LINE_CSA && first != '\'' && in_play && first != '$')
            return end;
        const bool is_statement = line.kind == LINE_CSA || (first && strchr("+-%T", first));
        if (!is_statement && (line.kind > LINE_REMARK || (in_play && line.after_blank)))
            return MAX(index, 1U);
        in_play |= first == '+' || first == '-' || first == '%';
        if (first != '\'' || line.folded[1] == '*')
            end = index + 1;
    }
}

// V3.0's first line.
static const char *declaration_of(const char *text) {
    return text_take(&text, "'CSA encoding=") ? text_skip_blanks(text) : NULL;
}

bool csa_settle(Lines *lines, size_t count, CsaFile *file, Error *error) {
    if (!file->goes_on)
        *file = (CsaFile){0};
    const Line last = lines_at(lines, count - 1);
    file->goes_on = is_separator(&last);
    const Line first = lines_at(lines, 0);
    const char *name = lines->source.decoder ? NULL : declaration_of(first.text);
    if (name && strcasecmp(name, "UTF-8") == 0)
        file->encoding = DECLARED_UTF8;
    else if (name && strcasecmp(name, "SHIFT_JIS") == 0)
        file->encoding = DECLARED_CP932;
    else if (name)
        return error_set(error, "CSA's encoding is UTF-8 or SHIFT_JIS: name \"%s\" with --encoding",
                         text_excerpt(name, strlen(name)).text);
    return lines_settle(lines, count, file->encoding, error);
}

typedef struct {
    Builder *builder;
    CsaFile *file;
    Grid grid;
    Position pos;
    bool has_board; // `pos` is in use
    StartFacts facts;
} Csa;

static bool malformed(const Csa *csa, const char *statement) {
    return error_set(csa->builder->error, "\"%s\" is not a CSA statement",
                     text_excerpt(statement, strcspn(statement, ",")).text);
}

static bool ends_statement(const char *text) {
    text = text_skip_blanks(text);
    return !*text || *text == ',' || *text == '\'';
}

static bool ensure_board(Csa *csa) {
    if (csa->has_board)
        return true;
    const long line = csa->builder->line;
    const Rules *rules = csa->grid.ranks > 0 ? NULL : builder_rules(csa->builder, 0, 0);
    csa->grid.has_kanji = true;
    if (rules)
        csa->pos = position_empty(rules);
    else if (csa->grid.ranks == 0 || !grid_position(&csa->grid, csa->builder, &csa->pos))
        return false;
    csa->builder->line = line;
    csa->has_board = true;
    const Game *game = &csa->pos.rules->game;
    return (game->id != GAME_DOBUTSU && game->files <= 9) ||
           error_set(csa->builder->error, "CSA cannot hold %s", game->name);
}

static bool read_row(Csa *csa, const char *statement) {
    Builder *builder = csa->builder;
    if (csa->has_board || statement[1] - '0' != csa->grid.ranks + 1)
        return error_set(builder->error, "row P%c is out of order", statement[1]);
    bool read = grid_add_rank(&csa->grid, builder);
    for (const char *text = statement + 2; read && !ends_statement(text);) {
        text = text_skip_blanks(text);
        const Kind kind = *text == '+' || *text == '-' ? csa_piece_kind(text + 1) : NO_KIND;
        if (!kind && *text != '*')
            return error_set(builder->error, "row P%c: \"%s\" is not a piece", statement[1],
                             text_excerpt(text, strnlen(text, 3)).text);
        read = grid_add_cell(&csa->grid, builder, kind ? piece_of(*text == '-', kind) : NO_PIECE);
        text += kind ? 3 : 1;
    }
    return read;
}

// NO_SQUARE for 00; false if it is neither that nor on the board.
static bool read_square(const Rules *rules, const char *text, Square *square) {
    if (!is_digit(text[0]) || !is_digit(text[1]))
        return false;
    *square = square_at(rules, text[0] - '0', text[1] - '0');
    return *square != NO_SQUARE || text_starts(text, "00");
}

static bool place_piece(Csa *csa, char sign, Square square, Kind kind) {
    Position *pos = &csa->pos;
    const Color color = sign == '-' ? GOTE : SENTE;
    Error *error = csa->builder->error;
    if (!rules_has_kind(pos->rules, kind))
        return error_set(error, "%s has no %s", pos->rules->game.name, csa_piece_code(kind));
    if (sign == 'I' && piece_kind(pos->board[square]) != kind)
        return error_set(error, "PI removes a %s that is not there", csa_piece_code(kind));
    if (sign != 'I' && pos->board[square])
        return error_set(error, "two pieces are put on one square");
    if (square != NO_SQUARE)
        position_put(pos, square, sign == 'I' ? NO_PIECE : piece_of(color, kind));
    else if (kind <= GOLD && hand_count(pos->hand[color], kind) < MAX_PAWNS)
        pos->hand[color] += hand_of(kind);
    else
        return error_set(error, "a hand cannot hold that %s", csa_piece_code(kind));
    return true;
}

// PI82HI22KA takes pieces from the start position; P+ and P- put them down.
static bool read_list(Csa *csa, const char *statement) {
    if (!ensure_board(csa))
        return false;
    if (statement[1] == 'I')
        csa->pos = position_start(csa->pos.rules);
    for (const char *text = statement + 2; !ends_statement(text); text += 4) {
        Square square = NO_SQUARE;
        text = text_skip_blanks(text);
        if (statement[1] != 'I' && text_starts(text, "00AL"))
            csa->facts.takes_rest[statement[1] == '-'] = true;
        else if (!read_square(csa->pos.rules, text, &square) || !csa_piece_kind(text + 2))
            return malformed(csa, statement);
        else if (!place_piece(csa, statement[1], square, csa_piece_kind(text + 2)))
            return false;
    }
    return true;
}

static bool ensure_started(Csa *csa, int turn) {
    if (csa->builder->started)
        return true;
    if (!csa->has_board && csa->grid.ranks == 0)
        return error_set(csa->builder->error, "the CSA record has no position (PI, P1 or P+)");
    if (!ensure_board(csa))
        return false;
    csa->facts.turn_unsaid = turn == NO_COLOR;
    csa->pos.turn = turn == GOTE ? GOTE : SENTE;
    return builder_start(csa->builder, &csa->pos, csa->facts);
}

static bool read_move(Csa *csa, const char *text) {
    const Color color = *text == '-' ? GOTE : SENTE;
    if (!ensure_started(csa, (int)color))
        return false;
    if (ends_statement(text + 1))
        return true;
    const Rules *rules = csa->pos.rules;
    MovePattern pattern = {0};
    if (!read_square(rules, text + 1, &pattern.from) || !read_square(rules, text + 3, &pattern.to))
        return malformed(csa, text);
    pattern.kind = csa_piece_kind(text + 5);
    if (pattern.to == NO_SQUARE || !pattern.kind || !ends_statement(text + 7))
        return malformed(csa, text);
    pattern.drops = pattern.from == NO_SQUARE;
    char written[8] = "";
    memcpy(written, text, 7);
    return builder_pattern(csa->builder, &pattern, color, written);
}

static bool read_time(Csa *csa, const char *statement) {
    const char *text = statement + 1;
    int64_t milliseconds = 1000 * (int64_t)text_take_number(&text);
    if (text_take(&text, "."))
        for (int64_t place = 100; is_digit(*text); place /= 10)
            milliseconds += place * (*text++ - '0');
    builder_time(csa->builder, milliseconds);
    return (milliseconds >= 0 && ends_statement(text)) || malformed(csa, statement);
}

static bool read_ending(Csa *csa, const char *statement) {
    char code[24] = "";
    memcpy(code, statement + 1, MIN(strcspn(statement + 1, ", '"), sizeof code - 1));
    if (!ensure_started(csa, NO_COLOR))
        return false;
    const Ending ending = csa_ending_of(code, builder_position(csa->builder)->turn);
    return ending ? builder_ending(csa->builder, ending) : malformed(csa, statement);
}

static bool read_header(const Csa *csa, const char *text) {
    if (*text == 'N' && (text[1] == '+' || text[1] == '-'))
        return builder_header(csa->builder, side_word(text[1] == '-'), text_skip_blanks(text + 2));
    char key[400] = "";
    const size_t length = strcspn(text + 1, ":");
    if (*text != '$' || !text[1 + length] || length >= sizeof key)
        return malformed(csa, text);
    memcpy(key, text + 1, length);
    return csa_header_read(csa->builder, key, text_skip_blanks(text + length + 2),
                           csa->file->version);
}

static bool read_statement(Csa *csa, const char *text) {
    switch (*text) {
    case 'V':
        csa->file->version = text[1] >= '3' ? CSA_V3_0 : CSA_V2_2;
        return true;
    case 'P':
        if (csa->builder->started || !text[1] || !strchr("I+-123456789", text[1]))
            return malformed(csa, text);
        return is_digit(text[1]) ? read_row(csa, text) : read_list(csa, text);
    case '+':
    case '-':
        return read_move(csa, text);
    case 'T':
        return read_time(csa, text);
    case '%':
        return read_ending(csa, text);
    default:
        return ends_statement(text) || malformed(csa, text);
    }
}

// Only '* is a comment on the game; any other ' starts a remark that programs are to skip.
static bool read_line(Csa *csa, const char *text) {
    for (;; text = text_skip_blanks(text + 1)) {
        if (*text == 'N' || *text == '$')
            return read_header(csa, text);
        if (*text != '\'' && !read_statement(csa, text))
            return false;
        text += strcspn(text, ",'");
        if (text_starts(text, "'*"))
            builder_comment(csa->builder, text + 2);
        if (*text != ',')
            return true;
    }
}

// N+ and N- come before the position, which shows them to be 下手 and 上手.
static void name_handicap_players(Record *record) {
    for (int i = 0; i < record->header_count; i++)
        for (Color color = SENTE; color <= GOTE; color++) {
            const char *word = player_word(color, true);
            if (strcmp(record_text(record, record->headers[i].key), side_word(color)) == 0 &&
                !*record_header(record, word))
                record->headers[i].key = record_add_text(record, word, strlen(word));
        }
}

bool csa_read(Builder *builder, Lines *lines, size_t count, CsaFile *file) {
    Csa csa = {.builder = builder, .file = file};
    for (size_t i = 0; i < count; i++) {
        const Line line = lines_at(lines, i);
        builder->line = line.number;
        const char *text = line.text + strspn(line.text, "> ");
        if (!is_separator(&line) && line.kind != LINE_REMARK &&
            !read_line(&csa, *text && strchr("N$'", *text) ? text : line.folded))
            return false;
    }
    if (!ensure_started(&csa, NO_COLOR))
        return false;
    if (is_handicap_game(builder->record))
        name_handicap_players(builder->record);
    return true;
}
