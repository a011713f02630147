#include "format/fixtures.h"

const char *written(const Record *record, Format format, Dropped *dropped) {
    static Buffer out;
    Dropped found = 0;
    Error error;
    buffer_clear(&out);
    ck_assert_msg(record_write(format, record, &out, &found, &error), "%s", error.message);
    if (dropped)
        *dropped = found;
    return buffer_text(&out);
}

const char *read_with(const char *text, ReadOptions options) {
    static Buffer out;
    buffer_clear(&out);
    Error error;
    Record record = {0};
    Reader *reader = reader_open_text(text, strlen(text), &options, &error);
    ck_assert_ptr_nonnull(reader);
    for (ReadStatus status; (status = reader_next(reader, &record, &error)) != READ_END;)
        if (status == READ_RECORD)
            buffer_add(&out, written(&record, FORMAT_USI, NULL) + strlen("position "));
        else
            buffer_printf(&out, "error %s line %ld: %s\n", record_id(&record), error.line,
                          error.message);
    record_free(&record);
    reader_close(reader);
    return buffer_text(&out);
}

const char *read_all(const char *text) {
    return read_with(text, (ReadOptions){0});
}

Record *record_of(const char *text) {
    static Record record;
    Error error = {0};
    ck_assert_msg(record_parse(&record, text, &(ReadOptions){0}, &error), "line %ld: %s",
                  error.line, error.message);
    return &record;
}

void assert_has_at(const char *text, const char *part, int line) {
    ck_assert_msg(strstr(text, part), "line %d: \"%s\" is not in \"%.1500s\"", line, part, text);
}
