// Hash keys that alike problems share, wherever they stand on the board and whichever way they
// face.
#pragma once

#include "analysis/similar/corpus.h"

// The diagram's own key, one for each piece on the board, and one for each kind in hand.
enum { MAX_DIAGRAM_KEYS = 1 + MAX_SQUARES + GOLD };

// The key of the board and the attacker's hand, and then their keys with one piece less. Returns
// how many there are.
int diagram_keys(const Position *pos, Color attacker, uint64_t *keys);

enum { MAX_CLOSING_KEYS = 8 };

// Keys of the line's last moves, the most telling first. Returns how many there are.
int closing_keys(const Corpus *corpus, const CorpusEntry *entry, uint64_t *keys);
