/* kith.yaml. libcyaml loads it, but knows no places, no `<<` and stops at the first error. So the
 * located tree is checked first, and libcyaml is given what was sound in it. A build without
 * libcyaml takes the lists from that tree. */
#ifndef KITH_LOADER_DISCOVER_MANIFEST_H
#define KITH_LOADER_DISCOVER_MANIFEST_H

#include "loader/model/file.h"

typedef struct kith_manifest_path {
    const char *path; /* from the project */
    const kith_node *node;
} kith_manifest_path;

/* Its lists of folders: one for each role, and then these. */
enum {
    KITH_MANIFEST_NEEDS = KITH_ROLE_COUNT,
    KITH_MANIFEST_LISTS
};

typedef struct kith_manifest {
    kith_manifest_path *paths[KITH_MANIFEST_LISTS]; /* NULL where it is silent */
    size_t counts[KITH_MANIFEST_LISTS];
    const kith_node *name; /* NULL if it gives none */
    bool has_mistakes;
} kith_manifest;

/* Reads the parsed manifest of the layer in `folder`, into the layout's memory and diagnostics. */
kith_manifest kith_manifest_read(kith_project *project, kith_project_file *file,
                                 const char *folder);

#endif
