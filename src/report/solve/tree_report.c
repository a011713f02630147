#include "report/solve/tree_report.h"

#include "format/text/json.h"
#include "report/length_text.h"
#include "report/terms.h"
#include "rules/movegen.h"
#include "rules/sfen.h"

#include <stdlib.h>

// Runs twice, first to number the lines, as one may refer to a later one.
typedef struct {
    const Tree *tree;
    Move previous;
    Notation notation;
    Buffer *out;
    int *line_of; // by node
    int lines;
} TreePrinter;

static MoveText node_text(const Tree *tree, NodeId node, const Position *before, Move previous,
                          Notation notation) {
    const RecordNode *nodes = tree->record.nodes;
    const NodeId parent = nodes[node].parent;
    return move_text(before, nodes[node].move, parent == ROOT_NODE ? previous : nodes[parent].move,
                     notation);
}

static void add_marks(const TreePrinter *printer, NodeId node) {
    const TreeNote *note = &printer->tree->notes[node];
    if (note->futile > 0)
        buffer_printf(printer->out, _(" (%d futile)"), note->futile);
    if (note->cut)
        buffer_add(printer->out, _(" (cut)"));
    if (note->same_as != NO_NODE)
        buffer_printf(printer->out, " = [%d] %d.", printer->line_of[note->same_as],
                      printer->tree->record.nodes[note->same_as].ply);
}

static void add_line(TreePrinter *printer, NodeId node, Position pos, int depth) {
    const Tree *tree = printer->tree;
    const RecordNode *nodes = tree->record.nodes;
    const bool is_alternative = printer->lines > 0 && pos.turn == tree->attacker;
    buffer_printf(printer->out, "%*s[%d]%s", 2 * depth, "", ++printer->lines,
                  is_alternative && tree->verdict == VERDICT_MATE ? C_("another mate", " or") : "");
    for (; node != NO_NODE && nodes[node].move != NO_MOVE; node = nodes[node].child) {
        printer->line_of[node] = printer->lines;
        buffer_printf(printer->out, " %d.%s", nodes[node].ply,
                      node_text(tree, node, &pos, printer->previous, printer->notation).text);
        position_play(&pos, nodes[node].move);
        add_marks(printer, node);
    }
    if (node != NO_NODE)
        buffer_add(printer->out, nodes[node].ending == ENDING_MATE
                                     ? C_("end of a line", " mate")
                                     : C_("end of a line", " escapes"));
    buffer_add_char(printer->out, '\n');
}

// The line that starts at `first`, then the variations on its later moves.
static void add_branch(TreePrinter *printer, NodeId first, Position pos, int depth) {
    const Record *record = &printer->tree->record;
    add_line(printer, first, pos, depth);
    for (NodeId node = first; node != NO_NODE; node = record_next(record, node)) {
        NodeId other = node == first ? NO_NODE : record->nodes[node].sibling;
        for (; other != NO_NODE; other = record->nodes[other].sibling)
            add_branch(printer, other, pos, depth + 1);
        position_play(&pos, record->nodes[node].move);
    }
}

static void add_branches(TreePrinter *printer) {
    const Record *record = &printer->tree->record;
    printer->lines = 0;
    NodeId node = record_next(record, ROOT_NODE);
    for (; node != NO_NODE; node = record->nodes[node].sibling)
        add_branch(printer, node, record->start, 0);
}

static void add_heading(const Tree *tree, Buffer *out) {
    const int count = tree->move_count;
    buffer_printf(out,
                  tree->verdict == VERDICT_MATE
                      ? n_("Variations (変化): %d move", "Variations (変化): %d moves", count)
                      : n_("Tries (紛れ): %d move", "Tries (紛れ): %d moves", count),
                  count);
    if (tree->notes[ROOT_NODE].futile > 0)
        buffer_printf(out, _("; %d futile blocks at the start"), tree->notes[ROOT_NODE].futile);
    if (tree->cut_count > 0)
        buffer_add(
            out,
            tree->notes[ROOT_NODE].cut
                ? _("; not whole, as moves may be missing at the start and wherever it says (cut)")
                : _("; not whole, as moves may be missing wherever it says (cut)"));
    buffer_add_char(out, '\n');
}

void tree_add_text(const Tree *tree, Move previous, Notation notation, Buffer *out) {
    Buffer draft = {0};
    TreePrinter printer = {tree, previous, notation, &draft,
                           .line_of = calloc(tree->record.node_count, sizeof(int))};
    out->failed |= !printer.line_of;
    if (printer.line_of && tree->verdict != VERDICT_UNKNOWN) {
        add_branches(&printer);
        printer.out = out;
        add_heading(tree, out);
        add_branches(&printer);
    }
    buffer_free(&draft);
    free(printer.line_of);
}

static void open_json_node(const Tree *tree, NodeId node, Buffer *out) {
    const TreeNote *note = &tree->notes[node];
    const RecordNode *nodes = tree->record.nodes;
    json_open(out, node == ROOT_NODE ? "tree" : NULL, '{');
    json_add_integer(out, "node", node);
    if (node == ROOT_NODE)
        json_add_bool(out, "whole", tree->cut_count == 0);
    else
        json_add_string(out, "move", usi_move(tree->record.start.rules, nodes[node].move).text);
    if (note->plies != NO_MATE_AHEAD)
        json_add_integer(out, "plies", note->plies);
    if (note->futile > 0)
        json_add_integer(out, "futile", note->futile);
    if (note->cut)
        json_add_bool(out, "cut", true);
    if (note->same_as != NO_NODE)
        json_add_integer(out, "same_as", note->same_as);
    json_open(out, "next", '[');
}

void tree_add_json(const Tree *tree, Buffer *out) {
    const RecordNode *nodes = tree->record.nodes;
    for (NodeId node = ROOT_NODE; node != NO_NODE;) {
        open_json_node(tree, node, out);
        NodeId next = record_next(&tree->record, node);
        for (; next == NO_NODE && node != NO_NODE; node = nodes[node].parent) {
            json_close(out, ']');
            json_close(out, '}');
            next = nodes[node].sibling;
        }
        node = next;
    }
}

// Into an empty buffer, the main line's moves after `from`, up to and including `to` or to its end.
static void add_moves(const Tree *tree, NodeId from, NodeId to, Move previous, Notation notation,
                      Buffer *out) {
    Position pos = record_position_at(&tree->record, from);
    for (NodeId node = from; node != to && (node = record_next(&tree->record, node)) != NO_NODE;) {
        buffer_printf(out, "%s%s", out->length ? " " : "",
                      node_text(tree, node, &pos, previous, notation).text);
        position_play(&pos, tree->record.nodes[node].move);
    }
}

// The defence that refutes the try, if the defender is to move there.
static NodeId refutation_of(const Tree *tree) {
    const bool defends = record_position_at(&tree->record, tree->top).turn != tree->attacker;
    return tree->verdict == VERDICT_NOMATE && defends ? record_next(&tree->record, tree->top)
                                                      : NO_NODE;
}

static int length_with_try(const Tree *tree) {
    return tree->record.nodes[tree->top].ply + tree->notes[tree->top].plies;
}

void try_add_text(const Tree *tree, Move previous, Notation notation, Buffer *out) {
    Buffer tried = {0}, reply = {0};
    add_moves(tree, ROOT_NODE, tree->top, previous, notation, &tried);
    const NodeId refutation = refutation_of(tree);
    if (tree->verdict == VERDICT_MATE || refutation != NO_NODE)
        add_moves(tree, tree->top, refutation, previous, notation, &reply);
    const char *moves = buffer_text(&tried);
    if (tree->verdict == VERDICT_MATE) {
        const LengthText length =
            length_text(record_length(&tree->record), length_with_try(tree), tree->shortest);
        if (reply.length > 0)
            buffer_printf(out, _("Try %s: mate in %s in all, by %s\n"), moves, length.text,
                          reply.data);
        else
            buffer_printf(out, _("Try %s: mate in %s in all\n"), moves, length.text);
    } else if (tree->verdict == VERDICT_UNKNOWN) {
        buffer_printf(out, _("Try %s: unknown\n"), moves);
    } else if (reply.length > 0) {
        buffer_printf(out,
                      tree->within ? _("Try %s: no mate within the limit, refuted by %s\n")
                                   : _("Try %s: no mate, refuted by %s\n"),
                      moves, reply.data);
    } else {
        buffer_printf(
            out, tree->within ? _("Try %s: no mate within the limit\n") : _("Try %s: no mate\n"),
            moves);
    }
    out->failed |= tried.failed || reply.failed;
    buffer_free(&tried);
    buffer_free(&reply);
}

static void add_json_moves(const Tree *tree, const char *key, NodeId from, NodeId to, Buffer *out) {
    const Record *record = &tree->record;
    json_open(out, key, '[');
    for (NodeId node = from; node != to && (node = record_next(record, node)) != NO_NODE;)
        json_add_string(out, NULL, usi_move(record->start.rules, record->nodes[node].move).text);
    json_close(out, ']');
}

void try_add_json(const Tree *tree, Buffer *out) {
    const NodeId refutation = refutation_of(tree);
    json_open(out, "try", '{');
    add_json_moves(tree, "moves", ROOT_NODE, tree->top, out);
    json_add_string(out, "verdict", verdict_name(tree->verdict));
    if (tree->verdict == VERDICT_MATE) {
        json_add_integer(out, "longest", length_with_try(tree));
        json_add_bool(out, "shortest", tree->shortest);
        add_json_moves(tree, "line", tree->top, NO_NODE, out);
    }
    if (tree->within)
        json_add_bool(out, "bounded", true);
    if (refutation != NO_NODE)
        json_add_string(
            out, "refutation",
            usi_move(tree->record.start.rules, tree->record.nodes[refutation].move).text);
    json_close(out, '}');
}
