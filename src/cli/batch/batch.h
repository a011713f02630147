// Runs a command's operation on every problem of its INPUTs: a problem a core, output in input
// order and streamed, in bounded memory, with --shard, --output and --resume.
#pragma once

#include "cli/commands/command.h"

// Reports its own errors, and leaves in the context only what is still to be flushed.
Status batch_run(Context *context);
