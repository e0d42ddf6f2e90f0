/* What a world holds. */
#ifndef KITH_WORLD_WORLD_H
#define KITH_WORLD_WORLD_H

#include "base/assert.h"
#include "binding/bindings.h"
#include "world/checks.h"
#include "world/graph/state.h"
#include "world/handle.h"
#include "world/observers.h"
#include "world/storage/state.h"

#include <kith/messages.h>

/* A query or a factory: destroyed with the world if the game has not done it. */
typedef struct kith_attachment {
    struct kith_attachment *next, **link;
    void (*destroy)(struct kith_attachment *attachment);
} kith_attachment;

typedef struct kith_topic_entry {
    size_t payload_size;
    size_t listeners;
    uint32_t first_listener; /* of the world-wide ones */
} kith_topic_entry;

struct kith_world {
    kith_storage storage; /* first, for <kith/lookup.h> */
    uint64_t tag;         /* in place, as in a handle */
    const kith_component_table *components;
    uint32_t read_only_depth; /* running constructors and the like: nothing may change */
    uint32_t check_rules;
    uint32_t listening;      /* a bit for each built-in topic that has a subscriber */
    uint32_t callback_depth; /* running handlers, whole-entity hooks and loop bodies */
    uint64_t epoch;          /* changes when spawn plans and their images go out of date */
    kith_news news;
    kith_tally *tallies;
    unsigned long long disturbances; /* see kith_rows */
    kith_watchers changes;
    kith_entity_graph graph;
    struct kith_dying *dying; /* not NULL during a despawn, when a tree may be half gone */

    kith_dictionary topic_names;
    KITH_VECTOR(kith_topic_entry) topics;
    kith_slab listeners;
    kith_table listener_index;
    uint64_t listener_serial;
    struct kith_delivery *delivery; /* the innermost that is under way */
    kith_entity_hook hook;
    void *hook_context;
    struct kith_kept_listeners *kept_listeners; /* each snapshot's */
    struct kith_copying *copying;               /* while a snapshot runs hooks */
    kith_entity building;                       /* whose constructor or copy hook is running */

    kith_registry *registry;
    kith_allocator allocator;
    kith_world_link link;
    kith_attachment *queries, *factories, *snapshots;
    kith_attachment *patching; /* what changes in play keep for the next; NULL until the first */
    kith_arena field_view;     /* what kith_get_field last gave of an adapted member */
    uint32_t loops;            /* the game's own that are running */
    bool parallel;
    uint32_t queues; /* being applied: they may name a factory */
    char *nothing;   /* what a tag's pointer points at, aligned as strictly as any component */
    char nothing_space[2 * KITH_MAX_ALIGN];

    kith_mutex error_mutex;
    kith_error_callback on_error;
    void *error_context;
    kith_status status;
    char message[KITH_MESSAGE_SIZE];
    char reason[KITH_MESSAGE_SIZE / 2]; /* from kith_fail */
    char open_loop[KITH_MESSAGE_SIZE * 3 / 4];
};

static inline bool kith_is_foreign(const kith_world *world, kith_entity entity) {
    return entity.bits && (entity.bits ^ world->tag) >> KITH_TAG_SHIFT;
}

static inline const kith_component_type *kith_type_at_index(const kith_world *world,
                                                            uint32_t component) {
    return world->components->entries.items[component].type;
}

/* kith_check_size, ahead of a call that will check the world and the component itself. */
static inline kith_status kith_check_sized(kith_world *world, kith_component component,
                                           size_t size) {
    const kith_component_type *type =
        world ? kith_component_type_of(world->components, component) : NULL;
    return type && type->info.size != size ? kith_check_size(world, type, size) : KITH_OK;
}

static inline void kith_attach(kith_attachment **first, kith_attachment *attachment,
                               void (*destroy)(kith_attachment *attachment)) {
    *attachment = (kith_attachment){*first, first, destroy};
    if (*first) {
        (*first)->link = &attachment->next;
    }
    *first = attachment;
}

static inline void kith_detach(kith_attachment *attachment) {
    *attachment->link = attachment->next;
    if (attachment->next) {
        attachment->next->link = attachment->link;
    }
}

/* Around the game's code that may read the world but not change it: a constructor, a destructor, a
 * field's hook, a parallel body. */
static inline void kith_hook_enter(kith_world *world) {
    world->read_only_depth++;
}

static inline void kith_hook_leave(kith_world *world) {
    KITH_ASSERT(world->read_only_depth);
    world->read_only_depth--;
}

/* Around the game's code that may change the world, but not destroy, shrink or reload it. */
static inline void kith_callback_enter(kith_world *world) {
    world->callback_depth++;
}

static inline void kith_callback_leave(kith_world *world) {
    KITH_ASSERT(world->callback_depth);
    world->callback_depth--;
}

/* If a loop, a hook or a handler is running, says which; else NULL. Lasts until the next call. */
const char *kith_world_why_busy(kith_world *world);

/* Counts a store of equal items. */
static inline void kith_stats_add(kith_world_stats *stats, size_t capacity, size_t used,
                                  size_t item_size) {
    stats->bytes += capacity * item_size;
    stats->spare_bytes += (capacity - used) * item_size;
}

#endif
