// Telling a cook (余詰) from a way back to the main line. A check is a cook if it mates with the
// line's positions barred. If it does not, the defender can force the play back into the line, and
// what is left to learn is when: later (迂回), on time (非限定, 手順前後, or a cook if another
// piece did it) or sooner (a short cut, 早詰).

#include "analysis/audit/example.h"
#include "analysis/audit/judge.h"
#include "analysis/audit/likeness.h"
#include "analysis/audit/return_map.h"
#include "base/buffer.h"
#include "base/key_index.h"
#include "rules/setup.h"

#include <stdlib.h>

enum {
    MAX_DISGUISES = 48,    // after so many, a mate that is still there stands as a cook
    PROOF_POSITIONS = 800, // how much of a proof is searched for one
    SAME_PLAY_PLIES = 5,
};

// One check under examination.
typedef struct {
    const MainLine *line;
    const BudgetedSolver *solver;
    int ply;
    Position after;
    Variation *path; // goes through the check
    Bars bars;
    Finding cook; // through a new mate in the main line's play, once one is known
} Departure;

// Bars the positions along the path from `first` up to `end`, which stand for the line's from
// `played` on.
static bool bar_disguised_play(Departure *departure, Position pos, int played, int first, int end) {
    Bars *bars = &departure->bars;
    for (int i = first; bars_find(bars, &pos) == OFF_THE_LINE; i++, played++) {
        if (!bars_add(bars, &pos, (Bar){departure->line, played, played, false}))
            return false;
        if (i == end)
            break;
        position_play(&pos, departure->path->moves[i]);
    }
    return true;
}

// The less play that is left to be alike, the more alike the pieces must stand.
static bool may_stand_for(const MainLine *line, int played, const Position *pos, int delay) {
    const Position *own = &line->positions[played];
    const int left = line->plies - played;
    if (left >= SAME_PLAY_PLIES)
        return positions_are_alike(pos, own, line->attacker);
    if (left > 1 && delay > 0)
        return positions_differ_in_distance(pos, own, line->attacker);
    return positions_differ_in_promotion(pos, own, line->attacker);
}

// A loop may leave a piece promoted or further off, and go on as the main line does. If `pos`, to
// which the path leads, is the line in such a disguise, it is barred, and this is TRUTH_YES.
static Truth bar_disguise(Departure *departure, const Position *pos) {
    const MainLine *line = departure->line;
    Variation *path = departure->path;
    const int first = path->count;
    for (int played = first % 2; played <= MIN(first, line->plies - 1); played += 2) {
        const int delay = first - played;
        if (!may_stand_for(line, played, pos, delay))
            continue;
        path->count = first;
        int joined = 0;
        const Truth alike = same_play_mates(line, departure->solver, played, pos, path, &joined);
        if (alike == TRUTH_UNKNOWN)
            return alike;
        if (alike == TRUTH_NO)
            continue;
        const int end = path->count;
        variation_add(path, line->moves + joined, line->plies - joined);
        Finding cook;
        const Truth opens =
            judge_new_mate(line, departure->solver, path, first, end, delay, departure->ply, &cook);
        if (opens != TRUTH_YES)
            return opens == TRUTH_NO && bar_disguised_play(departure, *pos, played, first, end)
                       ? TRUTH_YES
                       : TRUTH_UNKNOWN;
        if (departure->cook.line)
            free(cook.line);
        else
            departure->cook = cook;
    }
    return TRUTH_NO;
}

typedef struct {
    Position pos;
    int parent;
    Move move;
} WalkedNode;

static void set_path(Departure *departure, const WalkedNode *nodes, int node) {
    Variation *path = departure->path;
    path->count = departure->ply;
    for (int i = node; i > 0; i = nodes[i].parent)
        path->count++;
    for (int i = node, ply = path->count; i > 0; i = nodes[i].parent)
        path->moves[--ply] = nodes[i].move;
}

// Looks for a disguise in the proof of the mate that avoids the bars, nearest positions first. Any
// defence may be the one that forces it.
static Truth bar_disguise_in_proof(Departure *departure) {
    WalkedNode *nodes = aligned_alloc(_Alignof(WalkedNode), PROOF_POSITIONS * sizeof *nodes);
    KeyIndex seen = {0};
    Truth truth = TRUTH_UNKNOWN;
    if (nodes && key_index_add(&seen, position_key(&departure->after)) != NO_ITEM) {
        nodes[0] = (WalkedNode){.pos = departure->after};
        truth = TRUTH_NO;
    }
    const int room = MIN(PROOF_POSITIONS, MAX_PLIES - departure->ply);
    for (int node = 0; node < seen.count && truth == TRUTH_NO; node++) {
        const Position *pos = &nodes[node].pos;
        set_path(departure, nodes, node);
        truth = bar_disguise(departure, pos);
        Move moves[MAX_MOVES];
        int count = 0;
        if (pos->turn != departure->line->attacker) {
            count = legal_moves(pos, moves);
        } else if (truth == TRUTH_NO && seen.count < room) {
            const Answer mate = budget_ask(departure->solver, pos, bars_question(&departure->bars));
            moves[0] = mate.move;
            count = mate.verdict == VERDICT_MATE && mate.move != NO_MOVE;
        }
        for (int i = 0; i < count && seen.count < room; i++) {
            const Position next = position_after(pos, moves[i]);
            const uint64_t key = position_key(&next);
            if (key_index_first(&seen, key) == NO_ITEM && key_index_add(&seen, key) != NO_ITEM)
                nodes[seen.count - 1] = (WalkedNode){next, node, moves[i]};
        }
    }
    key_index_free(&seen);
    free(nodes);
    return truth;
}

// Ends the path, which has come back, with the line's play.
static Truth go_on_with_line(Departure *departure, const Return *back, int *rejoins) {
    const Bar *bar = &back->bar;
    Variation *path = departure->path;
    const int first = path->count;
    const Position pos = bar->is_mirrored ? position_mirrored(&back->pos) : back->pos;
    int joined = 0;
    const Truth truth =
        same_play_mates(bar->line, departure->solver, bar->played, &pos, path, &joined);
    if (truth != TRUTH_YES)
        return truth;
    const int left = bar->line->plies - joined;
    variation_add(path, bar->line->moves + joined, left);
    for (int i = first; i < path->count && bar->is_mirrored; i++)
        path->moves[i] = move_mirrored(pos.rules, path->moves[i]);
    *rejoins = bar->is_mirrored || bar->line != departure->line ? 0 : left;
    return truth;
}

// Does the attacker, in `moves` after `played` and before `end`, move the piece that makes `check`?
static bool plays_later(const Move *moves, int played, int end, Move check) {
    for (int i = played + 2; i < end; i += 2)
        if (move_from(moves[i]) == move_from(check))
            return true;
    return false;
}

// For a check after which the path is back in the line on time, with `end` moves played. Two pieces
// may have changed turns, as when a gold and a silver are given up in either order.
static FindingKind kind_on_time(const Departure *departure, int end) {
    const int played = departure->ply - 1;
    const Move *own = departure->line->moves, *other = departure->path->moves;
    if (move_from(other[played]) == move_from(own[played]))
        return FINDING_UNSPECIFIED;
    return plays_later(own, played, MIN(end, departure->line->plies), other[played]) &&
                   plays_later(other, played, end, own[played])
               ? FINDING_TRANSPOSITION
               : FINDING_COOK;
}

static bool judge_way_back(Departure *departure, Finding *finding) {
    const int ply = departure->ply;
    Variation *path = departure->path;
    Return back;
    if (!return_find(&departure->bars, departure->solver, &departure->after, path, &back))
        return false;
    const int delay = path->count - back.bar.on_time;
    int rejoins = 0;
    const Truth goes_on = go_on_with_line(departure, &back, &rejoins);
    // The attacker may be back with too little in hand for the line's play, and mate all the same.
    if (goes_on == TRUTH_UNKNOWN ||
        (goes_on == TRUTH_NO && example_add_mate(departure->solver, &back.pos, path) == NO_EXAMPLE))
        return false;
    *finding = finding_of(FINDING_COOK, REASON_NONE, ply, path);
    finding->rejoins = rejoins;
    finding->delay = goes_on == TRUTH_YES ? MAX(delay, 0) : 0;
    if (goes_on == TRUTH_YES && delay > 0)
        finding->kind = FINDING_DETOUR;
    else if (goes_on == TRUTH_YES && delay == 0)
        finding->kind = kind_on_time(departure, back.bar.on_time);
    else if (goes_on == TRUTH_YES && delay < 0)
        finding->reason = REASON_QUICKER;
    return true;
}

// Does the path come to a barred position, and no sooner than the line does? Whatever is quick
// about it then belongs to a later cook.
static bool path_rejoins(const Departure *departure) {
    Position pos = departure->after;
    for (int ply = departure->ply; ply < departure->path->count;) {
        position_play(&pos, departure->path->moves[ply++]);
        const int bar = bars_find(&departure->bars, &pos);
        if (bar != OFF_THE_LINE)
            return ply >= departure->bars.meanings[bar].on_time;
    }
    return false;
}

static bool describe_cook(Departure *departure, Finding *finding) {
    const int ply = departure->ply;
    Variation *path = departure->path;
    if (departure->cook.line) {
        *finding = departure->cook;
        departure->cook = (Finding){0};
        return true;
    }
    path->count = ply;
    int longest = example_add_mate(departure->solver, &departure->after, path);
    if (longest == NO_EXAMPLE || path_rejoins(departure)) {
        const Question apart = bars_question(&departure->bars);
        path->count = ply;
        if (!example_follow_proof(departure->solver, &departure->after, apart, path))
            return false;
        longest = budget_ask(departure->solver, &departure->after, apart).plies;
        longest = MAX(longest, path->count - ply);
    }
    const bool is_quicker = ply + longest < departure->line->plies;
    *finding = finding_of(FINDING_COOK, is_quicker ? REASON_QUICKER : REASON_NONE, ply, path);
    return true;
}

static bool judge_departure(Departure *departure, Finding *finding) {
    for (int disguises = 0;; disguises++) {
        departure->path->count = departure->ply;
        const Question question = bars_question(&departure->bars);
        const Truth apart =
            is_mate(budget_ask(departure->solver, &departure->after, question).verdict);
        if (apart != TRUTH_YES)
            return apart == TRUTH_NO && judge_way_back(departure, finding);
        const Truth disguised =
            disguises < MAX_DISGUISES ? bar_disguise_in_proof(departure) : TRUTH_NO;
        if (disguised != TRUTH_YES)
            return disguised == TRUTH_NO && describe_cook(departure, finding);
    }
}

bool judge_return(const MainLine *line, const BudgetedSolver *solver, Variation *path,
                  Finding *finding) {
    const int played = path->count - 1;
    Departure departure = {
        line,        solver,
        path->count, position_after(&line->positions[played], path->moves[played]),
        path,        .cook = *finding};
    *finding = (Finding){.reason = REASON_OPEN_RETURN};
    const bool made = bars_begin(&departure.bars, line);
    if (!made)
        solver->budget->stop = STOP_MEMORY;
    const bool judged = made && judge_departure(&departure, finding);
    bars_free(&departure.bars);
    free(departure.cook.line);
    return judged;
}
