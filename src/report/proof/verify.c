#include "rules/verify.h"

#include "format/text/json.h"
#include "format/text/text.h"
#include "report/operation.h"
#include "rules/sfen.h"

// A proof under other rules than the game's own must not pass for an ordinary one.
static void add_rules(const Game *game, Buffer *out) {
    const Game *usual = game_of(game->id);
    buffer_add(out, game->name);
    if (game->zone != usual->zone)
        buffer_printf(out, " --zone %d", game->zone);
    if (game->allows_pawn_drop_mate != usual->allows_pawn_drop_mate)
        buffer_printf(out, " --pawn-drop-mate %s", game->allows_pawn_drop_mate ? "on" : "off");
    if (game->has_try != usual->has_try)
        buffer_printf(out, " --try-rule %s", game->has_try ? "on" : "off");
}

static void add_theorem(const Theorem *theorem, Buffer *out) {
    const char *attacker = side_term(theorem->attacker);
    const int plies = theorem->plies;
    if (theorem->brinkmate)
        buffer_printf(out,
                      n_("valid: %s forces brinkmate within %s ply, every defence counted",
                         "valid: %s forces brinkmate within %s plies, every defence counted",
                         plies),
                      attacker, numeral(plies).text);
    else if (plies == NO_BOUND)
        buffer_printf(out, theorem->mate ? _("valid: %s mates") : _("valid: %s has no mate"),
                      attacker);
    else
        buffer_printf(out,
                      theorem->mate
                          ? n_("valid: %s mates within %s ply, every block counted",
                               "valid: %s mates within %s plies, every block counted", plies)
                          : n_("valid: %s has no mate within %s ply, every block counted",
                               "valid: %s has no mate within %s plies, every block counted", plies),
                      attacker, numeral(plies).text);
    buffer_add(out, " (");
    add_rules(&theorem->pos.rules->game, out);
    buffer_printf(out, ": %s)\n", sfen_of(&theorem->pos, 1).text);
}

static void add_json_theorem(const Theorem *theorem, Buffer *out) {
    const Game *game = &theorem->pos.rules->game;
    json_add_string(out, "game", game->name);
    json_add_string(out, "sfen", sfen_of(&theorem->pos, 1).text);
    json_add_string(out, "attacker", side_name(theorem->attacker));
    json_add_integer(out, "zone", game->zone);
    json_add_bool(out, "pawn_drop_mate", game->allows_pawn_drop_mate);
    json_add_bool(out, "try_rule", game->has_try);
    json_add_string(out, "verdict",
                    theorem->brinkmate ? "brinkmate"
                    : theorem->mate    ? "mate"
                                       : "nomate");
    if (theorem->plies != NO_BOUND)
        json_add_integer(out, "within", theorem->plies);
    json_add_integer(out, "nodes", theorem->nodes);
}

static Status verify_each(Context *context, const Problem *problem) {
    Theorem theorem;
    const Error *fault = &context->error;
    const ProofStatus proof =
        context->front_end->verify_proof(context, problem, &theorem, &context->error);
    if (proof == PROOF_UNREADABLE)
        return STATUS_ERROR;
    const bool valid = proof == PROOF_VALID;
    const Status status = valid ? STATUS_OK : STATUS_NEGATIVE;
    Buffer *out = &context->out;
    context->outcome = valid ? N_("valid") : N_("rejected");
    if (context->options->json) {
        row_open(problem, out);
        json_add_bool(out, "valid", valid);
        if (valid) {
            add_json_theorem(&theorem, out);
        } else {
            json_add_string(out, "message", fault->english);
            json_add_integer(out, "file_line", fault->line);
        }
        return row_close(problem, status, out);
    }
    problem_add_place(problem, valid ? 0 : fault->line, out);
    buffer_add(out, ": ");
    if (valid) {
        add_theorem(&theorem, out);
    } else {
        buffer_add(out, _("rejected: "));
        text_add_one_line(out, fault->message, strlen(fault->message));
        buffer_add_char(out, '\n');
    }
    return status;
}

const Operation VERIFY_OPERATION = {
    "verify",
    OPTIONS(OPT_JSON, BATCH_OPTIONS),
    .each = verify_each,
    .reads_proofs = true,
    .one_json_row = true,
};
