// The two ways on from a level: breadth first, which keeps the next level, and depth first to a
// horizon, which keeps only bounds.

#include "helpmate/frontier.h"
#include "rules/generate.h"

#ifndef THIS_EXPANDER
#define THIS_EXPANDER EXPANDER
#endif

FORCE_INLINE void follow_link(const Frontier *frontier, size_t index, Packed *packed) {
    const Link link = ((const Link *)frontier->links.items)[index];
    *packed = ((const Packed *)frontier->parents.items)[link.parent];
    if (link.moves.reply != NO_MOVE)
        packed_play(packed, frontier->rules, link.moves.reply);
    if (link.moves.check != NO_MOVE)
        packed_play(packed, frontier->rules, link.moves.check);
}

// At the start the defender may be out of check, or not be to move.
FORCE_INLINE Move *generate_replies(const Position *pos, Color attacker, Move *out) {
    if (pos->turn == attacker) {
        *out = NO_MOVE;
        return out + 1;
    }
    return position_in_check(pos) ? generate_evasions(pos, out) : generate_non_evasions(pos, out);
}

FORCE_INLINE void play_reply(Position *after, const Position *pos, Move reply) {
    position_copy(after, pos);
    if (reply != NO_MOVE)
        make_move(after, reply);
}

ONE_COPY bool is_mated(const Position *pos) {
    Move replies[MAX_MOVES];
    return position_in_check(pos) && !king_flights(pos, pos->turn, position_occupied(pos)) &&
           !position_ended_by_try(pos) && generate_evasions(pos, replies) == replies;
}

// False if the search of this level is over.
FORCE_INLINE bool link_children(Frontier *frontier, Worker *worker, size_t index) {
    Position pos, after;
    Move replies[MAX_MOVES], checks[MAX_MOVES];
    unpack(&pos, frontier->rules, (const Packed *)frontier->positions.items + index);
    const Move *replies_end = generate_replies(&pos, frontier->attacker, replies);
    if (replies_end == replies && is_mated(&pos)) {
        frontier->has_mate = true;
        return false;
    }
    for (const Move *reply = replies; reply < replies_end; reply++) {
        play_reply(&after, &pos, *reply);
        const size_t count = (size_t)(generate_checks(&after, checks) - checks);
        if (count == 0)
            continue;
        const size_t had = worker->link_count;
        if (!block_reserve(&worker->links, &frontier->allowance, (had + count) * sizeof(Link),
                           had * sizeof(Link))) {
            frontier->is_full = true;
            return false;
        }
        Link *links = (Link *)worker->links.items + had;
        for (size_t i = 0; i < count; i++) {
            links[i] = (Link){key_after(&after, checks[i]), (uint32_t)index, {*reply, checks[i]}};
            __builtin_prefetch(visited_home(&frontier->visited, links[i].key));
        }
        worker->link_count += count;
    }
    return true;
}

// Each step is done for the whole batch, so that its memory has arrived by the next.
static void expand(void *argument, int number, size_t begin, size_t end) {
    Frontier *frontier = argument;
    Worker *worker = &frontier->workers[number];
    if (frontier->has_mate || frontier->is_full)
        return;
    for (size_t i = begin; i < end; i++)
        follow_link(frontier, i, (Packed *)frontier->positions.items + i);
    size_t kept = worker->link_count;
    for (size_t i = begin; i < end; i++) {
        if (frontier_is_stopped(frontier) || !link_children(frontier, worker, i))
            return;
        frontier_count_node(frontier, worker);
    }
    Link *links = worker->links.items;
    for (size_t i = kept; i < worker->link_count; i++) {
        links[kept] = links[i];
        kept += *visited_slot(&frontier->visited, links[i].key) == 0;
    }
    worker->link_count = kept;
}

// A mate must take every flight from the king. Unless the piece leaves a line of its own side's
// sliders, it has to do so alone.
FORCE_INLINE bool leaves_a_flight(const Position *pos, Move check, Bitboard flights) {
    const Rules *rules = pos->rules;
    Bitboard occupied = position_occupied(pos) ^ rules->bit[pos->king[opponent(pos->turn)]];
    if (!move_is_drop(check)) {
        if (snipers_of(pos, pos->turn, move_from(check)))
            return false;
        occupied ^= rules->bit[move_from(check)];
    }
    const Square to = move_to(check);
    return (flights & ~rules->bit[to] &
            ~piece_attacks(rules, position_piece_after(pos, check), to, occupied)) != 0;
}

static uint64_t count_mates(Frontier *frontier, Worker *worker, const Position *pos, int plies);

// The attacker is to move.
static uint64_t count_after_reply(Frontier *frontier, Worker *worker, const Position *pos,
                                  int plies) {
    Move checks[MAX_MOVES];
    const Move *end = generate_checks(pos, checks);
    const Bitboard flights = plies == 1 && end > checks
                                 ? king_flights(pos, opponent(pos->turn), position_occupied(pos))
                                 : 0;
    uint64_t mates = 0;
    for (const Move *check = checks; check < end; check++) {
        if (flights && leaves_a_flight(pos, *check, flights))
            continue;
        Position after;
        position_copy(&after, pos);
        make_move(&after, *check);
        mates = solutions_sum(mates, count_mates(frontier, worker, &after, plies - 1));
    }
    return mates;
}

static uint64_t count_mates(Frontier *frontier, Worker *worker, const Position *pos, int plies) {
    if (plies == 0)
        return pos->turn != frontier->attacker && is_mated(pos);
    if (frontier_is_stopped(frontier))
        return 0;
    const uint64_t key = key_of(pos->board_key, pos->hand[frontier->attacker]);
    const uint64_t bound_count = frontier->bounds.bytes / sizeof(Bound);
    Bound *bound = NULL;
    if (bound_count > 0) {
        bound = (Bound *)frontier->bounds.items + ((key >> 32) * bound_count >> 32);
        const uint64_t data = atomic_load_explicit(&bound->data, memory_order_relaxed);
        const int needed = (uint8_t)data;
        if ((atomic_load_explicit(&bound->check, memory_order_relaxed) ^ data) == key &&
            needed >= plies)
            return needed == plies ? data >> 8 : 0;
    }

    Move replies[MAX_MOVES];
    const Move *end = generate_replies(pos, frontier->attacker, replies);
    uint64_t mates = 0;
    for (const Move *reply = replies; reply < end; reply++) {
        Position after;
        play_reply(&after, pos, *reply);
        mates = solutions_sum(mates, count_after_reply(frontier, worker, &after, plies - 1));
    }
    if (bound) {
        const uint64_t data = mates << 8 | (uint64_t)plies;
        atomic_store_explicit(&bound->data, data, memory_order_relaxed);
        atomic_store_explicit(&bound->check, key ^ data, memory_order_relaxed);
    }
    frontier_count_node(frontier, worker);
    return mates;
}

static void deepen(void *argument, int number, size_t begin, size_t end) {
    Frontier *frontier = argument;
    Worker *worker = &frontier->workers[number];
    for (size_t i = begin; i < end && !frontier_is_stopped(frontier); i++) {
        Packed packed;
        Position pos;
        follow_link(frontier, i, &packed);
        unpack(&pos, frontier->rules, &packed);
        const uint64_t mates = count_mates(frontier, worker, &pos, frontier->horizon);
        if (mates == 0)
            continue;
        const size_t had = worker->end_count * sizeof(PathEnd);
        if (block_reserve(&worker->ends, &frontier->allowance, had + sizeof(PathEnd), had))
            ((PathEnd *)worker->ends.items)[worker->end_count++] =
                (PathEnd){frontier->first_node + (uint32_t)i, mates};
        else
            frontier->stop = STOP_MEMORY;
    }
}

const Expander THIS_EXPANDER = {expand, deepen, count_mates};
