#include "format/picture/view.h"

#include "base/key_index.h"
#include "format/picture/caption.h"
#include "format/picture/drawing.h"
#include "format/text/json.h"
#include "rules/movegen.h"
#include "rules/setup.h"
#include "rules/sfen.h"
#include "rules/walk.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    char text[4];
} Letters;

static Letters letters_of(const Rules *rules, Piece piece) {
    Letters letters;
    snprintf(letters.text, sizeof letters.text, "%s",
             piece ? rules->game.pieces[piece_kind(piece)].letters : "");
    for (char *at = letters.text; *at && piece_color(piece) == GOTE; at++)
        *at = (char)(*at == '+' ? *at : *at - 'A' + 'a');
    return letters;
}

void view_add_piece(Buffer *out, const char *key, const Rules *rules, Piece piece) {
    json_add_string(out, key, letters_of(rules, piece).text);
}

static bool has_kind(const Rules *rules, Kind kind) {
    const Kind base = kind_unpromoted(kind);
    if (!rules->game.pieces[kind].kanji || (kind_is_promoted(kind) && base == KING))
        return false;
    return base == KING || hand_count(rules->full_set, base) > 0;
}

static void add_piece_spec(const Rules *rules, Piece piece, Buffer *out) {
    const Kind kind = piece_kind(piece);
    const Color color = piece_color(piece);
    const Kind base = kind_unpromoted(kind);
    json_open(out, letters_of(rules, piece).text, '{');
    json_add_string(out, "kanji", rules->game.pieces[kind].kanji);
    json_add_string(out, "name", rules->game.pieces[kind].english);
    json_add_integer(out, "side", color);
    view_add_piece(out, "base", rules, piece_of(color, base));
    view_add_piece(out, "opposite", rules, piece_of(opponent(color), kind));
    if (kind < KING)
        json_add_integer(out, "set", hand_count(rules->full_set, kind));
    if (kind < KING && has_kind(rules, kind_promoted(kind)))
        view_add_piece(out, "promoted", rules, piece_of(color, kind_promoted(kind)));
    json_close(out, '}');
}

static void add_game(const Rules *rules, Buffer *out) {
    // As a hand is written, then the rest.
    static const Kind KINDS[] = {ROOK, BISHOP, GOLD,  SILVER,     KNIGHT,     LANCE,     PAWN,
                                 KING, DRAGON, HORSE, PRO_SILVER, PRO_KNIGHT, PRO_LANCE, PRO_PAWN};
    const Game *game = &rules->game;
    json_open(out, game->name, '{');
    json_add_string(out, "japanese", game->japanese_name);
    json_add_integer(out, "files", game->files);
    json_open(out, "ranks", '[');
    for (int rank = 1; rank <= game->ranks; rank++)
        json_add_string(out, NULL, kanji_number(rank).text);
    json_close(out, ']');
    json_open(out, "pieces", '{');
    for (Color color = SENTE; color <= GOTE; color++)
        for (int i = 0; i < COUNT_OF(KINDS); i++)
            if (has_kind(rules, KINDS[i]))
                add_piece_spec(rules, piece_of(color, KINDS[i]), out);
    json_close(out, '}');
    json_close(out, '}');
}

void view_add_games(Buffer *out, const char *key) {
    json_open(out, key, '{');
    for (GameId id = 0; id < GAME_COUNT; id++)
        add_game(rules_of(id), out);
    json_close(out, '}');
}

void view_add_move(Buffer *out, const char *key, const Position *before, Move move, Move previous) {
    const Rules *rules = before->rules;
    json_open(out, key, '[');
    json_add_string(out, NULL, move_text(before, move, previous, NOTATION_JAPANESE).text);
    if (move != MOVE_PASS) {
        const Piece taken = before->board[move_to(move)];
        if (move_is_drop(move))
            view_add_piece(out, NULL, rules, position_mover(before, move));
        else
            json_add_integer(out, NULL, move_from(move));
        json_add_integer(out, NULL, move_to(move));
        view_add_piece(out, NULL, rules, position_piece_after(before, move));
        if (taken)
            view_add_piece(out, NULL, rules,
                           piece_of(before->turn, kind_unpromoted(piece_kind(taken))));
    }
    json_close(out, ']');
}

static void add_start(const Record *record, Buffer *out) {
    const Position *pos = &record->start;
    json_open(out, "start", '{');
    json_open(out, "board", '[');
    for (Square square = 0; square < pos->rules->squares; square++)
        view_add_piece(out, NULL, pos->rules, pos->board[square]);
    json_close(out, ']');
    json_open(out, "hands", '{');
    for (Color color = SENTE; color <= GOTE; color++)
        for (Kind kind = PAWN; kind <= GOLD; kind++)
            if (hand_count(pos->hand[color], kind) > 0)
                json_add_integer(out, letters_of(pos->rules, piece_of(color, kind)).text,
                                 hand_count(pos->hand[color], kind));
    json_close(out, '}');
    json_add_integer(out, "turn", pos->turn);
    if (record->last_move != NO_MOVE && record->last_move != MOVE_PASS)
        json_add_integer(out, "last", move_to(record->last_move));
    for (Color color = SENTE; color <= GOTE; color++)
        if (hand_is_the_rest(pos, color))
            json_add_integer(out, "rest", color);
    json_close(out, '}');
}

// The nodes are listed in the order of a walk, and name each other by their places in the list.
typedef struct {
    int *places; // by node
    KeyIndex
        continued; // an item for each place; those where play goes on have their position's key
} Listing;

static uint64_t key_after(const RecordWalk *walk) {
    const Position after = position_after(&walk->before, walk->record->nodes[walk->node].move);
    return position_key(&after);
}

static bool list_nodes(Listing *listing, const Record *record) {
    listing->places = calloc((size_t)record->node_count, sizeof *listing->places);
    bool is_listed = listing->places &&
                     key_index_add(&listing->continued, position_key(&record->start)) != NO_ITEM;
    RecordWalk walk = record_walk(record);
    while (is_listed && record_walk_next(&walk)) {
        const bool goes_on = record_next(record, walk.node) != NO_NODE;
        listing->places[walk.node] =
            key_index_add(&listing->continued, goes_on ? key_after(&walk) : (uint64_t)walk.node);
        is_listed = listing->places[walk.node] != NO_ITEM;
    }
    return record_walk_end(&walk) && is_listed;
}

static void add_comment(const Record *record, NodeId node, Buffer *out) {
    if (record->nodes[node].comment)
        json_add_string(out, "comment", record_text(record, record->nodes[node].comment));
}

static void add_node(const Listing *listing, const RecordWalk *walk, Buffer *out) {
    const Record *record = walk->record;
    const RecordNode *node = &record->nodes[walk->node];
    json_open(out, NULL, '{');
    if (walk->starts_variation)
        json_add_integer(out, "parent", listing->places[node->parent]);
    if (node->move == NO_MOVE) {
        json_add_string(out, "ending", caption_ending(&walk->before, node->ending));
    } else {
        view_add_move(out, "move", &walk->before, node->move, record->nodes[node->parent].move);
        const int same = key_index_first(&listing->continued, key_after(walk));
        if (node->child == NO_NODE && same != NO_ITEM)
            json_add_integer(out, "same", same);
    }
    add_comment(record, walk->node, out);
    json_close(out, '}');
}

static void add_nodes(const Record *record, Buffer *out) {
    Listing listing = {0};
    json_open(out, "nodes", '[');
    json_open(out, NULL, '{');
    add_comment(record, ROOT_NODE, out);
    json_close(out, '}');
    const bool is_listed = list_nodes(&listing, record);
    RecordWalk walk = record_walk(record);
    while (is_listed && record_walk_next(&walk))
        add_node(&listing, &walk, out);
    out->failed |= !record_walk_end(&walk) || !is_listed;
    json_close(out, ']');
    free(listing.places);
    key_index_free(&listing.continued);
}

void view_add_record(Buffer *out, const char *key, const Record *record) {
    Buffer details = {0};
    caption_details(record, &details);
    json_open(out, key, '{');
    json_add_string(out, "game", record->start.rules->game.name);
    json_add_string(out, "title", caption_title(record));
    json_add_string(out, "details", buffer_text(&details));
    add_start(record, out);
    add_nodes(record, out);
    json_close(out, '}');
    out->failed |= details.failed;
    buffer_free(&details);
}
