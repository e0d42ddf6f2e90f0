/* Chosen fields of chosen definitions or records, as rows. */
#ifndef KITH_CLI_TABLE_EXPORT_H
#define KITH_CLI_TABLE_EXPORT_H

#include "project.h"

kith_cli_exit kith_cli_export_table(kith_cli_call *call, kith_cli_project *project);

#endif
