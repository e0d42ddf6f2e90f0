#include "world/storage/waiting.h"

#include "world/component/build.h"
#include "world/graph/pairs.h"
#include "world/graph/uid.h"
#include "world/storage/rows.h"

static void disturb(kith_world *world, kith_archetype *archetype, uint32_t row) {
    const bool first = archetype->disturbed_to == 0;
    archetype->disturbed_from =
        first || row < archetype->disturbed_from ? row : archetype->disturbed_from;
    archetype->disturbed_to = row < archetype->disturbed_to ? archetype->disturbed_to : row + 1;
    kith_archetype_unsettle(world, archetype);
}

char **kith_stage(kith_world *world, const kith_location *from, const kith_archetype *archetype) {
    char **staged = kith_arena_zeroed(&world->staging, archetype->data_count, sizeof(char *));
    for (uint32_t i = 0; staged && i < archetype->data_count; i++) {
        const kith_component component = {archetype->columns[i].component};
        const kith_cells *had =
            from->staged ? kith_archetype_cells(from->archetype, component) : NULL;
        if (had) {
            staged[i] = from->staged[had - from->archetype->columns];
        } else if (!from->home || !kith_archetype_cells(from->home, component)) {
            const kith_component_info *info = &kith_type_at_index(world, component.index)->info;
            staged[i] = kith_arena_allocate_aligned(&world->staging, info->size, info->align);
            staged = staged[i] ? staged : NULL;
        }
    }
    return staged;
}

/* An entity is expected in the archetype that it has, unless its row is there already. */
static void expect(const kith_location *location, bool expected) {
    if (location->archetype != location->home) {
        location->archetype->expected += expected ? 1 : UINT32_MAX;
    }
}

kith_status kith_move_prepare(kith_world *world, kith_entity entity, kith_archetype *target,
                              kith_move *move) {
    kith_slot *slot = kith_slot_of(world, entity);
    const kith_location from = kith_locate(world, slot);
    const kith_status status = target == from.home ? KITH_OK : kith_rows_reserve(world, target, 1);
    if (status != KITH_OK) {
        return status;
    }
    char **staged = kith_stage(world, &from, target);
    if (!staged || !KITH_RESERVE(&world->allocator, &world->waiting, 1)) {
        return kith_world_no_memory(world);
    }
    if (kith_state_of(slot) == KITH_SLOT_SETTLED) {
        kith_slot_place(slot, KITH_SLOT_WAITING, (uint32_t)world->waiting.count);
        world->waiting.items[world->waiting.count++] =
            (kith_waiting){entity, from.home, from.row, NULL};
        disturb(world, from.home, from.row);
    }
    *move = (kith_move){entity, {target, from.home, from.row, staged}};
    expect(&move->to, true);
    return KITH_OK;
}

void kith_move_cancel(const kith_move *move) {
    expect(&move->to, false);
}

static void drop_ties(kith_world *world, kith_entity entity, const kith_archetype *from,
                      const kith_archetype *to) {
    const uint32_t node = kith_node_of(world, entity);
    for (uint32_t i = 0; node && i < from->component_count; i++) {
        const kith_component component = {from->columns[i].component};
        if (!kith_archetype_cells(to, component)) {
            kith_note_drop(world, node, component);
            if (component.index == KITH_IDENTIFIER_INDEX) {
                kith_uid_drop(world, node);
            }
        }
    }
}

void kith_move_commit(kith_world *world, const kith_move *move) {
    kith_slot *slot = kith_slot_of(world, move->entity);
    const kith_location from = kith_locate(world, slot);
    expect(&from, false);
    world->waiting.items[kith_slot_number(slot)].staged = move->to.staged;
    kith_slot_set_archetype(slot, move->to.archetype->index);
    drop_ties(world, move->entity, from.archetype, move->to.archetype);
    kith_destroy_components(world, &from, move->entity, move->to.archetype);
}

bool kith_mark_dead(kith_world *world, kith_entity entity) {
    kith_slot *slot = kith_slot_of(world, entity);
    const kith_location location = kith_locate(world, slot);
    if (kith_state_of(slot) == KITH_SLOT_WAITING) {
        world->waiting.items[kith_slot_number(slot)].entity = (kith_entity){0};
        expect(&location, false);
    }
    if (!location.home) {
        kith_slot_place(slot, KITH_SLOT_DEAD, 0);
        return false;
    }
    slot->identity = (uint64_t)world->first_dead << KITH_ARCHETYPE_BITS | location.home->index;
    kith_slot_place(slot, KITH_SLOT_DEAD, location.row);
    world->first_dead = kith_entity_index(entity) + 1;
    disturb(world, location.home, location.row);
    return true;
}

static void settle_archetypes(kith_world *world) {
    for (kith_archetype *archetype = world->first_unsettled; archetype;
         archetype = archetype->next_unsettled) {
        if (archetype->next_block) {
            kith_release(&world->allocator, kith_rows_rehouse(archetype, archetype->next_block,
                                                              archetype->next_capacity));
        }
        archetype->next_block = NULL;
        archetype->disturbed_from = archetype->disturbed_to = 0;
        archetype->listed = false;
    }
    world->first_unsettled = NULL;
}

static void remove_doomed(kith_world *world) {
    while (world->first_dead) {
        const kith_slot *slot = &world->slots.items[world->first_dead - 1];
        kith_archetype *archetype = kith_archetype_at(world, slot);
        const kith_entity entity = archetype->entities[kith_slot_number(slot)];
        world->first_dead = (uint32_t)(slot->identity >> KITH_ARCHETYPE_BITS);
        kith_row_remove(world, archetype, kith_slot_number(slot));
        kith_slot_free(world, entity);
    }
}

static void settle(kith_world *world, const kith_waiting *record) {
    kith_slot *slot = kith_slot_of(world, record->entity);
    kith_archetype *archetype = kith_archetype_at(world, slot);
    if (archetype == record->home) {
        kith_slot_place(slot, KITH_SLOT_SETTLED, record->row);
        return;
    }
    if (record->home) {
        kith_row_carry(record->home, record->row, archetype);
    }
    for (uint32_t i = 0; i < archetype->data_count; i++) {
        const kith_cells *cells = &archetype->columns[i];
        if (record->staged[i]) {
            kith_copy(kith_cell(cells, archetype->count), record->staged[i], cells->size);
        }
    }
    archetype->expected--;
    kith_row_settle(archetype, slot, record->entity);
    if (record->home) {
        kith_row_remove(world, record->home, record->row);
    }
}

void kith_defer_end(kith_world *world) {
    if (--world->holds) {
        return;
    }
    settle_archetypes(world);
    remove_doomed(world);
    for (size_t i = 0; i < world->waiting.count; i++) {
        if (world->waiting.items[i].entity.bits) {
            settle(world, &world->waiting.items[i]);
        }
    }
    world->waiting.count = 0;
    kith_arena_reset(&world->staging);
    kith_free_old_blocks(world);
}
