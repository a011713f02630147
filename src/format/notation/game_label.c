#include "format/notation/game_label.h"

#include "format/text/text.h"

#include <stdio.h>
#include <strings.h>

#define ZONE " zone="
#define PAWN_DROP_MATE " pawn-drop-mate="
#define TRY_RULE " try-rule="

static char *add_switch(char *end, const char *name, bool value, bool usual) {
    return value == usual ? end : stpcpy(stpcpy(end, name), value ? "on" : "off");
}

GameLabel game_label(const Game *game) {
    const Game *usual = game_of(game->id);
    GameLabel label;
    char *end = stpcpy(label.text, game->name);
    if (game->zone != usual->zone)
        end += sprintf(end, ZONE "%d", game->zone);
    end =
        add_switch(end, PAWN_DROP_MATE, game->allows_pawn_drop_mate, usual->allows_pawn_drop_mate);
    add_switch(end, TRY_RULE, game->has_try, usual->has_try);
    return label;
}

bool game_needs_naming(const Game *game) {
    return strcmp(game_label(game).text, game_of_size(game->files, game->ranks)->name) != 0;
}

const Game *game_called(const char *name) {
    for (GameId id = 0; id < GAME_COUNT; id++)
        if (strcasecmp(name, game_of(id)->name) == 0 ||
            strcmp(name, game_of(id)->japanese_name) == 0)
            return game_of(id);
    if (strcmp(name, "どうぶつ将棋") == 0 || strcmp(name, "動物将棋") == 0)
        return game_of(GAME_DOBUTSU);
    return strcmp(name, "五々将棋") == 0 ? game_of(GAME_MINISHOGI) : NULL;
}

static bool take_switch(const char **text, Setting *setting) {
    *setting = text_take(text, "on") ? SETTING_ON : SETTING_OFF;
    return *setting == SETTING_ON || text_take(text, "off");
}

static bool take_setting(const char **text, RuleSettings *settings) {
    if (text_take(text, ZONE)) {
        settings->zone = text_take_number(text);
        return settings->zone > 0;
    }
    if (text_take(text, PAWN_DROP_MATE))
        return take_switch(text, &settings->pawn_drop_mate);
    return text_take(text, TRY_RULE) && take_switch(text, &settings->try_rule);
}

const Game *game_label_parse(const char *text, RuleSettings *settings) {
    char folded[2 * sizeof(GameLabel)];
    *settings = (RuleSettings){0};
    if (!text_fold_trimmed(text, strlen(text), folded, sizeof folded))
        return NULL;
    char *name_end = strchrnul(folded, ' ');
    for (const char *rest = name_end; *rest;)
        if (!take_setting(&rest, settings))
            return NULL;
    *name_end = '\0';
    return game_called(folded);
}
