#include "format/stream/lines.h"

#include "format/read_options.h"
#include "format/text/text.h"

#include <stdlib.h>

typedef enum { ASCII, UTF8, CP932, UNDECODABLE, BINARY } Bytes;

// Texts are offsets into Lines.texts.
struct StoredLine {
    uint32_t raw, text, folded, length;
    long number;
    uint32_t disputed; // 1 more than the number of lines from that hand to this
    uint8_t kind, bytes, blank_lines;
    bool is_doubtful;
};

static Bytes bytes_of(const char *text, size_t length) {
    unsigned char seen = 0;
    for (size_t i = 0; i < length; i++)
        seen |= (unsigned char)text[i];
    if (memchr(text, '\0', length))
        return BINARY;
    if (seen < 0x80)
        return ASCII;
    return text_is_utf8(text, length) ? UTF8 : UNDECODABLE;
}

// Leaves the text in `scratch`.
static bool decode_cp932(Lines *lines, const char *text, size_t length) {
    if (!lines->cp932)
        lines->cp932 = decoder_open("CP932");
    buffer_clear(&lines->scratch);
    return lines->cp932 && decoder_run(lines->cp932, text, length, &lines->scratch) == length &&
           !strchr(buffer_text(&lines->scratch), '\xFF');
}

// Not realloc(): a parser holds on to one line while it looks at later ones.
static bool make_room(Lines *lines, size_t more) {
    Buffer *texts = &lines->texts;
    if (texts->failed || texts->length + more < texts->capacity)
        return !texts->failed;
    const size_t capacity = MAX(2 * texts->capacity, texts->length + more + 1);
    char *data = lines->outgrown_count < COUNT_OF(lines->outgrown) ? malloc(capacity) : NULL;
    texts->failed = !data;
    if (!data)
        return false;
    if (texts->data)
        memcpy(data, texts->data, texts->length);
    lines->outgrown[lines->outgrown_count++] = texts->data;
    texts->data = data;
    texts->capacity = capacity;
    return true;
}

static void free_outgrown(Lines *lines) {
    while (lines->outgrown_count > 0)
        free(lines->outgrown[--lines->outgrown_count]);
}

static void classify(Lines *lines, StoredLine *line) {
    Buffer *texts = &lines->texts;
    line->folded = line->text;
    if (line->bytes != ASCII && !line_is_verbatim(texts->data + line->text)) {
        const size_t room = 2 * (size_t)line->length + 8;
        if (!make_room(lines, room))
            return;
        line->folded = (uint32_t)texts->length;
        text_fold(texts->data + line->text, line->length, texts->data + line->folded, room);
        texts->length += strlen(texts->data + line->folded) + 1;
    }
    line->folded += (uint32_t)strspn(texts->data + line->folded, "> ");
    line->kind = (uint8_t)line_kind(texts->data + line->folded);
}

static void store_text(Lines *lines, StoredLine *line, const char *text, size_t length,
                       char delimiter) {
    Buffer *texts = &lines->texts;
    line->raw = (uint32_t)texts->length;
    length = text_trimmed_length(text, length);
    if (!make_room(lines, length + 1))
        return;
    buffer_add_bytes(texts, text, length);
    buffer_add_char(texts, '\0');
    line->text = (uint32_t)(text_skip_blanks(texts->data + line->raw) - texts->data);
    line->length = (uint32_t)length - (line->text - line->raw);
    line->kind = LINE_UNREADABLE;
    line->folded = line->text;
    if (line_is_plain_row(texts->data + line->text, delimiter))
        line->kind = LINE_CELLS;
    else if (line->bytes <= CP932)
        classify(lines, line);
}

static bool fail(Lines *lines, const char *why) {
    Source *source = &lines->source;
    source->failed = true;
    ERROR_SET_TERMS(&source->error, "%s", _(why));
    source->error.line = lines->count > 0 ? lines->stored[lines->first].number : source->line;
    return false;
}

// Is it blank? A forum's lone > is, and so is the Ctrl-Z that ends a DOS file.
static bool is_blank(const char *text) {
    text = text_skip_blanks(text);
    return !text[strspn(text, "> \f\x1A")];
}

static bool read_line(Lines *lines, char delimiter) {
    StoredLine line = {0};
    const char *text = NULL;
    size_t length = 0;
    for (;; line.blank_lines = (uint8_t)MIN(line.blank_lines + 1, 9)) {
        text = source_line(&lines->source, &length);
        if (!text)
            return false;
        line.bytes = (uint8_t)bytes_of(text, length);
        if (line.bytes == UNDECODABLE && !lines->source.decoder &&
            decode_cp932(lines, text, length)) {
            line.bytes = CP932;
            text = buffer_text(&lines->scratch);
            length = lines->scratch.length;
        }
        if (line.bytes > CP932 || !is_blank(text))
            break;
    }
    line.number = lines->source.line;
    store_text(lines, &line, text, line.bytes <= CP932 ? length : 0, delimiter);
    if (lines->texts.failed || lines->scratch.failed ||
        !ARRAY_RESERVE(lines->stored, lines->capacity, lines->first + lines->count + 1))
        return fail(lines, N_("out of memory"));
    if (lines->bytes + line.length > MAX_RECORD_BYTES)
        return fail(lines,
                    N_("the record is larger than the limit of 16 MiB; the rest is not read"));
    if (lines->count >= MAX_RECORD_LINES)
        return fail(
            lines,
            N_("the record has more lines than the limit of 4,000,000; the rest is not read"));
    lines->bytes += line.length;
    lines->stored[lines->first + lines->count++] = line;
    return true;
}

static Line line_past_end(const Lines *lines) {
    return (Line){"", "", "", 0, lines->source.line, LINE_EOF};
}

Line lines_at(Lines *lines, size_t index) {
    while (index >= lines->count)
        if (!read_line(lines, 0))
            return line_past_end(lines);
    const StoredLine *line = &lines->stored[lines->first + index];
    const char *texts = lines->texts.data;
    return (Line){texts + line->raw,     texts + line->text,
                  texts + line->folded,  line->length,
                  line->number,          (LineKind)line->kind,
                  line->blank_lines > 0, line->is_doubtful,
                  line->blank_lines,     line->disputed ? line->number + 1 - line->disputed : 0};
}

Line lines_first(Lines *lines, char delimiter) {
    return lines->count > 0 || read_line(lines, delimiter) ? lines_at(lines, 0)
                                                           : line_past_end(lines);
}

bool lines_have_blank(Lines *lines, size_t first, size_t last) {
    enum { MANY = 100 };
    for (size_t i = first; i <= last; i++)
        if (lines_at(lines, i).after_blank || i == first + MANY)
            return true;
    return false;
}

void lines_set_kind(Lines *lines, size_t index, LineKind kind) {
    lines->stored[lines->first + index].kind = (uint8_t)kind;
}

void lines_set_doubtful(Lines *lines, size_t index) {
    lines->stored[lines->first + index].is_doubtful = true;
}

void lines_set_disputed(Lines *lines, size_t index, size_t hand_index) {
    StoredLine *held = lines->stored + lines->first;
    held[index].disputed = (uint32_t)(held[index].number - held[hand_index].number + 1);
}

static bool unreadable(const Lines *lines, const StoredLine *line, DeclaredEncoding declared,
                       Error *error) {
    if (line->bytes == BINARY)
        error_set(error, "not text: it has NUL bytes (for UTF-16, give --encoding UTF-16)");
    else if (lines->source.decoder)
        error_set(error, "the text is not in the encoding that --encoding names");
    else if (declared != DECLARED_UTF8 && !lines->cp932)
        error_set(error, "this system's iconv has no CP932: name an encoding with --encoding");
    else if (declared)
        error_set(error, "the text is not in the encoding that it declares: give --encoding");
    else
        error_set(error, "the text is neither UTF-8 nor CP932: name its encoding with --encoding");
    error->line = line->number;
    return false;
}

bool lines_settle(Lines *lines, size_t count, DeclaredEncoding declared, Error *error) {
    StoredLine *stored = lines->stored + lines->first;
    const StoredLine *not_utf8 = NULL;
    for (size_t i = 0; i < count; i++) {
        if (stored[i].bytes > CP932 || (stored[i].bytes == CP932 && declared == DECLARED_UTF8))
            return unreadable(lines, &stored[i], declared, error);
        if (stored[i].bytes == CP932 && !not_utf8)
            not_utf8 = &stored[i];
    }
    for (size_t i = 0; i < count && (not_utf8 || declared == DECLARED_CP932); i++) {
        if (stored[i].bytes != UTF8)
            continue;
        if (!decode_cp932(lines, lines->texts.data + stored[i].text, stored[i].length))
            return unreadable(lines, declared || !not_utf8 ? &stored[i] : not_utf8, declared,
                              error);
        StoredLine line = stored[i];
        line.bytes = CP932;
        store_text(lines, &line, buffer_text(&lines->scratch), lines->scratch.length, 0);
        if (lines->texts.failed)
            return error_out_of_memory(error);
        lines->bytes += (size_t)line.length - stored[i].length;
        stored[i] = line;
    }
    return true;
}

// Moves the lines held to the front, once those dropped take up more room than they do.
static void compact(Lines *lines) {
    StoredLine *held = lines->stored + lines->first;
    uint32_t start = (uint32_t)lines->texts.length;
    for (size_t i = 0; i < lines->count; i++)
        start = MIN(start, held[i].raw);
    lines->texts.length -= start;
    memmove(lines->texts.data, lines->texts.data + start, lines->texts.length);
    for (size_t i = 0; i < lines->count; i++) {
        lines->stored[i] = held[i];
        lines->stored[i].raw -= start;
        lines->stored[i].text -= start;
        lines->stored[i].folded -= start;
    }
    lines->first = 0;
}

void lines_drop(Lines *lines, size_t count) {
    free_outgrown(lines);
    for (; count > 0; count--, lines->count--)
        lines->bytes -= lines->stored[lines->first++].length;
    if (lines->first > 0 && lines->first >= lines->count)
        compact(lines);
}

void lines_drop_until(Lines *lines, const char *rest) {
    StoredLine *line = &lines->stored[lines->first];
    const uint32_t dropped = (uint32_t)(rest - lines->texts.data) - line->text;
    line->raw = line->folded = line->text += dropped;
    line->length -= dropped;
    lines->bytes -= dropped;
    line->kind = *rest == '{' ? LINE_JSON : LINE_TEXT;
}

void lines_free(Lines *lines) {
    source_free(&lines->source);
    decoder_close(lines->cp932);
    free_outgrown(lines);
    free(lines->stored);
    buffer_free(&lines->texts);
    buffer_free(&lines->scratch);
}
