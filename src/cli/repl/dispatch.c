#include "cli/repl/dispatch.h"

#include "cli/args/usage.h"
#include "cli/repl/view.h"
#include "cli/repl/words.h"

static Excerpt first_word(const char *line) {
    static const char *const ALIASES[][2] = {
        {"n", "next"},    {"b", "back"},        {"prev", "back"},      {"u", "undo"},
        {"q", "quit"},    {"exit", "quit"},     {"?", "help"},         {"board", "show"},
        {"open", "load"}, {"variation", "var"}, {"variations", "var"}, {"practise", "practice"}};
    const size_t length = word_length(line);
    Excerpt word = {""};
    if (!text_fold(line, length, word.text, sizeof word.text))
        return text_excerpt(line, length);

    for (int i = 0; i < COUNT_OF(ALIASES); i++)
        if (strcmp(word.text, ALIASES[i][0]) == 0)
            snprintf(word.text, sizeof word.text, "%s", ALIASES[i][1]);
    return word;
}

const Command *dispatch_find(const char *line) {
    return command_find(first_word(line).text, IN_REPL, NULL);
}

Status dispatch_refuse(Session *session, const char *line) {
    Error *error = &session->context.error;
    const Excerpt word = first_word(line);
    const bool is_a_name = !strpbrk(word.text, "0123456789*") && (unsigned char)*word.text < 0x80;
    if (is_a_name)
        command_find(word.text, IN_REPL, error);
    else
        move_parse(&session->pos, session_last_move(session), line, word_length(line), error);
    return STATUS_ERROR;
}

static Status run_words(Session *session, char **words, Options *options) {
    Context *context = &session->context;
    const Command *command = context->command;
    const char *overriding =
        usage_overriding_command(command->takes_text ? (char *[]){words[0], NULL} : words);
    if (overriding && strcmp(overriding, "version") == 0)
        return command_find(overriding, IN_REPL, NULL)->run(context);
    if (overriding) {
        help_add_command(command, IN_REPL, &context->out);
        return STATUS_OK;
    }
    if (!usage_read(command, IN_REPL, words, options, &context->error))
        return STATUS_ERROR;
    return command_takes_problems(command) && !command->run ? session_run_operation(session)
                                                            : command_run(context);
}

Status dispatch_command(Session *session, const Command *command, const char *line) {
    Context *context = &session->context;
    Options options = session->settings;
    Words words = {0};
    session->argument_text = text_skip_blanks(line + word_length(line));
    command_choose(command, context);
    context->options = &options;
    const Status status = words_split(&words, session->argument_text)
                              ? run_words(session, words.words, &options)
                              : status_of(error_out_of_memory(&context->error));
    context->options = &session->settings;
    words_free(&words);
    return status;
}

bool line_is_moves(const Session *session, const char *line) {
    if (text_starts(line, "まで") || text_starts(line, "迄")) // ends a pasted answer
        return true;
    const size_t length = move_split(&line);
    return move_parse(&session->pos, session_last_move(session), line, length, NULL).status !=
           PARSED_NOT_A_MOVE;
}

Move dispatch_parse_move(Session *session, const Position *pos, Move previous, const char *text,
                         size_t length) {
    Error reason;
    const ParsedMove parsed = move_parse(pos, previous, text, length, &reason);
    if (parsed.status == PARSED_LEGAL)
        return parsed.move;
    const Reply reply = parsed.status == PARSED_NEEDS_PROMOTION
                            ? session_ask(session, _("Promote (成)? [y/n] "))
                            : REPLY_NONE;
    if (reply != REPLY_NONE)
        return parsed.candidates[reply == REPLY_YES ? 0 : 1];
    session->context.error = reason;
    return NO_MOVE;
}

Status dispatch_moves(Session *session, const char *line) {
    if (!session_check_legal(session))
        return STATUS_ERROR;
    const NodeId start = session->document.cursor.node;
    const bool is_answered = session->mode && session->mode->on_move;
    Status status = STATUS_OK;
    for (size_t length; status == STATUS_OK && (length = move_split(&line)) > 0; line += length) {
        const Move move =
            dispatch_parse_move(session, &session->pos, session_last_move(session), line, length);
        if (move == NO_MOVE)
            status = STATUS_ERROR;
        else if (session->mode && session->mode->on_move)
            status = session->mode->on_move(session, move);
        else
            status = status_of(session_play(session, move));
    }
    if (!is_answered && session->document.cursor.node != start)
        view_change(session);
    return status;
}
