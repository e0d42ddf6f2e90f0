/* Changing the length of an `owned` list in a component of `world`. Kith copies the list with its
 * component, frees it and saves it. `item_size` is the element's size, the same in every call.
 * These change no rows, so they are allowed in hooks and parallel bodies. They fail with
 * KITH_ERROR_MEMORY, KITH_ERROR_LIMIT past 2^32 - 1 items, or KITH_ERROR_ARGUMENT. Each costs as
 * much as the items that it adds or shifts, and as the whole list when that needs new memory. */
#ifndef KITH_ARRAY_H
#define KITH_ARRAY_H

#include <kith/value.h>

/* New items are zeroed. A count of 0 frees the memory. */
KITH_API kith_status kith_array_resize(kith_world *world, kith_array *array, size_t count,
                                       size_t item_size);

/* Copies `item`, which may be one of the list's own, in front of position `index`. */
KITH_API kith_status kith_array_insert(kith_world *world, kith_array *array, size_t index,
                                       const void *item, size_t item_size);

/* Keeps the order of the rest. */
KITH_API kith_status kith_array_remove(kith_world *world, kith_array *array, size_t index,
                                       size_t item_size);

/* Appends what its last argument points at. A list does not know its element's type, so the macro
 * has it stated, and the compiler checks the item against it. */
#define KITH_ARRAY_PUSH(world, array, Type, ...)                                                   \
    kith_array_push((world), (array), KITH_AS(Type, __VA_ARGS__), sizeof(Type))
KITH_API kith_status kith_array_push(kith_world *world, kith_array *array, const void *item,
                                     size_t item_size);

#endif
