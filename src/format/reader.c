#include "format/reader.h"

#include "format/stream/parsers.h"
#include "format/stream/splitter.h"
#include "format/text/text.h"

#include <stdlib.h>

struct Reader {
    Splitter splitter;
    Builder builder;
    Buffer scratch;
    CsaFile csa;
    Format format;
    bool finished;
};

static Reader *reader_of(const Source *source, const ReadOptions *options, Error *error) {
    Reader *reader = calloc(1, sizeof *reader);
    if (!reader) {
        error_out_of_memory(error);
        return NULL;
    }
    reader->splitter.lines.source = *source;
    reader->builder.options = *options;
    if (!options->encoding)
        return reader;
    reader->splitter.lines.source.decoder = decoder_open(options->encoding);
    if (reader->splitter.lines.source.decoder)
        return reader;
    error_set(error, "unknown encoding \"%s\" (%s names them)", options->encoding, ENCODING_LIST);
    free(reader);
    return NULL;
}

Reader *reader_open(int descriptor, const ReadOptions *options, Error *error) {
    const Source source = {descriptor, options->await_input,
                           .await_argument = options->await_argument};
    return reader_of(&source, options, error);
}

Reader *reader_open_text(const char *text, size_t length, const ReadOptions *options,
                         Error *error) {
    return reader_of(&(Source){.descriptor = -1, .text = text, .text_length = length}, options,
                     error);
}

void reader_close(Reader *reader) {
    if (!reader)
        return;
    lines_free(&reader->splitter.lines);
    builder_free(&reader->builder);
    table_free(&reader->splitter.table);
    buffer_free(&reader->scratch);
    free(reader);
}

Format reader_format(const Reader *reader) {
    return reader->format;
}

bool reader_broke_off(const Reader *reader) {
    return reader->splitter.lines.source.failed;
}

uint64_t reader_offset(const Reader *reader) {
    return source_offset(&reader->splitter.lines.source);
}

// A spreadsheet may have quoted the line, or given it empty cells.
static bool read_sfen_line(Reader *reader) {
    const char *text = lines_at(&reader->splitter.lines, 0).folded;
    size_t length = strlen(text);
    if (*text == '"' || strchr(",;", text[length - 1])) {
        while (length > 1 && strchr(",;\"", text[length - 1]))
            length--;
        buffer_clear(&reader->scratch);
        buffer_add_bytes(&reader->scratch, text + (*text == '"'), length - (*text == '"'));
        text = buffer_text(&reader->scratch);
    }
    const bool read = usi_line_read(&reader->builder, text);
    reader->format = reader->builder.record->node_count > 1 ? FORMAT_USI : FORMAT_SFEN;
    return read;
}

static bool read_json(Reader *reader, const Section *section) {
    Builder *builder = &reader->builder;
    Buffer *text = &reader->scratch;
    buffer_clear(text);
    for (size_t i = 0; i < section->count; i++) {
        const Line line = lines_at(&reader->splitter.lines, i);
        buffer_add_bytes(text, line.text, i + 1 < section->count ? line.length : section->json_end);
        buffer_add(text, i + 1 < section->count ? "\n" : "");
    }
    if (text->failed)
        return error_out_of_memory(builder->error);
    JsonValue *value = json_parse(buffer_text(text), text->length, builder->error);
    if (!value) {
        const size_t index = MIN((size_t)builder->error->line, section->count) - 1;
        builder->line = lines_at(&reader->splitter.lines, index).number;
        return false;
    }
    const bool is_jkf = !json_member(value, "sfen") &&
                        (json_member(value, "moves") || json_member(value, "initial"));
    reader->format = is_jkf ? FORMAT_JKF : FORMAT_SFEN;
    const bool read = is_jkf ? jkf_read(builder, value) : json_row_read(builder, value);
    json_free(value);
    return read;
}

static bool read_section(Reader *reader, Section *section) {
    Builder *builder = &reader->builder;
    Lines *lines = &reader->splitter.lines;
    if (section->content == AT_CSA
            ? !csa_settle(lines, section->count, &reader->csa, builder->error)
            : !lines_settle(lines, section->count, UNDECLARED, builder->error)) {
        builder->line = MAX(builder->error->line, builder->line);
        return false;
    }
    reader->format = section->content == AT_CSA ? FORMAT_CSA : FORMAT_SFEN;
    switch (section->content) {
    case AT_KIF:
        return kif_read(builder, lines, section->count, &reader->format);
    case AT_CSA:
        return csa_read(builder, lines, section->count, &reader->csa);
    case AT_PSN:
        reader->format = FORMAT_KIF;
        return psn_read(builder, lines, section->count);
    case AT_LOOSE_MOVES:
        return error_set(builder->error, "the moves of a position go on its own line, and those "
                                         "of a new game after \"startpos\"");
    case AT_JSON:
        if (section->count > 1) // the encoding may just have changed the last line
            section->count = json_extent(lines, &section->json_end);
        return read_json(reader, section);
    case AT_SFEN:
        return read_sfen_line(reader);
    case AT_ROW:
        return table_row_read(builder, &reader->splitter.table);
    default: {
        const Line line = lines_at(lines, 0);
        return error_set(builder->error,
                         "\"%s\" is not part of a diagram, kifu, SFEN or table with an sfen column "
                         "(a line of remarks starts with #)",
                         text_excerpt(line.text, line.length).text);
    }
    }
}

ReadStatus reader_next(Reader *reader, Record *record, Error *error) {
    if (reader->finished)
        return READ_END;
    Builder *builder = &reader->builder;
    const Source *source = &reader->splitter.lines.source;
    Section section = splitter_find(&reader->splitter);
    const bool begun =
        builder_begin(builder, record, lines_at(&reader->splitter.lines, 0).number, error);
    // If the input failed while this record was being looked along, it may be incomplete.
    reader->finished = source->failed || section.content == AT_END;
    if (source->failed)
        *error = source->error;
    if (reader->finished)
        return source->failed ? READ_ERROR : READ_END;
    const bool read = begun && ((read_section(reader, &section) && builder_finish(builder)) ||
                                builder_keep_bad_line(builder));
    splitter_drop(&reader->splitter, &section);
    if (!read)
        error->line = builder->line;
    return read ? READ_RECORD : READ_ERROR;
}

bool record_parse(Record *record, const char *text, const ReadOptions *options, Error *error) {
    Reader *reader = reader_open_text(text, strlen(text), options, error);
    if (!reader)
        return false;
    const ReadStatus status = reader_next(reader, record, error);
    reader_close(reader);
    return status == READ_END ? error_set(error, "there is no position") : status == READ_RECORD;
}
