/* kith diff: what an edit did to the resolved data. */
#include "commands.h"
#include "commands/diff/causes.h"
#include "commands/diff/compare.h"
#include "commands/diff/print.h"
#include "output.h"

/* Data with errors cannot be compared, and status 1 is for a difference. */
static bool load(const kith_cli_call *call, const char *path, kith_cli_project *project) {
    const bool loaded = kith_cli_project_load(call, path, project) == KITH_CLI_OK;
    if (!loaded) {
        kith_cli_print_problems(call, project->diagnostics);
    }
    return loaded;
}

static kith_cli_exit run(kith_cli_call *call) {
    const kith_cli_format format = call->format;
    call->format = format == KITH_CLI_MARKDOWN ? KITH_CLI_TEXT : format;
    kith_cli_project old = {0};
    kith_cli_project new = {0};
    kith_cli_exit result = KITH_CLI_TROUBLE;
    if (load(call, call->words.items[0], &old) &&
        load(call, call->words.count > 1 ? call->words.items[1] : call->project, &new)) {
        kith_cli_comparison comparison;
        kith_cli_comparison_begin(&comparison, call->allocator, &old, &new);
        kith_cli_compare(&comparison);
        if (!comparison.failed) {
            kith_cli_find_causes(&comparison);
            kith_cli_print_comparison(call->out, &comparison, format, kith_cli_value(call, "all"));
        }
        result = comparison.failed       ? kith_cli_no_memory()
                 : comparison.list.count ? KITH_CLI_DIFFERENT
                                         : KITH_CLI_OK;
        kith_cli_comparison_release(&comparison);
    }
    kith_cli_project_close(&old);
    kith_cli_project_close(&new);
    return result;
}

static const kith_cli_option options[] = {
    {.name = "all", .help = "name all that follow, and cut no value short"}};

const kith_cli_command kith_cli_diff_command = {
    .name = "diff",
    .usage = "OLD [NEW]",
    .summary = "Compare two projects or packs by their values",
    .details = "Prints each edit once, with how many definitions follow it. NEW is the project if\n"
               "left out. Exit status: 0 the same, 1 different, 2 trouble.\n\n"
               "Examples: kith diff release.pack\n"
               "          kith diff ../main/game game --format markdown\n",
    KITH_CLI_OPTIONS(options),
    .min_words = 1,
    .max_words = 2,
    .markdown = true,
    .paths = true,
    .run = run,
};
