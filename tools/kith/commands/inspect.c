/* kith inspect: what a pack or a save holds. */
#include "persist/inspect/inspect.h"

#include "commands.h"
#include "output.h"
#include "project.h"

static kith_cli_exit run(kith_cli_call *call) {
    kith_diagnostics *problems = NULL;
    const kith_status status =
        kith_inspect(call->allocator, call->words.items[0], call->out, &problems);
    if (status == KITH_OK) {
        kith_text_add_char(call->out, '\n');
    } else if (!problems) {
        return kith_cli_no_memory();
    }
    kith_cli_print_problems(call, problems);
    kith_diagnostics_destroy(problems);
    return kith_cli_exit_of(status);
}

const kith_cli_command kith_cli_inspect_command = {
    .name = "inspect",
    .usage = "FILE",
    .summary = "Print the content of a pack or a save as JSON",
    .details = "Needs no project. A damaged or newer file is an error.\n\n"
               "Example: kith inspect quick.save\n",
    .min_words = 1,
    .max_words = 1,
    .paths = true,
    .run = run,
};
