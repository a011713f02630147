#include "cli/usi/engine.h"

#include "base/file.h"
#include "cli/front_end.h"
#include "format/text/text.h"

#include <pthread.h>
#include <unistd.h>

void engine_init(Engine *engine, const Context *context) {
    *engine = (Engine){.options = *context->options};
    engine->context = program_context(&engine->options);
    error_set(&engine->position_error, "no position has been given");
}

void engine_free(Engine *engine) {
    context_free(&engine->context);
    record_free(&engine->record);
}

char *usi_take_word(char **text) {
    static const char BLANKS[] = " \t\r\n";
    char *word = *text + strspn(*text, BLANKS);
    char *end = word + strcspn(word, BLANKS);
    *text = *end ? end + 1 : end;
    *end = '\0';
    return word;
}

void usi_send(const char *text) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    // With no one left to hear it, a search could only waste the machine.
    if (!write_fully(STDOUT_FILENO, text, strlen(text)))
        _exit(STATUS_ERROR);
    pthread_mutex_unlock(&lock);
}

void engine_flush(Engine *engine) {
    usi_send(buffer_text(&engine->context.out));
    buffer_clear(&engine->context.out);
}

void engine_complain(Engine *engine, const Error *error) {
    Buffer *out = &engine->context.out;
    buffer_add(out, "info string error: ");
    text_add_one_line(out, error->message, strlen(error->message));
    buffer_add_char(out, '\n');
    engine_flush(engine);
}
