// Refuting the last plies of a bounded search. Three quarters of the positions in a proof of a
// length lie there, and nearly all are refuted by the first reply tried; so plain recursion, with
// no table and no estimates, is several times cheaper than df-pn. It shows only no-mates, and
// leaves anything else, futile blocks included, to df-pn.
#pragma once

#include "search/dfpn/backup.h"
#include "search/dfpn/check_scan.h"
#include "search/dfpn/delayed_moves.h"

// Does the defender survive this check with no plies left? Under the lenient count a block may not.
ONE_COPY bool has_counted_reply(const Position *pos, Move check, int counting, Result *below) {
    Move replies[MAX_MOVES];
    Position after;
    position_copy(&after, pos);
    make_move(&after, check);
    const Move *end = generate_evasions(&after, replies);
    for (const Move *reply = replies; reply < end; reply++)
        if (counting_after_reply(counting, &after, *reply) < COUNTING_BLOCK) {
            *below = (Result){0};
            backup_escape(
                below, &after, counting, &(Child){.move = *reply},
                &(Result){.hand = hands_together(&after) - hand_spent(*reply), .plies = -1});
            return true;
        }
    return false;
}

ONE_COPY bool refute_mate_in_one(const Position *pos, int counting, Result *result) {
    Move checks[MAX_MOVES];
    const Move *end = generate_checks(pos, checks);
    *result = backup_start(pos, counting, true);
    result->verdict = VERDICT_NOMATE;
    result->needs_pawn_ban = checking_pawn_is_banned(pos, checks, end);
    if (end == checks)
        return true;
    result->plies = 1;
    AttackMap attacks;
    CheckScan scan;
    check_scan_begin(&scan, &attacks, pos, checks[0]);
    for (const Move *check = checks; check < end; check++) {
        Result below;
        if (counting == COUNTING_BLOCK + move_to(*check))
            return false;
        if (check_scan_effect(&scan, pos, *check).flights)
            continue;
        if (!has_counted_reply(pos, *check, MIN(counting, COUNTING_LENIENT), &below))
            return false;
        backup_failed_check(result, pos, &(Child){.move = *check}, &below);
    }
    return true;
}

FORCE_INLINE bool reply_escapes(const Position *pos, Move reply, int counting, Result *result) {
    Position after;
    Result below;
    position_copy(&after, pos);
    make_move(&after, reply);
    if (!refute_mate_in_one(&after, counting_after_reply(counting, pos, reply), &below))
        return false;
    *result = (Result){0};
    backup_escape(result, pos, counting, &(Child){.move = reply}, &below);
    return true;
}

// Shows, if it can, that the check does not mate within three plies. Captures are tried first.
FORCE_INLINE bool refute_check(const Position *pos, Move check, int counting, Result *result) {
    Position after;
    position_copy(&after, pos);
    make_move(&after, check);
    if (position_ended_by_try(&after))
        return false;
    Move replies[MAX_MOVES];
    Bitboard gap = 0;
    const Move *end = generate_board_evasions(&after, replies, &gap);
    for (int captures = 1; captures >= 0; captures--)
        for (const Move *reply = replies; reply < end; reply++)
            if ((after.board[move_to(*reply)] != NO_PIECE) == captures &&
                reply_escapes(&after, *reply, counting, result))
                return true;
    const Move drop = gap ? drop_beyond(&after, after.king[after.turn]) : NO_MOVE;
    return drop != NO_MOVE && reply_escapes(&after, drop, counting, result);
}

// For a position with three plies left: backs up its checks as failed, until one is not shown to
// fail. That one probably mates, and is returned.
ONE_COPY const Move *refute_checks(Node *node, const Move *check, const Move *end) {
    Promotions refuted = {0};
    const int counting = node->query.counting;
    for (; check < end && counting != COUNTING_BLOCK + move_to(*check); check++) {
        if (promotions_cover(&refuted, *check))
            continue;
        Result below;
        if (!refute_check(&node->pos, *check, MIN(counting, COUNTING_LENIENT), &below))
            break;
        backup_failed_check(&node->result, &node->pos, &(Child){.move = *check}, &below);
        promotions_note(&refuted, &node->pos, *check, &below);
    }
    return check;
}
