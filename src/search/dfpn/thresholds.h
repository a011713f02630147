// The proof-number arithmetic: a position's φ and δ, the child to search, and the thresholds at
// which that search must come back.
//
// The rule: the child with the least φ is searched until its φ passes the second least by a factor
// of 1+ε and a least step, or until the position's own φ or δ reaches its threshold. child.h says
// what φ and δ are. A visit also goes on until it has found something new: see frame_choose().
#pragma once

#include "search/dfpn/child.h"
#include "search/heuristics/move_weights.h"
#include "search/heuristics/numbers.h"

#include <assert.h>

enum { NO_THRESHOLD = UINT32_MAX / 2, INDEX_BITS = 12, INDEX_MASK = (1 << INDEX_BITS) - 1 };

typedef struct {
    uint32_t phi, delta;
} Thresholds;

typedef struct {
    uint32_t phi, delta;   // of the position
    uint64_t best, second; // a virtual φ, and then the child's index
    const Child *largest;  // by δ
    uint32_t shares;       // the δ beside the largest child's
    uint32_t kept;         // 1024ths of the δ, after the discount
} Ranking;

// A sum counts a position twice where lines meet again (double counting), and explodes on long
// problems. So, as with weak proof numbers, the largest δ counts in full and the others add a
// capped share; and a child whose line runs into the largest's adds nothing. That shows in the line
// hash, the least hash of a board along the likeliest line: two lines that soon join mostly have
// the same one.
FORCE_INLINE uint32_t delta_share(const Child *child, const SideParameters *side,
                                  const Child *largest) {
    const uint32_t share = child->initial_delta * (uint32_t)side->initial_share / 16 +
                           child->delta * (uint32_t)side->share / 64;
    return child->line_hash == largest->line_hash
               ? 0
               : MIN(MIN(child->delta, share), (uint32_t)side->share_cap);
}

// Virtual proof numbers: a child that other threads are in looks harder, but not so hard as to
// send this thread to one that a lone thread would have left alone.
FORCE_INLINE uint32_t virtual_phi(const Child *child, const SideParameters *side,
                                  uint32_t phi_threshold) {
    const uint64_t penalty = child->visitors * (uint64_t)side->visitor_penalty;
    const uint64_t phi = child->phi + child->phi * penalty / 16;
    return MAX((uint32_t)MIN(phi, (uint64_t)MAX(phi_threshold, 1U) - 1), child->phi);
}

// In 1024ths. `longest_mate` is against the replies that are settled.
FORCE_INLINE int reply_discount(const SideParameters *side, int count, int longest_mate,
                                uint32_t phi, uint32_t delta) {
    enum { LONG_VARIATION = 24 }; // plies beyond this earn no more
    return side->discount + (count == 1) * side->forced_discount +
           MIN(longest_mate, LONG_VARIATION) * side->variation_discount / 8 +
           (logarithm_of(phi) - logarithm_of(delta)) * side->ratio_discount / 16;
}

// Over hundreds of plies the discounts would shrink a hard spot to nothing, and the search would
// never leave a long wrong line. So a defender's δ that comes near the floor is held up to it.
// The floor grows with the square root of the nodes spent: see portfolio_run_schedule().
FORCE_INLINE uint32_t near_floor(uint32_t proof_floor) {
    return proof_floor * 3 / 4;
}

FORCE_INLINE Ranking rank_children(const Child *children, int count, bool attacking,
                                   const SideParameters *side, uint32_t phi_threshold,
                                   int longest_mate, uint32_t proof_floor) {
    assert(count > 0 && count <= INDEX_MASK);
    Ranking ranking = {.phi = MAX_NUMBER,
                       .best = UINT64_MAX,
                       .second = UINT64_MAX,
                       .shares = (uint32_t)side->ply_cost};
    uint64_t largest = 0;
    for (int i = 0; i < count; i++) {
        const Child *child = &children[i];
        const uint32_t phi = child->visitors ? virtual_phi(child, side, phi_threshold) : child->phi;
        const uint64_t rank = (uint64_t)phi << INDEX_BITS | (uint32_t)i;
        ranking.second = MIN(ranking.second, MAX(ranking.best, rank));
        ranking.best = MIN(ranking.best, rank);
        ranking.phi = MIN(ranking.phi, child->phi);
        largest = MAX(largest, (uint64_t)child->delta << INDEX_BITS | (uint32_t)i);
    }
    ranking.largest = &children[largest & INDEX_MASK];
    for (int i = 0; i < count; i++)
        ranking.shares += delta_share(&children[i], side, ranking.largest);
    const uint32_t delta = number_capped((uint64_t)ranking.shares + ranking.largest->delta);
    const int discount =
        attacking ? side->discount : reply_discount(side, count, longest_mate, ranking.phi, delta);
    ranking.kept = (uint32_t)(1024 - discount);
    ranking.delta = number_capped(((uint64_t)delta * ranking.kept + 1023) / 1024);
    ranking.delta = MAX(ranking.delta, delta >= near_floor(proof_floor) ? proof_floor : 0);
    return ranking;
}

FORCE_INLINE int ranking_best(const Ranking *ranking) {
    return (int)(ranking->best & INDEX_MASK);
}

FORCE_INLINE bool thresholds_reached(Thresholds thresholds, const Ranking *ranking) {
    return ranking->phi >= thresholds.phi || ranking->delta >= thresholds.delta;
}

// For the search of the best child, as that child sees them: its δ is its parent's φ.
FORCE_INLINE Thresholds child_thresholds(Thresholds own, const Child *child, bool attacking,
                                         const SideParameters *side, const Ranking *ranking,
                                         uint32_t proof_floor) {
    const uint64_t second = ranking->second >> INDEX_BITS;
    const uint64_t turning_point =
        second + second * (uint32_t)side->epsilon / 64 + (uint32_t)side->least_step;
    const uint64_t phi = MIN((uint64_t)own.phi, turning_point);
    // To reach the threshold, this child would have to become the largest.
    const uint32_t others = ranking->shares - delta_share(child, side, ranking->largest) +
                            delta_share(ranking->largest, side, child);
    uint64_t total = (uint64_t)own.delta * 1024 / ranking->kept + 1;
    if (proof_floor > 0 && own.delta <= proof_floor)
        total = MIN(total, near_floor(proof_floor));
    const uint64_t delta = total > others ? total - others : 0;
    return (Thresholds){.phi = (uint32_t)MIN(attacking ? delta : unweighed(delta, child->weight),
                                             (uint64_t)NO_THRESHOLD),
                        .delta = (uint32_t)MIN(attacking ? unweighed(phi, child->weight) : phi,
                                               (uint64_t)NO_THRESHOLD)};
}
