/* Writing one component: the fields that differ, then what its hook adds. */
#ifndef KITH_PERSIST_SAVE_VALUES_H
#define KITH_PERSIST_SAVE_VALUES_H

#include "persist/save/plans.h"

/* For a component, or a pair, of the entity at `position`. */
void kith_save_values(kith_saver *saver, kith_output *out, const kith_part_plan *plan,
                      uint32_t position, const void *data);

/* Warns of a component that the schema no longer has. */
static inline void kith_save_vet_component(kith_saver *saver, const kith_component_type *type) {
    if (saver->world->components->entries.items[type->handle.index].retired) {
        saver->losses.component = NULL;
        kith_record_warning(&saver->losses, "unknown-component",
                            "the type '%s' no longer exists, so a restore will miss it",
                            type->info.name);
    }
}

#endif
