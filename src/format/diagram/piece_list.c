#include "format/diagram/piece_list.h"

#include "format/notation/notation.h"
#include "format/text/text.h"

static bool take_hand(const char **text) {
    HandLine hand;
    if (!hand_line_parse(*text, &hand) || hand.may_be_name)
        return false;
    *text = hand.value + hand_value_length(hand.value);
    return true;
}

RowHands piece_list_hands(const char *folded) {
    RowHands hands = {NULL, NULL};
    for (int side = NO_COLOR; *folded && !hands.right; list_separators_skip(&folded)) {
        const char *start = folded;
        if (take_hand(&folded))
            *(hands.left ? &hands.right : &hands.left) = start;
        else if (!listed_piece_take(&folded, &(ListedPiece){0}) && !list_label_take(&folded, &side))
            break;
    }
    return hands;
}

static bool add_piece(PieceList *list, const ListedPiece *piece, Excerpt written, Grid *grid,
                      Builder *builder) {
    const int side = piece->mark != NO_COLOR ? piece->mark : list->side;
    const Coordinates at = piece->at;
    if (side == NO_COLOR)
        return error_set(builder->error, "\"%s\" needs ▲ or ▽, or 攻方 or 玉方", written.text);
    list->has_side[side] = true;
    list->has_king[side] |= piece->name->kind == KING;
    if (!grid)
        return true;
    if (at.file < 1 || at.file > MAX_GRID_SIDE || at.rank < 1 || at.rank > MAX_GRID_SIDE)
        return error_set(builder->error, "\"%s\" is off the board", written.text);
    Piece *cell = &grid->cells[at.rank - 1][at.file - 1];
    if (*cell)
        return error_set(builder->error, "\"%s\" is the second piece on its square", written.text);
    *cell = piece_of((Color)side, piece->name->kind);
    grid->lines[at.rank - 1] = builder->line;
    grid_note_name(grid, piece->name);
    return true;
}

bool piece_list_read(PieceList *list, const char *folded, Grid *grid, Builder *builder) {
    if (is_empty_attackers_list(folded)) {
        list->side = SENTE;
        list->has_side[SENTE] = true;
        return true;
    }
    int hands = 0;
    for (list_separators_skip(&folded); !ends_phrase(folded); list_separators_skip(&folded)) {
        const char *start = folded;
        ListedPiece piece;
        if (listed_piece_take(&folded, &piece)) {
            if (!add_piece(list, &piece, text_excerpt(start, (size_t)(folded - start)), grid,
                           builder))
                return false;
        } else if (take_hand(&folded)) {
            if (++hands > 2)
                return error_set(builder->error, "the line has more than two hands");
        } else if (!list_label_take(&folded, &list->side) && length_remark_take(&folded) < 0) {
            return error_set(builder->error,
                             "\"%s\" is not a square with its piece, such as ２三龍",
                             text_excerpt(start, strlen(start)).text);
        }
    }
    return true;
}

void piece_list_glance(PieceList *list, const char *folded) {
    Error unused;
    piece_list_read(list, folded, NULL, &(Builder){.error = &unused});
}

bool piece_list_position(const Grid *grid, Builder *builder, Position *pos) {
    if (!builder->game && grid->has_animals)
        builder->game = game_of(GAME_DOBUTSU);
    const Rules *rules = builder_rules(builder, 0, 0);
    Grid whole = *grid;
    whole.ranks = MAX_GRID_SIDE;
    for (int rank = 0; rank < MAX_GRID_SIDE; rank++)
        whole.widths[rank] = MAX_GRID_SIDE;
    return rules && grid_place(&whole, (GridAxis){1, 1}, (GridAxis){1, 1}, rules, builder, pos);
}
