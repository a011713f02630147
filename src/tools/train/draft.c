#include "tools/train/draft.h"

#include "rules/attacks.h"
#include "rules/movegen.h"
#include "rules/setup.h"
#include "rules/sfen.h"

static Kind kind_from_box(const Position *pos, Random *random) {
    static const Kind CHOICES[] = {PAWN,   PAWN,   PAWN, PAWN, LANCE,  LANCE,  KNIGHT, KNIGHT,
                                   SILVER, SILVER, GOLD, GOLD, BISHOP, BISHOP, ROOK,   ROOK};
    const Kind kind = CHOICES[random_below(random, COUNT_OF(CHOICES))];
    return hand_count(position_unused(pos), kind) > 0 ? kind : NO_KIND;
}

// Middle values are the likeliest.
static int random_offset(Random *random, int spread) {
    const int first = random_below(random, spread + 1);
    return first - random_below(random, spread + 1);
}

static void place_near_king(Position *pos, Color color, int spread, Random *random) {
    const Rules *rules = pos->rules;
    Kind kind = kind_from_box(pos, random);
    const int file = square_file(rules, pos->king[GOTE]) + random_offset(random, spread);
    const int rank = square_rank(rules, pos->king[GOTE]) + random_offset(random, spread);
    const Square square =
        square_at(rules, file, rank + (color == SENTE && random_below(random, 2)));
    if (kind == NO_KIND || square == NO_SQUARE || pos->board[square])
        return;
    const int promoted_in_ten = kind == BISHOP || kind == ROOK ? 5 : kind == PAWN ? 3 : 1;
    if (random_below(random, 10) < promoted_in_ten && rules_promotes(rules, kind))
        kind = kind_promoted(kind);
    Position placed = *pos;
    position_put(&placed, square, piece_of(color, kind));
    Error note;
    if (!checkers_of(&placed, GOTE) && !position_irregularity(&placed, &note))
        *pos = placed;
}

static Position composed_draft(const Rules *rules, Random *random) {
    Position pos = position_empty(rules);
    const int file = 1 + random_below(random, rules->game.files);
    const int rank = 1 + random_below(random, random_below(random, 2) ? 3 : rules->game.ranks);
    position_put(&pos, square_at(rules, file, MIN(rank, rules->game.ranks)), piece_of(GOTE, KING));
    const int crowd = 3 + random_below(random, 1 + random_below(random, rules->squares * 2 / 3));
    for (int i = 0; i < crowd + 3; i++)
        place_near_king(&pos, (Color)(i % 2), 4 + crowd / 8 - i % 2, random);
    for (int held = random_below(random, 7); held > 0; held--) {
        const Kind kind = kind_from_box(&pos, random);
        pos.hand[SENTE] += kind == NO_KIND ? 0 : hand_of(kind);
    }
    pos.hand[GOTE] = position_unused(&pos);
    position_refresh(&pos);
    return pos;
}

// Takes, promotes and closes on the king, and keeps its hand.
static int appeal_of(const Position *pos, Move move) {
    const SquareTables *at = &pos->rules->at[pos->king[opponent(pos->turn)]];
    return (pos->board[move_to(move)] ? 12 : 0) + (move_promotes(move) ? 4 : 0) +
           (bitboard_has(at->within_three, move_to(move)) ? 3 : 0) - (move_is_drop(move) ? 5 : 0);
}

static Position played_draft(const Rules *rules, Random *random) {
    Position pos = position_start(rules);
    for (int plies = rules->squares * 2 / 3 + random_below(random, rules->squares); plies > 0;
         plies--) {
        Move moves[MAX_MOVES];
        const int count = legal_moves(&pos, moves);
        Move best = NO_MOVE;
        int best_appeal = -100;
        for (int i = 0; i < count; i++) {
            const int appeal = appeal_of(&pos, moves[i]) + random_below(random, 20);
            if (appeal > best_appeal) {
                best = moves[i];
                best_appeal = appeal;
            }
        }
        if (best != NO_MOVE)
            position_play(&pos, best);
    }
    return pos.turn == SENTE ? pos : position_colors_swapped(&pos);
}

Position draft_position(Random *random) {
    const bool small = random_below(random, 10) == 0;
    const Rules *rules =
        rules_of(small ? (GameId)(GAME_MINISHOGI + random_below(random, 4)) : GAME_SHOGI);
    return random_below(random, 4) == 0 ? played_draft(rules, random)
                                        : composed_draft(rules, random);
}

static void remove_a_piece(Position *pos, Random *random) {
    for (int tries = 0; tries < MAX_SQUARES; tries++) {
        const Square square = random_below(random, pos->rules->squares);
        if (pos->board[square] && piece_kind(pos->board[square]) != KING) {
            position_put(pos, square, NO_PIECE);
            return;
        }
    }
}

Position draft_changed(const Position *draft, Random *random) {
    for (;;) {
        Position pos = *draft;
        const Kind kind = PAWN + random_below(random, GOLD);
        const int change = random_below(random, 8);
        pos.hand[GOTE] = 0;
        if (change < 3)
            remove_a_piece(&pos, random);
        if (change >= 2 && change < 6)
            place_near_king(&pos, random_below(random, 3) == 0 ? SENTE : GOTE, 4, random);
        if (change == 6 && hand_count(position_unused(&pos), kind) > 0)
            pos.hand[SENTE] += hand_of(kind);
        if (change == 7)
            pos.hand[SENTE] = hand_beyond(pos.hand[SENTE], hand_of(kind));
        pos.hand[GOTE] = position_unused(&pos);
        position_refresh(&pos);
        Error error;
        if (!position_equal(&pos, draft) && position_validate(&pos, &error))
            return pos;
    }
}
