// Where `solve --proof PATH` puts its proofs: the file PATH for one problem, or a file each in the
// directory PATH for several.
#pragma once

#include "report/request/context.h"

// These are the program's FrontEnd. The first two make and free the context's `state`.
Status proof_files_begin(Context *context);
Status proof_files_end(Context *context);
bool proof_files_add(Context *context, const Problem *problem, Proof *proof);
ProofStatus proof_files_verify(const Context *context, const Problem *problem, Theorem *theorem,
                               Error *error);
