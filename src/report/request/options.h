// What a command can be told, whether by the command line, the REPL or the library.
#pragma once

#include "format/notation/notation.h"
#include "format/reader.h"
#include "search/solver.h"

typedef enum {
    OPT_END,
    OPT_SFEN,
    OPT_GAME,
    OPT_TURN,
    OPT_ATTACKER,
    OPT_REST,
    OPT_PLY,
    OPT_MIRROR,
    OPT_SWAP_COLOURS,
    OPT_ZONE,
    OPT_PAWN_DROP_MATE,
    OPT_TRY_RULE,
    OPT_ENCODING,

    OPT_LENGTH,
    OPT_SHORTEST,
    OPT_MAX_PLIES,
    OPT_HELPMATE_PLIES,
    OPT_LINES,
    OPT_TIME,
    OPT_NODES,
    OPT_MEMORY,
    OPT_THREADS,

    OPT_LANG,
    OPT_NOTATION,
    OPT_JSON,
    OPT_TO,
    OPT_OUTPUT,
    OPT_SHARD,
    OPT_RESUME,
    OPT_QUIET,

    OPT_CHECKS,
    OPT_FROM,
    OPT_TO_SQUARE,
    OPT_MOVES,
    OPT_DIVIDE,

    OPT_STYLE,
    OPT_FORCE,

    OPT_LEVEL,
    OPT_COMPUTER,
    OPT_HANDICAP,
    OPT_SEED,

    OPT_TREE,
    OPT_TREE_MOVES,
    OPT_TRY,
    OPT_PROOF,
    OPT_DIFFICULTY,
    OPT_NAMA,

    OPT_IDLE,
    OPT_CLASSICAL,
    OPT_FIRST_FLAW,
    OPT_EXHAUSTIVE,
    OPT_SOLVER_LINE,
    OPT_ANSWER,
    OPT_COOK_PROOF,
    OPT_REPAIRS,
    OPT_INTENTION,
    OPT_SIMILAR,
    OPT_MATCHES,
    OPT_PLIES,
    OPT_COUNT,
    OPT_MISSED,
    OPT_STRIP,
    OPT_TABLE,

    OPTION_COUNT
} OptionId;

// What a command takes: `OPTIONS(INPUT_OPTIONS, OPT_JSON)`.
#define OPTIONS(...) ((const OptionId[]){__VA_ARGS__, OPT_END})
#define RULE_OPTIONS OPT_GAME, OPT_ZONE, OPT_PAWN_DROP_MATE, OPT_TRY_RULE
#define INPUT_OPTIONS                                                                              \
    OPT_SFEN, OPT_TURN, OPT_ATTACKER, OPT_REST, OPT_PLY, OPT_MIRROR, OPT_SWAP_COLOURS,             \
        OPT_ENCODING, RULE_OPTIONS
#define SEARCH_OPTIONS OPT_TIME, OPT_NODES, OPT_MEMORY
#define REPL_OPTIONS                                                                               \
    OPT_STYLE, OPT_NOTATION, OPT_LENGTH, SEARCH_OPTIONS, OPT_THREADS, OPT_ATTACKER, RULE_OPTIONS
#define PLAY_OPTIONS OPT_LEVEL, OPT_COMPUTER, OPT_HANDICAP, OPT_TIME, OPT_NODES, OPT_SEED, OPT_PLY
#define BATCH_OPTIONS OPT_THREADS, OPT_OUTPUT, OPT_SHARD, OPT_RESUME, OPT_QUIET

typedef enum { STYLE_KANJI, STYLE_LATIN } BoardStyle;

enum { PLY_END = INT32_MAX, MAX_SFENS = 64 };

// {0} gives the defaults. Strings point into the words that were parsed.
typedef struct {
    bool given[OPTION_COUNT];
    bool typed[OPTION_COUNT];         // with this command, and not as a setting of the REPL
    const char *values[OPTION_COUNT]; // as they were typed; NULL for a flag
    char **arguments;                 // the words that are not options, ending with NULL
    int argument_count;
    uint64_t fingerprint; // of the options that shape the output, so that --resume can compare

    const char *sfens[MAX_SFENS];
    int sfen_count;
    ReadOptions read;
    int ply;
    bool mirror, swap_colours;

    Goal goal;
    int lines;
    double seconds;
    uint64_t nodes;
    int memory_mib, threads;

    Language language;
    Notation notation;
    bool json;
    bool site_view; // a search's row also has what the site shows
    Format format;  // if given[OPT_TO]
    const char *output;
    int shard, shard_count; // `shard` counts from 1
    bool resume, quiet;

    bool checks, divide;
    const char *from, *to, *moves;

    BoardStyle style;
    bool force;

    int level, computer;
    const char *handicap;
    uint64_t seed;

    bool tree, difficulty;
    WriteOptions write;
    int tree_moves;
    const char *tried, *proof;

    bool idle, classical, first_flaw, exhaustive, solver_line, similar, missed, strip, table;
    int least_plies, most_plies, count;
} Options;
