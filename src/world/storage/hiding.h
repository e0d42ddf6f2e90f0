/* Hidden entities: their rows stay where they are, and loops step over them.
 *
 * An entity's first flag says that it is hidden, and its second that this has changed since
 * deferring began. A page that `may_hide` is searched row by row, and the others not at all. */
#ifndef KITH_WORLD_STORAGE_HIDING_H
#define KITH_WORLD_STORAGE_HIDING_H

#include "world/world.h"

/* Whether anything has been hidden in this world. */
static inline bool kith_is_hiding(const kith_world *world) {
    return world->storage.hidden.words != NULL;
}

/* Makes room, so that from now on any entity can be hidden without failing. Reports its failure. */
kith_status kith_hiding_start(kith_world *world);

/* Of a live or pending entity, as are the next two. */
static inline bool kith_is_hidden(const kith_world *world, kith_entity entity) {
    const uint32_t index = kith_entity_index(entity);
    return kith_is_hiding(world) &&
           kith_flags_at(&world->storage.hidden, index)->first & kith_flag_bit(index);
}

/* Whether it is so now, and was when deferring began. */
static inline bool kith_stays_hidden(const kith_world *world, kith_entity entity, bool hidden) {
    const uint32_t index = kith_entity_index(entity);
    if (!kith_is_hiding(world)) {
        return !hidden;
    }
    const kith_flag_words *words = kith_flags_at(&world->storage.hidden, index);
    return ((hidden ? words->first : ~words->first) & ~words->second & kith_flag_bit(index)) != 0;
}

/* Hides one that is in sight, or the other way round. */
void kith_hiding_toggle(kith_world *world, kith_entity entity);

/* Leaves no trace of an entity that is going. */
void kith_hiding_forget(kith_world *world, kith_entity entity);

#endif
