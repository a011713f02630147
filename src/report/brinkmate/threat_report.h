// A threat and the replies to it, in words, as JSON and as a record's variations. The defender is
// to move in `pos`, which `previous` led to.
#pragma once

#include "analysis/brinkmate/replies.h"
#include "format/notation/notation.h"

typedef struct {
    const Replies *replies;
    Position pos;
    Move previous;
    Notation notation;
    bool is_brinkmate; // as books count, so a reply that is not mated is futile
} ThreatReport;

// "Threat (詰めろ): ..." or that there is none, as a line.
void threat_add_line(const ThreatReport *report, Buffer *out);

// The replies that meet it, and then the others, grouped by their mates.
void threat_add_replies(const ThreatReport *report, Buffer *out);

// The fields `threat` and `defences`.
void threat_add_json(const ThreatReport *report, Buffer *out);

// Adds a variation for each group of replies that has a mate of its own.
void threat_graft(const ThreatReport *report, Record *record, NodeId node);
