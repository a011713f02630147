// A bracketed paste tells where it ends. Other text ends at a command, at a typed move, or when a
// terminal falls silent after something whole.

#include "cli/repl/paste.h"

#include "cli/repl/commands/load.h"
#include "cli/repl/dispatch.h"
#include "format/stream/line_kind.h"

#include <ctype.h>

enum { SILENCE_MILLISECONDS = 60 };

// Takes a line without its indentation, of which the start tells enough.
static LineKind kind_of(const char *line) {
    enum { ENOUGH = 400 };
    char folded[8 * ENOUGH];
    size_t length = text_trimmed_length(line, strnlen(line, ENOUGH));
    while (length > 0 && ((unsigned char)line[length] & 0xC0) == 0x80)
        length--;
    if (!text_is_utf8(line, length))
        return LINE_UNREADABLE; // it may be CP932
    return length > 0 && text_fold(line, length, folded, sizeof folded) ? line_kind(folded)
                                                                        : LINE_TEXT;
}

bool line_is_sfen(const char *line) {
    // Not `sfen --help`, nor `put b 5b` and the like.
    const Command *command = dispatch_find(line);
    if (command && (strcmp(command->name, "sfen") != 0 || strstr(line, " --")))
        return false;
    return kind_of(line) == LINE_SFEN;
}

const Command *line_command(const char *line) {
    const Command *command = dispatch_find(line);
    return command && strcmp(command->name, "sfen") == 0 &&
                   (line_is_sfen(line) || strpbrk(line, "\t,;"))
               ? NULL
               : command;
}

static bool is_part_of_record(LineKind kind) {
    return kind != LINE_TEXT && kind != LINE_REMARK && kind != LINE_MOVES && kind != LINE_SUMMARY;
}

static bool is_mistyped_command(const char *line) {
    return *line >= 'a' && *line <= 'z' && kind_of(line) == LINE_TEXT;
}

bool paste_may_begin(Session *session, const char *line) {
    const LineKind kind = kind_of(line);
    if (kind != LINE_TEXT)
        return is_part_of_record(kind);
    // A title, if anything follows.
    const bool may_be_title = !is_mistyped_command(line) || editor_line_was_pasted(session->editor);
    return may_be_title && (!session->interactive || editor_has_more(session->editor, 0));
}

typedef struct {
    Session *session;
    Buffer text;
    bool bracketed;
    LineKind first, last;
    bool is_record; // it is more than titles
    bool is_table, has_waited;
} Paste;

static bool add_line(Paste *paste, const char *line) {
    buffer_printf(&paste->text, "%s\n", line);
    paste->last = kind_of(text_skip_blanks(line));
    paste->is_record |= is_part_of_record(paste->last);
    paste->is_table |= paste->last == LINE_COLUMNS || paste->last == LINE_CELLS;
    return paste->text.length <= MAX_RECORD_BYTES;
}

// False if the text so far cannot be read.
static bool read_so_far(const Paste *paste, Position *start, Format *format) {
    Error error;
    Record record = {0};
    Reader *reader = reader_open_text(paste->text.data, paste->text.length,
                                      &paste->session->settings.read, &error);
    if (!reader)
        return false;
    const bool readable = reader_next(reader, &record, &error) == READ_RECORD;
    *start = record.start;
    *format = reader_format(reader);
    reader_close(reader);
    record_free(&record);
    return readable;
}

static bool seems_whole(const Paste *paste) {
    Position start;
    Format format;
    return !line_is_of_board(paste->last) && read_so_far(paste, &start, &format);
}

// The moves of a KIF or KI2 begin with a number or a side; a ▲/▽ diagram has none of its own.
static bool is_typed_move(const Paste *paste, const char *line) {
    const char *move = line;
    const size_t length = move_split(&move);
    const LineKind kind = kind_of(line);
    if (move != line || is_part_of_record(kind) || paste->last == LINE_CSA)
        return false;
    const bool has_side = side_mark_take(&move) != NO_COLOR;
    Position start;
    Format format;
    if ((has_side && paste->last == LINE_MOVES) || ispunct((unsigned char)*line) ||
        !read_so_far(paste, &start, &format) || (has_side && format != FORMAT_DIAGRAM))
        return false;
    return move_parse(&start, NO_MOVE, line, length, NULL).status != PARSED_NOT_A_MOVE;
}

static bool belongs(const Paste *paste, const char *line, bool follows_silence) {
    line = text_skip_blanks(line);
    if (!*line)
        return !follows_silence;
    if (paste->is_table && strpbrk(line, "\t,;|"))
        return true;
    if (line_is_sfen(line))
        return paste->first == LINE_SFEN || paste->is_table || !paste->is_record;
    if (paste->first == LINE_SFEN || line_command(line))
        return false;
    if (paste->bracketed)
        return true;
    if (is_mistyped_command(line))
        return false;
    return paste->is_record ? !is_typed_move(paste, line) : !line_is_moves(paste->session, line);
}

// False if the text has ended. If it is still open, a terminal that has fallen silent is told so.
static bool expects_more(Paste *paste, bool *is_silent) {
    Session *session = paste->session;
    const bool has_clear_end = paste->bracketed || paste->first == LINE_SFEN;
    *is_silent = session->interactive &&
                 !editor_has_more(session->editor, has_clear_end ? 0 : SILENCE_MILLISECONDS);
    if (!*is_silent)
        return true;
    if (has_clear_end || seems_whole(paste))
        return false;
    if (!paste->has_waited)
        buffer_add(&session->context.notes, _("Go on with the record; an empty line ends it.\n"));
    paste->has_waited = true;
    return true;
}

static bool gather(Paste *paste) {
    Session *session = paste->session;
    Error *error = &session->context.error;
    bool fits = true;
    for (bool is_silent; expects_more(paste, &is_silent);) {
        char *line = NULL;
        const LineStatus status = session_read(session, is_silent ? "... " : "", &line);
        if (status == LINE_END)
            break;
        if (status != LINE_READ) {
            editor_discard_input(session->editor);
            return status == LINE_CANCELLED ? error_set(error, "the paste is dropped") : false;
        }
        if (!belongs(paste, line, is_silent)) {
            if (*text_skip_blanks(line))
                session_hold_line(session, line);
            break;
        }
        fits = fits && add_line(paste, line);
    }
    return fits || error_set(error, "the text is over %d MiB; `load` it", MAX_RECORD_BYTES >> 20);
}

Status paste_read(Session *session, const char *first_line) {
    Paste paste = {session, .bracketed = editor_line_was_pasted(session->editor)};
    add_line(&paste, first_line);
    paste.first = paste.last;
    // A program that writes one position and waits for the answer must get it.
    bool loaded = (paste.first == LINE_SFEN && !session->interactive) || gather(&paste);
    if (loaded && paste.text.failed)
        loaded = error_out_of_memory(&session->context.error);
    else if (loaded && !paste.is_record)
        loaded = dispatch_refuse(session, first_line) == STATUS_OK;
    else if (loaded)
        loaded = load_text(session, paste.text.data);
    buffer_free(&paste.text);
    if (!loaded)
        return STATUS_ERROR;
    session->pasted_problems += session->document.collection->count;
    load_show(session);
    return STATUS_OK;
}
