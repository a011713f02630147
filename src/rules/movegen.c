#include "rules/movegen.h"

#include "rules/generate.h"

int legal_moves(const Position *pos, Move *moves) {
    const Move *end =
        position_in_check(pos) ? generate_evasions(pos, moves) : generate_non_evasions(pos, moves);
    return (int)(end - moves);
}

int legal_checks(const Position *pos, Move *moves) {
    if (pos->king[opponent(pos->turn)] == NO_SQUARE)
        return 0;
    return (int)(generate_checks(pos, moves) - moves);
}

void position_play(Position *pos, Move move) {
    if (move != MOVE_PASS) {
        make_move(pos, move);
        return;
    }
    pos->turn = opponent(pos->turn);
    pos->board_key ^= GOTE_TURN_KEY;
    pos->checkers = checkers_of(pos, pos->turn);
}

bool move_gives_check(const Position *pos, Move move) {
    return move != MOVE_PASS && gives_check(pos, move);
}

bool position_is_checkmate(const Position *pos) {
    Move moves[MAX_MOVES];
    return position_in_check(pos) && !position_ended_by_try(pos) && legal_moves(pos, moves) == 0;
}

bool position_has_only_blocks(const Position *pos) {
    Move replies[MAX_MOVES];
    for (int i = legal_moves(pos, replies) - 1; i >= 0; i--)
        if (!reply_is_block(pos, replies[i]))
            return false;
    return position_in_check(pos);
}

uint64_t perft(const Position *pos, int depth) {
    if (depth == 0)
        return 1;
    Move moves[MAX_MOVES];
    const int count = legal_moves(pos, moves);
    if (depth == 1)
        return (uint64_t)count;
    uint64_t total = 0;
    for (int i = 0; i < count; i++) {
        Position after;
        position_copy(&after, pos);
        make_move(&after, moves[i]);
        total += perft(&after, depth - 1);
    }
    return total;
}
