/* Keeping a value of the game's for later. Its owned lists are copied along, since the component
 * that they belong to may be gone by then. */
#ifndef KITH_WORLD_COMPONENT_SLICE_H
#define KITH_WORLD_COMPONENT_SLICE_H

#include "binding/component.h"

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

#endif
