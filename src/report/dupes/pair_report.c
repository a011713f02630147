#include "report/dupes/pair_report.h"

#include "analysis/variation.h"
#include "format/text/json.h"
#include "report/piece_change.h"
#include "report/request/reading.h"
#include "report/row.h"
#include "rules/sfen.h"

#include <stdlib.h>

enum { MOST_MOVES_SHOWN = 11 };

typedef struct {
    const CorpusEntry *entry;
    Problem origin;
    int played; // before the two are compared
} Member;

typedef struct {
    const PairReport *report;
    Member own, first;
    Resemblance found;
    Position closing; // where the moves that they share begin, on the later problem's board
    const Move *closing_moves;
} Pair;

static void add_member(const Member *member, Buffer *out) {
    Buffer name = {0};
    origin_add_name(&member->origin, member->origin.id, &name);
    if (member->played > 0)
        buffer_printf(out, n_("%s after %d ply", "%s after %d plies", member->played),
                      buffer_text(&name), member->played);
    else
        buffer_add(out, buffer_text(&name));
    out->failed |= name.failed;
    buffer_free(&name);
}

static void add_names(const Pair *pair, Buffer *out) {
    Buffer own = {0}, first = {0};
    add_member(&pair->own, &own);
    add_member(&pair->first, &first);
    buffer_printf(out, pair->found.kind == ALIKE_CLOSING ? _("%s ends like %s") : _("%s is %s"),
                  buffer_text(&own), buffer_text(&first));
    out->failed |= own.failed || first.failed;
    buffer_free(&own);
    buffer_free(&first);
}

static void add_changes(const Pair *pair, bool removals, Buffer *out) {
    for (int i = 0; i < pair->found.change_count; i++) {
        const PieceChange change = pair->found.changes[i];
        if ((change.after == NO_PIECE) != removals)
            continue;
        buffer_add(out, _(", "));
        piece_change_add_text(pair->closing.rules, change, pair->report->options->notation, out);
    }
}

static void add_shift(int files, int ranks, Buffer *out) {
    if (files != 0)
        buffer_printf(out,
                      files > 0
                          ? n_(", shifted %d file left", ", shifted %d files left", abs(files))
                          : n_(", shifted %d file right", ", shifted %d files right", abs(files)),
                      abs(files));
    if (ranks != 0)
        buffer_printf(out,
                      ranks > 0
                          ? n_(", shifted %d rank down", ", shifted %d ranks down", abs(ranks))
                          : n_(", shifted %d rank up", ", shifted %d ranks up", abs(ranks)),
                      abs(ranks));
}

static void add_answers(const Pair *pair, Buffer *out) {
    const int plies = pair->found.closing_plies, opening = pair->found.opening_plies;
    if (pair->found.same_line) {
        buffer_printf(
            out,
            n_("one line of %d ply mates in both", "one line of %d plies mates in both", plies),
            plies);
    } else if (opening > plies) {
        buffer_printf(out,
                      n_("their lines agree for %d ply, and then part",
                         "their lines agree for %d plies, and then part", opening),
                      opening);
    } else if (plies >= 3) {
        buffer_printf(out, _("the last %d plies are the same: "), plies);
        line_excerpt(&pair->closing, NO_MOVE, pair->closing_moves, plies, MOST_MOVES_SHOWN,
                     pair->report->options->notation, out);
    } else if (pair->own.entry->plies > 0 && pair->first.entry->plies > 0) {
        buffer_add(out, _("their lines differ"));
    } else {
        buffer_add(out, _("their lines are not compared"));
    }
}

static void add_text(const Pair *pair, Buffer *out) {
    const Resemblance *found = &pair->found;
    const Game *game = &pair->closing.rules->game;
    buffer_printf(out, "%3d%% ", found->likeness);
    add_names(pair, out);
    add_changes(pair, true, out);
    buffer_add(out, found->mirrored ? _(", mirrored") : "");
    buffer_add(out, found->swapped ? _(", with colours swapped") : "");
    add_shift(found->files, found->ranks, out);
    add_changes(pair, false, out);
    buffer_add(out, found->other_defender_hand ? _(", with another hand for the defender") : "");
    if (game->id != GAME_SHOGI)
        buffer_printf(out, " (%s)", game_label(game).text);
    buffer_add(out, _("; "));
    add_answers(pair, out);
    buffer_add_char(out, '\n');
}

static void add_json_member(const Pair *pair, const Member *member, Buffer *out) {
    const CorpusEntry *entry = member->entry;
    row_add_moves(out, "line", entry->pos.rules, corpus_line(pair->report->corpus, entry),
                  entry->plies);
    json_add_integer(out, "after", member->played);
}

static void add_json_fields(const Pair *pair, Buffer *out) {
    static const char *const KINDS[] = {
        [ALIKE_SAME] = "same",     [ALIKE_SHIFTED] = "shifted", [ALIKE_GOLDS] = "golds",
        [ALIKE_PIECES] = "pieces", [ALIKE_LATER] = "later",     [ALIKE_CLOSING] = "closing"};
    const Resemblance *found = &pair->found;
    const CorpusEntry *own = pair->own.entry;
    json_add_integer(out, "file_line", pair->own.origin.line);
    add_json_member(pair, &pair->own, out);
    row_add_notated(out, pair->report->options, &own->pos, corpus_line(pair->report->corpus, own),
                    own->plies, MOVES_IN_TURN);
    json_open(out, "first", '{');
    origin_add_json(&pair->first.origin, out);
    json_add_string(out, "sfen", sfen_of(&pair->first.entry->pos, 1).text);
    add_json_member(pair, &pair->first, out);
    json_close(out, '}');
    json_add_string(out, "kind", KINDS[found->kind]);
    json_add_integer(out, "likeness", found->likeness);
    json_add_bool(out, "mirrored", found->mirrored);
    json_add_bool(out, "swapped", found->swapped);
    json_add_bool(out, "same_line", found->same_line);
    json_add_integer(out, "closing_plies", found->closing_plies);
    if (found->kind == ALIKE_CLOSING)
        return;
    json_add_integer(out, "opening_plies", found->opening_plies);
    json_open(out, "shift", '{');
    json_add_integer(out, "files", found->files);
    json_add_integer(out, "ranks", found->ranks);
    json_close(out, '}');
    piece_changes_add_json(own->pos.rules, "changes", found->changes, found->change_count, out);
    json_add_bool(out, "other_defender_hand", found->other_defender_hand);
}

static void add_json(const Pair *pair, bool is_in_list, Buffer *out) {
    Problem problem = pair->own.origin;
    Buffer id = {0};
    Record record = {0};
    problem_add_id(&problem, problem.id, is_in_list, &id);
    problem.id = buffer_text(&id);
    problem.record = &record;
    problem.pos = pair->own.entry->pos;
    problem.command = pair->report->command;
    if (record_reset(&record, &problem.pos) && !id.failed) {
        row_open(&problem, out);
        add_json_fields(pair, out);
        row_close(&problem, STATUS_NEGATIVE, out);
    } else {
        out->failed = true;
    }
    record_free(&record);
    buffer_free(&id);
}

static Member member_of(const PairReport *report, int32_t number, int lead) {
    return (Member){&report->corpus->entries[number], origins_problem(report->origins, number),
                    MAX(lead, 0)};
}

void pair_report_add(const PairReport *report, Pairing pairing, Buffer *out) {
    Pair pair = {report};
    resemblance_find(&pair.found, report->corpus, pairing);
    const int lead = pair.found.kind == ALIKE_CLOSING ? 0 : pairing.lead;
    pair.own = member_of(report, pairing.problem, lead);
    pair.first = member_of(report, pairing.first, -lead);
    const CorpusEntry *own = pair.own.entry;
    const Move *line = corpus_line(report->corpus, own);
    const int opening = own->plies - pair.found.closing_plies;
    pair.closing = position_along(&own->pos, line, opening);
    pair.closing_moves = line + opening;
    if (report->options->json)
        add_json(&pair, report->origins->list[pairing.problem].is_in_list, out);
    else
        add_text(&pair, out);
}
