/* kith catalog: one self-contained page to browse the definitions. */
#include "commands.h"
#include "inspector/page/page.h"
#include "output.h"
#include "project.h"

static kith_cli_exit write_page(kith_cli_call *call, kith_cli_project *project) {
    kith_text page = {.allocator = call->allocator};
    kith_page_write_catalog(&page, project->registry, project->source);
    const kith_cli_exit result = kith_cli_write_text(call, call->output, &page);
    kith_text_release(&page);
    return result;
}

static kith_cli_exit run(kith_cli_call *call) {
    return kith_cli_with_project(call, write_page);
}

static const kith_cli_option options[] = {KITH_CLI_OUTPUT("FILE.html", "the page to write")};

const kith_cli_command kith_cli_catalog_command = {
    .name = "catalog",
    .usage = "-o FILE.html",
    .summary = "Write one page to browse and compare the definitions",
    .details = "The page needs no server and no network. It shows each value with its origin.\n",
    KITH_CLI_OPTIONS(options),
    .run = run,
};
