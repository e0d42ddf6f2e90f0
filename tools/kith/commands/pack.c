/* kith pack: the resolved project as one binary file. */
#include "base/os/file.h"
#include "commands.h"
#include "loader/project.h"
#include "output.h"
#include "project.h"

#include <kith/pack.h>

static kith_cli_exit pack(kith_cli_call *call, kith_cli_project *project) {
    kith_buffer buffer = {0};
    kith_diagnostics *problems = NULL;
    const kith_status status =
        kith_cli_value(call, "moddable")
            ? kith_project_write_moddable(project->source, &buffer, &problems)
            : kith_pack_write_memory(project->registry, &buffer, &problems);
    kith_cli_print_problems(call, problems);
    kith_cli_exit result = kith_cli_exit_of(status);
    if (result == KITH_CLI_OK) {
        const kith_cli_file file = {call->output, buffer.bytes, buffer.size};
        result = kith_cli_write_files(call, &file, 1);
    } else if (!problems) {
        result = kith_cli_no_memory();
    }
    kith_diagnostics_destroy(problems);
    kith_buffer_release(&buffer);
    return result;
}

static kith_cli_exit run(kith_cli_call *call) {
    call->no_mods = kith_cli_value(call, "no-mods") != NULL;
    if (call->no_mods && kith_file_examine(call->project).kind == KITH_FILE_REGULAR) {
        return kith_cli_fail("--no-mods needs the project's folder: a pack has its mods merged in");
    }
    return kith_cli_with_project(call, pack);
}

static const kith_cli_option options[] = {
    KITH_CLI_OUTPUT("FILE", "the pack to write"),
    {.name = "no-mods", .help = "leave out the mods that the manifest lists"},
    {.name = "moddable", .help = "keep the source files in it, so that mods can be layered on it"},
};

const kith_cli_command kith_cli_pack_command = {
    .name = "pack",
    .usage = "-o FILE",
    .summary = "Write the project as a binary pack",
    .details = "A game loads a pack with kith_pack_load, and needs no parser for it. The same\n"
               "project always gives the same bytes.\n\n"
               "Example: kith pack -o game.pack && kith list --project game.pack\n",
    KITH_CLI_OPTIONS(options),
    .run = run,
};
