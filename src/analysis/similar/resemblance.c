#include "analysis/similar/resemblance.h"

#include "analysis/similar/frame.h"
#include "analysis/variation.h"
#include "rules/legality.h"
#include "rules/setup.h"

// With more than this, two diagrams are not told as one.
enum { MOST_DIFFERENCES = 2 };

// A problem some plies in.
typedef struct {
    Position pos;
    Frame frame;
    const Move *line;
    int plies; // that are left
} Stand;

typedef struct {
    int differences; // pieces added, removed or exchanged for one that moves otherwise
    int golds;       // pieces exchanged for one that moves alike
    int shared, all; // the pieces of both, counting the attacker's hand but not the king
} Tally;

static Stand stand_after(const Corpus *corpus, const CorpusEntry *entry, int played,
                         bool mirrored) {
    const Move *line = corpus_line(corpus, entry);
    Stand stand = {position_along(&entry->pos, line, played), .line = line + played,
                   .plies = entry->plies - played};
    stand.frame = frame_of(&stand.pos, entry->attacker, mirrored);
    return stand;
}

static void note_change(Resemblance *found, Tally *tally, PieceChange change, bool moves_alike) {
    tally->golds += moves_alike;
    tally->differences += !moves_alike;
    if (found && tally->differences <= MOST_DIFFERENCES && found->change_count < MAX_SQUARES)
        found->changes[found->change_count++] = change;
}

static Piece counterpart(const Stand *from, const Stand *to, Square square) {
    const Square there = frame_carry(&from->frame, &to->frame, square);
    return there == NO_SQUARE ? NO_PIECE : to->pos.board[there];
}

static void compare_hands(Resemblance *found, Tally *tally, const Stand *first, const Stand *own) {
    const Hand before = first->pos.hand[first->frame.attacker];
    const Hand after = own->pos.hand[own->frame.attacker];
    tally->all += hand_total(before) + hand_total(after);
    tally->shared += 2 * hand_total(hand_min(before, after));
    for (Kind kind = PAWN; kind <= GOLD; kind++) {
        const Piece lost = piece_of(first->frame.attacker, kind);
        const Piece gained = piece_of(own->frame.attacker, kind);
        for (int count = hand_count(hand_beyond(before, after), kind); count > 0; count--)
            note_change(found, tally, change_on(IN_HAND, lost, NO_PIECE), false);
        for (int count = hand_count(hand_beyond(after, before), kind); count > 0; count--)
            note_change(found, tally, change_on(IN_HAND, NO_PIECE, gained), false);
    }
}

// Lists the changes too, unless `found` is NULL.
static Tally compare_diagrams(Resemblance *found, const Stand *first, const Stand *own) {
    Tally tally = {.shared = -2, .all = -2};
    FOR_EACH_SQUARE (square, position_occupied(&first->pos)) {
        tally.all++;
        if (counterpart(first, own, square) == NO_PIECE)
            note_change(found, &tally, change_on(square, first->pos.board[square], NO_PIECE),
                        false);
    }
    FOR_EACH_SQUARE (square, position_occupied(&own->pos)) {
        const Piece after = own->pos.board[square];
        const Piece before =
            frame_piece(&own->frame, frame_piece(&first->frame, counterpart(own, first, square)));
        const bool moves_alike = piece_by_movement(before) == piece_by_movement(after);
        tally.all++;
        tally.shared += 2 * moves_alike;
        if (before != after)
            note_change(found, &tally, change_on(square, before, after), moves_alike);
    }
    compare_hands(found, &tally, first, own);
    return tally;
}

// Where both hold all that is unused, the hands differ only as the boards do.
static bool defender_hands_differ(const Stand *first, const Stand *own) {
    return first->pos.hand[opponent(first->frame.attacker)] !=
               own->pos.hand[opponent(own->frame.attacker)] &&
           position_unused(&first->pos) != position_unused(&own->pos);
}

// NO_MOVE if it leaves the board.
static Move move_carried(const Stand *from, const Stand *to, int played) {
    const Move move = from->line[played];
    const Square target = frame_carry(&from->frame, &to->frame, move_to(move));
    const Square origin = move_is_drop(move)
                              ? move_from(move)
                              : frame_carry(&from->frame, &to->frame, move_from(move));
    return origin == NO_SQUARE || target == NO_SQUARE
               ? NO_MOVE
               : move_on_board(origin, target, move_promotes(move));
}

static int count_opening_plies(const Stand *first, const Stand *own) {
    int plies = 0;
    while (plies < MIN(first->plies, own->plies) &&
           move_carried(first, own, plies) == own->line[plies])
        plies++;
    return plies;
}

// Two answers may part where either is right, so one is also tried on the other's board.
static bool line_carries_over(const Stand *from, const Stand *to) {
    Position pos = to->pos;
    for (int i = 0; i < from->plies; i++) {
        const Move move = move_carried(from, to, i);
        if (!move_is_legal(&pos, move))
            return false;
        position_play(&pos, move);
        if (pos.turn != to->frame.attacker && !position_in_check(&pos))
            return false;
    }
    return position_is_checkmate(&pos);
}

static int count_closing_plies(const Corpus *corpus, const CorpusEntry *first,
                               const CorpusEntry *own, bool mirrored) {
    const Frame first_frame = frame_of_mate(first, mirrored), own_frame = frame_of_mate(own, false);
    int plies = 0;
    while (plies < MIN(first->plies, own->plies) &&
           frame_closing_code(&first_frame, corpus, first, plies + 1) ==
               frame_closing_code(&own_frame, corpus, own, plies + 1))
        plies++;
    // A finish begins with a check, unless it is all of a line that the defender begins.
    return plies % 2 == 1 || plies == MIN(first->plies, own->plies) ? plies : MAX(plies - 1, 0);
}

static void find_shift(Resemblance *found, const Frame *first, const Frame *own) {
    const Rules *rules = own->rules;
    const int file = square_file(rules, first->king), rank = square_rank(rules, first->king);
    found->files = square_file(rules, own->king) -
                   (first->right == own->right ? file : rules->game.files + 1 - file);
    found->ranks = square_rank(rules, own->king) -
                   (first->down == own->down ? rank : rules->game.ranks + 1 - rank);
}

// The more two diagrams differ, the more of their answers must agree.
static bool is_one_diagram(const Resemblance *found, int differences, const Stand *first,
                           const Stand *own) {
    const bool closes_alike = found->closing_plies >= LEAST_CLOSING_PLIES;
    const int longer = MAX(first->plies, own->plies);
    const bool opens_alike = found->opening_plies >= MIN(MAX(longer - 2, 1), LEAST_CLOSING_PLIES);
    if (differences == 1)
        return closes_alike || opens_alike || found->same_line ||
               MIN(first->plies, own->plies) == 0;
    if (differences == MOST_DIFFERENCES)
        return closes_alike || (found->same_line && own->plies >= 3);
    return differences == 0;
}

static AlikeKind kind_of_diagrams(const Resemblance *found, Tally tally, int lead) {
    if (lead != 0)
        return ALIKE_LATER;
    if (tally.differences > 0 || found->other_defender_hand)
        return ALIKE_PIECES;
    if (tally.golds > 0)
        return ALIKE_GOLDS;
    return found->files != 0 || found->ranks != 0 ? ALIKE_SHIFTED : ALIKE_SAME;
}

// Half for the share of the moves that they have in common, and half for that of the pieces.
static int likeness_of(int shared_plies, int all_plies, Tally tally) {
    const int moves = all_plies > 0 ? 2000 * shared_plies / all_plies : 0;
    const int pieces = tally.all > 0 ? 1000 * tally.shared / tally.all : 1000;
    return (moves + pieces) / 20;
}

static void compare(Resemblance *found, const Corpus *corpus, Pairing pairing, bool mirrored) {
    const CorpusEntry *first_entry = &corpus->entries[pairing.first];
    const CorpusEntry *own_entry = &corpus->entries[pairing.problem];
    *found = (Resemblance){
        ALIKE_NOT, .mirrored = mirrored, .swapped = first_entry->attacker != own_entry->attacker,
        .closing_plies = count_closing_plies(corpus, first_entry, own_entry, mirrored)};
    Stand first = stand_after(corpus, first_entry, MAX(-pairing.lead, 0), mirrored);
    Stand own = stand_after(corpus, own_entry, MAX(pairing.lead, 0), false);
    Tally tally = compare_diagrams(found, &first, &own);
    found->same_line = tally.differences <= MOST_DIFFERENCES && own.plies > 0 &&
                       own.plies == first.plies &&
                       (found->closing_plies >= own.plies || line_carries_over(&first, &own) ||
                        line_carries_over(&own, &first));
    found->opening_plies = count_opening_plies(&first, &own);
    if (is_one_diagram(found, tally.differences, &first, &own)) {
        find_shift(found, &first.frame, &own.frame);
        found->other_defender_hand = defender_hands_differ(&first, &own);
        found->kind = kind_of_diagrams(found, tally, pairing.lead);
    } else if (found->closing_plies >= LEAST_CLOSING_PLIES) {
        const int plies = found->closing_plies;
        first = stand_after(corpus, first_entry, first_entry->plies - plies, mirrored);
        own = stand_after(corpus, own_entry, own_entry->plies - plies, false);
        tally = compare_diagrams(NULL, &first, &own);
        found->kind = ALIKE_CLOSING;
        found->change_count = found->opening_plies = 0;
    }
    if (found->same_line)
        found->closing_plies = found->opening_plies = own.plies;
    const int shared = MIN(found->opening_plies + found->closing_plies,
                           MAX(MIN(first.plies, own.plies), found->closing_plies));
    const int all_plies = first_entry->plies + own_entry->plies;
    found->likeness = found->kind == ALIKE_SAME ? 100 : likeness_of(shared, all_plies, tally);
}

static bool tells_more(const Resemblance *a, const Resemblance *b) {
    if (a->kind != b->kind)
        return a->kind < b->kind;
    return a->likeness != b->likeness ? a->likeness > b->likeness
                                      : a->change_count < b->change_count;
}

void resemblance_find(Resemblance *found, const Corpus *corpus, Pairing pairing) {
    compare(found, corpus, pairing, false);
    if (frame_orientations(corpus->entries[pairing.first].pos.rules) == 1)
        return;
    Resemblance mirrored;
    compare(&mirrored, corpus, pairing, true);
    if (tells_more(&mirrored, found))
        *found = mirrored;
}
