// Every command of the shell and the REPL. Help, completion and the manual page are made from this.

#include "cli/commands/command.h"
#include "cli/commands/handlers.h"
#include "cli/repl/commands/handlers.h"
#include "cli/repl/repl.h"
#include "cli/usi/usi.h"

// clang-format off
const Command COMMANDS[] = {
    {"solve", "INPUT...", N_("find a mate by checks only (詰将棋)"),
     "solve problems/ --time 10 --json", ANYWHERE, .operation = &SOLVE_OPERATION,
     .run = board_solve_run, .repl_example = "solve --length strict"},

    {"helpmate", "INPUT...", N_("find the shortest helpmates (協力詰), and count them"),
     "helpmate problem.kif --max-plies 9", ANYWHERE, .operation = &HELPMATE_OPERATION,
     .run = board_helpmate_run, .repl_example = "helpmate --max-plies 9"},

    {"brinkmate", "INPUT...", N_("find the quickest forced brinkmate (必至)"),
     "brinkmate problem.kif --time 30", ANYWHERE, .operation = &BRINKMATE_OPERATION,
     .run = board_brinkmate_run, .repl_example = "brinkmate --max-plies 3"},

    {"review", "INPUT...", N_("list a game's mates, threatmates and brinkmates, made and missed"),
     "review game.kif --to kifu", ANYWHERE, .operation = &REVIEW_OPERATION,
     .repl_example = "review"},

    {"verify", "PROOF...", N_("check proofs written by `solve --proof`, with no search"),
     "verify proofs/", IN_SHELL, .operation = &VERIFY_OPERATION},

    {"audit", "INPUT...", N_("check that a problem is sound: cooks (余詰) and the rest"),
     "audit problem.kif --idle --time 60", ANYWHERE, .operation = &AUDIT_OPERATION,
     .repl_example = "audit --idle"},

    {"repair", "INPUT...",
     N_("find the smallest changes that mend a cook and keep the main line (修正)"),
     "repair problem.kif --count 3", IN_SHELL, .operation = &REPAIR_OPERATION},

    {"repair", "[N]", N_("list the smallest changes that mend a cook (修正), or make one of them"),
     "repair --count 3", IN_REPL, .operation = &REPAIR_OPERATION, .run = board_repair_run},

    {"dupes", "INPUT...", N_("find problems that occur twice (同一作) or are alike (類似作)"),
     "dupes books/ mine.tsv --similar", IN_SHELL, .operation = &DUPES_OPERATION},

    {"mine", "INPUT...", N_("find the mates in game records, and make problems of them"),
     "mine games/ --plies 3-7 --strip --to kifu", IN_SHELL, .operation = &MINE_OPERATION},

    {"compose", "", N_("make sound problems from nothing"),
     "compose --plies 7 --count 10 --seed 1 --to kifu", IN_SHELL, .operation = &COMPOSE_OPERATION},

    {"moves", "INPUT...", N_("list the legal moves"),
     "moves problem.kif --checks", IN_SHELL, .operation = &MOVES_OPERATION},

    {"moves", "[[to] SQUARE]", N_("list the legal moves: all, from a square, or to one"),
     "moves to 52", IN_REPL, OPTIONS(OPT_CHECKS, OPT_FROM, OPT_TO_SQUARE, OPT_NOTATION, OPT_JSON),
     .operation = &MOVES_OPERATION, .run = board_moves_run},

    {"checks", "[[to] SQUARE]", N_("list the moves that give check (王手)"),
     "checks", IN_REPL, OPTIONS(OPT_FROM, OPT_TO_SQUARE, OPT_NOTATION, OPT_JSON),
     .operation = &MOVES_OPERATION, .run = checks_run},

    {"checkmate", "INPUT...", N_("say whether the side to move is mated (詰み), and if not, why"),
     "checkmate game.kif --ply end", ANYWHERE, .operation = &CHECKMATE_OPERATION,
     .repl_example = "checkmate"},

    {"replay", "INPUT...", N_("show the board after each move: given, recorded, or the solution's"),
     "replay problem.kif --moves '５二銀打 同銀'", IN_SHELL, .operation = &REPLAY_OPERATION},

    {"convert", "INPUT...", N_("write positions and records in another format"),
     "convert game.ki2 --to sfen --ply end", IN_SHELL, .operation = &CONVERT_OPERATION},

    {"perft", "DEPTH INPUT...", N_("count the legal move sequences of a depth"),
     "perft 4 --sfen startpos", ANYWHERE, .operation = &PERFT_OPERATION,
     .repl_example = "perft 3"},

    {"tries", "", N_("list every check, or every defence, with its result"),
     "tries --time 5", IN_REPL, OPTIONS(OPT_LENGTH, OPT_TIME, OPT_NODES, OPT_ATTACKER, OPT_NOTATION),
     .run = tries_run, .compares_lengths = true},
    {"why", "MOVE...", N_("show what refutes a try, or how a defence loses"),
     "why ５二銀打", IN_REPL, OPTIONS(OPT_LENGTH, OPT_TIME, OPT_NODES, OPT_ATTACKER, OPT_NOTATION),
     .run = why_run, .compares_lengths = true},
    {"tree", "", N_("add the variations (変化) or tries (紛れ) to the record"),
     "tree", IN_REPL, OPTIONS(OPT_LENGTH, OPT_TIME, OPT_NODES, OPT_ATTACKER),
     .run = tree_run, .compares_lengths = true},
    {"threat", "", N_("show what the waiting side threatens (詰めろ), and the moves that meet it"),
     "threat", IN_REPL, OPTIONS(OPT_TIME, OPT_NODES, OPT_NOTATION), .run = threat_run},
    {"attackers", "SQUARE [SIDE]", N_("list the pieces that cover a square (利き)"),
     "attackers 52 gote", IN_REPL, .run = attackers_run},
    {"where", "PIECE...", N_("find a kind of piece, on the board and in hand"),
     "where 金", IN_REPL, .run = where_run},
    {"control", "", N_("show how many pieces of each side cover each square"),
     "control", IN_REPL, .run = control_run},
    {"show", "", N_("draw the board"),
     "show --style latin", IN_REPL, OPTIONS(OPT_STYLE, OPT_NOTATION), .run = show_run},
    {"sfen", "", N_("print the position as SFEN"),
     "sfen", IN_REPL, .run = sfen_run},

    {"load", "FILE...", N_("open a problem, a record or a collection"),
     "load problem.kif", IN_REPL, OPTIONS(OPT_TURN, OPT_REST, OPT_PLY, OPT_ENCODING, RULE_OPTIONS),
     .run = load_run, .heading = N_("Files")},
    {"problem", "[N|next|prev]", N_("go to another problem of the collection, by number or id"),
     "problem 12", IN_REPL, .run = problem_run},
    {"problems", "[N]", N_("list the collection"),
     "problems", IN_REPL, .run = problems_run},
    {"save", "[FILE]", N_("write the record, in the format that the name ends with"),
     "save draft.kifu", IN_REPL, OPTIONS(OPT_TO, OPT_NAMA, OPT_FORCE), .run = save_run},
    {"recover", "", N_("open the edits that earlier sessions left unsaved"),
     "recover", IN_REPL, .run = recover_run},

    {"new", "[GAME] [empty]", N_("set up a game's start position, or its empty board"),
     "new minishogi empty", IN_REPL, .run = new_run, .heading = N_("Editing")},
    {"clear", "", N_("empty the board, for a new problem"),
     "clear", IN_REPL, .run = clear_run},
    {"put", "PIECE...", N_("put pieces down, each a side, a square and a name"),
     "put ▽51玉 ▲53歩", IN_REPL, .run = put_run},
    {"remove", "SQUARE...", N_("take pieces off"),
     "remove 53", IN_REPL, .run = remove_run},
    {"hand", "[SIDE] [PIECE...]", N_("set a hand, or change it by +PIECE or -PIECE"),
     "hand sente 金 歩2", IN_REPL, .run = hand_run},
    {"turn", "[sente|gote]", N_("set the side to move"),
     "turn gote", IN_REPL, .run = turn_run},
    {"rest", "", N_("give the defender every unused piece (残り全部)"),
     "rest", IN_REPL, .run = rest_run},
    {"mirror", "", N_("exchange left and right"),
     "mirror", IN_REPL, .run = mirror_run},
    {"swap", "", N_("turn the board round and exchange the sides"),
     "swap", IN_REPL, .run = swap_run},
    {"header", "[NAME] [TEXT...]", N_("list the headers, or set or remove one"),
     "header title 頭金", IN_REPL, .run = header_run, .takes_text = true},
    {"comment", "TEXT...", N_("add a comment here; - removes the comment"),
     N_("comment the key move"), IN_REPL, .run = comment_run, .takes_text = true},
    {"undo", "[N]", N_("take back a move, an edit, a load or some stepping"),
     "undo", IN_REPL, .run = undo_run},
    {"redo", "[N]", N_("do it again"),
     "redo", IN_REPL, .run = redo_run},

    {"next", "[N]", N_("step forward; so does Enter"),
     "next 2", IN_REPL, .run = next_run, .heading = N_("Playback")},
    {"back", "[N]", N_("step back"),
     "back", IN_REPL, .run = back_run},
    {"first", "", N_("go to the start"),
     "first", IN_REPL, .run = first_run},
    {"last", "", N_("go to the end of the line"),
     "last", IN_REPL, .run = last_run},
    {"goto", "N", N_("go to a ply of the line"),
     "goto 3", IN_REPL, .run = goto_run},
    {"autoplay", "[SECONDS]", N_("play the line by itself, until a key is pressed"),
     "autoplay 0.5", IN_REPL, .run = autoplay_run},
    {"line", "", N_("list the moves of the line"),
     "line", IN_REPL, OPTIONS(OPT_NOTATION), .run = line_run},
    {"var", "[N]", N_("list the variations that begin here, or enter one"),
     "var 2", IN_REPL, .run = var_run},
    {"out", "", N_("leave the variation, to where it branched off"),
     "out", IN_REPL, .run = out_run},
    {"mainline", "", N_("make this line the main line"),
     "mainline", IN_REPL, .run = mainline_run},
    {"cut", "", N_("delete the last move and all that follows it"),
     "cut", IN_REPL, .run = cut_run},

    {"practice", "[FILE|GAME] [PLIES]", N_("solve problems yourself while the program defends"),
     "practice minishogi 5", IN_SHELL, OPTIONS(REPL_OPTIONS), .run = practice_run,
     .compares_lengths = true},
    {"practice", "[FILE|GAME] [PLIES]", N_("solve problems yourself while the program defends"),
     "practice minishogi 5", IN_REPL, .run = practice_run, .heading = N_("Practice")},
    {"hint", "", N_("give a hint; each one tells more"),
     "hint", IN_REPL, .run = hint_run},
    {"stop", "", N_("end the practice or the game"),
     "stop", IN_REPL, .run = stop_run},

    {"play", "[GAME|FILE]", N_("play a game against the computer"),
     "play minishogi --level 4", IN_SHELL,
     OPTIONS(PLAY_OPTIONS, OPT_STYLE, OPT_NOTATION, OPT_MEMORY, OPT_SFEN, OPT_TURN, OPT_REST,
             OPT_ENCODING, RULE_OPTIONS),
     .run = play_run},
    {"play", "[GAME|FILE]", N_("play against the computer: from the board, a game's start or a file"),
     "play minishogi --level 4", IN_REPL, OPTIONS(PLAY_OPTIONS), .run = play_run,
     .heading = N_("Games")},
    {"eval", "INPUT...", N_("say who stands better in a game, and the best move"),
     "eval game.kif --ply 40 --time 5", ANYWHERE, .operation = &EVAL_OPERATION,
     .repl_example = "eval --time 5"},
    {"resign", "", N_("give up the game (投了)"),
     "resign", IN_REPL, .run = resign_run},
    {"declare", "", N_("claim the game with an entered king (入玉宣言)"),
     "declare", IN_REPL, .run = declare_run},

    {"set", "[SETTING] [VALUE]", N_("list the settings, or change one"),
     "set style latin", IN_REPL, .run = set_run, .takes_text = true, .heading = N_("The session")},
    {"quit", "", N_("leave; so does Ctrl-D"),
     "quit", IN_REPL, OPTIONS(OPT_FORCE), .run = quit_run},

    {"repl", "[FILE...]", N_("work on a position by hand; the same as plain `tsume`"),
     "repl problem.kif --style latin", IN_SHELL,
     OPTIONS(REPL_OPTIONS, OPT_SFEN, OPT_TURN, OPT_REST, OPT_PLY, OPT_MIRROR, OPT_SWAP_COLOURS,
             OPT_ENCODING),
     .run = repl_run},

    {"bench", "[POSITIONS]", N_("time a fixed workload, and count its nodes"),
     "bench", IN_SHELL, OPTIONS(OPT_JSON), .run = bench_run},

    {"games", "", N_("list the games and their rules"),
     "games", ANYWHERE, .operation = &GAMES_OPERATION},

    {"usi", "", N_("be a USI engine"),
     "usi", IN_SHELL, OPTIONS(OPT_MEMORY, OPT_THREADS, OPT_LEVEL, OPT_SEED, RULE_OPTIONS),
     .run = usi_run, .handles_signals = true},

    {"version", "", N_("print the version"),
     "version", ANYWHERE, .run = version_run},

    {"help", "[COMMAND]", N_("list the commands, or describe one"),
     "help solve", ANYWHERE, .run = help_run},

    {0},
};
// clang-format on
