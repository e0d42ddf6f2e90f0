/* Loading a project of JSON and YAML files into a registry. Link kith::loader.
 *
 * A load changes the registry only if the whole project is valid. It needs the registry to itself,
 * with its worlds idle. A second load replaces the first and leaves live entities as they are; to
 * update them, see <kith/reload.h>.
 *
 * `problems` may be NULL. Otherwise it receives a list that the caller destroys, whatever the
 * result: it may hold warnings after KITH_OK, and is NULL only if there was no memory for it.
 * KITH_ERROR_DATA: the project has errors. KITH_ERROR_FILE: there is nothing to read. */
#ifndef KITH_LOADER_H
#define KITH_LOADER_H

#include <kith/diagnostics.h>
#include <kith/registry.h>

/* From a folder. */
KITH_API kith_status kith_load(kith_registry *registry, const char *folder,
                               kith_diagnostics **problems);

typedef struct kith_memory_file {
    const char *path; /* relative to the project, with '/': "data/goblin.yaml" */
    const void *bytes;
    size_t size;
} kith_memory_file;

/* From files in memory, which are not needed afterwards. */
KITH_API kith_status kith_load_memory(kith_registry *registry, const kith_memory_file *files,
                                      size_t count, kith_diagnostics **problems);

#endif
