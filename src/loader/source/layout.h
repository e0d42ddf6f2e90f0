/* A project's folders, as the last scan found them. */
#ifndef KITH_LOADER_SOURCE_LAYOUT_H
#define KITH_LOADER_SOURCE_LAYOUT_H

#include "base/dictionary.h"
#include "loader/model/file.h"

typedef struct kith_root {
    const char *path;
    kith_role role;
} kith_root;

/* What the manifests and the folders were found to be. */
typedef struct kith_layout {
    kith_arena arena;
    KITH_VECTOR(kith_root) roots;
    kith_dictionary folders; /* to watch */
    kith_names mods;         /* their names, interned, in the order of the layers */
    kith_diagnostics *diagnostics;
    bool incomplete[KITH_ROLE_COUNT]; /* a folder was not read, so some names may be missing */
    bool checks_assets;
    bool empty; /* there is nothing to read */
} kith_layout;

#endif
