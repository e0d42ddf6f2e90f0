#include "world/access/copying.h"

#include "world/graph/derivation.h"

/* Only hooks look at the static data, so it is found only for them. */
kith_status kith_build_of_copy(kith_world *world, kith_entity original, kith_component component,
                               const void *value, const char *verb, kith_build *build) {
    const kith_component_type *type = kith_type_at_index(world, component.index);
    if ((type->destroy || type->move) && !type->copy && type->info.size) {
        return kith_world_fail(world, KITH_ERROR_ARGUMENT,
                               "cannot %s %s: '%s' has a %s but no copy hook", verb,
                               kith_entity_label(world, original).text, type->info.name,
                               type->destroy ? "destructor" : "move hook");
    }
    *build = (kith_build){.part = kith_default_part(type),
                          .entity = original,
                          .definition = kith_static_data_of(world, original),
                          .value = type->info.size ? value : NULL,
                          .copies = type->info.size != 0,
                          .derivation = kith_derivation_of(world, original, type, value)};
    const kith_component_static_data *entry =
        type->info.bound ? kith_component_static_data_of(world, original, component) : NULL;
    kith_parts parts = {0};
    if (entry && !kith_parts_of(world->registry, world->components, entry, &parts)) {
        return kith_world_no_memory(world);
    }
    for (size_t i = 0; i < parts.count; i++) {
        build->part = parts.items[i].type == type ? parts.items[i] : build->part;
    }
    return KITH_OK;
}
