#include "api/tsume.h"

#include "api/handle.h"
#include "base/resources.h"
#include "format/notation/notation.h"
#include "format/notation/stipulation.h"
#include "format/reader.h"
#include "format/subject.h"
#include "format/writer.h"
#include "rules/movegen.h"
#include "rules/setup.h"
#include "rules/sfen.h"

#include <stdlib.h>
#include <string.h>

const char *tsume_version(void) {
    return PACKAGE_VERSION;
}

Tsume *tsume_new(size_t memory_mib, int threads) {
    Tsume *tsume = calloc(1, sizeof *tsume);
    if (!tsume)
        return NULL;
    tsume->context.memory =
        memory_mib ? MIN(memory_mib, SIZE_MAX / MIB / 2) * MIB : resources_default_memory();
    tsume->context.threads = resources_threads(threads);
    tsume->context.stop = &tsume->stop;
    tsume->limits.stop = &tsume->stop;
    if (context_solver(&tsume->context))
        return tsume;
    tsume_free(tsume);
    return NULL;
}

void tsume_free(Tsume *tsume) {
    if (!tsume)
        return;
    context_free(&tsume->context);
    record_free(&tsume->record);
    buffer_free(&tsume->text);
    free(tsume);
}

const char *tsume_error(const Tsume *tsume) {
    return tsume->context.error.message;
}

static bool read_subject(Record *record, Reader *reader, Error *error) {
    const ReadStatus status = reader_next(reader, record, error);
    if (status == READ_END)
        return error_set(error, "there is no position in the text");
    if (status == READ_ERROR)
        return error->line > 0 && error_prefix(error, "line %ld", error->line);
    const NodeId node = record_subject(record, reader_format(reader));
    if (node != ROOT_NODE && record->notes[NOTE_ILLEGAL_MOVE])
        return error_set(error, "%s", record_text(record, record->notes[NOTE_ILLEGAL_MOVE]));
    record_keep_position(record, node);
    return true;
}

bool tsume_read(Tsume *tsume, const char *text, const char *game) {
    const ReadOptions options = {.game = game ? game_named(game) : NULL};
    if (tsume->has_position) // a stop that came too late for the last position is not for this one
        tsume->stop = false;
    tsume->has_position = false;
    if (game && !options.game)
        return error_set(&tsume->context.error, "there is no game named %s", game);
    Reader *reader = reader_open_text(text, strlen(text), &options, &tsume->context.error);
    if (!reader)
        return false;
    tsume->has_position = read_subject(&tsume->record, reader, &tsume->context.error);
    reader_close(reader);
    return tsume->has_position;
}

static bool require_position(Tsume *tsume) {
    return tsume->has_position || error_set(&tsume->context.error, "no position has been read");
}

// A result is built apart, since an argument may be the last one.
static const char *give_text(Tsume *tsume, Buffer text) {
    buffer_free(&tsume->text);
    tsume->text = text;
    if (!text.failed)
        return buffer_text(&tsume->text);
    error_out_of_memory(&tsume->context.error);
    return NULL;
}

const char *tsume_write(Tsume *tsume, const char *format) {
    Format named = FORMAT_SFEN;
    if (!format_named(format, &named)) {
        error_set(&tsume->context.error, "there is no format named %s", format);
        return NULL;
    }
    Buffer text = {0};
    Dropped dropped = 0;
    if (require_position(tsume) &&
        record_write(named, &tsume->record, &text, &dropped, &tsume->context.error))
        return give_text(tsume, text);
    buffer_free(&text);
    return NULL;
}

static Notation notation_of(TsumeNotation notation) {
    if (notation == TSUME_JAPANESE)
        return NOTATION_JAPANESE;
    return notation == TSUME_WESTERN ? NOTATION_WESTERN : NOTATION_USI;
}

const char *tsume_moves(Tsume *tsume, bool only_checks, TsumeNotation notation) {
    if (!require_position(tsume))
        return NULL;
    const Position *pos = &tsume->record.start;
    Move moves[MAX_MOVES];
    const int count = only_checks ? legal_checks(pos, moves) : legal_moves(pos, moves);
    Buffer text = {0};
    for (int i = 0; i < count; i++) {
        buffer_add(&text, i > 0 ? " " : "");
        buffer_add(&text, move_text(pos, moves[i], NO_MOVE, notation_of(notation)).text);
    }
    return give_text(tsume, text);
}

bool tsume_play(Tsume *tsume, const char *move) {
    if (!require_position(tsume))
        return false;
    Record *record = &tsume->record;
    const ParsedMove parsed =
        move_parse(&record->start, record->last_move, move, strlen(move), &tsume->context.error);
    if (parsed.status != PARSED_LEGAL)
        return false;
    tsume->stop = false;
    position_play(&record->start, parsed.move);
    record->move_number++;
    record->stated_plies = STATED_NOTHING;
    record_remove_header(record, HEADER_LENGTH);
    record->last_move = parsed.move;
    return true;
}

bool tsume_is_checkmate(const Tsume *tsume) {
    return tsume->has_position && position_is_checkmate(&tsume->record.start);
}

void tsume_set_goal(Tsume *tsume, TsumeLength length, int max_plies) {
    tsume->request.classical = length == TSUME_CLASSICAL;
    tsume->request.goal = (Goal){LENGTH_BOOK, length == TSUME_BOOK_SHORTEST, max_plies >= 0,
                                 MIN(max_plies, MAX_PLIES)};
    if (length == TSUME_STRICT)
        tsume->request.goal.length = LENGTH_STRICT;
    else if (length == TSUME_ANY)
        tsume->request.goal.length = LENGTH_ANY;
}

void tsume_set_limits(Tsume *tsume, double seconds, uint64_t nodes) {
    tsume->limits.seconds = seconds;
    tsume->limits.nodes = nodes;
}

static TsumeVerdict solve(Tsume *tsume) {
    tsume->solution.verdict = VERDICT_UNKNOWN;
    tsume->nodes = 0;
    if (!require_position(tsume) || !record_check_ordinary(&tsume->record, &tsume->context.error))
        return TSUME_ERROR;
    tsume->solved = tsume->record.start;
    const Color attacker = position_default_attacker(&tsume->solved);
    if (!position_check_problem(&tsume->solved, attacker, &tsume->context.error))
        return TSUME_ERROR;
    Solver *solver = context_fresh_solver(&tsume->context);
    if (!solver)
        return TSUME_ERROR;
    solver_begin(solver, &tsume->limits);
    tsume->request.stated_plies = tsume->record.stated_plies;
    solve_problem(solver, &tsume->solved, attacker, &tsume->request, &tsume->solution);
    tsume->nodes = solver_progress(solver).nodes;
    if (tsume->solution.verdict == VERDICT_UNKNOWN)
        return TSUME_UNKNOWN;
    return tsume->solution.verdict == VERDICT_MATE ? TSUME_MATE : TSUME_NOMATE;
}

// A stop is cleared afterwards: cleared first, one that came just before the call would be lost.
TsumeVerdict tsume_solve(Tsume *tsume) {
    const TsumeVerdict verdict = solve(tsume);
    tsume->stop = false;
    return verdict;
}

void tsume_stop(Tsume *tsume) {
    tsume->stop = true;
}

static bool has_mate(const Tsume *tsume) {
    return tsume->solution.verdict == VERDICT_MATE;
}

int tsume_plies(const Tsume *tsume) {
    return has_mate(tsume) ? tsume->solution.plies : -1;
}

int tsume_longest(const Tsume *tsume) {
    return has_mate(tsume) ? tsume->solution.longest : -1;
}

bool tsume_is_shortest(const Tsume *tsume) {
    return has_mate(tsume) && tsume->solution.shortest;
}

const char *tsume_line(Tsume *tsume, TsumeNotation notation) {
    const Solution *solution = &tsume->solution;
    Buffer text = {0};
    if (has_mate(tsume))
        line_text(&tsume->solved, solution->line, solution->plies, notation_of(notation), &text);
    return give_text(tsume, text);
}

const char *tsume_spare(Tsume *tsume) {
    const Position *pos = &tsume->solved;
    Buffer text = {0};
    if (has_mate(tsume))
        buffer_add(
            &text,
            sfen_hand(pos->rules, position_default_attacker(pos), tsume->solution.spare).text);
    return give_text(tsume, text);
}

uint64_t tsume_nodes(const Tsume *tsume) {
    return tsume->nodes;
}
