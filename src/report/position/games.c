#include "format/text/json.h"
#include "report/operation.h"

static void add_json_row(const Game *game, Buffer *out) {
    json_open(out, NULL, '{');
    json_add_string(out, "game", game->name);
    json_add_string(out, "japanese", game->japanese_name);
    json_add_integer(out, "files", game->files);
    json_add_integer(out, "ranks", game->ranks);
    json_add_integer(out, "zone", game->zone);
    json_add_string(out, "pieces", game->letters);
    json_add_string(out, "start", game->start);
    json_add_bool(out, "two_pawns", game->allows_two_pawns);
    json_add_bool(out, "pawn_drop_mate", game->allows_pawn_drop_mate);
    json_add_bool(out, "try_rule", game->has_try);
    json_add_bool(out, "assumed", game->rules_assumed);
    row_close_plain(out);
}

static void add_rules(const Game *game, Buffer *out) {
    const struct {
        bool holds;
        const char *text;
    } RULES[] = {
        {game->must_promote, "promotion is compulsory"},
        {game->allows_dead_pieces, "a piece may stand where it can never move"},
        {game->allows_two_pawns, "two pawns on a file (二歩) are allowed"},
        {game->allows_pawn_drop_mate, "mate by a pawn drop (打ち歩詰め) is allowed"},
        {game->has_try, "a king that stands safely on the far rank wins (トライ)"},
        {game->has_pass, "a side with no move at all passes"},
        {game->has_declaration, "an entered king may declare a win (入玉宣言)"},
        {game->perpetual_check_loses, "perpetual check loses"},
        {game->rules_assumed, "the start, --zone and --pawn-drop-mate are assumed, not sourced"},
    };
    if (game->zone > 0)
        buffer_printf(out, "  pieces promote in the far %d rank%s\n", game->zone,
                      game->zone == 1 ? "" : "s");
    if (game->drop_files > 0)
        buffer_printf(out, "  drops go on the %d cells nearest one's own end\n", game->drop_files);
    buffer_printf(out, "  a position seen %d times (千日手) %s\n", game->repetitions,
                  game->repetition_result == REPETITION_DRAWS ? "is a draw" : "loses for sente");
    for (int i = 0; i < COUNT_OF(RULES); i++)
        if (RULES[i].holds)
            buffer_printf(out, "  %s\n", RULES[i].text);
}

static void add_description(const Rules *rules, Buffer *out) {
    const Game *game = &rules->game;
    buffer_printf(out, "%s (%s), %d×%d\n  start: %s\n  pieces:", game->name, game->japanese_name,
                  game->files, game->ranks, game->start);
    for (const char *letter = game->letters; *letter; letter++)
        buffer_printf(out, " %s %c", game->pieces[rules_kind_of_letter(rules, *letter)].kanji,
                      *letter);
    buffer_add_char(out, '\n');
    add_rules(game, out);
}

static Status games_run(Context *context) {
    for (GameId id = 0; id < GAME_COUNT; id++) {
        if (context->options->json) {
            add_json_row(game_of(id), &context->out);
            continue;
        }
        buffer_add(&context->out, id > 0 ? "\n" : "");
        add_description(rules_of(id), &context->out);
    }
    return STATUS_OK;
}

const Operation GAMES_OPERATION = {
    "games",
    OPTIONS(OPT_JSON),
    .run = games_run,
};
