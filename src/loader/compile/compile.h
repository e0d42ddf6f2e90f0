/* Compiling a data file. An item whose nodes are as they were is kept, so an edit to one
 * definition does not reach the descendants of the others in its file. */
#ifndef KITH_LOADER_COMPILE_COMPILE_H
#define KITH_LOADER_COMPILE_COMPILE_H

#include "loader/model/item.h"

/* Collects a freshly parsed data file's constants. Compiles it too, unless it seems to use some or
 * is marked to wait. */
void kith_take_in_file(kith_project *project, kith_project_file *file);

/* Whether a compiled file must be compiled again, for the sake of the constants now in force. */
bool kith_file_needs_constants(const kith_project *project, const kith_project_file *file);

/* Makes a parsed data file's items anew, keeping those that are as they were. */
void kith_compile_file(kith_project *project, kith_project_file *file);

/* Whether the file must be compiled again now that the schemas have been rebuilt. */
bool kith_file_outdated(const kith_project *project, const kith_project_file *file);

#endif
