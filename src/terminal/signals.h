// While a line is edited, signals are noted and acted on later, so that the terminal can be put
// back before the process stops or ends. (libedit's own handling signals the whole process group.)
#pragma once

#include "base/common.h"

// False if no pipe can be had.
bool signals_open(void);
void signals_close(void);

// Between these two, signals are noted. Releasing puts the program's own handlers back and raises
// the signals that were not taken.
void signals_catch(void);
void signals_release(void);

// Readable while a signal is waiting.
int signals_descriptor(void);

// The oldest waiting signal, or 0.
int signals_take(void);
