#include "format/picture/drawing.h"

#include "format/text/text.h"
#include "rules/setup.h"

// A real board's squares are a tenth taller than wide.
enum {
    CELL_WIDTH = 40,
    CELL_HEIGHT = 44,
    LEFT_EDGE = -CELL_WIDTH / 2,
    TOP_EDGE = -CELL_HEIGHT / 2
};
enum { SIDE_MARGIN = 26, TOP_MARGIN = 56, BOTTOM_MARGIN = 42, HAND_INDENT = 24 };

typedef struct {
    int x, y;
} Point;

// A baseline lies this far below the middle of its characters. Renderers differ on
// dominant-baseline, so that is not used.
static int baseline_drop(int font_size) {
    return (38 * font_size + 50) / 100;
}

Box drawing_board_box(const Game *game) {
    return (Box){LEFT_EDGE, TOP_EDGE, game->files * CELL_WIDTH, game->ranks * CELL_HEIGHT};
}

// The middle of the hand's line.
static int hand_y(const Game *game, Color color) {
    return color == GOTE ? TOP_EDGE - 37 : TOP_EDGE + drawing_board_box(game).height + 22;
}

Box drawing_box(const Game *game) {
    const Box board = drawing_board_box(game);
    return (Box){board.left - SIDE_MARGIN, board.top - TOP_MARGIN, board.width + 2 * SIDE_MARGIN,
                 board.height + TOP_MARGIN + BOTTOM_MARGIN};
}

static Point centre_of(const Rules *rules, Square square) {
    return (Point){square % rules->game.files * CELL_WIDTH,
                   square / rules->game.files * CELL_HEIGHT};
}

int drawing_font_size(const char *text, int width, int least, int most) {
    const int size = 2 * width / MAX(1, text_width(text)); // a column is half an em
    return MAX(least, MIN(size, most));
}

static void add_grid(const Game *game, Buffer *out) {
    const Box board = drawing_board_box(game);
    buffer_add(out, "<path stroke=\"#000\" stroke-width=\".8\" d=\"");
    for (int file = 1; file < game->files; file++)
        buffer_printf(out, "M%d %dv%d", board.left + file * CELL_WIDTH, board.top, board.height);
    for (int rank = 1; rank < game->ranks; rank++)
        buffer_printf(out, "M%d %dh%d", board.left, board.top + rank * CELL_HEIGHT, board.width);
    buffer_printf(out,
                  "\"/>\n<path fill=\"none\" stroke=\"#000\" stroke-width=\"2.2\" "
                  "d=\"M%d %dh%dv%dh%dz\"/>\n",
                  board.left, board.top, board.width, board.height, -board.width);
    for (int star = 0; game->id == GAME_SHOGI && star < 4; star++)
        buffer_printf(out, "<circle cx=\"%d\" cy=\"%d\" r=\"2.6\"/>",
                      board.left + (1 + star % 2) * board.width / 3,
                      board.top + (1 + star / 2) * board.height / 3);
}

static void add_coordinates(const Game *game, Buffer *out) {
    enum { SIZE = 13 };
    buffer_printf(out, "<g font-size=\"%d\" text-anchor=\"middle\">", SIZE);
    for (int column = 0; column < game->files; column++)
        buffer_printf(out, "<text x=\"%d\" y=\"%d\">%d</text>", column * CELL_WIDTH, TOP_EDGE - 6,
                      game->files - column);
    for (int row = 0; row < game->ranks; row++)
        buffer_printf(out, "<text x=\"%d\" y=\"%d\">%s</text>",
                      LEFT_EDGE + drawing_board_box(game).width + 12,
                      row * CELL_HEIGHT + baseline_drop(SIZE), kanji_number(row + 1).text);
    buffer_add(out, "</g>\n");
}

void drawing_add_board(const Game *game, Buffer *out) {
    add_grid(game, out);
    add_coordinates(game, out);
    // ☗ and ☖ are drawn, since many fonts lack them.
    for (Color color = SENTE; color <= GOTE; color++)
        buffer_printf(out,
                      "<path transform=\"translate(%d %d)\" fill=\"%s\" stroke=\"#000\" "
                      "d=\"M0-8l5 3 2 12.5h-14l2-12.5z\"/>\n",
                      LEFT_EDGE + 8, hand_y(game, color), color == SENTE ? "#000" : "#fff");
}

bool hand_is_the_rest(const Position *pos, Color color) {
    return pos->king[opponent(color)] == NO_SQUARE && pos->king[color] != NO_SQUARE &&
           pos->hand[color] && position_material(pos) == pos->rules->full_set;
}

static HandText shown_hand(const Position *pos, Color color) {
    if (hand_is_the_rest(pos, color))
        return (HandText){"残り全部"};
    return hand_text(pos->rules, pos->hand[color], NOTATION_JAPANESE);
}

static void add_hands(const Position *pos, Buffer *out) {
    const Game *game = &pos->rules->game;
    // One size for the whole line of play: no hand grows beyond all the material.
    const HandText longest = hand_text(pos->rules, position_material(pos), NOTATION_JAPANESE);
    const int size =
        drawing_font_size(longest.text, drawing_board_box(game).width - HAND_INDENT, 6, 19);
    for (Color color = SENTE; color <= GOTE; color++)
        buffer_printf(out, "<text class=\"hand\" x=\"%d\" y=\"%d\" font-size=\"%d\">%s</text>\n",
                      LEFT_EDGE + HAND_INDENT, hand_y(game, color) + baseline_drop(size), size,
                      shown_hand(pos, color).text);
}

static void add_side(const Position *pos, Color color, Square last, Buffer *out) {
    enum { SIZE = 31 };
    const int sign = color == SENTE ? 1 : -1;
    // キ looks the same upside down.
    const bool tinted = color == GOTE && pos->rules->game.id == GAME_DOBUTSU;
    buffer_printf(out,
                  "<g class=\"side\" font-size=\"%d\" text-anchor=\"middle\" "
                  "transform=\"%stranslate(0 %d)\"%s>",
                  SIZE, color == SENTE ? "" : "rotate(180) ", baseline_drop(SIZE),
                  tinted ? " fill=\"#c8401e\"" : "");
    for (Square square = 0; square < pos->rules->squares; square++) {
        const Piece piece = pos->board[square];
        if (!piece || piece_color(piece) != color)
            continue;
        const Point centre = centre_of(pos->rules, square);
        buffer_printf(out, "<text x=\"%d\" y=\"%d\"%s>%s</text>", sign * centre.x, sign * centre.y,
                      square == last ? " font-weight=\"bold\"" : "",
                      pos->rules->game.pieces[piece_kind(piece)].kanji);
    }
    buffer_add(out, "</g>\n");
}

void drawing_add_pieces(const Record *record, Buffer *out) {
    const Position *pos = &record->start;
    const Move move = record->last_move;
    const Square last = move == NO_MOVE || move == MOVE_PASS ? NO_SQUARE : move_to(move);
    buffer_printf(out, "<path class=\"last\" d=\"M%d %dh%dv%dh%dz\" fill-opacity=\".13\" ",
                  LEFT_EDGE, TOP_EDGE, CELL_WIDTH, CELL_HEIGHT, -CELL_WIDTH);
    const Point centre = centre_of(pos->rules, last);
    if (last == NO_SQUARE)
        buffer_add(out, "display=\"none\"/>\n");
    else
        buffer_printf(out, "transform=\"translate(%d %d)\"/>\n", centre.x, centre.y);
    add_side(pos, SENTE, last, out);
    add_side(pos, GOTE, last, out);
    add_hands(pos, out);
}
