#include "analysis/sheet/side_lines.h"

#include "base/buffer.h"

#include <stdlib.h>
#include <string.h>

// Of a mate that is too long to give whole. It stops at a check.
enum { OPENING_MOVES = 8 };

SideLine side_line_of_mate(const MainLine *line, int played, const Move *moves, int count) {
    const Position end = position_along(&line->positions[played], moves, count);
    SideLine side = {played, .count = count <= SIDE_LINE_MOVES ? count : OPENING_MOVES - count % 2,
                     .plies = played + count, .has_spare = end.hand[line->attacker] != 0};
    memcpy(side.moves, moves, sizeof(Move) * (size_t)side.count);
    return side;
}

void side_lines_add(SideLines *found, SideLine side) {
    found->failed |= !ARRAY_RESERVE(found->lines, found->capacity, found->count + 1);
    if (!found->failed)
        found->lines[found->count++] = side;
}

static int compare_weights(const void *first, const void *second) {
    const SideLine *a = first, *b = second;
    if (a->weight != b->weight)
        return b->weight - a->weight;
    return a->played != b->played ? a->played - b->played : a->moves[0] - b->moves[0];
}

static int compare_plies(const void *first, const void *second) {
    const SideLine *a = first, *b = second;
    return a->played != b->played ? a->played - b->played : compare_weights(a, b);
}

int side_lines_choose(SideLines *found, int most, int most_at_ply,
                      bool (*is_like)(const SideLine *, const SideLine *)) {
    SideLine *lines = found->lines;
    if (found->count == 0)
        return 0;
    qsort(lines, (size_t)found->count, sizeof *lines, compare_weights);
    int kept = 0, counted = 0;
    uint8_t at_ply[MAX_PLIES] = {0};
    for (int i = 0; i < found->count; i++) {
        bool has_like = false;
        for (int j = 0; j < kept && is_like && !has_like; j++)
            has_like = is_like(&lines[j], &lines[i]);
        const bool has_room = counted < most && at_ply[lines[i].played] < most_at_ply;
        if (!has_like && (!has_room || lines[i].weight <= 0))
            continue;
        counted += !has_like;
        at_ply[lines[i].played] += !has_like;
        lines[kept++] = lines[i];
    }
    qsort(lines, (size_t)kept, sizeof *lines, compare_plies);
    const int dropped = found->count - kept;
    found->count = kept;
    return dropped;
}
