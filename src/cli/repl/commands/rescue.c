#include "cli/repl/commands/rescue.h"

#include "base/file.h"
#include "base/xdg.h"
#include "cli/repl/commands/handlers.h"
#include "cli/repl/commands/load.h"
#include "rules/setup.h"

#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#define FOLDER "unsaved"

// A draft that has the waiting side in check can be read back only with the other side to move.
static void make_readable(Record *record) {
    if (position_validate(&record->start, &(Error){0}))
        return;
    record->start.turn = opponent(record->start.turn);
    position_refresh(&record->start);
}

// Names sort by time, and no two sessions share one.
static char *new_path(int number, Error *error) {
    const time_t now = time(NULL);
    struct tm parts;
    char stamp[32];
    char name[80];
    strftime(stamp, sizeof stamp, "%Y%m%d-%H%M%S", gmtime_r(&now, &parts));
    snprintf(name, sizeof name, FOLDER "/%s-%ld-%03d.kifu", stamp, (long)getpid(), number);
    return xdg_path(XDG_STATE, name, error);
}

static bool rescue(Record *record, int number, Error *error) {
    make_readable(record);
    char *path = new_path(number, error);
    Buffer text = {0};
    const bool kept = path && xdg_make_parents(path, error) &&
                      record_write(FORMAT_KIFU, record, &text, &(Dropped){0}, error) &&
                      file_save(path, text.data, text.length, error);
    buffer_free(&text);
    free(path);
    return kept;
}

void rescue_unsaved(Session *session) {
    Context *context = &session->context;
    ChangeStack *done = &session->journal.done;
    int count = 0;
    bool kept = true;
    for (size_t i = 0; i < done->count; i++)
        if (change_holds_edits(&done->changes[i]))
            kept &= rescue(&done->changes[i].document.record, ++count, &context->error);
    if (document_is_unsaved(&session->document))
        kept &= rescue(&session->document.record, ++count, &context->error);
    if (!kept)
        context_note(context, NULL, "unsaved edits are lost: %s", context->error.message);
    else if (count > 0)
        context_note(context, NULL, "unsaved edits are kept; `recover` brings them back");
}

Status recover_run(Context *context) {
    Session *session = context->session;
    char *folder = xdg_path(XDG_STATE, FOLDER, &context->error);
    const bool loaded =
        folder &&
        (access(folder, F_OK) == 0 || error_set(&context->error, "no unsaved edits were left")) &&
        load_files(session, (char *[]){folder, NULL}) &&
        load_problem(session, session->document.collection->count - 1);
    free(folder);
    if (loaded)
        load_show(session);
    return status_of(loaded);
}

Status quit_run(Context *context) {
    Session *session = context->session;
    session->quitting =
        !session->interactive || context->options->force ||
        !document_is_unsaved(&session->document) ||
        session_ask(session, _("Your edits are not saved. Quit? [y/N] ")) == REPLY_YES;
    return STATUS_OK;
}
