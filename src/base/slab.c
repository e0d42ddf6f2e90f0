#include "base/slab.h"

bool kith_slab_grow(const kith_allocator *allocator, kith_slab *slab, size_t extra) {
    return extra < UINT32_MAX - slab->used &&
           kith_vector_grow(allocator, &slab->items, &slab->capacity, slab->count,
                            slab->used + extra - slab->count, slab->item_size);
}

void kith_slab_shrink(const kith_allocator *allocator, kith_slab *slab) {
    if (!slab->used) {
        kith_slab_release(allocator, slab);
        return;
    }
    bool *unused = kith_allocate_zeroed(allocator, slab->count + 1, 1);
    if (!unused) {
        return;
    }
    while (slab->first_free) {
        unused[kith_slab_take(slab)] = true;
    }
    while (unused[slab->count]) {
        slab->count--;
    }
    slab->used = slab->count;
    for (uint32_t number = (uint32_t)slab->count; number; number--) {
        if (unused[number]) {
            kith_slab_give(slab, number);
        }
    }
    kith_release(allocator, unused);
    (void)kith_vector_move(allocator, &slab->items, &slab->capacity, slab->count, slab->count,
                           slab->item_size);
}

void kith_slab_release(const kith_allocator *allocator, kith_slab *slab) {
    kith_release(allocator, slab->items);
    *slab = (kith_slab){.item_size = slab->item_size};
}
