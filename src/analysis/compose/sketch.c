#include "analysis/compose/sketch.h"

#include "analysis/compose/appeal.h"
#include "analysis/compose/mutation.h"
#include "rules/legality.h"
#include "rules/movegen.h"

#include <string.h>

enum {
    MAX_MENDS = 4,
    MAX_SETBACKS = 2,
    MEND_CHOICES = 5, // of which the best is taken
};

static int score_of(const Attempt *attempt, const Style *style, int plies) {
    return appeal_of(style) + appeal_of_theme(style, attempt->theme) +
           (plies == attempt->goal ? appeal_of_key(style) : 0);
}

int draft_score(const Attempt *attempt, const Draft *draft) {
    return score_of(attempt, &draft->style, draft->plies) - draft->demerits;
}

int score_of_tries(const Attempt *attempt, const Position *pos, Move key, int plies) {
    if (plies < attempt->goal)
        return 0;
    return appeal_of_tries(vetter_count_tries(attempt->vetter, pos, key, plies));
}

int draft_full_score(const Attempt *attempt, const Draft *draft) {
    return draft_score(attempt, draft) +
           score_of_tries(attempt, &draft->pos, draft->line[0], draft->plies);
}

bool draft_is_clean(const Attempt *attempt, const Draft *draft) {
    return !draft->is_blemished || attempt->goal > FLAWLESS_PLIES;
}

// Counted from the mate, so that a check is known again when plies have been put before it.
static uint8_t *setbacks_of(Attempt *attempt, const Finding *finding) {
    const uint64_t plies_left = (uint64_t)(attempt->vetter->audit.plies - finding->ply);
    return &attempt->setbacks[mix64(plies_left << 32 | finding->move) % SETBACK_SLOTS];
}

static void note_setbacks(Attempt *attempt) {
    const Audit *audit = &attempt->vetter->audit;
    for (int i = 0; i < audit->finding_count; i++) {
        const Finding *finding = &audit->findings[i];
        uint8_t *setbacks = setbacks_of(attempt, finding);
        if (finding->kind == FINDING_COOK || finding->reason == REASON_OPEN_CHECK)
            *setbacks = MIN(*setbacks + 1, MAX_SETBACKS);
    }
}

// A check that the screening left open, and that has spoilt the audits of similar drafts.
static Move stubborn_check(Attempt *attempt) {
    const Audit *audit = &attempt->vetter->audit;
    for (int i = 0; i < audit->finding_count; i++) {
        const Finding *finding = &audit->findings[i];
        if (finding->reason == REASON_OPEN_CHECK && *setbacks_of(attempt, finding) == MAX_SETBACKS)
            return finding->move;
    }
    return NO_MOVE;
}

bool draft_confirm(Attempt *attempt, Draft *draft) {
    if (draft->is_audited)
        return true;
    Draft audited;
    if (!vetter_accepts(attempt->vetter, &draft->pos, draft->plies, draft->plies, &audited)) {
        if (attempt->vetter->rival != NO_MOVE)
            note_setbacks(attempt);
        return false;
    }
    if (!draft_is_clean(attempt, &audited))
        return false;
    *draft = audited;
    return true;
}

Sketch sketch_of(const Attempt *attempt, const Draft *draft) {
    Sketch sketch = {draft->pos, draft->plies,
                     .score = score_of(attempt, &draft->style, draft->plies)};
    memcpy(sketch.line, draft->line, sizeof sketch.line);
    return sketch;
}

// The move itself if it can be played, or else another to its square, or NO_MOVE.
static Move nearest_move(const Position *pos, Move move) {
    if (move_is_legal(pos, move) && (pos->turn == GOTE || move_gives_check(pos, move)))
        return move;
    Move moves[MAX_MOVES];
    const int count = pos->turn == GOTE ? legal_moves(pos, moves) : legal_checks(pos, moves);
    for (int i = 0; i < count; i++)
        if (move_to(moves[i]) == move_to(move))
            return moves[i];
    return NO_MOVE;
}

bool sketch_replay(const Attempt *attempt, Sketch *sketch) {
    Position pos = sketch->pos;
    for (int ply = 0; ply < sketch->plies; position_play(&pos, sketch->line[ply++])) {
        sketch->line[ply] = nearest_move(&pos, sketch->line[ply]);
        if (sketch->line[ply] == NO_MOVE)
            return false;
    }
    if (pos.hand[SENTE])
        return false;
    // Blocks are left for the vetting, which knows whether they are futile.
    Move replies[MAX_MOVES];
    for (int i = legal_moves(&pos, replies) - 1; i >= 0; i--)
        if (!reply_is_block(&pos, replies[i]))
            return false;
    const Style style = style_of(&sketch->pos, sketch->line, sketch->plies);
    sketch->score = score_of(attempt, &style, sketch->plies);
    return true;
}

// What a sketch needs next.
typedef struct {
    bool (*mutate)(Random *random, Position *pos, Square square); // NULL if none is known
    Square square;
} Remedy;

// Finds a reply that outlasts the line, the earliest first: the rest was sound before.
static bool find_escape(Vetter *vetter, const Sketch *sketch, Remedy *remedy) {
    Position pos = sketch->pos;
    for (int ply = 1; ply < sketch->plies; ply += 2) {
        position_play(&pos, sketch->line[ply - 1]);
        Move replies[MAX_MOVES];
        for (int i = legal_moves(&pos, replies) - 1; i >= 0; i--) {
            if (replies[i] == sketch->line[ply] || reply_is_block(&pos, replies[i]))
                continue;
            const Position after = position_after(&pos, replies[i]);
            if (vetter_mates_within(vetter, &after, sketch->plies - ply - 1))
                continue;
            const Square from = move_from(replies[i]);
            *remedy = from == pos.king[GOTE] ? (Remedy){mutate_close_flight, move_to(replies[i])}
                                             : (Remedy){mutate_change_piece, from};
            return true;
        }
        position_play(&pos, sketch->line[ply]);
    }
    return false;
}

static Remedy remedy_for_blemish(const Audit *audit) {
    const Finding *finding = audit->findings;
    while (finding->grade != GRADE_BLEMISHED)
        finding++;
    return (Remedy){finding->ply % 2 ? mutate_add_defender : mutate_close_flight,
                    move_to(finding->move)};
}

static bool mend(Attempt *attempt, Sketch *sketch, Remedy remedy, int least_score) {
    const Sketch faulty = *sketch;
    bool is_mended = false;
    for (int i = 0; i < MEND_CHOICES && remedy.mutate; i++) {
        Sketch mended = faulty;
        if (remedy.mutate(&attempt->random, &mended.pos, remedy.square) &&
            sketch_replay(attempt, &mended) && mended.score >= least_score) {
            *sketch = mended;
            least_score = mended.score + 1;
            is_mended = true;
        }
    }
    return is_mended;
}

static bool is_untried(Attempt *attempt, const Position *pos) {
    const uint64_t key = position_key(pos);
    uint64_t *slot = &attempt->tried[key % TRIED_SLOTS];
    const bool is_new = *slot != key;
    *slot = key;
    return is_new;
}

bool sketch_realise(Attempt *attempt, Sketch sketch, int least_score, Draft *draft) {
    Vetter *vetter = attempt->vetter;
    for (int mends = 0;; mends++) {
        Remedy remedy = {0};
        if (!find_escape(vetter, &sketch, &remedy) && is_untried(attempt, &sketch.pos)) {
            if (vetter_screens(vetter, &sketch.pos, sketch.plies, sketch.plies, draft)) {
                const Move stubborn = stubborn_check(attempt);
                if (stubborn == NO_MOVE && draft_is_clean(attempt, draft))
                    return true;
                remedy = stubborn == NO_MOVE ? remedy_for_blemish(&vetter->audit)
                                             : (Remedy){mutate_add_defender, move_to(stubborn)};
            } else if (vetter->rival != NO_MOVE) {
                remedy = (Remedy){mutate_add_defender, move_to(vetter->rival)};
            }
        }
        if (mends == MAX_MENDS || !mend(attempt, &sketch, remedy, least_score))
            return false;
    }
}
