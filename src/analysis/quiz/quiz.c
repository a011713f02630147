#include "analysis/quiz/quiz.h"

#include "analysis/tree/tree.h"
#include "base/key_index.h"
#include "rules/movegen.h"
#include "rules/setup.h"

#include <stdlib.h>

// Every open check gets a little effort before any gets more.
enum { FIRST_EFFORT = 1000, LAST_EFFORT = 64000, EFFORT_GROWTH = 8 };

// To prove that a check never mates can take minutes; failing that, it is shown not to mate within
// this many plies more than the answer takes.
enum { EXTRA_PLIES = 2 };

typedef struct {
    Quiz *quiz;
    Solver *solver;
    Color attacker;
    LengthRule length;
    Limits limits;
    Progress used;
    int max_checks;
    KeyIndex positions; // an item for each turn
    Tree answer;        // to the last question
    bool failed;
} Builder;

static Color last_mover(const Record *record) {
    return record_length(record) % 2 == 1 ? record->start.turn : opponent(record->start.turn);
}

bool quiz_suits(const Record *record) {
    const int plies = record_length(record);
    const Color attacker = last_mover(record);
    Position pos = record->start;
    if (plies == 0 || plies > MAX_PLIES || !position_check_problem(&pos, attacker, &(Error){0}))
        return false;
    for (NodeId node = ROOT_NODE; (node = record_next(record, node)) != NO_NODE;) {
        position_play(&pos, record->nodes[node].move);
        if (pos.turn != attacker && !position_in_check(&pos))
            return false;
    }
    const Ending ending = record_ending(record);
    return position_is_checkmate(&pos) || ending == ENDING_MATE ||
           (pos.king[attacker] == NO_SQUARE && ending != ENDING_NO_MATE);
}

// False once the limits are spent.
static bool begin_job(Builder *builder, uint64_t effort) {
    Limits limits = builder->limits;
    if (builder->failed || builder->used.nodes >= limits.nodes || (limits.stop && *limits.stop) ||
        (limits.seconds > 0 && builder->used.seconds >= limits.seconds))
        return false;
    limits.nodes = MIN(effort, limits.nodes - builder->used.nodes);
    limits.seconds -= limits.seconds > 0 ? builder->used.seconds : 0;
    limits.on_progress = NULL;
    solver_begin(builder->solver, &limits);
    return true;
}

static void end_job(Builder *builder) {
    const Progress used = solver_progress(builder->solver);
    builder->used.nodes += used.nodes;
    builder->used.seconds += used.seconds;
}

// `best` comes first among its checks.
static int add_turn(Builder *builder, const Position *pos, Move previous, Move best, int plies) {
    Quiz *quiz = builder->quiz;
    Move moves[MAX_MOVES];
    const int count = legal_checks(pos, moves);
    if (!ARRAY_RESERVE(quiz->turns, quiz->turn_capacity, quiz->turn_count + 1) ||
        !ARRAY_RESERVE(quiz->checks, quiz->check_capacity, quiz->check_count + count) ||
        key_index_add(&builder->positions, position_key(pos)) == NO_ITEM) {
        builder->failed = true;
        return NO_TURN;
    }
    QuizCheck *checks = &quiz->checks[quiz->check_count];
    for (int i = 0, others = 0; i < count; i++) {
        const Position after = position_after(pos, moves[i]);
        const CheckResult result = position_is_checkmate(&after) ? CHECK_CHECKMATE : CHECK_UNKNOWN;
        checks[moves[i] == best ? 0 : ++others] =
            (QuizCheck){moves[i], NO_MOVE, result, .next = NO_TURN};
    }
    quiz->turns[quiz->turn_count] = (QuizTurn){*pos, previous, plies, quiz->check_count, count};
    quiz->check_count += count;
    return quiz->turn_count++;
}

static int find_turn(Builder *builder, const Position *pos, Move previous) {
    const int item = key_index_first(&builder->positions, position_key(pos));
    if (item == NO_ITEM)
        return NO_TURN;
    QuizTurn *turn = &builder->quiz->turns[item];
    if (move_to(turn->previous) != move_to(previous))
        turn->previous = NO_MOVE;
    return item;
}

// Follows the line from the check at `node`, which is Quiz.checks[`index`] and is played in `pos`.
// The record's line is not yet proved, and never joins another, since it may repeat a position.
static void add_line(Builder *builder, int index, Position pos, const Record *line, NodeId node) {
    Quiz *quiz = builder->quiz;
    const bool is_recorded = line != &builder->answer.record;
    const int length = record_length(line);
    for (;;) {
        QuizCheck *check = &quiz->checks[index];
        const NodeId reply = record_next(line, node);
        const CheckResult proved = reply == NO_NODE ? CHECK_FUTILE : CHECK_MATES;
        if (check->result != CHECK_CHECKMATE)
            check->result = is_recorded ? CHECK_RECORDED : proved;
        if (reply == NO_NODE)
            return;
        check->reply = line->nodes[reply].move;
        position_play(&pos, check->move);
        position_play(&pos, check->reply);
        node = record_next(line, reply);
        check->next = is_recorded ? NO_TURN : find_turn(builder, &pos, check->reply);
        if (check->next != NO_TURN || quiz->check_count >= builder->max_checks)
            return;
        const int next = add_turn(builder, &pos, check->reply, line->nodes[node].move,
                                  length - line->nodes[reply].ply);
        if (next == NO_TURN)
            return;
        quiz->checks[index].next = next;
        index = quiz->turns[next].first;
    }
}

// Leaves in `answer` the check with its mate, or with the defence that escapes.
static Verdict try_check(Builder *builder, const QuizTurn *turn, Move move, int within,
                         uint64_t effort) {
    if (!begin_job(builder, effort))
        return VERDICT_UNKNOWN;
    const TreeRequest request = {
        {builder->length, .has_max_plies = within != ANY_PLIES, .max_plies = within},
        &move,
        .tried_count = 1,
        .line_only = true};
    builder->failed |=
        !tree_build(&builder->answer, builder->solver, &turn->pos, builder->attacker, &request);
    end_job(builder);
    const bool is_whole = !builder->failed && builder->answer.cut_count == 0;
    return is_whole ? builder->answer.verdict : VERDICT_UNKNOWN;
}

static bool is_answer(CheckResult result) {
    return result != CHECK_UNKNOWN && result != CHECK_FAILS && result != CHECK_TOO_SLOW;
}

static void decide(Builder *builder, int turn_index, int index, uint64_t effort) {
    Quiz *quiz = builder->quiz;
    const QuizTurn turn = quiz->turns[turn_index];
    QuizCheck *check = &quiz->checks[index];
    Verdict verdict = try_check(builder, &turn, check->move, ANY_PLIES, effort);
    const int within = turn.plies + EXTRA_PLIES;
    if (verdict == VERDICT_UNKNOWN && check->result == CHECK_UNKNOWN)
        verdict = try_check(builder, &turn, check->move, within, effort);
    const Tree *answer = &builder->answer;
    if (verdict == VERDICT_MATE) {
        add_line(builder, index, turn.pos, &answer->record, answer->top);
        const int plies = record_length(&answer->record);
        if (index == turn.first)
            quiz->turns[turn_index].plies = plies;
        else if (plies > turn.plies && is_answer(quiz->checks[turn.first].result))
            quiz->checks[index].result = CHECK_MATES_LATER;
    } else if (verdict == VERDICT_NOMATE) {
        const NodeId escape = record_next(&answer->record, answer->top);
        *check = (QuizCheck){check->move, NO_MOVE, CHECK_FAILS, .next = NO_TURN};
        check->reply = escape == NO_NODE ? NO_MOVE : answer->record.nodes[escape].move;
        check->result = answer->within ? CHECK_TOO_SLOW : CHECK_FAILS;
        check->within = within;
    }
}

// From the end, since each proof is then short. A check that fails is left to be refuted, and a
// line that stops short of the mate to be finished.
static void confirm_record(Builder *builder) {
    Quiz *quiz = builder->quiz;
    if (!begin_job(builder, builder->limits.nodes / 4))
        return;
    for (int i = quiz->turn_count; i-- > 0;) {
        QuizCheck *check = &quiz->checks[quiz->turns[i].first];
        if (check->result != CHECK_RECORDED)
            continue;
        const Position after = position_after(&quiz->turns[i].pos, check->move);
        const bool is_last = check->reply == NO_MOVE;
        const Question question = {is_last ? 0 : ANY_PLIES, is_last ? LENGTH_BOOK : LENGTH_STRICT};
        const Verdict verdict =
            solver_ask(builder->solver, &after, builder->attacker, question).verdict;
        if (verdict == VERDICT_MATE)
            check->result = is_last ? CHECK_FUTILE : CHECK_MATES;
        else if (verdict == VERDICT_NOMATE)
            *check = (QuizCheck){check->move, NO_MOVE, CHECK_UNKNOWN, .next = NO_TURN};
    }
    end_job(builder);
}

static void add_record(Builder *builder, const Record *record) {
    Position pos = record->start;
    NodeId node = record_next(record, ROOT_NODE);
    if (pos.turn != builder->attacker) {
        builder->quiz->opening = record->nodes[node].move;
        position_play(&pos, builder->quiz->opening);
        node = record_next(record, node);
    }
    const int plies = record_length(record) - record->nodes[node].ply + 1;
    if (add_turn(builder, &pos, builder->quiz->opening, record->nodes[node].move, plies) != NO_TURN)
        add_line(builder, 0, pos, record, node);
}

// Turns are added at the end, so their order is the order of importance.
static void decide_open_checks(Builder *builder, int first, int end, uint64_t effort) {
    const Quiz *quiz = builder->quiz;
    for (int turn = first; turn < MIN(end, quiz->turn_count); turn++)
        for (int i = 0; i < quiz->turns[turn].count; i++) {
            const int index = quiz->turns[turn].first + i;
            const CheckResult result = quiz->checks[index].result;
            if (result == CHECK_UNKNOWN || result == CHECK_TOO_SLOW)
                decide(builder, turn, index, effort);
        }
}

bool quiz_build(Quiz *quiz, Solver *solver, const Record *record, LengthRule length,
                const Limits *limits) {
    Builder builder = {quiz,
                       solver,
                       last_mover(record),
                       length == LENGTH_STRICT ? LENGTH_STRICT : LENGTH_BOOK,
                       *limits,
                       .max_checks = INT32_MAX};
    builder.limits.nodes = limits->nodes > 0 ? MIN(limits->nodes, QUIZ_NODES) : QUIZ_NODES;
    add_record(&builder, record);
    builder.max_checks = quiz->check_count + QUIZ_SIDE_CHECKS;
    confirm_record(&builder);
    // The record's turns, which every solver meets, stay a round ahead of the rest.
    const int recorded = quiz->turn_count;
    decide_open_checks(&builder, 0, recorded, FIRST_EFFORT);
    for (uint64_t effort = FIRST_EFFORT; effort < LAST_EFFORT; effort *= EFFORT_GROWTH) {
        decide_open_checks(&builder, 0, recorded, effort * EFFORT_GROWTH);
        decide_open_checks(&builder, recorded, INT32_MAX, effort);
    }
    key_index_free(&builder.positions);
    tree_free(&builder.answer);
    return !builder.failed;
}

void quiz_free(Quiz *quiz) {
    free(quiz->turns);
    free(quiz->checks);
    *quiz = (Quiz){0};
}
