#pragma once

#include "rules/record.h"

// The title, or failing that the id; "" if there is neither.
const char *caption_title(const Record *record);

// Fills an empty buffer with what a reader needs beside the diagram, as plain text: the author or
// the players, the game if it is not shogi, whose turn it is if not sente's, and the length of the
// mate with any doubt about it.
void caption_details(const Record *record, Buffer *out);

// The length of a main line that mates by checks alone, else the stated one, else 0.
int caption_mate_length(const Record *record);

// How a line ends in that position. 詰み says so if the defender still has legal moves.
const char *caption_ending(const Position *pos, Ending ending);

// Does the title or a detail say what this header does?
bool caption_shows(const Record *record, RecordHeader header);
