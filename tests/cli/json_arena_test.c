#include "cli/json_arena.h"
#include "format/json.h"
#include "support/support.h"

#include <pthread.h>
#include <string.h>

static JsonValue *parsed(const char *text) {
    return json_parse(text, strlen(text), &(Error){0});
}

// [{"n":0},{"n":1},...]
static JsonValue *numbers_up_to(int count) {
    Buffer text = {0};
    for (int i = 0; i < count; i++)
        buffer_printf(&text, "%c{\"n\":%d}", i ? ',' : '[', i);
    buffer_add_char(&text, ']');
    JsonValue *value = parsed(buffer_text(&text));
    buffer_free(&text);
    return value;
}

static bool counts_up_to(const JsonValue *numbers, int count) {
    for (int i = 0; i < count; i++)
        if (json_as_integer(json_member(json_item(numbers, (size_t)i), "n"), -1) != i)
            return false;
    return json_length(numbers) == (size_t)count;
}

START_TEST(the_memory_is_used_again_even_after_a_fault) {
    json_arena_install();
    JsonValue *value = numbers_up_to(3);
    const uintptr_t place = (uintptr_t)value;
    json_free(value);
    ck_assert_ptr_null(parsed("[{\"n\":\"cut"));
    value = numbers_up_to(5);
    ck_assert_uint_eq((uintptr_t)value, place);
    json_free(value);
}
END_TEST

START_TEST(a_value_outlives_others_and_may_be_of_any_size) {
    json_arena_install();
    JsonValue *kept = numbers_up_to(100);
    for (int count = 1; count <= 100000; count *= 10) {
        JsonValue *value = numbers_up_to(count);
        ck_assert(counts_up_to(value, count));
        json_free(value);
    }
    ck_assert(counts_up_to(kept, 100));
    json_free(kept);
}
END_TEST

static void *parse_many(void *faults) {
    for (int count = 1; count < 300; count++) {
        JsonValue *value = numbers_up_to(count);
        *(int *)faults += !counts_up_to(value, count);
        json_free(value);
    }
    return NULL;
}

START_TEST(threads_may_parse_at_once) {
    json_arena_install();
    json_free(numbers_up_to(1)); // jansson seeds its hash on first use
    pthread_t thread;
    int faults[2] = {0};
    ck_assert_int_eq(pthread_create(&thread, NULL, parse_many, &faults[0]), 0);
    parse_many(&faults[1]);
    pthread_join(thread, NULL);
    ck_assert_int_eq(faults[0] + faults[1], 0);
}
END_TEST

Suite *test_suite(void) {
    return SUITE_OF("json_arena", the_memory_is_used_again_even_after_a_fault,
                    a_value_outlives_others_and_may_be_of_any_size, threads_may_parse_at_once);
}
