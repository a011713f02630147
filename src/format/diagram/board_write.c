// Writing the ▲/▽ diagram and BOD.
#include "format/diagram/hand_line.h"
#include "format/notation/handicap.h"
#include "format/notation/notation.h"
#include "format/notation/stipulation.h"
#include "format/picture/drawing.h"
#include "format/stream/line_kind.h"
#include "format/stream/printers.h"
#include "format/text/text.h"
#include "format/writer.h"

static void add_line(Buffer *out, const char *head, const char *tail) {
    buffer_add(out, head);
    buffer_add(out, tail);
    buffer_add_char(out, '\n');
}

// This much of a header's line decides how it is read.
enum { ENOUGH = 400 };

// What the reader would take the text from `start` on for.
static LineKind kind_of_written(const Buffer *out, size_t start) {
    char folded[3 * ENOUGH];
    HandLine hand;
    if (out->failed)
        return LINE_EOF;
    text_fold_trimmed(buffer_text(out) + start, MIN(out->length - start, ENOUGH), folded,
                      sizeof folded);
    if (!*folded || *folded == '>' || line_is_verbatim(folded))
        return LINE_EOF;
    const LineKind kind = line_kind(folded);
    const char *cursor = folded;
    if (kind == LINE_TEXT && move_number_of(folded) >= 0)
        return LINE_MOVES;
    if (kind == LINE_TEXT && turn_line_find(folded) != NO_COLOR)
        return LINE_TURN;
    const bool names_player = kind == LINE_HAND && hand_line_parse(folded, &hand) &&
                              hand.may_be_name && side_word_take(&cursor) != NO_COLOR;
    return names_player ? LINE_HEADER : kind;
}

// Keeps what was written from `start` on as a line, unless it would be read as something else.
static bool keep_line_if(Buffer *out, size_t start, LineKind kind) {
    const bool keeps = kind_of_written(out, start) == kind;
    if (keeps)
        buffer_add_char(out, '\n');
    else if (!out->failed && out->length > start)
        out->data[out->length = start] = '\0';
    return keeps;
}

// Other programs go by how a line begins, and would take these for a move, a result or the turn.
static bool key_begins_like_play(const char *key) {
    key = text_skip_blanks(key);
    if (side_mark_take(&key) != NO_COLOR || text_starts(key, "まで"))
        return true;
    return side_word_take(&key) != NO_COLOR && text_starts(key, "番");
}

static void print_header(Printer *printer, const char *key, const char *colon, const char *value) {
    Buffer *out = printer->out;
    const size_t start = out->length;
    if (!*value)
        return;
    const bool is_plain = !strchr(key, ':') && !strstr(key, "：") && !key_begins_like_play(key) &&
                          !header_game(key, value, &(RuleSettings){0});
    if (is_plain) {
        text_add_one_line(out, key, strlen(key));
        buffer_add(out, colon);
        text_add_one_line(out, value, strlen(value));
    }
    if (!is_plain || !keep_line_if(out, start, LINE_HEADER))
        printer->dropped |= DROPPED_HEADERS;
}

void diagram_write(const Position *pos, Buffer *out) {
    const Rules *rules = pos->rules;
    add_line(out, "▽持駒:", hand_text(rules, pos->hand[GOTE], NOTATION_JAPANESE).text);
    for (Square first = 0; first < rules->squares; first += rules->game.files) {
        char row[128];
        char *end = row;
        for (Square square = first; square < first + rules->game.files; square++) {
            const Piece piece = pos->board[square];
            end = piece ? stpcpy(stpcpy(end, piece_color(piece) == SENTE ? "|▲" : "|▽"),
                                 rules->game.pieces[piece_kind(piece)].kanji)
                        : stpcpy(end, "|　　");
        }
        *end = '\0';
        add_line(out, row, "|");
    }
    add_line(out, "▲持駒:", hand_text(rules, pos->hand[SENTE], NOTATION_JAPANESE).text);
    if (pos->turn == GOTE)
        add_line(out, "手番:", side_word(GOTE));
}

static void print_title(Printer *printer, const char *title) {
    Buffer *out = printer->out;
    const size_t start = out->length;
    if (title[strspn(title, "-=_~/ ")] && strlen(title) < ENOUGH)
        text_add_one_line(out, title, strlen(title));
    if (!keep_line_if(out, start, LINE_TEXT))
        print_header(printer, HEADER_TITLE, ":", title);
}

// With no word of the turn, a helpmate's headers may give it to gote (受先).
static bool needs_sente_named(const Record *record) {
    return record->start.turn == SENTE && stipulation_of(record).mentions_helpmate;
}

// A diagram keeps only what identifies the problem.
bool diagram_print(Printer *printer) {
    static const char *const KEPT[] = {HEADER_ID, HEADER_AUTHOR, HEADER_LENGTH};
    const Record *record = printer->record;
    const Game *game = &record->start.rules->game;
    int kept = *record_title(record) != '\0';
    if (kept)
        print_title(printer, record_title(record));
    for (int i = 0; i < COUNT_OF(KEPT); i++) {
        print_header(printer, KEPT[i], ":", record_header(record, KEPT[i]));
        kept += *record_header(record, KEPT[i]) != '\0';
    }
    if (kept < record->header_count)
        printer->dropped |= DROPPED_HEADERS;
    if (game_needs_naming(game))
        add_line(printer->out, HEADER_GAME ":", game_label(game).text);
    diagram_write(&record->start, printer->out);
    if (needs_sente_named(record))
        add_line(printer->out, "手番:", side_word(SENTE));
    return true;
}

static void print_bod_hand(const Printer *printer, Color color, bool is_handicap) {
    const Position *pos = &printer->record->start;
    const bool is_rest = printer->names_rest && hand_is_the_rest(pos, color);
    const HandText hand = is_rest ? (HandText){"残り全部"}
                                  : hand_text(pos->rules, pos->hand[color], NOTATION_JAPANESE);
    char line[256];
    char *end = stpcpy(stpcpy(line, player_word(color, is_handicap)), "の持駒：");
    for (const char *text = hand.text; *text; text++)
        if (*text == ' ')
            end = stpcpy(end, "　");
        else
            *end++ = *text;
    *end = '\0';
    add_line(printer->out, line, pos->hand[color] && !printer->names_rest ? "　" : "");
}

static void print_border(Buffer *out, int files) {
    buffer_add_bytes(out, "+------------------------------------", 1 + 3 * (size_t)files);
    buffer_add(out, "+\n");
}

static void print_bod_board(const Printer *printer, bool is_handicap) {
    Buffer *out = printer->out;
    const Position *pos = &printer->record->start;
    static const char FILE_LABELS[] = " 12 11 10 ９ ８ ７ ６ ５ ４ ３ ２ １";
    const Rules *rules = pos->rules;
    const int files = rules->game.files;
    const size_t label_bytes = files > 9 ? sizeof FILE_LABELS - 1 : files * (sizeof " ９" - 1);
    print_bod_hand(printer, GOTE, is_handicap);
    add_line(out, " ", FILE_LABELS + sizeof FILE_LABELS - 1 - label_bytes);
    print_border(out, files);
    for (int rank = 1; rank <= rules->game.ranks; rank++) {
        char row[128] = "|";
        char *end = row + 1;
        for (int file = files; file >= 1; file--) {
            const Piece piece = pos->board[square_at(rules, file, rank)];
            *end++ = piece_color(piece) == GOTE ? 'v' : ' ';
            end = stpcpy(end, piece ? rules->game.pieces[piece_kind(piece)].kanji : "・");
        }
        *end = '|';
        add_line(out, row, kanji_number(rank).text);
    }
    print_border(out, files);
    print_bod_hand(printer, SENTE, is_handicap);
}

void bod_print_head(Printer *printer, bool may_name) {
    const Record *record = printer->record;
    const Position *pos = &record->start;
    Buffer *out = printer->out;
    for (int i = 0; i < record->header_count; i++)
        print_header(printer, record_text(record, record->headers[i].key), "：",
                     record_text(record, record->headers[i].value));
    // With 残り全部, a small board could be a part of shogi's.
    if (game_needs_naming(&pos->rules->game) ||
        (printer->names_rest && pos->rules->game.id != GAME_SHOGI))
        add_line(out, HEADER_GAME "：", game_label(&pos->rules->game).text);
    const Handicap *handicap = may_name ? handicap_of(pos) : NULL;
    if (handicap)
        buffer_printf(out, HEADER_HANDICAP "：%s%s\n", handicap->name,
                      *handicap->removed ? "ち" : "");
    const bool has_board = !handicap || handicap->needs_board;
    const bool is_handicap = is_handicap_game(record);
    if (has_board)
        print_bod_board(printer, is_handicap);
    if (record->move_number > 1) // Kifu for JS refuses the line unless it has a header's colon
        buffer_printf(out, "手数＝%d  次：%d手目\n", record->move_number - 1, record->move_number);
    if (has_board && (pos->turn == GOTE || needs_sente_named(record)))
        add_line(out, player_word(pos->turn, is_handicap), "番");
}

bool bod_print(Printer *printer) {
    bod_print_head(printer, false);
    return true;
}
