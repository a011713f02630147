// Only problems that share a key are compared. The index holds each diagram as it stands, and the
// diagrams that a problem passes through, whole or less a piece, are looked up in it.

#include "analysis/similar/pairs.h"

#include "analysis/compose/problem_set.h"
#include "analysis/similar/keys.h"
#include "base/buffer.h"
#include "rules/movegen.h"

#include <stdlib.h>

// Of the problems that share a key, only so many of the latest are compared.
enum { MOST_FOR_A_KEY = 24 };
_Static_assert((int)MOST_FOR_A_KEY >= MAX_MATCHES, "one key must be able to fill a list");

typedef struct {
    KeyIndex index;
    int32_t *problems; // by item
    size_t capacity;
} ProblemIndex;

typedef struct {
    const Corpus *corpus;
    int matches;
    SimilarPair *best; // `matches` places for each problem, the most alike first
    ProblemSet distinct;
    ProblemIndex diagrams; // an item for each of `distinct`
    ProblemIndex closings;
    int32_t *closed_with; // 1 + the last problem whose closing moves led to this one
} Matcher;

static bool index_add(ProblemIndex *index, uint64_t key, int32_t problem) {
    const int32_t item = index->index.count;
    if (!ARRAY_RESERVE(index->problems, index->capacity, item + 1))
        return false;
    index->problems[item] = problem;
    return key_index_add(&index->index, key) != NO_ITEM;
}

// `problems` has room for MOST_FOR_A_KEY. Returns how many there are.
static int index_find(const ProblemIndex *index, uint64_t key, int32_t *problems) {
    int count = 0;
    for (int32_t item = key_index_first(&index->index, key);
         item != NO_ITEM && count < MOST_FOR_A_KEY; item = key_index_next(&index->index, item))
        problems[count++] = index->problems[item];
    return count;
}

static void index_free(ProblemIndex *index) {
    key_index_free(&index->index);
    free(index->problems);
}

static int rank_of(const Resemblance *found) {
    const int by_kind = found->likeness * (ALIKE_NOT + 1) + (int)(ALIKE_NOT - found->kind);
    return by_kind << 16 | found->closing_plies;
}

static int compare_pairs(const void *first, const void *second) {
    const SimilarPair *a = first, *b = second;
    if (a->rank != b->rank)
        return b->rank - a->rank;
    return a->pairing.problem != b->pairing.problem ? a->pairing.problem - b->pairing.problem
                                                    : a->pairing.first - b->pairing.first;
}

// Compares `problem`, after `lead` plies, with `other`.
static void offer(Matcher *matcher, int32_t problem, int32_t other, int lead) {
    const CorpusEntry *entries = matcher->corpus->entries;
    if (problem == other ||
        entries[problem].pos.rules->game.id != entries[other].pos.rules->game.id)
        return;
    SimilarPair pair = {problem > other ? (Pairing){problem, other, lead}
                                        : (Pairing){other, problem, -lead}};
    Resemblance found;
    resemblance_find(&found, matcher->corpus, pair.pairing);
    if (found.kind == ALIKE_NOT)
        return;
    pair.rank = rank_of(&found);
    // It takes the place of the same pair, as another key found it, or else the last place.
    SimilarPair *best = matcher->best + (size_t)pair.pairing.problem * (size_t)matcher->matches;
    int place = 0;
    while (place < matcher->matches - 1 && best[place].rank > 0 &&
           best[place].pairing.first != pair.pairing.first)
        place++;
    if (compare_pairs(&pair, &best[place]) >= 0)
        return;
    for (; place > 0 && compare_pairs(&pair, &best[place - 1]) < 0; place--)
        best[place] = best[place - 1];
    best[place] = pair;
}

static void offer_diagrams(Matcher *matcher, int32_t problem, uint64_t key, int lead) {
    int32_t others[MOST_FOR_A_KEY];
    for (int i = index_find(&matcher->diagrams, key, others) - 1; i >= 0; i--)
        offer(matcher, problem, others[i], lead);
}

static bool match_closing(Matcher *matcher, int32_t problem) {
    const CorpusEntry *entries = matcher->corpus->entries;
    uint64_t keys[MAX_CLOSING_KEYS];
    const int count = closing_keys(matcher->corpus, &entries[problem], keys);
    for (int k = 0; k < count; k++) {
        int32_t others[MOST_FOR_A_KEY];
        for (int i = index_find(&matcher->closings, keys[k], others) - 1; i >= 0; i--) {
            const int32_t other = others[i];
            if (matcher->closed_with[other] != problem + 1)
                offer(matcher, problem, other, entries[problem].plies - entries[other].plies);
            matcher->closed_with[other] = problem + 1;
        }
        if (!index_add(&matcher->closings, keys[k], problem))
            return false;
    }
    return true;
}

// Matches it with the earlier problems that have one of its own keys, and adds it to the indexes.
static bool enter(Matcher *matcher, int32_t problem) {
    const CorpusEntry *entry = &matcher->corpus->entries[problem];
    ProblemMatch match;
    if (!problem_set_add(&matcher->distinct, &entry->pos, entry->attacker, &match))
        return false;
    if (!match.is_new) {
        offer(matcher, problem, matcher->diagrams.problems[match.number], 0);
        return true;
    }
    uint64_t keys[MAX_DIAGRAM_KEYS];
    diagram_keys(&entry->pos, entry->attacker, keys);
    offer_diagrams(matcher, problem, keys[0], 0);
    return index_add(&matcher->diagrams, keys[0], problem) && match_closing(matcher, problem);
}

// Matches it with the problems that it contains, which may be earlier or later.
static void match_contained(Matcher *matcher, int32_t problem) {
    const CorpusEntry *entry = &matcher->corpus->entries[problem];
    Position pos = entry->pos;
    for (int played = 0; played < MAX(entry->plies, 1); played++) {
        if (played > 0)
            position_play(&pos, corpus_line(matcher->corpus, entry)[played - 1]);
        uint64_t keys[MAX_DIAGRAM_KEYS];
        const int count = diagram_keys(&pos, entry->attacker, keys);
        for (int i = played == 0 ? 1 : 0; i < count; i++)
            offer_diagrams(matcher, problem, keys[i], played);
    }
}

static bool match_all(Matcher *matcher, const atomic_bool *stop) {
    const Corpus *corpus = matcher->corpus;
    for (int32_t problem = 0; problem < corpus->count && !*stop; problem++)
        if (corpus->entries[problem].pos.rules && !enter(matcher, problem))
            return false;
    for (int32_t item = 0; item < matcher->diagrams.index.count && !*stop; item++)
        match_contained(matcher, matcher->diagrams.problems[item]);
    return true;
}

bool similar_pairs_find(SimilarPairs *pairs, const Corpus *corpus, int matches,
                        const atomic_bool *stop) {
    const size_t places = (size_t)corpus->count * (size_t)matches;
    Matcher matcher = {corpus, matches, calloc(places + 1, sizeof(SimilarPair)),
                       .closed_with = calloc((size_t)corpus->count + 1, sizeof(int32_t))};
    const bool succeeded = matcher.best && matcher.closed_with && match_all(&matcher, stop);
    problem_set_free(&matcher.distinct);
    index_free(&matcher.diagrams);
    index_free(&matcher.closings);
    free(matcher.closed_with);
    *pairs = (SimilarPairs){matcher.best};
    if (!succeeded)
        return false;
    for (size_t place = 0; place < places; place++) {
        if (pairs->list[place].rank == 0)
            continue;
        pairs->problems += place % (size_t)matches == 0;
        pairs->list[pairs->count++] = pairs->list[place];
    }
    qsort(pairs->list, pairs->count, sizeof *pairs->list, compare_pairs);
    return true;
}
