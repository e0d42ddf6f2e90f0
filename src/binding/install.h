/* Installing a revision: the one way in which a registry's content changes. It checks the
 * revision against the bindings and reports what does not fit. */
#ifndef KITH_BINDING_INSTALL_H
#define KITH_BINDING_INSTALL_H

#include "registry/revision.h"

/* A whole load. Live entities keep their values, so it refuses to change the layout of a component
 * that a world stores. Gives KITH_ERROR_DATA, KITH_ERROR_BUSY or KITH_ERROR_MEMORY with a
 * diagnostic, and then nothing has changed. */
kith_status kith_install(kith_registry *registry, const kith_revision *revision,
                         kith_diagnostics *diagnostics);

/* The same in steps, for a reload, which migrates the worlds in between. */
typedef struct kith_installation {
    kith_registry *registry;
    kith_changes changes;
    struct kith_component_table *components; /* as they will be; the present table if no change */
} kith_installation;

/* Release the installation whatever the result, committed or not. */
kith_status kith_install_prepare(kith_registry *registry, const kith_revision *revision,
                                 kith_diagnostics *diagnostics, kith_installation *installation);

/* Cannot fail. Tells every world to refresh its types and drop its plans. */
void kith_install_commit(kith_installation *installation);
void kith_install_release(kith_installation *installation);

#endif
