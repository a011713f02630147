// The brinkmate networks learn as the mate networks do (see mate_training.c), but each step asks
// the solver whether a move threatens or a reply is mated. That makes a sample dear, so several
// moves are judged in each position, and samples are kept and learned again (experience replay).
#include "tools/train/brinkmate_training.h"

#include "analysis/brinkmate/ordering.h"
#include "rules/movegen.h"
#include "rules/setup.h"
#include "search/heuristics/brinkmate_features.h"
#include "tools/train/model.h"

#include <math.h>
#include <stdlib.h>

enum {
    LONGEST_LINE = 10, // moves of the attacker
    MOST_SCENES = 10,
    JUDGED_ATTACKS = 4,
    JUDGED_DEFENCES = 4, // that the threat's proof does not mate
    RANDOM_DEFENCES = 2,
    THREAT_EFFORT = 120,
    MATE_EFFORT = 50,
    COUNTER_EFFORT = 20,
    STEP_NODES = 6, // what a position costs the search beside the solver's nodes
    KEPT_LESSONS = 1 << 20,
    ATTACK_REPEATS = 4,
    DEFENCE_REPEATS = 1,
    REPORTS = 8,
    SOLVER_MIB = 64,
};

// As in mate_training.c.
#define IMPOSSIBLE 22.0F
#define EXACT 11.0F
#define DISCOUNT 0.85F
#define LAMBDA 0.8F
#define FOCUS 0.7F
#define NOISE 2.5F
#define FIRST_RATE 0.0006F
#define HARD_ENOUGH 15.0F

typedef struct {
    Position pos;
    Bitboard touched; // by the threat
    int count;
    RatedMove moves[MAX_MOVES];
    Scene scenes[MOST_SCENES];
} Ply;

typedef struct {
    float targets[2];
    uint16_t move_features[BRINKMATE_FEATURES], scene_features[MAX_SCENE_FEATURES];
    int scene_count;
} Lesson;

typedef struct {
    Model *models;
    Solver *solver;
    Replay replay;
    Random random;
    float rate;
    Outcome outcome; // of the tree that the present line runs through
    int depth;       // the most that the line has reached
    Ply plies[2 * LONGEST_LINE + 2];
    Threat threats[LONGEST_LINE + 1];
    DraftPool pool;
    size_t lesson_counts[2];
    Lesson lessons[2][KEPT_LESSONS];
} Trainer;

typedef struct {
    float costs[2];
} Judgement;

static Judgement settled(Outcome outcome, float nodes) {
    Judgement judgement = {{IMPOSSIBLE, IMPOSSIBLE}};
    judgement.costs[outcome] = log2f(nodes);
    return judgement;
}

static float discounted(float cost) {
    return MIN(cost > EXACT ? EXACT + DISCOUNT * (cost - EXACT) : MAX(cost, 0), IMPOSSIBLE);
}

// `nodes` were spent on the position itself, and its mover loses in the outcome `summed`.
static Judgement backed_up(const Ply *ply, Outcome summed, float nodes) {
    float sum = nodes;
    float least = IMPOSSIBLE;
    for (const RatedMove *move = ply->moves; move < ply->moves + ply->count; move++) {
        sum += work_of(move->costs[summed]);
        least = MIN(least, move->costs[!summed]);
    }
    Judgement judgement;
    judgement.costs[summed] = discounted(log2f(sum));
    judgement.costs[!summed] = MIN(log2f(nodes + work_of(least)), IMPOSSIBLE);
    return judgement;
}

static void rate_moves(const Trainer *trainer, Ply *ply, const Position *pos,
                       const Threat *threat) {
    const Model *model = &trainer->models[pos->turn == SENTE];
    Move moves[MAX_MOVES];
    BrinkView brink;
    ply->pos = *pos;
    ply->touched = threat->has_proof ? threat->touched : 0;
    brink_view_fill(&brink, pos, SENTE, ply->touched);
    ply->count = 0;
    for (int i = 0, scenes = 0, count = legal_moves(pos, moves); i < count; i++) {
        if (threat_ignores(threat, moves[i]) || declines_promotion(pos, moves[i]))
            continue;
        RatedMove *rated = &ply->moves[ply->count++];
        rated->move = moves[i];
        if (brink_features(&brink, moves[i], gives_check(pos, moves[i]), rated->features))
            model_see(model, &brink.view, &brink.scan.window, &ply->scenes[scenes++]);
        rated->scene = &ply->scenes[scenes - 1];
        model_rate(model, rated, IMPOSSIBLE);
    }
}

static void repeat_lesson(Trainer *trainer, bool attacking, const Lesson *lesson) {
    Scene scene = {.count = lesson->scene_count};
    RatedMove move = {.scene = &scene};
    memcpy(scene.features, lesson->scene_features, sizeof scene.features);
    memcpy(move.features, lesson->move_features, sizeof move.features);
    model_sum(&trainer->models[attacking], &scene);
    model_learn(&trainer->models[attacking], &move, lesson->targets, trainer->rate);
}

// Keeps a lesson, and repeats some of those kept.
static void add_lesson(Trainer *trainer, const Position *pos, Bitboard touched, Move move,
                       Judgement judgement) {
    const bool attacking = pos->turn == SENTE;
    Lesson *lessons = trainer->lessons[attacking];
    Lesson *lesson = &lessons[trainer->lesson_counts[attacking]++ % KEPT_LESSONS];
    const int count = (int)MIN(trainer->lesson_counts[attacking], (size_t)KEPT_LESSONS);
    BrinkView brink;
    Scene scene = {0};
    brink_view_fill(&brink, pos, SENTE, touched);
    brink_features(&brink, move, gives_check(pos, move), lesson->move_features);
    scene_list(&scene, &brink.view, &brink.scan.window);
    memcpy(lesson->targets, judgement.costs, sizeof lesson->targets);
    memcpy(lesson->scene_features, scene.features, sizeof scene.features);
    lesson->scene_count = scene.count;
    for (int i = 0; i < (attacking ? ATTACK_REPEATS : DEFENCE_REPEATS); i++)
        repeat_lesson(trainer, attacking, &lessons[random_below(&trainer->random, count)]);
}

// The move's costs go most of the way to the judgement, for its position's own.
static void learn(Trainer *trainer, const Ply *ply, RatedMove *move, Judgement judgement) {
    const Rules *rules = ply->pos.rules;
    const Position mirrored = position_mirrored(&ply->pos);
    Bitboard touched = 0;
    FOR_EACH_SQUARE (square, ply->touched)
        touched |= rules->bit[move_to(move_mirrored(rules, move_drop(PAWN, square)))];
    add_lesson(trainer, &ply->pos, ply->touched, move->move, judgement);
    add_lesson(trainer, &mirrored, touched, move_mirrored(rules, move->move), judgement);
    for (int outcome = 0; outcome < 2; outcome++) {
        const bool is_lost = judgement.costs[outcome] == IMPOSSIBLE;
        move->costs[outcome] +=
            (is_lost ? 1 : LAMBDA) * (judgement.costs[outcome] - move->costs[outcome]);
    }
}

// Adds the nodes to `spent`.
static Answer ask(const Trainer *trainer, const Position *pos, uint64_t effort, float *spent) {
    solver_begin(trainer->solver, &(Limits){0});
    const Answer answer = solver_ask(trainer->solver, pos, pos->turn,
                                     (Question){ANY_PLIES, .effort = effort, .is_passing = true});
    *spent += (float)solver_progress(trainer->solver).nodes;
    return answer;
}

// Moves the chosen one to the `place`th, after those that were judged before.
static RatedMove *take_move(Ply *ply, int place, int chosen) {
    const RatedMove move = ply->moves[place + chosen];
    ply->moves[place + chosen] = ply->moves[place];
    ply->moves[place] = move;
    return &ply->moves[place];
}

static Judgement judge_attack(Trainer *trainer, const Position *pos, int depth);

// The attacker is to move. Its moves are judged only if the line `goes_on` here.
static Judgement judge_position(Trainer *trainer, const Position *pos, int depth, bool goes_on) {
    float spent = STEP_NODES;
    if (position_ended_by_try(pos))
        return settled(DISPROOF, spent);
    if (ask(trainer, pos, MATE_EFFORT, &spent).verdict == VERDICT_MATE)
        return settled(PROOF, spent);
    Ply *ply = &trainer->plies[2L * depth];
    rate_moves(trainer, ply, pos, &(Threat){0});
    if (!goes_on || depth == LONGEST_LINE)
        return backed_up(ply, DISPROOF, spent);
    trainer->depth = depth;
    for (int i = 0; i < MIN(JUDGED_ATTACKS, ply->count); i++) {
        const RatedMove *rest = ply->moves + i;
        const int count = ply->count - i;
        Random *random = &trainer->random;
        const int chosen =
            i == JUDGED_ATTACKS - 1     ? move_by_work(rest, count, DISPROOF, 0.2F, random)
            : trainer->outcome == PROOF ? cheapest_move(rest, count, PROOF, NOISE, random)
                                        : move_by_work(rest, count, DISPROOF, FOCUS, random);
        RatedMove *move = take_move(ply, i, chosen);
        const Position after = position_after(pos, move->move);
        learn(trainer, ply, move, judge_attack(trainer, &after, depth));
    }
    return backed_up(ply, DISPROOF, spent);
}

// The likeliest defences first, and then some at random.
static void judge_defences(Trainer *trainer, const Position *pos, int depth) {
    Ply *ply = &trainer->plies[2 * depth + 1];
    Random *random = &trainer->random;
    int searched = 0;
    for (int i = 0; i < ply->count && searched < JUDGED_DEFENCES + RANDOM_DEFENCES; i++) {
        const bool at_random = searched >= JUDGED_DEFENCES;
        RatedMove *move = take_move(
            ply, i,
            at_random ? random_below(random, ply->count - i)
                      : cheapest_move(ply->moves + i, ply->count - i, DISPROOF, NOISE, random));
        const bool is_mated =
            threat_survives(&trainer->threats[depth], &trainer->replay, pos, move->move);
        const Position after = position_after(pos, move->move);
        searched += !is_mated || at_random;
        learn(trainer, ply, move,
              is_mated ? settled(PROOF, 1 + (float)trainer->replay.visit_count / 2)
                       : judge_position(trainer, &after, depth + 1,
                                        trainer->depth == depth && !at_random));
    }
}

// The position is the one after the attack.
static Judgement judge_attack(Trainer *trainer, const Position *pos, int depth) {
    Threat *threat = &trainer->threats[depth];
    float spent = STEP_NODES;
    threat->has_proof = false;
    if (position_ended_by_try(pos))
        return settled(DISPROOF, spent);
    if (!position_in_check(pos)) {
        const Position passed = position_after(pos, MOVE_PASS);
        const Answer answer = ask(trainer, &passed, THREAT_EFFORT, &spent);
        if (answer.verdict == VERDICT_NOMATE)
            return settled(DISPROOF, spent);
        if (answer.verdict == VERDICT_UNKNOWN)
            return settled(DISPROOF,
                           2 * spent + work_of(MIN((float)answer.costs.disproof / COST_DOUBLING,
                                                   IMPOSSIBLE - 4)));
        threat_prove(threat, &trainer->replay, trainer->solver, pos, &answer);
    }
    if (pos->king[SENTE] != NO_SQUARE &&
        ask(trainer, pos, COUNTER_EFFORT, &spent).verdict == VERDICT_MATE)
        return settled(DISPROOF, spent);
    Ply *ply = &trainer->plies[2 * depth + 1];
    rate_moves(trainer, ply, pos, threat);
    judge_defences(trainer, pos, depth);
    return backed_up(ply, PROOF, spent);
}

// Brinkmates are far rarer than failures, so they count for more.
static float hardness_of(void *context, const Position *pos) {
    Trainer *trainer = context;
    rate_moves(trainer, trainer->plies, pos, &(Threat){0});
    const Judgement judgement = backed_up(trainer->plies, DISPROOF, STEP_NODES);
    return MIN(MIN(judgement.costs[PROOF] + 2, judgement.costs[DISPROOF]), HARD_ENOUGH);
}

// What the mate networks know of the pieces is a good start.
static void start_from_mate_networks(Model *models) {
    for (int side = 0; side < 2; side++) {
        const Network *network = &NETWORKS[side];
        for (int unit = 0; unit < HIDDEN; unit++) {
            for (int row = 0; row < MATE_ROW_COUNT; row++)
                models[side].rows[row][unit] = (float)network->rows[row][unit] / ROW_SCALE;
            for (int output = 0; output < 2; output++)
                models[side].outputs[output][unit] =
                    (float)network->outputs[output][unit] / OUTPUT_SCALE;
        }
    }
}

static void learn_from_lines(Trainer *trainer, const Positions *endgames, long lines) {
    Random *random = &trainer->random;
    start_from_mate_networks(trainer->models);
    for (long line = 1; line <= lines; line++) {
        const Position start = *next_draft(&trainer->pool, endgames, hardness_of, trainer, random);
        trainer->outcome = random_below(random, 3) == 0 ? DISPROOF : PROOF;
        trainer->rate = FIRST_RATE * (1 - (float)line / (float)lines);
        solver_forget(trainer->solver);
        judge_position(trainer, &start, 0, true);
        if (line % (lines / REPORTS + 1) == 0)
            models_report(trainer->models, line);
    }
}

bool train_brinkmate_networks(const Positions *endgames, long lines, FILE *out) {
    Trainer *trainer = aligned_alloc(_Alignof(Trainer), sizeof *trainer);
    if (!trainer)
        return false;
    memset(trainer, 0, sizeof *trainer);
    trainer->models = models_new(FEATURE_ROWS, BRINKMATE_FEATURES, &trainer->random);
    trainer->solver = solver_new((size_t)SOLVER_MIB << 20, 1);
    const bool is_ready = trainer->models && trainer->solver;
    if (is_ready) {
        learn_from_lines(trainer, endgames, lines);
        models_write(trainer->models, out);
    }
    for (int i = 0; i < COUNT_OF(trainer->threats); i++)
        threat_free(&trainer->threats[i]);
    replay_free(&trainer->replay);
    solver_free(trainer->solver);
    free(trainer->models);
    free(trainer);
    return is_ready;
}
