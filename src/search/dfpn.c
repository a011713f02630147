// Depth-first proof-number search. This file is compiled once for each processor level.
#include "search/choice.h"
#include "search/expand.h"
#include "search/snapshot.h"
#include "search/store.h"
#include "search/traffic.h"

#ifndef DFPN_SEARCH
#define DFPN_SEARCH dfpn_search
#endif

enum {
    NO_LEAN = INT32_MAX,
    SLOT_BATCH = 16,
    MOST_DROPS = 7 * GOLD, // against one check
    VERDICT_WORTH = 2,     // doublings of effort, when the table is swept
    SHORT_SEARCH = 300,    // nodes that are over before snapshots or a history would pay
    MEDIUM_SEARCH = 3000,  // likewise for echoes
};

ONE_COPY void remember(Searcher *searcher, uint64_t key, const Fact *fact, int effort) {
    searcher->uncounted_slots += table_store(searcher->table, key, fact, effort);
    if (searcher->uncounted_slots >= SLOT_BATCH) {
        table_count(searcher->table, searcher->uncounted_slots);
        searcher->uncounted_slots = 0;
        if (LOAD(searcher->table->crowded))
            table_rebuild(searcher->table);
    }
}

FORCE_INLINE void frame_enter(Searcher *searcher, Frame *frame, bool attacking, bool visited,
                              const Snapshot *snapshot) {
    frame->nodes_before = searcher->nodes++;
    frame->progress_before = searcher->progress;
    searcher->progress += !visited;
    frame->assumption = trail_push(&searcher->trail, &frame->claim);
    frame->oldest_lean = NO_LEAN;
    frame->provisional = false;
    frame->branch_count = 0;
    frame->locale = searcher->nodes >= MEDIUM_SEARCH ? locale_of(frame, attacking) : 0;
    if (frame->locale)
        __builtin_prefetch(echo_line(searcher, frame->locale));
    if (snapshot) {
        snapshot_restore(snapshot, searcher->table, frame);
    } else {
        tally_begin(frame, attacking);
        (attacking ? expand_checks : expand_evasions)(searcher, frame);
    }
    // A check may come to need a second branch, for its non-promotion, and a block one a drop.
    frame->room = frame->branch_count + (attacking ? frame->branch_count : MOST_DROPS);
    if (frame->fact.verdict == VERDICT_UNKNOWN)
        (attacking ? open_checks : open_replies)(searcher, frame, 0);
}

FORCE_INLINE void frame_descend(Searcher *searcher, Frame *frame, bool attacking) {
    const Branch *branch = &frame->branches[frame->current];
    Frame *next = frame + 1;
    next->claim = claim_after(frame, attacking, branch);
    lap_descend(searcher, frame, branch->move);
    __builtin_prefetch(chain_line(searcher->table, branch->key, 0), 1);
    const bool may_be_kept = branch->visited && searcher->ring.clock != 0;
    const uint64_t tag = may_be_kept ? snapshot_tag(&next->claim) : 0;
    const Snapshot *snapshot = may_be_kept ? snapshot_fetch(&searcher->ring, tag) : NULL;
    next->branches = frame->branches + frame->room;
    position_copy(&next->pos, &frame->pos);
    make_move(&next->pos, branch->move);
    next->context = history_context(&next->pos, !attacking, branch->move);
    if (attacking && branch->gives_back)
        give_back_block(&next->pos, frame->pos.board[move_to(branch->move)]);
    frame_enter(searcher, next, !attacking, branch->visited,
                snapshot && snapshot->tag == tag ? snapshot : NULL);
}

// The assumptions from `first` on lean on nothing older, so they are true.
static void confirm_assumptions(Searcher *searcher, int first) {
    for (int index = first; index <= searcher->trail.count; index++) {
        const Assumption *item = &searcher->trail.items[index];
        const Fact fact = {VERDICT_NOMATE, item->claim.hand, .plies = item->claim.plies,
                           .scope = item->claim.scope, .move = item->move};
        if (item->standing == PROVISIONAL)
            remember(searcher, item->claim.key, &fact, item->effort);
    }
}

// Decides what becomes of the assumptions made since the frame was entered.
ONE_COPY void settle_assumptions(Searcher *searcher, Frame *frame, int effort) {
    Trail *trail = &searcher->trail;
    Assumption *own = &trail->items[frame->assumption];
    const bool upheld = own->standing == ON_PATH || frame->fact.verdict == VERDICT_NOMATE;
    const bool closed = frame->oldest_lean >= frame->assumption;
    if (upheld && closed) {
        confirm_assumptions(searcher, frame->assumption + 1);
        frame->provisional = false;
    }
    if (!upheld || closed)
        frame->oldest_lean = NO_LEAN;
    own->standing = WITHDRAWN;
    if (frame->provisional && frame->fact.verdict == VERDICT_NOMATE) {
        own->claim.hand = frame->fact.hand;
        own->claim.plies = frame->fact.plies;
        own->move = frame->fact.move;
        own->effort = (uint8_t)effort;
        own->standing = PROVISIONAL;
    }
    const bool nothing_kept = own->standing == WITHDRAWN && trail->count == frame->assumption;
    if (!upheld || closed || nothing_kept || trail->count + MAX_PLIES >= trail->capacity)
        trail_cut(trail, frame->assumption);
}

// Always below that of a barred position, which must never be swept.
FORCE_INLINE int effort_since(const Searcher *searcher, const Frame *frame) {
    return MIN(63 - __builtin_clzll(searcher->nodes - frame->nodes_before),
               MOST_EFFORT - 1 - VERDICT_WORTH);
}

FORCE_INLINE void remember_numbers(Searcher *searcher, const Frame *frame, uint32_t proof,
                                   uint32_t disproof) {
    const Fact numbers = {.hand = frame->claim.hand,
                          .scope = open_scope(&frame->claim),
                          .proof = proof,
                          .disproof = disproof,
                          .landmark = frame->fact.landmark,
                          .met_pawn_mate = frame->fact.met_pawn_mate};
    remember(searcher, frame->claim.key, &numbers, effort_since(searcher, frame));
}

FORCE_INLINE void remember_verdict(Searcher *searcher, Frame *frame) {
    Fact *fact = &frame->fact;
    // A proof hand must not reach down to a barred position.
    if (searcher->bar_salt && fact->verdict == VERDICT_MATE &&
        is_refuted(searcher->table, (Claim){frame->claim.key, fact->hand, .plies = ANY_PLIES}, 0,
                   &(Fact){0}))
        fact->hand = frame->claim.hand;
    searcher->progress++;
    remember(searcher, frame->claim.key, fact, effort_since(searcher, frame) + VERDICT_WORTH);
}

FORCE_INLINE void frame_leave(Searcher *searcher, Frame *frame) {
    Fact *fact = &frame->fact;
    // A tally that leans on an assumption may not outlive it.
    const bool keeps =
        fact->verdict == VERDICT_UNKNOWN && !frame->provisional && searcher->nodes >= SHORT_SEARCH;
    if (frame->oldest_lean == NO_LEAN)
        trail_cut(&searcher->trail, frame->assumption);
    else
        settle_assumptions(searcher, frame, effort_since(searcher, frame));
    frame->provisional &= fact->verdict == VERDICT_NOMATE;
    fact->visited = true;
    // Should the assumption be dropped, the search comes straight back here.
    if (frame->provisional)
        remember_numbers(searcher, frame, number_capped(fact->proof + 5), 1);
    else if (fact->verdict == VERDICT_UNKNOWN)
        remember_numbers(searcher, frame, fact->proof, fact->disproof);
    else
        remember_verdict(searcher, frame);
    // Last, so that the table's lock does not wait for these writes.
    if (keeps)
        snapshot_take(&searcher->ring, frame);
}

FORCE_INLINE void frame_take_result(Searcher *searcher, Frame *frame, bool attacking) {
    const Frame *child = frame + 1;
    Branch *branch = &frame->branches[frame->current];
    lap_return(searcher, frame, branch->move);
    if (searcher->nodes >= SHORT_SEARCH)
        history_note(searcher, frame, branch->move, child->fact.verdict,
                     effort_since(searcher, child));
    if (frame->locale)
        echo_note(searcher, frame->locale, branch->move, &child->fact);
    frame->oldest_lean = MIN(frame->oldest_lean, child->oldest_lean);
    frame->fact.met_pawn_mate |= child->fact.met_pawn_mate;
    if (child->fact.verdict == VERDICT_UNKNOWN) {
        branch_take_numbers(branch, attacking, &child->fact);
        if (!attacking && branch_widen(searcher->style, frame, branch))
            open_replies(searcher, frame, frame->branch_count - 1);
        return;
    }
    if (tally_add(frame, attacking, branch, &child->fact, child->provisional))
        return;
    const Branch settled = *branch;
    *branch = frame->branches[--frame->branch_count];
    frame->branches[frame->branch_count] = settled;
    if (branch_advance(frame, &frame->branches[frame->branch_count]))
        (attacking ? open_checks : open_replies)(searcher, frame, frame->branch_count++);
}

FORCE_INLINE bool is_too_deep(const Searcher *searcher, const Frame *frame) {
    return frame >= searcher->frames + MAX_PLIES - 1 ||
           frame->branches > searcher->branches + MAX_BRANCHES - 4L * MAX_MOVES;
}

// Returns the first frame that must be left, or NULL.
ONE_COPY const Frame *pause_at(Searcher *searcher, Frame *frame) {
    searcher->deepest = frame;
    searcher->too_deep = is_too_deep(searcher, frame);
    if (searcher->too_deep || searcher->poll(searcher))
        return searcher->frames;
    return searcher->traffic ? traffic_update(searcher, frame) : NULL;
}

// One move down or up. Returns the frame then current, or NULL on leaving the root.
FORCE_INLINE Frame *step(Searcher *searcher, Frame *frame, bool attacking, const Frame **retreat) {
    if (frame_choose(searcher, frame, attacking) && !*retreat) {
        if (searcher->nodes >= searcher->next_poll || is_too_deep(searcher, frame))
            *retreat = pause_at(searcher, frame);
        if (!*retreat) {
            frame_descend(searcher, frame, attacking);
            return frame + 1;
        }
    }
    frame_leave(searcher, frame);
    if (frame == searcher->frames)
        return NULL;
    if (frame == *retreat)
        *retreat = NULL;
    const bool was_marked = frame->marked;
    if (was_marked)
        traffic_leave(searcher, frame);
    frame_take_result(searcher, --frame, !attacking);
    // The other threads have had time to change things.
    if (was_marked && frame->fact.verdict == VERDICT_UNKNOWN)
        (attacking ? open_replies : open_checks)(searcher, frame, 0);
    return frame;
}

ONE_COPY void enter_root(Searcher *searcher, bool attacking) {
    frame_enter(searcher, searcher->frames, attacking, false, NULL);
}

Fact DFPN_SEARCH(Searcher *searcher, const Position *pos, bool attacking, const Claim *claim) {
    Frame *frame = searcher->frames;
    position_copy(&frame->pos, pos);
    frame->claim = *claim;
    frame->context = 0;
    frame->replayed = 0;
    frame->branches = searcher->branches;
    frame->pick_limit = frame->load_limit = NO_LIMIT;
    searcher->style = &searcher->styles[claim->style];
    searcher->proof_floor = searcher->drag * (uint32_t)searcher->style->floor / 1000;
    searcher->root_attacking = attacking;
    searcher->too_deep = false;
    enter_root(searcher, attacking);
    for (const Frame *retreat = NULL; frame; attacking = !attacking)
        frame = attacking ? step(searcher, frame, true, &retreat)
                          : step(searcher, frame, false, &retreat);
    return searcher->frames->fact;
}
