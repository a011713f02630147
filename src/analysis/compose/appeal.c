// The weights were set so that the means of what is composed come near those of published problems.
// `compare-style` prints both: see problems/README.md.

#include "analysis/compose/appeal.h"

enum { THEME_POINTS = 16, TRY_POINTS = 9, MAX_TRIES = 4 };

typedef struct {
    int points;
    int ignored; // so many count for nothing
    int most;    // that count; 0 for all
} Weight;

static const Weight WEIGHTS[STYLE_COUNT] = {
    [STYLE_ATTACKERS] = {-6, .ignored = 2},
    [STYLE_DEFENDERS] = {-3, .ignored = 4},
    [STYLE_HAND] = {2, .most = 3},
    [STYLE_SPREAD] = {-2, .ignored = 8},
    [STYLE_ODD_PIECES] = {-10},
    [STYLE_KING_ADVANCE] = {-8},
    [STYLE_HOME_PIECES] = {3},
    [STYLE_SACRIFICES] = {9},
    [STYLE_MAJOR_SACRIFICES] = {14, .most = 2},
    [STYLE_DECOYS] = {12, .most = 2},
    [STYLE_CLEARANCES] = {-6}, // the easiest sacrifice to come by
    [STYLE_DECLINED] = {9, .most = 1},
    [STYLE_LAST_SACRIFICE] = {3},
    [STYLE_DISTANT_DROPS] = {8, .most = 1},
    [STYLE_BLOCKS] = {8, .most = 1},
    [STYLE_CAPTURES] = {-11},
    [STYLE_CHASES] = {-3},
    [STYLE_GOLD_FINISH] = {-2},
};

static const Weight KEY_WEIGHTS[STYLE_COUNT] = {
    [STYLE_FLIGHTS] = {2, .most = 3},
    [STYLE_FIRST_CHECKS] = {2, .most = 14},
    [STYLE_SACRIFICES] = {25, .most = 1}, // the last chance to have one
    [STYLE_OFFERED_KEY] = {5},
    [STYLE_KEY_CAPTURE] = {-30},
};

static int weigh(const Style *style, const Weight *weights) {
    int appeal = 0;
    for (int feature = 0; feature < STYLE_COUNT; feature++) {
        const Weight *weight = &weights[feature];
        const int count = MAX(0, style->counts[feature] - weight->ignored);
        appeal += weight->points * (weight->most ? MIN(count, weight->most) : count);
    }
    return appeal;
}

int appeal_of(const Style *style) {
    return weigh(style, WEIGHTS);
}

int appeal_of_key(const Style *style) {
    return weigh(style, KEY_WEIGHTS);
}

int appeal_of_tries(int tries) {
    return TRY_POINTS * MIN(tries, MAX_TRIES);
}

StyleFeature random_theme(Random *random) {
    // Those that seldom arise unsought are here more than once.
    static const StyleFeature THEMES[] = {STYLE_MAJOR_SACRIFICES,
                                          STYLE_MAJOR_SACRIFICES,
                                          STYLE_MAJOR_SACRIFICES,
                                          STYLE_DECOYS,
                                          STYLE_DECOYS,
                                          STYLE_CLEARANCES,
                                          STYLE_DECLINED,
                                          STYLE_DECLINED,
                                          STYLE_DISCOVERIES,
                                          STYLE_UNPROMOTED,
                                          STYLE_DISTANT_DROPS,
                                          STYLE_DISTANT_DROPS,
                                          STYLE_BLOCKS};
    return THEMES[random_below(random, COUNT_OF(THEMES))];
}

int appeal_of_theme(const Style *style, StyleFeature theme) {
    return style->counts[theme] > 0 ? THEME_POINTS : 0;
}
