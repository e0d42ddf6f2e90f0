/* What a world holds, and the checks that every call starts with. */
#ifndef KITH_WORLD_WORLD_H
#define KITH_WORLD_WORLD_H

#include "base/slab.h"
#include "binding/bindings.h"
#include "world/storage/archetype.h"
#include "world/storage/slot.h"

#include <kith/world.h>

enum {
    KITH_EMPTY_ARCHETYPE = 1
};

/* A query or a factory: destroyed with the world if the game has not done it. */
typedef struct kith_attachment {
    struct kith_attachment *next, **link;
    void (*destroy)(struct kith_attachment *attachment);
} kith_attachment;

/* An entity that spawned or changed inside a loop. Its slot has the archetype that it has now. */
typedef struct kith_waiting {
    kith_entity entity;   /* null once it has died */
    kith_archetype *home; /* where its row still is; NULL for a newcomer */
    uint32_t row;
    char **staged; /* for each data column it has now: the value, or NULL if that is in its row */
} kith_waiting;

typedef struct kith_topic_entry {
    size_t payload_size;
    size_t listeners;
    uint32_t first_listener; /* of the world-wide ones */
} kith_topic_entry;

struct kith_world {
    KITH_VECTOR(kith_slot) slots;
    uint64_t tag;                             /* in place, as in a handle */
    KITH_VECTOR(kith_archetype *) archetypes; /* by index; the first is NULL */
    const kith_component_table *components;
    uint32_t holds;           /* running loops: rows may not move */
    uint32_t read_only_depth; /* running constructors and the like: nothing may change */
    uint32_t listening;       /* a bit for each built-in topic that has a subscriber */
    uint32_t calls;           /* running handlers, whole-entity hooks and loop bodies */
    uint64_t epoch;           /* changes when plans and matched archetypes go out of date */
    size_t free_count;
    uint32_t first_free;
    uint32_t first_generation; /* of a new slot: past that of any slot given back */
    size_t alive;
    void *
        old_blocks; /* blocks that a pointer from the game may still reach, linked by their start */

    kith_table archetype_index;

    KITH_VECTOR(kith_waiting) waiting;
    kith_arena staging;
    kith_archetype *first_unsettled;
    uint32_t first_dead; /* a slot's index plus 1 */
    struct kith_dying *dying;

    /* Trees, pairs, UIDs and subscriptions hang on a node, which an entity gets when it needs one.
     */
    uint32_t *node_of_slot; /* as long as the slots' capacity; NULL until there is a node */
    kith_slab nodes, pairs;
    kith_table pair_index, object_index, uid_index;
    uint32_t pair_changes, visit_mark;
    uint64_t uid_state[2];

    kith_dictionary topic_names;
    KITH_VECTOR(kith_topic_entry) topics;
    kith_slab listeners;
    kith_table listener_index;
    uint64_t listener_serial;
    uint32_t dispatches, first_ended;

    kith_registry *registry;
    kith_allocator allocator;
    kith_world_link link;
    kith_attachment *attachments;
    uint32_t loops; /* the game's own, among the holds */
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
};

/* Records an error, tells the game's callback, and returns the status. Any thread. */
kith_status kith_world_fail(kith_world *world, kith_status status, const char *format, ...)
    KITH_PRINTF(3, 4);
kith_status kith_world_no_memory(kith_world *world);

static inline bool kith_is_foreign(const kith_world *world, kith_entity entity) {
    return entity.bits && (entity.bits ^ world->tag) >> KITH_TAG_SHIFT;
}

/* The slot of a live entity of this world, or NULL. */
static KITH_INLINE kith_slot *kith_live_slot(const kith_world *world, kith_entity entity) {
    const uint32_t index = kith_entity_index(entity);
    if (KITH_UNLIKELY(!world || index >= world->slots.count)) {
        return NULL;
    }
    kith_slot *slot = &world->slots.items[index];
    const bool current =
        (entity.bits ^ world->tag) >> KITH_INDEX_BITS == kith_slot_generation(slot);
    return current && kith_state_of(slot) <= KITH_SLOT_WAITING ? slot : NULL;
}

static inline kith_slot *kith_slot_of(const kith_world *world, kith_entity entity) {
    return &world->slots.items[kith_entity_index(entity)];
}

static inline kith_archetype *kith_archetype_at(const kith_world *world, const kith_slot *slot) {
    return world->archetypes.items[kith_slot_archetype(slot)];
}

static inline const kith_component_type *kith_type_at_index(const kith_world *world,
                                                            uint32_t component) {
    return world->components->entries.items[component].type;
}

/* Each check reports its failure; `action` completes "cannot ...", as in "add a component". */

/* That the world exists and may change now. */
kith_status kith_check_unlocked(kith_world *world, const char *action);

/* That the entity is alive in this world. */
kith_status kith_check_alive(kith_world *world, kith_entity entity, const char *action);

/* Both of these. */
kith_status kith_check_changeable(kith_world *world, kith_entity entity, const char *action);

/* That the component exists and is of that kind, where KITH_COMPONENT_DATA takes in tags. */
kith_status kith_check_kind(kith_world *world, kith_component component, kith_component_kind kind,
                            const kith_component_type **type);

/* The definition behind an id, followed through a rename; NULL after KITH_ERROR_UNKNOWN. */
const kith_entity_static_data *kith_world_definition(kith_world *world, kith_static_id id);

/* That a C type of that size can be the component. */
kith_status kith_check_size(kith_world *world, const kith_component_type *type, size_t size);

/* The same ahead of a call that will check the world and the component itself. */
static inline kith_status kith_check_sized(kith_world *world, kith_component component,
                                           size_t size) {
    const kith_component_type *type =
        world ? kith_component_type_of(world->components, component) : NULL;
    return type && type->info.size != size ? kith_check_size(world, type, size) : KITH_OK;
}

/* Reports that a live entity lacks the component. */
kith_status kith_report_absent(kith_world *world, kith_entity entity,
                               const kith_component_type *type);

/* An entity in a message, such as "entity 12 ('goblin')". */
typedef struct kith_label {
    char text[96];
} kith_label;
kith_label kith_entity_label(const kith_world *world, kith_entity entity);

void kith_attach(kith_attachment **first, kith_attachment *attachment,
                 void (*destroy)(kith_attachment *attachment));
void kith_detach(kith_attachment *attachment);

/* Makes room, so that `count` slots can be taken. Reports its failure. */
kith_status kith_slots_grow(kith_world *world, size_t count, bool exact);

static inline bool kith_slots_spare(const kith_world *world, size_t count) {
    return world->free_count + (world->slots.capacity - world->slots.count) >= count;
}

static inline kith_status kith_slots_reserve(kith_world *world, size_t count) {
    return kith_slots_spare(world, count) ? KITH_OK : kith_slots_grow(world, count, false);
}

/* Needs reserved room. `place` is the slot's whole `place`. */
static KITH_INLINE kith_entity kith_slot_take(kith_world *world, kith_static_id origin,
                                              uint32_t archetype, uint32_t place) {
    uint32_t index = world->first_free;
    uint32_t generation = world->first_generation;
    if (world->free_count) {
        world->free_count--;
        generation = kith_slot_generation(&world->slots.items[index]);
        world->first_free = kith_slot_number(&world->slots.items[index]);
        KITH_PREFETCH(&world->slots.items[world->first_free]);
    } else {
        index = (uint32_t)world->slots.count++;
    }
    world->slots.items[index] = (kith_slot){kith_identity(generation, origin, archetype), place};
    return (kith_entity){world->tag | (uint64_t)generation << KITH_INDEX_BITS | index};
}

/* Takes a reserved slot for each of the archetype's next rows, and writes their handles there. */
void kith_slots_take(kith_world *world, kith_static_id origin, const kith_archetype *archetype,
                     uint32_t count);

/* Ends the handle for good. A slot whose generation is used up is never listed again. */
static KITH_INLINE void kith_slot_free(kith_world *world, kith_entity entity) {
    kith_slot *slot = kith_slot_of(world, entity);
    const uint32_t generation = kith_entity_generation(entity);
    const bool retired = generation == KITH_LAST_GENERATION;
    /* A retired slot is told from a listed one by its origin. */
    slot->identity = kith_identity(generation + !retired, (kith_static_id){retired}, 0);
    kith_slot_place(slot, KITH_SLOT_FREE, world->first_free);
    if (!retired) {
        world->first_free = kith_entity_index(entity);
        world->free_count++;
    }
}

/* Gives back the free slots at the end, and lists the others in order. */
void kith_slots_shrink(kith_world *world);

void kith_old_block_add(kith_world *world, void *block);
void kith_old_blocks_release(kith_world *world);

/* Ends every call that may have grown an archetype, once the game's values have been read. */
static inline void kith_free_old_blocks(kith_world *world) {
    if (KITH_UNLIKELY(world->old_blocks) && !world->holds) {
        kith_old_blocks_release(world);
    }
}

#endif
