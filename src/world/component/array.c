/* Owned lists. */
#include "world/world.h"

#include <kith/array.h>

static kith_status check(kith_world *world, const kith_array *array, size_t count) {
    if (!world || !array) {
        (void)kith_world_fail(world, KITH_ERROR_ARGUMENT, "the list is NULL");
        return KITH_ERROR_ARGUMENT;
    }
    return count <= UINT32_MAX
               ? KITH_OK
               : kith_world_fail(world, KITH_ERROR_LIMIT, "a list holds at most 2^32 - 1 items");
}

static kith_status out_of_range(kith_world *world, const kith_array *array, size_t index) {
    return kith_world_fail(world, KITH_ERROR_ARGUMENT,
                           "position %zu is outside a list of %zu items", index,
                           (size_t)array->count);
}

/* `*old` gets the memory to release, once nothing is read from it any more. A list without
 * capacity is a view of memory that is not its own. */
static kith_status make_room(kith_world *world, kith_array *array, size_t count, size_t item_size,
                             void **old) {
    *old = NULL;
    if (count <= array->capacity) {
        return KITH_OK;
    }
    const uint64_t doubled = (uint64_t)array->capacity * 2;
    size_t capacity = count > array->count ? count : array->count;
    capacity = doubled > capacity && doubled <= UINT32_MAX ? (size_t)doubled : capacity;
    void *items = kith_allocate_zeroed(&world->allocator, capacity, item_size);
    if (!items) {
        return kith_world_no_memory(world);
    }
    if (array->count) {
        memcpy(items, array->items, array->count * item_size);
    }
    *old = array->capacity ? array->items : NULL;
    array->items = items;
    array->capacity = (uint32_t)capacity;
    return KITH_OK;
}

kith_status kith_array_resize(kith_world *world, kith_array *array, size_t count,
                              size_t item_size) {
    void *old = NULL;
    kith_status status = check(world, array, count);
    status = status == KITH_OK ? make_room(world, array, count, item_size, &old) : status;
    if (status != KITH_OK) {
        return status;
    }
    if (count > array->count) {
        memset((char *)array->items + array->count * item_size, 0,
               (count - array->count) * item_size);
    }
    array->count = (uint32_t)count;
    if (count == 0) {
        old = array->capacity ? array->items : NULL;
        *array = (kith_array){0};
    }
    kith_release(&world->allocator, old);
    return KITH_OK;
}

kith_status kith_array_insert(kith_world *world, kith_array *array, size_t index, const void *item,
                              size_t item_size) {
    kith_status status = check(world, array, array ? (size_t)array->count + 1 : 0);
    if (status != KITH_OK) {
        return status;
    }
    if (!item) {
        return kith_world_fail(world, KITH_ERROR_ARGUMENT, "the item is NULL");
    }
    void *old = NULL;
    status = index > array->count
                 ? out_of_range(world, array, index)
                 : make_room(world, array, (size_t)array->count + 1, item_size, &old);
    if (status != KITH_OK) {
        return status;
    }
    char *place = (char *)array->items + index * item_size;
    const size_t tail = (array->count - index) * item_size;
    const bool shifted = (uintptr_t)item - (uintptr_t)place < tail;
    memmove(place + item_size, place, tail);
    memmove(place, (const char *)item + (shifted ? item_size : 0), item_size);
    array->count++;
    kith_release(&world->allocator, old);
    return KITH_OK;
}

kith_status kith_array_push(kith_world *world, kith_array *array, const void *item,
                            size_t item_size) {
    return kith_array_insert(world, array, array ? array->count : 0, item, item_size);
}

kith_status kith_array_remove(kith_world *world, kith_array *array, size_t index,
                              size_t item_size) {
    void *old = NULL;
    kith_status status = check(world, array, 0);
    if (status == KITH_OK) {
        status = index >= array->count ? out_of_range(world, array, index)
                                       : make_room(world, array, array->count, item_size, &old);
    }
    if (status == KITH_OK) {
        char *place = (char *)array->items + index * item_size;
        array->count--;
        memmove(place, place + item_size, (array->count - index) * item_size);
    }
    return status;
}
