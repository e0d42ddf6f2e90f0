/* Changes while rows may not move. A held world applies each change at once, keeps new values
 * aside, and reserves all the memory that moving the rows will need, so letting go cannot fail. */
#ifndef KITH_WORLD_STORAGE_WAITING_H
#define KITH_WORLD_STORAGE_WAITING_H

#include "world/world.h"

static inline void kith_defer_begin(kith_world *world) {
    world->holds++;
}

/* Moves the rows if this was the outermost hold. */
void kith_defer_end(kith_world *world);

/* Where an entity's components are, settled or not. Good until rows move or the entity changes. */
typedef struct kith_location {
    kith_archetype *archetype; /* what it has */
    kith_archetype *home;      /* where its row is; NULL for a newcomer */
    uint32_t row;
    char **staged; /* as in kith_waiting; NULL if all is in its row */
} kith_location;

static inline kith_location kith_locate_as(const kith_world *world, const kith_slot *slot,
                                           bool waiting) {
    kith_archetype *archetype = kith_archetype_at(world, slot);
    if (!waiting) {
        return (kith_location){archetype, archetype, kith_slot_number(slot), NULL};
    }
    const kith_waiting *record = &world->waiting.items[kith_slot_number(slot)];
    return (kith_location){archetype, record->home, record->row, record->staged};
}

/* Of a live entity. */
static inline kith_location kith_locate(const kith_world *world, const kith_slot *slot) {
    return kith_locate_as(world, slot, kith_state_of(slot) == KITH_SLOT_WAITING);
}

/* `cells` is a column of the location's archetype. */
static inline char *kith_located_cell(const kith_location *location, const kith_cells *cells) {
    if (!location->staged || cells->size == 0) {
        return kith_cell(cells, location->row);
    }
    char *staged = location->staged[cells - location->archetype->columns];
    return staged
               ? staged
               : kith_cell(kith_archetype_cells(location->home, (kith_component){cells->component}),
                           location->row);
}

/* Room aside for the data of `archetype` that `from` has neither in use nor in its row. NULL when
 * memory runs out. */
char **kith_stage(kith_world *world, const kith_location *from, const kith_archetype *archetype);

/* An entity's change of archetype, in two steps, while the world is held. */
typedef struct kith_move {
    kith_entity entity;
    kith_location to; /* build the components that it gains here */
} kith_move;

/* Reports its failure. At most one prepared move for an entity at a time. */
kith_status kith_move_prepare(kith_world *world, kith_entity entity, kith_archetype *target,
                              kith_move *move);
void kith_move_cancel(const kith_move *move);

/* Also destroys the components that it loses, with their notes and UID. Sends no message. */
void kith_move_commit(kith_world *world, const kith_move *move);

/* Marks a live entity of a held world dead. Returns false if it has no row, so that its slot is the
 * caller's to free; otherwise row and slot go when the world is let go. */
bool kith_mark_dead(kith_world *world, kith_entity entity);

#endif
