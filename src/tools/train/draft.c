#include "tools/train/draft.h"

#include "base/buffer.h"
#include "play/player.h"
#include "rules/attacks.h"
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

static const Rules *some_rules(Random *random) {
    const bool small = random_below(random, 10) == 0;
    return rules_of(small ? (GameId)(GAME_MINISHOGI + random_below(random, 4)) : GAME_SHOGI);
}

// A few careless moves at the start keep the games apart. These levels do not ask the mate solver,
// so the games do not change with the networks.
static bool play_endgame(Positions *endgames, Player *player, const Rules *rules) {
    enum { LONGEST_GAME = 300, CARELESS_PLIES = 10, LAST_PLIES = 30, NODES = 600 };
    Position positions[LONGEST_GAME];
    GameHistory history = {0};
    positions[0] = position_start(rules);
    bool has_room =
        game_history_start(&history, positions) &&
        ARRAY_RESERVE(endgames->items, endgames->capacity, endgames->count + LAST_PLIES);
    int plies = 0;
    for (; has_room && plies < LONGEST_GAME && game_history_outcome(&history).cause == GAME_GOES_ON;
         plies++) {
        const PlayLimits limits = {.level = plies < CARELESS_PLIES ? 2 : 3, .nodes = NODES};
        positions[plies] = history.pos;
        has_room = game_history_play(&history, player_choose(player, &history, &limits).line[0]);
    }
    const bool is_won = has_room && game_history_outcome(&history).cause == BY_MATE;
    for (int ply = plies - 3; is_won && ply > MAX(plies - LAST_PLIES, CARELESS_PLIES); ply -= 2)
        endgames->items[endgames->count++] = positions[ply].turn == SENTE
                                                 ? positions[ply]
                                                 : position_colors_swapped(&positions[ply]);
    game_history_free(&history);
    return has_room;
}

bool play_endgames(Positions *endgames, int games) {
    Random random = {1};
    Player *player = player_new(8 << 20);
    bool has_room = player != NULL;
    for (int game = 0; has_room && game < games; game++) {
        player_restart(player, random_next(&random));
        has_room = play_endgame(endgames, player, some_rules(&random));
    }
    player_free(player);
    return has_room;
}

static Position draft_position(const Positions *endgames, Random *random) {
    if (random_below(random, 100) >= 50)
        return composed_draft(some_rules(random), random);
    const Position *pos = &endgames->items[random_below(random, (int)endgames->count)];
    return random_below(random, 2) ? position_mirrored(pos) : *pos;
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

// With one piece added, moved, handed over or taken away.
static Position draft_changed(const Position *draft, Random *random) {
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

const Position *next_draft(DraftPool *pool, const Positions *endgames, Hardness *hardness,
                           void *context, Random *random) {
    enum { USES_A_DRAFT = 40, USES_A_CHANGE = 3 };
    Position *draft = &pool->drafts[random_below(random, POOL_SIZE)];
    if (!draft->rules || random_below(random, USES_A_DRAFT) == 0) {
        *draft = draft_position(endgames, random);
    } else if (random_below(random, USES_A_CHANGE) == 0) {
        const Position changed = draft_changed(draft, random);
        if (hardness(context, &changed) + 0.5F >= hardness(context, draft))
            *draft = changed;
    }
    return draft;
}
