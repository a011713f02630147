#include "format/diagram/coordinates.h"

#include "format/notation/notation.h"

// Labels of 0 are missing. Returns the index of one that does not run on from the others, or -1.
static int fit_axis(const int *labels, int count, GridAxis *axis, bool *is_labelled) {
    int first = -1;
    bool has_step = false;
    for (int i = 0; i < count; i++) {
        if (labels[i] == 0)
            continue;
        if (first >= 0 && !has_step)
            axis->step = labels[i] > labels[first] ? 1 : -1;
        has_step = first >= 0;
        first = first < 0 ? i : first;
        axis->first = labels[first] - first * axis->step;
        *is_labelled = true;
        if (labels[i] != axis->first + i * axis->step)
            return i;
    }
    return -1;
}

static int lowest(GridAxis axis, int count) {
    return MIN(axis.first, axis.first + (count - 1) * axis.step);
}

bool board_view(DrawnBoard *board, Builder *builder, BoardView *view) {
    const Grid *grid = &board->grid;
    const int width = board_finish(board, builder);
    *view = (BoardView){{width, -1}, {1, 1}, width};
    if (width == 0)
        return false;
    const int row = fit_axis(board->rank_labels, grid->ranks, &view->ranks, &view->has_rank_labels);
    if (row >= 0) {
        builder->line = grid->lines[row];
        return error_set(builder->error, "the row is labelled %d, where rank %d is due",
                         board->rank_labels[row], view->ranks.first + row * view->ranks.step);
    }
    const int count = board->file_label_count;
    if (count == 0 && view_is_turned(view))
        view->files = (GridAxis){1, 1};
    if (count == 0)
        return !view_is_turned(view) || width == grid->ranks || game_of_size(width, grid->ranks) ||
               width == game_of(GAME_SHOGI)->files ||
               error_set(builder->error,
                         "a part of a board from gote's side needs its files' numbers");
    builder->line = board->file_label_line;
    if (count != width)
        return error_set(builder->error, "%d files are numbered, and the rows have %d squares",
                         count, width);
    if (fit_axis(board->file_labels, count, &view->files, &view->has_file_labels) >= 0)
        return error_set(builder->error, "the files are not numbered in order");
    if (view->files.step > 0 && !view->has_rank_labels && grid->ranks > 1)
        return error_set(builder->error,
                         "the files are numbered from the left: label the ranks, 九 to 一 if the "
                         "board is seen from gote's side");
    builder->line = grid->lines[0];
    return true;
}

static bool has_only_pieces_of(const Grid *grid, const BoardHands *hands, const Game *game) {
    const Rules *rules = rules_of(game->id);
    for (int rank = 0; rank < grid->ranks; rank++)
        for (int i = 0; i < grid->widths[rank]; i++)
            if (grid->cells[rank][i] && !rules_has_kind(rules, piece_kind(grid->cells[rank][i])))
                return false;
    for (Color color = SENTE; color <= GOTE; color++) {
        const char *pieces = hands->of[color].pieces;
        if (!hand_parse(rules, pieces, &(Hand){0}, &(Error){0}) &&
            hand_parse(rules_of(GAME_SHOGI), pieces, &(Hand){0}, &(Error){0}))
            return false;
    }
    return game->id != GAME_DOBUTSU || !grid->has_kanji;
}

// NULL, with the error, if it could be a small game or a corner of shogi's board.
static const Game *unnamed_game(const Grid *grid, const BoardView *view, const BoardHands *hands,
                                Builder *builder) {
    const Game *shogi = game_of(GAME_SHOGI);
    const Game *sized = game_of_size(view->width, grid->ranks);
    if (!sized || sized == shogi || view->width > shogi->files || grid->has_animals)
        return sized ? sized : shogi;
    if (lowest(view->files, view->width) > 1 || lowest(view->ranks, grid->ranks) > 1 ||
        !has_only_pieces_of(grid, hands, sized))
        return shogi;
    if (hands->of[opponent(hands->attacker)].statement == HAND_LISTED ||
        (grid_has_king(grid, SENTE) && grid_has_king(grid, GOTE)) ||
        (!view->has_file_labels && !view->has_rank_labels))
        return sized;
    error_set(builder->error,
              "the %d×%d board could be a corner of shogi's (部分図) or the whole of %s: give "
              "--game shogi or --game %s",
              view->width, grid->ranks, sized->name, sized->name);
    return NULL;
}

static bool axis_fits(GridAxis axis, int count, int size) {
    return lowest(axis, count) >= 1 && lowest(axis, count) + count - 1 <= size;
}

static bool check_part(const Grid *grid, const BoardView *view, Builder *builder) {
    if (!grid_has_king(grid, SENTE) && !grid_has_king(grid, GOTE))
        return error_set(builder->error,
                         "no game has a board of %d files and %d ranks, and as a part of shogi's "
                         "(部分図) it has no king",
                         view->width, grid->ranks);
    if ((view->has_file_labels || view->width == 9) && (view->has_rank_labels || grid->ranks == 9))
        return true;
    Error note;
    error_set(&note,
              "the %d×%d board is taken for a part of shogi's (部分図), from file %d and rank %d; "
              "label its files and ranks to place it elsewhere",
              view->width, grid->ranks, lowest(view->files, view->width),
              lowest(view->ranks, grid->ranks));
    builder_note(builder, NOTE_PARTIAL_BOARD, note.message);
    return true;
}

bool board_position(const DrawnBoard *board, const BoardView *view, const BoardHands *hands,
                    Builder *builder, Position *pos) {
    const Grid *grid = &board->grid;
    builder->line = grid->lines[0];
    const Game *named = builder->options.game ? builder->options.game : builder->game;
    const Game *game = named ? named : unnamed_game(grid, view, hands, builder);
    if (!game)
        return false;
    const bool is_part = game->id == GAME_SHOGI && view->width <= game->files &&
                         grid->ranks <= game->ranks &&
                         view->width * grid->ranks < game->files * game->ranks;
    const Rules *rules = is_part ? builder_rules(builder, game->files, game->ranks)
                                 : builder_rules(builder, view->width, grid->ranks);
    if (!rules)
        return false;
    if (!axis_fits(view->files, view->width, game->files) ||
        !axis_fits(view->ranks, grid->ranks, game->ranks))
        return error_set(builder->error, "the labels run off the board of %s", game->name);
    return (!is_part || check_part(grid, view, builder)) &&
           grid_place(grid, view->files, view->ranks, rules, builder, pos);
}
