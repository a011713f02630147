// The quickest forced brinkmate (必至). See doc/brinkmate.md.
#pragma once

#include "analysis/brinkmate/length.h"

typedef enum {
    BRINKMATE_UNKNOWN,
    BRINKMATE_FOUND,
    BRINKMATE_NONE,
    BRINKMATE_MATE, // checks alone do it
} BrinkmateVerdict;

typedef struct {
    BrinkmateVerdict verdict;
    bool shortest;     // it is proved that there is no quicker one
    bool mate_is_open; // it is not known whether checks alone mate
    int none_within;   // there is none within so many plies, or ANY_PLIES; below 0 if not known
    int plies;
    Move line[MAX_BRINKMATE_PLIES];
} Brinkmate;

// Its graph may take `memory` bytes. NULL if out of memory.
BrinkSearch *brinkmate_search_new(BudgetedSolver solver, LengthRule length, size_t memory);
void brinkmate_search_free(BrinkSearch *search);

// Either side may be to move. Shortening leaves part of the job's limits for what follows.
void brinkmate_solve(BrinkSearch *search, const Position *pos, const Goal *goal, Brinkmate *result);

// The certificate of a brinkmate that this search has found, as for proof_build().
bool brinkmate_prove(Proof *proof, BrinkSearch *search, const Position *pos, size_t memory,
                     Error *error);
