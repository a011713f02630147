#include "report/request/option_table.h"

#include "analysis/repair/repair.h"
#include "analysis/similar/pairs.h"
#include "base/hash.h"
#include "base/resources.h"
#include "format/text/text.h"
#include "play/player.h"
#include "report/request/option_values.h"
#include "report/request/suggest.h"

#define AT(field) .offset = offsetof(Options, field)
#define FLAG(field) .read = read_flag, AT(field)
#define TEXT(field) .read = read_text, AT(field)
#define CHOICE(field) .read = read_choice, AT(field)
#define INTEGER(field, low, high) .read = read_integer, AT(field), .least = (low), .most = (high)
#define COUNT(field, low) .read = read_count, AT(field), .least = (low), .most = INT64_MAX

// clang-format off
static const Option TABLE[OPTION_COUNT] = {
    [OPT_SFEN] = {"sfen", "TEXT", N_("a position given in place of a file"), .read = read_sfen,
                  .shows_in_row = true},
    [OPT_GAME] = {"game", "NAME", N_("one of `tsume games`; by default the board's size decides"),
                  .read = read_game, .shows_in_row = true},
    [OPT_TURN] = {"turn", "sente|gote", N_("the side to move, for a diagram that does not say"),
                  CHOICE(read.turn), .shows_in_row = true},
    [OPT_ATTACKER] = {"attacker", "sente|gote", N_("who attacks; by default the side to move"),
                      CHOICE(read.attacker)},
    [OPT_REST] = {"rest", NULL, N_("give the defender every unused piece (残り全部)"), FLAG(read.rest),
                  .shows_in_row = true},
    [OPT_PLY] = {"ply", "N|end", N_("take the position after this many of the record's moves"),
                 .read = read_ply, AT(ply), .most = MAX_RECORD_PLIES, .shows_in_row = true},
    [OPT_MIRROR] = {"mirror", NULL, N_("exchange left and right"), FLAG(mirror), .shows_in_row = true},
    [OPT_SWAP_COLOURS] = {"swap-colours", NULL, N_("turn the board round and exchange the sides"),
                          FLAG(swap_colours), .alias = "--swap-colors", .shows_in_row = true},
    [OPT_ZONE] = {"zone", "RANKS", N_("how many far ranks promote"),
                  INTEGER(read.settings.zone, 1, 9), .shows_in_row = true},
    [OPT_PAWN_DROP_MATE] = {"pawn-drop-mate", "default|on|off", N_("on allows 打ち歩詰め"),
                            CHOICE(read.settings.pawn_drop_mate), .shows_in_row = true},
    [OPT_TRY_RULE] = {"try-rule", "default|on|off", N_("on lets a king win by reaching the far rank"),
                      CHOICE(read.settings.try_rule), .shows_in_row = true},
    [OPT_ENCODING] = {"encoding", "NAME", N_("the input's encoding; by default UTF-8, else CP932"),
                      TEXT(read.encoding), .shows_in_row = true},

    [OPT_LENGTH] = {"length", "book|strict|any",
                    N_("the line a book prints, the shortest with every block, or the first found"),
                    CHOICE(goal.length), .usual = "book"},
    [OPT_SHORTEST] = {"shortest", NULL, N_("go on until the length is proved shortest"),
                      FLAG(goal.shortest)},
    [OPT_MAX_PLIES] = {"max-plies", "N", N_("ask only for a mate within N plies"),
                       INTEGER(goal.max_plies, 0, MAX_PLIES)},
    [OPT_HELPMATE_PLIES] = {"max-plies", "N", N_("ask only for a mate within N plies"),
                            INTEGER(goal.max_plies, 0, MAX_RECORD_PLIES)},
    [OPT_LINES] = {"lines", "N", N_("how many solutions to show, each in full; by default 4, abridged"),
                   INTEGER(lines, 1, 100)},
    [OPT_TIME] = {"time", "SECONDS", N_("the time limit for each problem or move"), .read = read_seconds,
                  AT(seconds), .incidental = true},
    [OPT_NODES] = {"nodes", "N", N_("the node limit for each problem or move"), COUNT(nodes, 1),
                   .incidental = true},
    [OPT_MEMORY] = {"memory", "MIB", N_("the cap for the whole process; by default half the memory"),
                    INTEGER(memory_mib, MIN_MEMORY_MIB, MAX_MEMORY_MIB), .incidental = true},
    [OPT_THREADS] = {"threads", "N", N_("how many cores to use; by default all"),
                     INTEGER(threads, 1, MAX_THREADS), .incidental = true},

    [OPT_LANG] = {"lang", "en|ja", N_("the language of messages; by default the locale's"),
                  CHOICE(language), .incidental = true},
    [OPT_NOTATION] = {"notation", "japanese|usi|western", N_("how moves are printed"),
                      CHOICE(notation)},
    [OPT_JSON] = {"json", NULL, N_("one JSON object a line"), FLAG(json), .shows_in_row = true},
    [OPT_TO] = {"to", "FORMAT", "diagram bod sfen usi kif kifu ki2 ki2u csa csa3 jkf sheet svg html sheet-html",
                .read = read_format},
    [OPT_OUTPUT] = {"output", "PATH", N_("write to this file, or a file a problem in this directory/"),
                    TEXT(output), .alias = "-o", .incidental = true},
    [OPT_SHARD] = {"shard", "I/N", N_("take every Nth problem, starting with the Ith"),
                   .read = read_shard, .shows_in_row = true},
    [OPT_RESUME] = {"resume", NULL, N_("go on with an interrupted --output"), FLAG(resume),
                    .incidental = true},
    [OPT_QUIET] = {"quiet", NULL, N_("no progress, notes or summary"), FLAG(quiet), .alias = "-q",
                   .incidental = true},

    [OPT_CHECKS] = {"checks", NULL, N_("only moves that give check (王手)"), FLAG(checks)},
    [OPT_FROM] = {"from", "SQUARE", N_("only moves from this square, or drops of this piece"),
                  TEXT(from)},
    [OPT_TO_SQUARE] = {"to", "SQUARE", N_("only moves to this square"), TEXT(to)},
    [OPT_MOVES] = {"moves", "'M M ...'", N_("moves in any notation"), TEXT(moves)},
    [OPT_DIVIDE] = {"divide", NULL, N_("first give the count under each move"), FLAG(divide)},

    [OPT_STYLE] = {"style", "kanji|latin", N_("how the REPL draws pieces"), CHOICE(style)},
    [OPT_FORCE] = {"force", NULL, N_("do not ask first"), FLAG(force), .alias = "-f"},

    [OPT_LEVEL] = {"level", "N", N_("the computer's strength, from 1 to 5"),
                   INTEGER(level, LOWEST_LEVEL, TOP_LEVEL)},
    [OPT_COMPUTER] = {"computer", "sente|gote|both|none", N_("who the computer plays"),
                      CHOICE(computer)},
    [OPT_HANDICAP] = {"handicap", "NAME", N_("香落ち to 十枚落ち, or the pieces that gote lacks: RB"),
                      TEXT(handicap)},
    [OPT_SEED] = {"seed", "N", N_("for the random choices: the same seed gives the same result"),
                  COUNT(seed, 0)},

    [OPT_TREE] = {"tree", NULL, N_("every defence and equal attack, or every try and its refutation"),
                  FLAG(tree)},
    [OPT_TREE_MOVES] = {"tree-moves", "N", N_("the most moves in a tree or a kifu; 0 for no variations"),
                        INTEGER(tree_moves, 0, 1000000)},
    [OPT_TRY] = {"try", "'M M ...'", N_("also say how these moves mate, or what refutes them"),
                 TEXT(tried)},
    [OPT_PROOF] = {"proof", "PATH", N_("write a proof for `tsume verify`; for a batch, a directory"),
                   TEXT(proof)},
    [OPT_DIFFICULTY] = {"difficulty", NULL, N_("also rate how hard the main line is to find"),
                        FLAG(difficulty)},
    [OPT_NAMA] = {"nama", NULL, N_("on a sheet, write 生 for 不成"), FLAG(write.nama)},

    [OPT_IDLE] = {"idle", NULL, N_("also look for pieces that do nothing (飾り駒)"), FLAG(idle)},
    [OPT_CLASSICAL] = {"classical", NULL, N_("take it for an Edo work, whose variations may be longer (変長)"),
                       FLAG(classical)},
    [OPT_FIRST_FLAW] = {"first-flaw", NULL, N_("stop as soon as a problem is known to be unsound"),
                        FLAG(first_flaw)},
    [OPT_EXHAUSTIVE] = {"exhaustive", NULL, N_("go on until every move is settled, with no node limit"),
                        FLAG(exhaustive)},
    [OPT_SOLVER_LINE] = {"solver-line", NULL, N_("take the solver's line even if the file has one"),
                         FLAG(solver_line)},
    [OPT_ANSWER] = {"moves", "'M M ...'", N_("mark this answer, in place of the audit"), TEXT(moves)},
    [OPT_COOK_PROOF] = {"proof", "DIRECTORY/", N_("write a proof of each cook, for `tsume verify`"),
                        TEXT(proof)},
    [OPT_REPAIRS] = {"count", "K", N_("the most repairs to list; by default 5"),
                     INTEGER(count, 1, MAX_PROPOSALS)},
    [OPT_INTENTION] = {"moves", "'M M ...'",
                       N_("the main line (作意) to keep, in place of the file's"), TEXT(moves)},
    [OPT_SIMILAR] = {"similar", NULL, N_("also find problems that are only alike (類似作), and rank them"),
                     FLAG(similar)},
    [OPT_MATCHES] = {"count", "K", N_("the most earlier problems to list for each; by default 3"),
                     INTEGER(count, 1, MAX_MATCHES)},
    [OPT_PLIES] = {"plies", "N|A-B", N_("the length of the mates, or a range of lengths"),
                   .read = read_plies},
    [OPT_COUNT] = {"count", "K", N_("how many problems of each length; by default 1"),
                   INTEGER(count, 1, INT32_MAX)},
    [OPT_MISSED] = {"missed", NULL, N_("only the mates that the player missed"), FLAG(missed)},
    [OPT_STRIP] = {"strip", NULL, N_("strip each to a sound problem, and drop it if that fails"),
                   FLAG(strip)},
    [OPT_TABLE] = {"table", NULL, N_("a table with a row a problem, for a spreadsheet"), FLAG(table)},
};
// clang-format on

const char *option_name(OptionId id) {
    return TABLE[id].name;
}

const char *option_value(OptionId id) {
    return TABLE[id].value;
}

const char *option_summary(OptionId id) {
    return _(TABLE[id].summary);
}

bool option_set(Options *options, OptionId id, const char *value, Error *error) {
    const Option *option = &TABLE[id];
    if (option->read && !option->read(option, value, options, error))
        return false;
    options->given[id] = true;
    options->values[id] = value;
    options->read.has_turn |= id == OPT_TURN;
    options->read.has_attacker |= id == OPT_ATTACKER;
    options->goal.has_max_plies |= id == OPT_MAX_PLIES || id == OPT_HELPMATE_PLIES;
    if (!option->incidental)
        options->fingerprint += hash_text(hash_text(0, option->name), value ? value : "");
    return true;
}

bool option_is_among(OptionId id, const OptionId *list) {
    while (list && *list && *list != id)
        list++;
    return list && *list;
}

bool options_refuse(const Options *options, const OptionId *ids, const char *reason, Error *error) {
    for (; *ids; ids++)
        if (options->typed[*ids])
            return ERROR_SET_TERMS(error, "--%s %s", TABLE[*ids].name, _(reason));
    return true;
}

bool option_shapes_answer(const Options *options, OptionId id) {
    const Option *option = &TABLE[id];
    return options->given[id] && !option->incidental && !option->shows_in_row &&
           !(option->usual && strcasecmp(option->usual, options->values[id]) == 0);
}

static bool option_is_spelled(OptionId id, const char *word) {
    const Option *option = &TABLE[id];
    return (option->alias && strcmp(word, option->alias) == 0) ||
           (text_take(&word, "--") && strcmp(word, option->name) == 0);
}

static bool refuse_option(const OptionId *taken, const char *word, Error *error) {
    for (OptionId id = OPT_END + 1; id < OPTION_COUNT; id++)
        if (option_is_spelled(id, word))
            return error_set(error, "this command does not take %s", word);
    Suggestion suggestion = {.word = word + strspn(word, "-")};
    for (; *taken; taken++)
        suggestion_consider(&suggestion, TABLE[*taken].name);
    if (suggestion.best)
        return error_set(error, "unknown option %s; did you mean --%s?", word, suggestion.best);
    return error_set(error, "unknown option %s", word);
}

OptionId option_find(const OptionId *taken, const char *word, Error *error) {
    for (const OptionId *id = taken; *id; id++)
        if (option_is_spelled(*id, word))
            return *id;
    refuse_option(taken, word, error);
    return OPT_END;
}

// A later limit takes the place of an earlier one, so that a wrapper's can be overridden.
bool option_set_typed(Options *options, OptionId id, const char *value, Error *error) {
    const bool may_repeat = option_is_among(id, OPTIONS(OPT_SFEN, SEARCH_OPTIONS, OPT_THREADS));
    if (value && options->typed[id] && !may_repeat && strcmp(value, options->values[id]) != 0)
        return error_set(error, "--%s is given twice, with different values", TABLE[id].name);
    options->typed[id] = true;
    return option_set(options, id, value, error);
}
