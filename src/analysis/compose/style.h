// What makes a problem worth solving, as far as it can be counted from the diagram and the main
// line. Sente attacks and moves first. problems/README.md compares these counts with those of
// published problems.
#pragma once

#include "rules/position.h"

typedef enum {
    // The diagram:
    STYLE_ATTACKERS,    // on the board
    STYLE_DEFENDERS,    // on the board, beside the king
    STYLE_HAND,         // the attacker's pieces in hand
    STYLE_SPREAD,       // the files plus the ranks that the pieces span
    STYLE_ODD_PIECES,   // 成香, 成桂, 成銀, and the defender's と
    STYLE_KING_ADVANCE, // the ranks by which the king is past the fourth (中段玉, 入玉)
    STYLE_HOME_PIECES,  // the defender's, as they stand when a game starts (実戦型)
    STYLE_FLIGHTS,      // the king's, before the first move
    STYLE_FIRST_CHECKS, // to choose from
    // The play:
    STYLE_SACRIFICES,       // 捨て駒
    STYLE_MAJOR_SACRIFICES, // of a rook or a bishop (大駒捨て)
    STYLE_DECOYS,         // sacrifices that another piece than the king takes (守備駒の移動)
    STYLE_CLEARANCES,     // sacrifices from a square that the attacker then uses (邪魔駒消去)
    STYLE_DECLINED,       // pieces that are offered and not taken
    STYLE_OFFERED_KEY,    // the first move offers a piece
    STYLE_LAST_SACRIFICE, // the check before the mate is a sacrifice
    STYLE_DISCOVERIES,    // 開き王手, 両王手
    STYLE_UNPROMOTED,     // 不成
    STYLE_DISTANT_DROPS,  // 離し打ち
    STYLE_BLOCKS,         // 合駒
    STYLE_CAPTURES,       // by the attacker
    STYLE_KEY_CAPTURE,    // at the first move
    STYLE_CHASES,         // a guarded piece steps up to the king, which runs (追い詰め)
    STYLE_GOLD_FINISH,    // a dropped gold mates
    STYLE_LEFT_STANDING,  // the attacker's pieces on the board at the mate
    STYLE_COUNT
} StyleFeature;

typedef struct {
    int counts[STYLE_COUNT];
    // Problems have the same idea if their first and their last sacrifice, and their mating move,
    // are made in the same way.
    uint64_t idea;
} Style;

Style style_of(const Position *pos, const Move *line, int plies);

// It starts with a capture, or is long enough for a sacrifice and has none.
static inline bool style_is_plain(const Style *style, int plies) {
    return style->counts[STYLE_KEY_CAPTURE] || (plies > 1 && style->counts[STYLE_SACRIFICES] == 0);
}
