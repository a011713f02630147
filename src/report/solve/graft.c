#include "report/solve/graft.h"

#include "format/notation/notation.h"

#include <stdlib.h>
#include <string.h>

// Names the node by the variation that it is in, as a viewer shows it.
static void add_whereabouts(const Record *record, NodeId node, int first_ply, Buffer *out) {
    const RecordNode *nodes = record->nodes;
    NodeId fork = node;
    while (fork != ROOT_NODE && nodes[nodes[fork].parent].child == fork)
        fork = nodes[fork].parent;
    const Numeral ply = numeral(first_ply + nodes[node].ply);
    if (fork == ROOT_NODE) {
        buffer_printf(out, _("同一局面 (transposes): ply %s of the main line"), ply.text);
        return;
    }
    const NodeId parent = nodes[fork].parent;
    const Position before = record_position_at(record, parent);
    buffer_printf(out, _("同一局面 (transposes): ply %s of the variation with %s at ply %s"),
                  ply.text,
                  move_text(&before, nodes[fork].move, nodes[parent].move, NOTATION_JAPANESE).text,
                  numeral(first_ply + nodes[fork].ply).text);
}

static void add_comment_once(Record *record, NodeId node, const char *text) {
    if (!strstr(record_text(record, record->nodes[node].comment), text))
        record_add_comment(record, node, text);
}

static void add_comments(const Tree *tree, NodeId node, Record *record, NodeId copy) {
    const TreeNote *note = &tree->notes[node];
    Buffer text = {0};
    if (note->same_as != NO_NODE)
        add_whereabouts(&tree->record, note->same_as,
                        record->nodes[copy].ply - tree->record.nodes[node].ply, &text);
    else if (note->futile > 0)
        buffer_printf(&text, _("無駄合 (futile blocks) left out: %d"), note->futile);
    add_comment_once(record, copy, buffer_text(&text));
    if (note->cut)
        add_comment_once(record, copy, _("変化省略 (variations from here were cut)"));
    record->failed |= text.failed;
    buffer_free(&text);
}

void tree_graft(const Tree *tree, Record *record, NodeId node) {
    NodeId *copies = calloc(tree->record.node_count, sizeof *copies);
    record->failed |= !copies;
    for (NodeId id = ROOT_NODE; copies && id < tree->record.node_count && !record->failed; id++) {
        const RecordNode *source = &tree->record.nodes[id];
        if (id == ROOT_NODE)
            copies[id] = node;
        else if (source->move != NO_MOVE)
            copies[id] = record_add_move(record, copies[source->parent], source->move);
        else
            copies[id] = record_add_ending(record, copies[source->parent], source->ending);
        if (copies[id] != NO_NODE)
            add_comments(tree, id, record, copies[id]);
    }
    free(copies);
}
