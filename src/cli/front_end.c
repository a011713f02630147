#include "cli/front_end.h"

#include "cli/commands/proof_files.h"
#include "cli/interrupt.h"
#include "cli/output.h"
#include "cli/progress_line.h"

bool context_flush(Context *context) {
    Output standard = output_standard();
    Output *output = context->output ? context->output : &standard;
    const bool written = context->out.failed ? error_out_of_memory(&context->error)
                                             : output_write(output, &context->out, &context->error);
    progress_line_print(&context->notes);
    buffer_clear(&context->out);
    buffer_clear(&context->notes);
    return written;
}

static void show_status(const char *text) {
    if (text)
        progress_line_show(text);
    else
        progress_line_erase();
}

static void show_progress(const Progress *progress, void *unused) {
    (void)unused;
    progress_line_show_search(progress);
}

Context program_context(const Options *options) {
    static const FrontEnd PROGRAM = {"tsume: ",         context_flush,   show_status,
                                     proof_files_begin, proof_files_end, proof_files_add,
                                     proof_files_verify};
    return (Context){.options = options, &PROGRAM, interrupt_flag(), .on_progress = show_progress};
}
