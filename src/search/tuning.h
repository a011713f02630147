// The search's weights. None affects a verdict; all were fitted together to node counts. "Check" is
// a move of the attacker, "reply" one of the defender. The easiest move's number is 8.
#pragma once

enum {
    // Doublings of a first number, in 64ths, for each doubling of the nodes that the network
    // expects.
    CHECK_PROOF_STEEPNESS = 34,
    CHECK_DISPROOF_STEEPNESS = 26,
    REPLY_PROOF_STEEPNESS = 27,
    REPLY_DISPROOF_STEEPNESS = 20,

    // A move's share of the load: 16ths of its estimate and 64ths of its number, up to a cap.
    CHECK_FIRST_SHARE = 16,
    CHECK_SHARE = 10,
    CHECK_SHARE_CAP = 7203,
    REPLY_FIRST_SHARE = 47,
    REPLY_SHARE = 40,
    REPLY_SHARE_CAP = 2289,

    // Added at each ply, so that a forced line cannot run on for nothing.
    CHECK_TOLL = 2,
    REPLY_TOLL = 0,

    // How far the best move may pass the second before the search turns: 64ths, and a constant.
    CHECK_PATIENCE = 21,
    REPLY_PATIENCE = 32,
    LEAST_PATIENCE = 11,

    // Factors, in 16ths, on the estimates for a board of which the table has another verdict.
    LONGER_MATE_PROOF = 4,
    LONGER_MATE_DISPROOF = 32,
    OTHER_MATE_PROOF = 8,
    OTHER_MATE_DISPROOF = 7,
    OTHER_NOMATE_PROOF = 15,
    OTHER_NOMATE_DISPROOF = 11,

    // Likewise for a non-promotion beside its promotion, and for a position that led into a loop.
    UNPROMOTED_PROOF = 98,
    LOOPED_PROOF = 16,

    // The history: 64ths by which a verdict or an open result moves it, and its weights in 32nds.
    VERDICT_RATE = 27,
    OPEN_RATE = 5,
    BROAD_VERDICT_RATE = 2,
    FINE_PROOF_WEIGHT = 13,
    FINE_DISPROOF_WEIGHT = 8,
    BROAD_PROOF_WEIGHT = 4,
    BROAD_DISPROOF_WEIGHT = 13,

    // Quarters added to a move's number for each other thread that is searching it. Threads part at
    // replies, all of which a proof needs, and at checks only when there are more than two.
    CHECK_CROWDING = 1,
    REPLY_CROWDING = 40,

    // 1024ths taken off a proof number at each turn of the defender. Without it a hard spot deep in
    // a
    // long work would send the search back into every wrong try on the way there.
    DISCOUNT = 27,

    // The disproof numbers at which a dropped block stops holding back those on further squares,
    // and
    // the other pieces on its own.
    SQUARE_WIDENING = 4000,
    KIND_WIDENING = 60000,
};
