/* kith show: resolved static data. */
#include "commands.h"
#include "project.h"
#include "selection.h"
#include "view/definition.h"

static kith_cli_exit show(kith_cli_call *call, kith_cli_project *project) {
    kith_cli_selection selection = {0};
    kith_cli_exit result = kith_cli_select(call, project->registry, false, &selection);
    for (size_t i = 0; result == KITH_CLI_OK && i < selection.count; i++) {
        selection.items[i] = kith_cli_in_modes(call, project->registry, selection.items[i]);
        result = selection.items[i] ? result : KITH_CLI_TROUBLE;
    }
    if (result == KITH_CLI_OK) {
        kith_cli_printer printer = {.out = call->out,
                                    .json = call->format == KITH_CLI_JSON,
                                    .style.registry = project->registry};
        kith_cli_printer_begin(&printer);
        for (size_t i = 0; i < selection.count; i++) {
            kith_cli_print_definition(&printer, selection.items[i]);
        }
        kith_cli_printer_end(&printer);
        kith_text_add(call->out, printer.json ? "\n" : "");
    }
    KITH_VECTOR_RELEASE(call->allocator, &selection);
    return result;
}

static kith_cli_exit run(kith_cli_call *call) {
    const kith_cli_exit result = kith_cli_check_selection(call);
    return result == KITH_CLI_OK ? kith_cli_with_project(call, show) : result;
}

static const kith_cli_option options[] = {KITH_CLI_ALL, KITH_CLI_RECORD, KITH_CLI_MODE,
                                          KITH_CLI_KEEP_GOING};

const kith_cli_command kith_cli_show_command = {
    .name = "show",
    .usage = "ID... | --all",
    .summary = "Print definitions with their inheritance resolved",
    .details = "Prints every field, defaults included. An id may also be an abstract\n"
               "definition's or a child's.\n\n"
               "Example: kith show goblin goblin/dagger\n",
    KITH_CLI_OPTIONS(options),
    .max_words = SIZE_MAX,
    .run = run,
};
