// tsume_run(): an operation on the problems of a text, one after another, as a batch would run it.

#include "api/events.h"
#include "api/json_options.h"
#include "format/text/text.h"
#include "report/page/site.h"
#include "report/request/reading.h"
#include "report/request/suggest.h"

static const Operation *const OPERATIONS[] = {
    &SOLVE_OPERATION,     &AUDIT_OPERATION,  &REPAIR_OPERATION,  &VERIFY_OPERATION,
    &COMPOSE_OPERATION,   &MINE_OPERATION,   &DUPES_OPERATION,   &MOVES_OPERATION,
    &CHECKMATE_OPERATION, &REPLAY_OPERATION, &CONVERT_OPERATION, &READ_OPERATION,
    &PERFT_OPERATION,     &EVAL_OPERATION,   &GAMES_OPERATION,   &HELPMATE_OPERATION,
    &BRINKMATE_OPERATION, &REVIEW_OPERATION};

typedef struct {
    Call *call;
    Context *context;
    const char *path;
    Buffer question, id;
    Status status;
    Error first_error; // of a problem
} TextRun;

static const Operation *find_operation(const char *name, Error *error) {
    for (int i = 0; i < COUNT_OF(OPERATIONS); i++)
        if (strcmp(OPERATIONS[i]->name, name) == 0)
            return OPERATIONS[i];
    if (site_operation_named(name))
        return site_operation_named(name);
    Suggestion suggestion = {.word = name};
    for (int i = 0; i < COUNT_OF(OPERATIONS); i++)
        suggestion_consider(&suggestion, OPERATIONS[i]->name);
    const Excerpt word = text_excerpt(name, strlen(name));
    if (suggestion.best)
        error_set(error, "unknown command \"%s\"; did you mean %s?", word.text, suggestion.best);
    else
        error_set(error, "unknown command \"%s\"", word.text);
    return NULL;
}

// A problem that is not `is_read` has the reason in the context's error.
static bool answer(TextRun *run, Problem *problem, bool is_read, const char *own_id,
                   bool is_in_list) {
    Context *context = run->context;
    buffer_clear(&run->id);
    problem_add_id(problem, own_id, is_in_list, &run->id);
    if (run->id.failed)
        return error_out_of_memory(&context->error);
    problem->id = buffer_text(&run->id);
    problem->name = "";
    problem->index = run->call->done;
    problem->command = buffer_text(&run->question);
    if (!is_read)
        problem->record = NULL;
    const Status status =
        is_read ? operation_answer(context, problem) : operation_fail(context, problem);
    if (status == STATUS_ERROR && run->status != STATUS_ERROR)
        run->first_error = context->error;
    run->status = status_worse(run->status, status);
    run->call->done++;
    return events_flush(context);
}

static bool answer_records(TextRun *run, Reader *reader) {
    Context *context = run->context;
    Record record = {0};
    bool is_going = true;
    bool has_named_rest = false;
    for (ReadStatus status;
         is_going && (status = reader_next(reader, &record, &context->error)) != READ_END;) {
        Problem problem = {0};
        const bool is_read =
            status == READ_RECORD &&
            problem_of_record(&problem, context, &record, reader_format(reader), &context->error);
        problem.path = run->path;
        problem.line = record.line;
        if (is_read)
            reading_add_notes(context, &problem, &has_named_rest);
        is_going = answer(run, &problem, is_read, record_id(&record),
                          reading_is_in_list(reader, run->call->done + 1));
        if (context_is_stopped(context))
            break;
    }
    record_free(&record);
    if (run->call->done > 0 || !is_going)
        return is_going;
    error_set(&context->error, "there is no position in it");
    return answer(run, &(Problem){.path = run->path}, false, "", false);
}

static bool answer_input(TextRun *run) {
    Context *context = run->context;
    if (context->operation->reads_proofs)
        return answer(run, &(Problem){.path = run->path}, true, "", false);
    const ReadOptions options = reading_options(context);
    Reader *reader =
        reader_open_text(run->call->input, run->call->length, &options, &context->error);
    if (!reader)
        return false;
    if (context->options->given[OPT_TO])
        writer_begin(context->options->format, &context->out);
    const bool is_answered = events_flush(context) && answer_records(run, reader);
    if (context->options->given[OPT_TO])
        writer_end(context->options->format, &context->out);
    reader_close(reader);
    return is_answered;
}

static bool run_on_problems(TextRun *run) {
    Context *context = run->context;
    if (!operation_begin(context))
        return false;
    operation_add_question(context, &run->question);
    const bool is_answered =
        run->question.failed ? error_out_of_memory(&context->error) : answer_input(run);
    const Status last = context->operation->end ? context->operation->end(context) : STATUS_OK;
    context_note_dropped(context);
    run->status = status_worse(run->status, last);
    return is_answered && last != STATUS_ERROR;
}

static bool run_without_input(TextRun *run) {
    Context *context = run->context;
    if (run->call->length > 0)
        return error_set(&context->error, "%s takes no input", context->operation->name);
    run->status = context->operation->run(context);
    return run->status != STATUS_ERROR;
}

static TsumeStatus run_operation(Call *call, const char *path) {
    Context *context = &call->tsume->context;
    const char *standard_input = context->operation->reads_proofs ? "-" : PATH_OF_STDIN;
    TextRun run = {call, context, *path ? path : standard_input};
    events_connect(call);
    const bool is_run =
        (context->operation->each ? run_on_problems(&run) : run_without_input(&run)) &&
        events_flush(context);
    buffer_free(&run.question);
    buffer_free(&run.id);
    if (!is_run)
        return TSUME_FAILED;
    context->error = run.first_error;
    if (run.first_error.line > 0)
        error_prefix(&context->error, "line %ld", run.first_error.line);
    return (TsumeStatus)status_worse(run.status,
                                     context_is_stopped(context) ? STATUS_UNKNOWN : STATUS_OK);
}

// Only the solver and the error outlast a call.
static void leave_context(Context *context) {
    buffer_free(&context->out);
    buffer_free(&context->notes);
    context->options = NULL;
    context->progress_argument = NULL;
    context->dropped = 0;
    context->judges_mate = false;
}

TsumeStatus tsume_run(Tsume *tsume, const char *command, const char *input, size_t length,
                      const char *options, TsumeCallback *callback, void *argument) {
    Context *context = &tsume->context;
    Call call = {tsume, input ? input : "", input ? length : 0, callback, argument};
    JsonOptions read = {0};
    const Language callers = language_use(LANGUAGE_ENGLISH);
    context->options = &read.options;
    context->operation = find_operation(command, &context->error);
    const TsumeStatus status =
        context->operation && json_options_read(&read, context->operation, options, &context->error)
            ? run_operation(&call, buffer_text(&read.file))
            : TSUME_FAILED;
    json_options_free(&read);
    leave_context(context);
    language_use(callers);
    tsume->stop = false;
    return status;
}
