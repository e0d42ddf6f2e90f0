#include "world/snapshot/basis.h"

#include "registry/revision.h"
#include "world/graph/pairs.h"

typedef struct held_definition {
    kith_static_id id;
    const kith_entity_static_data *data; /* NULL for a deleted one */
    const kith_entity_static_data *last; /* what the instances of a deleted one follow */
} held_definition;

/* Each list has a bit for every index, set for those that it holds, so that it holds them once. */
typedef struct basis {
    uint64_t epoch;
    size_t definition_count, type_count;
    held_definition *definitions;
    const kith_component_type **types;
    uint8_t *held_ids, *held_components;
} basis;

static bool is_first(uint8_t *held, uint32_t index) {
    const uint8_t before = held[index / 8];
    held[index / 8] |= (uint8_t)(1U << index % 8);
    return index && held[index / 8] != before;
}

static held_definition as_it_is(const kith_world *world, kith_static_id id) {
    return (held_definition){id, kith_static_data(world->registry, id),
                             kith_static_data_last(world->registry, id)};
}

static void hold_definition(const kith_world *world, basis *held, kith_static_id id) {
    if (is_first(held->held_ids, id.index)) {
        held->definitions[held->definition_count++] = as_it_is(world, id);
    }
}

static void hold_type(const kith_world *world, basis *held, kith_component component) {
    if (is_first(held->held_components, component.index)) {
        held->types[held->type_count++] = kith_type_at_index(world, component.index);
    }
}

static void gather(const kith_world *world, basis *held) {
    for (uint32_t index = 0; index < kith_storage_limit(world); index++) {
        const kith_entity entity = kith_storage_entity(world, index);
        if (entity.bits) {
            hold_definition(world, held, kith_storage_origin(world, entity));
        }
    }
    for (kith_component component = {1}; component.index < world->components->entries.count;
         component.index++) {
        if (kith_storage_knows(world, component)) {
            hold_type(world, held, component);
        }
    }
    for (uint32_t number = 1; number <= world->graph.pairs.count; number++) {
        const kith_pair *pair = kith_pair_at(world, number);
        hold_type(world, held, pair->component);
        if (pair->component.index && !pair->target) {
            hold_definition(world, held, pair->as.note.source);
        }
    }
}

static uint8_t *cleared_bits(kith_tape *tape, size_t count) {
    uint8_t *bits = kith_tape_next(tape, count / 8 + 1);
    return bits ? memset(bits, 0, count / 8 + 1) : NULL;
}

void kith_basis_write_tape(const kith_world *world, kith_tape *tape) {
    const size_t ids = kith_static_id_limit(world->registry);
    const size_t users = kith_storage_limit(world) + world->graph.pairs.count;
    const size_t components = world->components->entries.count;
    basis *taped = kith_tape_next(tape, sizeof *taped);
    basis held = {.epoch = world->epoch};
    held.definitions = kith_tape_next(tape, (ids < users ? ids : users) * sizeof *held.definitions);
    held.types = kith_tape_next(tape, components * sizeof(const kith_component_type *));
    held.held_ids = cleared_bits(tape, ids);
    held.held_components = cleared_bits(tape, components);
    if (taped) {
        gather(world, &held);
        *taped = held;
    }
}

static kith_status refuse(kith_world *world, const char *what, const char *name) {
    return kith_world_fail(
        world, KITH_ERROR_DATA,
        "cannot restore the snapshot: the %s '%s' has changed since it was taken", what, name);
}

kith_status kith_basis_check(kith_world *world, kith_tape tape) {
    const basis *held = kith_tape_next(&tape, sizeof *held);
    if (held->epoch == world->epoch) {
        return KITH_OK;
    }
    for (size_t i = 0; i < held->type_count; i++) {
        const kith_component_type *type = held->types[i];
        if (kith_component_type_of(world->components, type->handle) != type) {
            return refuse(world, "component", type->info.name);
        }
    }
    for (size_t i = 0; i < held->definition_count; i++) {
        const held_definition definition = held->definitions[i];
        const held_definition present = as_it_is(world, definition.id);
        if (present.data != definition.data || present.last != definition.last) {
            return refuse(world, "definition", kith_static_id_name(world->registry, definition.id));
        }
    }
    return KITH_OK;
}
