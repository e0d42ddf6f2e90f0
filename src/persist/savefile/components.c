#include "persist/savefile/components.h"

const kith_part *kith_part_among(const kith_part *parts, size_t count,
                                 const kith_component_type *type) {
    for (size_t i = 0; i < count; i++) {
        if (parts[i].type == type) {
            return &parts[i];
        }
    }
    return NULL;
}

kith_part *kith_definition_parts(kith_world *world, kith_arena *arena,
                                 const kith_entity_static_data *definition, size_t *count) {
    kith_parts built;
    kith_part *parts =
        KITH_ARENA_NEW(arena, kith_part, KITH_COUNT(built.items) * definition->component_count);
    *count = 0;
    for (size_t i = 0; parts && i < definition->component_count; i++) {
        if (!kith_parts_of(world->registry, world->components, &definition->components[i],
                           &built)) {
            return NULL;
        }
        for (size_t j = 0; j < built.count; j++) {
            if (!kith_part_among(parts, *count, built.items[j].type)) {
                parts[(*count)++] = built.items[j];
            }
        }
    }
    return parts;
}
