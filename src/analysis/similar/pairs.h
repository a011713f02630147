// Finding the alike problems of a corpus, in time that grows with its size and not with its square.
#pragma once

#include "analysis/similar/resemblance.h"

#include <stdatomic.h>

enum { USUAL_MATCHES = 3, MAX_MATCHES = 20 };

typedef struct {
    Pairing pairing;
    int rank; // higher for the more alike; 0 in a place that is free
} SimilarPair;

typedef struct {
    SimilarPair *list; // the most alike first
    size_t count;
    long problems; // that are like an earlier one
} SimilarPairs;

// Pairs each problem with up to `matches` earlier ones, and an exact repeat only with its first.
// Once `stop` is set it ends with what it has. False if memory is short. The caller frees `list`.
bool similar_pairs_find(SimilarPairs *pairs, const Corpus *corpus, int matches,
                        const atomic_bool *stop);
