#include "api/events.h"

#include "format/text/json.h"

#include <string.h>

static void send(const Call *call, TsumeEvent event, const char *text, size_t length) {
    if (call->callback && !call->callback(event, text, length, call->argument))
        tsume_stop(call->tsume);
}

static void send_lines(const Call *call, TsumeEvent event, Buffer *lines) {
    char *line = lines->data;
    for (char *end; lines->length > 0 && (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        send(call, event, line, (size_t)(end - line));
    }
}

bool events_flush(Context *context) {
    const Call *call = context->progress_argument;
    Buffer *out = &context->out;
    const bool is_whole = !out->failed && !context->notes.failed;
    if (is_whole)
        send_lines(call, TSUME_NOTE, &context->notes);
    if (is_whole && context->options->json)
        send_lines(call, TSUME_ROW, out);
    else if (is_whole && out->length > 0)
        send(call, TSUME_TEXT, out->data, out->length);
    buffer_clear(&context->notes);
    buffer_clear(out);
    return is_whole || error_out_of_memory(&context->error);
}

static void send_progress(const Progress *progress, void *argument) {
    const Call *call = argument;
    Buffer text = {0};
    json_open(&text, NULL, '{');
    json_add_integer(&text, "done", call->done);
    json_add_integer(&text, "nodes", (int64_t)progress->nodes);
    json_add_decimal(&text, "seconds", progress->seconds);
    json_add_integer(&text, "hashfull", progress->hashfull);
    json_close(&text, '}');
    if (!text.failed)
        send(call, TSUME_PROGRESS, text.data, text.length);
    buffer_free(&text);
}

static bool send_proof(Context *context, const Problem *problem, Proof *proof) {
    (void)problem;
    if (!proof)
        return true;
    Buffer text = {0};
    const bool is_written = proof_write(proof, &text, NULL, &context->error);
    if (is_written)
        send(context->progress_argument, TSUME_PROOF, text.data, text.length);
    buffer_free(&text);
    return is_written;
}

static ProofStatus verify_input(const Context *context, const Problem *problem, Theorem *theorem,
                                Error *error) {
    (void)problem;
    const Call *call = context->progress_argument;
    // Not every fmemopen() takes an empty text, and a blank line is as little a proof.
    FILE *file = fmemopen((void *)(call->length ? call->input : "\n"), MAX(call->length, 1), "r");
    if (!file) {
        error_out_of_memory(error);
        return PROOF_UNREADABLE;
    }
    const ProofStatus status = proof_verify(file, theorem, error);
    fclose(file);
    return status;
}

void events_connect(Call *call) {
    static const FrontEnd LIBRARY = {"", events_flush, .keep_proof = send_proof,
                                     .verify_proof = verify_input};
    Context *context = &call->tsume->context;
    context->front_end = &LIBRARY;
    context->on_progress = call->callback && !context->options->quiet ? send_progress : NULL;
    context->progress_argument = call;
}
