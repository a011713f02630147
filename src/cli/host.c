#include "cli/host.h"

#include "cli/commands/proof_files.h"
#include "cli/interrupt.h"
#include "cli/meter.h"
#include "cli/output.h"

bool context_flush(Context *context) {
    Output standard = output_standard();
    Output *output = context->output ? context->output : &standard;
    const bool written = context->out.failed ? error_out_of_memory(&context->error)
                                             : output_write(output, &context->out, &context->error);
    meter_print(&context->notes);
    buffer_clear(&context->out);
    buffer_clear(&context->notes);
    return written;
}

static void show_status(const char *text) {
    if (text)
        meter_show(text);
    else
        meter_erase();
}

static void show_progress(const Progress *progress, void *unused) {
    (void)unused;
    meter_show_search(progress);
}

Context program_context(const Options *options) {
    static const Host PROGRAM = {"tsume: ",         context_flush,   show_status,
                                 proof_files_begin, proof_files_end, proof_files_add,
                                 proof_files_verify};
    return (Context){.options = options, &PROGRAM, interrupt_flag(), .on_progress = show_progress};
}
