#include "world/storage/slots.h"

#include "world/storage/changes.h"
#include "world/storage/hiding.h"

static bool resize(kith_world *world, size_t capacity) {
    kith_storage *storage = &world->storage;
    const bool done =
        kith_chunks_resize(&world->allocator, &storage->slots, sizeof(kith_slot), capacity, false);
    storage->lookup.slot_chunks = storage->slots.list.items;
    return done;
}

/* Every slot has its flags, so that setting one never fails. */
static bool cover_flags(kith_world *world, size_t capacity) {
    return kith_trackers_cover(world, capacity) &&
           (!kith_is_hiding(world) ||
            kith_flags_cover(&world->allocator, &world->storage.hidden, capacity));
}

kith_status kith_slots_grow(kith_world *world, size_t count, bool exact) {
    kith_storage *storage = &world->storage;
    if (kith_slots_spare(storage, count)) {
        return KITH_OK;
    }
    const size_t taken = storage->lookup.slot_count - storage->free_count;
    if (count > KITH_MAX_ENTITIES - taken) {
        return kith_world_full(world);
    }
    const size_t capacity =
        exact ? taken + count : kith_chunks_roomy(&storage->slots, taken + count);
    return cover_flags(world, capacity) && resize(world, capacity) ? KITH_OK
                                                                   : kith_world_no_memory(world);
}

/* Lists the free slots from `start` on, in order, and no others. */
static void relist_from(kith_storage *storage, uint32_t start) {
    uint32_t first = 0;
    size_t count = 0;
    for (uint32_t index = storage->lookup.slot_count; index-- > start;) {
        kith_slot *slot = kith_slot_at(storage, index);
        if (kith_state_of(slot) == KITH_SLOT_FREE) {
            kith_slot_set(slot, KITH_SLOT_FREE, first);
            first = index;
            count++;
        }
    }
    storage->first_free = first;
    storage->free_count = count;
}

/* Following the free list costs a cache miss for each slot once despawns have shuffled it, so a
 * batch that is large for the world passes over all the slots instead. */
kith_slot_batch kith_slot_batch_begin(const kith_storage *storage, kith_static_id origin,
                                      size_t count) {
    enum {
        SCANNED_FOR_EACH = 8
    };
    const size_t recycled = count < storage->free_count ? count : storage->free_count;
    return (kith_slot_batch){origin, recycled > storage->lookup.slot_count / SCANNED_FOR_EACH, 0};
}

/* How many of the slots from `index` to `end` are neighbours in memory. */
static uint32_t stretch(uint32_t index, size_t end) {
    const size_t chunk_end = kith_align_up((size_t)index + 1, KITH_CHUNK_ITEMS);
    return (uint32_t)(chunk_end < end ? chunk_end : end) - index;
}

static uint32_t take_scanned(kith_world *world, kith_slot_batch *batch, kith_address first,
                             kith_entity *out, uint32_t count) {
    kith_storage *storage = &world->storage;
    const uint64_t tag = world->tag;
    const uint32_t origin = batch->origin.index;
    uint32_t index = batch->scanned;
    uint32_t done = 0;
    kith_slot *slot = kith_slot_at(storage, index);
    for (const uint32_t end = index + stretch(index, storage->lookup.slot_count);
         index < end && done < count; index++, slot++) {
        if (kith_state_of(slot) == KITH_SLOT_FREE) {
            const uint32_t generation = kith_slot_generation(slot);
            *slot = (kith_slot){kith_slot_head(generation, KITH_SLOT_SETTLED, first.bits + done),
                                origin};
            out[done++] = kith_entity_of(tag, generation, index);
        }
    }
    batch->scanned = index;
    storage->free_count -= done;
    return done;
}

static uint32_t take_fresh(kith_world *world, kith_slot_batch *batch, kith_address first,
                           kith_entity *out, uint32_t count) {
    kith_storage *storage = &world->storage;
    const uint32_t index = storage->lookup.slot_count;
    const uint64_t head = kith_slot_head(storage->first_generation, KITH_SLOT_SETTLED, first.bits);
    const uint64_t handle = kith_entity_of(world->tag, storage->first_generation, index).bits;
    const uint32_t origin = batch->origin.index;
    kith_slot *slots = kith_slot_at(storage, index);
    count = stretch(index, (size_t)index + count);
    for (uint32_t i = 0; i < count; i++) {
        slots[i] = (kith_slot){head + i, origin};
        out[i].bits = handle + i;
    }
    storage->lookup.slot_count += count;
    batch->scanning = false;
    return count;
}

void kith_slot_batch_take(kith_world *world, kith_slot_batch *batch, kith_address first,
                          kith_entity *out, uint32_t count) {
    for (uint32_t done = 0; done < count;) {
        const kith_address address = {first.bits + done};
        if (!world->storage.free_count) {
            done += take_fresh(world, batch, address, out + done, count - done);
        } else if (batch->scanning) {
            done += take_scanned(world, batch, address, out + done, count - done);
        } else {
            out[done++] = kith_slot_take(world, batch->origin, KITH_SLOT_SETTLED, address.bits);
        }
    }
    for (uint32_t i = 0; world->news.ring && i < count; i++) {
        kith_news_add(&world->news, out[i]);
    }
}

void kith_slot_batch_end(kith_storage *storage, const kith_slot_batch *batch) {
    if (batch->scanning) {
        relist_from(storage, batch->scanned);
    }
}

void kith_slots_shrink(kith_world *world) {
    kith_storage *storage = &world->storage;
    /* A much used slot stays, or all new ones would start close to retirement. */
    while (storage->lookup.slot_count) {
        const kith_slot *last = kith_slot_at(storage, storage->lookup.slot_count - 1);
        const uint32_t generation = kith_slot_generation(last);
        if (kith_state_of(last) != KITH_SLOT_FREE || generation > KITH_LAST_GENERATION / 2) {
            break;
        }
        if (generation > storage->first_generation) {
            storage->first_generation = generation;
        }
        storage->lookup.slot_count--;
    }
    relist_from(storage, 0);
    (void)resize(world, storage->lookup.slot_count);
}
