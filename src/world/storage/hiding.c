#include "world/storage/hiding.h"

#include "world/storage/storage.h"

kith_status kith_hiding_start(kith_world *world) {
    return kith_flags_cover(&world->allocator, &world->storage.hidden,
                            kith_storage_index_room(world))
               ? KITH_OK
               : kith_world_no_memory(world);
}

void kith_hiding_toggle(kith_world *world, kith_entity entity) {
    kith_storage *storage = &world->storage;
    const uint32_t index = kith_entity_index(entity);
    kith_flag_words *words = kith_flags_at(&storage->hidden, index);
    const kith_address home = kith_locate(storage, kith_slot_of(storage, entity)).home;
    kith_tallies_before(world->tallies, entity);
    words->first ^= kith_flag_bit(index);
    if (storage->defer_depth) {
        words->second ^= kith_flag_bit(index);
        kith_flags_note(&storage->hidden, index);
        storage->hiding_changed = true;
    }
    if (home.bits) {
        kith_page_may_hide(kith_page_of(storage, home));
    }
    kith_tallies_after(world->tallies, entity);
    world->disturbances++;
}

void kith_hiding_forget(kith_world *world, kith_entity entity) {
    const uint32_t index = kith_entity_index(entity);
    kith_flag_words *words = kith_flags_at(&world->storage.hidden, index);
    words->first &= ~kith_flag_bit(index);
    words->second &= ~kith_flag_bit(index);
}
