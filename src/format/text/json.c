#include "format/text/json.h"

#include "format/text/text.h"

#include <jansson.h>
#include <math.h>

static bool is_plain(unsigned char byte) {
    return byte >= ' ' && byte < 0x7F && byte != '"' && byte != '\\' && byte != '<';
}

static void add_quoted(Buffer *out, const char *text) {
    buffer_add_char(out, '"');
    while (*text) {
        const char *start = text;
        while (is_plain((unsigned char)*text))
            text++;
        buffer_add_bytes(out, start, (size_t)(text - start));
        if (!*text)
            break;
        start = text;
        const int32_t code = text_next_code(&text);
        if (code == '"' || code == '\\')
            buffer_printf(out, "\\%c", code);
        else if (code == '\n')
            buffer_add(out, "\\n");
        else if (code < 0xA0 || code == REPLACEMENT_CHARACTER)
            buffer_printf(out, "\\u%04x", (unsigned)code);
        else
            buffer_add_bytes(out, start, (size_t)(text - start));
    }
    buffer_add_char(out, '"');
}

static void begin_value(Buffer *out, const char *key) {
    const int last = out->length > 0 ? out->data[out->length - 1] : '\n';
    if (last != '{' && last != '[' && last != '\n' && last != '>' && last != '=')
        buffer_add_char(out, ',');
    if (key) {
        add_quoted(out, key);
        buffer_add_char(out, ':');
    }
}

void json_open(Buffer *out, const char *key, char bracket) {
    begin_value(out, key);
    buffer_add_char(out, bracket);
}

void json_close(Buffer *out, char bracket) {
    buffer_add_char(out, bracket);
}

void json_add_string(Buffer *out, const char *key, const char *text) {
    begin_value(out, key);
    add_quoted(out, text);
}

void json_add_integer(Buffer *out, const char *key, int64_t value) {
    begin_value(out, key);
    if (value < 0)
        buffer_add_char(out, '-');
    text_add_number(out, value < 0 ? -(uint64_t)value : (uint64_t)value, 1, '0');
}

void json_add_decimal(Buffer *out, const char *key, double value) {
    if (!isfinite(value) || fabs(value) > 1e12) {
        json_add_null(out, key);
        return;
    }
    const uint64_t millionths = (uint64_t)(fabs(value) * 1e6 + 0.5);
    begin_value(out, key);
    if (value < 0)
        buffer_add_char(out, '-');
    text_add_number(out, millionths / 1000000, 1, '0');
    buffer_add_char(out, '.');
    text_add_number(out, millionths % 1000000, 6, '0');
}

void json_add_bool(Buffer *out, const char *key, bool value) {
    begin_value(out, key);
    buffer_add(out, value ? "true" : "false");
}

void json_add_null(Buffer *out, const char *key) {
    begin_value(out, key);
    buffer_add(out, "null");
}

static json_t *inner(const JsonValue *value) {
    return (json_t *)value;
}

JsonValue *json_parse(const char *text, size_t length, Error *error) {
    size_t brackets = 0; // each costs jansson some 200 bytes
    for (size_t i = 0; length > MAX_JSON_BRACKETS && i < length; i++)
        brackets += text[i] == '{' || text[i] == '[';
    if (brackets > MAX_JSON_BRACKETS) {
        error_set(error, "JSON: more objects and arrays than the limit of %d", MAX_JSON_BRACKETS);
        error->line = 1;
        return NULL;
    }
    json_error_t fault;
    json_t *value = json_loadb(text, length, 0, &fault);
    if (!value) {
        if (fault.text[0])
            error_set(error, "JSON: %s", fault.text);
        else
            error_out_of_memory(error);
        error->line = MAX(fault.line, 1);
    }
    return (JsonValue *)value;
}

void json_free(JsonValue *value) {
    json_decref(inner(value));
}

const JsonValue *json_member(const JsonValue *object, const char *key) {
    const json_t *member = json_object_get(inner(object), key);
    return json_is_null(member) ? NULL : (const JsonValue *)member;
}

const JsonValue *json_item(const JsonValue *array, size_t index) {
    return (const JsonValue *)json_array_get(inner(array), index);
}

bool json_is_an_object(const JsonValue *value) {
    return json_is_object(inner(value));
}

size_t json_length(const JsonValue *array) {
    return json_array_size(inner(array));
}

size_t json_member_count(const JsonValue *object) {
    return json_object_size(inner(object));
}

const char *json_as_string(const JsonValue *value, const char *absent) {
    return json_is_string(inner(value)) ? json_string_value(inner(value)) : absent;
}

int64_t json_as_integer(const JsonValue *value, int64_t absent) {
    return json_is_integer(inner(value)) ? json_integer_value(inner(value)) : absent;
}

bool json_as_bool(const JsonValue *value, bool absent) {
    return json_is_boolean(inner(value)) ? json_is_true(inner(value)) : absent;
}

static bool add_scalar(Buffer *out, const json_t *value) {
    if (json_is_string(value)) {
        buffer_add(out, json_string_value(value));
        return true;
    }
    const double number = json_number_value(value);
    char digits[32];
    if (json_is_real(value) && number == floor(number)) // as 1e6 is
        buffer_printf(out, "%.0f", number);
    else if (json_is_number(value))
        buffer_add_bytes(
            out, digits,
            json_dumpb(value, digits, sizeof digits, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15)));
    return json_is_number(value);
}

bool json_add_as_text(Buffer *out, const JsonValue *value) {
    const json_t *json = inner(value);
    if (!json_is_array(json))
        return add_scalar(out, json);
    for (size_t i = 0; i < json_array_size(json); i++) {
        buffer_add(out, i > 0 ? " " : "");
        if (!add_scalar(out, json_array_get(json, i)))
            return false;
    }
    return true;
}

const char *json_next_key(const JsonValue *object, const char *key) {
    json_t *json = inner(object);
    return json_object_iter_key(key ? json_object_iter_next(json, json_object_iter_at(json, key))
                                    : json_object_iter(json));
}
