// A record (棋譜): a start position, headers, and a tree of moves. Every format is read into one
// and written from one. Nothing here recurses, so a line may be thousands of plies long.
#pragma once

#include "base/buffer.h"
#include "rules/position.h"

// How a line ends. "The mover" is the side to move there.
typedef enum {
    ENDING_NONE,
    ENDING_INTERRUPTED,  // 中断
    ENDING_RESIGNED,     // 投了
    ENDING_IMPASSE,      // 持将棋
    ENDING_REPETITION,   // 千日手
    ENDING_MATE,         // 詰み
    ENDING_NO_MATE,      // 不詰
    ENDING_TIME_UP,      // 切れ負け
    ENDING_FOUL_WIN,     // 反則勝ち: the mover wins
    ENDING_FOUL_LOSS,    // 反則負け: the mover loses
    ENDING_DECLARED,     // 入玉勝ち
    ENDING_DEFAULT_WIN,  // 不戦勝
    ENDING_DEFAULT_LOSS, // 不戦敗
    ENDING_SEALED,       // 封じ手
    ENDING_DRAW,         // 引き分け
    ENDING_MOVE_LIMIT,   // 最大手数
    ENDING_TRY,          // トライ: the other side has won by a try
    ENDING_COUNT
} Ending;

typedef int32_t NodeId;
enum { NO_NODE = -1, ROOT_NODE = 0, NO_TIME = -1 };

// A string that a record holds: see record_text(). 0 is the empty string.
typedef uint32_t TextId;

// A legal move, an ending (a leaf, with NO_MOVE), or the root. The first child goes on with the
// line, and its siblings are the variations (変化).
typedef struct {
    NodeId parent, child, sibling;
    int32_t ply;          // 0 at the root
    int32_t milliseconds; // spent on the move, or NO_TIME
    TextId comment;       // lines joined by \n
    TextId bookmark;
    Move move;
    uint8_t ending;
} RecordNode;

typedef struct {
    TextId key, value;
} RecordHeader;

// Headers go by their KIF names.
#define HEADER_ID "作品番号"
#define HEADER_TITLE "作品名"
#define HEADER_AUTHOR "作者"
#define HEADER_LENGTH "手数"
#define HEADER_DIFFICULTY "難易度"
#define HEADER_SENTE "先手"
#define HEADER_GOTE "後手"

// Starts a line of the comment at the end of a main line, which says what is in doubt about the
// mate's length. Its Japanese words end at " (".
#define LENGTH_NOTE "手数注記："

// What a reader wants the user to know. A record has at most one note of each kind.
typedef enum {
    NOTE_IRREGULAR,
    NOTE_UNUSED_PIECES,
    NOTE_ILLEGAL_MOVE,
    NOTE_DOUBTFUL_HEADER,
    NOTE_PROSE,
    NOTE_PARTIAL_BOARD,
    NOTE_COUNT
} NoteKind;

enum { STATED_NOTHING = -1, STATED_NO_MATE = -2 };

// Starts as {0}, and is usable after record_reset(). A failed allocation sets `failed`; additions
// then do nothing, so a builder checks once, at its end.
typedef struct {
    Position start;
    Move last_move;           // the one that led to the start, if that is known
    int move_number;          // of the first move, as in SFEN
    int stated_plies;         // the mate's length as the source gives it, or a STATED_ value
    long line;                // where it begins in its source; 0 if it has none
    TextId notes[NOTE_COUNT]; // 0 where there is none
    RecordHeader *headers;
    RecordNode *nodes;
    int header_count, node_count;
    size_t header_capacity, node_capacity;
    Buffer texts;
    TextId open_comment; // the newest text, if that is a comment
    bool failed;
} Record;

// Leaves only the root, and keeps the memory. False if there is none to be had.
bool record_reset(Record *record, const Position *start);

// `copy` is {0} or a record, whose memory is reused.
bool record_copy(Record *copy, const Record *record);
void record_free(Record *record);

// Valid until text is next added to the record.
static inline const char *record_text(const Record *record, TextId text) {
    return text ? record->texts.data + text : "";
}

// Wherever text is given to a record it is copied, and must not be that record's own.
TextId record_add_text(Record *record, const char *text, size_t length);

// The first value of that header, or "".
const char *record_header(const Record *record, const char *key);

// "add" keeps earlier headers of that name; "set" replaces the first.
void record_add_header(Record *record, const char *key, const char *value);
void record_set_header(Record *record, const char *key, const char *value);
void record_set_number(Record *record, const char *key, int number);
void record_remove_header(Record *record, const char *key);

// Both are "" if there is none. A table's `id` column and KIF's 作品番号 are the same thing.
const char *record_id(const Record *record);
const char *record_title(const Record *record);

// The child with that move, or NO_NODE.
NodeId record_find_move(const Record *record, NodeId parent, Move move);

// These return the child that holds the move or ending, adding it last if there is none: the first
// one added is the main line. On failure, or under NO_NODE, they return NO_NODE.
NodeId record_add_move(Record *record, NodeId parent, Move move);
NodeId record_add_ending(Record *record, NodeId parent, Ending ending);

// Adds the moves one under another, and returns the last node.
NodeId record_add_line(Record *record, NodeId parent, const Move *moves, int count);

// Always adds a child, as a file may give one move twice. It holds `move` or else `ending`.
NodeId record_add_node(Record *record, NodeId parent, Move move, Ending ending);

// Adds a line to the node's comment. Does nothing to NO_NODE.
void record_add_comment(Record *record, NodeId node, const char *text);

// Forgets everything that follows the node. Other nodes keep their ids.
void record_truncate(Record *record, NodeId node);

// Makes the node its parent's first child, so that the line goes on with it.
void record_move_first(Record *record, NodeId node);

// Forgets the node, which is not the root, and everything that follows it.
void record_remove(Record *record, NodeId node);

// The next node of the line if it is a move, else NO_NODE.
static inline NodeId record_next(const Record *record, NodeId node) {
    const NodeId child = record->nodes[node].child;
    return child != NO_NODE && record->nodes[child].move != NO_MOVE ? child : NO_NODE;
}

// The main line's node at `ply`, or its last move if it is shorter.
NodeId record_main_node(const Record *record, int ply);

// The main line: its number of moves, its ending, and up to `room` of its moves (returns how many).
int record_length(const Record *record);
Ending record_ending(const Record *record);
int record_main_line(const Record *record, Move *moves, int room);

// The position after the node's move, found by playing from the start.
Position record_position_at(const Record *record, NodeId node);

// Keeps the headers and makes the position at `node` the start, with no moves.
void record_keep_position(Record *record, NodeId node);

// The start and every move, as position_mirrored() and position_colors_swapped() have it. The
// players' names follow their pieces; comments stay as they are.
void record_mirror(Record *record);
void record_swap_colors(Record *record);
