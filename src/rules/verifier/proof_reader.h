// The lines and words of a proof, for the verifiers of its two versions. Whatever returns bool is
// false, with the error set, if the text is not as expected.
#pragma once

#include "rules/theorem.h"

#include <stdio.h>

enum { MAX_PROOF_LINE = 64 * MAX_MOVES };

typedef struct {
    FILE *file;
    Theorem *theorem;
    Error *error;
    bool unreadable;
    long line;
    char *text, *rest; // the line, and what is still unread of it
} ProofReader;

// Splits off the text up to one of the separators; "" when there is no more.
char *proof_next_part(char **rest, const char *separators);
char *proof_next_word(ProofReader *reader);

// -1 unless the text is a number below NO_BOUND.
int proof_number(const char *text);

bool proof_read_plies(ProofReader *reader, int *plies);
bool proof_read_hand(ProofReader *reader, Hand *hand);

// These begin a new line. The head runs to the claim, and fills the theorem.
bool proof_read_head(ProofReader *reader);
bool proof_read_key(ProofReader *reader, const char *key);
bool proof_read_node_number(ProofReader *reader, int id);
bool proof_read_end(ProofReader *reader);

// Checks all that follows the head of version 2.
bool proof_check_brinkmate(ProofReader *reader);
