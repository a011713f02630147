// Reading and writing the table's slots; inline, as the search spends much of its time here.
#pragma once

#include "search/table.h"

// A slot's data word. Every slot has the first three fields, and then one of the two sets.
// clang-format off
enum {
    VERDICT_AT = 0, EFFORT_AT = 2, SCOPE_AT = 7,
    PAWN_MATE_AT = 15, PROOF_AT = 16, DISPROOF_AT = 32, LANDMARK_AT = 48,
    PLIES_AT = 16, MOVE_AT = 32, EXCESS_AT = 48,
};
// clang-format on

#define LOAD(field) atomic_load_explicit(&(field), memory_order_acquire)
#define STORE(field, value) atomic_store_explicit(&(field), value, memory_order_release)

typedef struct {
    uint64_t data;
    uint32_t hand;
} Slot;

FORCE_INLINE Verdict slot_verdict(uint64_t data) {
    return (Verdict)(data >> VERDICT_AT & 3);
}

// The logarithm of the nodes spent.
FORCE_INLINE int slot_effort(uint64_t data) {
    return (int)(data >> EFFORT_AT & MOST_EFFORT);
}

// Pawns keep their byte; the other six kinds share three.
FORCE_INLINE uint32_t hand_packed(Hand hand) {
    return (uint32_t)(hand >> 8) | (uint32_t)(hand >> 40) << 12;
}

FORCE_INLINE Hand hand_unpacked(uint32_t packed) {
    return (Hand)(packed & 0x0F0F0FFF) << 8 | (Hand)(packed & 0xF0F0F000) << 28;
}

FORCE_INLINE Claim slot_claim(Slot slot) {
    return (Claim){.hand = hand_unpacked(slot.hand),
                   .plies = (int16_t)(slot.data >> PLIES_AT),
                   .scope = slot.data >> SCOPE_AT & 255};
}

enum { HORIZONS = 32 };

// Searches with few plies left differ a great deal.
FORCE_INLINE int horizon_of(int plies) {
    return MIN((plies + 1) / 2, HORIZONS - 2);
}

// What an unsettled slot keeps in place of a scope.
FORCE_INLINE int open_scope(const Claim *claim) {
    return HORIZONS * claim->style + horizon_of(claim->plies);
}

// Twelve bits, and how far to shift them.
FORCE_INLINE uint64_t number_packed(uint32_t number) {
    const int shift = 20 - __builtin_clz(number | 1U << 11);
    return number >> shift << 4 | (uint32_t)shift;
}

FORCE_INLINE uint32_t number_unpacked(uint64_t packed) {
    return (uint32_t)(packed >> 4 & 0xFFF) << (packed & 15);
}

FORCE_INLINE uint64_t fact_packed(const Fact *fact, int effort) {
    const uint64_t common = (uint64_t)fact->verdict << VERDICT_AT | (uint64_t)effort << EFFORT_AT |
                            (uint64_t)fact->scope << SCOPE_AT;
    if (fact->verdict == VERDICT_UNKNOWN)
        return common | (uint64_t)fact->met_pawn_mate << PAWN_MATE_AT |
               number_packed(fact->proof) << PROOF_AT |
               number_packed(fact->disproof) << DISPROOF_AT |
               (uint64_t)fact->landmark << LANDMARK_AT;
    return common | (uint64_t)(uint16_t)fact->plies << PLIES_AT | (uint64_t)fact->move << MOVE_AT |
           (uint64_t)fact->excess << EXCESS_AT;
}

FORCE_INLINE void fact_unpack_verdict(Fact *fact, Slot slot) {
    const Claim claim = slot_claim(slot);
    fact->verdict = slot_verdict(slot.data);
    fact->hand = claim.hand;
    fact->plies = claim.plies;
    fact->scope = claim.scope;
    fact->move = (Move)(slot.data >> MOVE_AT);
    fact->excess = (int)(slot.data >> EXCESS_AT & 255);
}

FORCE_INLINE size_t line_index(const Table *table, uint64_t key) {
    return (size_t)((Bitboard)key * table->line_count >> 64);
}

// Each step of a chain hashes again, so a board with many hands does not crowd its neighbours.
FORCE_INLINE TableLine *chain_line(const Table *table, uint64_t key, int step) {
    return &table->lines[line_index(table, key + (uint64_t)step * (key << 32 | key >> 32))];
}

FORCE_INLINE uint16_t chain_bit(uint64_t key) {
    return (uint16_t)(1U << (key & 15));
}

FORCE_INLINE _Atomic uint16_t *chain_start(const Table *table, uint64_t key) {
    return &table->starts[line_index(table, key)];
}

FORCE_INLINE bool chain_exists(const Table *table, uint64_t key) {
    return LOAD(*chain_start(table, key)) & chain_bit(key);
}

FORCE_INLINE void table_prefetch(const Table *table, uint64_t key) {
    __builtin_prefetch(&table->lines[line_index(table, key) & -(size_t)chain_exists(table, key)]);
}

// A bit for each slot of the line that holds `key`.
FORCE_INLINE unsigned line_matches(TableLine *line, uint64_t key) {
    return (unsigned)(LOAD(line->keys[0]) == key) | (unsigned)(LOAD(line->keys[1]) == key) << 1 |
           (unsigned)(LOAD(line->keys[2]) == key) << 2;
}

// False if another thread is changing the line.
FORCE_INLINE bool slot_read(TableLine *line, int index, uint16_t version, Slot *slot) {
    *slot = (Slot){LOAD(line->data[index]), LOAD(line->hands[index])};
    return LOAD(line->version) == (version & ~1);
}

typedef struct {
    uint32_t least_proof, least_disproof; // implied by unsettled searches with other hands
    bool longer_mate;                     // a mate is known with this hand, but in more plies
    bool other_mate;                      // a mate is known with another hand
    bool other_nomate;
} Hints;

FORCE_INLINE void note_unsettled(Slot slot, const Claim *claim, Fact *fact, Hints *hints) {
    const Hand hand = hand_unpacked(slot.hand);
    const uint32_t proof = number_unpacked(slot.data >> PROOF_AT);
    const uint32_t disproof = number_unpacked(slot.data >> DISPROOF_AT);
    const int scope = (int)(slot.data >> SCOPE_AT & 255);
    const int wanted = open_scope(claim);
    if (hand == claim->hand && scope == wanted) {
        fact->proof = proof;
        fact->disproof = disproof;
        fact->landmark = (uint16_t)(slot.data >> LANDMARK_AT);
        fact->met_pawn_mate = slot.data >> PAWN_MATE_AT & 1;
        fact->visited = true;
    } else if (scope / HORIZONS == claim->style) {
        if (hand_covers(hand, claim->hand) && scope >= wanted)
            hints->least_proof = MAX(hints->least_proof, proof);
        else if (hand_covers(claim->hand, hand) && scope <= wanted)
            hints->least_disproof = MAX(hints->least_disproof, disproof);
    }
}

// Of several mates, the shortest is kept. Returns whether the look-up can end.
FORCE_INLINE bool note_slot(Slot slot, const Claim *claim, Fact *fact, Hints *hints) {
    const Claim known = slot_claim(slot);
    switch (slot_verdict(slot.data)) {
    case VERDICT_UNKNOWN:
        note_unsettled(slot, claim, fact, hints);
        return false;
    case VERDICT_MATE:
        if (!hand_covers(claim->hand, known.hand))
            hints->other_mate = true;
        else if (!claim_implies(&known, claim))
            hints->longer_mate = true;
        else if (fact->verdict == VERDICT_UNKNOWN ||
                 2 * known.plies + (known.scope > 0) < 2 * fact->plies + (fact->scope > 0))
            fact_unpack_verdict(fact, slot);
        return false;
    default:
        hints->other_nomate |= known.plies == ANY_PLIES;
        if (!claim_refuted_by(claim, &known))
            return false;
        fact_unpack_verdict(fact, slot);
        return true;
    }
}

// Leaves the numbers in `fact` alone if the position has not been visited.
FORCE_INLINE Hints table_look_up(const Table *table, const Claim *claim, Fact *fact) {
    Hints hints = {0};
    fact->verdict = VERDICT_UNKNOWN;
    fact->visited = false;
    fact->met_pawn_mate = false;
    if (!chain_exists(table, claim->key))
        return hints;
    for (int step = 0; step < MAX_CHAIN; step++) {
        TableLine *line = chain_line(table, claim->key, step);
        const uint16_t version = LOAD(line->version);
        const bool goes_on = LOAD(line->overflow) & chain_bit(claim->key);
        if (goes_on)
            __builtin_prefetch(chain_line(table, claim->key, step + 2));
        for (unsigned found = line_matches(line, claim->key); found; found &= found - 1) {
            Slot slot;
            if (slot_read(line, __builtin_ctz(found), version, &slot) &&
                note_slot(slot, claim, fact, &hints))
                return hints;
        }
        if (!goes_on)
            break;
    }
    return hints;
}

ONE_COPY Fact table_fact(const Table *table, const Claim *claim) {
    Fact fact = {0};
    table_look_up(table, claim, &fact);
    return fact;
}

FORCE_INLINE void line_lock(const Table *table, TableLine *line) {
    while (table->shared && (atomic_fetch_or(&line->version, 1) & 1))
        ;
}

FORCE_INLINE void line_unlock(const Table *table, TableLine *line) {
    if (table->shared)
        STORE(line->version, (uint16_t)(LOAD(line->version) + 1));
}

FORCE_INLINE void slot_write(TableLine *line, int index, uint64_t key, Slot slot) {
    STORE(line->keys[index], key);
    STORE(line->data[index], slot.data);
    STORE(line->hands[index], slot.hand);
}

// Puts a slot in the first free place on its chain, from `step` on. Returns whether there was one.
FORCE_INLINE bool chain_append(const Table *table, uint64_t key, int step, Slot slot) {
    for (; step < MAX_CHAIN; step++) {
        TableLine *line = chain_line(table, key, step);
        line_lock(table, line);
        if (step == 0)
            STORE(*chain_start(table, key), LOAD(*chain_start(table, key)) | chain_bit(key));
        const unsigned vacant = line_matches(line, 0);
        if (vacant)
            slot_write(line, __builtin_ctz(vacant), key, slot);
        else
            STORE(line->overflow, LOAD(line->overflow) | chain_bit(key));
        line_unlock(table, line);
        if (vacant)
            return true;
    }
    return false;
}

// For a board with more facts than a chain holds.
ONE_COPY void chain_replace_cheapest(const Table *table, uint64_t key, Slot slot) {
    TableLine *victim = chain_line(table, key, 0);
    int victim_index = 0;
    for (int i = 1; i < MAX_CHAIN * LINE_SLOTS; i++) {
        TableLine *line = chain_line(table, key, i / LINE_SLOTS);
        if (slot_effort(LOAD(line->data[i % LINE_SLOTS])) <
            slot_effort(LOAD(victim->data[victim_index]))) {
            victim = line;
            victim_index = i % LINE_SLOTS;
        }
    }
    line_lock(table, victim);
    slot_write(victim, victim_index, key, slot);
    line_unlock(table, victim);
}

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
        Slot old = {LOAD(line->data[index]), LOAD(line->hands[index])};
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
        const Slot old = {LOAD(line->data[index]), LOAD(line->hands[index])};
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
