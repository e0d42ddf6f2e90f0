/* kith schema: JSON Schema for editors. */
#include "bundle.h"
#include "commands.h"
#include "commands/schema/files.h"
#include "project.h"

static kith_cli_exit write_files(kith_cli_call *call, kith_cli_project *project) {
    kith_cli_bundle bundle = {.call = call, .folder = call->output};
    for (size_t i = 0; i < KITH_EDITOR_FILE_COUNT; i++) {
        const kith_editor_file *file = &kith_editor_files[i];
        file->write(kith_cli_bundle_add(&bundle, "", file->name), project->registry);
    }
    const kith_cli_exit result = kith_cli_bundle_write(&bundle);
    kith_cli_bundle_release(&bundle);
    return result;
}

static kith_cli_exit run(kith_cli_call *call) {
    return kith_cli_with_project(call, write_files);
}

static const kith_cli_option options[] = {KITH_CLI_OUTPUT("DIR", "the folder to write to"),
                                          KITH_CLI_KEEP_GOING};

const kith_cli_command kith_cli_schema_command = {
    .name = "schema",
    .usage = "-o DIR",
    .summary = "Write JSON Schema, so that editors complete and check the files",
    .details = "Writes definition.schema.json, schema.schema.json and manifest.schema.json.\n"
               "The editor settings of 'kith init' look for them in .kith.\n",
    KITH_CLI_OPTIONS(options),
    .run = run,
};
