// A query's key is the board's, salted with all that a search cannot change: so one table can hold
// results of any game, setting and attacker at once.
#include "search/query.h"

#include "base/random.h"
#include "rules/setup.h"

uint64_t setting_key(const Game *game) {
    return mix64((uint64_t)game->id << 8 | (uint64_t)game->zone << 4 |
                 (uint64_t)game->has_try << 2 | (uint64_t)game->allows_pawn_drop_mate << 1 | 1);
}

uint64_t salt_of(const Position *pos, Color attacker) {
    return mix64(setting_key(&pos->rules->game) + position_material(pos) + attacker);
}

Query query_of(const Position *pos, Color attacker, int plies, int counting) {
    return query_salted(salt_of(pos, attacker), pos, attacker, plies, counting);
}

Query query_salted(uint64_t salt, const Position *pos, Color attacker, int plies, int counting) {
    if (plies >= ANY_PLIES - 1)
        return (Query){pos->board_key ^ salt, pos->hand[attacker], .plies = ANY_PLIES};
    plies -= (plies + (pos->turn == attacker)) & 1;
    return (Query){pos->board_key ^ salt, pos->hand[attacker], plies,
                   .counting = (uint8_t)counting};
}
