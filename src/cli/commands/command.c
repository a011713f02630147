#include "cli/commands/command.h"

#include "format/text/text.h"
#include "report/request/suggest.h"

const Command *command_find(const char *name, CommandPlace place, Error *error) {
    bool exists_elsewhere = false;
    for (const Command *command = COMMANDS; command->name; command++) {
        if (strcmp(command->name, name) != 0)
            continue;
        if (command->place & place)
            return command;
        exists_elsewhere = true;
    }
    if (!error)
        return NULL;
    Suggestion suggestion = {.word = name};
    for (const Command *command = COMMANDS; command->name; command++)
        if (command->place & place)
            suggestion_consider(&suggestion, command->name);
    const Excerpt word = text_excerpt(name, strlen(name));
    if (exists_elsewhere && place == IN_REPL)
        error_set(error, "%s works only from the shell, as `tsume %s`", name, name);
    else if (exists_elsewhere)
        error_set(error, "%s works only in the REPL, which plain `tsume` starts", name);
    else if (suggestion.best)
        error_set(error, "unknown command \"%s\"; did you mean %s?", word.text, suggestion.best);
    else
        error_set(error, "unknown command \"%s\"; `%shelp` lists them", word.text,
                  place == IN_SHELL ? "tsume " : "");
    return NULL;
}
