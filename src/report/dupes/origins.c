#include "report/dupes/origins.h"

#include "format/text/json.h"
#include "format/text/text.h"

#include <stdlib.h>

static size_t keep_text(Origins *origins, const char *text) {
    const size_t offset = origins->text.length;
    buffer_add_bytes(&origins->text, text, strlen(text) + 1);
    return offset;
}

bool origins_put(Origins *origins, int32_t number, const Problem *problem) {
    if (origins->text.failed || !ARRAY_RESERVE(origins->list, origins->capacity, number + 1))
        return false;
    if (origins->text.length == 0 ||
        strcmp(origins->text.data + origins->last_path, problem->path) != 0)
        origins->last_path = keep_text(origins, problem->path);
    const size_t id = keep_text(origins, *record_id(problem->record) ? problem->id : "");
    origins->list[number] =
        (Origin){id, origins->last_path, problem->line, strcmp(problem->id, problem->path) != 0};
    return !origins->text.failed;
}

void origins_free(Origins *origins) {
    free(origins->list);
    buffer_free(&origins->text);
    *origins = (Origins){0};
}

Problem origins_problem(const Origins *origins, int32_t number) {
    const Origin *origin = &origins->list[number];
    return (Problem){.id = origins->text.data + origin->id,
                     .path = origins->text.data + origin->path,
                     .line = origin->line};
}

void origin_add_name(const Problem *problem, const char *own_id, Buffer *out) {
    problem_add_place(problem, problem->line, out);
    if (!*own_id)
        return;
    buffer_add(out, " (");
    text_add_one_line(out, own_id, strlen(own_id));
    buffer_add_char(out, ')');
}

void origin_add_json(const Problem *problem, Buffer *out) {
    if (*problem->id)
        json_add_string(out, "id", problem->id);
    json_add_string(out, "file", problem->path);
    json_add_integer(out, "file_line", problem->line);
}
