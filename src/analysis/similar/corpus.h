// Problems with their answers, kept for comparing.
#pragma once

#include "rules/position.h"

typedef struct {
    Position pos; // with no `rules` in a place that was never filled
    size_t first_move;
    int plies; // 0 if no answer is known
    Color attacker;
    Square mated_on;
} CorpusEntry;

// Starts as {0}.
typedef struct {
    CorpusEntry *entries;
    size_t capacity;
    int32_t count;
    Move *moves;   // the lines, one after another
    Piece *movers; // the piece that makes each
    size_t move_count, move_capacity, mover_capacity;
} Corpus;

// Places may be filled in any order. The position has the defender's king, and the line is legal.
// False if memory is short.
bool corpus_put(Corpus *corpus, int32_t number, const Position *pos, Color attacker,
                const Move *line, int plies);
void corpus_free(Corpus *corpus);

static inline const Move *corpus_line(const Corpus *corpus, const CorpusEntry *entry) {
    return corpus->moves + entry->first_move;
}
