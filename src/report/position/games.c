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
        {game->must_promote, _("promotion is compulsory")},
        {game->allows_dead_pieces, _("a piece may stand where it can never move")},
        {game->allows_two_pawns, _("two pawns on a file (二歩) are allowed")},
        {game->allows_pawn_drop_mate, _("mate by a pawn drop (打ち歩詰め) is allowed")},
        {game->has_try, _("a king that stands safely on the far rank wins (トライ)")},
        {game->has_pass, _("a side with no move at all passes")},
        {game->has_declaration, _("an entered king may declare a win (入玉宣言)")},
        {game->perpetual_check_loses, _("perpetual check loses")},
        {game->rules_assumed, _("the start, --zone and --pawn-drop-mate are assumed, not sourced")},
    };
    if (game->zone > 0)
        buffer_printf(out,
                      n_("  pieces promote in the far %d rank\n",
                         "  pieces promote in the far %d ranks\n", game->zone),
                      game->zone);
    if (game->drop_files > 0)
        buffer_printf(out, _("  drops go on the %d cells nearest one's own end\n"),
                      game->drop_files);
    buffer_printf(out,
                  game->repetition_result == REPETITION_DRAWS
                      ? _("  a position seen %d times (千日手) is a draw\n")
                      : _("  a position seen %d times (千日手) loses for sente\n"),
                  game->repetitions);
    for (int i = 0; i < COUNT_OF(RULES); i++)
        if (RULES[i].holds)
            buffer_printf(out, "  %s\n", RULES[i].text);
}

static void add_description(const Rules *rules, Buffer *out) {
    const Game *game = &rules->game;
    buffer_printf(out, _("%s (%s), %d×%d\n  start: %s\n  pieces:"), game->name, game->japanese_name,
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
