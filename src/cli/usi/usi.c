// Two threads take turns to listen. The one that hears `go` searches at once, without a hand-over
// on the clock, while the other listens for `stop`. Commands that come during a search wait in a
// backlog, which the searching thread then works off.

#include "cli/usi/usi.h"

#include "cli/interrupt.h"
#include "cli/usi/commands.h"

#include <stdio.h>
#include <string.h>

enum { MAX_COMMAND_BYTES = 1 << 20, MAX_BACKLOG_BYTES = 1 << 20 };

typedef struct {
    Engine engine;
    pthread_mutex_t ear; // held by the listening thread

    pthread_mutex_t lock; // for all below
    pthread_cond_t has_room;
    bool is_busy, has_ended;
    Buffer backlog; // pairs of strings: a command and its arguments
    long searches_asked, searches_begun, searches_stopped, searches_hit;
    char hit_limits[sizeof(Signals){0}.hit_limits];
} Server;

bool usi_is_greeted(void) {
    static const char GREETING[] = "usi";
    size_t matched = 0;
    int next = getchar();
    for (; GREETING[matched] && next == GREETING[matched]; matched++)
        next = getchar();
    const bool is_greeting = !GREETING[matched] && (next == '\n' || next == '\r' || next == EOF);
    ungetc(next, stdin);
    while (matched > 0)
        ungetc(GREETING[--matched], stdin);
    return is_greeting;
}

// An overlong line is cut to its command, which then fails for want of arguments.
static bool read_line(Buffer *line) {
    char piece[1024];
    bool is_overlong = false;
    buffer_clear(line);
    while (fgets(piece, sizeof piece, stdin)) {
        is_overlong |= line->length > MAX_COMMAND_BYTES;
        if (!is_overlong)
            buffer_add(line, piece);
        if (strchr(piece, '\n'))
            break;
    }
    if (line->length > 0 && (is_overlong || line->failed))
        line->data[strcspn(line->data, " \t")] = '\0';
    return line->length > 0 || !(feof(stdin) || ferror(stdin));
}

// A `stop` or a `ponderhit` covers every search asked for so far, begun or not.
static void signal_search(Server *server) {
    Signals *signals = &server->engine.signals;
    if (server->searches_begun <= server->searches_hit && !signals->is_hit) {
        memcpy(signals->hit_limits, server->hit_limits, sizeof signals->hit_limits);
        signals->stop_pondering = signals->is_hit = true;
    }
    if (server->searches_begun <= server->searches_stopped)
        signals->stop_pondering = signals->stop = true;
}

static void begin_search(Server *server) {
    Signals *signals = &server->engine.signals;
    signals->stop = signals->stop_pondering = signals->is_hit = false;
    server->searches_begun++;
    signal_search(server);
}

static void work_off_backlog(Server *server) {
    pthread_mutex_lock(&server->lock);
    while (server->backlog.length > 0) {
        Buffer commands = server->backlog;
        server->backlog = (Buffer){0};
        pthread_cond_signal(&server->has_room);
        for (char *next = commands.data; next < commands.data + commands.length;) {
            const char *command = next;
            char *arguments = strchr(command, '\0') + 1;
            next = strchr(arguments, '\0') + 1;
            if (strcmp(command, "go") == 0)
                begin_search(server);
            pthread_mutex_unlock(&server->lock);
            engine_execute(&server->engine, command, arguments);
            pthread_mutex_lock(&server->lock);
        }
        buffer_free(&commands);
    }
    server->is_busy = false;
    pthread_mutex_unlock(&server->lock);
}

static void defer(Server *server, const char *command, const char *arguments) {
    const size_t length = server->backlog.length;
    buffer_add_bytes(&server->backlog, command, strlen(command) + 1);
    buffer_add_bytes(&server->backlog, arguments, strlen(arguments) + 1);
    if (server->backlog.failed) {
        // Going on without one command could answer for the wrong position.
        usi_send("info string error: out of memory\n");
        server->backlog.length = length;
        server->has_ended = true;
    }
    while (server->backlog.length > MAX_BACKLOG_BYTES)
        pthread_cond_wait(&server->has_room, &server->lock);
}

// Returns whether the caller is to execute the command; if not, it has been dealt with.
static bool admit(Server *server, const char *command, const char *arguments) {
    const bool is_go = strcmp(command, "go") == 0;
    const bool is_quit = strcmp(command, "quit") == 0;
    bool is_admitted = false;
    pthread_mutex_lock(&server->lock);
    server->searches_asked += is_go;
    if (is_quit || strcmp(command, "stop") == 0 || strcmp(command, "gameover") == 0) {
        server->searches_stopped = server->searches_asked;
        signal_search(server);
        server->has_ended |= is_quit;
    } else if (strcmp(command, "ponderhit") == 0) {
        server->searches_hit = server->searches_asked;
        snprintf(server->hit_limits, sizeof server->hit_limits, "%s", arguments);
        signal_search(server);
    } else if (server->is_busy && strcmp(command, "isready") == 0 &&
               server->searches_stopped < server->searches_asked) {
        // Not after a stop: a GUI would take that search's late reply for the next one's.
        usi_send("readyok\n");
    } else if (server->is_busy) {
        defer(server, command, arguments);
    } else {
        is_admitted = true;
        server->is_busy = is_go;
        if (is_go)
            begin_search(server);
    }
    pthread_mutex_unlock(&server->lock);
    return is_admitted;
}

// Called, and returns, holding the ear.
static void obey(Server *server, char *line) {
    const char *command = usi_take_word(&line);
    if (!admit(server, command, line))
        return;
    const bool is_go = strcmp(command, "go") == 0;
    if (is_go)
        pthread_mutex_unlock(&server->ear);
    engine_execute(&server->engine, command, line);
    if (is_go) {
        work_off_backlog(server);
        pthread_mutex_lock(&server->ear);
    }
}

// At the end of the input a search is left to finish, as a script in a pipe would want.
static void *listen_in_turn(void *argument) {
    Server *server = argument;
    Buffer line = {0};
    pthread_mutex_lock(&server->ear);
    while (!server->has_ended && read_line(&line))
        if (line.length > 0)
            obey(server, line.data);
    server->has_ended = true;
    server->engine.signals.is_deaf = true;
    pthread_mutex_unlock(&server->ear);
    buffer_free(&line);
    return NULL;
}

Status usi_serve(Context *context, const char *first_line) {
    language_use(LANGUAGE_ENGLISH); // the protocol is the same in every locale
    Server server = {.ear = PTHREAD_MUTEX_INITIALIZER,
                     .lock = PTHREAD_MUTEX_INITIALIZER,
                     .has_room = PTHREAD_COND_INITIALIZER};
    engine_init(&server.engine, context);
    char no_arguments[] = "";
    if (first_line)
        engine_execute(&server.engine, first_line, no_arguments);
    pthread_t partner;
    if (!interrupt_start_thread(&partner, listen_in_turn, &server)) {
        engine_free(&server.engine);
        return context_fail(context, "cannot start a thread to listen during searches");
    }
    listen_in_turn(&server);
    pthread_join(partner, NULL);
    buffer_free(&server.backlog);
    engine_free(&server.engine);
    return STATUS_OK;
}

Status usi_run(Context *context) {
    return usi_serve(context, NULL);
}
