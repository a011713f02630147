#include "cli/batch/input.h"

#include "base/file.h"
#include "cli/batch/names.h"
#include "format/text/text.h"
#include "report/request/reading.h"

#include <fcntl.h>
#include <unistd.h>

Input input_of(const Context *context) {
    static char dash[] = "-";
    static char *const STANDARD_INPUT[] = {dash, NULL};
    const Options *options = context->options;
    char *const *paths = options->arguments + context->operation->leading_arguments;
    if (!*paths && options->sfen_count == 0)
        paths = STANDARD_INPUT;
    const Files files = {paths, .excluded = options->output};
    return (Input){context, reading_options(context), files, files, .fd = -1};
}

static void close_file(Input *input) {
    if (input->reader) {
        input->offset_of_file += input->fd >= 0 ? reader_offset(input->reader) : 0;
        reader_close(input->reader);
    }
    if (input->fd > STDIN_FILENO)
        close(input->fd);
    input->reader = NULL;
    input->fd = -1;
}

void input_close(Input *input) {
    close_file(input);
    files_close(&input->files);
    key_index_free(&input->names);
}

void item_free(Item *item) {
    record_free(&item->record);
    buffer_free(&item->strings);
}

static bool open_file(Input *input, Error *error) {
    const bool is_standard = strcmp(input->path, "-") == 0;
    input->fd = is_standard ? STDIN_FILENO : open(input->path, O_RDONLY | O_CLOEXEC);
    if (is_standard)
        input->path = PATH_OF_STDIN;
    if (input->fd < 0 && (strstr(input->path, " b ") || strstr(input->path, " w ")))
        return error_from_errno(error, "cannot read it (a position goes after --sfen)");
    if (input->fd < 0)
        return error_from_errno(error, "cannot read it");
    input->reader = reader_open(input->fd, &input->read, error);
    return input->reader != NULL;
}

// READ_RECORD means that there is a next source.
static ReadStatus open_next_source(Input *input, Error *error) {
    close_file(input);
    input->count_in_file = input->good_in_file = 0;
    if (input->sfens_used < input->context->options->sfen_count) {
        const char *text = input->context->options->sfens[input->sfens_used++];
        input->path = PATH_OF_SFEN;
        input->reader = reader_open_text(text, strlen(text), &input->read, error);
        return input->reader ? READ_RECORD : READ_ERROR;
    }
    const FilesStatus found = files_next(&input->files, &input->path, error);
    if (found != FILES_FOUND)
        return found == FILES_END ? READ_END : READ_ERROR;
    const bool reads_proofs = input->context->operation->reads_proofs;
    if (reads_proofs && strcmp(input->path, "-") != 0 && access(input->path, R_OK) != 0)
        input->has_failed_file = true;
    return reads_proofs || open_file(input, error) ? READ_RECORD : READ_ERROR;
}

// Afterwards `reader` is NULL unless the record, good or bad, came from it.
static ReadStatus read_record(Input *input, Record *record, Error *error) {
    for (;;) {
        if (!input->reader) {
            const ReadStatus opened = open_next_source(input, error);
            input->has_failed_file |= opened == READ_ERROR;
            if (!input->reader)
                return opened;
        }
        const ReadStatus status = reader_next(input->reader, record, error);
        if (status != READ_END) {
            input->count_in_file++;
            input->good_in_file += status == READ_RECORD;
            return status;
        }
        // A directory of one problem a file is a collection, and a bad one is only a bad problem.
        input->has_failed_file |=
            reader_broke_off(input->reader) || (input->good_in_file == 0 && !input->files.tree);
        close_file(input);
        if (input->count_in_file == 0) {
            error_set(error, "there is no position in it");
            return READ_ERROR;
        }
    }
}

static void add_string(Buffer *strings, const char *text) {
    buffer_add_bytes(strings, text, strlen(text) + 1);
}

// The strings are the item's own, since it outlives the file and the walk.
static bool name_problem(Input *input, Item *item) {
    Problem *problem = &item->problem;
    Buffer *strings = &item->strings;
    const char *own_id = input->reader ? record_id(&item->record) : "";
    const bool is_in_list =
        input->reader && reading_is_in_list(input->reader, input->count_in_file);
    problem->command = input->command;
    problem->path = input->path;
    problem->line = input->reader ? item->record.line : 0;
    const long line = is_in_list ? problem->line : 0;

    buffer_clear(strings);
    add_string(strings, input->path);
    const size_t id_at = strings->length;
    problem_add_id(problem, own_id, is_in_list, strings);
    add_string(strings, "");
    const size_t name_at = strings->length;
    if (input->wants_names)
        names_add_new(&input->names, input->path, is_in_list ? own_id : "", line, strings);
    add_string(strings, "");

    problem->path = strings->failed ? "" : strings->data;
    problem->id = strings->failed ? "" : strings->data + id_at;
    problem->name = strings->failed ? "" : strings->data + name_at;
    return !strings->failed;
}

ReadStatus input_next(Input *input, Item *item, Error *error) {
    ReadStatus status = read_record(input, &item->record, error);
    if (status == READ_END)
        return status;
    item->problem = (Problem){0};
    if (status == READ_RECORD && input->reader &&
        !problem_of_record(&item->problem, input->context, &item->record,
                           reader_format(input->reader), error))
        status = READ_ERROR;
    if (!name_problem(input, item)) {
        error_out_of_memory(error);
        status = READ_ERROR;
    }
    if (status == READ_ERROR)
        item->problem.record = NULL;
    item->offset = input->offset_of_file +
                   (input->fd >= 0 && input->reader ? reader_offset(input->reader) : 0);
    return status;
}
