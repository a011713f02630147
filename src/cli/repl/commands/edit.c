#include "cli/repl/commands/edit.h"

#include "cli/repl/commands/handlers.h"
#include "cli/repl/intended_line.h"
#include "cli/repl/view.h"
#include "format/notation/names.h"
#include "rules/setup.h"
#include "rules/sfen.h"

#include <strings.h>

int edit_take_side(const char **text) {
    for (Color color = SENTE; color <= GOTE; color++) {
        const size_t length = strlen(side_name(color));
        if (strncasecmp(*text, side_name(color), length) == 0) {
            *text += length;
            return (int)color;
        }
    }
    const int marked = side_mark_take(text);
    return marked != NO_COLOR ? marked : side_word_take(text);
}

bool edit_fold_arguments(Context *context, FoldedText *folded) {
    const char *text = context->session->argument_text;
    return text_fold(text, strlen(text), folded->text, sizeof folded->text) ||
           error_set(&context->error, "the line is too long for %s", context->command->name);
}

static void give_rest(Position *pos, Color holder) {
    pos->hand[holder] = 0;
    pos->hand[holder] = position_unused(pos);
}

// Check is left out: the next piece, or a change of turn, may well put it right.
static bool check_material(Position pos, Error *error) {
    for (Square square = 0; square < pos.rules->squares; square++)
        if (piece_kind(pos.board[square]) == KING)
            position_put(&pos, square, NO_PIECE);
    position_refresh(&pos);
    return position_validate(&pos, error);
}

// `line`, unless it is NULL, takes the place of the intended line.
static bool make_start(Session *session, const Position *edited, const Variation *line) {
    Document *document = &session->document;
    session_leave_mode(session);
    if (!intended_line_take(session) || (line && !intended_line_set(session, edited, line)))
        return false;
    Error note;
    if (position_irregularity(edited, &note))
        context_note(&session->context, NULL, "%s", note.message);
    Record *record = &document->record;
    record_keep_position(record, document->cursor.node);
    record_remove_header(record, HEADER_LENGTH);
    record->start = *edited;
    record->move_number = 1;
    record->last_move = NO_MOVE;
    record->stated_plies = STATED_NOTHING;
    document->cursor = (DocumentCursor){ROOT_NODE, ROOT_NODE};
    document->given_nodes = 1;
    document->edited = true;
    return session_refresh(session) && intended_line_replay(session);
}

static Status commit(Session *session, Position edited, bool has_rest, Color rest_holder) {
    Context *context = &session->context;
    Document *document = &session->document;
    if (has_rest)
        give_rest(&edited, rest_holder);
    position_refresh(&edited);
    if (!check_material(edited, &context->error) || !session_begin_change(session, CHANGE_RECORD))
        return STATUS_ERROR;
    document->has_rest = has_rest;
    document->rest_holder = rest_holder;
    const bool differs =
        edited.rules != session->pos.rules || !position_equal(&edited, &session->pos);
    if (differs && !make_start(session, &edited, NULL))
        return STATUS_ERROR;
    view_change(session);
    return STATUS_OK;
}

Status edit_commit(Session *session, Position edited) {
    return commit(session, edited, session->document.has_rest, session->document.rest_holder);
}

Status edit_commit_with_line(Session *session, const Position *edited, const Variation *line) {
    if (!session_begin_change(session, CHANGE_RECORD) || !make_start(session, edited, line))
        return STATUS_ERROR;
    view_change(session);
    return STATUS_OK;
}

static Status open_board(Session *session, const Position *pos) {
    if (!session_replace_position(session, pos))
        return STATUS_ERROR;
    view_change(session);
    return STATUS_OK;
}

static Position empty_problem(const Rules *rules) {
    Position pos = position_empty(rules);
    give_rest(&pos, GOTE);
    position_refresh(&pos);
    return pos;
}

Status new_run(Context *context) {
    Options options = *context->options;
    const Rules *rules = context->session->pos.rules;
    bool empty = false;
    for (char **word = options.arguments; *word; word++)
        if (strcmp(*word, "empty") == 0)
            empty = true;
        else if (option_set(&options, OPT_GAME, *word, &context->error))
            rules = NULL;
        else
            return STATUS_ERROR;
    if (!rules)
        rules = rules_with(options.read.game->id, options.read.settings, &context->error);
    if (!rules)
        return STATUS_ERROR;
    const Position pos = empty ? empty_problem(rules) : position_start(rules);
    return open_board(context->session, &pos);
}

Status clear_run(Context *context) {
    const Position pos = empty_problem(context->session->pos.rules);
    return open_board(context->session, &pos);
}

static Color defender_of(const Session *session) {
    const ReadOptions *read = &session->context.options->read;
    return opponent(read->has_attacker ? read->attacker : session->attacker);
}

static Status hold_rest(Session *session, Color holder) {
    Position pos = session->pos;
    if (session->document.has_rest)
        pos.hand[session->document.rest_holder] = 0;
    return commit(session, pos, true, holder);
}

Status rest_run(Context *context) {
    return hold_rest(context->session, defender_of(context->session));
}

// "金 銀" is the whole hand; "+金" and "-金" change it.
static bool change_hand(const Rules *rules, const char *text, Hand *hand, Error *error) {
    const bool adds = text_take(&text, "+");
    const bool takes = !adds && text[0] == '-' && text[1] != '\0' && text_take(&text, "-");
    Hand pieces = 0;
    if (!hand_parse(rules, text, &pieces, error))
        return false;
    if (takes && !hand_covers(*hand, pieces))
        return error_set(error, "the hand does not hold that");
    if (adds && ((*hand + pieces) & HAND_GUARDS))
        return error_set(error, "no hand holds so many pieces");
    if (takes)
        *hand -= pieces;
    else
        *hand = adds ? *hand + pieces : pieces;
    return true;
}

Status hand_run(Context *context) {
    Session *session = context->session;
    const Document *document = &session->document;
    FoldedText folded;
    if (!edit_fold_arguments(context, &folded))
        return STATUS_ERROR;
    const char *text = folded.text;
    const int named = edit_take_side(&text);
    const Color color = named == NO_COLOR ? opponent(defender_of(session)) : (Color)named;
    text = text_skip_blanks(text);
    Position pos = session->pos;
    if (!*text) {
        buffer_printf(&context->out, "%s: %s\n", side_term(color),
                      hand_text(pos.rules, pos.hand[color], context->options->notation).text);
        return STATUS_OK;
    }
    if (strcmp(text, "rest") == 0 || strcmp(text, "残り全部") == 0)
        return hold_rest(session, color);
    if (!change_hand(pos.rules, strcmp(text, "none") == 0 ? "" : text, &pos.hand[color],
                     &context->error))
        return STATUS_ERROR;
    return commit(session, pos, document->has_rest && document->rest_holder != color,
                  document->rest_holder);
}

Status turn_run(Context *context) {
    Position pos = context->session->pos;
    const char *text = context->session->argument_text;
    const int side = *text ? edit_take_side(&text) : (int)opponent(pos.turn);
    if (side == NO_COLOR || *text)
        return context_fail(context, "turn takes sente or gote");
    pos.turn = (Color)side;
    return edit_commit(context->session, pos);
}

// These keep the moves.
static Status transform(Session *session, void (*apply)(Record *), bool swaps_sides) {
    if (!session_begin_change(session, CHANGE_RECORD))
        return STATUS_ERROR;
    session_leave_mode(session);
    apply(&session->document.record);
    if (document_has_intended_line(&session->document))
        apply(&session->document.intended.record);
    session->document.edited = true;
    if (swaps_sides)
        session->document.rest_holder = opponent(session->document.rest_holder);
    if (!session_refresh(session))
        return STATUS_ERROR;
    view_change(session);
    return STATUS_OK;
}

Status mirror_run(Context *context) {
    if (context->session->pos.rules->game.ranks == 1)
        return context_fail(context,
                            "a board of one row has no mirror image; `swap` turns it round");
    return transform(context->session, record_mirror, false);
}

Status swap_run(Context *context) {
    return transform(context->session, record_swap_colors, true);
}
