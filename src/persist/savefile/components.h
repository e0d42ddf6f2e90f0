/* Today's components, as saving and restoring both see them. */
#ifndef KITH_PERSIST_SAVEFILE_COMPONENTS_H
#define KITH_PERSIST_SAVEFILE_COMPONENTS_H

#include "persist/savefile/save_format.h"
#include "world/component/build.h"

/* The data and tags that a definition builds, in an array from the arena; NULL when memory runs
 * out. */
kith_part *kith_definition_parts(kith_world *world, kith_arena *arena,
                                 const kith_entity_static_data *definition, size_t *count);

/* The part that one of its relations builds; zeroed if its type is gone. */
static inline kith_part kith_relation_part(const kith_world *world,
                                           const kith_relation_static_data *relation) {
    return kith_parts_outline(world->components, &relation->fields).items[0];
}

/* NULL if none of the parts is of that type. */
const kith_part *kith_part_among(const kith_part *parts, size_t count,
                                 const kith_component_type *type);

static inline bool kith_member_is_saved(const kith_member *member) {
    return member->type && member->role != KITH_FIELD_DERIVED;
}

static inline kith_saved_kind kith_saved_kind_of(const kith_component_type *type) {
    if (kith_is_stored_in_rows(type)) {
        return KITH_SAVED_COMPONENT;
    }
    return type->info.kind == KITH_COMPONENT_LINK ? KITH_SAVED_LINK : KITH_SAVED_RELATION;
}

/* What a save or restore hook is told. */
static inline kith_setup kith_persist_setup(kith_world *world, const kith_build *build) {
    kith_setup setup = kith_build_setup(world, build);
    setup.context = build->part.type->context;
    return setup;
}

#endif
