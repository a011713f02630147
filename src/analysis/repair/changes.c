#include "analysis/repair/changes.h"

#include "analysis/audit/audit.h"
#include "rules/legality.h"
#include "rules/setup.h"

static void lift(Position *pos, Color attacker, PieceChange change) {
    const Position whole = *pos;
    if (change.from != IN_HAND) {
        // What is left need not be a problem until the piece is down again.
        position_without(&whole, attacker, change.from, pos);
        return;
    }
    const Hand piece = hand_of(piece_kind(change.before));
    pos->hand[attacker] -= piece;
    if (position_unused(&whole) == 0)
        pos->hand[opponent(attacker)] += piece;
}

static bool put_down(Position *pos, Color attacker, PieceChange change) {
    const Color defender = opponent(attacker);
    const Kind kind = kind_unpromoted(piece_kind(change.after));
    const Hand unused = position_unused(pos);
    if (kind != KING && hand_count(unused, kind) == 0) {
        if (unused != 0 || change.to == IN_HAND || hand_count(pos->hand[defender], kind) == 0)
            return false;
        pos->hand[defender] -= hand_of(kind);
    }
    if (change.to != IN_HAND)
        position_put(pos, change.to, change.after);
    else if (kind != KING)
        pos->hand[defender] += hand_of(kind);
    return true;
}

static bool is_regular_problem(const Position *pos, Color attacker) {
    Error unused;
    return position_validate(pos, &unused) && position_check_problem(pos, attacker, &unused) &&
           !position_ended_by_try(pos) && !position_irregularity(pos, &unused);
}

// Gives the changed piece's first move its new origin. False if that would be another piece's play.
static bool follow_piece(Variation *line, PieceChange change) {
    if (change.before == NO_PIECE || change.from == IN_HAND)
        return true;
    for (int i = 0; i < line->count && move_to(line->moves[i]) != change.from; i++) {
        const Move move = line->moves[i];
        if (move_from(move) == change.from) {
            line->moves[i] = move_on_board(change.to, move_to(move), move_promotes(move));
            return piece_by_movement(change.before) == piece_by_movement(change.after);
        }
    }
    return true;
}

static bool line_can_be_played(const Intention *intention) {
    Position pos = intention->pos;
    for (int i = 0; i < intention->line.count; i++) {
        if (!move_is_legal(&pos, intention->line.moves[i]))
            return false;
        position_play(&pos, intention->line.moves[i]);
        if (pos.turn != intention->attacker && !position_in_check(&pos))
            return false;
    }
    return true;
}

static bool make_change(Intention *intention, PieceChange change) {
    Position *pos = &intention->pos;
    if (change.before != NO_PIECE)
        lift(pos, intention->attacker, change);
    if (change.after != NO_PIECE && !put_down(pos, intention->attacker, change))
        return false;
    position_refresh(pos);
    return follow_piece(&intention->line, change) && is_regular_problem(pos, intention->attacker) &&
           line_can_be_played(intention);
}

bool intention_change(Intention *changed, const Intention *given, const Changes *changes) {
    changed->pos = given->pos;
    changed->attacker = given->attacker;
    variation_set(&changed->line, given->line.moves, given->line.count);
    for (int i = 0; i < changes->count; i++)
        if (!make_change(changed, changes->list[i]))
            return false;
    return true;
}

int changes_pieces(const Changes *changes) {
    int pieces = 0;
    for (int i = 0; i < changes->count; i++)
        pieces += (changes->list[i].after != NO_PIECE) - (changes->list[i].before != NO_PIECE);
    return pieces;
}

static bool change_follows_from(PieceChange change, PieceChange known) {
    if (change.from != known.from || change.before != known.before)
        return false;
    return known.after == NO_PIECE || (change.to == known.to && piece_by_movement(change.after) ==
                                                                    piece_by_movement(known.after));
}

bool changes_follow_from(const Changes *changes, const Changes *known) {
    if (changes->count != known->count)
        return changes->count > known->count;
    // A pair may be in either order.
    const int last = known->count - 1;
    bool in_order = true, reversed = true;
    for (int i = 0; i <= last; i++) {
        in_order &= change_follows_from(changes->list[i], known->list[i]);
        reversed &= change_follows_from(changes->list[i], known->list[last - i]);
    }
    return in_order || reversed;
}
