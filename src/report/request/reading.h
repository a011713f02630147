// From the records of a text to the problems that an operation is run on.
#pragma once

#include "report/operation.h"

// How the context's operation wants its input read.
ReadOptions reading_options(const Context *context);

// The position that the record stands for, or that --ply picks. --mirror and --swap-colours change
// the record. The problem's strings are "".
bool problem_of_record(Problem *problem, const Context *context, Record *record, Format format,
                       Error *error);

// Is the reader's `count`th record one of a list, which its file's name alone does not tell apart?
bool reading_is_in_list(const Reader *reader, long count);

// The record's own id, else the problem's path, and its line if it is in a list.
void problem_add_id(const Problem *problem, const char *own_id, bool is_in_list, Buffer *out);

// Notes what the reader took for granted. The note on the unused pieces is given once in a run.
void reading_add_notes(Context *context, const Problem *problem, bool *has_named_rest);
