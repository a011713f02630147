// Repetition (千日手), without the graph-history interaction (GHI) problem.
//
// Endless checking fails, so while a position is on the search path it may be assumed to have no
// mate. A no-mate that depends on such an assumption is provisional: it is kept on this stack,
// never in the table, and is reused on any path until the position it depends on is left. If that
// position then has no mate either, the whole group is true; otherwise it is dropped. This is
// Tarjan's search for strongly connected components.
//
// Say that a dragon checks a king from A to B and back to A. B fails only because A is on the
// path. If another check then mates in A, B is a mate too, by going to A; had B gone into the
// table as a no-mate, a later search that reached B first would be wrong.
#pragma once

#include "search/table/store.h"

enum { REPETITION_BUCKETS = 1 << 12, NO_DEPENDENCY = INT32_MAX };

typedef enum { ON_PATH, DEPENDED_ON, PROVISIONAL, WITHDRAWN } AssumptionState;

typedef struct {
    Query query;  // taken to have no mate
    int previous; // in the same bucket
    Move move;
    uint8_t state : 2;
    bool needs_pawn_ban : 1;
    uint8_t work;
} Assumption;

// Counted from 1, with a hash index.
typedef struct {
    Assumption *items;
    int count, capacity;
    int buckets[REPETITION_BUCKETS];
} RepetitionStack;

// On entering a position. Returns the index of its assumption.
FORCE_INLINE int repetition_push(RepetitionStack *stack, const Query *query) {
    assert(stack->count < stack->capacity);
    int *bucket = &stack->buckets[query->key % REPETITION_BUCKETS];
    stack->items[++stack->count] = (Assumption){.query = *query, .previous = *bucket};
    *bucket = stack->count;
    return stack->count;
}

// Removes the assumption at `index` and all after it.
FORCE_INLINE void repetition_cut(RepetitionStack *stack, int index) {
    for (; stack->count >= index; stack->count--) {
        const Assumption *item = &stack->items[stack->count];
        assert(stack->buckets[item->query.key % REPETITION_BUCKETS] == stack->count);
        stack->buckets[item->query.key % REPETITION_BUCKETS] = item->previous;
    }
}

// If an assumption refutes the query, gives that provisional no-mate and notes the dependency.
FORCE_INLINE bool repetition_refutes(RepetitionStack *stack, const Query *query,
                                     int *oldest_dependency, Result *result) {
    int index = stack->buckets[query->key % REPETITION_BUCKETS];
    for (; index != 0; index = stack->items[index].previous) {
        Assumption *item = &stack->items[index];
        if (item->query.key != query->key || item->state == WITHDRAWN ||
            !query_refuted_by(query, &item->query))
            continue;
        if (item->state == ON_PATH)
            item->state = DEPENDED_ON;
        *oldest_dependency = MIN(*oldest_dependency, index);
        *result = (Result){VERDICT_NOMATE, item->query.hand, .plies = item->query.plies,
                           .provisional = true, .needs_pawn_ban = item->needs_pawn_ban};
        return true;
    }
    return false;
}

// The assumptions from `first` on depend on nothing older, so they are true. If one of them or
// their `head` needs the ban on pawn-drop mate, then any of them may.
static inline void repetition_confirm(const RepetitionStack *stack, int first, Result *head,
                                      TableWriter *writer) {
    for (int index = first; index <= stack->count; index++)
        head->needs_pawn_ban |= stack->items[index].needs_pawn_ban;
    for (int index = first; index <= stack->count; index++) {
        const Assumption *item = &stack->items[index];
        const Result result = {VERDICT_NOMATE,
                               item->query.hand,
                               .plies = item->query.plies,
                               .counting = item->query.counting,
                               .move = item->move,
                               .needs_pawn_ban = head->needs_pawn_ban};
        if (item->state == PROVISIONAL)
            tt_write(writer, item->query.key, &result, item->work);
    }
}

// On leaving the position whose assumption is at `index`: decides what becomes of the assumptions
// made since it was entered. Returns the dependency that its parent takes on.
ONE_COPY int repetition_resolve(RepetitionStack *stack, int index, int oldest_dependency,
                                Result *result, int work, TableWriter *writer) {
    Assumption *own = &stack->items[index];
    // Upheld: nothing has shown the assumption false. Closed: nothing below leans on an older one.
    const bool upheld = own->state == ON_PATH || result->verdict == VERDICT_NOMATE;
    const bool closed = oldest_dependency >= index;
    if (upheld && closed) {
        repetition_confirm(stack, index + 1, result, writer);
        result->provisional = false;
    }
    own->state = WITHDRAWN;
    if (result->provisional && result->verdict == VERDICT_NOMATE) {
        own->query.hand = result->hand;
        own->query.plies = result->plies;
        own->move = result->move;
        own->work = (uint8_t)work;
        own->needs_pawn_ban = result->needs_pawn_ban;
        own->state = PROVISIONAL;
    }
    const bool nothing_kept = own->state == WITHDRAWN && stack->count == index;
    if (!upheld || closed || nothing_kept || stack->count + MAX_PLIES >= stack->capacity)
        repetition_cut(stack, index);
    return upheld && !closed ? oldest_dependency : NO_DEPENDENCY;
}
