// Depth-first proof-number search (df-pn): the loop that walks down and up the path. Each step
// either enters the best child under its thresholds, or stores the position and returns to the
// parent. This file is compiled once for each processor level, which is why its parts are inline.
#include "search/dfpn/expand.h"
#include "search/dfpn/searcher.h"
#include "search/dfpn/small_disproof.h"

#ifndef DFPN_SEARCH
#define DFPN_SEARCH dfpn_search
#endif

enum {
    VERDICT_WORK = 2,      // doublings of work that a verdict is worth when the table is swept
    SHORT_SEARCH = 300,    // nodes that are over before the child cache or a history would pay
    MEDIUM_SEARCH = 3000,  // likewise for the pattern history
    PROVISIONAL_PROOF = 5, // added to the proof number of a no-mate that may not hold
};

FORCE_INLINE void frame_open(Searcher *searcher, Frame *frame, bool attacking, int first) {
    children_open(&searcher->knowledge, searcher->heuristics.parameters, &frame->node, attacking,
                  first);
}

FORCE_INLINE void frame_enter(Searcher *searcher, Frame *frame, bool attacking, bool visited,
                              const CachedNode *cached) {
    Node *node = &frame->node;
    assert(node->query.hand == node->pos.hand[attacking ? node->pos.turn : !node->pos.turn]);
    assert(attacking || position_in_check(&node->pos));
    frame->nodes_before = searcher->nodes++;
    frame->progress_before = searcher->progress;
    searcher->progress += !visited;
    frame->assumption = repetition_push(&searcher->knowledge.repetitions, &node->query);
    node->oldest_dependency = NO_DEPENDENCY;
    node->child_count = 0;
    frame->context.pattern = 0;
    if (searcher->nodes >= MEDIUM_SEARCH) {
        frame->context.pattern = pattern_key(&node->pos, &node->query, attacking);
        __builtin_prefetch(pattern_entries(&searcher->heuristics.patterns, frame->context.pattern));
    }
    if (cached) {
        child_cache_restore(cached, searcher->knowledge.table, node);
    } else {
        const Expansion expansion = {&searcher->heuristics, &frame->context,
                                     searcher->knowledge.table, &searcher->nodes};
        node->result = backup_start(&node->pos, node->query.counting, attacking);
        if (attacking)
            expand_checks(expansion, node, searcher->knowledge.bar_salt != 0);
        else
            expand_replies(expansion, node);
    }
    // A check may come to need a second child, for its non-promotion, and a block one a drop.
    frame->child_capacity = node->child_count + (attacking ? node->child_count : MOST_DROPS);
    if (node->result.verdict == VERDICT_UNKNOWN)
        frame_open(searcher, frame, attacking, 0);
}

FORCE_INLINE void frame_descend(Searcher *searcher, Frame *frame, bool attacking) {
    const Node *node = &frame->node;
    const Child *child = &node->children[frame->current];
    Frame *next = frame + 1;
    assert(node->child_count <= frame->child_capacity);
    next->node.query = node_query_after(node, attacking, child);
    next->context.repeated_plies =
        heuristics_descend(&searcher->heuristics, &frame->context, child->move);
    __builtin_prefetch(chain_bucket(searcher->knowledge.table, child->key, 0), 1);
    const bool may_be_cached = child->visited && searcher->cache.clock != 0;
    const uint64_t tag = may_be_cached ? child_cache_tag(&next->node.query) : 0;
    const CachedNode *cached = may_be_cached ? child_cache_fetch(&searcher->cache, tag) : NULL;
    next->node.children = node->children + frame->child_capacity;
    position_copy(&next->node.pos, &node->pos);
    make_move(&next->node.pos, child->move);
    assert((child->key ^ next->node.pos.board_key) == (node->query.key ^ node->pos.board_key));
    next->context.last_move = last_move_key(&next->node.pos, !attacking, child->move);
    if (attacking && child->gives_back)
        give_back_block(&next->node.pos, node->pos.board[move_to(child->move)]);
    frame_enter(searcher, next, !attacking, child->visited,
                cached && cached->tag == tag ? cached : NULL);
}

// Always below that of a barred position, which must never be swept.
FORCE_INLINE int work_since(const Searcher *searcher, const Frame *frame) {
    return MIN(63 - __builtin_clzll(searcher->nodes - frame->nodes_before),
               MOST_WORK - 1 - VERDICT_WORK);
}

FORCE_INLINE void store_numbers(Searcher *searcher, const Frame *frame, uint32_t proof,
                                uint32_t disproof) {
    const Node *node = &frame->node;
    const Result numbers = {.hand = node->query.hand,
                            .counting = numbers_tag(&node->query),
                            .proof = proof,
                            .disproof = disproof,
                            .line_hash = node->result.line_hash,
                            .met_pawn_mate = node->result.met_pawn_mate};
    tt_write(&searcher->writer, node->query.key, &numbers, work_since(searcher, frame));
}

FORCE_INLINE void store_verdict(Searcher *searcher, Frame *frame) {
    const Query *query = &frame->node.query;
    Result *result = &frame->node.result;
    assert(result_settles(result, query));
    // A proof hand must not reach down to a barred position.
    if (searcher->knowledge.bar_salt && result->verdict == VERDICT_MATE &&
        is_refuted(searcher->knowledge.table, (Query){query->key, result->hand, .plies = ANY_PLIES},
                   0, &(Result){0}))
        result->hand = query->hand;
    searcher->progress++;
    tt_write(&searcher->writer, query->key, result, work_since(searcher, frame) + VERDICT_WORK);
}

FORCE_INLINE void frame_leave(Searcher *searcher, Frame *frame) {
    Node *node = &frame->node;
    Result *result = &node->result;
    RepetitionStack *repetitions = &searcher->knowledge.repetitions;
    // What depends on an assumption may not outlive it.
    const bool caches = result->verdict == VERDICT_UNKNOWN && !result->provisional &&
                        searcher->nodes >= SHORT_SEARCH;
    if (node->oldest_dependency == NO_DEPENDENCY)
        repetition_cut(repetitions, frame->assumption);
    else
        node->oldest_dependency =
            repetition_resolve(repetitions, frame->assumption, node->oldest_dependency, result,
                               work_since(searcher, frame), &searcher->writer);
    result->provisional &= result->verdict == VERDICT_NOMATE;
    result->visited = true;
    assert(!result->provisional || node->oldest_dependency < frame->assumption);
    // Should the assumption be dropped, the search comes straight back here.
    if (result->provisional)
        store_numbers(searcher, frame, number_capped(result->proof + PROVISIONAL_PROOF), 1);
    else if (result->verdict == VERDICT_UNKNOWN)
        store_numbers(searcher, frame, result->proof, result->disproof);
    else
        store_verdict(searcher, frame);
    // Last, so that the table's lock does not wait for these writes.
    if (caches)
        child_cache_store(&searcher->cache, node);
}

// Takes in what has become of the current child. `work` is the logarithm of its nodes.
FORCE_INLINE void frame_take_result(Searcher *searcher, Frame *frame, bool attacking,
                                    const Result *below, int work) {
    Heuristics *heuristics = &searcher->heuristics;
    Child *child = &frame->node.children[frame->current];
    if (searcher->nodes >= SHORT_SEARCH)
        move_history_note(&heuristics->moves, frame->context.last_move, child->move, below->verdict,
                          work);
    if (frame->context.pattern)
        pattern_history_note(&heuristics->patterns, frame->context.pattern, child->move, below);
    children_update(&searcher->knowledge, heuristics->parameters, &frame->node, attacking, child,
                    below);
}

FORCE_INLINE void frame_return(Searcher *searcher, Frame *frame, bool attacking) {
    Node *node = &frame->node;
    const Node *below = &frame[1].node;
    heuristics_return(&searcher->heuristics, &frame->context, node->children[frame->current].move);
    node->oldest_dependency = MIN(node->oldest_dependency, below->oldest_dependency);
    frame_take_result(searcher, frame, attacking, &below->result, work_since(searcher, frame + 1));
}

// A check that looks hopeless may need no frame of its own.
FORCE_INLINE bool frame_refute_at_once(Searcher *searcher, Frame *frame) {
    enum { POSITIONS_A_NODE = 7 };
    const Parameters *parameters = searcher->heuristics.parameters;
    const Child *child = &frame->node.children[frame->current];
    if (child->delta >= (uint32_t)parameters->small_disproof || child->visited ||
        frame->node.query.plies < 9 || child->gives_back)
        return false;
    Result below;
    SmallSearch search = {parameters->small_checks};
    const bool is_refuted = refute_at_once(&search, &frame->node.pos, child->move, &below);
    searcher->nodes += (uint64_t)(is_refuted + search.positions / POSITIONS_A_NODE);
    if (!is_refuted)
        return false;
    searcher->progress++;
    tt_write(&searcher->writer, child->key, &below, VERDICT_WORK);
    frame_take_result(searcher, frame, true, &below, 0);
    return true;
}

// Updates the position's numbers and chooses a child. Returns false if it is time to go back up.
FORCE_INLINE bool frame_choose(const Searcher *searcher, Frame *frame, bool attacking) {
    Node *node = &frame->node;
    Result *result = &node->result;
    if (result->verdict == VERDICT_UNKNOWN && node->child_count == 0)
        result->verdict = attacking ? VERDICT_NOMATE : VERDICT_MATE;
    if (result->verdict != VERDICT_UNKNOWN)
        return false;

    const SideParameters *side = side_parameters(searcher->heuristics.parameters, attacking);
    const uint32_t floor = attacking ? 0 : searcher->proof_floor;
    const Ranking ranking = rank_children(node->children, node->child_count, attacking, side,
                                          frame->thresholds.phi, result->plies, floor);
    const Child *best = &node->children[ranking_best(&ranking)];
    result->line_hash =
        MIN(line_hash_of(node->query.key), (attacking ? best : ranking.largest)->line_hash);
    result->proof = attacking ? ranking.phi : ranking.delta;
    result->disproof = attacking ? ranking.delta : ranking.phi;
    // Round a cycle the numbers can rise with no search behind them, so every visit must find
    // something new before it may end (threshold control).
    if (thresholds_reached(frame->thresholds, &ranking) &&
        searcher->progress != frame->progress_before)
        return false;
    frame->current = ranking_best(&ranking);
    frame[1].thresholds =
        child_thresholds(frame->thresholds, best, attacking, side, &ranking, floor);
    return true;
}

FORCE_INLINE bool is_too_deep(const Searcher *searcher, const Frame *frame) {
    return frame >= searcher->frames + MAX_PLIES - 1 ||
           frame->node.children > searcher->children + MAX_CHILDREN - 4L * MAX_MOVES;
}

// Tells the other threads where this one is; only at polls, since most frames are left too soon to
// matter. Returns the first frame that another thread has settled, or NULL.
static const Frame *announce_path(Searcher *searcher, Frame *deepest) {
    VisitCounts *visits = searcher->knowledge.visits;
    for (Frame *frame = deepest; frame > searcher->frames && !frame->announced; frame--) {
        visit_begin(visits, &frame->node.query);
        frame->announced = true;
    }
    if (!visits_have_news(visits, &searcher->settled_seen))
        return NULL;
    for (const Frame *frame = searcher->frames + 1; frame <= deepest; frame++)
        if (tt_probe(searcher->knowledge.table, &frame->node.query).verdict != VERDICT_UNKNOWN)
            return frame;
    return NULL;
}

// Returns the first frame that must be left, or NULL.
ONE_COPY const Frame *pause_at(Searcher *searcher, Frame *frame) {
    searcher->deepest = frame;
    searcher->too_deep = is_too_deep(searcher, frame);
    if (searcher->too_deep || searcher->poll(searcher))
        return searcher->frames;
    return searcher->knowledge.visits ? announce_path(searcher, frame) : NULL;
}

// One move down or up. Returns the frame then current, or NULL on leaving the root.
FORCE_INLINE Frame *step(Searcher *searcher, Frame *frame, bool attacking, const Frame **retreat) {
    while (frame_choose(searcher, frame, attacking) && !*retreat) {
        if (searcher->nodes >= searcher->next_poll || is_too_deep(searcher, frame))
            *retreat = pause_at(searcher, frame);
        if (*retreat)
            break;
        if (!attacking || !frame_refute_at_once(searcher, frame)) {
            frame_descend(searcher, frame, attacking);
            return frame + 1;
        }
    }
    frame_leave(searcher, frame);
    if (frame == searcher->frames)
        return NULL;
    if (frame == *retreat)
        *retreat = NULL;
    const bool was_announced = frame->announced;
    if (was_announced) {
        visit_end(searcher->knowledge.visits, &frame->node.query, frame->node.result.verdict);
        frame->announced = false;
    }
    frame_return(searcher, --frame, !attacking);
    // The other threads have had time to change things.
    if (was_announced && frame->node.result.verdict == VERDICT_UNKNOWN)
        frame_open(searcher, frame, !attacking, 0);
    return frame;
}

ONE_COPY void enter_root(Searcher *searcher, bool attacking) {
    frame_enter(searcher, searcher->frames, attacking, false, NULL);
}

Result DFPN_SEARCH(Searcher *searcher, const Position *pos, bool attacking, const Query *query) {
    const Parameters *parameters = &searcher->parameter_sets[query->parameter_set];
    Frame *frame = searcher->frames;
    position_copy(&frame->node.pos, pos);
    frame->node.query = *query;
    frame->node.children = searcher->children;
    frame->context = (MoveContext){0};
    frame->thresholds = (Thresholds){NO_THRESHOLD, NO_THRESHOLD};
    searcher->heuristics.parameters = parameters;
    searcher->proof_floor = searcher->floor_scale * (uint32_t)parameters->floor / 1000;
    searcher->root_attacking = attacking;
    searcher->too_deep = false;
    enter_root(searcher, attacking);
    for (const Frame *retreat = NULL; frame; attacking = !attacking)
        frame = attacking ? step(searcher, frame, true, &retreat)
                          : step(searcher, frame, false, &retreat);
    assert(searcher->knowledge.repetitions.count == 0);
    return searcher->frames->node.result;
}
