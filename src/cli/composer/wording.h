// What findings are called.
#pragma once

#include "cli/composer/review.h"

// As in JSON; "" for REASON_NONE.
const char *finding_kind_name(FindingKind kind);
const char *reason_name(Reason reason);

// For a finding that has a move.
MoveText finding_move_text(const Review *review, const Finding *finding);

// "cook (余詰): ▲２三金 also mates, at ply 9", with no line end.
void finding_describe(const Review *review, const Finding *finding, Buffer *out);

// "unsound (2 cook, 1 detour)", with no line end.
void review_summarise(const Review *review, Buffer *out);
