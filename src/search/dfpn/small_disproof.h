// Most checks fail in a few moves: the piece is taken, and little is left to check with. Two thirds
// of a disproof's positions lie in such trees, and plain recursion, with no table and no estimates,
// goes through them several times as fast as df-pn. It tries one defence to each check, shows only
// no-mates, and gives up as soon as the tree grows.
#pragma once

#include "search/dfpn/backup.h"
#include "search/dfpn/check_scan.h"
#include "search/dfpn/delayed_moves.h"

typedef struct {
    int checks_left; // that it may yet go through
    int positions;
} SmallSearch;

// The attacker is to move.
typedef struct {
    Position pos;
    Move reply; // that led here
    int count;
    Move checks[MAX_MOVES];
} Aftermath;

// The captures, or if there are none the other replies.
FORCE_INLINE const Move *likely_defences(const Position *pos, Move *replies) {
    Bitboard gap = 0;
    Move *end = generate_board_evasions(pos, replies, &gap);
    Move *captures = replies;
    for (const Move *reply = replies; reply < end; reply++)
        if (pos->board[move_to(*reply)])
            *captures++ = *reply;
    if (captures > replies)
        return captures;
    *end = gap ? drop_beyond(pos, pos->king[pos->turn]) : NO_MOVE;
    return end + (*end != NO_MOVE);
}

// The one that leaves the fewest checks, in either of `room`. NULL if there is none.
FORCE_INLINE const Aftermath *calmest_defence(SmallSearch *search, const Position *pos,
                                              Aftermath room[2]) {
    Move replies[MAX_MOVES];
    const Move *end = likely_defences(pos, replies);
    const Aftermath *best = NULL;
    for (const Move *reply = replies; reply < end && (!best || best->count > 0); reply++) {
        Aftermath *next = &room[best == room];
        position_copy(&next->pos, pos);
        make_move(&next->pos, *reply);
        next->reply = *reply;
        next->count = (int)(generate_checks(&next->pos, next->checks) - next->checks);
        search->positions++;
        if (!best || next->count < best->count)
            best = next;
    }
    return best;
}

// Shows, if it can, that the check leads to no mate at all.
ONE_COPY bool refute_at_once(SmallSearch *search, const Position *pos, Move check, Result *result) {
    Position after;
    Aftermath room[2];
    position_copy(&after, pos);
    make_move(&after, check);
    search->positions++;
    const Aftermath *next =
        position_ended_by_try(&after) ? NULL : calmest_defence(search, &after, room);
    if (!next || next->count > search->checks_left)
        return false;
    search->checks_left -= next->count;
    Result below = backup_start(&next->pos, COUNTING_STRICT, true);
    below.needs_pawn_ban =
        checking_pawn_is_banned(&next->pos, next->checks, next->checks + next->count);
    Promotions refuted = {0};
    for (int i = 0; i < next->count; i++) {
        const Move further = next->checks[i];
        if (promotions_cover(&refuted, further))
            continue;
        if (!refute_at_once(search, &next->pos, further, result))
            return false;
        promotions_note(&refuted, &next->pos, further, result);
        backup_failed_check(&below, &next->pos, &(Child){.move = further}, result);
    }
    *result = (Result){0};
    backup_escape(result, &after, COUNTING_STRICT, &(Child){.move = next->reply}, &below);
    return true;
}
