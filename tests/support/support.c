#include "support/support.h"

#include "rules/legality.h"
#include "rules/setup.h"
#include "rules/sfen.h"

#include <stdlib.h>
#include <string.h>

Suite *suite_of(const char *name, const TTest *const *tests) {
    Suite *suite = suite_create(name);
    TCase *group = tcase_create(name);
    for (; *tests; tests++)
        tcase_add_test(group, *tests);
    suite_add_tcase(suite, group);
    return suite;
}

Position position_of(GameId game, const char *sfen) {
    Position pos;
    Error error;
    ck_assert_msg(sfen_parse(&pos, rules_of(game), sfen, NULL, &error), "%s", error.message);
    return pos;
}

Move move_of(const Position *pos, const char *usi) {
    const Move move = usi_move_parse(pos->rules, usi, strlen(usi));
    ck_assert_msg(move_is_legal(pos, move), "%s is illegal", usi);
    return move;
}

Position random_play(GameId game, Random *random, int max_plies) {
    Position pos = position_start(rules_of(game));
    for (int plies = 1 + random_below(random, max_plies); plies > 0; plies--) {
        Move moves[MAX_MOVES];
        const int count = legal_moves(&pos, moves);
        if (count == 0)
            break;
        position_play(&pos, moves[random_below(random, count)]);
    }
    return pos;
}

static Square square_near(const Rules *rules, Square centre, Random *random) {
    for (;;) {
        const Square square = random_below(random, rules->squares);
        if (abs(square_file(rules, square) - square_file(rules, centre)) <= 4 &&
            abs(square_rank(rules, square) - square_rank(rules, centre)) <= 3)
            return square;
    }
}

static void scatter(Position *pos, Kind kind, Random *random) {
    const Color color = (Color)random_below(random, 2);
    const Square square = square_near(pos->rules, pos->king[GOTE], random);
    const int place = random_below(random, 8);
    if (place < 2)
        pos->hand[color] += hand_of(kind);
    else if (place < 7 && !pos->board[square])
        position_put(pos, square,
                     piece_of(color, place == 2 && rules_promotes(pos->rules, kind)
                                         ? kind_promoted(kind)
                                         : kind));
}

Position random_problem(GameId game, Random *random) {
    const Rules *rules = rules_of(game);
    for (;;) {
        Position pos = position_empty(rules);
        position_put(&pos, random_below(random, rules->squares), piece_of(GOTE, KING));
        const Square square = random_below(random, rules->squares);
        if (random_below(random, 3) == 0 && !pos.board[square])
            position_put(&pos, square, piece_of(SENTE, KING));
        for (Kind kind = PAWN; kind <= GOLD; kind++)
            for (int i = 0; i < hand_count(rules->full_set, kind) && i < 2; i++)
                scatter(&pos, kind, random);
        position_refresh(&pos);
        Error error;
        if (position_validate(&pos, &error) && !position_irregularity(&pos, &error) &&
            !position_ended_by_try(&pos))
            return pos;
    }
}
