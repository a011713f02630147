// The sheet as text.
#include "format/sheet/layout.h"
#include "format/text/text.h"

enum { LINE_COLUMNS = 76 };

// Lines break only after 、 and ・, by which the reader knows that they go on.
static void add_wrapped(const char *head, const char *text, Buffer *out) {
    const int indent = text_width(head);
    buffer_add(out, head);
    Buffer unit = {0};
    for (int column = indent; *text; text += *text == *SHEET_BREAK) {
        buffer_clear(&unit);
        for (; *text && *text != *SHEET_BREAK; text++)
            if (*text != *SHEET_MARK && *text != *SHEET_COMMENT)
                buffer_add_char(&unit, *text);
        const int width = text_width(buffer_text(&unit));
        if (column > indent && column + width > LINE_COLUMNS) {
            buffer_printf(out, "\n%*s", indent, "");
            column = indent;
        }
        buffer_add(out, buffer_text(&unit));
        column += width;
    }
    buffer_add_char(out, '\n');
    out->failed |= unit.failed;
    buffer_free(&unit);
}

static void add_paragraph(const Record *record, const Paragraph *paragraph, Buffer *out) {
    Buffer head = {0};
    if (paragraph->section == SECTION_REMARKS)
        buffer_add(&head, "※");
    else if (paragraph->section != SECTION_MAIN_LINE)
        text_add_padded(&head, mark_text(paragraph->mark).text,
                        MAX(text_width(mark_text(paragraph->mark).text) + 1, 3));
    else if (record_length(record) > 0)
        buffer_printf(&head, "【%s】", section_name(SECTION_MAIN_LINE));
    add_wrapped(buffer_text(&head), buffer_text(&paragraph->text), out);
    out->failed |= head.failed;
    buffer_free(&head);
}

bool sheet_print(Printer *printer) {
    Buffer *out = printer->out;
    SheetLayout layout = {0};
    const bool is_laid_out = sheet_lay_out(&layout, printer);
    printer->names_rest = true;
    bod_print_head(printer, false);
    for (SheetSection section = 0; section < SECTION_COUNT; section++) {
        bool needs_heading = section != SECTION_MAIN_LINE;
        for (int i = 0; i < layout.count; i++) {
            if (layout.paragraphs[i].section != section)
                continue;
            if (needs_heading)
                buffer_printf(out, "【%s】%s\n", section_name(section), section_gloss(section));
            needs_heading = false;
            add_paragraph(printer->record, &layout.paragraphs[i], out);
        }
    }
    sheet_layout_free(&layout);
    return is_laid_out;
}
