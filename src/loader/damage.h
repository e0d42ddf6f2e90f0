/* How far a project's errors reach, for tools that go on in spite of them. Both functions take the
 * diagnostics of an update that gave KITH_ERROR_DATA. */
#ifndef KITH_LOADER_DAMAGE_H
#define KITH_LOADER_DAMAGE_H

#include "loader/project.h"

/* Takes the static data from each definition that an error touches, and returns the schema of the
 * types that none does. NULL when memory runs out. */
const kith_schema *kith_project_drop_damaged(kith_project *project,
                                             const kith_diagnostics *diagnostics);

/* Says whether to take a file, by the path that opens it. */
typedef bool (*kith_file_filter)(const char *path, const void *context);

/* Adds to `out` the errors that kept the chosen files from being checked: those in the types that
 * they use, in ancestors that are left unknown, and in unparsed files that may declare what they
 * name. */
void kith_project_add_obstacles(kith_project *project, const kith_diagnostics *diagnostics,
                                kith_file_filter chosen, const void *context,
                                kith_diagnostics *out);

#endif
