// As much of jansson's interface as format/text/json.c uses, over what JSON.parse() has read.
#pragma once

#include "base/common.h"

typedef enum {
    JSON_NULL,
    JSON_BOOLEAN,
    JSON_NUMBER,
    JSON_STRING,
    JSON_ARRAY,
    JSON_OBJECT
} JsonKind;

// A text is one block, which src/api/js/json.js writes: these, the root first, then the strings.
// The items of an array or object lie together. Offsets are in bytes from the value itself.
typedef struct {
    double number; // also a boolean, or the count of items
    JsonKind kind;
    uint32_t content; // the offset of a string's text, or of the first item
    uint32_t key;     // the offset of a member's key
} json_t;

typedef struct {
    int line;
    char text[160];
} json_error_t;

json_t *json_loadb(const char *text, size_t length, size_t flags, json_error_t *error);
void json_decref(json_t *root);

#define json_is_kind(value, wanted) ((value) && (value)->kind == (wanted))
#define json_is_null(value) json_is_kind(value, JSON_NULL)
#define json_is_boolean(value) json_is_kind(value, JSON_BOOLEAN)
#define json_is_number(value) json_is_kind(value, JSON_NUMBER)
#define json_is_string(value) json_is_kind(value, JSON_STRING)
#define json_is_array(value) json_is_kind(value, JSON_ARRAY)
#define json_is_object(value) json_is_kind(value, JSON_OBJECT)
#define json_is_real(value) (json_is_number(value) && !json_is_integer(value))
bool json_is_integer(const json_t *value);

#define json_is_true(value) (json_is_boolean(value) && (value)->number != 0)
#define json_number_value(value) (json_is_number(value) ? (value)->number : 0)
#define json_integer_value(value) ((int64_t)(value)->number)
#define json_string_value(value) ((const char *)(value) + (value)->content)
#define json_array_size(value) (json_is_array(value) ? (size_t)(value)->number : 0)
#define json_object_size(value) (json_is_object(value) ? (size_t)(value)->number : 0)
json_t *json_array_get(const json_t *array, size_t index);
json_t *json_object_get(const json_t *object, const char *key);

// An iterator is the member itself.
#define json_object_iter_at json_object_get
json_t *json_object_iter(const json_t *object);
json_t *json_object_iter_next(const json_t *object, json_t *member);
const char *json_object_iter_key(const json_t *member);

// Only for a number.
#define JSON_ENCODE_ANY 0
#define JSON_REAL_PRECISION(digits) (digits)
size_t json_dumpb(const json_t *number, char *out, size_t size, size_t precision);
