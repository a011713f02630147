#include "terminal/editor.h"

#include "base/xdg.h"
#include "terminal/color.h"
#include "terminal/history.h"
#include "terminal/keys.h"
#include "terminal/signals.h"

#include <histedit.h>
#include <langinfo.h>
#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

struct Editor {
    EditorOptions options;
    Buffer line;
    long line_number;

    // The rest is for a terminal only.
    EditLine *libedit;
    History *history;
    char *history_path;
    FILE *screen;
    Keys keys;
    const char *prompt;
    bool pasted, cancelled;
};

static Editor *editor_of(EditLine *libedit) {
    void *editor = NULL;
    el_get(libedit, EL_CLIENTDATA, &editor);
    return editor;
}

static const char *give_prompt(EditLine *libedit) {
    return editor_of(libedit)->prompt;
}

static void ask_for_paste_markers(Editor *editor, bool wanted) {
    if (terminal_takes_escapes(editor->screen))
        fputs(wanted ? "\033[?2004h" : "\033[?2004l", editor->screen);
    fflush(editor->screen);
}

static void take_terminal(Editor *editor) {
    signals_catch();
    el_set(editor->libedit, EL_PREP_TERM, 1);
}

static void give_terminal_back(Editor *editor) {
    el_set(editor->libedit, EL_PREP_TERM, 0);
    signals_release();
}

static void begin_editing(Editor *editor) {
    take_terminal(editor);
    el_resize(editor->libedit);
    ask_for_paste_markers(editor, true);
}

static void end_editing(Editor *editor) {
    ask_for_paste_markers(editor, false);
    give_terminal_back(editor);
}

static void act_on_signal(Editor *editor, int number) {
    if (number == SIGINT) {
        editor->cancelled = true;
    } else if (number == SIGWINCH) {
        el_resize(editor->libedit);
    } else {
        // Also for SIGCONT: a shell resets the terminal of a job that SIGSTOP has stopped.
        end_editing(editor);
        raise(number);
        begin_editing(editor);
        el_set(editor->libedit, EL_REFRESH);
        // A program that outlives these wants to tidy up, and not to wait for the rest of the line.
        editor->cancelled = number == SIGTERM || number == SIGHUP;
    }
}

// libedit's source of characters: 1 for a character, 0 for none.
static int give_key(EditLine *libedit, wchar_t *key) {
    Editor *editor = editor_of(libedit);
    while (!editor->cancelled) {
        const KeyStatus status = keys_next(&editor->keys, key);
        if (status == KEY_END)
            break;
        if (status == KEY_SIGNAL) {
            act_on_signal(editor, signals_take());
            continue;
        }
        editor->pasted |= editor->keys.in_paste;
        const LineInfoW *line = el_wline(libedit);
        // A line past the limit will be refused, so it need not grow.
        if (line->lastchar - line->buffer <= EDITOR_MAX_LINE || *key == '\n')
            return 1;
    }
    *key = 0;
    return 0;
}

static unsigned char complete(Editor *editor, const char *typed) {
    Completions completions = completions_for(typed);
    editor->options.complete(editor->options.context, &completions);
    Buffer extension = {0};
    completions_extension(&completions, &extension);
    unsigned char result = CC_REFRESH_BEEP;
    if (extension.length > 0) {
        el_insertstr(editor->libedit, extension.data);
        result = CC_REFRESH;
    } else if (completions.count > 1) {
        int columns = 80;
        el_get(editor->libedit, EL_GETTC, "co", &columns);
        fputc('\n', editor->screen);
        completions_list(&completions, editor->screen, columns);
        result = CC_REDISPLAY;
    }
    buffer_free(&extension);
    completions_free(&completions);
    return result;
}

static unsigned char on_tab(EditLine *libedit, wint_t key) {
    (void)key;
    Editor *editor = editor_of(libedit);
    // Where pastes have no markers, the sign of one is that more text is already waiting.
    if (editor->keys.in_paste || keys_pending(&editor->keys, 0)) {
        el_insertstr(libedit, "\t");
        return CC_REFRESH;
    }
    const LineInfo *line = el_line(libedit);
    char *typed = strndup(line->buffer, (size_t)(line->cursor - line->buffer));
    const unsigned char result =
        typed && editor->options.complete ? complete(editor, typed) : CC_REFRESH_BEEP;
    free(typed);
    return result;
}

static void configure_libedit(Editor *editor) {
    static const char *const BINDINGS[][2] = {
        {"^I", "complete"},
        {"^R", "em-inc-search-prev"},
        {"^W", "ed-delete-prev-word"},
        {"\\e[3~", "ed-delete-next-char"},
        {"\\e[1;5C", "em-next-word"},
        {"\\e[1;5D", "ed-prev-word"},
    };
    EditLine *libedit = editor->libedit;
    el_set(libedit, EL_CLIENTDATA, editor);
    el_set(libedit, EL_PROMPT, give_prompt);
    el_set(libedit, EL_EDITOR, "emacs");
    el_set(libedit, EL_HIST, history, editor->history);
    el_wset(libedit, EL_GETCFN, give_key);
    el_wset(libedit, EL_ADDFN, L"complete", L"Complete a word", on_tab);
    // Untranslated, a pasted CR LF can be told from two line ends.
    el_set(libedit, EL_SETTY, "-d", "-inlcr", "-icrnl", NULL);
    for (int i = 0; i < COUNT_OF(BINDINGS); i++)
        el_set(libedit, EL_BIND, BINDINGS[i][0], BINDINGS[i][1], NULL);
    el_source(libedit, NULL);
}

static void add_to_history(void *list, const char *line) {
    history(list, &(HistEvent){0}, H_ENTER, line);
}

static bool open_terminal(Editor *editor, Error *error) {
    // In any other locale libedit silently drops Japanese.
    if (!setlocale(LC_CTYPE, "") || strcmp(nl_langinfo(CODESET), "UTF-8") != 0)
        setlocale(LC_CTYPE, "C.UTF-8");
    editor->history = history_init();
    editor->libedit = el_init(editor->options.name, stdin, editor->screen, stderr);
    if (!editor->history || !editor->libedit || !signals_open())
        return error_set(error, "cannot set up line editing");
    history(editor->history, &(HistEvent){0}, H_SETSIZE, HISTORY_LINES);
    history(editor->history, &(HistEvent){0}, H_SETUNIQUE, 1);
    configure_libedit(editor);
    if (editor->options.history)
        editor->history_path = xdg_path(XDG_STATE, editor->options.history, &(Error){0});
    if (editor->history_path)
        history_file_load(editor->history_path, add_to_history, editor->history);
    return true;
}

Editor *editor_open(EditorOptions options, Error *error) {
    Editor *editor = calloc(1, sizeof *editor);
    if (!editor) {
        error_out_of_memory(error);
        return NULL;
    }
    editor->options = options;
    editor->screen = isatty(STDOUT_FILENO) ? stdout : stderr; // as under `| tee`
    if (isatty(STDIN_FILENO) && isatty(fileno(editor->screen)) && !open_terminal(editor, error)) {
        editor_close(editor);
        return NULL;
    }
    return editor;
}

void editor_close(Editor *editor) {
    if (!editor)
        return;
    if (editor->libedit) {
        el_end(editor->libedit);
        signals_close();
    }
    if (editor->history)
        history_end(editor->history);
    free(editor->history_path);
    keys_discard(&editor->keys);
    buffer_free(&editor->line);
    free(editor);
}

bool editor_is_interactive(const Editor *editor) {
    return editor->libedit != NULL;
}

static LineStatus read_edited(Editor *editor, const char *prompt) {
    editor->prompt = prompt;
    editor->pasted = editor->cancelled = false;
    begin_editing(editor);
    int count = 0;
    const char *text = el_gets(editor->libedit, &count);
    LineStatus status = LINE_READ;
    if (editor->cancelled) {
        keys_discard(&editor->keys);
        fputs("^C\n", editor->screen);
        status = LINE_CANCELLED;
    } else if (text) {
        buffer_add_bytes(&editor->line, text, strcspn(text, "\n"));
    } else {
        fputc('\n', editor->screen);
        status = LINE_END;
    }
    end_editing(editor);
    return status;
}

static LineStatus read_plain(Buffer *line) {
    int byte = getchar();
    if (byte == EOF)
        return LINE_END;
    for (; byte != EOF && byte != '\n'; byte = getchar())
        if (line->length <= EDITOR_MAX_LINE + 1)
            buffer_add_char(line, (char)byte);
    if (line->length > 0 && line->data[line->length - 1] == '\r')
        line->data[--line->length] = '\0';
    return LINE_READ;
}

static bool check_line(Buffer *line, Error *error) {
    if (line->length > EDITOR_MAX_LINE)
        return error_set(error, "the line is longer than %d bytes", EDITOR_MAX_LINE);
    if (strlen(buffer_text(line)) < line->length)
        return error_set(error, "the line is not text: it has a NUL byte");
    buffer_add_char(line, '\0'); // so that an empty line has memory too
    return !line->failed || error_out_of_memory(error);
}

LineStatus editor_read(Editor *editor, const char *prompt, char **line, Error *error) {
    fflush(stdout);
    buffer_clear(&editor->line);
    const LineStatus status =
        editor->libedit ? read_edited(editor, prompt) : read_plain(&editor->line);
    if (status != LINE_READ)
        return status;
    editor->line_number++;
    if (!check_line(&editor->line, error)) {
        error->line = editor->line_number;
        return LINE_REFUSED;
    }
    *line = editor->line.data;
    return LINE_READ;
}

long editor_line_number(const Editor *editor) {
    return editor->line_number;
}

void editor_remember(Editor *editor, const char *line) {
    // H_ENTER gives 0 for a repeat of the last line.
    if (editor->libedit && line[strspn(line, " \t")] &&
        history(editor->history, &(HistEvent){0}, H_ENTER, line) > 0 && editor->history_path)
        history_file_append(editor->history_path, line);
}

bool editor_line_was_pasted(const Editor *editor) {
    return editor->pasted;
}

bool editor_has_more(Editor *editor, int milliseconds) {
    if (!editor->libedit)
        return false;
    take_terminal(editor);
    const bool more = keys_pending(&editor->keys, milliseconds);
    give_terminal_back(editor);
    return more;
}

void editor_discard_input(Editor *editor) {
    if (!editor->libedit)
        return;
    keys_discard(&editor->keys);
    tcflush(STDIN_FILENO, TCIFLUSH);
}
