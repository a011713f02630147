#include "play/onerow.h"

#include "base/buffer.h"
#include "play/game_history.h"
#include "play/score.h"
#include "rules/movegen.h"
#include "rules/setup.h"

#include <stdlib.h>

// A position seen from the side to move: each king on a cell or absent, then the two pawns and the
// two knights, each pair unordered. Each of those is ours or theirs, on a cell or in hand.
enum {
    CELLS = 12,
    PLACES = CELLS + 1,
    MISSING = 2 * PLACES, // a piece that is not in the game
    PAIRS = (MISSING + 1) * (MISSING + 2) / 2,
    CODES = PLACES * PLACES * PAIRS * PAIRS,
};
enum { KINGS = 0, PAWN_PAIR = 2, KNIGHT_PAIR = 4, PIECES = 6 };

// Each piece's place, plus PLACES if it is the waiting side's; the mover's king comes first.
typedef struct {
    uint8_t at[PIECES];
} Layout;

typedef uint32_t Index;

struct OnerowTable {
    const Rules *rules;
    Index *index_of; // by code; 0 if not reached. Pages never touched cost nothing.
    uint8_t *ends;   // by index: 0 for a draw, else 1 plus the plies to the end; odd plies win
    size_t count;    // of indices, the unused 0 included
};

typedef struct {
    Layout layout;
    uint8_t open_moves; // that are not yet known to lose
} Vertex;

// The moves, first by where they start, and then by where they lead.
typedef struct {
    Vertex *vertices;
    Index *targets, *sources, *first_source;
    size_t vertex_capacity, edge_count, edge_capacity;
} Graph;

static uint32_t pair_code(const uint8_t *pair) {
    const uint32_t high = MAX(pair[0], pair[1]);
    return high * (high + 1) / 2 + MIN(pair[0], pair[1]);
}

static uint32_t layout_code(const Layout *layout) {
    const uint32_t kings = layout->at[KINGS] * PLACES + layout->at[KINGS + 1] - PLACES;
    return (kings * PAIRS + pair_code(layout->at + PAWN_PAIR)) * PAIRS +
           pair_code(layout->at + KNIGHT_PAIR);
}

static Kind kind_in_slot(int slot) {
    static const Kind KINDS[] = {KING, PAWN, KNIGHT};
    return KINDS[slot / 2];
}

static void layout_add(Layout *layout, Kind kind, int place) {
    uint8_t *pair = layout->at + (kind == PAWN ? PAWN_PAIR : KNIGHT_PAIR);
    pair[pair[0] != MISSING] = (uint8_t)place;
}

static Layout layout_of(const Position *given) {
    const Position pos = given->turn == SENTE ? *given : position_colors_swapped(given);
    Layout layout = {{0, 0, MISSING, MISSING, MISSING, MISSING}};
    for (Color color = SENTE; color <= GOTE; color++) {
        const int base = (int)color * PLACES;
        layout.at[KINGS + color] = (uint8_t)(base + MIN(pos.king[color], CELLS));
        FOR_EACH_SQUARE (cell, pos.side[color] & ~pos.group[KING_MOVERS])
            layout_add(&layout, piece_kind(pos.board[cell]), base + cell);
        for (Kind kind = PAWN; kind <= KNIGHT; kind++)
            for (int i = hand_count(pos.hand[color], kind); i > 0; i--)
                layout_add(&layout, kind, base + CELLS);
    }
    return layout;
}

static Position layout_position(const Rules *rules, const Layout *layout) {
    Position pos = position_empty(rules);
    for (int slot = 0; slot < PIECES; slot++) {
        const int place = layout->at[slot];
        const Color color = place < PLACES ? SENTE : GOTE;
        if (place != MISSING && place % PLACES != CELLS)
            position_put(&pos, place % PLACES, piece_of(color, kind_in_slot(slot)));
        else if (place != MISSING && slot >= PAWN_PAIR)
            pos.hand[color] += hand_of(kind_in_slot(slot));
    }
    position_refresh(&pos);
    return pos;
}

// The same place as the other side sees it.
static uint8_t place_turned(int place) {
    static const uint8_t TURNED[MISSING + 1] = {24, 23, 22, 21, 20, 19, 18, 17, 16,
                                                15, 14, 13, 25, 11, 10, 9,  8,  7,
                                                6,  5,  4,  3,  2,  1,  0,  12, MISSING};
    return TURNED[place];
}

static Layout layout_after(Layout layout, Move move) {
    if (move_is_drop(move)) {
        uint8_t *pair = layout.at + (move_dropped(move) == PAWN ? PAWN_PAIR : KNIGHT_PAIR);
        pair[pair[0] != CELLS] = (uint8_t)move_to(move);
    } else if (move != MOVE_PASS) {
        for (int slot = 0; slot < PIECES; slot++) {
            const int place = layout.at[slot];
            const int if_it_stays = place == PLACES + move_to(move) ? CELLS : place;
            layout.at[slot] = (uint8_t)(place == move_from(move) ? move_to(move) : if_it_stays);
        }
    }
    Layout turned;
    for (int slot = 0; slot < PIECES; slot++)
        turned.at[slot ^ 1] = place_turned(layout.at[slot]);
    return turned;
}

// Room for it must have been reserved.
static Index vertex_for(OnerowTable *table, Graph *graph, const Layout *layout) {
    Index *index = &table->index_of[layout_code(layout)];
    if (*index == 0) {
        *index = (Index)table->count++;
        graph->vertices[*index] = (Vertex){*layout, 0};
    }
    return *index;
}

static bool graph_explore(OnerowTable *table, Graph *graph, const Layout *root) {
    if (!ARRAY_RESERVE(graph->vertices, graph->vertex_capacity, 2))
        return false;
    vertex_for(table, graph, root);
    for (size_t index = 1; index < table->count; index++) {
        const Layout layout = graph->vertices[index].layout;
        const Position pos = layout_position(table->rules, &layout);
        Move moves[MAX_MOVES];
        const int count = playable_moves(&pos, moves);
        if (!ARRAY_RESERVE(graph->vertices, graph->vertex_capacity, table->count + count) ||
            !ARRAY_RESERVE(graph->targets, graph->edge_capacity, graph->edge_count + count))
            return false;
        graph->vertices[index].open_moves = (uint8_t)count;
        for (int i = 0; i < count; i++) {
            const Layout after = layout_after(layout, moves[i]);
            graph->targets[graph->edge_count++] = vertex_for(table, graph, &after);
        }
    }
    return true;
}

// A counting sort of the moves by their targets.
static bool graph_reverse(Graph *graph, size_t count) {
    graph->sources = calloc(graph->edge_count + 1, sizeof(Index));
    graph->first_source = calloc(count + 1, sizeof(Index));
    if (!graph->sources || !graph->first_source)
        return false;
    for (size_t edge = 0; edge < graph->edge_count; edge++)
        graph->first_source[graph->targets[edge]]++;
    for (size_t index = 1; index <= count; index++)
        graph->first_source[index] += graph->first_source[index - 1];
    for (size_t index = 1, edge = 0; edge < graph->edge_count; index++)
        for (int i = 0; i < graph->vertices[index].open_moves; i++)
            graph->sources[--graph->first_source[graph->targets[edge++]]] = (Index)index;
    return true;
}

// Positions are settled in order of distance, so a win is the quickest and a loss the slowest.
static void graph_settle(OnerowTable *table, Graph *graph, Index *queue) {
    size_t settled = 0;
    for (Index index = 1; index < table->count; index++)
        if (graph->vertices[index].open_moves == 0) {
            table->ends[index] = 1;
            queue[settled++] = index;
        }
    for (size_t next = 0; next < settled; next++) {
        const Index index = queue[next];
        const bool is_lost = table->ends[index] % 2 == 1;
        for (Index i = graph->first_source[index]; i < graph->first_source[index + 1]; i++) {
            const Index source = graph->sources[i];
            if (!table->ends[source] && (is_lost || --graph->vertices[source].open_moves == 0)) {
                table->ends[source] = (uint8_t)(table->ends[index] + 1);
                queue[settled++] = source;
            }
        }
    }
}

static bool table_fill(OnerowTable *table, Graph *graph, const Layout *root) {
    table->index_of = calloc(CODES, sizeof(Index));
    if (!table->index_of || !graph_explore(table, graph, root) ||
        !graph_reverse(graph, table->count))
        return false;
    table->ends = calloc(table->count, 1);
    if (!table->ends || !ARRAY_RESERVE(graph->targets, graph->edge_capacity, table->count))
        return false;
    graph_settle(table, graph, graph->targets);
    return true;
}

bool onerow_is_solvable(const Position *pos) {
    return pos->rules->game.id == GAME_ONEROW &&
           hand_covers(pos->rules->full_set, position_material(pos));
}

OnerowTable *onerow_solve(const Position *root) {
    OnerowTable *table = malloc(sizeof *table);
    if (!table)
        return NULL;
    *table = (OnerowTable){.rules = root->rules, .count = 1};
    Graph graph = {0};
    const Layout layout = layout_of(root);
    const bool filled = table_fill(table, &graph, &layout);
    free(graph.vertices);
    free(graph.targets);
    free(graph.sources);
    free(graph.first_source);
    if (filled)
        return table;
    onerow_free(table);
    return NULL;
}

void onerow_free(OnerowTable *table) {
    if (!table)
        return;
    free(table->index_of);
    free(table->ends);
    free(table);
}

static int score_of_end(int end) {
    if (end == 0)
        return 0;
    return end % 2 == 0 ? score_win_in(end - 1) : -score_win_in(end - 1);
}

bool onerow_probe(const OnerowTable *table, const Position *pos, int *score) {
    if (!table || pos->rules != table->rules || !onerow_is_solvable(pos))
        return false;
    const Layout layout = layout_of(pos);
    const Index index = table->index_of[layout_code(&layout)];
    *score = score_of_end(table->ends[index]);
    return index != 0;
}

static int score_of_move(const OnerowTable *table, const Position *pos, Move move) {
    const Layout after = layout_after(
        layout_of(pos), pos->turn == SENTE ? move : move_colors_swapped(pos->rules, move));
    return -score_of_end(table->ends[table->index_of[layout_code(&after)]]);
}

static int percent_of_losing_moves(const OnerowTable *table, const Position *pos) {
    Move moves[MAX_MOVES];
    const int count = playable_moves(pos, moves);
    int losing = 0;
    for (int i = 0; i < count; i++)
        losing += score_of_move(table, pos, moves[i]) < 0;
    return 100 * losing / MAX(count, 1);
}

Move onerow_best_move(const OnerowTable *table, const Position *pos, Random *random) {
    enum { VARIETY = 30 };
    Move moves[MAX_MOVES];
    Move best = NO_MOVE;
    int best_merit = -SCORE_INFINITE;
    for (int i = playable_moves(pos, moves) - 1; i >= 0; i--) {
        const Position after = position_after(pos, moves[i]);
        int merit = score_of_move(table, pos, moves[i]);
        if (merit == 0)
            merit = percent_of_losing_moves(table, &after) + random_below(random, VARIETY);
        if (merit > best_merit) {
            best_merit = merit;
            best = moves[i];
        }
    }
    return best;
}
