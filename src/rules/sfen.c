#include "rules/sfen.h"

#include "base/number.h"
#include "rules/setup.h"

#include <string.h>

enum { MOST_NUMBER = 9999 };

static const char *past_blanks(const char *text) {
    while (*text == ' ' || *text == '\t' || *text == '\r' || *text == '\n')
        text++;
    return text;
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool ends_field(char c) {
    return (unsigned char)c <= ' ';
}

// Stops growing past any real count, so that a long run of digits cannot overflow.
static int read_number(const char **text, const char *end) {
    int number = 0;
    for (; *text != end && is_digit(**text); ++*text)
        number = MIN(10 * number + (**text - '0'), MOST_NUMBER);
    return number;
}

static int rank_width(const char **text) {
    int width = 0;
    while (!ends_field(**text) && **text != '/')
        width += is_digit(**text) ? read_number(text, NULL) : *(*text)++ != '+';
    return width;
}

static int rank_count(const char *text) {
    int ranks = 1;
    for (; !ends_field(*text); text++)
        ranks += *text == '/';
    return ranks;
}

const Game *sfen_game(const char *text, Error *error) {
    text = past_blanks(text);
    const char *cursor = text;
    const int files = rank_width(&cursor);
    const int ranks = rank_count(cursor);
    const Game *game = game_of_size(files, ranks);
    // Once two ranks agree on a game, the parser finds a wrong one among the rest.
    for (int rank = 2; rank <= (game ? MIN(ranks, 2) : ranks); rank++) {
        cursor++;
        const int width = rank_width(&cursor);
        if (width != files) {
            // Either rank may be the wrong one: blame the first only if no game is that wide.
            const bool first_is_wrong = rank == 2 && game_of_size(width, width) != NULL &&
                                        *cursor == '/' && (cursor++, rank_width(&cursor) == width);
            error_set(error, "SFEN board: rank %d has %d squares, not %d",
                      first_is_wrong ? 1 : rank, first_is_wrong ? files : width,
                      first_is_wrong ? width : files);
            return NULL;
        }
    }
    if (!game)
        error_set(error, "SFEN board: no game has %d files and %d ranks", files, ranks);
    return game;
}

static char printable(char c) {
    return (char)(c > ' ' && c < 0x7F ? c : '?');
}

static bool parse_rank(Position *pos, int rank, const char **text, Error *error) {
    const Game *game = &pos->rules->game;
    int width = 0;
    while (!ends_field(**text) && **text != '/') {
        if (is_digit(**text) && **text != '0') {
            width += read_number(text, NULL);
            continue;
        }
        const bool promoted = **text == '+';
        const char letter = (*text)[promoted];
        const Piece piece = pos->rules->lettered[(unsigned char)letter];
        if (!piece || (promoted && !rules_promotes(pos->rules, piece_kind(piece))))
            return error_set(error, "SFEN board: rank %d has '%s%c', which is no piece of %s", rank,
                             promoted ? "+" : "", printable(letter), game->name);
        *text += 1 + promoted;
        if (width < game->files)
            position_add(pos, (rank - 1) * game->files + width, (Piece)(piece + 8 * promoted));
        width++;
    }
    return width == game->files ||
           error_set(error, "SFEN board: rank %d has %d squares, not %d", rank, width, game->files);
}

static bool parse_board(Position *pos, const char **text, Error *error) {
    const Game *game = &pos->rules->game;
    for (int rank = 1; rank <= game->ranks; rank++) {
        if (rank > 1 && *(*text)++ != '/')
            return error_set(error, "SFEN board: %d ranks, and %s has %d", rank - 1, game->name,
                             game->ranks);
        if (!parse_rank(pos, rank, text, error))
            return false;
    }
    return **text != '/' ||
           error_set(error, "SFEN board: more ranks than the %d of %s", game->ranks, game->name);
}

static bool parse_hands(Position *pos, const char **text, Error *error) {
    if (**text == '-' && ends_field((*text)[1])) {
        ++*text;
        return true;
    }
    if (ends_field(**text))
        return error_set(error, "SFEN hands: missing (write - for none)");
    while (!ends_field(**text)) {
        const int count = is_digit(**text) ? read_number(text, NULL) : 1;
        const Piece piece = pos->rules->lettered[(unsigned char)**text];
        const Kind kind = piece_kind(piece);
        if (ends_field(**text))
            return error_set(error, "SFEN hands: a count with no piece after it");
        if (!piece || kind == KING)
            return error_set(error, "SFEN hands: '%c' cannot be held in %s", printable(**text),
                             pos->rules->game.name);
        Hand *hand = &pos->hand[piece_color(piece)];
        if (count == 0 || hand_count(*hand, kind) + count > MAX_PAWNS)
            return error_set(error, "SFEN hands: the count of '%c' must be 1 to %d", **text,
                             kind == PAWN ? MAX_PAWNS : MAX_OF_A_KIND);
        *hand += (Hand)count * hand_of(kind);
        ++*text;
    }
    return true;
}

bool sfen_parse(Position *pos, const Rules *rules, const char *text, const char **end,
                Error *error) {
    *pos = position_empty(rules);
    text = past_blanks(text);
    if (!parse_board(pos, &text, error))
        return false;
    text = past_blanks(text);
    if ((*text != 'b' && *text != 'w') || !ends_field(text[1]))
        return error_set(error, "SFEN turn: expected b or w");
    pos->turn = *text++ == 'b' ? SENTE : GOTE;
    text = past_blanks(text);
    if (!parse_hands(pos, &text, error))
        return false;
    if (end) {
        *end = text;
    } else {
        text = past_blanks(text);
        read_number(&text, NULL);
        if (*past_blanks(text) != '\0')
            return error_set(error, "SFEN move number: expected a number, and nothing after it");
    }
    pos->board_key ^= pos->turn == GOTE ? GOTE_TURN_KEY : 0;
    position_find_kings(pos);
    return position_validate(pos, error);
}

Position position_start(const Rules *rules) {
    Position pos;
    Error unused;
    sfen_parse(&pos, rules, rules->game.start, NULL, &unused);
    return pos;
}

static char *write_piece(char *out, const Rules *rules, Piece piece) {
    const Kind kind = piece_kind(piece);
    const char letter = rules->game.pieces[kind_unpromoted(kind)].letters[0];
    if (kind_is_promoted(kind))
        *out++ = '+';
    *out++ = (char)(piece_color(piece) == GOTE ? letter - 'A' + 'a' : letter);
    return out;
}

static char *write_hand(char *out, const Rules *rules, Color color, Hand hand) {
    for (int i = 0; i < COUNT_OF(HAND_ORDER); i++) {
        const int count = hand_count(hand, HAND_ORDER[i]);
        if (count > 1)
            out = number_write(out, (unsigned)count);
        if (count > 0)
            out = write_piece(out, rules, piece_of(color, HAND_ORDER[i]));
    }
    return out;
}

static char *write_rank(char *out, const Rules *rules, const Piece *cells) {
    unsigned run = 0;
    for (int i = 0; i < rules->game.files; i++) {
        if (cells[i] && run > 0)
            out = number_write(out, run);
        if (cells[i])
            out = write_piece(out, rules, cells[i]);
        run = cells[i] ? 0 : run + 1;
    }
    return run > 0 ? number_write(out, run) : out;
}

SfenText sfen_of(const Position *pos, int move_number) {
    const Rules *rules = pos->rules;
    SfenText sfen;
    char *out = sfen.text;
    for (Square first = 0; first < rules->squares; first += rules->game.files) {
        if (first > 0)
            *out++ = '/';
        out = write_rank(out, rules, &pos->board[first]);
    }
    out = stpcpy(out, pos->turn == SENTE ? " b " : " w ");
    if (!pos->hand[SENTE] && !pos->hand[GOTE])
        *out++ = '-';
    out = write_hand(out, rules, SENTE, pos->hand[SENTE]);
    out = write_hand(out, rules, GOTE, pos->hand[GOTE]);
    *out++ = ' ';
    *number_write(out, (unsigned)move_number) = '\0';
    return sfen;
}

SfenText sfen_hand(const Rules *rules, Color color, Hand hand) {
    SfenText sfen;
    *write_hand(sfen.text, rules, color, hand) = '\0';
    return sfen;
}

UsiText usi_move(const Rules *rules, Move move) {
    if (move == MOVE_PASS)
        return (UsiText){"pass"};
    UsiText usi = {""};
    char *out = usi.text;
    if (move_is_drop(move)) {
        out = write_piece(out, rules, piece_of(SENTE, move_dropped(move)));
        *out++ = '*';
    } else {
        out = stpcpy(out, usi_square(rules, move_from(move)).text);
    }
    out = stpcpy(out, usi_square(rules, move_to(move)).text);
    if (move_promotes(move))
        *out = '+';
    return usi;
}

static Square read_square(const Rules *rules, const char **text, const char *end) {
    const int file = read_number(text, end);
    return *text == end ? NO_SQUARE : square_at(rules, file, *(*text)++ - 'a' + 1);
}

Move usi_move_parse(const Rules *rules, const char *text, size_t length) {
    const char *end = text + length;
    if (length < 4)
        return NO_MOVE;
    if (length == 4 && memcmp(text, "pass", 4) == 0)
        return MOVE_PASS;
    if (text[1] == '*') {
        const Kind kind = rules_kind_of_letter(rules, text[0]);
        text += 2;
        const Square to = read_square(rules, &text, end);
        const bool valid = kind != NO_KIND && kind != KING && to != NO_SQUARE && text == end;
        return valid ? move_drop(kind, to) : NO_MOVE;
    }
    const Square from = read_square(rules, &text, end);
    const Square to = read_square(rules, &text, end);
    const bool promotes = text != end && *text == '+';
    const bool valid = from != NO_SQUARE && to != NO_SQUARE && from != to && text + promotes == end;
    return valid ? move_on_board(from, to, promotes) : NO_MOVE;
}
