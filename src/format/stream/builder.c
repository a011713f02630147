#include "format/stream/builder.h"

#include "format/notation/stated.h"
#include "format/notation/stipulation.h"
#include "rules/attacks.h"
#include "rules/movegen.h"
#include "rules/setup.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool builder_begin(Builder *builder, Record *record, long line, Error *error) {
    static const Position NO_POSITION = {.king = {NO_SQUARE, NO_SQUARE}};
    builder->record = record;
    builder->error = error;
    builder->line = line;
    builder->game = NULL;
    builder->ply = builder->deepest = 0;
    builder->settings = (RuleSettings){0};
    builder->started = builder->in_variation = builder->has_illegal = false;
    builder->is_tolerated = false;
    const bool ready = record_reset(record, &NO_POSITION) &&
                       ARRAY_RESERVE(builder->steps, builder->step_capacity, 1);
    record->line = line;
    return ready || error_out_of_memory(error);
}

void builder_free(Builder *builder) {
    free(builder->steps);
}

bool builder_plain_header(Builder *builder, const char *key, const char *value) {
    if (!*value)
        return true;
    if (builder->record->header_count >= MAX_RECORD_HEADERS)
        return error_set(builder->error, "more headers than the limit of %d", MAX_RECORD_HEADERS);
    record_add_header(builder->record, key, value);
    return true;
}

bool builder_header(Builder *builder, const char *key, const char *value) {
    RuleSettings settings;
    const Game *game = *value ? header_game(key, value, &settings) : NULL;
    if (!game)
        return builder_plain_header(builder, key, value);
    builder->game = game;
    builder->settings = settings;
    return true;
}

// The user's word goes before the record's.
static RuleSettings settings_in_force(const Builder *builder) {
    const RuleSettings given = builder->options.settings;
    const RuleSettings stated = builder->settings;
    return (RuleSettings){given.zone ? given.zone : stated.zone,
                          given.pawn_drop_mate ? given.pawn_drop_mate : stated.pawn_drop_mate,
                          given.try_rule ? given.try_rule : stated.try_rule};
}

const Rules *builder_rules(Builder *builder, int files, int ranks) {
    const Game *game = builder->options.game ? builder->options.game : builder->game;
    if (!game)
        game = files > 0 ? game_of_size(files, ranks) : game_of(GAME_SHOGI);
    if (!game)
        error_set(builder->error, "no game has a board of %d files and %d ranks", files, ranks);
    else if (files > 0 && (game->files != files || game->ranks != ranks))
        error_set(builder->error, "the board is %d×%d, and that of %s is %d×%d", files, ranks,
                  game->name, game->files, game->ranks);
    else
        return rules_with(game->id, settings_in_force(builder), builder->error);
    return NULL;
}

static Color attacker_of(const Builder *builder, const Position *pos) {
    if (builder->options.has_attacker)
        return builder->options.attacker;
    return helpmate_attacker(pos, stipulation_of(builder->record).defender_starts);
}

void builder_note(Builder *builder, NoteKind kind, const char *text) {
    builder->record->notes[kind] = record_add_text(builder->record, text, strlen(text));
}

bool builder_tolerates(Builder *builder, const Position *pos) {
    Position turned = *pos;
    turned.turn = opponent(pos->turn);
    builder->tolerated = *builder->error;
    builder->tolerated.line = builder->line;
    Error unused;
    builder->is_tolerated = builder->options.playback && position_validate(&turned, &unused);
    return builder->is_tolerated;
}

static bool set_start(Builder *builder, const Position *pos, bool has_no_hands) {
    Record *record = builder->record;
    const Color attacker = attacker_of(builder, pos);
    record->start = *pos;
    if (builder->options.rest)
        record->start.hand[opponent(attacker)] += position_unused(pos);
    else if ((pos->king[attacker] == NO_SQUARE || has_no_hands) &&
             pos->king[opponent(attacker)] != NO_SQUARE && position_unused(pos))
        builder_note(
            builder, NOTE_UNUSED_PIECES,
            _("some pieces are neither on the board nor in a hand; --rest gives them to the "
              "defender"));
    Error note;
    if (builder->is_tolerated)
        builder_note(builder, NOTE_IRREGULAR, builder->tolerated.message);
    else if (position_irregularity(pos, &note))
        builder_note(builder, NOTE_IRREGULAR, note.message);
    builder->steps[0].pos = record->start;
    builder->steps[0].node = ROOT_NODE;
    builder->started = true;
    return true;
}

bool builder_start_valid(Builder *builder, const Position *pos) {
    return set_start(builder, pos, false);
}

// A problem prints the attacker's hand only, with one king or two.
static bool leaves_defender_the_rest(const StartFacts *facts, const Position *pos, Color attacker) {
    const Color defender = opponent(attacker);
    if (facts->takes_rest[attacker])
        return false;
    if (pos->king[attacker] == NO_SQUARE)
        return facts->hand_unsaid[defender] || facts->hand_blank[defender];
    return pos->king[defender] != NO_SQUARE && facts->hand_unsaid[defender] &&
           !facts->hand_unsaid[attacker] && !facts->names_handicap;
}

bool builder_start(Builder *builder, const Position *pos, StartFacts facts) {
    Position start = *pos;
    position_refresh(&start);
    if (facts.turn_unsaid) {
        const bool gote_starts =
            start.king[GOTE] != NO_SQUARE && stipulation_of(builder->record).defender_starts;
        start.turn = checkers_of(&start, GOTE) || gote_starts ? GOTE : SENTE;
        start.turn = builder->options.has_turn ? builder->options.turn : start.turn;
        position_refresh(&start);
    }
    if (!position_validate(&start, builder->error) && !builder_tolerates(builder, &start))
        return false;
    if (facts.takes_rest[SENTE] && facts.takes_rest[GOTE])
        return error_set(builder->error, "both sides are given the remaining pieces");
    const Color attacker = attacker_of(builder, &start);
    facts.takes_rest[opponent(attacker)] |= leaves_defender_the_rest(&facts, &start, attacker);
    for (Color color = SENTE; color <= GOTE; color++)
        if (facts.takes_rest[color])
            start.hand[color] += position_unused(&start);
    return set_start(builder, &start, facts.hand_unsaid[SENTE] && facts.hand_unsaid[GOTE]);
}

static bool fail_for(Builder *builder, const Error *earlier) {
    *builder->error = *earlier;
    builder->line = earlier->line;
    return false;
}

static bool add_step(Builder *builder, Move move, Ending ending) {
    if (builder->ply >= MAX_RECORD_PLIES + (move == NO_MOVE))
        return error_set(builder->error, "more moves than the limit of %d", MAX_RECORD_PLIES);
    if (!ARRAY_RESERVE(builder->steps, builder->step_capacity, builder->ply + 2))
        return error_out_of_memory(builder->error);
    BuildStep *step = &builder->steps[++builder->ply];
    step->pos = step[-1].pos;
    step->node = record_add_node(builder->record, step[-1].node, move, ending);
    if (step->node == NO_NODE) {
        builder->ply--;
        return error_out_of_memory(builder->error);
    }
    builder->deepest = MAX(builder->deepest, builder->ply);
    if (move != NO_MOVE)
        position_play(&step->pos, move);
    return true;
}

bool builder_move(Builder *builder, const ParsedMove *parsed) {
    if (builder->has_illegal)
        return fail_for(builder, &builder->illegal);
    const Ending ending = builder_node(builder)->ending;
    if (ending != ENDING_NONE && ending != ENDING_INTERRUPTED && ending != ENDING_SEALED)
        return error_set(builder->error, "a move after the end (%s)", ending_text(ending));
    if (parsed->status == PARSED_ILLEGAL) {
        builder->has_illegal = true;
        builder->illegal = *builder->error;
        builder->illegal.line = builder->line;
        return true;
    }
    if (parsed->status != PARSED_LEGAL && parsed->status != PARSED_NEEDS_PROMOTION)
        return false;
    const Move move = parsed->status == PARSED_LEGAL ? parsed->move : parsed->candidates[1];
    if (ending == ENDING_NONE)
        return add_step(builder, move, ENDING_NONE);
    builder_node(builder)->ending = ENDING_NONE; // the game was taken up again
    builder_node(builder)->move = move;
    position_play(&builder->steps[builder->ply].pos, move);
    return true;
}

bool builder_pattern(Builder *builder, const MovePattern *pattern, Color color, const char *text) {
    const Position *pos = builder_position(builder);
    ParsedMove parsed = pattern_resolve(pos, pattern);
    if (color == pos->turn && parsed.status == PARSED_LEGAL)
        return builder_move(builder, &parsed);
    const int ply = builder->ply + 1;
    if (color != pos->turn)
        parsed.status = PARSED_ILLEGAL;
    if (color != pos->turn && text)
        ERROR_SET_TERMS(builder->error, "illegal move %s: it is %s's turn", text,
                        side_term(pos->turn));
    else if (color != pos->turn)
        ERROR_SET_TERMS(builder->error, "illegal move at ply %d: it is %s's turn", ply,
                        side_term(pos->turn));
    else if (text)
        ERROR_SET_TERMS(builder->error, "illegal move %s: %s", text, move_fault_text(parsed.fault));
    else
        ERROR_SET_TERMS(builder->error, "illegal move at ply %d: %s", ply,
                        move_fault_text(parsed.fault));
    return builder_move(builder, &parsed);
}

// The tree holds legal moves only, so the move that lost the game is kept in a comment.
static bool end_by_illegal_move(Builder *builder) {
    const char *message = builder->illegal.message;
    builder->has_illegal = false;
    if (builder_node(builder)->ending == ENDING_NONE &&
        !add_step(builder, NO_MOVE, ENDING_FOUL_LOSS))
        return false;
    builder_comment(builder, message);
    builder_note(builder, NOTE_ILLEGAL_MOVE, message);
    return true;
}

bool builder_ending(Builder *builder, Ending ending) {
    if (builder->has_illegal)
        return ending == ENDING_FOUL_WIN || ending == ENDING_FOUL_LOSS
                   ? end_by_illegal_move(builder)
                   : fail_for(builder, &builder->illegal);
    return builder_node(builder)->ending != ENDING_NONE || add_step(builder, NO_MOVE, ending);
}

void builder_comment(Builder *builder, const char *text) {
    Record *record = builder->record;
    record->failed |= record->texts.length > 4 * (size_t)MAX_RECORD_BYTES; // adding may copy
    record_add_comment(record, (NodeId)(builder_node(builder) - record->nodes), text);
}

void builder_time(Builder *builder, int64_t milliseconds) {
    if (builder->ply > 0 && !builder->has_illegal)
        builder_node(builder)->milliseconds = (int32_t)MIN(MAX(milliseconds, 0), INT32_MAX);
}

// Makes the steps before `ply` those of the earlier line that its own step belongs to.
static void return_to_line(Builder *builder, int ply) {
    const RecordNode *nodes = builder->record->nodes;
    BuildStep *steps = builder->steps;
    for (int i = ply; i > 1; i--)
        steps[i - 1].node = nodes[steps[i].node].parent;
    for (int i = 1; i < ply; i++)
        steps[i].pos = position_after(&steps[i - 1].pos, nodes[steps[i].node].move);
}

bool builder_branch(Builder *builder, int ply) {
    if (builder->has_illegal)
        return fail_for(builder, &builder->illegal);
    const bool goes_on = ply == builder->ply + 1 && builder_node(builder)->ending == ENDING_NONE;
    if (ply < 1 || (ply > builder->deepest && !goes_on))
        return error_set(builder->error, "a variation at move %d, which no line before it has",
                         ply);
    if (ply > builder->ply && ply <= builder->deepest)
        return_to_line(builder, ply);
    builder->ply = ply - 1;
    builder->in_variation = true;
    const RecordNode *nodes = builder->record->nodes;
    int count = 0;
    for (NodeId id = builder_node(builder)->child; id != NO_NODE; id = nodes[id].sibling)
        count++;
    return count <= MAX_VARIATIONS ||
           error_set(builder->error, "more variations of one move than the limit of %d",
                     MAX_VARIATIONS);
}

bool builder_finish(Builder *builder) {
    Record *record = builder->record;
    if (builder->has_illegal)
        return fail_for(builder, &builder->illegal);
    if (builder->is_tolerated && builder->options.playback == PLAYBACK_OWN_MOVES &&
        record_next(record, ROOT_NODE) == NO_NODE)
        return fail_for(builder, &builder->tolerated);
    const int beside_term = stipulation_of(record).plies;
    record->stated_plies = beside_term != STATED_NOTHING && !*record_header(record, HEADER_LENGTH)
                               ? beside_term
                               : stated_plies_of(record, attacker_of(builder, &record->start));
    return !record->failed || error_out_of_memory(builder->error);
}

bool builder_keep_bad_line(Builder *builder) {
    return builder->options.keeps_bad_lines && builder->has_illegal && !builder->in_variation &&
           end_by_illegal_move(builder) && builder_finish(builder);
}
