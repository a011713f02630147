#include "rules/game.h"

#include "base/language.h"

#include <string.h>

static const Step NO_STEPS[] = {{0, 0}};
static const Step AHEAD[] = {{0, -1}, {0, 0}};
static const Step CROSS[] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}, {0, 0}};
static const Step DIAGONAL[] = {{-1, -1}, {1, -1}, {-1, 1}, {1, 1}, {0, 0}};
static const Step KNIGHT_STEPS[] = {{-1, -2}, {1, -2}, {0, 0}};
static const Step SILVER_STEPS[] = {{0, -1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}, {0, 0}};
static const Step GOLD_STEPS[] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}, {-1, -1}, {1, -1}, {0, 0}};
static const Step AROUND[] = {{0, -1}, {0, 1},  {-1, 0}, {1, 0}, {-1, -1},
                              {1, -1}, {-1, 1}, {1, 1},  {0, 0}};

static const PieceSpec SHOGI_PIECES[KIND_COUNT] = {
    [PAWN] = {"P", "歩", N_("pawn"), AHEAD},
    [LANCE] = {"L", "香", N_("lance"), NO_STEPS},
    [KNIGHT] = {"N", "桂", N_("knight"), KNIGHT_STEPS},
    [SILVER] = {"S", "銀", N_("silver"), SILVER_STEPS},
    [BISHOP] = {"B", "角", N_("bishop"), NO_STEPS},
    [ROOK] = {"R", "飛", N_("rook"), NO_STEPS},
    [GOLD] = {"G", "金", N_("gold"), GOLD_STEPS},
    [KING] = {"K", "玉", N_("king"), AROUND},
    [PRO_PAWN] = {"+P", "と", N_("tokin"), GOLD_STEPS},
    [PRO_LANCE] = {"+L", "杏", N_("promoted lance"), GOLD_STEPS},
    [PRO_KNIGHT] = {"+N", "圭", N_("promoted knight"), GOLD_STEPS},
    [PRO_SILVER] = {"+S", "全", N_("promoted silver"), GOLD_STEPS},
    [HORSE] = {"+B", "馬", N_("horse"), AROUND},
    [DRAGON] = {"+R", "龍", N_("dragon"), AROUND},
};

static const PieceSpec DOBUTSU_PIECES[KIND_COUNT] = {
    [PAWN] = {"C", "ひ", N_("chick"), AHEAD},
    [KNIGHT] = {"E", "ゾ", N_("elephant"), DIAGONAL},
    [SILVER] = {"G", "キ", N_("giraffe"), CROSS},
    [KING] = {"L", "ラ", N_("lion"), AROUND},
    [PRO_PAWN] = {"+C", "に", N_("hen"), GOLD_STEPS},
};

static const PieceSpec ONEROW_PIECES[KIND_COUNT] = {
    [PAWN] = {"P", "歩", N_("pawn"), (const Step[]){{1, 0}, {0, 0}}},
    [KNIGHT] = {"N", "桂", N_("knight"), (const Step[]){{2, 0}, {-1, 0}, {0, 0}}},
    [KING] = {"K", "玉", N_("king"), AROUND},
};

// clang-format off
static const Game GAMES[GAME_COUNT] = {
    {GAME_SHOGI, "shogi", "将棋", .files = 9, .ranks = 9, .zone = 3,
     .start = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1",
     .pieces = SHOGI_PIECES, .letters = "KRBGSNLP", .has_declaration = true,
     .repetitions = 4, .perpetual_check_loses = true},
    {GAME_MINISHOGI, "minishogi", "5五将棋", .files = 5, .ranks = 5, .zone = 1,
     .start = "rbsgk/4p/5/P4/KGSBR b - 1", .pieces = SHOGI_PIECES, .letters = "KRBGSP",
     .repetitions = 4, .perpetual_check_loses = true, .repetition_result = REPETITION_SENTE_LOSES},
    {GAME_JUDKINS, "judkins", "ジャドケンス将棋", .files = 6, .ranks = 6, .zone = 2,
     .start = "rbnsgk/5p/6/6/P5/KGSNBR b - 1", .pieces = SHOGI_PIECES, .letters = "KRBGSNP",
     .repetitions = 4, .perpetual_check_loses = true},
    {GAME_56SHOGI, "56shogi", "56将棋", .files = 5, .ranks = 6, .zone = 2,
     .start = "rbsgk/4p/5/5/P4/KGSBR b - 1", .pieces = SHOGI_PIECES, .letters = "KRBGSP",
     .rules_assumed = true, .repetitions = 4, .perpetual_check_loses = true},
    {GAME_GOROGORO, "gorogoro", "ごろごろ将棋", .files = 5, .ranks = 6, .zone = 2,
     .start = "sgkgs/5/1ppp1/1PPP1/5/SGKGS b - 1", .pieces = SHOGI_PIECES, .letters = "KGSP",
     .repetitions = 4, .perpetual_check_loses = true},
    {GAME_DOBUTSU, "dobutsu", "どうぶつしょうぎ", .files = 3, .ranks = 4, .zone = 1,
     .start = "gle/1c1/1C1/ELG b - 1", .pieces = DOBUTSU_PIECES, .letters = "LGEC",
     .allows_dead_pieces = true, .allows_two_pawns = true, .allows_pawn_drop_mate = true,
     .must_promote = true, .has_try = true, .repetitions = 3},
    {GAME_ONEROW, "onerow", "1行将棋", .files = 12, .ranks = 1, .zone = 0,
     .start = "K1N1P2p1n1k b - 1", .pieces = ONEROW_PIECES, .letters = "KNP", .drop_files = 7,
     .allows_dead_pieces = true, .allows_two_pawns = true, .allows_pawn_drop_mate = true,
     .has_pass = true, .repetitions = 4},
};
// clang-format on

const Game *game_of(GameId id) {
    return &GAMES[id];
}

const Game *game_named(const char *name) {
    for (int id = 0; id < GAME_COUNT; id++)
        if (strcmp(GAMES[id].name, name) == 0)
            return &GAMES[id];
    return NULL;
}

const Game *game_of_size(int files, int ranks) {
    for (int id = 0; id < GAME_COUNT; id++)
        if (GAMES[id].files == files && GAMES[id].ranks == ranks)
            return &GAMES[id];
    return NULL;
}
