#include "report/piece_change.h"

#include "format/text/json.h"

#include <stdio.h>

// With its owner: ▽と, or as in SFEN, +p.
static MoveText owned_piece_text(const Rules *rules, Piece piece, Notation notation) {
    MoveText text = {""};
    if (piece == NO_PIECE)
        return text;
    const bool is_gote = piece_color(piece) == GOTE;
    const char *mark = is_gote ? "▽" : "▲";
    snprintf(text.text, sizeof text.text, "%s%s", notation == NOTATION_USI ? "" : mark,
             piece_text(rules, piece_kind(piece), notation));
    for (char *at = text.text; notation == NOTATION_USI && is_gote && *at; at++)
        *at = (char)(*at == '+' ? '+' : *at - 'A' + 'a');
    return text;
}

void piece_change_add_text(const Rules *rules, PieceChange change, Notation notation, Buffer *out) {
    const MoveText before = owned_piece_text(rules, change.before, notation);
    const MoveText after = owned_piece_text(rules, change.after, notation);
    if (change.to == IN_HAND) {
        if (change_kind(change) == PIECE_ADDED)
            buffer_printf(out, _("%s added to the hand"), after.text);
        else
            buffer_printf(out, _("%s removed from the hand"), before.text);
        return;
    }
    const MoveText from = square_text(rules, change.from, notation);
    const MoveText to = square_text(rules, change.to, notation);
    switch (change_kind(change)) {
    case PIECE_REMOVED:
        buffer_printf(out, _("%s removed from %s"), before.text, from.text);
        break;
    case PIECE_MOVED:
        buffer_printf(out, _("%s moved from %s to %s"), before.text, from.text, to.text);
        break;
    case PIECE_EXCHANGED:
        buffer_printf(out, _("%s on %s exchanged for %s"), before.text, from.text, after.text);
        break;
    case PIECE_ADDED:
        buffer_printf(out, _("%s added on %s"), after.text, to.text);
        break;
    }
}

static void add_placement(const Rules *rules, const char *key, Piece piece, Square square,
                          Buffer *out) {
    if (piece == NO_PIECE) {
        json_add_null(out, key);
        return;
    }
    json_open(out, key, '{');
    json_add_string(out, "piece", owned_piece_text(rules, piece, NOTATION_USI).text);
    json_add_string(out, "square", square == IN_HAND ? "hand" : usi_square(rules, square).text);
    json_close(out, '}');
}

void piece_changes_add_json(const Rules *rules, const char *key, const PieceChange *changes,
                            int count, Buffer *out) {
    static const char *const KINDS[] = {[PIECE_REMOVED] = "remove",
                                        [PIECE_MOVED] = "move",
                                        [PIECE_EXCHANGED] = "exchange",
                                        [PIECE_ADDED] = "add"};
    json_open(out, key, '[');
    for (int i = 0; i < count; i++) {
        json_open(out, NULL, '{');
        json_add_string(out, "kind", KINDS[change_kind(changes[i])]);
        add_placement(rules, "before", changes[i].before, changes[i].from, out);
        add_placement(rules, "after", changes[i].after, changes[i].to, out);
        json_close(out, '}');
    }
    json_close(out, ']');
}
