/* The `constants` items of data files. */
#ifndef KITH_LOADER_COMPILE_CONSTANTS_H
#define KITH_LOADER_COMPILE_CONSTANTS_H

#include "loader/read/reading.h"

bool kith_is_constants_item(const kith_node *item);

/* Gives a freshly parsed file its constants. */
void kith_collect_constants(kith_project *project, kith_project_file *file);

/* Puts those of all files in force. */
void kith_index_constants(kith_project *project);

/* Reports names that a layer declares twice, and those that two mods replace. */
void kith_check_constants(kith_project *project, kith_diagnostics *diagnostics);

#endif
