#include "cli/repl/commands/odds.h"

#include "format/notation/handicap.h"
#include "format/notation/notation.h"
#include "format/text/text.h"
#include "rules/setup.h"
#include "rules/sfen.h"

// Of two alike, the one on gote's left goes first, as custom has it for the lance.
static bool remove_pieces(Position *pos, Hand pieces, Error *error) {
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
    const bool fits = pieces == 0 || game->pieces == large.rules->game.pieces;
    return (fits && remove_pieces(pos, pieces, error)) ||
           error_set(error, "%s has no %sち; list the pieces to take off, from %s", game->name,
                     handicap->name, game->letters + 1);
}

bool odds_position(const Rules *rules, const char *name, Position *pos, Error *error) {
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
    return remove_pieces(pos, pieces, error);
}
