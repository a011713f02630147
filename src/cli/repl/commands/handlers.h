// The REPL's own handlers, for the table of commands.
#pragma once

#include "cli/commands/command.h"

// load.c
Status load_run(Context *context);
Status problem_run(Context *context);
Status problems_run(Context *context);

// save.c, rescue.c
Status save_run(Context *context);
Status recover_run(Context *context);
Status quit_run(Context *context);

// edit.c, put.c
Status new_run(Context *context);
Status clear_run(Context *context);
Status put_run(Context *context);
Status remove_run(Context *context);
Status hand_run(Context *context);
Status turn_run(Context *context);
Status rest_run(Context *context);
Status mirror_run(Context *context);
Status swap_run(Context *context);

// annotate.c
Status header_run(Context *context);
Status comment_run(Context *context);
Status mainline_run(Context *context);
Status cut_run(Context *context);

// view.c, questions.c
Status show_run(Context *context);
Status sfen_run(Context *context);
Status board_moves_run(Context *context);
Status checks_run(Context *context);
Status attackers_run(Context *context);
Status where_run(Context *context);
Status control_run(Context *context);

// answer.c, practice.c
Status board_solve_run(Context *context);
Status board_helpmate_run(Context *context);
Status board_brinkmate_run(Context *context);
Status threat_run(Context *context);
Status tree_run(Context *context);
Status tries_run(Context *context);
Status why_run(Context *context);
Status hint_run(Context *context);
Status practice_run(Context *context);

// repair.c
Status board_repair_run(Context *context);

// playback.c
Status next_run(Context *context);
Status back_run(Context *context);
Status first_run(Context *context);
Status last_run(Context *context);
Status goto_run(Context *context);
Status autoplay_run(Context *context);
Status line_run(Context *context);
Status var_run(Context *context);
Status out_run(Context *context);
Status undo_run(Context *context);
Status redo_run(Context *context);
Status stop_run(Context *context);

// play.c, game.c
Status play_run(Context *context);
Status resign_run(Context *context);
Status declare_run(Context *context);

// settings.c
Status set_run(Context *context);
