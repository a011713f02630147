// Putting a fact into the table.
#pragma once

#include "search/chain.h"

FORCE_INLINE bool fact_supersedes(const Fact *fact, Slot old) {
    const Claim known = slot_claim(old);
    const Claim claim = {.hand = fact->hand, .plies = fact->plies, .scope = (uint8_t)fact->scope};
    const int horizon = known.scope % HORIZONS;
    if (slot_verdict(old.data) == VERDICT_UNKNOWN)
        return fact->verdict == VERDICT_UNKNOWN
                   ? known.hand == fact->hand && known.scope == fact->scope
               : fact->verdict == VERDICT_MATE
                   ? hand_covers(known.hand, fact->hand) && horizon >= horizon_of(fact->plies)
                   : hand_covers(fact->hand, known.hand) && horizon <= horizon_of(fact->plies);
    if (slot_verdict(old.data) != fact->verdict)
        return false;
    return fact->verdict == VERDICT_MATE ? claim_implies(&claim, &known)
                                         : claim_refuted_by(&known, &claim);
}

// Open numbers go over their old ones in one word, which needs no lock. They are dropped if another
// thread has just taken the slot.
FORCE_INLINE bool line_renew_numbers(const Table *table, TableLine *line, unsigned found,
                                     const Fact *fact, int effort) {
    for (; found; found &= found - 1) {
        const int index = __builtin_ctz(found);
        Slot old = slot_at(line, index);
        if (!fact_supersedes(fact, old))
            continue;
        const uint64_t data = fact_packed(fact, MAX(effort, slot_effort(old.data)));
        if (table->shared)
            atomic_compare_exchange_strong(&line->data[index], &old.data, data);
        else
            STORE(line->data[index], data);
        return true;
    }
    return false;
}

// Frees the slots that a verdict makes useless, and takes on their effort. Returns how many.
FORCE_INLINE int line_free_superseded(const Table *table, TableLine *line, uint64_t key,
                                      const Fact *fact, int *effort) {
    int freed = 0;
    line_lock(table, line);
    for (unsigned found = line_matches(line, key); found; found &= found - 1) {
        const int index = __builtin_ctz(found);
        const Slot old = slot_at(line, index);
        if (fact_supersedes(fact, old)) {
            *effort = MAX(*effort, slot_effort(old.data));
            STORE(line->keys[index], 0);
            freed++;
        }
    }
    line_unlock(table, line);
    return freed;
}

// Stores the fact in place of those it makes useless. Returns the change in slots used.
FORCE_INLINE int table_store(const Table *table, uint64_t key, const Fact *fact, int effort) {
    int freed = 0;
    bool goes_on = chain_exists(table, key);
    int vacant_step = goes_on ? MAX_CHAIN : 0;
    for (int step = 0; goes_on && step < MAX_CHAIN; step++) {
        TableLine *line = chain_line(table, key, step);
        const unsigned found = line_matches(line, key);
        if (fact->verdict == VERDICT_UNKNOWN &&
            line_renew_numbers(table, line, found, fact, effort))
            return 0;
        if (fact->verdict != VERDICT_UNKNOWN && found)
            freed += line_free_superseded(table, line, key, fact, &effort);
        goes_on = LOAD(line->overflow) & chain_bit(key);
        if (line_matches(line, 0) || !goes_on)
            vacant_step = MIN(vacant_step, step);
    }
    const Slot slot = {fact_packed(fact, effort), hand_packed(fact->hand)};
    if (chain_append(table, key, vacant_step, slot))
        return 1 - freed;
    chain_replace_cheapest(table, key, slot);
    return -freed;
}
