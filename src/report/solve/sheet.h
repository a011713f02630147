// `solve --to sheet`: a problem as a composer submits it, with the main line audited and explained.
#pragma once

#include "report/request/context.h"

// Refuses the options of `solve` that a sheet has no use for, and the reverse.
bool sheet_check_options(const Options *options, Error *error);

// Searches, and makes `record`, which is {0}, all that the sheet says. The status is that of the
// verdict, as for `solve`.
Status sheet_make_record(Context *context, const Problem *given, Record *record);
