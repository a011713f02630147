#include "api/wasm/jansson.h"

#include "api/wasm/host.h"
#include "format/text/json.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(sizeof(json_t) == 24, "as src/api/js/json.js writes it");

json_t *json_loadb(const char *text, size_t length, size_t flags, json_error_t *error) {
    (void)flags;
    Buffer block = {0};
    error->line = host_parse_json(text, length, MAX_JSON_DEPTH, &block);
    if (error->line == 0 && !block.failed)
        return (json_t *)block.data;
    (void)snprintf(error->text, sizeof error->text, "%s", block.failed ? "" : buffer_text(&block));
    buffer_free(&block);
    return NULL;
}

void json_decref(json_t *root) {
    free(root);
}

bool json_is_integer(const json_t *value) {
    return json_is_number(value) && value->number == floor(value->number) &&
           fabs(value->number) < 0x1p63;
}

static json_t *item(const json_t *parent, size_t index) {
    return (double)index < parent->number ? (json_t *)((char *)parent + parent->content) + index
                                          : NULL;
}

json_t *json_array_get(const json_t *array, size_t index) {
    return json_is_array(array) ? item(array, index) : NULL;
}

json_t *json_object_get(const json_t *object, const char *key) {
    json_t *member = json_object_iter(object);
    while (member && strcmp(json_object_iter_key(member), key) != 0)
        member = json_object_iter_next(object, member);
    return member;
}

json_t *json_object_iter(const json_t *object) {
    return json_is_object(object) ? item(object, 0) : NULL;
}

json_t *json_object_iter_next(const json_t *object, json_t *member) {
    return member ? item(object, (size_t)(member - item(object, 0)) + 1) : NULL;
}

const char *json_object_iter_key(const json_t *member) {
    return member ? (const char *)member + member->key : NULL;
}

size_t json_dumpb(const json_t *number, char *out, size_t size, size_t precision) {
    return (size_t)(json_is_integer(number)
                        ? snprintf(out, size, "%.0f", number->number)
                        : snprintf(out, size, "%.*g", (int)precision, number->number));
}
