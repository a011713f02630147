// JSON, written straight into a buffer and read with jansson, which only json.c sees.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

// Writing. Each call adds the comma that it needs; `key` is NULL in an array and at the top.
//
//     json_open(out, NULL, '{');
//     json_add_string(out, "id", id);
//     json_close(out, '}');
//
// The buffer's last byte tells whether a comma is due, so end each top-level value with a newline.
void json_open(Buffer *out, const char *key, char bracket);
void json_close(Buffer *out, char bracket);

// Bytes that are not UTF-8, as a file's name may have, become U+FFFD. The text is safe in <script>.
void json_add_string(Buffer *out, const char *key, const char *text);
void json_add_integer(Buffer *out, const char *key, int64_t value);
void json_add_decimal(Buffer *out, const char *key, double value); // to 6 places, in any locale
void json_add_bool(Buffer *out, const char *key, bool value);
void json_add_null(Buffer *out, const char *key);

// Reading. Every accessor takes NULL, or a value of another type, as "absent".
typedef struct JsonValue JsonValue;

// One object or array and nothing after it. NULL, with the reason and the line within the text, if
// it is not valid or is past a limit.
enum { MAX_JSON_DEPTH = 2048, MAX_JSON_BRACKETS = 1000000 };
JsonValue *json_parse(const char *text, size_t length, Error *error);
void json_free(JsonValue *value);

const JsonValue *json_member(const JsonValue *object, const char *key);
const JsonValue *json_item(const JsonValue *array, size_t index);
bool json_is_an_object(const JsonValue *value);
size_t json_length(const JsonValue *array);
size_t json_member_count(const JsonValue *object);
const char *json_as_string(const JsonValue *value, const char *absent);
int64_t json_as_integer(const JsonValue *value, int64_t absent);
bool json_as_bool(const JsonValue *value, bool absent);

// Adds a string as it is, a number in plain digits whatever the locale, or an array of those with
// spaces between. False for any other value.
bool json_add_as_text(Buffer *out, const JsonValue *value);

// An object's keys in their order: the first after NULL, and NULL after the last.
const char *json_next_key(const JsonValue *object, const char *key);
