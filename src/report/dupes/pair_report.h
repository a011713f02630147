// Two problems that are alike, in words or as a row of JSON.
#pragma once

#include "analysis/similar/resemblance.h"
#include "report/dupes/origins.h"

typedef struct {
    const Corpus *corpus;
    const Origins *origins; // numbered as the corpus is
    const Options *options;
    const char *command;
} PairReport;

// One line, in the form that the options ask for.
void pair_report_add(const PairReport *report, Pairing pairing, Buffer *out);
