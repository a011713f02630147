#include "cli/repl/complete.h"

#include "cli/args/usage.h"
#include "cli/repl/commands/settings.h"
#include "cli/repl/dispatch.h"
#include "cli/repl/view.h"
#include "format/notation/names.h"
#include "rules/movegen.h"
#include "rules/setup.h"

#include <ctype.h>

static void offer_commands(Completions *completions) {
    for (const Command *command = COMMANDS; command->name; command++)
        if (command->place & IN_REPL)
            completions_offer(completions, command->name);
}

static void offer_games(Completions *completions) {
    for (GameId id = 0; id < GAME_COUNT; id++)
        completions_offer(completions, game_of(id)->name);
}

// The lower-case words of a usage, such as "[next|back|N]", are to be typed as they stand.
static void offer_literals(const char *usage, Completions *completions) {
    while (*usage) {
        const size_t length = strcspn(usage, "[]|. ");
        if (islower((unsigned char)*usage))
            completions_offer(completions, text_excerpt(usage, length).text);
        usage += MAX(length, 1);
    }
}

// ▲同　銀 as it is typed: 同銀, with the side only if the word has begun with one.
static void offer_japanese(const char *text, Completions *completions) {
    const char *word = completions->word;
    if (side_mark_take(&word) == NO_COLOR)
        side_mark_take(&text);
    const char *space = strstr(text, "　");
    MoveText typed;
    snprintf(typed.text, sizeof typed.text, "%.*s%s",
             (int)(space ? space - text : (long)strlen(text)), text,
             space ? space + strlen("　") : "");
    completions_offer(completions, typed.text);
}

// 52金打, for those who type the square in digits.
static void offer_with_digits(const Position *pos, Move move, Completions *completions) {
    const MoveText full = move_text(pos, move, NO_MOVE, NOTATION_JAPANESE);
    const MoveText square = square_text(pos->rules, move_to(move), NOTATION_JAPANESE);
    const char *rest = full.text;
    side_mark_take(&rest);
    char typed[2 * sizeof full.text];
    if (!text_take(&rest, square.text))
        return;
    snprintf(typed, sizeof typed, "%s%s",
             square_text(pos->rules, move_to(move), NOTATION_WESTERN).text, rest);
    completions_offer(completions, typed);
}

// In whichever notation the word has begun in; for an empty word, in the user's.
static void offer_moves(const Session *session, bool checks_only, Completions *completions) {
    const Position *pos = &session->pos;
    if (!position_validate(pos, &(Error){0}))
        return;
    Move moves[MAX_MOVES];
    const int count = checks_only ? legal_checks(pos, moves) : legal_moves(pos, moves);
    const Notation order[] = {session->settings.notation, NOTATION_USI, NOTATION_WESTERN,
                              NOTATION_JAPANESE};
    const int before = completions->count;
    for (int n = 0; n < COUNT_OF(order) && completions->count == before; n++)
        for (int i = 0; i < count; i++) {
            const MoveText text = move_text(pos, moves[i], session_last_move(session), order[n]);
            if (order[n] == NOTATION_JAPANESE)
                offer_japanese(text.text, completions);
            else
                completions_offer(completions, text.text);
        }
    const bool has_digits = completions->count == before && is_digit(*completions->word);
    for (int i = 0; i < count && has_digits; i++)
        offer_with_digits(pos, moves[i], completions);
}

static void offer_values(OptionId id, Completions *completions) {
    if (id == OPT_GAME)
        offer_games(completions);
    else
        offer_literals(id == OPT_TO ? option_summary(id) : option_value(id), completions);
}

static Excerpt previous_word(const Completions *completions) {
    const char *line = completions->line;
    const char *end = line + text_trimmed_length(line, (size_t)(completions->word - line));
    const char *start = end;
    while (start > line && start[-1] != ' ')
        start--;
    return text_excerpt(start, (size_t)(end - start));
}

// False if the word is neither an option nor an option's value.
static bool offer_options(const Command *command, Completions *completions) {
    const Excerpt previous = previous_word(completions);
    for (const OptionId *id = command_options(command); id && *id; id++) {
        char spelled[48];
        snprintf(spelled, sizeof spelled, "--%s", option_name(*id));
        if (option_value(*id) && strcmp(previous.text, spelled) == 0) {
            offer_values(*id, completions);
            return true;
        }
        if (*completions->word == '-' && command_takes(command, *id, IN_REPL))
            completions_offer(completions, spelled);
    }
    return *completions->word == '-';
}

static void offer_settings(Completions *completions) {
    const OptionId named = setting_named(previous_word(completions).text);
    if (named != OPT_END)
        offer_values(named, completions);
    for (const OptionId *id = SETTINGS; *id && named == OPT_END; id++)
        completions_offer(completions, option_name(*id));
}

void complete_line(void *context, Completions *completions) {
    const Session *session = context;
    const char *line = text_skip_blanks(completions->line);
    if (line >= completions->word) {
        offer_commands(completions);
        if (*line && completions->count == 0)
            offer_moves(session, false, completions);
        return;
    }
    const Command *command = dispatch_find(line);
    if (!command || offer_options(command, completions))
        return;
    const char *usage = command->usage;
    offer_literals(usage, completions);
    if (strstr(usage, "FILE"))
        completions_offer_files(completions);
    if (strstr(usage, "SIDE"))
        offer_literals("sente|gote", completions);
    if (strstr(usage, "GAME"))
        offer_games(completions);
    if (strstr(usage, "COMMAND"))
        offer_commands(completions);
    if (strstr(usage, "MOVE")) // to be asked about: only a check can be a try
        offer_moves(session, session->pos.turn == session->attacker, completions);
    if (strstr(usage, "SETTING"))
        offer_settings(completions);
}
