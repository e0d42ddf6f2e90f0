#include "world/storage/changes.h"

#include "world/storage/storage.h"

static void flag_holders(const kith_world *world, kith_component component) {
    for (kith_archetype *holder = NULL;
         (holder = kith_next_holder(&world->storage, component, holder));) {
        holder->watched = true;
    }
}

kith_watched *kith_watched_ensure(kith_world *world, kith_component component) {
    while (world->changes.watched.count <= component.index) {
        if (!KITH_PUSH(&world->allocator, &world->changes.watched, (kith_watched){0})) {
            return NULL;
        }
    }
    kith_watched *watched = kith_watched_of(world, component);
    if (!watched->wanted) {
        watched->wanted = true;
        flag_holders(world, component);
    }
    return watched;
}

static void flag_everything(const kith_world *world, kith_tracker *tracker) {
    for (uint32_t index = 0; index < kith_storage_limit(world); index += KITH_FLAG_WORD) {
        kith_flags_at(&tracker->flags, index)->first = UINT32_MAX;
        kith_flags_note(&tracker->flags, index);
    }
}

bool kith_tracker_start(kith_world *world, kith_tracker *tracker) {
    if (!kith_flags_cover(&world->allocator, &tracker->flags, kith_storage_index_room(world))) {
        return false;
    }
    flag_everything(world, tracker);
    tracker->next = world->changes.trackers;
    world->changes.trackers = tracker;
    return true;
}

void kith_tracker_end(kith_world *world, kith_tracker *tracker) {
    kith_tracker **place = &world->changes.trackers;
    while (*place != tracker) {
        place = &(*place)->next;
    }
    *place = tracker->next;
    kith_flags_release(&world->allocator, &tracker->flags);
}

void kith_tracker_join(kith_world *world, kith_tracker *tracker, kith_component component,
                       kith_tracker_link *link) {
    kith_watched *watched = kith_watched_of(world, component);
    *link = (kith_tracker_link){tracker, watched->first};
    watched->first = link;
}

void kith_tracker_leave(kith_world *world, kith_component component,
                        const kith_tracker_link *link) {
    kith_tracker_link **place = &kith_watched_of(world, component)->first;
    while (*place != link) {
        place = &(*place)->next;
    }
    *place = link->next;
}

bool kith_trackers_cover(kith_world *world, size_t count) {
    kith_tracker *tracker = world->changes.trackers;
    while (tracker && kith_flags_cover(&world->allocator, &tracker->flags, count)) {
        tracker = tracker->next;
    }
    return !tracker;
}

void kith_change_record(kith_world *world, kith_entity entity, kith_component component,
                        bool gain) {
    kith_watched *watched = kith_watched_of(world, component);
    const uint32_t index = kith_entity_index(entity);
    if (gain) {
        watched->only = (kith_entity){0};
    }
    for (const kith_tracker_link *link = watched->first; link; link = link->next) {
        kith_flags *flags = &link->tracker->flags;
        if (link->tracker->muted && !gain) {
            continue;
        }
        if (world->parallel) {
            kith_flags_raise_shared(flags, index);
        } else {
            kith_flags_at(flags, index)->first |= kith_flag_bit(index);
            kith_flags_note(flags, index);
        }
    }
}

void kith_change_gain_all(kith_world *world, const kith_entity *entities, size_t count) {
    for (size_t i = 0; i < count; i++) {
        kith_component_cursor each = kith_components_begin(world, entities[i]);
        each.next = each.location.archetype->watched ? 0 : each.location.archetype->component_count;
        while (kith_components_next(&each)) {
            kith_change_gain(world, entities[i], each.component);
        }
    }
}

kith_entity kith_change_birth(kith_world *world, kith_entity entity) {
    kith_change_gain_all(world, &entity, 1);
    return entity;
}

void kith_change_everything(kith_world *world) {
    for (uint32_t index = 0; index < world->changes.watched.count; index++) {
        world->changes.watched.items[index].only = (kith_entity){0};
        if (world->changes.watched.items[index].wanted) {
            flag_holders(world, (kith_component){index});
        }
    }
    for (kith_tracker *tracker = world->changes.trackers; tracker; tracker = tracker->next) {
        flag_everything(world, tracker);
    }
}
