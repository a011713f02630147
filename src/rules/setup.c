#include "rules/setup.h"

#include "rules/attacks.h"

#include <string.h>

const char *side_term(Color color) {
    return color == SENTE ? _("sente") : _("gote");
}

const char *piece_term(const Game *game, Kind kind) {
    return _(game->pieces[kind].english);
}

// 5c, or 53 as composers write it.
static UsiText square_term(const Rules *rules, Square square) {
    UsiText word = usi_square(rules, square);
    if (language_in_use() == LANGUAGE_JAPANESE)
        word.text[strlen(word.text) - 1] -= 'a' - '1';
    return word;
}

Position position_empty(const Rules *rules) {
    return (Position){.rules = rules, .king = {NO_SQUARE, NO_SQUARE}};
}

void position_put(Position *pos, Square square, Piece piece) {
    const Piece old = pos->board[square];
    if (old) {
        position_toggle(pos, square, old);
        if (pos->king[piece_color(old)] == square)
            pos->king[piece_color(old)] = NO_SQUARE;
    }
    pos->board[square] = NO_PIECE;
    if (piece)
        position_add(pos, square, piece);
    if (piece_kind(piece) == KING)
        pos->king[piece_color(piece)] = (uint8_t)square;
}

static Bitboard kings_of(const Position *pos) {
    return pos->group[KING_MOVERS] & ~position_sliders(pos);
}

void position_find_kings(Position *pos) {
    FOR_EACH_SQUARE (square, kings_of(pos))
        pos->king[piece_color(pos->board[square])] = (uint8_t)square;
    pos->checkers = checkers_of(pos, pos->turn);
}

void position_refresh(Position *pos) {
    pos->board_key = pos->turn == GOTE ? GOTE_TURN_KEY : 0;
    FOR_EACH_SQUARE (square, position_occupied(pos))
        pos->board_key ^= pos->rules->keys[pos->board[square]][square];
    position_find_kings(pos);
}

bool position_equal(const Position *a, const Position *b) {
    return a->rules == b->rules && a->turn == b->turn && a->hand[SENTE] == b->hand[SENTE] &&
           a->hand[GOTE] == b->hand[GOTE] && memcmp(a->board, b->board, MAX_SQUARES) == 0;
}

Hand position_material(const Position *pos) {
    Hand material = pos->hand[SENTE] + pos->hand[GOTE];
    FOR_EACH_SQUARE (square, position_occupied(pos))
        material += hand_of(pos->board[square] & 7);
    return hand_with_count(material, NO_KIND, 0);
}

Hand position_unused(const Position *pos) {
    return hand_beyond(pos->rules->full_set, position_material(pos));
}

static bool validate_counts(const Position *pos, Hand on_board, Error *error) {
    const Rules *rules = pos->rules;
    for (Kind kind = PAWN; kind <= GOLD; kind++) {
        const int count = hand_count(on_board, kind) + hand_count(pos->hand[SENTE], kind) +
                          hand_count(pos->hand[GOTE], kind);
        const int limit = kind == PAWN ? MAX_PAWNS : MAX_OF_A_KIND;
        if (count > 0 && !rules_has_kind(rules, kind))
            return error_set(error, "a hand holds a piece that %s does not have", rules->game.name);
        if (count > limit)
            return ERROR_SET_TERMS(error, "%d %ss are more than the limit of %d", count,
                                   piece_term(&rules->game, kind), limit);
    }
    return true;
}

bool position_validate(const Position *pos, Error *error) {
    const Rules *rules = pos->rules;
    Hand on_board = 0;
    FOR_EACH_SQUARE (square, position_occupied(pos)) {
        if (!rules_has_kind(rules, piece_kind(pos->board[square])))
            return ERROR_SET_TERMS(error, "%s does not have the piece on %s", rules->game.name,
                                   square_term(rules, square).text);
        on_board += hand_of(pos->board[square] & 7);
    }
    for (Color color = SENTE; color <= GOTE; color++)
        if (kings_of(pos) & pos->side[color] & ~rules->bit[pos->king[color]])
            return ERROR_SET_TERMS(error, "%s has two kings", side_term(color));
    if (checkers_of(pos, opponent(pos->turn)))
        return ERROR_SET_TERMS(error, "%s is in check, but it is %s's turn",
                               side_term(opponent(pos->turn)), side_term(pos->turn));
    return validate_counts(pos, on_board, error);
}

bool position_irregularity(const Position *pos, Error *note) {
    const Rules *rules = pos->rules;
    const Game *game = &rules->game;
    Hand material = pos->hand[SENTE] + pos->hand[GOTE];
    FOR_EACH_SQUARE (square, position_occupied(pos)) {
        const Piece piece = pos->board[square];
        if (!game->allows_dead_pieces && !bitboard_holds(&rules->may_stand[piece], square))
            return !ERROR_SET_TERMS(note, "the %s on %s can never move (行き所のない駒)",
                                    piece_term(game, piece_kind(piece)),
                                    square_term(rules, square).text);
        material += hand_of(piece & 7);
    }
    for (Color color = SENTE; color <= GOTE && !game->allows_two_pawns; color++)
        for (Square top = 0; top < game->files; top++)
            if (bitboard_has_many(pos->group[PAWNS] & pos->side[color] & rules->at[top].file))
                return !ERROR_SET_TERMS(note, "%s has two pawns on file %d (二歩)",
                                        side_term(color), square_file(rules, top));
    for (Kind kind = PAWN; kind <= GOLD && !game->rules_assumed; kind++)
        if (hand_count(material, kind) > hand_count(rules->full_set, kind))
            return !ERROR_SET_TERMS(note, "there are %d %ss, and %s has %d",
                                    hand_count(material, kind), piece_term(game, kind), game->name,
                                    hand_count(rules->full_set, kind));
    return false;
}

Color position_default_attacker(const Position *pos) {
    const Color other = opponent(pos->turn);
    return position_in_check(pos) && pos->king[other] == NO_SQUARE ? other : pos->turn;
}

bool position_check_problem(const Position *pos, Color attacker, Error *error) {
    const Color defender = opponent(attacker);
    const bool other_could = attacker == SENTE && pos->king[SENTE] != NO_SQUARE;
    if (pos->king[defender] == NO_SQUARE && other_could)
        return error_set(error, "sente attacks, but gote has no king to mate (if gote attacks, a "
                                "diagram needs the line 後手番, or --turn gote)");
    if (pos->king[defender] == NO_SQUARE)
        return ERROR_SET_TERMS(error, "%s attacks, but %s has no king to mate", side_term(attacker),
                               side_term(defender));
    if (pos->turn == defender && !position_in_check(pos))
        return ERROR_SET_TERMS(error, "%s defends and is to move, but is not in check",
                               side_term(defender));
    return true;
}

typedef Square SquareMap(const Rules *rules, Square square);

static Square square_mirrored(const Rules *rules, Square square) {
    if (rules->game.ranks == 1)
        return square;
    return square_at(rules, rules->game.files + 1 - square_file(rules, square),
                     square_rank(rules, square));
}

static Square square_turned(const Rules *rules, Square square) {
    return rules->squares - 1 - square;
}

static Position position_mapped(const Position *pos, SquareMap *map, bool swap) {
    Position result = position_empty(pos->rules);
    FOR_EACH_SQUARE (square, position_occupied(pos)) {
        const Piece piece = pos->board[square];
        position_put(&result, map(pos->rules, square),
                     swap ? piece_of(opponent(piece_color(piece)), piece_kind(piece)) : piece);
    }
    result.hand[SENTE] = pos->hand[swap ? GOTE : SENTE];
    result.hand[GOTE] = pos->hand[swap ? SENTE : GOTE];
    result.turn = swap ? opponent(pos->turn) : pos->turn;
    position_refresh(&result);
    return result;
}

static Move move_mapped(const Rules *rules, Move move, SquareMap *map) {
    if (move == NO_MOVE || move == MOVE_PASS)
        return move;
    const Square to = map(rules, move_to(move));
    return move_is_drop(move) ? move_drop(move_dropped(move), to)
                              : move_on_board(map(rules, move_from(move)), to, move_promotes(move));
}

Position position_mirrored(const Position *pos) {
    return position_mapped(pos, square_mirrored, false);
}

Move move_mirrored(const Rules *rules, Move move) {
    return move_mapped(rules, move, square_mirrored);
}

Position position_colors_swapped(const Position *pos) {
    return position_mapped(pos, square_turned, true);
}

Move move_colors_swapped(const Rules *rules, Move move) {
    return move_mapped(rules, move, square_turned);
}
