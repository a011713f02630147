#include "rules/setup.h"
#include "search/naive.h"
#include "support/support.h"

Sample sample_mirrored(const Sample *sample) {
    return (Sample){position_mirrored(&sample->pos), sample->attacker};
}

Sample sample_swapped(const Sample *sample) {
    return (Sample){position_colors_swapped(&sample->pos), opponent(sample->attacker)};
}

Sample sample_after(const Sample *sample, Move move) {
    return (Sample){position_after(&sample->pos, move), sample->attacker};
}

static bool is_solvable(const Sample *sample) {
    const Position *pos = &sample->pos;
    Error ignored;
    return pos->king[opponent(sample->attacker)] != NO_SQUARE && position_validate(pos, &ignored) &&
           (pos->turn == sample->attacker || position_in_check(pos));
}

// Moves some unused pieces into the attacker's hand, and often the rest into the defender's.
static void deal_unused(Position *pos, Random *random) {
    for (int tries = random_below(random, 5); tries > 0; tries--) {
        const Kind kind = PAWN + random_below(random, GOLD);
        const Color giver = opponent(pos->turn);
        if (hand_count(position_unused(pos), kind) == 0 && hand_count(pos->hand[giver], kind) > 0)
            pos->hand[giver] -= hand_of(kind);
        if (hand_count(position_unused(pos), kind) > 0)
            pos->hand[pos->turn] += hand_of(kind);
    }
    if (random_below(random, 3) > 0)
        pos->hand[opponent(pos->turn)] += position_unused(pos);
}

Sample sample_random(GameId game, Random *random) {
    for (;;) {
        Position pos = random_below(random, 4) == 0
                           ? random_play(game, random, 40 + rules_of(game)->squares)
                           : random_problem(game, random);
        deal_unused(&pos, random);
        Move checks[MAX_MOVES];
        const int count = legal_checks(&pos, checks);
        if (count == 0)
            continue;
        Sample sample = {pos, pos.turn};
        if (random_below(random, 6) == 0)
            sample = sample_after(&sample, checks[random_below(random, count)]);
        return random_below(random, 2) ? sample : sample_swapped(&sample);
    }
}

static void mutate(Position *pos, Random *random) {
    const Square square = random_below(random, pos->rules->squares);
    const Square other = random_below(random, pos->rules->squares);
    const Piece piece = pos->board[square];
    const Kind kind = piece_kind(piece);
    const Color color = (Color)random_below(random, 2);
    const Kind held = PAWN + random_below(random, GOLD);
    if (!piece && hand_count(pos->hand[color], held) > 0) {
        pos->hand[color] -= hand_of(held);
        if (random_below(random, 2))
            position_put(pos, square, piece_of((Color)random_below(random, 2), held));
        else
            pos->hand[opponent(color)] += hand_of(held);
    } else if (piece && !pos->board[other] && random_below(random, 2)) {
        position_put(pos, square, NO_PIECE);
        position_put(pos, other, piece);
    } else if (piece && kind != KING && random_below(random, 2)) {
        position_put(pos, square, NO_PIECE);
        pos->hand[color] += hand_of(kind_unpromoted(kind));
    } else if (piece && kind != KING) {
        const bool promotes = rules_promotes(pos->rules, kind) && random_below(random, 2);
        position_put(pos, square,
                     piece_of(color, promotes ? kind_promoted(kind) : kind_unpromoted(kind)));
    }
    position_refresh(pos);
}

Sample sample_mutated(const Sample *sample, Random *random) {
    for (int tries = 0; tries < 1000; tries++) {
        Sample changed = *sample;
        mutate(&changed.pos, random);
        if (is_solvable(&changed) && !position_equal(&changed.pos, &sample->pos))
            return changed;
    }
    return *sample;
}
