#include "rules/rules.h"

#include "base/number.h"

#include "base/random.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

enum { MAX_ZONE = 4 };

static const Step DIRECTION_STEPS[NO_DIRECTION] = {{-1, -1}, {0, -1}, {1, -1}, {-1, 0},
                                                   {1, 0},   {-1, 1}, {0, 1},  {1, 1}};

static void list_pieces(Rules *rules) {
    const Game *game = &rules->game;
    for (Kind kind = PAWN; kind <= DRAGON; kind++) {
        const char *letters = game->pieces[kind].letters;
        if (!letters || !strchr(game->letters, letters[kind_is_promoted(kind)]))
            continue;
        rules->kinds |= 1U << kind;
        if (!kind_is_promoted(kind)) {
            rules->lettered[(int)letters[0]] = piece_of(SENTE, kind);
            rules->lettered[letters[0] - 'A' + 'a'] = piece_of(GOTE, kind);
        }
    }
    for (const char *cell = game->start; *cell != ' '; cell++) {
        const Kind kind = piece_kind(rules->lettered[(int)*cell]);
        if (kind != NO_KIND && kind != KING)
            rules->full_set += hand_of(kind);
    }
}

static void build_lines(Rules *rules, Square from, int file, int rank) {
    SquareTables *at = &rules->at[from];
    memset(at->direction, NO_DIRECTION, sizeof at->direction);
    for (int direction = 0; direction < NO_DIRECTION; direction++) {
        const Step step = DIRECTION_STEPS[direction];
        for (int distance = 1;; distance++) {
            const Square to =
                square_at(rules, file - distance * step.right, rank + distance * step.down);
            if (to == NO_SQUARE)
                break;
            at->ray[direction] |= rules->bit[to];
            at->direction[to] = (uint8_t)direction;
        }
        *(step.right && step.down ? &at->diagonals : &at->orthogonals) |= at->ray[direction];
    }
    at->file = at->ray[UP] | at->ray[DOWN] | rules->bit[from];
}

static void build_steps(Rules *rules, Piece piece, Square from, int file, int rank) {
    const Game *game = &rules->game;
    const Color color = piece_color(piece);
    const Kind kind = piece_kind(piece);
    const int sign = color == SENTE ? 1 : -1;
    Bitboard steps = 0;
    for (const Step *step = game->pieces[kind].steps; step->right || step->down; step++)
        steps |= rules->bit[square_at(rules, file - sign * step->right, rank + sign * step->down)];
    rules->steps[piece][from] = steps;
    rules->keys[piece][from] = mix64(0x9E3779B97F4A7C15U * (uint64_t)(piece * MAX_SQUARES + from));

    const bool slides = kind == BISHOP || kind == ROOK ||
                        (kind == LANCE && rules->at[from].ray[color == SENTE ? UP : DOWN]);
    if (!steps && !slides && !game->allows_dead_pieces)
        return;
    if (!game->must_promote || !rules_promotes(rules, kind) ||
        !bitboard_has(rules->zone[color], from))
        rules->may_stand[piece] |= rules->bit[from];
    const int files_from_home = color == SENTE ? game->files + 1 - file : file;
    if (game->drop_files == 0 || files_from_home <= game->drop_files)
        rules->may_drop[piece] |= rules->bit[from];
}

// A step is reversed by the same piece of the other colour.
static void build_sources(Rules *rules, Square square) {
    SquareTables *at = &rules->at[square];
    at->around = rules->steps[KING][square];
    for (Color color = SENTE; color <= GOTE; color++) {
        const Color other = opponent(color);
        at->pawn_sources[color] = rules->steps[piece_of(other, PAWN)][square];
        at->knight_sources[color] = rules->steps[piece_of(other, KNIGHT)][square];
        at->silver_sources[color] = rules->steps[piece_of(other, SILVER)][square];
        at->gold_sources[color] = rules->steps[piece_of(other, PRO_PAWN)][square];
    }
}

static Bitboard step_sources(const Rules *rules, Color color, Bitboard targets) {
    Bitboard sources = 0;
    FOR_EACH_SQUARE (target, targets)
        sources |= rules->at[target].around | rules->at[target].knight_sources[color];
    return sources;
}

static CheckOrigins check_origins_of(const Rules *rules, Color color, const SquareTables *king) {
    const int behind = color == SENTE ? DOWN : UP;
    const Bitboard zone = rules->zone[color];
    CheckOrigins origins = {.lance = king->ray[behind]};
    FOR_EACH_SQUARE (to, king->pawn_sources[color])
        origins.pawn |= rules->at[to].pawn_sources[color];
    FOR_EACH_SQUARE (to, king->knight_sources[color])
        origins.knight |= rules->at[to].knight_sources[color];
    FOR_EACH_SQUARE (to, king->silver_sources[color])
        origins.silver |= rules->at[to].silver_sources[color];
    FOR_EACH_SQUARE (to, king->gold_sources[color]) {
        const SquareTables *at = &rules->at[to];
        const Bitboard promoting = bitboard_has(zone, to) ? rules->board : zone;
        origins.pawn |= at->pawn_sources[color] & promoting;
        origins.lance |= at->ray[behind] & promoting;
        origins.knight |= at->knight_sources[color] & promoting;
        origins.silver |= at->silver_sources[color] & promoting;
        origins.gold |= at->gold_sources[color];
    }
    return origins;
}

static void build_surroundings(Rules *rules, Square square) {
    SquareTables *at = &rules->at[square];
    FOR_EACH_SQUARE (neighbour, at->around)
        at->within_two |= rules->at[neighbour].around;
    FOR_EACH_SQUARE (neighbour, at->within_two & ~at->around)
        at->within_three |= rules->at[neighbour].around;
    at->within_three |= at->within_two;
    for (Color color = SENTE; color <= GOTE; color++) {
        at->near[color] = step_sources(rules, color, at->around);
        rules->check_origins[color][square] = check_origins_of(rules, color, at);
    }
}

static void build_square(Rules *rules, Square square) {
    const Game *game = &rules->game;
    const int file = square_file(rules, square);
    const int rank = square_rank(rules, square);
    rules->column[square] = (uint8_t)(game->files - file);
    rules->row[square] = (uint8_t)(rank - 1);
    build_lines(rules, square, file, rank);
    for (Color color = SENTE; color <= GOTE; color++) {
        const int ranks_to_go = color == SENTE ? rank - 1 : game->ranks - rank;
        if (ranks_to_go < game->zone)
            rules->zone[color] |= rules->bit[square];
        if (ranks_to_go == 0 && game->has_try)
            rules->try_rank[color] |= rules->bit[square];
        for (Kind kind = PAWN; kind <= DRAGON; kind++)
            if (rules_has_kind(rules, kind))
                build_steps(rules, piece_of(color, kind), square, file, rank);
    }
    build_sources(rules, square);
}

static void rules_build(Rules *rules, const Game *game) {
    rules->game = *game;
    rules->squares = game->files * game->ranks;
    rules->board = bitboard_of(rules->squares) - 1;
    list_pieces(rules);
    for (Square square = 0; square < rules->squares; square++)
        rules->bit[square] = bitboard_of(square);
    for (Square square = 0; square < rules->squares; square++)
        build_square(rules, square);
    for (Square square = 0; square < rules->squares; square++)
        build_surroundings(rules, square);
}

// A slot for every possible setting: pages that are never touched cost nothing, and nothing can
// fail.
static const Rules *rules_for(const Game *game) {
    enum { SLOTS = GAME_COUNT * (MAX_ZONE + 1) * 4 };
    static Rules slots[SLOTS];
    static atomic_bool built[SLOTS];
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

    const int slot = ((int)game->id * (MAX_ZONE + 1) + game->zone) * 4 +
                     2 * game->allows_pawn_drop_mate + game->has_try;
    if (!atomic_load(&built[slot])) {
        pthread_mutex_lock(&lock);
        if (!atomic_load(&built[slot]))
            rules_build(&slots[slot], game);
        atomic_store(&built[slot], true);
        pthread_mutex_unlock(&lock);
    }
    return &slots[slot];
}

const Rules *rules_of(GameId id) {
    return rules_for(game_of(id));
}

const Rules *rules_with(GameId id, RuleSettings settings, Error *error) {
    Game game = *game_of(id);
    if (settings.zone != 0) {
        // A knight must be able to promote on the two ranks where it cannot stay.
        const int least = strchr(game.letters, 'N') ? 2 : 1;
        const int most = MIN(game.ranks / 2, MAX_ZONE);
        if (game.zone == 0) {
            error_set(error, "%s has no promotion zone", game.name);
            return NULL;
        }
        if (settings.zone < least || settings.zone > most) {
            error_set(error, "the zone of %s must be %d to %d ranks", game.name, least, most);
            return NULL;
        }
        game.zone = settings.zone;
    }
    if (settings.try_rule == SETTING_ON && game.ranks == 1) {
        error_set(error, "%s has no far rank for a try", game.name);
        return NULL;
    }
    if (settings.pawn_drop_mate != SETTING_DEFAULT)
        game.allows_pawn_drop_mate = settings.pawn_drop_mate == SETTING_ON;
    if (settings.try_rule != SETTING_DEFAULT)
        game.has_try = settings.try_rule == SETTING_ON;
    return rules_for(&game);
}

UsiText usi_square(const Rules *rules, Square square) {
    UsiText usi = {""};
    char *end = number_write(usi.text, (unsigned)square_file(rules, square));
    *end = (char)('a' + square_rank(rules, square) - 1);
    return usi;
}
