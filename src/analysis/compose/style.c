#include "analysis/compose/style.h"

#include "analysis/compose/line_traits.h"
#include "base/random.h"
#include "rules/attacks.h"
#include "rules/legality.h"
#include "rules/movegen.h"
#include "rules/setup.h"

enum {
    HOME_RANKS = 4,
    CLEARANCE = 1, // in place of a sacrifice's manner: the piece that is in the way hardly matters
};

static bool is_major(Piece piece) {
    const Kind kind = kind_unpromoted(piece_kind(piece));
    return kind == BISHOP || kind == ROOK;
}

static bool is_odd(Piece piece) {
    const Kind kind = piece_kind(piece);
    return (kind >= PRO_LANCE && kind <= PRO_SILVER) || piece == piece_of(GOTE, PRO_PAWN);
}

static int spread_of(const Position *pos) {
    unsigned columns = 0, rows = 0;
    FOR_EACH_SQUARE (square, position_occupied(pos)) {
        columns |= 1U << pos->rules->column[square];
        rows |= 1U << pos->rules->row[square];
    }
    return 64 - __builtin_clz(columns) - __builtin_ctz(columns) - __builtin_clz(rows) -
           __builtin_ctz(rows);
}

// The lances and knights of a castle that has been stormed, which are in the corners of 9 files.
static bool is_at_home(const Position *pos, Square square) {
    const int column = pos->rules->column[square];
    const int from_edge = MIN(column, pos->rules->game.files - 1 - column);
    return pos->rules->row[square] == 0 && from_edge < 2 &&
           pos->board[square] == piece_of(GOTE, LANCE + from_edge);
}

static void count_diagram(const Position *pos, int *counts) {
    const Square king = pos->king[GOTE];
    const Bitboard occupied = position_occupied(pos);
    counts[STYLE_ATTACKERS] = bitboard_count(pos->side[SENTE]);
    counts[STYLE_DEFENDERS] = bitboard_count(pos->side[GOTE]) - 1;
    counts[STYLE_HAND] = hand_total(pos->hand[SENTE]);
    counts[STYLE_SPREAD] = spread_of(pos);
    counts[STYLE_KING_ADVANCE] = MAX(0, pos->rules->row[king] + 1 - HOME_RANKS);
    FOR_EACH_SQUARE (square, occupied) {
        counts[STYLE_ODD_PIECES] += is_odd(pos->board[square]);
        counts[STYLE_HOME_PIECES] += is_at_home(pos, square);
    }
    FOR_EACH_SQUARE (square, pos->rules->at[king].around & ~pos->side[GOTE])
        counts[STYLE_FLIGHTS] += !attackers_of(pos, SENTE, square, occupied);
    Move checks[MAX_MOVES];
    counts[STYLE_FIRST_CHECKS] = legal_checks(pos, checks);
}

static bool can_be_taken(const Position *checked, Square square) {
    FOR_EACH_SQUARE (from, attackers_of(checked, GOTE, square, position_occupied(checked)))
        if (move_is_legal(checked, move_on_board(from, square, false)) ||
            move_is_legal(checked, move_on_board(from, square, true)))
            return true;
    return false;
}

// Does a later check of `line` go to the square that its first leaves?
static bool uses_origin(const Move *line, int plies) {
    for (int ply = 2; ply < plies; ply += 2)
        if (move_to(line[ply]) == move_from(line[0]))
            return true;
    return false;
}

static void count_check(const Position *pos, const Position *checked, Move check, int *counts) {
    const Square to = move_to(check);
    counts[STYLE_CAPTURES] += pos->board[to] != NO_PIECE;
    counts[STYLE_DISCOVERIES] += (checked->checkers & ~bitboard_of(to)) != 0;
    if (move_is_drop(check))
        counts[STYLE_DISTANT_DROPS] += squares_between(pos->rules, to, pos->king[GOTE]) != 0;
    else if (!move_promotes(check))
        counts[STYLE_UNPROMOTED] += move_is_legal(pos, check | MOVE_PROMOTES);
}

// A check that is not the last, and the reply. `line` starts with them.
static void count_exchange(const Position *pos, const Position *checked, const Move *line,
                           int plies, int *counts) {
    const Move check = line[0], reply = line[1];
    const Square to = move_to(check);
    const bool king_replies = move_from(reply) == pos->king[GOTE];
    counts[STYLE_BLOCKS] += reply_is_block(checked, reply);
    if (check_is_sacrifice(pos, check, reply)) {
        counts[STYLE_SACRIFICES]++;
        counts[STYLE_MAJOR_SACRIFICES] += is_major(position_mover(pos, check));
        counts[STYLE_DECOYS] += !king_replies;
        counts[STYLE_CLEARANCES] += uses_origin(line, plies);
        counts[STYLE_LAST_SACRIFICE] += plies == 3;
    } else if (can_be_taken(checked, to)) {
        counts[STYLE_DECLINED] += !pos->board[to];
    } else {
        counts[STYLE_CHASES] += king_replies && checked->checkers == bitboard_of(to) &&
                                bitboard_has(pos->rules->at[pos->king[GOTE]].around, to);
    }
}

// The piece, whatever its promotion, and whether it is dropped, moved, or uncovers another.
static uint64_t manner_of(const Position *pos, const Position *checked, Move check) {
    const bool uncovers = (checked->checkers & ~bitboard_of(move_to(check))) != 0;
    const Kind kind = kind_unpromoted(piece_kind(position_mover(pos, check)));
    return (uint64_t)kind << 2 | (uint64_t)uncovers << 1 | move_is_drop(check);
}

Style style_of(const Position *pos, const Move *line, int plies) {
    Style style = {0};
    int *counts = style.counts;
    count_diagram(pos, counts);
    uint64_t first = 0, last = 0;
    Position now = *pos;
    for (int ply = 0; ply < plies; ply += 2) {
        const Move check = line[ply];
        const Position checked = position_after(&now, check);
        const uint64_t manner = manner_of(&now, &checked, check);
        count_check(&now, &checked, check, counts);
        if (ply + 1 == plies) {
            counts[STYLE_GOLD_FINISH] = move_is_drop(check) && move_dropped(check) == GOLD;
            counts[STYLE_LEFT_STANDING] = bitboard_count(checked.side[SENTE]);
            style.idea = first << 16 | last << 8 | manner;
            break;
        }
        count_exchange(&now, &checked, line + ply, plies - ply, counts);
        if (ply == 0)
            counts[STYLE_OFFERED_KEY] = counts[STYLE_SACRIFICES] + counts[STYLE_DECLINED];
        if (check_is_sacrifice(&now, check, line[ply + 1])) {
            const uint64_t device = uses_origin(line + ply, plies - ply) ? CLEARANCE : manner;
            last = device << 1 | (move_from(line[ply + 1]) == now.king[GOTE]);
            first = first ? first : last;
        }
        now = position_after(&checked, line[ply + 1]);
    }
    counts[STYLE_KEY_CAPTURE] = pos->board[move_to(line[0])] != NO_PIECE;
    return style;
}
