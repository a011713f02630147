// Putting pieces on the board and taking them off: `put ▽５一玉 ▲５三歩`, `put gote king 5a`,
// `put 攻方：２三龍 玉方：１一玉 持駒：金`.

#include "cli/repl/commands/edit.h"
#include "cli/repl/commands/handlers.h"
#include "format/diagram/hand_line.h"
#include "rules/setup.h"

#include <ctype.h>

// The parts of one placement, which may come in either order.
typedef struct {
    int side; // the last that was named, or NO_COLOR
    Square square;
    Kind kind;
    int letter_side; // as the case of a Latin letter has it, or NO_COLOR
} Placement;

static void skip_separators(const char **text) {
    do {
        skip_ornaments(text);
        *text += strspn(*text, ",@:;/");
    } while (TAKE_ANY(text, "、", "。", " "));
}

// 攻方 and 玉方 too, which are sente and gote unless gote attacks.
static int take_side(const char **text, Color attacker) {
    const char *cursor = *text;
    const Owner owner = owner_take(&cursor);
    if (!owner.names_role)
        return text_take(text, "v") ? GOTE : edit_take_side(text);
    *text = cursor;
    return (int)owner_color(&owner, attacker);
}

// Takes the longest start of the text that `parse` knows, and returns its value, or else `none`.
static int take_longest(const Rules *rules, const char **text,
                        int (*parse)(const Rules *, const char *), int none) {
    char start[24];
    for (size_t length = strnlen(*text, sizeof start - 1); length > 0; length--) {
        const bool splits_number = is_digit((*text)[length - 1]) && is_digit((*text)[length]);
        if (splits_number || ((unsigned char)(*text)[length] & 0xC0) == 0x80)
            continue;
        memcpy(start, *text, length);
        start[length] = '\0';
        const int value = start[length - 1] == ' ' ? none : parse(rules, start);
        if (value != none) {
            *text += length;
            return value;
        }
    }
    return none;
}

static bool take_kind(const Rules *rules, const char **text, Placement *placement) {
    const char *start = *text;
    placement->kind = take_longest(rules, text, kind_parse, NO_KIND);
    const int letter = (unsigned char)start[*start == '+'];
    if (*text - start > 2 || letter >= 0x80 || placement->kind == NO_KIND)
        return placement->kind != NO_KIND;
    placement->letter_side = islower(letter) ? GOTE : SENTE;
    return true;
}

static bool take_part(const Rules *rules, Color attacker, const char **text, Placement *placement) {
    const int side = take_side(text, attacker);
    if (side != NO_COLOR) {
        placement->side = side;
        return true;
    }
    if (placement->square == NO_SQUARE) {
        placement->square = take_longest(rules, text, square_parse, NO_SQUARE);
        if (placement->square != NO_SQUARE)
            return true;
    }
    return placement->kind == NO_KIND && take_kind(rules, text, placement);
}

// Unless something says otherwise, a king is gote's and any other piece sente's.
static void place(Position *pos, const Placement *placement) {
    int side = placement->side != NO_COLOR ? placement->side : placement->letter_side;
    if (side == NO_COLOR)
        side = placement->kind == KING ? GOTE : SENTE;
    const Piece piece = piece_of((Color)side, placement->kind);
    for (Square square = 0; square < pos->rules->squares && placement->kind == KING; square++)
        if (pos->board[square] == piece)
            position_put(pos, square, NO_PIECE);
    position_put(pos, placement->square, piece);
}

static Status refuse(Context *context, const char *text, const char *wanted) {
    const Game *game = &context->session->pos.rules->game;
    return status_of(ERROR_SET_TERMS(
        &context->error,
        game->ranks == 1 ? N_("\"%s\" is not %s of %s, which has %d files and %d rank")
                         : N_("\"%s\" is not %s of %s, which has %d files and %d ranks"),
        text_excerpt(text, strcspn(text, " ")).text, _(wanted), game->name, game->files,
        game->ranks));
}

// A list may give a hand too. One that names no side is the attacker's, and the rest the
// defender's.
static bool read_hand(const HandLine *hand, Color attacker, Position *pos, Error *error) {
    const bool is_rest = hand_value_is_rest(hand->value);
    Color color = is_rest ? opponent(attacker) : attacker;
    if (hand->owner.color != NO_COLOR)
        color = owner_color(&hand->owner, attacker);
    pos->hand[color] = 0;
    if (is_rest) {
        pos->hand[color] = position_unused(pos);
        return true;
    }
    FoldedText pieces;
    text_fold(hand->value, hand_value_length(hand->value), pieces.text, sizeof pieces.text);
    return hand_parse(pos->rules, pieces.text, &pos->hand[color], error);
}

Status put_run(Context *context) {
    Position pos = context->session->pos;
    FoldedText folded;
    if (!edit_fold_arguments(context, &folded))
        return STATUS_ERROR;
    Placement placement = {NO_COLOR, NO_SQUARE, NO_KIND, NO_COLOR};
    const Color attacker =
        pos.king[SENTE] != NO_SQUARE && pos.king[GOTE] == NO_SQUARE ? GOTE : SENTE;
    bool complete = false;
    const char *text = folded.text;
    for (skip_separators(&text); *text; skip_separators(&text)) {
        HandLine hand;
        if (hand_line_parse(text, &hand) && !hand.may_be_name) {
            if (!read_hand(&hand, attacker, &pos, &context->error))
                return STATUS_ERROR;
            text = hand.value + hand_value_length(hand.value);
            complete = placement.square == NO_SQUARE && placement.kind == NO_KIND;
            continue;
        }
        if (!take_part(pos.rules, attacker, &text, &placement)) {
            if (placement.square != NO_SQUARE)
                return refuse(context, text, N_("a piece"));
            return refuse(context, text, placement.kind ? N_("a square") : N_("a piece or square"));
        }
        complete = placement.square != NO_SQUARE && placement.kind != NO_KIND;
        if (complete) {
            place(&pos, &placement);
            placement = (Placement){placement.side, NO_SQUARE, NO_KIND, NO_COLOR};
        }
    }
    if (!complete)
        return context_fail(context, "put needs a side, a square and a piece, as in `put ▽51玉`");
    return edit_commit(context->session, pos);
}

Status remove_run(Context *context) {
    Position pos = context->session->pos;
    FoldedText folded;
    if (!edit_fold_arguments(context, &folded))
        return STATUS_ERROR;
    const char *text = folded.text;
    for (skip_separators(&text); *text; skip_separators(&text)) {
        // The piece may be named as for `put`.
        take_side(&text, SENTE);
        skip_separators(&text);
        const Square square = take_longest(pos.rules, &text, square_parse, NO_SQUARE);
        if (square == NO_SQUARE)
            return refuse(context, text, N_("a square"));
        if ((unsigned char)*text >= 0x80)
            take_longest(pos.rules, &text, kind_parse, NO_KIND);
        if (!pos.board[square])
            return context_fail(context, "there is no piece on %s",
                                square_text(pos.rules, square, context->options->notation).text);
        position_put(&pos, square, NO_PIECE);
    }
    return edit_commit(context->session, pos);
}
