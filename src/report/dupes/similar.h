// `dupes --similar`: the steps of an Operation. The pairs are ranked, so they come at the end.
#pragma once

#include "report/request/context.h"

Status similar_begin(Context *context);
Status similar_each(Context *context, const Problem *problem);
Status similar_end(Context *context);
