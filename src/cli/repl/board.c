// Terminals give ▲ and ▽ one column or two. So that the board lines up on both kinds, every cell of
// the kanji style, borders included, has exactly one character of such doubtful width: ▲ ▽ · or ─.

#include "cli/repl/board.h"

#include "rules/attacks.h"
#include "terminal/color.h"

#include <ctype.h>

static void add_styled(Buffer *out, BoardLook look, const char *escapes, const char *mark,
                       const char *text) {
    if (look.colored && *escapes)
        buffer_printf(out, "%s%s%s" ANSI_RESET, escapes, mark, text);
    else
        buffer_printf(out, "%s%s", mark, text);
}

static const char *side_escapes(Color color, bool bold) {
    if (color == GOTE)
        return bold ? ANSI_BOLD ANSI_RED : ANSI_RED;
    return bold ? ANSI_BOLD : "";
}

static void add_hand(const Position *pos, Color color, BoardLook look, Buffer *out) {
    static const char *const LABELS[][2] = {{"▲持駒:", "▽持駒:"}, {"Sente: ", "Gote: "}};
    const bool latin = look.style == STYLE_LATIN;
    const Notation notation = latin ? NOTATION_WESTERN : NOTATION_JAPANESE;
    add_styled(out, look, side_escapes(color, false), LABELS[latin][color],
               hand_text(pos->rules, pos->hand[color], notation).text);
    buffer_add_char(out, '\n');
}

static void add_kanji_border(const Game *game, bool numbered, Buffer *out) {
    static const char *const DIGITS[] = {"",   "１", "２", "３", "４", "５", "６",
                                         "７", "８", "９", "10", "11", "12"};
    for (int file = game->files; file >= 1; file--)
        buffer_printf(out, "+─%s", numbered ? DIGITS[file] : "--");
    buffer_add(out, "+\n");
}

static void add_ascii_border(const Game *game, int width, bool numbered, Buffer *out) {
    for (int file = game->files; file >= 1; file--)
        if (numbered)
            buffer_printf(out, "+%.*s%d-", width - (file < 10 ? 2 : 3), "---", file);
        else
            buffer_printf(out, "+%.*s", width, "-----");
    buffer_add(out, "+\n");
}

static void end_rank(int rank, BoardLook look, Buffer *out) {
    if (look.notation == NOTATION_USI)
        buffer_printf(out, "| %c\n", 'a' + rank - 1);
    else if (look.notation == NOTATION_WESTERN || look.style == STYLE_LATIN)
        buffer_printf(out, "| %d\n", rank);
    else
        buffer_printf(out, "| %s\n", kanji_number(rank).text);
}

static void add_piece(const Rules *rules, Piece piece, bool bold, BoardLook look, Buffer *out) {
    const PieceSpec *spec = &rules->game.pieces[piece_kind(piece)];
    const Color color = piece_color(piece);
    const char *escapes = side_escapes(color, bold);
    if (look.style == STYLE_KANJI) {
        add_styled(out, look, escapes, color == SENTE ? "▲" : "▽", spec->kanji);
        return;
    }
    const bool promoted = kind_is_promoted(piece_kind(piece));
    const int letter = (unsigned char)spec->letters[promoted];
    const char cell[] = {promoted ? '+' : ' ', (char)(color == GOTE ? tolower(letter) : letter),
                         ' ', '\0'};
    add_styled(out, look, escapes, "", cell);
}

static void add_border(const Game *game, bool numbered, BoardLook look, Buffer *out) {
    if (look.style == STYLE_KANJI)
        add_kanji_border(game, numbered, out);
    else
        add_ascii_border(game, 3, numbered, out);
}

void board_draw(const Position *pos, Move last, BoardLook look, Buffer *out) {
    const Rules *rules = pos->rules;
    const Square moved = last == NO_MOVE || last == MOVE_PASS ? NO_SQUARE : move_to(last);
    add_hand(pos, GOTE, look, out);
    add_border(&rules->game, true, look, out);
    for (Square square = 0; square < rules->squares; square++) {
        buffer_add_char(out, '|');
        if (pos->board[square])
            add_piece(rules, pos->board[square], square == moved, look, out);
        else
            add_styled(out, look, ANSI_DIM, "", look.style == STYLE_KANJI ? " · " : " . ");
        if (square_file(rules, square) == 1)
            end_rank(square_rank(rules, square), look, out);
    }
    add_border(&rules->game, false, look, out);
    add_hand(pos, SENTE, look, out);
}

static void add_control(const Position *pos, Square square, BoardLook look, Buffer *out) {
    int counts[2];
    for (Color color = SENTE; color <= GOTE; color++)
        counts[color] = bitboard_count(attackers_of(pos, color, square, position_occupied(pos)));
    if (counts[SENTE] + counts[GOTE] == 0) {
        add_styled(out, look, ANSI_DIM, "", "  .  ");
        return;
    }
    char gote[16];
    snprintf(gote, sizeof gote, "%-2d", counts[GOTE]);
    buffer_printf(out, "%2d/", counts[SENTE]);
    add_styled(out, look, side_escapes(GOTE, false), "", gote);
}

void board_draw_control(const Position *pos, BoardLook look, Buffer *out) {
    const Rules *rules = pos->rules;
    add_ascii_border(&rules->game, 5, true, out);
    for (Square square = 0; square < rules->squares; square++) {
        buffer_add_char(out, '|');
        add_control(pos, square, look, out);
        if (square_file(rules, square) == 1)
            end_rank(square_rank(rules, square), look, out);
    }
    add_ascii_border(&rules->game, 5, false, out);
    buffer_add(out, _("Pieces that cover each square: sente's/gote's.\n"));
}
