// Reading JKF.
#include "format/csa/csa_words.h"
#include "format/notation/handicap.h"
#include "format/stream/grid.h"
#include "format/stream/parsers.h"
#include "format/text/text.h"

#include <stdio.h>

static int64_t integer_at(const JsonValue *object, const char *key, int64_t absent) {
    return json_as_integer(json_member(object, key), absent);
}

static const char *string_at(const JsonValue *object, const char *key) {
    return json_as_string(json_member(object, key), "");
}

static Kind kind_of(const char *code) {
    return strlen(code) == 2 ? csa_piece_kind(code) : NO_KIND;
}

static bool read_headers(Builder *builder, const JsonValue *header) {
    for (const char *key = json_next_key(header, NULL); key; key = json_next_key(header, key)) {
        const int64_t number = integer_at(header, key, -1);
        char digits[24] = "";
        if (number >= 0)
            snprintf(digits, sizeof digits, "%lld", (long long)number);
        if (strcmp(key, HEADER_HANDICAP) != 0 &&
            !builder_header(builder, key, json_as_string(json_member(header, key), digits)))
            return false;
    }
    return true;
}

static bool read_board(Builder *builder, const JsonValue *board, Position *pos) {
    Grid grid = {.has_kanji = true};
    const size_t ranks = json_length(json_item(board, 0));
    for (size_t rank = 0; rank < ranks; rank++) {
        if (!grid_add_rank(&grid, builder))
            return false;
        for (size_t file = json_length(board); file-- > 0;) {
            const JsonValue *cell = json_item(json_item(board, file), rank);
            const Kind kind = kind_of(string_at(cell, "kind"));
            const int64_t color = integer_at(cell, "color", -1);
            if (json_length(json_item(board, file)) != ranks ||
                (json_member(cell, "kind") && (!kind || color < 0 || color > 1)))
                return error_set(builder->error, "JKF: board[%zu][%zu] is not a square", file,
                                 rank);
            if (!grid_add_cell(&grid, builder, kind ? piece_of((Color)color, kind) : NO_PIECE))
                return false;
        }
    }
    return ranks > 0 ? grid_position(&grid, builder, pos)
                     : error_set(builder->error, "JKF: initial.data has no board");
}

static bool read_hand(Builder *builder, const JsonValue *counts, Hand *hand) {
    for (const char *key = json_next_key(counts, NULL); key; key = json_next_key(counts, key)) {
        const int64_t count = integer_at(counts, key, -1);
        const Kind kind = kind_of(key);
        if (count != 0 && (!kind || kind > GOLD || count < 0 || count > MAX_PAWNS))
            return error_set(builder->error, "JKF: a hand cannot hold that many \"%s\"",
                             text_excerpt(key, strlen(key)).text);
        *hand += count ? (Hand)count * hand_of(kind) : 0;
    }
    return true;
}

static bool read_start(Builder *builder, const JsonValue *initial) {
    const JsonValue *data = json_member(initial, "data");
    Position pos = {0};
    if (data) {
        const JsonValue *hands = json_member(data, "hands");
        const int64_t color = integer_at(data, "color", NO_COLOR);
        if (!read_board(builder, json_member(data, "board"), &pos) ||
            !read_hand(builder, json_item(hands, SENTE), &pos.hand[SENTE]) ||
            !read_hand(builder, json_item(hands, GOTE), &pos.hand[GOTE]))
            return false;
        pos.turn = color == GOTE ? GOTE : SENTE;
        return builder_start(builder, &pos, (StartFacts){.turn_unsaid = color == NO_COLOR});
    }
    const char *preset = initial ? string_at(initial, "preset") : "HIRATE";
    const Handicap *handicap = handicap_of_preset(preset);
    if (!handicap)
        return error_set(builder->error,
                         "JKF: the preset \"%s\" is no known start, and has no data",
                         text_excerpt(preset, strlen(preset)).text);
    const Rules *rules = builder_rules(builder, 0, 0);
    return rules && handicap_position(handicap, rules, &pos, builder->error) &&
           builder_start_valid(builder, &pos);
}

static Square square_of(const Rules *rules, const JsonValue *place) {
    const int64_t file = integer_at(place, "x", 0);
    const int64_t rank = integer_at(place, "y", 0);
    return square_at(rules, (int)MIN(MAX(file, 0), 99), (int)MIN(MAX(rank, 0), 99));
}

static bool read_move(Builder *builder, const JsonValue *move) {
    const Position *pos = builder_position(builder);
    const JsonValue *from = json_member(move, "from");
    const JsonValue *to = json_member(move, "to");
    const Move previous = builder_node(builder)->move;
    MovePattern pattern = {.to = square_of(pos->rules, to),
                           .from = square_of(pos->rules, from),
                           .kind = kind_of(string_at(move, "piece")),
                           .drops = !from,
                           .promotion =
                               json_as_bool(json_member(move, "promote"), false) ? SETTING_ON : 0};
    if (!to && json_as_bool(json_member(move, "same"), false) && move_retakes(previous, previous))
        pattern.to = move_to(previous);
    if (pattern.to == NO_SQUARE || !pattern.kind || (from && pattern.from == NO_SQUARE))
        return error_set(builder->error, "JKF: the move at ply %d lacks its piece or a square",
                         builder->ply + 1);
    const Color color = integer_at(move, "color", pos->turn) == GOTE ? GOTE : SENTE;
    return builder_pattern(builder, &pattern, color, NULL);
}

static bool read_special(Builder *builder, const char *code) {
    const Position *pos = builder_position(builder);
    if (strcmp(code, "PASS") == 0) {
        const ParsedMove pass = move_judged(pos, MOVE_PASS);
        ERROR_SET_TERMS(builder->error, "illegal move %s: %s", "PASS", move_fault_text(pass.fault));
        return builder_move(builder, &pass);
    }
    const Ending ending = csa_ending_of(code, pos->turn);
    return ending ? builder_ending(builder, ending)
                  : error_set(builder->error, "JKF: there is no special move \"%s\"",
                              text_excerpt(code, strlen(code)).text);
}

static int64_t time_field(const JsonValue *time, const char *key) {
    const int64_t value = integer_at(time, key, 0);
    return MIN(MAX(value, 0), MAX_NUMBER);
}

static void read_annotations(Builder *builder, const JsonValue *entry) {
    const JsonValue *now = json_member(json_member(entry, "time"), "now");
    if (now)
        builder_time(builder, 1000 * (3600 * time_field(now, "h") + 60 * time_field(now, "m") +
                                      time_field(now, "s")));
    const JsonValue *comments = json_member(entry, "comments");
    for (size_t i = 0; i < json_length(comments); i++)
        builder_comment(builder, json_as_string(json_item(comments, i), ""));
}

static bool holds_a_ply(const JsonValue *entry) {
    return json_member(entry, "move") || *string_at(entry, "special");
}

// A line, then its forks from the last to the first, which leaves each one's stem in the builder.
// MAX_JSON_DEPTH bounds the recursion.
static bool read_line(Builder *builder, const JsonValue *entries) {
    int ply = builder->ply;
    size_t first_fork = json_length(entries);
    for (size_t i = 0; i < json_length(entries); i++) {
        const JsonValue *entry = json_item(entries, i);
        const JsonValue *move = json_member(entry, "move");
        const char *special = move ? "" : string_at(entry, "special");
        if (move ? !read_move(builder, move) : *special && !read_special(builder, special))
            return false;
        ply += move || *special;
        if (move && json_member_count(entry) == 1) // as most are, and each look-up hashes its key
            continue;
        read_annotations(builder, entry);
        first_fork = json_member(entry, "forks") ? MIN(first_fork, i) : first_fork;
    }
    for (size_t i = json_length(entries); i-- > first_fork;) {
        const JsonValue *forks = json_member(json_item(entries, i), "forks");
        for (size_t fork = 0; fork < json_length(forks); fork++)
            if (!builder_branch(builder, ply) || !read_line(builder, json_item(forks, fork)))
                return false;
        ply -= holds_a_ply(json_item(entries, i));
    }
    return true;
}

bool jkf_read(Builder *builder, const JsonValue *jkf) {
    const JsonValue *moves = json_member(jkf, "moves");
    if (json_as_string(moves, NULL) || json_as_string(json_item(moves, 0), NULL))
        return error_set(builder->error, "JKF: \"moves\" is not an array of objects");
    return read_headers(builder, json_member(jkf, "header")) &&
           read_start(builder, json_member(jkf, "initial")) && read_line(builder, moves);
}
