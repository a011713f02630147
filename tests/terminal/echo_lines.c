// Reports each line that the editor reads, for editor_test.py.
#include "terminal/color.h"
#include "terminal/editor.h"

#include <stdlib.h>
#include <string.h>

static void offer_words(void *context, Completions *completions) {
    static const char *const WORDS[] = {"load", "solve", "solve", "sort", "５二金", "５五角"};
    (void)context;
    if (strncmp(completions->line, "load ", 5) == 0)
        completions_offer_files(completions);
    else
        for (int i = 0; i < COUNT_OF(WORDS); i++)
            completions_offer(completions, WORDS[i]);
}

static void report(Editor *editor, const char *line) {
    const bool pasted = editor_line_was_pasted(editor);
    if (strcmp(line, "discard") == 0)
        editor_discard_input(editor);
    if (!pasted)
        editor_remember(editor, line);
    printf("got[%s]%s%s.\n", line, pasted ? " pasted" : "",
           editor_has_more(editor, 0) ? " more" : "");
}

int main(void) {
    Error error;
    const EditorOptions options = {.name = "test", .history = "history", .complete = offer_words};
    Editor *editor = editor_open(options, &error);
    if (!editor)
        return EXIT_FAILURE;
    puts(terminal_wants_color(stdout) ? "color" : "plain");
    char *line = NULL;
    for (LineStatus status; (status = editor_read(editor, "> ", &line, &error)) != LINE_END;)
        if (status == LINE_READ)
            report(editor, line);
        else if (status == LINE_REFUSED)
            printf("refused %ld: %s\n", error.line, error.message);
        else
            puts("cancelled");
    editor_close(editor);
    return EXIT_SUCCESS;
}
