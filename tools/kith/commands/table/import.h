/* The cells of a CSV file that differ from the project, as edits. */
#ifndef KITH_CLI_TABLE_IMPORT_H
#define KITH_CLI_TABLE_IMPORT_H

#include "project.h"

kith_cli_exit kith_cli_import_table(kith_cli_call *call, kith_cli_project *project);

#endif
