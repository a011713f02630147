#include "format/writer.h"

#include "format/notation/names.h"
#include "format/stream/printers.h"
#include "format/text/encoding.h"

enum {
    ANNOTATIONS = DROPPED_COMMENTS | DROPPED_TIMES | DROPPED_BOOKMARKS,
    ALL_BUT_MOVES = ANNOTATIONS | DROPPED_VARIATIONS | DROPPED_ENDING,
    PLAY = ALL_BUT_MOVES | DROPPED_MOVES,
    CSA_LACKS = DROPPED_VARIATIONS | DROPPED_BOOKMARKS | DROPPED_MOVE_NUMBER,
};

typedef struct {
    bool (*print)(Printer *printer);
    Dropped lacks;
    const char *separator; // between records
    const char *signature; // before each record
    bool is_cp932;
} FormatWriter;

static const FormatWriter WRITERS[FORMAT_COUNT] = {
    [FORMAT_DIAGRAM] = {diagram_print, PLAY | DROPPED_MOVE_NUMBER, "\n", "", false},
    [FORMAT_BOD] = {bod_print, PLAY, "\n", "", false},
    [FORMAT_SFEN] = {sfen_print, PLAY | DROPPED_HEADERS | DROPPED_GAME, "", "", false},
    [FORMAT_USI] = {usi_print, ALL_BUT_MOVES | DROPPED_HEADERS | DROPPED_GAME, "", "", false},
    [FORMAT_KIF] = {kif_print, 0, "\n", "#KIF version=2.0 encoding=Shift_JIS\n", true},
    [FORMAT_KIFU] = {kif_print, 0, "\n", "#KIF version=2.0 encoding=UTF-8\n", false},
    // Kifu for JS refuses a file that starts with #KI2, but between records it marks the boundary.
    [FORMAT_KI2] = {ki2_print, DROPPED_TIMES, "\n#KI2 version=2.0 encoding=Shift_JIS\n", "", true},
    [FORMAT_KI2U] = {ki2_print, DROPPED_TIMES, "\n#KI2 version=2.0 encoding=UTF-8\n", "", false},
    [FORMAT_CSA] = {csa_print, CSA_LACKS, "/\n", "V2.2\n", false},
    [FORMAT_CSA3] = {csa3_print, CSA_LACKS, "/\n", "'CSA encoding=UTF-8\nV3.0\n", false},
    [FORMAT_JKF] = {jkf_print, DROPPED_BOOKMARKS | DROPPED_MOVE_NUMBER, "", "", false},
    [FORMAT_SHEET] = {sheet_print, DROPPED_TIMES | DROPPED_BOOKMARKS, "\n", SHEET_SIGNATURE "1\n",
                      false},
    [FORMAT_SHEET_HTML] = {sheet_html_print,
                           DROPPED_TIMES | DROPPED_BOOKMARKS | DROPPED_MOVE_NUMBER, "", "", false},
    [FORMAT_SVG] = {svg_print, PLAY, "", "", false},
    [FORMAT_HTML] = {html_print, DROPPED_TIMES | DROPPED_BOOKMARKS | DROPPED_MOVE_NUMBER, "", "",
                     false},
};

// The node after this one, in an order that reaches them all; NO_NODE after the last.
static NodeId node_after(const RecordNode *nodes, NodeId id) {
    if (nodes[id].child != NO_NODE)
        return nodes[id].child;
    while (id != NO_NODE && nodes[id].sibling == NO_NODE)
        id = nodes[id].parent;
    return id == NO_NODE ? NO_NODE : nodes[id].sibling;
}

static Dropped contents_of(const Record *record) {
    Dropped contents = record->header_count > 0 ? DROPPED_HEADERS : 0;
    contents |= record->move_number != 1 ? DROPPED_MOVE_NUMBER : 0;
    contents |= game_needs_naming(&record->start.rules->game) ? DROPPED_GAME : 0;
    for (NodeId id = ROOT_NODE; id != NO_NODE; id = node_after(record->nodes, id)) {
        const RecordNode *node = &record->nodes[id];
        contents |= node->move != NO_MOVE ? DROPPED_MOVES : 0;
        contents |= node->sibling != NO_NODE ? DROPPED_VARIATIONS : 0;
        contents |= node->comment ? DROPPED_COMMENTS : 0;
        contents |= node->milliseconds > 0 ? DROPPED_TIMES : 0;
        contents |= node->bookmark ? DROPPED_BOOKMARKS : 0;
        contents |= node->ending ? DROPPED_ENDING : 0;
    }
    return contents;
}

static bool print_as_cp932(const FormatWriter *writer, Printer *printer) {
    Buffer *out = printer->out;
    Buffer text = {0};
    bool lossy = false;
    printer->out = &text;
    const bool printed =
        writer->print(printer) &&
        (cp932_encode(buffer_text(&text), text.length, out, &lossy) ||
         error_set(printer->error,
                   "this system's iconv has no CP932: write kifu or ki2u, which are UTF-8"));
    printer->out = out;
    printer->dropped |= lossy ? DROPPED_CHARACTERS : 0;
    out->failed |= text.failed;
    buffer_free(&text);
    return printed;
}

void writer_begin(Format format, Buffer *out) {
    if (format == FORMAT_HTML)
        html_begin(out);
    else if (format == FORMAT_SHEET_HTML)
        sheet_html_begin(out);
}

void writer_end(Format format, Buffer *out) {
    if (format == FORMAT_HTML)
        html_end(out);
}

bool writer_add(Format format, WriteOptions options, const Record *record, long index, Buffer *out,
                Dropped *dropped, Error *error) {
    const FormatWriter *writer = &WRITERS[format];
    if (record->failed || out->failed)
        return error_out_of_memory(error);
    const size_t start = out->length;
    Printer printer = {record, index, out, contents_of(record) & writer->lacks, error, options};
    buffer_add(out, index > 0 ? writer->separator : "");
    buffer_add(out, writer->signature);
    const bool printed =
        writer->is_cp932 ? print_as_cp932(writer, &printer) : writer->print(&printer);
    if (printed && !out->failed) {
        *dropped |= printer.dropped;
        return true;
    }
    if (out->length > start)
        out->data[out->length = start] = '\0';
    out->failed = false;
    return printed && error_out_of_memory(error);
}

bool record_write(Format format, const Record *record, Buffer *out, Dropped *dropped,
                  Error *error) {
    writer_begin(format, out);
    if (!writer_add(format, (WriteOptions){0}, record, 0, out, dropped, error))
        return false;
    writer_end(format, out);
    return !out->failed || error_out_of_memory(error);
}

void dropped_describe(Dropped dropped, Buffer *out) {
    static const char *const NAMES[] = {N_("moves"),
                                        N_("variations"),
                                        N_("comments"),
                                        N_("times"),
                                        N_("bookmarks"),
                                        N_("headers"),
                                        N_("the ending"),
                                        N_("the move number"),
                                        N_("characters that CP932 lacks (written as 〓)"),
                                        N_("the game's name (give --game when reading it)")};
    const char *comma = "";
    for (int bit = 0; bit < COUNT_OF(NAMES); bit++)
        if (dropped >> bit & 1) {
            buffer_printf(out, "%s%s", comma, _(NAMES[bit]));
            comma = _(", ");
        }
}
