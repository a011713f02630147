// The weights that every style shares. None affects a verdict; all were fitted together to node
// counts. "Check" is a move of the attacker, "reply" one of the defender. The easiest move's number
// is 8.
#pragma once

enum {
    // Factors, in 16ths, on the estimates for a board with a known mate that takes too long.
    LONGER_MATE_PROOF = 4,
    LONGER_MATE_DISPROOF = 32,

    // Likewise for a non-promotion beside its promotion.
    UNPROMOTED_PROOF = 62,

    // The history: 64ths by which a verdict or an open result moves it, and its weights in 32nds.
    VERDICT_RATE = 27,
    OPEN_RATE = 4,
    BROAD_VERDICT_RATE = 2,
    FINE_PROOF_WEIGHT = 14,
    FINE_DISPROOF_WEIGHT = 6,
    BROAD_PROOF_WEIGHT = 6,
    BROAD_DISPROOF_WEIGHT = 13,

    // Echoes: 16ths of a doubling by which a verdict moves an estimate, and 64ths of the way to an
    // open result.
    ECHOED_MATE_PROOF = 50,
    ECHOED_MATE_DISPROOF = 29,
    ECHOED_NOMATE_PROOF = 14,
    ECHOED_NOMATE_DISPROOF = 53,
    ECHO_PROOF_PULL = 19,
    ECHO_DISPROOF_PULL = 19,

    // The plies beyond which a variation earns no more discount.
    LONG_VARIATION = 24,
};
