// The proof-number arithmetic: a position's numbers, the move to search, and how far to search it.
#pragma once

#include "search/branch.h"
#include "search/estimate.h"

enum { NO_LIMIT = UINT32_MAX / 2, INDEX_BITS = 12, INDEX_MASK = (1 << INDEX_BITS) - 1 };

// Sums count a position twice where lines meet again, and explode on long problems. So a move adds
// its whole load only if it is the heaviest, and otherwise a share; and nothing if its line runs
// into the heaviest's. That shows in the landmark, the least hash of a board along the likeliest
// line: two lines that soon join mostly have the same one.
FORCE_INLINE uint32_t load_share(const Branch *branch, const Counting *counting,
                                 const Branch *heaviest) {
    const uint32_t share = branch->first_load * (uint32_t)counting->first_share / 16 +
                           branch->load * (uint32_t)counting->share / 64;
    return branch->landmark == heaviest->landmark
               ? 0
               : MIN(MIN(branch->load, share), (uint32_t)counting->share_cap);
}

// A move that other threads are in looks harder, but not so hard as to send this one to a move that
// a lone thread would have left alone.
FORCE_INLINE uint32_t crowded_pick(const Frame *frame, const Counting *counting,
                                   const Branch *branch) {
    const uint64_t crowding = branch->visitors * (uint64_t)counting->crowding;
    const uint64_t pick = branch->pick + branch->pick * crowding / 16;
    return MAX((uint32_t)MIN(pick, (uint64_t)MAX(frame->pick_limit, 1U) - 1), branch->pick);
}

typedef struct {
    uint64_t best, second; // a crowded pick, and then the branch's index
    const Branch *heaviest;
    uint32_t least_pick, shares, load;
    uint32_t kept; // 1024ths of the load, after the discount
} Ranking;

FORCE_INLINE int load_discount(const Frame *frame, bool attacking, const Counting *counting,
                               uint32_t pick, uint32_t load) {
    if (attacking)
        return counting->discount;
    return counting->discount + (frame->branch_count == 1) * counting->forced_discount +
           MIN(frame->fact.plies, LONG_VARIATION) * counting->variation_discount / 8 +
           (logarithm_of(pick) - logarithm_of(load)) * counting->promise_discount / 16;
}

// Over hundreds of plies the discounts would shrink a hard spot to nothing, and the search would
// never leave a long wrong line. So a defender's load that comes near the floor is held up to it.
FORCE_INLINE uint32_t near_floor(uint32_t floor) {
    return floor * 3 / 4;
}

FORCE_INLINE Ranking rank_branches(const Frame *frame, bool attacking, const Counting *counting,
                                   uint32_t floor) {
    Ranking ranking = {UINT64_MAX, UINT64_MAX, .least_pick = MAX_NUMBER,
                       .shares = (uint32_t)counting->toll};
    uint64_t heaviest = 0;
    for (int i = 0; i < frame->branch_count; i++) {
        const Branch *branch = &frame->branches[i];
        const uint32_t pick =
            branch->visitors ? crowded_pick(frame, counting, branch) : branch->pick;
        const uint64_t rank = (uint64_t)pick << INDEX_BITS | (uint32_t)i;
        ranking.second = MIN(ranking.second, MAX(ranking.best, rank));
        ranking.best = MIN(ranking.best, rank);
        ranking.least_pick = MIN(ranking.least_pick, branch->pick);
        heaviest = MAX(heaviest, (uint64_t)branch->load << INDEX_BITS | (uint32_t)i);
    }
    ranking.heaviest = &frame->branches[heaviest & INDEX_MASK];
    for (int i = 0; i < frame->branch_count; i++)
        ranking.shares += load_share(&frame->branches[i], counting, ranking.heaviest);
    const uint32_t load = number_capped((uint64_t)ranking.shares + ranking.heaviest->load);
    ranking.kept =
        (uint32_t)(1024 - load_discount(frame, attacking, counting, ranking.least_pick, load));
    ranking.load = number_capped(((uint64_t)load * ranking.kept + 1023) / 1024);
    ranking.load = MAX(ranking.load, load >= near_floor(floor) ? floor : 0);
    return ranking;
}

FORCE_INLINE void set_limits(const Frame *frame, bool attacking, const Counting *counting,
                             const Ranking *ranking, uint32_t floor, Frame *next) {
    const Branch *branch = &frame->branches[frame->current];
    const uint64_t rival = ranking->second >> INDEX_BITS;
    const uint64_t turning_point =
        rival + rival * (uint32_t)counting->patience / 64 + (uint32_t)counting->least_patience;
    const uint64_t pick_limit = MIN((uint64_t)frame->pick_limit, turning_point);
    // To reach the limit, this branch would have to become the heaviest.
    const uint32_t others = ranking->shares - load_share(branch, counting, ranking->heaviest) +
                            load_share(ranking->heaviest, counting, branch);
    uint64_t total = (uint64_t)frame->load_limit * 1024 / ranking->kept + 1;
    if (floor > 0 && frame->load_limit <= floor)
        total = MIN(total, near_floor(floor));
    const uint64_t load_limit = total > others ? total - others : 0;
    next->load_limit = (uint32_t)MIN(attacking ? unweighed(pick_limit, branch->weight) : pick_limit,
                                     (uint64_t)NO_LIMIT);
    next->pick_limit = (uint32_t)MIN(attacking ? load_limit : unweighed(load_limit, branch->weight),
                                     (uint64_t)NO_LIMIT);
}

// Updates the frame's numbers and chooses a branch. Returns false if it is time to go back up.
FORCE_INLINE bool frame_choose(const Searcher *searcher, Frame *frame, bool attacking) {
    if (frame->fact.verdict == VERDICT_UNKNOWN && frame->branch_count == 0)
        frame->fact.verdict = attacking ? VERDICT_NOMATE : VERDICT_MATE;
    if (frame->fact.verdict != VERDICT_UNKNOWN)
        return false;

    const Counting *counting = &searcher->style->turns[attacking];
    const uint32_t floor = attacking ? 0 : searcher->proof_floor;
    const Ranking ranking = rank_branches(frame, attacking, counting, floor);
    const int best = (int)(ranking.best & INDEX_MASK);
    frame->fact.landmark = MIN(landmark_of(frame->claim.key),
                               (attacking ? &frame->branches[best] : ranking.heaviest)->landmark);
    frame->fact.proof = attacking ? ranking.least_pick : ranking.load;
    frame->fact.disproof = attacking ? ranking.load : ranking.least_pick;
    // Round a cycle the numbers can rise with no search behind them, so every visit must find
    // something new before it may end.
    if ((ranking.least_pick >= frame->pick_limit || ranking.load >= frame->load_limit) &&
        searcher->progress != frame->progress_before)
        return false;
    frame->current = best;
    set_limits(frame, attacking, counting, &ranking, floor, frame + 1);
    return true;
}
