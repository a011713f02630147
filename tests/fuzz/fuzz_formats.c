// A libFuzzer harness for the parsers: `make fuzz FUZZ_MODE=csa`. Every record that is read must be
// valid, and must come back the same from being written and read again.
#include "format/notation/notation.h"
#include "format/round_trip.h"
#include "rules/setup.h"
#include "rules/walk.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A mode has a folder of seeds, and a first line that leads every input to its parser.
static const char *lead_of_mode(void) {
    static const char *const LEADS[][2] = {
        {"kif", "#KIF version=2.0\n"}, {"csa", "V2.2\n"}, {"psn", "[Event \"\"]\n"}};
    const char *mode = getenv("FUZZ_MODE");
    for (int i = 0; mode && i < COUNT_OF(LEADS); i++)
        if (strcmp(mode, LEADS[i][0]) == 0)
            return LEADS[i][1];
    return "";
}

static void require(bool holds, const char *what, const Error *error) {
    if (!holds) {
        fprintf(stderr, "%s: line %ld: %s\n", what, error->line, error->message);
        abort();
    }
}

static void check_record(const Record *record, Format format) {
    Error error = {0};
    require(position_validate(&record->start, &error), "the start is invalid", &error);
    RecordWalk walk = record_walk(record);
    while (record_walk_next(&walk)) {
        const Move move = record->nodes[walk.node].move;
        require(move == NO_MOVE || move_is_legal(&walk.before, move), "an illegal move", &error);
    }
    record_walk_end(&walk);
    require(survives_round_trip(record, format, false, &error), format_name(format), &error);
}

// The same bytes, as what someone typed.
static void check_typed(const Position *pos, const char *text) {
    Error error = {0};
    Hand hand = 0;
    hand_parse(pos->rules, text, &hand, &error);
    square_parse(pos->rules, text);
    kind_parse(pos->rules, text);
    size_t length = 0;
    for (int count = 0; count < 4 && (length = move_split(&text)) > 0; count++, text += length) {
        const ParsedMove parsed = move_parse(pos, NO_MOVE, text, length, &error);
        require(parsed.status != PARSED_LEGAL || move_is_legal(pos, parsed.move), "typed", &error);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Buffer text = {0};
    buffer_add(&text, lead_of_mode());
    const size_t lead = text.length;
    buffer_add_bytes(&text, data, size);
    const ReadOptions options = {.rest = size % 7 == 0,
                                 .encoding = size % 53 == 0 ? "CP932" : NULL};
    Error error;
    Record record = {0};
    Reader *reader = reader_open_text(text.data, text.length, &options, &error);
    require(reader != NULL, "no reader", &error);
    size_t count = 0;
    for (ReadStatus status; (status = reader_next(reader, &record, &error)) != READ_END; count++) {
        require(count <= text.length, "the reader does not advance", &error);
        require(status == READ_RECORD || (error.line > 0 && error.message[0]), "no cause", &error);
        if (status == READ_RECORD)
            check_record(&record, (Format)((size + count) % READABLE_FORMATS));
        if (status == READ_RECORD && count == 0)
            check_typed(&record.start, buffer_text(&text) + lead + size - size % 64);
    }
    reader_close(reader);
    record_free(&record);
    buffer_free(&text);
    return 0;
}
