// "Did you mean": the nearest of some names to a mistyped word.
#pragma once

// Starts as {word}.
typedef struct {
    const char *word;
    const char *best; // NULL while no name is near enough
    int distance;
} Suggestion;

void suggestion_consider(Suggestion *suggestion, const char *name);
