// How two problems are alike (類似作). doc/composing.md has the definitions.
#pragma once

#include "analysis/piece_change.h"
#include "analysis/similar/corpus.h"

// The closest first. A pair that differs in several ways is of the last kind that it needs.
typedef enum {
    ALIKE_SAME,    // 同一作, perhaps mirrored or with the colours swapped
    ALIKE_SHIFTED, // 平行移動
    ALIKE_GOLDS,   // but for pieces that move as a gold
    ALIKE_PIECES,  // but for one or two pieces, or the defender's hand
    ALIKE_LATER,   // one is the other some plies in
    ALIKE_CLOSING, // only the closing moves (収束) are the same
    ALIKE_NOT,
} AlikeKind;

// Shorter finishes are common property.
enum { LEAST_CLOSING_PLIES = 5 };

typedef struct {
    int32_t problem, first; // numbers in the corpus; `first` is the lower
    int lead; // the plies that `problem` plays before they are compared; below 0, that `first` does
} Pairing;

// The way from the first's diagram to the other's: pieces are removed, the board is mirrored,
// turned and shifted, and pieces are exchanged and added.
typedef struct {
    AlikeKind kind;
    int likeness; // 0 to 100
    bool mirrored, swapped;
    int closing_plies; // that the two lines end with
    bool same_line;    // from where they are compared, one line mates in both
    // Not for ALIKE_CLOSING:
    int opening_plies; // that they begin with, from there
    int files, ranks;  // added to a square's numbers
    bool other_defender_hand;
    int change_count;
    PieceChange changes[MAX_SQUARES];
} Resemblance;

void resemblance_find(Resemblance *found, const Corpus *corpus, Pairing pairing);
