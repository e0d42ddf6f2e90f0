/* Who wants to know that a component has changed, and telling them. Telling needs no memory and
 * sends no message. The storage itself tells of every component that comes to exist. */
#ifndef KITH_WORLD_STORAGE_CHANGES_H
#define KITH_WORLD_STORAGE_CHANGES_H

#include "world/storage/archetype.h"

/* What one query has not seen yet. The first flag is a change since its last outermost loop began,
 * and the second one that such a loop has taken but not used up. */
typedef struct kith_tracker {
    kith_flags flags;
    struct kith_tracker *next; /* in the world */
    uint32_t muted;            /* loops of its own that are running */
} kith_tracker;

/* A tracker in the list of one component. */
typedef struct kith_tracker_link {
    kith_tracker *tracker;
    struct kith_tracker_link *next;
} kith_tracker_link;

/* NULL if nothing has ever watched the component. */
static inline kith_watched *kith_watched_of(const kith_world *world, kith_component component) {
    return component.index < world->changes.watched.count
               ? &world->changes.watched.items[component.index]
               : NULL;
}

/* The same, made if need be; NULL when memory runs out. */
kith_watched *kith_watched_ensure(kith_world *world, kith_component component);

/* Starts a zeroed tracker, to which every entity has changed. False when memory runs out. */
bool kith_tracker_start(kith_world *world, kith_tracker *tracker);
void kith_tracker_end(kith_world *world, kith_tracker *tracker);

/* The component is watched, by kith_watched_ensure. */
void kith_tracker_join(kith_world *world, kith_tracker *tracker, kith_component component,
                       kith_tracker_link *link);
void kith_tracker_leave(kith_world *world, kith_component component, const kith_tracker_link *link);

/* Before there is room for that many entities. False when memory runs out. */
bool kith_trackers_cover(kith_world *world, size_t count);

void kith_change_record(kith_world *world, kith_entity entity, kith_component component, bool gain);

/* The value of a component or pair has changed. A query whose loop is running does not see it. */
static inline void kith_change_mark(kith_world *world, kith_entity entity,
                                    kith_component component) {
    if (KITH_UNLIKELY(component.index < world->changes.watched.count)) {
        kith_change_record(world, entity, component, false);
    }
}

/* The entity has gained it, or come into sight with it. Every query sees that. */
static inline void kith_change_gain(kith_world *world, kith_entity entity,
                                    kith_component component) {
    if (KITH_UNLIKELY(component.index < world->changes.watched.count)) {
        kith_change_record(world, entity, component, true);
    }
}

/* The same for all the data and tags of each of these entities. */
void kith_change_gain_all(kith_world *world, const kith_entity *entities, size_t count);

/* The same for one. It gives the entity back, so that a quick spawn need not keep that. */
kith_entity kith_change_birth(kith_world *world, kith_entity entity);

/* Everything counts as changed. Also for after the storage was put back as a whole, once
 * kith_trackers_cover has made room for its slots. */
void kith_change_everything(kith_world *world);

#endif
