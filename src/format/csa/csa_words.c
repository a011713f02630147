#include "format/csa/csa_words.h"

#include <string.h>

static const char PIECE_CODES[DRAGON + 1][3] = {"",   "FU", "KY", "KE", "GI", "KA", "HI", "KI",
                                                "OU", "TO", "NY", "NK", "NG", "UM", "RY"};

static const char *const ENDING_CODES[ENDING_COUNT] = {
    [ENDING_INTERRUPTED] = "CHUDAN",   [ENDING_RESIGNED] = "TORYO",
    [ENDING_IMPASSE] = "JISHOGI",      [ENDING_REPETITION] = "SENNICHITE",
    [ENDING_MATE] = "TSUMI",           [ENDING_NO_MATE] = "FUZUMI",
    [ENDING_TIME_UP] = "TIME_UP",      [ENDING_FOUL_LOSS] = "ILLEGAL_MOVE",
    [ENDING_DECLARED] = "KACHI",       [ENDING_DRAW] = "HIKIWAKE",
    [ENDING_MOVE_LIMIT] = "MAX_MOVES",
};

// By the side that fouled.
static const char *const FOUL_CODES[] = {"+ILLEGAL_ACTION", "-ILLEGAL_ACTION"};

const char *csa_piece_code(Kind kind) {
    return PIECE_CODES[kind];
}

Kind csa_piece_kind(const char *code) {
    for (Kind kind = PAWN; kind <= DRAGON; kind++)
        if (code[0] == PIECE_CODES[kind][0] && code[1] == PIECE_CODES[kind][1])
            return kind;
    return NO_KIND;
}

const char *csa_ending_code(Ending ending, Color mover) {
    return ending == ENDING_FOUL_WIN ? FOUL_CODES[opponent(mover)] : ENDING_CODES[ending];
}

Ending csa_ending_of(const char *code, Color mover) {
    for (Ending ending = 0; ending < ENDING_COUNT; ending++) {
        const char *known = csa_ending_code(ending, mover);
        if (known && strcmp(code, known) == 0)
            return ending;
    }
    if (strcmp(code, FOUL_CODES[mover]) == 0)
        return ENDING_FOUL_LOSS;
    if (strcmp(code, "OUTE_SENNICHITE") == 0)
        return ENDING_FOUL_WIN;
    const bool interrupts = strcmp(code, "MATTA") == 0 || strcmp(code, "ERROR") == 0;
    return interrupts ? ENDING_INTERRUPTED : ENDING_NONE;
}
