// A command of the shell or the REPL. The rows are in command_table.c.
#pragma once

#include "cli/front_end.h"
#include "report/operation.h"

typedef enum { IN_SHELL = 1, IN_REPL = 2, ANYWHERE = IN_SHELL | IN_REPL } CommandPlace;

struct Command {
    const char *name;
    const char *usage;   // the arguments, "INPUT..." last; the REPL's help leaves that out
    const char *summary; // one short line
    const char *example; // a whole command, less "tsume"
    CommandPlace place;
    const OptionId *options; // NULL for its operation's, or none

    // One of these two, or both: then the REPL calls `run`, which may go on to the operation.
    const Operation *operation;
    Status (*run)(Context *context);

    bool handles_signals;     // else Ctrl-C sets the flag of interrupt.h, which it must watch
    bool compares_lengths;    // so that the first mate found will not do
    bool takes_text;          // in the REPL, even words that look like options
    const char *repl_example; // for an ANYWHERE command, if `example` will not do in the REPL
    const char *heading;      // begins a group in the REPL's help
};

// In the order that help lists them; a name of NULL ends it. Two rows may share a name if their
// places differ.
extern const Command COMMANDS[];

// NULL if there is none; `error`, which may be NULL, then suggests the nearest.
const Command *command_find(const char *name, CommandPlace place, Error *error);

// All that it takes in the shell; may be NULL.
static inline const OptionId *command_options(const Command *command) {
    return command->options || !command->operation ? command->options : command->operation->options;
}

// Does it do the same to each problem of its INPUTs, or to the REPL's board?
static inline bool command_takes_problems(const Command *command) {
    return command->operation && command->operation->each;
}

// Makes it the context's.
static inline void command_choose(const Command *command, Context *context) {
    context->command = command;
    context->operation = command->operation;
}

// For a command that takes no problems, or has a `run` of its own.
static inline Status command_run(Context *context) {
    return context->command->run ? context->command->run(context)
                                 : context->operation->run(context);
}

// A command's page of help.
void help_add_command(const Command *command, CommandPlace place, Buffer *out);
