#include "report/request/suggest.h"

#include "base/common.h"

#include <string.h>

enum { MAX_WORD = 32 };

// Insertions, deletions, replacements and swaps of neighbours.
static int edit_distance(const char *a, int a_length, const char *b, int b_length) {
    int cost[MAX_WORD + 1][MAX_WORD + 1] = {{0}};
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            int best = i + j;
            if (i > 0 && j > 0) {
                best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = MIN(best, cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[a_length][b_length];
}

void suggestion_consider(Suggestion *suggestion, const char *name) {
    const int typed = (int)strnlen(suggestion->word, MAX_WORD + 1);
    const int length = (int)strnlen(name, MAX_WORD + 1);
    if (typed > MAX_WORD || length > MAX_WORD)
        return;
    const bool abbreviates = typed >= 3 && strncmp(name, suggestion->word, (size_t)typed) == 0;
    const int distance = abbreviates ? 1 : edit_distance(suggestion->word, typed, name, length);
    const int tolerance = typed <= 4 ? 1 : 2;
    if (distance <= tolerance && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = name;
        suggestion->distance = distance;
    }
}
