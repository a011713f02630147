// USI options, each another name for a row of the option table.
#pragma once

#include "cli/usi/engine.h"

void engine_describe_options(const Engine *engine, Buffer *out);
void engine_set_option(Engine *engine, char *arguments);
