#include "search/naive.h"

#include "base/key_index.h"
#include "rules/movegen.h"

#include <stdlib.h>

enum { TOO_LONG = 10000, BLOCKS_IN_A_ROW = 8 };

typedef struct {
    int limit, length;
} Memo;

typedef struct {
    Color attacker;
    int blocks; // how many futile ones may follow each other; 0 to count strictly
    int effort;
    KeyIndex index;
    Memo *memos;
} Naive;

static int plain_moves(const Position *pos, Color attacker, Move *moves) {
    int kept = 0;
    for (int i = 0, count = legal_moves(pos, moves); i < count; i++) {
        const Position after = position_after(pos, moves[i]);
        if (pos->turn != attacker || position_in_check(&after))
            moves[kept++] = moves[i];
    }
    return kept;
}

static bool is_block(const Position *pos, Move reply) {
    return !pos->board[move_to(reply)] && piece_kind(position_mover(pos, reply)) != KING;
}

static int length_of(Naive *naive, const Position *pos, int limit, int blocks);

static int quickest_attack(Naive *naive, const Position *pos, int limit) {
    Move checks[MAX_MOVES];
    const int count = plain_moves(pos, naive->attacker, checks);
    for (int plies = 1; plies <= limit; plies += 2)
        for (int i = 0; i < count; i++) {
            const Position after = position_after(pos, checks[i]);
            if (length_of(naive, &after, plies - 1, naive->blocks) != TOO_LONG)
                return plies;
        }
    return TOO_LONG;
}

static bool is_futile(Naive *naive, const Position *pos, Move block, int plies, int blocks) {
    const Position blocked = position_after(pos, block);
    const Hand piece = hand_of(kind_unpromoted(piece_kind(blocked.board[move_to(block)])));
    Move checks[MAX_MOVES];
    for (int i = plain_moves(&blocked, naive->attacker, checks); i-- > 0;) {
        if (move_to(checks[i]) != move_to(block))
            continue;
        Position taken = position_after(&blocked, checks[i]);
        taken.hand[naive->attacker] -= piece;
        taken.hand[pos->turn] += piece;
        if (length_of(naive, &taken, plies, blocks - 1) != TOO_LONG)
            return true;
    }
    return false;
}

// Starts from the longest reply that is no block. While some longer block is not futile beside the
// length so far, the length rises to that of the next block.
static int longest_defence(Naive *naive, const Position *pos, int limit, int blocks) {
    Move replies[MAX_MOVES];
    int16_t lasts[MAX_MOVES];
    const int count = legal_moves(pos, replies);
    int length = position_ended_by_try(pos) ? TOO_LONG : 0;
    for (int i = 0; i < count && length <= limit; i++) {
        const Position after = position_after(pos, replies[i]);
        lasts[i] = (int16_t)(1 + length_of(naive, &after, limit - 1, naive->blocks));
        if (blocks == 0 || !is_block(pos, replies[i]))
            length = MAX(length, lasts[i]);
    }
    while (length <= limit) {
        int next = TOO_LONG;
        bool stands = true;
        for (int i = 0; i < count; i++)
            if (lasts[i] > length) {
                next = MIN(next, lasts[i]);
                stands = stands && is_futile(naive, pos, replies[i], length, blocks);
            }
        if (stands)
            return length;
        length = next;
    }
    return TOO_LONG;
}

static int length_of(Naive *naive, const Position *pos, int limit, int blocks) {
    if (limit < (pos->turn == naive->attacker) || naive->effort <= 0)
        return TOO_LONG;
    const uint64_t key = position_key(pos) ^ mix64(blocks);
    int32_t item = key_index_first(&naive->index, key);
    if (item == NO_ITEM) {
        item = key_index_add(&naive->index, key);
        naive->memos[item] = (Memo){-1, TOO_LONG};
    }
    if (naive->memos[item].length == TOO_LONG && naive->memos[item].limit < limit) {
        naive->effort--;
        const int length = pos->turn == naive->attacker
                               ? quickest_attack(naive, pos, limit)
                               : longest_defence(naive, pos, limit, blocks);
        naive->memos[item] = (Memo){limit, length};
    }
    return naive->memos[item].length <= limit ? naive->memos[item].length : TOO_LONG;
}

int naive_length(const Sample *sample, LengthRule rule, int limit, int effort) {
    Naive naive = {sample->attacker, rule == LENGTH_BOOK ? BLOCKS_IN_A_ROW : 0, effort,
                   .memos = malloc(effort * sizeof(Memo))};
    int length = TOO_LONG;
    for (int plies = 0; plies <= limit && length == TOO_LONG; plies++)
        length = length_of(&naive, &sample->pos, plies, naive.blocks);
    key_index_free(&naive.index);
    free(naive.memos);
    return naive.effort <= 0 ? NAIVE_GAVE_UP : length == TOO_LONG ? NAIVE_NO_MATE : length;
}

// Every position that checks and replies can reach, in the order found.
typedef struct {
    Position pos;
    int first_link, link_count;
    int length;
} Place;

typedef struct {
    Place *places;
    int *links;
    KeyIndex index;
} Graph;

enum { LINKS_A_PLACE = 16 };

static int place_of(Graph *graph, const Position *pos) {
    int32_t item = key_index_first(&graph->index, position_key(pos));
    if (item == NO_ITEM) {
        item = key_index_add(&graph->index, position_key(pos));
        graph->places[item] = (Place){*pos, .length = TOO_LONG};
    }
    return item;
}

static bool list_places(Graph *graph, const Sample *sample, int effort) {
    int links = 0;
    for (int item = place_of(graph, &sample->pos); item < graph->index.count; item++) {
        Place *place = &graph->places[item];
        Move moves[MAX_MOVES];
        place->first_link = links;
        place->link_count = plain_moves(&place->pos, sample->attacker, moves);
        if (graph->index.count + place->link_count > effort ||
            links + place->link_count > LINKS_A_PLACE * effort)
            return false;
        for (int i = 0; i < place->link_count; i++) {
            const Position after = position_after(&place->pos, moves[i]);
            graph->links[links++] = place_of(graph, &after);
        }
    }
    return true;
}

// Round by round, gives a length to each place all of whose moves have one, or, if `chooser` is to
// move there, any. With no chooser that leaves just the places from which play can be endless.
static int settle_places(Graph *graph, const Color *chooser) {
    for (int item = 0; item < graph->index.count; item++)
        graph->places[item].length = TOO_LONG;
    for (int round = 0, settled = 1; settled > 0; round++) {
        settled = 0;
        for (Place *place = graph->places; place < graph->places + graph->index.count; place++) {
            int known = 0;
            for (int i = 0; i < place->link_count; i++)
                known += graph->places[graph->links[place->first_link + i]].length < round;
            const bool falls = chooser && place->pos.turn == *chooser
                                   ? known > 0
                                   : known == place->link_count &&
                                         !(chooser && position_ended_by_try(&place->pos));
            if (falls && place->length == TOO_LONG) {
                place->length = round;
                settled++;
            }
        }
    }
    return graph->places[0].length;
}

int exhaustive_length(const Sample *sample, int effort, bool *endless) {
    Graph graph = {malloc(effort * sizeof(Place)), malloc(LINKS_A_PLACE * sizeof(int) * effort),
                   .index = {0}};
    int length = NAIVE_GAVE_UP;
    if (list_places(&graph, sample, effort)) {
        *endless = settle_places(&graph, NULL) == TOO_LONG;
        length = settle_places(&graph, &sample->attacker);
    }
    key_index_free(&graph.index);
    free(graph.places);
    free(graph.links);
    return length == TOO_LONG ? NAIVE_NO_MATE : length;
}

bool line_holds(const Sample *sample, LengthRule rule, const Solution *solution) {
    Position pos = sample->pos;
    Move moves[MAX_MOVES];
    for (int ply = 0; ply < solution->plies; ply++) {
        int index = plain_moves(&pos, sample->attacker, moves) - 1;
        while (index >= 0 && moves[index] != solution->line[ply])
            index--;
        if (index < 0)
            return false;
        position_play(&pos, moves[index]);
    }
    const Sample end = {pos, sample->attacker};
    return pos.turn != sample->attacker && pos.hand[sample->attacker] == solution->spare &&
           solution->plies <= solution->longest && naive_length(&end, rule, 0, 20000) == 0;
}
