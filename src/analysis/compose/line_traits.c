#include "analysis/compose/line_traits.h"

#include "rules/movegen.h"
#include "search/solver.h"

static int bit_length(int number) {
    return number > 0 ? 32 - __builtin_clz((unsigned)number) : 0;
}

// How many squares the defender can answer on.
static int reply_squares(const Position *pos) {
    Move replies[MAX_MOVES];
    Bitboard squares = 0;
    for (int i = legal_moves(pos, replies) - 1; i >= 0; i--)
        squares |= bitboard_of(move_to(replies[i]));
    return bitboard_count(squares);
}

LineTraits line_traits_of(const Position *pos, Color attacker, const Move *line, int plies) {
    const Orientation orientation = orientation_of(pos, attacker);
    LineTraits traits = {0};
    Position now = *pos;
    for (int ply = 0; ply < plies; position_play(&now, line[ply++])) {
        if (now.turn != attacker) {
            traits.difficulty += bit_length(reply_squares(&now) - 1);
            continue;
        }
        const Move move = line[ply];
        Move checks[MAX_MOVES];
        const int count = legal_checks(&now, checks);
        sort_checks(orientation, &now, false, checks, count);
        int likelier = 0; // the other form of the same move is not one of them
        for (int i = 0; i < count && checks[i] != move; i++)
            likelier += (checks[i] ^ move) != MOVE_PROMOTES;
        const bool sacrifices = ply + 1 < plies && check_is_sacrifice(&now, move, line[ply + 1]);
        traits.difficulty += bit_length(count) + bit_length(likelier) + 2 * sacrifices;
        traits.sacrifices += sacrifices;
    }
    return traits;
}
