#include "format/sheet/layout.h"

#include "format/notation/pattern.h"
#include "format/text/text.h"
#include "rules/movegen.h"
#include "rules/setup.h"

#include <limits.h>
#include <stdlib.h>

// A move that has others beside it.
typedef struct {
    NodeId node;
    Mark mark;
    SheetSection section; // of the line that it is in
} Fork;

typedef struct {
    SheetLayout *layout;
    Printer *printer;
    const Record *record;
    Color attacker;
    Fork *forks;
    int fork_count;
    size_t fork_capacity;
    int marks_used[2];
    bool failed;
} Typesetter;

const char *section_name(SheetSection section) {
    static const char *const NAMES[] = {"作意", "変化", "紛れ", "別手順", "備考"};
    return NAMES[section];
}

// Stored sheets have these words, and are read by them.
const char *section_english(SheetSection section) {
    static const char *const GLOSSES[] = {
        "Main line", "Other defences (まで7手: mate at ply 7; 駒余り: a piece is left over)",
        "Tries (逃れ: no mate; 打歩詰: the pawn drop that would mate is illegal)",
        "Other attacks (余詰: a cook)", "Remarks"};
    return GLOSSES[section];
}

const char *section_gloss(SheetSection section) {
    return language_in_use() == LANGUAGE_ENGLISH ? section_english(section) : "";
}

// Takes the text over.
static void add_paragraph(Typesetter *setter, SheetSection section, Mark mark, Buffer text) {
    SheetLayout *layout = setter->layout;
    setter->failed |=
        text.failed || !ARRAY_RESERVE(layout->paragraphs, layout->capacity, layout->count + 1);
    if (setter->failed)
        buffer_free(&text);
    else
        layout->paragraphs[layout->count++] = (Paragraph){section, mark, text};
}

static NodeId line_end(const Record *record, NodeId node) {
    while (record->nodes[node].child != NO_NODE)
        node = record->nodes[node].child;
    return node;
}

static void add_move(const Typesetter *setter, const Position *pos, NodeId node, Buffer *out) {
    const RecordNode *nodes = setter->record->nodes;
    const Move move = nodes[node].move;
    buffer_add(out, move_text_magazine(pos, move, nodes[nodes[node].parent].move,
                                       setter->printer->options.nama)
                        .text);
    if (move != MOVE_PASS && move_is_drop(move) && pos->turn != setter->attacker &&
        position_in_check(pos))
        buffer_add(out, "合");
}

static void add_mark(Typesetter *setter, const Position *pos, NodeId node, SheetSection section,
                     Buffer *out) {
    const RecordNode *nodes = setter->record->nodes;
    NodeId other = nodes[node].sibling;
    while (other != NO_NODE && nodes[other].move == NO_MOVE)
        other = nodes[other].sibling;
    if (other == NO_NODE)
        return;
    const bool attacks = pos->turn == setter->attacker;
    const int place = ++setter->marks_used[attacks];
    const Mark mark = mark_of(MIN(place, MAX_MARKS), attacks);
    setter->failed |= !ARRAY_RESERVE(setter->forks, setter->fork_capacity, setter->fork_count + 1);
    if (!setter->failed)
        setter->forks[setter->fork_count++] = (Fork){node, mark, section};
    buffer_printf(out, SHEET_MARK "%s" SHEET_MARK, mark_text(mark).text);
}

// Adds the line that follows `node`, and plays it on `pos`.
static void add_moves(Typesetter *setter, Position *pos, NodeId node, SheetSection section,
                      Buffer *out) {
    const Record *record = setter->record;
    for (const char *comma = ""; (node = record_next(record, node)) != NO_NODE;
         comma = "、" SHEET_BREAK) {
        buffer_add(out, comma);
        add_mark(setter, pos, node, section, out);
        add_move(setter, pos, node, out);
        position_play(pos, record->nodes[node].move);
    }
}

static void add_main_line(Typesetter *setter) {
    const Record *record = setter->record;
    Position pos = record->start;
    Buffer text = {0};
    add_moves(setter, &pos, ROOT_NODE, SECTION_MAIN_LINE, &text);
    const Ending ending = record_ending(record);
    if (ending == ENDING_MATE)
        buffer_printf(&text, "まで%d手詰", record_length(record));
    else if (ending != ENDING_NONE)
        buffer_printf(&text, "まで%d手で%s", record_length(record), ending_text(ending));
    if (text.length > 0 || text.failed)
        add_paragraph(setter, SECTION_MAIN_LINE, NO_MARK, text);
}

static void add_comments(const Record *record, NodeId node, Buffer *out) {
    bool has_any = false;
    for (; node != NO_NODE; node = record->nodes[node].child) {
        const char *comment = record_text(record, record->nodes[node].comment);
        if (!*comment)
            continue;
        buffer_add(out, has_any ? " " : SHEET_COMMENT "（");
        text_add_one_line(out, comment, strlen(comment));
        has_any = true;
    }
    buffer_add(out, has_any ? "）" : "");
}

// All that a note says after its first move, which is `node`'s.
static Buffer sequel_of(Typesetter *setter, Position pos, NodeId node, SheetSection section) {
    const Record *record = setter->record;
    const RecordNode *end = &record->nodes[line_end(record, node)];
    Buffer text = {0};
    position_play(&pos, record->nodes[node].move);
    buffer_add(&text, record_next(record, node) == NO_NODE ? "" : "は");
    add_moves(setter, &pos, node, section, &text);
    if (end->ending == ENDING_MATE)
        buffer_printf(&text, "まで%d手%s", end->ply - 1,
                      pos.turn != setter->attacker && pos.hand[setter->attacker] ? "駒余り" : "");
    else if (end->ending == ENDING_NO_MATE)
        buffer_add(&text, pos.turn == setter->attacker && position_has_pawn_drop_mate(&pos)
                              ? "で打歩詰"
                              : "で逃れ");
    else
        buffer_add(&text, "以下");
    if (end->ending != ENDING_NONE && end->ending != ENDING_MATE && end->ending != ENDING_NO_MATE)
        setter->printer->dropped |= DROPPED_ENDING;
    add_comments(record, node, &text);
    setter->failed |= text.failed;
    return text;
}

// One of the moves beside a fork's.
typedef struct {
    NodeId node;
    Move move;
    SheetSection section;
    Buffer sequel;
    int group; // the first of those with the same sequel
    int order; // of its group's note
} Branch;

// How a group names its drops on the square, if they are all that no earlier line has: "合" if they
// are all there are, else "他合". Otherwise NULL.
static const char *word_for_blocks(const Position *pos, Move own, const Branch *branches, int count,
                                   const Branch *branch) {
    if (branch->move == MOVE_PASS || !move_is_drop(branch->move) || !position_in_check(pos))
        return NULL;
    int in_group = 0, earlier = 0;
    for (Kind kind = PAWN; kind <= GOLD; kind++) {
        const Move drop = move_drop(kind, move_to(branch->move));
        if (!move_is_legal(pos, drop))
            continue;
        int order = drop == own ? -1 : INT_MAX;
        for (int i = 0; i < count; i++)
            order = branches[i].move == drop ? MIN(order, branches[i].order) : order;
        if (order > branch->order)
            return NULL;
        in_group += order == branch->order;
        earlier += order < branch->order;
    }
    return in_group < 2 ? NULL : earlier > 0 ? "他合" : "合";
}

static void add_group(Typesetter *setter, const Fork *fork, const Position *pos,
                      const Branch *branches, int count, int group) {
    const Move own = setter->record->nodes[fork->node].move;
    Buffer text = {0};
    Bitboard named = 0;
    for (const Branch *branch = branches + group; branch < branches + count; branch++) {
        if (branch->group != group)
            continue;
        const char *blocks = word_for_blocks(pos, own, branches, count, branch);
        if (blocks && bitboard_has(named, move_to(branch->move)))
            continue;
        buffer_add(&text, text.length > 0 ? "・" SHEET_BREAK : "");
        if (blocks) {
            named |= bitboard_of(move_to(branch->move));
            buffer_printf(&text, "%s%s",
                          square_text_magazine(pos->rules, move_to(branch->move)).text, blocks);
        } else {
            add_move(setter, pos, branch->node, &text);
        }
    }
    buffer_add(&text, buffer_text(&branches[group].sequel));
    add_paragraph(setter, branches[group].section, fork->mark, text);
}

static SheetSection section_of(const Typesetter *setter, const Fork *fork, Color mover,
                               NodeId node) {
    const Record *record = setter->record;
    if (fork->section != SECTION_MAIN_LINE)
        return fork->section;
    if (mover != setter->attacker)
        return SECTION_VARIATIONS;
    return record->nodes[line_end(record, node)].ending == ENDING_NO_MATE ? SECTION_TRIES
                                                                          : SECTION_OTHER_LINES;
}

// A crowd of moves comes after the others, where it can be 他合.
static void order_groups(Branch *branches, int count) {
    enum { CROWD = 4 };
    for (int i = 0; i < count; i++) {
        int size = 0;
        for (int j = 0; j < count; j++)
            size += branches[j].group == branches[i].group;
        branches[i].order = branches[i].group + (size >= CROWD ? count : 0);
    }
}

// Moves that are answered alike share a note.
static void add_notes(Typesetter *setter, Fork fork) {
    const RecordNode *nodes = setter->record->nodes;
    const Position pos = record_position_at(setter->record, nodes[fork.node].parent);
    Branch *branches = NULL;
    size_t capacity = 0;
    int count = 0;
    for (NodeId node = nodes[fork.node].sibling; node != NO_NODE; node = nodes[node].sibling) {
        setter->failed |= !ARRAY_RESERVE(branches, capacity, count + 1);
        if (setter->failed || nodes[node].move == NO_MOVE)
            continue;
        const SheetSection section = section_of(setter, &fork, pos.turn, node);
        Branch branch = {node, nodes[node].move, section, sequel_of(setter, pos, node, section), 0};
        while (branch.group < count && strcmp(buffer_text(&branches[branch.group].sequel),
                                              buffer_text(&branch.sequel)) != 0)
            branch.group++;
        branches[count++] = branch;
    }
    order_groups(branches, count);
    for (int order = 0; order < 2 * count; order++)
        if (branches[order % count].order == order)
            add_group(setter, &fork, &pos, branches, count, order % count);
    for (int i = 0; i < count; i++)
        buffer_free(&branches[i].sequel);
    free(branches);
}

// The main line's comments, a paragraph a line.
static void add_remarks(Typesetter *setter) {
    const Record *record = setter->record;
    for (NodeId id = ROOT_NODE; id != NO_NODE; id = record->nodes[id].child) {
        const RecordNode *node = &record->nodes[id];
        const int ply = node->ply - (node->ending != ENDING_NONE);
        for (const char *line = record_text(record, node->comment); *line;) {
            const size_t length = strcspn(line, "\r\n");
            Buffer text = {0};
            buffer_add(&text, SHEET_COMMENT);
            if (ply > 0)
                buffer_printf(&text, "%d手目：", ply);
            text_add_one_line(&text, line, length);
            add_paragraph(setter, SECTION_REMARKS, NO_MARK, text);
            line += length + strspn(line + length, "\r\n");
        }
    }
}

// An ending cannot bear a mark, nor head a note.
static bool has_ending_beside_move(const Record *record) {
    for (NodeId id = ROOT_NODE + 1; id < record->node_count; id++) {
        const RecordNode *node = &record->nodes[id];
        if (node->sibling != NO_NODE && (node->ending || record->nodes[node->sibling].ending))
            return true;
    }
    return false;
}

static Color attacker_of(const Record *record) {
    if (record_ending(record) != ENDING_MATE)
        return position_default_attacker(&record->start);
    return record_length(record) % 2 ? record->start.turn : opponent(record->start.turn);
}

bool sheet_lay_out(SheetLayout *layout, Printer *printer) {
    Typesetter setter = {layout, printer, printer->record, attacker_of(printer->record)};
    add_main_line(&setter);
    for (int i = 0; i < setter.fork_count && !setter.failed; i++)
        add_notes(&setter, setter.forks[i]);
    add_remarks(&setter);
    free(setter.forks);
    printer->dropped |= has_ending_beside_move(printer->record) ? DROPPED_VARIATIONS : 0;
    if (MAX(setter.marks_used[0], setter.marks_used[1]) > MAX_MARKS)
        return error_set(printer->error, "a sheet has letters for only %d variations", MAX_MARKS);
    return !setter.failed || error_out_of_memory(printer->error);
}

void sheet_layout_free(SheetLayout *layout) {
    for (int i = 0; i < layout->count; i++)
        buffer_free(&layout->paragraphs[i].text);
    free(layout->paragraphs);
    *layout = (SheetLayout){0};
}
