/* Live patching: brings the entities of every world of a registry in step with an installation. */
#ifndef KITH_PATCH_APPLY_PATCH_H
#define KITH_PATCH_APPLY_PATCH_H

#include "binding/install.h"

typedef struct kith_id_list {
    const kith_static_id *items;
    size_t count;
} kith_id_list;

typedef struct kith_patch_counts {
    size_t patched;    /* instances */
    size_t left_alone; /* values that the game had changed */
} kith_patch_counts;

/* Does all that can fail, then commits the installation and the worlds' changes, then runs reload
 * hooks and sends messages. On failure nothing has changed, and a diagnostic says why. The
 * `changed` definitions are announced. */
kith_status kith_patch_worlds(kith_installation *installation, bool live_patching,
                              kith_diagnostics *diagnostics, kith_id_list changed,
                              kith_patch_counts *counts);

#endif
