#include "format/notation/handicap.h"

#include "format/notation/names.h"
#include "format/notation/notation.h"
#include "format/text/text.h"
#include "rules/setup.h"
#include "rules/sfen.h"

static const Handicap HANDICAPS[] = {
    {"平手", "HIRATE", ""},
    {"香落", "KY", "11"},
    {"右香落", "KY_R", "91"},
    {"角落", "KA", "22"},
    {"飛車落", "HI", "82"},
    {"飛香落", "HIKY", "8211"},
    {"二枚落", "2", "8222"},
    {"三枚落", "3", "822211", .needs_board = true},
    {"四枚落", "4", "82221191"},
    {"五枚落", "5", "8222119181", .needs_board = true},
    {"左五枚落", "5_L", "8222119121", .needs_board = true},
    {"六枚落", "6", "822211912181"},
    {"左七枚落", "7_L", "82221191218131", .needs_board = true},
    {"右七枚落", "7_R", "82221191218171", .needs_board = true},
    {"八枚落", "8", "8222119121813171"},
    {"十枚落", "10", "82221191218131714161"},
    {"飛落", "HI", "82"},
    {"左香落", "KY", "11"},
};

const Handicap *handicap_named(const char *folded_name) {
    for (int i = 0; i < COUNT_OF(HANDICAPS); i++) {
        const char *rest = folded_name;
        if (text_take(&rest, HANDICAPS[i].name) && (!*rest || strcmp(rest, "ち") == 0))
            return &HANDICAPS[i];
    }
    return NULL;
}

const Handicap *handicap_of_preset(const char *preset) {
    for (int i = 0; i < COUNT_OF(HANDICAPS); i++)
        if (strcmp(preset, HANDICAPS[i].preset) == 0)
            return &HANDICAPS[i];
    return NULL;
}

static void remove_pieces(Position *pos, const char *squares) {
    for (; *squares; squares += 2) {
        position_put(pos, square_at(pos->rules, squares[0] - '0', squares[1] - '0'), NO_PIECE);
        pos->turn = GOTE;
    }
    position_refresh(pos);
}

const Handicap *handicap_of(const Position *pos) {
    const Rules *rules = pos->rules;
    if (rules->game.id != GAME_SHOGI || pos->hand[SENTE] || pos->hand[GOTE] ||
        pos->king[SENTE] != square_at(rules, 5, 9))
        return NULL;
    const Position start = position_start(rules);
    for (int i = 0; i < COUNT_OF(HANDICAPS); i++) {
        Position named = start;
        remove_pieces(&named, HANDICAPS[i].removed);
        if (position_equal(&named, pos))
            return &HANDICAPS[i];
    }
    return NULL;
}

bool is_handicap_game(const Record *record) {
    return *record_header(record, player_word(SENTE, true)) ||
           *record_header(record, player_word(GOTE, true)) ||
           (record->start.turn == GOTE && handicap_of(&record->start));
}

const char *player_word(Color color, bool is_handicap) {
    if (!is_handicap)
        return side_word(color);
    return color == SENTE ? "下手" : "上手";
}

const char *player_name(const Record *record, Color color) {
    const char *name = record_header(record, player_word(color, true));
    return *name ? name : record_header(record, player_word(color, false));
}

bool handicap_position(const Handicap *handicap, const Rules *rules, Position *pos, Error *error) {
    if (*handicap->removed && rules->game.id != GAME_SHOGI)
        return error_set(error, "%s has no handicap %sち", rules->game.name, handicap->name);
    *pos = position_start(rules);
    remove_pieces(pos, handicap->removed);
    return true;
}

// Of two alike, the one on gote's left goes first, as custom has it for the lance.
static bool remove_kinds(Position *pos, Hand pieces, Error *error) {
    const Game *game = &pos->rules->game;
    for (Square square = pos->rules->squares - 1; square >= 0; square--) {
        const Kind kind = piece_kind(pos->board[square]);
        if (bitboard_has(pos->side[GOTE], square) && kind != KING && hand_count(pieces, kind) > 0) {
            position_put(pos, square, NO_PIECE);
            pieces -= hand_of(kind);
            pos->turn = GOTE;
        }
    }
    position_refresh(pos);
    return pieces == 0 || error_set(error, "%s has too few pieces for that handicap", game->name);
}

// On a smaller board a name means the pieces that it means in shogi.
static bool named_position(const Handicap *handicap, Position *pos, Error *error) {
    const Game *game = &pos->rules->game;
    if (game->id == GAME_SHOGI)
        return handicap_position(handicap, pos->rules, pos, error);
    Position large;
    if (!handicap_position(handicap, rules_of(GAME_SHOGI), &large, error))
        return false;
    const Hand pieces = position_unused(&large);
    const bool fits = pieces == 0 || game->pieces == game_of(GAME_SHOGI)->pieces;
    return (fits && remove_kinds(pos, pieces, error)) ||
           error_set(error, "%s has no %sち; list the pieces to take off, from %s", game->name,
                     handicap->name, game->letters + 1);
}

bool handicap_start(const Rules *rules, const char *name, Position *pos, Error *error) {
    char folded[64] = "";
    const bool is_short = text_fold_trimmed(name, strlen(name), folded, sizeof folded);
    const Handicap *handicap = is_short ? handicap_named(folded) : NULL;
    *pos = position_start(rules);
    if (handicap)
        return named_position(handicap, pos, error);
    char *suffix = strstr(folded, "落");
    if (suffix && (strcmp(suffix, "落") == 0 || strcmp(suffix, "落ち") == 0))
        *suffix = '\0';
    Hand pieces = 0;
    if (!is_short || !*folded || !hand_parse(rules, folded, &pieces, error))
        return error_set(error,
                         "unknown handicap \"%s\"; name one, as in 二枚落ち, or list the pieces to "
                         "take off, from %s",
                         text_excerpt(name, strlen(name)).text, rules->game.letters + 1);
    return remove_kinds(pos, pieces, error);
}
