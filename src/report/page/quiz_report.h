// What lets a visitor solve on the HTML page: a quiz as JSON, which page/solving.js reads.
#pragma once

#include "analysis/quiz/quiz.h"

// Works the quiz out, and adds its element for the page's problem at `index`. The record must suit.
void quiz_add_element(Solver *solver, const Record *record, long index, LengthRule length,
                      const Limits *limits, Buffer *out);
