// A key is a sum over pieces or moves, so that one can be taken out again. It is made for the
// problem and for its mirror image, and the lower is kept.

#include "analysis/similar/keys.h"

#include "analysis/similar/frame.h"
#include "analysis/similar/resemblance.h"
#include "analysis/variation.h"
#include "base/random.h"

static uint64_t term(uint64_t part, uint32_t code) {
    return mix64((part + 1) << 32 | code);
}

// What a term stands for. A move's part is CLOSING_MOVE plus its place from the end.
enum { GAME_AND_TURN, BOARD_PIECE, HAND_PIECE, KEY_NUMBER, CLOSING_MOVE };

static int diagram_keys_in(const Frame *frame, const Position *pos, uint64_t *keys) {
    const Hand hand = pos->hand[frame->attacker];
    uint64_t sum = term(GAME_AND_TURN, 2 * pos->rules->game.id + (pos->turn == frame->attacker));
    int count = 1;
    FOR_EACH_SQUARE (square, position_occupied(pos) & ~pos->rules->bit[frame->king]) {
        keys[count] = term(BOARD_PIECE, frame_code(frame, pos->board[square], square));
        sum += keys[count++];
    }
    for (Kind kind = PAWN; kind <= GOLD; kind++) {
        if (hand_count(hand, kind) == 0)
            continue;
        keys[count] = term(HAND_PIECE, (uint32_t)kind);
        sum += keys[count++] * (uint64_t)hand_count(hand, kind);
    }
    keys[0] = sum;
    for (int i = 1; i < count; i++)
        keys[i] = sum - keys[i];
    return count;
}

int diagram_keys(const Position *pos, Color attacker, uint64_t *keys) {
    const Frame frame = frame_of(pos, attacker, false);
    const Frame mirror = frame_of(pos, attacker, frame_orientations(pos->rules) > 1);
    uint64_t mirrored[MAX_DIAGRAM_KEYS] = {0};
    const int count = diagram_keys_in(&frame, pos, keys);
    diagram_keys_in(&mirror, pos, mirrored);
    for (int i = 0; i < count; i++)
        keys[i] = MIN(keys[i], mirrored[i]);
    return count;
}

// Thousands may share a short finish, and only a few of them can be compared. So there are narrower
// keys too: of more plies, or with the pieces that stand so near the mated king (詰上り).
static const struct {
    int plies, reach;
} CLOSINGS[MAX_CLOSING_KEYS] = {{21, 0},
                                {13, 0},
                                {9, 0},
                                {7, 0},
                                {LEAST_CLOSING_PLIES, 2},
                                {LEAST_CLOSING_PLIES, 1},
                                {LEAST_CLOSING_PLIES, 0},
                                {3, 2}};

static uint64_t closing_key_in(const Frame *frame, const Corpus *corpus, const CorpusEntry *entry,
                               const Position *mate, int number) {
    const Rules *rules = frame->rules;
    const SquareTables *king = &rules->at[frame->king];
    const Bitboard near[] = {0, king->around, king->within_two};
    uint64_t sum = term(GAME_AND_TURN, rules->game.id) + term(KEY_NUMBER, (uint32_t)number);
    for (int ply = 1; ply <= CLOSINGS[number].plies; ply++)
        sum += term(CLOSING_MOVE + ply, frame_closing_code(frame, corpus, entry, ply));
    FOR_EACH_SQUARE (square, position_occupied(mate) & near[CLOSINGS[number].reach])
        sum += term(BOARD_PIECE, frame_code(frame, mate->board[square], square));
    return sum;
}

int closing_keys(const Corpus *corpus, const CorpusEntry *entry, uint64_t *keys) {
    const Position mate = position_along(&entry->pos, corpus_line(corpus, entry), entry->plies);
    const Frame frame = frame_of_mate(entry, false);
    const Frame mirror = frame_of_mate(entry, frame_orientations(mate.rules) > 1);
    int count = 0;
    for (int i = 0; i < MAX_CLOSING_KEYS; i++) {
        // The key of three plies is only for problems that are too short to have another.
        if (CLOSINGS[i].plies > entry->plies ||
            (CLOSINGS[i].plies < LEAST_CLOSING_PLIES && count > 0))
            continue;
        const uint64_t key = closing_key_in(&frame, corpus, entry, &mate, i);
        const uint64_t mirrored = closing_key_in(&mirror, corpus, entry, &mate, i);
        keys[count++] = MIN(key, mirrored);
    }
    return count;
}
