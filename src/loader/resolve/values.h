/* Finishing one component's or one pair's value. */
#ifndef KITH_LOADER_RESOLVE_VALUES_H
#define KITH_LOADER_RESOLVE_VALUES_H

#include "loader/resolve/checks.h"
#include "loader/resolve/entity_paths.h"

/* Checks that each `mode` in it is one of the entity's. */
void kith_check_mode_names(kith_finishing *finishing, const kith_type *type,
                           const kith_entry *entry);

static inline kith_component_static_data kith_finish_value(kith_finishing *self,
                                                           const kith_type *type,
                                                           const char *target,
                                                           const kith_entry *entry) {
    if (entry->state && !self->abstract) {
        kith_check_value(self, type, target, entry);
    }
    if (type->holds_modes && !self->abstract && !self->definition->record_type) {
        kith_check_mode_names(self, type, entry);
    }
    return (kith_component_static_data){
        type, type->holds_entities ? kith_resolve_paths(self, type, entry) : entry->data};
}

#endif
