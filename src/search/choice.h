// The proof-number arithmetic: a position's numbers, the move to search, and how far to search it.
#pragma once

#include "search/branch.h"

enum { NO_LIMIT = UINT32_MAX / 2, INDEX_BITS = 12 };

// Sums count a position twice where lines meet again, and explode on long problems. So a move adds
// its whole load only if it is the heaviest, and otherwise a share.
FORCE_INLINE uint32_t load_share(const Branch *branch, bool attacking) {
    const uint32_t share =
        (attacking ? CHECK_FIRST_SHARE : REPLY_FIRST_SHARE) * branch->first_load / 16U +
        branch->load * (attacking ? CHECK_SHARE : REPLY_SHARE) / 64;
    const uint32_t cap = attacking ? CHECK_SHARE_CAP : REPLY_SHARE_CAP;
    return MIN(MIN(branch->load, share), cap);
}

typedef struct {
    uint64_t best, second; // a crowded pick, and then the branch's index
    uint32_t least_pick, shares, load;
} Ranking;

FORCE_INLINE Ranking rank_branches(const Frame *frame, bool attacking) {
    Ranking ranking = {UINT64_MAX, UINT64_MAX, MAX_NUMBER, attacking ? CHECK_TOLL : REPLY_TOLL, 0};
    uint32_t heaviest = 0;
    for (int i = 0; i < frame->branch_count; i++) {
        const Branch *branch = &frame->branches[i];
        const uint64_t rank = (uint64_t)branch->pick * branch->crowding << INDEX_BITS | (uint32_t)i;
        const uint32_t share = load_share(branch, attacking);
        ranking.second = MIN(ranking.second, MAX(ranking.best, rank));
        ranking.best = MIN(ranking.best, rank);
        ranking.least_pick = MIN(ranking.least_pick, branch->pick);
        ranking.shares += share;
        heaviest = MAX(heaviest, branch->load - share);
    }
    const uint64_t load = (uint64_t)ranking.shares + heaviest;
    ranking.load = number_capped(attacking ? load : load - load * DISCOUNT / 1024);
    return ranking;
}

FORCE_INLINE void set_limits(const Frame *frame, bool attacking, const Ranking *ranking,
                             Frame *next) {
    const Branch *branch = &frame->branches[frame->current];
    const uint64_t second = ranking->second >> INDEX_BITS;
    const uint64_t rival =
        branch->crowding == UNCROWDED ? second / UNCROWDED : second / branch->crowding;
    const uint64_t turning_point =
        rival + rival * (attacking ? CHECK_PATIENCE : REPLY_PATIENCE) / 64 + LEAST_PATIENCE;
    const uint32_t inherited = branch->pick == ranking->least_pick ? frame->pick_limit : NO_LIMIT;
    const uint32_t others = ranking->shares - load_share(branch, attacking);
    next->load_limit = (uint32_t)MIN(inherited, turning_point);
    const uint64_t limit =
        attacking
            ? frame->load_limit
            : MIN((uint64_t)frame->load_limit * 1024 / (1024 - DISCOUNT) + 1, (uint64_t)NO_LIMIT);
    next->pick_limit = limit > others ? (uint32_t)(limit - others) : 0;
}

// Updates the frame's numbers and chooses a branch. Returns false if it is time to go back up.
FORCE_INLINE bool frame_choose(const Searcher *searcher, Frame *frame, bool attacking) {
    if (frame->fact.verdict == VERDICT_UNKNOWN && frame->branch_count == 0)
        frame->fact.verdict = attacking ? VERDICT_NOMATE : VERDICT_MATE;
    if (frame->fact.verdict != VERDICT_UNKNOWN)
        return false;
    const Ranking ranking = rank_branches(frame, attacking);
    frame->fact.proof = attacking ? ranking.least_pick : ranking.load;
    frame->fact.disproof = attacking ? ranking.load : ranking.least_pick;
    // Round a cycle the numbers can rise with no search behind them, so every visit must find
    // something new before it may end.
    if ((ranking.least_pick >= frame->pick_limit || ranking.load >= frame->load_limit) &&
        searcher->progress != frame->progress_before)
        return false;
    frame->current = (int)(ranking.best & ((1 << INDEX_BITS) - 1));
    set_limits(frame, attacking, &ranking, frame + 1);
    return true;
}
