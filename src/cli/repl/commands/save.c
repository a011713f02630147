// Writing the board's record to a file.

#include "base/file.h"
#include "cli/repl/commands/handlers.h"
#include "cli/repl/session.h"
#include "report/solve/sheet.h"

#include <stdlib.h>

// Is it the file that this record was last saved to, untouched since?
static bool is_own_file(const Session *session, const struct stat *now) {
    const struct stat *then = &session->saved.state;
    return session->saved.serial == session->document.serial && then->st_dev == now->st_dev &&
           then->st_ino == now->st_ino && then->st_size == now->st_size &&
           then->st_mtim.tv_sec == now->st_mtim.tv_sec &&
           then->st_mtim.tv_nsec == now->st_mtim.tv_nsec;
}

static bool may_write(Session *session, const char *path) {
    Error *error = &session->context.error;
    struct stat state;
    if (stat(path, &state) != 0 || !S_ISREG(state.st_mode) || is_own_file(session, &state))
        return true;
    const Excerpt name = text_excerpt(path, strlen(path));
    // A script cannot see that its `load` failed, and would save some other board.
    if (session->failed && !session->interactive)
        return error_set(error, "%s is not replaced, since an earlier line failed", name.text);
    if (session->context.options->force)
        return true;
    const Collection *collection = session->document.collection;
    if (collection && collection->count > 1 && collection->path &&
        paths_are_same(collection->path, path))
        return error_set(error,
                         "%s holds %d problems, and saving would leave only this one; "
                         "choose another name, or add --force",
                         name.text, collection->count);
    char question[sizeof name + 100];
    snprintf(question, sizeof question, _("%s exists. Replace it? [y/N] "), name.text);
    return session_ask(session, question) == REPLY_YES ||
           error_set(error, "not saved: %s exists; choose another name, or add --force", name.text);
}

// As `solve` writes it, for the diagram and its main line.
static bool write_sheet(Context *context, Format format, Buffer *out, Dropped *dropped) {
    const Problem problem =
        problem_at(&context->session->document.record, ROOT_NODE, context->options);
    Record sheet = {0};
    writer_begin(format, out);
    const bool written =
        sheet_make_record(context, &problem, &sheet) != STATUS_ERROR &&
        writer_add(format, context->options->write, &sheet, 0, out, dropped, &context->error);
    writer_end(format, out);
    record_free(&sheet);
    return written;
}

// A format of one position takes the board as it is shown.
static bool write_document(Context *context, Format format, Buffer *out, Dropped *dropped) {
    const Document *document = &context->session->document;
    Error *error = &context->error;
    if (format_is_sheet(format))
        return write_sheet(context, format, out, dropped);
    if (format_holds_moves(format) || document->cursor.node == ROOT_NODE)
        return record_write(format, &document->record, out, dropped, error) &&
               context_add_quiz(context, format, &document->record, 0, out);
    Record shown = {0};
    bool written = record_copy(&shown, &document->record) || error_out_of_memory(error);
    if (written) {
        record_keep_position(&shown, document->cursor.node);
        written = record_write(format, &shown, out, dropped, error);
        *dropped |= DROPPED_MOVES;
    }
    record_free(&shown);
    return written;
}

// Moves are counted apart, since those that `solve` added can be had again.
static const Dropped WORK = DROPPED_VARIATIONS | DROPPED_COMMENTS | DROPPED_BOOKMARKS |
                            DROPPED_HEADERS | DROPPED_CHARACTERS;

// Does a file other than `path` hold the record as it was before any edit since?
static bool has_other_copy(const Session *session, const char *path) {
    const Collection *collection = session->document.collection;
    const char *copy = collection ? collection->path : NULL;
    if (session->saved.whole_serial == session->document.serial)
        copy = session->saved.whole_path;
    return copy && !paths_are_same(copy, path);
}

static void remember_whole(Session *session, const char *path) {
    free(session->saved.whole_path);
    session->saved.whole_path = strdup(path);
    session->saved.whole_serial = session->document.serial;
}

static void remember_save(Session *session, const char *path, Format format, Dropped dropped) {
    Document *document = &session->document;
    if (format == FORMAT_SVG || format == FORMAT_HTML || format_is_sheet(format))
        return; // a picture cannot be loaded again, and a sheet has lines of its own choice
    if (dropped & WORK) {
        document->edited |= !has_other_copy(session, path);
    } else if (format_holds_moves(format) || document->cursor.node == ROOT_NODE) {
        document->edited = false;
        remember_whole(session, path);
    }
    if (!(dropped & (DROPPED_MOVES | DROPPED_VARIATIONS)))
        document->typed_moves = 0;
    char *copy = strdup(path); // which may be the old `saved.path`
    free(session->saved.path);
    session->saved.path = copy;
    session->saved.format = format;
    session->saved.serial = copy && stat(copy, &session->saved.state) == 0 ? document->serial : 0;
}

static bool choose_format(const Context *context, const char *path, Format *format, Error *error) {
    const Session *session = context->session;
    *format = context->options->given[OPT_TO] ? context->options->format : session->saved.format;
    if (context->options->given[OPT_TO] || path == session->saved.path ||
        format_of_path(path, format))
        return true;
    return error_set(error,
                     "the name does not tell the format: end it with .kifu, say, or add "
                     "--to and one of %s",
                     option_summary(OPT_TO));
}

static const char *usual_path(const Session *session) {
    const Collection *collection = session->document.collection;
    if (session->saved.serial == session->document.serial)
        return session->saved.path;
    return collection && collection->count == 1 ? collection->path : NULL;
}

Status save_run(Context *context) {
    Session *session = context->session;
    const char *path = context->options->arguments[0];
    path = path ? path : usual_path(session);
    if (!path)
        return context_fail(context, "save needs a FILE, as in `save draft.kifu`");
    const bool to_screen = strcmp(path, "-") == 0;
    Format format = context->options->given[OPT_TO] ? context->options->format : FORMAT_DIAGRAM;
    Buffer text = {0};
    Dropped dropped = 0;
    const bool saved =
        session_check_legal(session) &&
        (to_screen || choose_format(context, path, &format, &context->error)) &&
        write_document(context, format, to_screen ? &context->out : &text, &dropped) &&
        (to_screen ||
         (may_write(session, path) && file_save(path, text.data, text.length, &context->error)));
    if (saved && dropped) {
        buffer_clear(&text);
        dropped_describe(dropped, &text);
        context_note(context, NULL, "%s cannot hold, and has dropped: %s", format_name(format),
                     buffer_text(&text));
    }
    if (saved && !to_screen) {
        if (session->interactive)
            buffer_printf(&context->out, _("Saved %s.\n"), text_excerpt(path, strlen(path)).text);
        remember_save(session, path, format, dropped);
    }
    buffer_free(&text);
    return status_of(saved);
}
