#include "analysis/similar/corpus.h"

#include "base/buffer.h"
#include "rules/movegen.h"

#include <stdlib.h>

bool corpus_put(Corpus *corpus, int32_t number, const Position *pos, Color attacker,
                const Move *line, int plies) {
    const size_t moves = corpus->move_count + (size_t)plies;
    // One move more, so that even an empty line has an address.
    if (!ARRAY_RESERVE(corpus->entries, corpus->capacity, number + 1) ||
        !ARRAY_RESERVE(corpus->moves, corpus->move_capacity, moves + 1) ||
        !ARRAY_RESERVE(corpus->movers, corpus->mover_capacity, moves))
        return false;
    while (corpus->count <= number)
        corpus->entries[corpus->count++].pos.rules = NULL;
    const size_t first = corpus->move_count;
    Position now = *pos;
    for (int i = 0; i < plies; i++) {
        corpus->moves[first + i] = line[i];
        corpus->movers[first + i] = position_mover(&now, line[i]);
        position_play(&now, line[i]);
    }
    corpus->move_count = moves;
    corpus->entries[number] =
        (CorpusEntry){*pos, first, plies, attacker, now.king[opponent(attacker)]};
    return true;
}

void corpus_free(Corpus *corpus) {
    free(corpus->entries);
    free(corpus->moves);
    free(corpus->movers);
    *corpus = (Corpus){0};
}
