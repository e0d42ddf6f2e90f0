/* Making and unmaking one component's value. The world is locked while each hook runs. */
#ifndef KITH_WORLD_COMPONENT_BUILD_H
#define KITH_WORLD_COMPONENT_BUILD_H

#include "world/storage/storage.h"

/* What a value's derived fields with a release were made from, so that a copy can make the same. It
 * is an interned list, since a patch makes only some of them again. The last item stands for all
 * the members that no other names. */
typedef struct kith_derivation {
    kith_part part;
    size_t member; /* a position */
    const struct kith_derivation *rest;
} kith_derivation;

typedef struct kith_build {
    kith_part part;
    kith_entity entity;
    const kith_entity_static_data *definition; /* the entity's, or NULL */
    const void *value; /* the game's, instead of the constructor and the static data; or NULL */
    /* Turns a static path into a handle. NULL: such fields start null. In a copy, it is given each
     * handle instead, and with NULL they stay. */
    kith_entity (*resolve)(kith_entity path, void *context);
    void *context;
    bool copies; /* `value` is a finished component, whose derived fields the copy must equal */
    const kith_derivation *derivation; /* of that one; NULL if they are made from `part` */
} kith_build;

/* Whether a value of the game's makes the whole component by a copy of its bytes, with the default
 * part. */
static inline bool kith_value_is_bytes(const kith_component_type *type) {
    return !((uintptr_t)type->copy | (uintptr_t)type->move) && !type->needs_cleanup &&
           !type->mappings->derives;
}

/* Everything but the derived fields, which are zero. A failure is reported and leaves nothing. */
kith_status kith_build_start(kith_world *world, const kith_build *build, void *component);

/* Then the derived fields. A failure is reported and leaves the component as started. */
kith_status kith_build_finish(kith_world *world, const kith_build *build, void *component);

/* Both steps; a failure leaves nothing. */
kith_status kith_build_whole(kith_world *world, const kith_build *build, void *component);

/* Takes back a started or a finished component. What the game's value owned stays the game's. */
void kith_build_undo(kith_world *world, const kith_build *build, void *component, bool finished);

/* Where the member that stands in for the initializer's source lies; NULL if there is none. */
const void *kith_live_source(const kith_part *part, const kith_initializer *initializer,
                             const void *component);

/* Runs one initializer's function on `field`, which it zeroes first. Reports its failure. */
kith_status kith_build_derive(kith_world *world, const kith_build *build,
                              const kith_initializer *initializer, const void *live_source,
                              void *field);

/* What a hook is told about a build, and the error for one that returned false. */
kith_setup kith_build_setup(kith_world *world, const kith_build *build);
kith_status kith_hook_failed(kith_world *world, const kith_build *build, const char *hook,
                             const char *field_or_null);

/* Whether the same value can start several instances. If not, reports why. */
kith_status kith_check_shareable(kith_world *world, const kith_component_type *type);

/* An owned member, which holds a view, gets its own copy; when memory runs out, an empty list. */
bool kith_member_own(kith_world *world, const kith_member *member, void *component);

/* Frees an owned member and leaves it empty. */
void kith_member_disown(kith_world *world, const kith_member *member, void *component);

/* Releases a derived member, if it has a function for that, and leaves it zero. */
void kith_member_release(kith_world *world, const kith_component_type *type,
                         const kith_member *member, void *component);

/* The destructor, the releases and the owned lists; then it zeroes the memory. */
void kith_destroy_component(kith_world *world, const kith_component_type *type, void *component,
                            kith_entity entity);

#endif
