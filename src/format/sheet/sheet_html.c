// The sheet as a page for paper: each problem starts a leaf, and there is no script.
#include "format/picture/caption.h"
#include "format/picture/drawing.h"
#include "format/picture/markup.h"
#include "format/sheet/layout.h"

#include <string.h>

static const char STYLE[] =
    "@page{margin:16mm}\n"
    "body{max-width:178mm;margin:auto;padding:0 2mm;background:#fff;color:#000;"
    "font:10.5pt/1.7 " PICTURE_FONTS ";overflow-wrap:anywhere}\n"
    "article+article{break-before:page}\n"
    "@media screen{article{margin:12mm 0}}\n"
    "header{border-bottom:1.5pt solid}\n"
    "h1{margin:0;font-size:15pt}\n"
    "p{margin:0;break-inside:avoid}\n"
    "svg{display:block;max-width:100%;height:92mm;margin:3mm auto}\n"
    "section{margin-top:2.5mm}\n"
    "h2{margin:0 0 1mm;border-bottom:.5pt solid;font-size:11pt;break-after:avoid}\n"
    "h2 small{margin-left:1em;font-size:8pt;font-weight:400}\n"
    "span{display:inline-block;text-indent:0}\n"
    "b{display:inline-block;box-sizing:border-box;min-width:1.5em;margin-right:.15em;"
    "border:.5pt solid;border-radius:1em;font:8pt/1.35 sans-serif;text-align:center;"
    "text-indent:0;vertical-align:.15em}\n"
    ".note{padding-left:18pt;text-indent:-18pt}\n"
    ".note>b{margin-right:6pt}\n"
    ".main{font-size:12pt;break-inside:auto}\n";

void sheet_html_begin(Buffer *out) {
    buffer_printf(out,
                  "<!DOCTYPE html>\n<html lang=\"ja\">\n<meta charset=\"utf-8\">\n"
                  "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n"
                  "<title>詰将棋</title>\n<style>\n%s</style>\n",
                  STYLE);
}

static void add_header(const Record *record, Buffer *out) {
    Buffer details = {0};
    caption_details(record, &details);
    for (int i = 0; i < record->header_count; i++)
        if (!caption_shows(record, record->headers[i]))
            buffer_printf(&details, "%s%s：%s", details.length > 0 ? "　" : "",
                          record_text(record, record->headers[i].key),
                          record_text(record, record->headers[i].value));
    buffer_add(out, "<header><h1>");
    markup_add_text(out, *caption_title(record) ? caption_title(record) : "詰将棋");
    buffer_add(out, "</h1><p>");
    markup_add_text(out, buffer_text(&details));
    buffer_add(out, "</p></header>\n");
    out->failed |= details.failed;
    buffer_free(&details);
}

static void add_diagram(const Record *record, Buffer *out) {
    const Game *game = &record->start.rules->game;
    const Box box = drawing_box(game);
    buffer_printf(out, "<svg viewBox=\"%d %d %d %d\">\n", box.left, box.top, box.width, box.height);
    drawing_add_board(game, out);
    drawing_add_pieces(record, out);
    buffer_add(out, "</svg>\n");
}

// Each move is a span, so that no line breaks inside it. Only a comment has the user's text.
static void add_paragraph(const Paragraph *paragraph, Buffer *out) {
    if (paragraph->mark != NO_MARK)
        buffer_printf(out, "<p class=\"note\"><b>%s</b>", mark_text(paragraph->mark).text);
    else
        buffer_add(out, paragraph->section == SECTION_MAIN_LINE ? "<p class=\"main\">" : "<p>");
    const char *text = buffer_text(&paragraph->text);
    buffer_add(out, "<span>");
    for (bool in_mark = false; *text && *text != *SHEET_COMMENT; text++) {
        in_mark ^= *text == *SHEET_MARK;
        if (*text == *SHEET_MARK)
            buffer_add(out, in_mark ? "<b>" : "</b>");
        else if (*text == *SHEET_BREAK)
            buffer_add(out, "</span><span>");
        else
            buffer_add_char(out, *text);
    }
    buffer_add(out, "</span>");
    markup_add_text(out, text + (*text == *SHEET_COMMENT));
    buffer_add(out, "</p>\n");
}

static void add_section(const SheetLayout *layout, SheetSection section, Buffer *out) {
    bool is_open = false;
    for (int i = 0; i < layout->count; i++) {
        if (layout->paragraphs[i].section != section)
            continue;
        if (!is_open)
            buffer_printf(out, "<section><h2>%s<small>%s</small></h2>\n", section_name(section),
                          section_gloss(section));
        is_open = true;
        add_paragraph(&layout->paragraphs[i], out);
    }
    buffer_add(out, is_open ? "</section>\n" : "");
}

bool sheet_html_print(Printer *printer) {
    Buffer *out = printer->out;
    SheetLayout layout = {0};
    const bool is_laid_out = sheet_lay_out(&layout, printer);
    buffer_add(out, "<article>");
    add_header(printer->record, out);
    add_diagram(printer->record, out);
    for (SheetSection section = 0; section < SECTION_COUNT; section++)
        add_section(&layout, section, out);
    buffer_add(out, "</article>\n");
    sheet_layout_free(&layout);
    return is_laid_out;
}
