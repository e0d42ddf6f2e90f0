/* Keeping a value of the game's for later. Its owned lists are copied along, since the component
 * that they belong to may be gone by then. */
#ifndef KITH_WORLD_COMPONENT_SLICE_H
#define KITH_WORLD_COMPONENT_SLICE_H

#include "world/world.h"

/* A whole component, or a stretch of one. */
typedef struct kith_value_slice {
    const kith_component_type *type;
    const void *bytes;
    size_t offset, size; /* within the component */
} kith_value_slice;

size_t kith_slice_copy_size(const kith_value_slice *slice);

/* Copies it into one block of that size, aligned like the component, and returns the block. The
 * copy's lists are views of that block. */
void *kith_slice_copy(const kith_value_slice *slice, void *block);

/* Whether bytes alone cannot keep it: it is a whole component that has a move hook. */
static inline bool kith_slice_is_object(const kith_value_slice *slice) {
    return slice->type->move && slice->size == slice->type->info.size;
}

/* kith_slice_copy for such a one, through its copy hook; without one, the block takes the value
 * over. Any thread. Reports its failure. The entity is only told to the hooks, and may be null. */
kith_status kith_slice_keep(kith_world *world, const kith_value_slice *slice, kith_entity entity,
                            void *block);

/* Ends what that made, unless an entity has taken it over in turn. */
void kith_slice_drop(kith_world *world, const kith_component_type *type, kith_entity entity,
                     void *block);

#endif
