// The defender's other replies (変化). Each must fall sooner than the main line's, or as soon and
// with a piece to spare.

#include "analysis/audit/judge.h"
#include "analysis/audit/likeness.h"
#include "analysis/best_play.h"
#include "rules/setup.h"

typedef struct {
    const MainLine *line;
    const BudgetedSolver *solver;
    int played;
    Move reply;
    int left; // the line's plies after the reply
    Position after;
    Variation path;
} Defence;

// For a reply that outlasts the line's: is it a futile block (無駄合)? If not, `*plies` is its
// length.
static Verdict measure_longer(const Defence *defence, int *plies) {
    const BudgetedSolver *solver = defence->solver;
    const Position *pos = &defence->line->positions[defence->played];
    const bool blocks = reply_is_block(pos, defence->reply);
    Verdict futile = block_is_futile(solver, pos, defence->reply, defence->left + 1);
    if (futile != VERDICT_NOMATE)
        return futile;
    if (blocks && budget_mates_within(solver, pos, defence->left + 1) == VERDICT_MATE)
        return VERDICT_MATE;
    *plies = best_play_length(solver, &defence->after, defence->left + 2);
    if (*plies == UNKNOWN_PLIES)
        return VERDICT_UNKNOWN;
    if (!blocks)
        return VERDICT_NOMATE;
    // It may be futile beside another defence, or beside the line's own if that has a 変長 later
    // on.
    futile = budget_mates_within(solver, pos, *plies - 1);
    if (futile != VERDICT_NOMATE)
        return futile;
    const Verdict own_is_shorter = budget_mates_within(solver, pos + 1, *plies - 2);
    if (own_is_shorter == VERDICT_NOMATE)
        return block_is_futile(solver, pos, defence->reply, *plies + 1);
    return own_is_shorter == VERDICT_MATE ? VERDICT_NOMATE : VERDICT_UNKNOWN;
}

// Does the path come to a board of the line, no later than the line does and with no less in hand?
static bool meets_line(const Defence *defence) {
    const MainLine *line = defence->line;
    const Color attacker = line->attacker;
    Position pos = defence->after;
    for (int ply = defence->played + 1; ply < line->plies; ply++) {
        for (const Position *own = &line->positions[ply]; own < &line->positions[line->plies];
             own++)
            if (pos.board_key == own->board_key &&
                hand_covers(pos.hand[attacker], own->hand[attacker]))
                return true;
        position_play(&pos, defence->path.moves[ply]);
    }
    return false;
}

// For a reply that counts, and lasts `plies`: at least as long as the line's.
static bool judge_by_spare(Defence *defence, int plies, Finding *finding) {
    const Spare spare = best_play_spare(defence->solver, &defence->after, plies, &defence->path);
    if (spare == SPARE_UNKNOWN)
        return false;
    const int ply = defence->played + 1;
    const bool is_longer = plies > defence->left;
    *finding = (Finding){0};
    // A reply that only leads to a later, longer defence is no second flaw.
    if (is_longer ? meets_line(defence) : spare == SPARE_PIECE)
        return true;
    if (main_line_spare(defence->line) || (is_longer && spare == SPARE_NONE))
        *finding = finding_of(FINDING_BAD_LINE, REASON_BETTER_DEFENCE, ply, &defence->path);
    else
        *finding = finding_of(is_longer ? FINDING_LONG_VARIATION : FINDING_EQUAL_VARIATION,
                              REASON_NONE, ply, &defence->path);
    return true;
}

bool judge_defence(const MainLine *line, const BudgetedSolver *solver, int played, Move reply,
                   Finding *finding) {
    *finding = (Finding){0};
    if (move_is_mirror_image(&line->positions[played], reply, line->moves[played]))
        return true;
    Defence defence;
    defence.line = line;
    defence.solver = solver;
    defence.played = played;
    defence.reply = reply;
    defence.left = line->plies - played - 1;
    defence.after = main_line_branch(line, played, reply, &defence.path);

    const Answer answer = budget_ask(solver, &defence.after, (Question){.within = ANY_PLIES});
    if (answer.verdict == VERDICT_NOMATE) {
        *finding = finding_of(FINDING_BAD_LINE, REASON_ESCAPE, played + 1, &defence.path);
        return true;
    }
    finding->reason = REASON_OPEN_ESCAPE;
    if (answer.verdict == VERDICT_UNKNOWN)
        return false;
    finding->reason = REASON_OPEN_DEFENCE;
    const Verdict sooner = answer.plies < defence.left
                               ? VERDICT_MATE
                               : budget_mates_within(solver, &defence.after, defence.left - 2);
    if (sooner == VERDICT_MATE)
        return true;
    const Verdict in_time = budget_mates_within(solver, &defence.after, defence.left);
    if (in_time == VERDICT_MATE)
        return sooner == VERDICT_NOMATE && judge_by_spare(&defence, defence.left, finding);
    if (in_time == VERDICT_UNKNOWN)
        return false;
    int plies = UNKNOWN_PLIES;
    const Verdict futile = measure_longer(&defence, &plies);
    return futile == VERDICT_NOMATE ? judge_by_spare(&defence, plies, finding)
                                    : futile == VERDICT_MATE;
}
