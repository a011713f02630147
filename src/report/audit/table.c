#include "report/audit/table.h"

#include "analysis/compose/line_traits.h"
#include "format/table/table_cell.h"
#include "format/text/text.h"
#include "report/audit/wording.h"
#include "rules/sfen.h"

typedef enum {
    COLUMN_ID,
    COLUMN_TITLE,
    COLUMN_AUTHOR,
    COLUMN_GRADE,
    COLUMN_PLIES,
    COLUMN_FLAW,
    COLUMN_DIFFICULTY,
    COLUMN_SUMMARY,
    COLUMN_REMARKS,
    COLUMN_FILE,
    COLUMN_GAME,
    COLUMN_SFEN,
    COLUMN_MOVES,
    COLUMN_COUNT
} Column;

// The same in every language, so that the table is read back as a collection.
static const char *const NAMES[COLUMN_COUNT] = {"id",   "title",      "author",  "grade",   "plies",
                                                "flaw", "difficulty", "summary", "remarks", "file",
                                                "game", "sfen",       "moves"};

// Excel opens a .csv by a double click, and parts it at commas only.
static char delimiter_of(const Options *options) {
    const char *dot = options->output ? strrchr(options->output, '.') : NULL;
    return dot && strcasecmp(dot, ".csv") == 0 ? ',' : '\t';
}

static void add_cells(Context *context, const char *const *cells) {
    const char delimiter = delimiter_of(context->options);
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        table_cell_add(&context->out, cells[column]);
        buffer_add_char(&context->out, (char)(column + 1 < COLUMN_COUNT ? delimiter : '\n'));
    }
}

// Fills in what tells the problem, and frees the cells.
static void add_row(Context *context, const Problem *problem, Buffer *cells) {
    buffer_add(&cells[COLUMN_ID], problem->id);
    buffer_add(&cells[COLUMN_FILE], problem->path);
    if (problem->record) {
        buffer_add(&cells[COLUMN_TITLE], record_title(problem->record));
        buffer_add(&cells[COLUMN_AUTHOR], record_header(problem->record, HEADER_AUTHOR));
        buffer_add(&cells[COLUMN_GAME], game_label(&problem->pos.rules->game).text);
        buffer_add(&cells[COLUMN_SFEN], sfen_of(&problem->pos, 1).text);
    }
    if (problem->index == 0) {
        buffer_add(&context->out, "\xEF\xBB\xBF"); // without it Japanese Excel reads CP932
        add_cells(context, NAMES);
    }
    const char *texts[COLUMN_COUNT];
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        texts[column] = buffer_text(&cells[column]);
        context->out.failed |= cells[column].failed;
    }
    add_cells(context, texts);
    for (Column column = 0; column < COLUMN_COUNT; column++)
        buffer_free(&cells[column]);
}

static void add_remarks(const AuditReport *report, Buffer *out) {
    const Audit *audit = report->audit;
    if (audit->line && !audit->line_is_proved && !audit_passes(audit))
        buffer_printf(out, "%s ",
                      audit->line_is_given ? _("The length is the file's, and is not confirmed.")
                                           : _("The length is not proved shortest."));
    audit_report_add_stated(report, out);
    if (out->length > 0)
        out->data[--out->length] = '\0';
}

void audit_table_add_row(Context *context, const Problem *problem, const AuditReport *report) {
    const Audit *audit = report->audit;
    Buffer cells[COLUMN_COUNT] = {0};
    buffer_add(&cells[COLUMN_GRADE], _(audit_report_outcome(report)));
    audit_report_summarise(report, &cells[COLUMN_SUMMARY]);
    add_remarks(report, &cells[COLUMN_REMARKS]);
    const Finding *flaw = audit_first_flaw(audit);
    if (flaw)
        audit_report_add_findings(report, flaw, 1, &cells[COLUMN_FLAW]);
    if (audit->line) {
        const LineTraits traits =
            line_traits_of(report->pos, report->attacker, audit->line, audit->plies);
        buffer_printf(&cells[COLUMN_PLIES], "%d", audit->plies);
        buffer_printf(&cells[COLUMN_DIFFICULTY], "%d", traits.difficulty);
        line_text(report->pos, audit->line, audit->plies, NOTATION_USI, &cells[COLUMN_MOVES]);
    } else if (audit->verdict == VERDICT_NOMATE) {
        buffer_add(&cells[COLUMN_PLIES], verdict_name(VERDICT_NOMATE));
    }
    add_row(context, problem, cells);
}

void audit_table_add_error(Context *context, const Problem *problem) {
    Buffer cells[COLUMN_COUNT] = {0};
    const long line = context->error.line ? context->error.line : problem->line;
    buffer_add(&cells[COLUMN_GRADE], _("error"));
    problem_add_place(problem, line, &cells[COLUMN_REMARKS]);
    buffer_printf(&cells[COLUMN_REMARKS], ": %s", context->error.message);
    add_row(context, problem, cells);
}
