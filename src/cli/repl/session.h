// The state of a REPL. A command gets it as `context->session`, adds to `context->out`, and changes
// the board only through the functions here, so that one `undo` takes back all that a line did.
#pragma once

#include "analysis/repair/repair.h"
#include "cli/commands/command.h"
#include "cli/repl/journal.h"
#include "report/tries/practice.h"
#include "terminal/editor.h"

#include <sys/stat.h>

// An activity that answers the user's moves, such as practice or a game. It ends at `stop`, at an
// edit, and when another record takes the board. Any hook may be NULL.
typedef struct {
    const char *name; // for the prompt
    bool is_quiz;     // the record's own moves and comments are kept out of sight
    // In place of session_play(), for a legal move that the user has typed. It shows what it wants
    // seen. Any status but STATUS_OK drops the further moves of that line.
    Status (*on_move)(Session *session, Move move);
    Status (*on_hint)(Session *session);
    Status (*on_enter)(Session *session); // an empty line, which in a mode does not step
    // `problem` has opened another problem, which ended the mode: begins it again.
    Status (*on_problem)(Session *session);
    // The mode is ending: frees `mode_state`.
    void (*on_end)(Session *session);
} Mode;

struct Session {
    Context context; // its solver, and so the table, lasts from command to command
    Editor *editor;
    bool interactive, colored;

    Document document;
    Journal journal;
    Position pos;   // at the cursor
    Color attacker; // there, unless --attacker says otherwise
    Move *path;     // the moves from the start to the cursor
    size_t path_capacity;

    const Mode *mode; // NULL while there is none
    void *mode_state;
    long mode_serial; // of the document that the mode began on

    Options launch_options, settings;  // the second is the first with what `set` has changed
    char *setting_texts[OPTION_COUNT]; // NULL where nothing is set

    const char *line;          // that is being run
    const char *argument_text; // the same after the command's name
    bool line_is_journaled;
    Buffer held_line; // read ahead, and to be run next
    bool holds_line;
    bool failed;     // some line has
    bool has_orders; // some line was a command or a move, not a position
    bool output_failed, quitting;
    long serials, pasted_problems;
    struct {
        long serial;
        char *path;
        Format format;
        struct stat state;
        long whole_serial; // of the last record that was saved with nothing dropped
        char *whole_path;
    } saved; // the last `save`
    HintCount hints;
    Repair *repair; // the last that `repair` listed, or NULL
};

static inline const RecordNode *session_node(const Session *session) {
    return &session->document.record.nodes[session->document.cursor.node];
}

// The move that led to the board, or NO_MOVE.
static inline Move session_last_move(const Session *session) {
    const RecordNode *node = session_node(session);
    return node->ply > 0 ? node->move : session->document.record.last_move;
}

// All of these that return bool are false, with the context's `error` set, on failure.

// May moves be made on the board? Not while an edit has left the waiting side in check.
bool session_check_legal(Session *session);

// The board as a problem, after the same check.
bool session_problem(Session *session, Problem *problem);

// board_search_begin() on that problem.
bool session_begin_search(Session *session, BoardSearch *search, double patience);

// Runs the current command's operation on the board.
Status session_run_operation(Session *session);

// Call before changing the record. Only a line's first call does anything.
bool session_begin_change(Session *session, ChangeKind kind);

// Call after changing the record or the cursor: finds `pos`, `attacker` and `path` again.
bool session_refresh(Session *session);

// Puts a copy of the record on the board, at its start. `collection` may be NULL.
bool session_replace(Session *session, const Record *record, Collection *collection, int index);
bool session_replace_position(Session *session, const Position *pos);

// Plays a legal move, which goes into the record as a variation if another follows there.
bool session_play(Session *session, Move move);

// Moves the cursor, by CHANGE_STEPS or CHANGE_JUMP.
bool session_go(Session *session, NodeId node, ChangeKind kind);

void session_enter_mode(Session *session, const Mode *mode, void *state);
void session_leave_mode(Session *session);

// The next line of input; the context's output is written first.
LineStatus session_read(Session *session, const char *prompt, char **line);

// Keeps a line that was read too soon for the next session_read().
void session_hold_line(Session *session, const char *line);

typedef enum { REPLY_YES, REPLY_NO, REPLY_NONE } Reply;

// Asks a person. REPLY_NONE in a script, and for any other answer.
Reply session_ask(Session *session, const char *question);

void session_free(Session *session);
