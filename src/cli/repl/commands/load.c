#include "cli/repl/commands/load.h"

#include "cli/batch/input.h"
#include "cli/interrupt.h"
#include "cli/repl/commands/handlers.h"
#include "cli/repl/view.h"
#include "report/request/option_values.h"

#include <unistd.h>

enum { MAX_PROBLEMS = 200000, MAX_NOTED_FAULTS = 5, LISTED_PROBLEMS = 20 };

#define NO_COLLECTION N_("there is no collection; `load` a file of several problems")

typedef struct {
    Collection *collection;
    NodeId first_node; // where the first problem opens
    int fault_count;
    Buffer faults; // the first few, a line each
} Loading;

static void add_fault(Loading *loading, const Problem *problem, const Error *error) {
    if (++loading->fault_count > MAX_NOTED_FAULTS)
        return;
    const long line = error->line ? error->line : problem->line;
    if (strcmp(problem->path, PATH_OF_SFEN) != 0) {
        problem_add_place(problem, line, &loading->faults);
        buffer_add(&loading->faults, ": ");
    } else if (line > 1) {
        buffer_printf(&loading->faults, _("line %ld of the pasted text: "), line);
    }
    buffer_printf(&loading->faults, "%s\n", error->message);
}

// A USI line is a way to write its last position; any other record opens at its start.
static NodeId opening_node(const Input *input, const Item *item) {
    return !input->context->options->given[OPT_PLY] && reader_format(input->reader) == FORMAT_USI
               ? record_main_node(&item->record, PLY_END)
               : item->problem.node;
}

static bool check_opening(const Input *input, const Item *item, Error *error) {
    const NodeId node = opening_node(input, item);
    if (node == item->problem.node)
        return true;
    Position pos = record_position_at(&item->record, node);
    pos.turn = input->context->options->swap_colours ? opponent(pos.turn) : pos.turn;
    return position_check_turn(&pos, input->context->options, error);
}

static bool read_all(Loading *loading, const Options *options, Error *error) {
    static const Operation READING = {.whole_records = true};
    const Context context = {&READING, options};
    Input input = input_of(&context);
    Collection *collection = loading->collection;
    Item item = {0};
    bool going = true;
    for (ReadStatus status; going && (status = input_next(&input, &item, error)) != READ_END;) {
        if (status == READ_RECORD && !check_opening(&input, &item, error))
            status = READ_ERROR;
        if (interrupt_requested()) {
            going = error_set(error, "stopped; nothing was loaded");
        } else if (collection->count + loading->fault_count >= MAX_PROBLEMS) {
            going = error_set(error, "a collection holds at most %d problems", MAX_PROBLEMS);
        } else if (status == READ_ERROR) {
            add_fault(loading, &item.problem, error);
        } else {
            if (collection->count == 0)
                loading->first_node = opening_node(&input, &item);
            going = collection_add(collection, &item.record) || error_out_of_memory(error);
        }
    }
    item_free(&item);
    input_close(&input);
    return going;
}

// With no good problem, the first fault is the error.
static bool report_faults(Context *context, const Loading *loading) {
    const char *fault = buffer_text(&loading->faults);
    if (loading->collection->count == 0)
        return error_set(&context->error, "%.*s", (int)strcspn(fault, "\n"), fault);
    for (; *fault; fault += strcspn(fault, "\n") + 1)
        context_note(context, NULL, "left out: %.*s", (int)strcspn(fault, "\n"), fault);
    if (loading->fault_count > MAX_NOTED_FAULTS)
        context_note(context, NULL, "left out: %d more", loading->fault_count - MAX_NOTED_FAULTS);
    context->session->failed |= loading->fault_count > 0;
    return true;
}

static bool open_problem(Session *session, Collection *collection, int index) {
    const Record *record = &collection->records[index];
    if (!session_replace(session, record, collection, index))
        return false;
    for (NoteKind kind = 0; kind < NOTE_COUNT; kind++) {
        if (!record->notes[kind])
            continue;
        context_note(&session->context, NULL, "%s",
                     kind == NOTE_UNUSED_PIECES
                         ? _("some pieces are unused; `rest` gives them to the defender (残り全部)")
                         : record_text(record, record->notes[kind]));
    }
    return true;
}

static bool load(Session *session, const Options *options) {
    Context *context = &session->context;
    Loading loading = {.collection = collection_new(options->arguments[0])};
    if (!loading.collection)
        return error_out_of_memory(&context->error);
    loading.collection->ply = options->ply;
    bool loaded = read_all(&loading, options, &context->error) &&
                  report_faults(context, &loading) && open_problem(session, loading.collection, 0);
    if (loaded) {
        document_go(&session->document, loading.first_node);
        loaded = session_refresh(session);
    }
    collection_release(loading.collection);
    buffer_free(&loading.faults);
    return loaded;
}

bool load_files(Session *session, char **paths) {
    Options options = *session->context.options;
    options.arguments = paths;
    for (; *paths; paths++)
        if (strcmp(*paths, "-") == 0)
            return error_set(&session->context.error,
                             "standard input has the commands; a position can be given among them");
    return load(session, &options);
}

bool load_text(Session *session, const char *text) {
    Options options = session->settings;
    options.arguments = (char *[]){NULL};
    options.sfens[0] = text;
    options.sfen_count = 1;
    options.read.encoding = NULL;
    return load(session, &options);
}

bool load_problem(Session *session, int index) {
    Document *document = &session->document;
    if (!open_problem(session, document->collection, index))
        return false;
    document_go(document, record_main_node(&document->record, document->collection->ply));
    return session_refresh(session);
}

void load_show(Session *session) {
    if (session->interactive)
        view_title(session);
    view_change(session);
}

Status load_run(Context *context) {
    Session *session = context->session;
    // A name with spaces in it needs no quotes.
    char whole[4096];
    snprintf(whole, sizeof whole, "%s", session->argument_text);
    const bool is_one_name = context->options->argument_count > 1 && access(whole, F_OK) == 0;
    if (!load_files(session, is_one_name ? (char *[]){whole, NULL} : context->options->arguments))
        return STATUS_ERROR;
    load_show(session);
    return STATUS_OK;
}

// A number is the place in the collection, unless it is too large to be anything but an id.
static bool find_problem(const Document *document, const char *name, int *index, Error *error) {
    const Collection *collection = document->collection;
    if (!collection)
        return error_set(error, NO_COLLECTION);
    if (!*name || strcmp(name, "next") == 0) {
        *index = document->index + 1;
        return *index < collection->count || error_set(error, "this is the last problem");
    }
    if (strcmp(name, "back") == 0 || strcmp(name, "prev") == 0 || strcmp(name, "previous") == 0) {
        *index = document->index - 1;
        return *index >= 0 || error_set(error, "this is the first problem");
    }
    uint64_t number = 0;
    if (number_parse("", name, 1, (uint64_t)collection->count, &number, error)) {
        *index = (int)number - 1;
        return true;
    }
    for (*index = 0; *index < collection->count; ++*index) {
        const Record *record = &collection->records[*index];
        if (strcmp(record_id(record), name) == 0 || strcmp(record_title(record), name) == 0)
            return true;
    }
    return error_set(error, "there is no problem \"%s\" among the %d; `problems` lists them",
                     text_excerpt(name, strlen(name)).text, collection->count);
}

Status problem_run(Context *context) {
    Session *session = context->session;
    const Mode *mode = session->mode;
    int index = 0;
    if (!find_problem(&session->document, session->argument_text, &index, &context->error) ||
        !load_problem(session, index))
        return STATUS_ERROR;
    if (mode && mode->on_problem)
        return mode->on_problem(session);
    load_show(session);
    return STATUS_OK;
}

Status problems_run(Context *context) {
    const Document *document = &context->session->document;
    const char *from = context->session->argument_text;
    int first = MAX(0, document->index - LISTED_PROBLEMS / 4);
    if (!document->collection)
        return context_fail(context, NO_COLLECTION);
    if (*from && !find_problem(document, from, &first, &context->error))
        return STATUS_ERROR;
    const Collection *collection = document->collection;
    const int end = MIN(first + LISTED_PROBLEMS, collection->count);
    for (int i = first; i < end; i++) {
        buffer_printf(&context->out, "%c%4d ", i == document->index ? '>' : ' ', i + 1);
        view_add_label(&collection->records[i], &context->out);
        buffer_add_char(&context->out, '\n');
    }
    if (end < collection->count)
        buffer_printf(&context->out, _("%d more; `problems %d` goes on.\n"),
                      collection->count - end, end + 1);
    return STATUS_OK;
}
