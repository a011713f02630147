#include "format/picture/caption.h"
#include "format/picture/drawing.h"
#include "format/picture/markup.h"
#include "format/stream/printers.h"
#include "format/text/text.h"
#include "rules/sfen.h"

enum { TITLE_SIZE = 20, DETAILS_SIZE = 14, LEAST_SIZE = 9, LEADING = 9, PADDING = 8 };

static int line_height(const char *text, int size) {
    return *text ? size + LEADING : 0;
}

// Cuts the text short, with an ellipsis, if it is wider than `columns`.
static void add_shortened(const char *text, int columns, Buffer *out) {
    Buffer shown = {0};
    const bool fits = text_width(text) <= columns;
    while (*text && (fits || text_width(buffer_text(&shown)) <= columns - 4) &&
           shown.length < (size_t)columns * 8) { // some characters have no width
        const char *start = text;
        text_next_code(&text);
        buffer_add_bytes(&shown, start, (size_t)(text - start));
    }
    markup_add_text(out, buffer_text(&shown));
    buffer_add(out, *text ? "…" : "");
    out->failed |= shown.failed;
    buffer_free(&shown);
}

static void add_centred_line(const char *text, Box box, int baseline, int most, Buffer *out) {
    if (!*text)
        return;
    const int width = box.width - 4 * PADDING;
    const int size = drawing_font_size(text, width, LEAST_SIZE, most);
    buffer_printf(out, "<text x=\"%d\" y=\"%d\" font-size=\"%d\" text-anchor=\"middle\">",
                  box.left + box.width / 2, baseline, size);
    add_shortened(text, 2 * width / size, out);
    buffer_add(out, "</text>\n");
}

static void add_picture(const Record *record, Buffer *out) {
    const Game *game = &record->start.rules->game;
    const char *title = caption_title(record);
    Buffer details = {0};
    caption_details(record, &details);
    const int title_height = line_height(title, TITLE_SIZE);
    const int heading = title_height + line_height(buffer_text(&details), DETAILS_SIZE);
    Box box = drawing_box(game);
    box.top -= heading + PADDING;
    box.height += heading + PADDING;

    buffer_printf(out,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" xml:lang=\"ja\" width=\"%d\" "
                  "height=\"%d\" viewBox=\"%d %d %d %d\" font-family=\"" PICTURE_FONTS
                  "\">\n<title>",
                  box.width, box.height, box.left, box.top, box.width, box.height);
    markup_add_text(out, *title ? title : game->japanese_name);
    buffer_printf(out, "</title>\n<desc>%s</desc>\n",
                  sfen_of(&record->start, record->move_number).text);
    buffer_printf(out, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"#fff\"/>\n",
                  box.left, box.top, box.width, box.height);
    add_centred_line(title, box, box.top + title_height, TITLE_SIZE, out);
    add_centred_line(buffer_text(&details), box, box.top + heading, DETAILS_SIZE, out);
    drawing_add_board(game, out);
    drawing_add_pieces(record, out);
    buffer_add(out, "</svg>\n");
    out->failed |= details.failed;
    buffer_free(&details);
}

bool svg_print(Printer *printer) {
    const Record *record = printer->record;
    if (printer->index > 0)
        return error_set(printer->error, "an SVG file holds one position: write several into a "
                                         "directory, or as one HTML page");
    for (int i = 0; i < record->header_count; i++)
        if (!caption_shows(record, record->headers[i]))
            printer->dropped |= DROPPED_HEADERS;
    add_picture(record, printer->out);
    return true;
}
