/* Paths as other programs want them. */
#ifndef KITH_CLI_PATHS_H
#define KITH_CLI_PATHS_H

#include "base/arena.h"

#include <kith/diagnostics.h>

/* The absolute path, without links as far as it exists. NULL when memory runs out. */
const char *kith_cli_absolute_path(kith_arena *arena, const char *path);

/* A copy whose paths start at the top of the repository, or else at the working directory. NULL
 * when memory runs out. */
kith_diagnostics *kith_cli_from_repository(const kith_allocator *allocator,
                                           const kith_diagnostics *diagnostics);

#endif
