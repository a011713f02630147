#include "analysis/brinkmate/graph.h"

#include "base/buffer.h"
#include "base/random.h"

#include <stdlib.h>
#include <string.h>

enum { NODE_OVERHEAD = 56 }; // its share of the index, and of the allocator's own

BrinkNode *graph_node(BrinkGraph *graph, const Position *pos, Color attacker, int role) {
    const uint64_t key = pos->board_key ^ mix64((uint64_t)role);
    for (int32_t id = key_index_first(&graph->boards, key); id != NO_ITEM;
         id = key_index_next(&graph->boards, id))
        if (graph->nodes[id]->hand == pos->hand[attacker])
            return graph->nodes[id];
    const int32_t id = graph->boards.count;
    BrinkNode *node = malloc(sizeof *node);
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers
    if (!node || !ARRAY_RESERVE(graph->nodes, graph->node_capacity, id + 1) ||
        key_index_add(&graph->boards, key) == NO_ITEM) {
        free(node);
        return NULL;
    }
    *node = (BrinkNode){pos->hand[attacker],
                        .id = id,
                        .win = NO_ITEM,
                        .assumption = NO_ITEM,
                        .refuted = NOT_REFUTED,
                        .numbered_plies = NOT_REFUTED,
                        .strict_win = NO_ITEM,
                        .book_plies = ANY_PLIES,
                        .book_refuted = NOT_REFUTED,
                        .judged_plies = NOT_REFUTED,
                        .role = (uint16_t)role};
    graph->nodes[id] = node;
    graph_recall(graph, node);
    return node;
}

void graph_offer_win(const BrinkGraph *graph, BrinkNode *node, int32_t id) {
    const Win *win = &graph->wins[id];
    const Win *own = node->win == NO_ITEM ? NULL : &graph->wins[node->win];
    if (!own || win->plies < own->plies || (win->plies == own->plies && win->strict < own->strict))
        node->win = id;
    if (node->strict_win == NO_ITEM || win->strict < graph->wins[node->strict_win].strict)
        node->strict_win = id;
}

void graph_recall(const BrinkGraph *graph, BrinkNode *node) {
    for (int32_t id = key_index_first(&graph->boards, graph->boards.keys[node->id]); id != NO_ITEM;
         id = key_index_next(&graph->boards, id)) {
        const BrinkNode *other = graph->nodes[id];
        if (other->win != NO_ITEM && hand_covers(node->hand, graph->wins[other->win].hand))
            graph_offer_win(graph, node, other->win);
        if (hand_covers(other->hand, node->hand) && other->refuted > node->refuted)
            node->refuted = other->refuted;
    }
}

bool graph_add_win(BrinkGraph *graph, BrinkNode *node, Win win, const WinLink *links) {
    if (!ARRAY_RESERVE(graph->wins, graph->win_capacity, graph->win_count + 1) ||
        !ARRAY_RESERVE(graph->links, graph->link_capacity, graph->link_count + win.link_count))
        return false;
    win.first_link = graph->link_count;
    for (int i = 0; i < win.link_count; i++)
        graph->links[graph->link_count++] = links[i];
    graph->wins[graph->win_count] = win;
    graph_offer_win(graph, node, (int32_t)graph->win_count++);
    return true;
}

bool graph_set_edges(BrinkGraph *graph, BrinkNode *node, const BrinkEdge *edges, int count) {
    node->edges = malloc((size_t)(count + 1) * sizeof *edges);
    if (!node->edges)
        return false;
    memcpy(node->edges, edges, (size_t)count * sizeof *edges);
    node->edge_count = (uint16_t)count;
    node->is_expanded = true;
    graph->edge_bytes += (size_t)count * sizeof *edges;
    return true;
}

void graph_drop_edges(BrinkGraph *graph, BrinkNode *node) {
    graph->edge_bytes -= node->edge_count * sizeof *node->edges;
    free(node->edges);
    node->edges = NULL;
    node->edge_count = 0;
    node->is_expanded = false;
}

size_t graph_bytes(const BrinkGraph *graph) {
    return (size_t)graph->boards.count * (sizeof(BrinkNode) + NODE_OVERHEAD) + graph->edge_bytes +
           graph->win_capacity * sizeof(Win) + graph->link_capacity * sizeof(WinLink);
}

void graph_free(BrinkGraph *graph) {
    for (int32_t id = 0; id < graph->boards.count; id++) {
        free(graph->nodes[id]->edges);
        free(graph->nodes[id]);
    }
    free(graph->nodes);
    free(graph->wins);
    free(graph->links);
    key_index_free(&graph->boards);
    *graph = (BrinkGraph){0};
}
