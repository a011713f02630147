// The mate search's networks learn the sizes of proofs and disproofs by TD(λ), with no search.
//
// A tree that shows a verdict has one move of the winner and every move of the loser. So its size
// at a position is the least of the children's, or their sum, and that is a target for the move
// that led there. Lines are played as such a tree runs: the winner takes its cheapest move, and the
// loser one in proportion to its work. A sample costs one expansion, and no size is out of reach.
#include "tools/train/mate_training.h"

#include "rules/movegen.h"
#include "search/dfpn/check_scan.h"
#include "search/dfpn/delayed_moves.h"
#include "tools/train/model.h"

#include <math.h>
#include <stdlib.h>

enum {
    LONGEST_LINE = 40,
    MOST_SCENES = 10, // a king's squares, and one more for the replies that leave it there
    LINES_A_BOUND = 5,
    REPORTS = 8,
};

// Costs are logarithms. A verdict that cannot be had costs IMPOSSIBLE. Sums above EXACT are
// discounted, since large trees transpose and a perpetual check has no end.
#define IMPOSSIBLE 18.0F
#define EXACT 6.0F
#define DISCOUNT 0.8F
#define DROP_KINDS 1.5F // only the first block is listed, and a proof needs the others too
#define LAMBDA 0.8F
#define EXPLORATION 0.1F
#define FOCUS 0.7F
#define NOISE 1.5F
#define FIRST_RATE 0.0012F
#define HARD_ENOUGH 14.0F

typedef struct {
    bool attacking;
    Verdict verdict; // if the position ends the line
    int count, played;
    bool is_typical; // the move played is one that a tree would have
    RatedMove moves[MAX_MOVES];
    Scene scenes[MOST_SCENES];
} Ply;

typedef struct {
    Model *models;
    Random random;
    float rate;
    Ply plies[LONGEST_LINE + 1];
    DraftPool pool;
} Trainer;

static bool waits_for_promotion(const Position *pos, Move move, const Move *moves,
                                const Move *end) {
    if (move_is_drop(move) || move_promotes(move) || !promotion_loses_nothing(pos, move))
        return false;
    while (moves < end && *moves != (move | MOVE_PROMOTES))
        moves++;
    return moves < end;
}

static Verdict rate_checks(const Model *model, Ply *ply, const Position *pos, int plies) {
    Move checks[MAX_MOVES];
    const Move *end = generate_checks(pos, checks);
    if (end == checks)
        return VERDICT_NOMATE;
    View view;
    CheckScan scan = {&view.attacks};
    check_scan_begin(&scan, &view.attacks, pos, checks[0]);
    view_fill(&view, pos, pos->turn, depth_of(plies));
    model_see(model, &view, &scan.window, ply->scenes);
    for (const Move *check = checks; check < end; check++) {
        if (waits_for_promotion(pos, *check, checks, end))
            continue;
        const CheckEffect effect = check_scan_effect(&scan, pos, *check);
        if (!effect.flights) {
            const Position after = position_after(pos, *check);
            if (position_is_checkmate(&after))
                return VERDICT_MATE;
        }
        RatedMove *rated = &ply->moves[ply->count++];
        *rated = (RatedMove){*check, .scene = ply->scenes};
        check_features(&view, &scan.window, *check, effect, rated->features);
        model_rate(model, rated, IMPOSSIBLE);
    }
    return plies < 3 ? VERDICT_NOMATE : VERDICT_UNKNOWN;
}

static Verdict rate_replies(const Model *model, Ply *ply, const Position *pos, int plies) {
    Move replies[MAX_MOVES];
    Bitboard gap = 0;
    Move *end = generate_board_evasions(pos, replies, &gap);
    *end = gap ? drop_beyond(pos, pos->king[pos->turn]) : NO_MOVE;
    end += *end != NO_MOVE;
    View view;
    attack_map_fill(&view.attacks, pos, opponent(pos->turn));
    view_fill(&view, pos, opponent(pos->turn), depth_of(plies));
    Window window = {.rules = pos->rules, .centre = NO_SQUARE};
    int scenes = 0;
    for (const Move *reply = replies; reply < end; reply++) {
        if (waits_for_promotion(pos, *reply, replies, end))
            continue;
        if (window.centre != king_after_reply(pos, *reply)) {
            window = window_round(pos->rules, view.attacker, king_after_reply(pos, *reply));
            model_see(model, &view, &window, &ply->scenes[scenes++]);
        }
        RatedMove *rated = &ply->moves[ply->count++];
        *rated = (RatedMove){*reply, .scene = &ply->scenes[scenes - 1]};
        reply_features(&view, &window, *reply, rated->features);
        model_rate(model, rated, IMPOSSIBLE);
    }
    return ply->count == 0 ? VERDICT_MATE : VERDICT_UNKNOWN;
}

static void rate_moves(const Trainer *trainer, Ply *ply, const Position *pos, int plies) {
    ply->attacking = pos->turn == SENTE;
    ply->count = 0;
    ply->verdict = position_ended_by_try(pos) ? VERDICT_NOMATE
                   : ply->attacking           ? rate_checks(&trainer->models[1], ply, pos, plies)
                                              : rate_replies(&trainer->models[0], ply, pos, plies);
}

static bool mover_loses(const Ply *ply, Outcome outcome) {
    return ply->attacking == (outcome == DISPROOF);
}

// `surprise` is how far the rest of the line turned out above the estimate of the move played.
static float backed_up(const Ply *ply, Outcome outcome, float surprise) {
    if (ply->verdict != VERDICT_UNKNOWN)
        return (ply->verdict == VERDICT_MATE) == (outcome == PROOF) ? 0 : IMPOSSIBLE;
    float work = 1;
    if (mover_loses(ply, outcome))
        for (const RatedMove *move = ply->moves; move < ply->moves + ply->count; move++)
            work += work_of(move->costs[outcome] +
                            (outcome == PROOF && move_is_drop(move->move) ? DROP_KINDS : 0));
    else
        work += work_of(
            ply->moves[cheapest_move(ply->moves, ply->count, outcome, 0, NULL)].costs[outcome]);
    float cost = log2f(work) + LAMBDA * surprise;
    if (mover_loses(ply, outcome) && cost > EXACT)
        cost = EXACT + DISCOUNT * (cost - EXACT);
    return cost < 0 ? 0 : MIN(cost, IMPOSSIBLE);
}

static void choose_move(Ply *ply, Outcome outcome, Random *random) {
    if (random_fraction(random) < EXPLORATION) {
        ply->played = random_below(random, ply->count);
        ply->is_typical = false;
    } else if (mover_loses(ply, outcome)) {
        ply->played = move_by_work(ply->moves, ply->count, outcome, FOCUS, random);
        ply->is_typical = true;
    } else {
        ply->played = cheapest_move(ply->moves, ply->count, outcome, NOISE, random);
        ply->is_typical = ply->played == cheapest_move(ply->moves, ply->count, outcome, 0, NULL);
    }
}

// Plays a line of a tree for the outcome, and learns from it backward.
static void learn_from_line(Trainer *trainer, Position pos, Outcome outcome, int plies) {
    Ply *ply = trainer->plies;
    for (;; ply++, plies -= plies != ANY_PLIES) {
        rate_moves(trainer, ply, &pos, plies);
        if (ply->verdict != VERDICT_UNKNOWN || ply == trainer->plies + LONGEST_LINE)
            break;
        choose_move(ply, outcome, &trainer->random);
        position_play(&pos, ply->moves[ply->played].move);
    }
    for (float surprise = 0; ply > trainer->plies; ply--) {
        const RatedMove *move = &ply[-1].moves[ply[-1].played];
        float targets[2];
        targets[outcome] = backed_up(ply, outcome, surprise);
        targets[!outcome] = backed_up(ply, !outcome, 0);
        surprise = ply[-1].is_typical ? targets[outcome] - move->costs[outcome] : 0;
        model_learn(&trainer->models[ply[-1].attacking], move, targets, trainer->rate);
    }
}

// The cost of the cheaper verdict. Mates are rarer than no-mates, so they count for more.
static float hardness_of(void *context, const Position *pos) {
    Trainer *trainer = context;
    rate_moves(trainer, trainer->plies, pos, ANY_PLIES);
    const float proof = backed_up(trainer->plies, PROOF, 0) + 2;
    const float disproof = backed_up(trainer->plies, DISPROOF, 0);
    return MIN(MIN(proof, disproof), HARD_ENOUGH);
}

bool train_mate_networks(const Positions *endgames, long lines, FILE *out) {
    Trainer *trainer = aligned_alloc(_Alignof(Trainer), sizeof *trainer);
    if (!trainer)
        return false;
    memset(trainer, 0, sizeof *trainer);
    Random *random = &trainer->random;
    Model *models = trainer->models = models_new(MATE_ROW_COUNT, MOVE_FEATURES, random);
    for (long line = 1; models && line <= lines; line++) {
        const Position *start = next_draft(&trainer->pool, endgames, hardness_of, trainer, random);
        const Outcome outcome = (Outcome)random_below(random, 2);
        const int moves = 2 + random_below(random, 1 + random_below(random, 16));
        trainer->rate = FIRST_RATE * (1 - (float)line / (float)lines);
        learn_from_line(trainer, *start, outcome,
                        random_below(random, LINES_A_BOUND) == 0 ? 2 * moves + 1 : ANY_PLIES);
        if (line % (lines / REPORTS + 1) == 0)
            models_report(models, line);
    }
    const bool trained = models != NULL;
    if (trained)
        models_write(models, out);
    free(models);
    free(trainer);
    return trained;
}
