/* kith table: to a spreadsheet and back. Without libcsv, this is the folder's only file. */
#include "arguments.h"
#include "commands.h"
#include "commands/table/export.h"
#include "commands/table/import.h"
#include "editing.h"
#include "output.h"

#if KITH_HAS_CSV
static kith_cli_exit run(kith_cli_call *call) {
    const bool imports = kith_cli_value(call, "import") != NULL;
    const bool chooses = call->words.count || call->output || kith_cli_value(call, "with") ||
                         kith_cli_value(call, "extends") || kith_cli_value(call, "abstract") ||
                         kith_cli_value(call, "children");
    if (imports && chooses) {
        kith_cli_fail("with --import, the file chooses the rows and the columns");
    } else if (!imports && kith_cli_value(call, "dry-run")) {
        kith_cli_fail("--dry-run goes with --import");
    } else if (!imports && !call->words.count && !kith_cli_value(call, "record")) {
        kith_cli_fail("'table' needs a component or a field, --record or --import");
    } else {
        return kith_cli_with_project(call, imports ? kith_cli_import_table : kith_cli_export_table);
    }
    return kith_cli_usage_hint(call);
}
#else
static kith_cli_exit run(kith_cli_call *call) {
    (void)call;
    kith_cli_fail("this kith was built without libcsv, which 'table' needs");
    kith_cli_hint("install it (libcsv-dev, libcsv-devel or libcsv), then build again");
    return KITH_CLI_TROUBLE;
}
#endif

static const kith_cli_option options[] = {
    {.name = "output", .value = "FILE", .help = "write the CSV there", .letter = 'o'},
    {.name = "with",
     .value = "COMPONENT",
     .help = "only those that have it; repeatable",
     .repeatable = true},
    {.name = "extends", .value = "ID", .help = "only its descendants"},
    {.name = "abstract", .help = "abstract ones too"},
    {.name = "children", .help = "children too"},
    {.name = "record", .value = "TYPE", .help = "the rows are records of this type"},
    {.name = "import", .value = "FILE", .help = "write the cells that differ into the project"},
    KITH_CLI_DRY_RUN,
};

const kith_cli_command kith_cli_table_command = {
    .name = "table",
    .usage = "Component[.field]... | --import FILE",
    .summary = "Take values to a spreadsheet and back",
    .details = "Prints CSV, with a row for each definition that has one of the components.\n\n"
               "Examples: kith table Health March.speed --extends monster -o monsters.csv\n"
               "          kith table --import monsters.csv --dry-run\n",
    KITH_CLI_OPTIONS(options),
    .max_words = SIZE_MAX,
    .run = run,
};
