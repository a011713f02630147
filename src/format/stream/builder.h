// What every parser does with what it finds: chooses the game, completes and checks the start
// position, and grows the tree of moves. Functions that return false have set `error`.
#pragma once

#include "format/notation/pattern.h"
#include "format/read_options.h"

typedef struct {
    Position pos; // after the node's move
    NodeId node;
} BuildStep;

// Starts as {.options}, and serves one record after another.
typedef struct {
    ReadOptions options;
    Record *record;
    Error *error;
    long line;             // being read, for errors
    const Game *game;      // as the record names it, or NULL
    RuleSettings settings; // as the record states them
    bool started;          // the start position is set
    bool in_variation;     // the main line is complete
    BuildStep *steps;      // the line being read, by ply
    int ply;               // of its last node
    int deepest;           // steps beyond `ply` are those of the latest line that was so long
    bool has_illegal;      // an illegal move has been met: only a foul may follow
    Error illegal;
    bool is_tolerated;
    Error tolerated; // what is wrong with the start
    size_t step_capacity;
} Builder;

bool builder_begin(Builder *builder, Record *record, long line, Error *error);
void builder_free(Builder *builder);

// Keeps a header unless it is empty. ゲーム (or game) is not kept: it names the game.
bool builder_header(Builder *builder, const char *key, const char *value);

// For a key that is known not to name the game.
bool builder_plain_header(Builder *builder, const char *key, const char *value);

// The rules for a board of that size, or with 0 files for a record that shows no board.
const Rules *builder_rules(Builder *builder, int files, int ranks);

// What a source says, or leaves unsaid, about its start position.
typedef struct {
    bool turn_unsaid;
    bool hand_unsaid[2];
    bool hand_blank[2];  // it has a line with nothing after the label
    bool takes_rest[2];  // 残り全部
    bool names_handicap; // so missing pieces may be out of the game
} StartFacts;

// `pos` needs only its pieces, hands and turn.
bool builder_start(Builder *builder, const Position *pos, StartFacts facts);

// After position_validate() has refused `pos`: is it let pass, for playback?
bool builder_tolerates(Builder *builder, const Position *pos);

// For a position that has been validated and of which nothing is unsaid.
bool builder_start_valid(Builder *builder, const Position *pos);

static inline const Position *builder_position(const Builder *builder) {
    return &builder->steps[builder->ply].pos;
}

// The node that a comment or a time belongs to.
static inline RecordNode *builder_node(const Builder *builder) {
    return &builder->record->nodes[builder->started ? builder->steps[builder->ply].node : 0];
}

// `error` must say why unless the move is legal. A file that names neither 成 nor 不成 means 不成.
// An illegal move is an error unless a foul is the next thing to be added.
bool builder_move(Builder *builder, const ParsedMove *parsed);

// The same, for formats that give both squares; `text` is the move as written, or NULL to name its
// ply.
bool builder_pattern(Builder *builder, const MovePattern *pattern, Color color, const char *text);

bool builder_ending(Builder *builder, Ending ending);
// In place of any earlier note of its kind.
void builder_note(Builder *builder, NoteKind kind, const char *text);

void builder_comment(Builder *builder, const char *text);
void builder_time(Builder *builder, int64_t milliseconds);

// What is added next is an alternative to that ply of the latest line that has one.
bool builder_branch(Builder *builder, int ply);

// Finds the stated length and the notes for the user.
bool builder_finish(Builder *builder);

// After a failure: finishes the record all the same, if an illegal move in the main line was the
// cause and the options keep bad lines.
bool builder_keep_bad_line(Builder *builder);
