/* Storage for components whose layout changes. Only unbound ones can, so no hook is involved. */
#include "patch/apply/patcher.h"

#include "registry/type.h"
#include "world/storage/rows.h"

static const kith_part_diff *reshaping(const kith_patcher *patcher, uint32_t component) {
    return patcher->diffs->reshaped[component];
}

static kith_status replace(kith_patcher *patcher, const kith_archetype *old) {
    kith_world *world = patcher->world;
    kith_component components[KITH_MAX_COMPONENTS];
    bool changes = false;
    for (uint32_t i = 0; i < old->component_count; i++) {
        components[i].index = old->columns[i].component;
        changes = changes || reshaping(patcher, components[i].index);
    }
    if (!changes) {
        return KITH_OK;
    }
    kith_archetype *archetype =
        kith_archetype_make(world, patcher->diffs->new_table, components, old->component_count);
    kith_replacement *replacement = &patcher->replacements[old->index];
    *replacement = (kith_replacement){
        archetype, KITH_ARENA_NEW(patcher->arena, bool, (size_t)old->component_count * old->count)};
    if (!archetype || !replacement->staged ||
        (old->count && !kith_rows_resize(world, archetype, old->count))) {
        return kith_world_no_memory(world);
    }
    archetype->index = old->index;
    archetype->count = old->count;
    if (old->count) {
        memset(archetype->entities, 0, kith_block_size(archetype, old->count));
    }
    return KITH_OK;
}

kith_status kith_prepare_replacements(kith_patcher *patcher) {
    const kith_world *world = patcher->world;
    if (!patcher->diffs->any_reshaped) {
        return KITH_OK;
    }
    patcher->replacements =
        KITH_ARENA_NEW(patcher->arena, kith_replacement, patcher->archetype_count);
    patcher->pairs_staged = KITH_ARENA_NEW(patcher->arena, bool, world->pairs.count + 1);
    kith_status status = kith_patcher_need(patcher, patcher->replacements && patcher->pairs_staged);
    for (size_t i = 1; status == KITH_OK && i < patcher->archetype_count; i++) {
        status = replace(patcher, world->archetypes.items[i]);
    }
    return status;
}

static bool *staged_flag(const kith_replacement *replacement, const kith_cells *cells, size_t row) {
    const kith_archetype *archetype = replacement->archetype;
    return &replacement->staged[(size_t)(cells - archetype->columns) * archetype->count + row];
}

static uint32_t pair_of(const kith_world *world, kith_entity entity, kith_component component,
                        kith_entity target) {
    return kith_pair_find(world, kith_node_of(world, entity), component,
                          kith_node_of(world, target));
}

kith_status kith_reshaped_value(kith_patcher *patcher, kith_entity entity,
                                const kith_part_diff *part, kith_entity target, char **value) {
    kith_world *world = patcher->world;
    if (kith_entity_is_null(target)) {
        const kith_slot *slot = kith_slot_of(world, entity);
        const kith_replacement *replacement = &patcher->replacements[kith_slot_archetype(slot)];
        const kith_cells *cells = kith_archetype_cells(replacement->archetype, part->component);
        *staged_flag(replacement, cells, kith_slot_number(slot)) = true;
        *value = kith_cell(cells, kith_slot_number(slot));
        return KITH_OK;
    }
    const kith_part_diff *plain = reshaping(patcher, part->component.index);
    const kith_component_type *type = plain->after.type;
    if (!KITH_RESERVE(patcher->arena->allocator, &patcher->steps, 1) ||
        (type->info.size && !(*value = kith_pair_data_allocate(world, type)))) {
        return kith_world_no_memory(world);
    }
    if (type->info.size) {
        memset(*value, 0, type->info.size);
    }
    patcher->pairs_staged[pair_of(world, entity, part->component, target)] = true;
    patcher->steps.items[patcher->steps.count++] = (kith_patch_step){
        entity, target, plain, type->info.size ? *value : NULL, .kind = KITH_PATCH_RESHAPE};
    return KITH_OK;
}

static kith_status reshape_rows(kith_patcher *patcher, const kith_replacement *replacement) {
    const kith_archetype *archetype = replacement->archetype;
    const kith_entity *entities = patcher->world->archetypes.items[archetype->index]->entities;
    kith_status status = KITH_OK;
    for (uint32_t i = 0; i < archetype->component_count; i++) {
        const kith_cells *cells = &archetype->columns[i];
        const kith_part_diff *part = reshaping(patcher, cells->component);
        for (size_t row = 0; part && status == KITH_OK && row < archetype->count; row++) {
            if (!*staged_flag(replacement, cells, row)) {
                const kith_instance instance = {.entity = entities[row]};
                status = kith_stage_values(patcher, &instance, part, (kith_entity){0});
            }
        }
    }
    return status;
}

kith_status kith_reshape_the_rest(kith_patcher *patcher) {
    const kith_world *world = patcher->world;
    kith_status status = KITH_OK;
    if (!patcher->replacements) {
        return status;
    }
    for (size_t i = 1; status == KITH_OK && i < patcher->archetype_count; i++) {
        if (patcher->replacements[i].archetype) {
            status = reshape_rows(patcher, &patcher->replacements[i]);
        }
    }
    for (uint32_t number = 1; status == KITH_OK && number <= world->pairs.count; number++) {
        const kith_pair *pair = kith_pair_at(world, number);
        const kith_part_diff *part = reshaping(patcher, pair->component.index);
        if (part && pair->target && !patcher->pairs_staged[number]) {
            const kith_instance instance = {.entity = kith_node_at(world, pair->source)->entity};
            status = kith_stage_values(patcher, &instance, part,
                                       kith_node_at(world, pair->target)->entity);
        }
    }
    return status;
}

/* Frees the owned lists in the changed columns, and the archetype. */
static void discard(kith_patcher *patcher, kith_archetype *archetype,
                    const kith_component_table *table) {
    for (uint32_t i = 0; i < archetype->data_count; i++) {
        const kith_cells *cells = &archetype->columns[i];
        const kith_component_type *type = table->entries.items[cells->component].type;
        const bool owns = type->owns_lists && reshaping(patcher, cells->component);
        for (size_t row = 0; owns && row < archetype->count; row++) {
            kith_destroy_component(patcher->world, type, kith_cell(cells, row), (kith_entity){0});
        }
    }
    kith_archetype_release(patcher->world, archetype);
}

static void take_over(kith_patcher *patcher, kith_archetype *archetype) {
    kith_archetype *old = patcher->world->archetypes.items[archetype->index];
    for (uint32_t i = 0; old->count && i < archetype->data_count; i++) {
        const kith_cells *cells = &archetype->columns[i];
        if (!reshaping(patcher, cells->component)) {
            memcpy(cells->data, kith_archetype_cells(old, (kith_component){cells->component})->data,
                   (size_t)old->count * cells->size);
        }
    }
    if (old->count) {
        memcpy(archetype->entities, old->entities, old->count * sizeof *old->entities);
    }
    patcher->world->archetypes.items[archetype->index] = archetype;
    discard(patcher, old, patcher->diffs->old_table);
}

void kith_commit_replacements(kith_patcher *patcher) {
    kith_world *world = patcher->world;
    for (size_t i = 1; patcher->replacements && i < patcher->archetype_count; i++) {
        if (patcher->replacements[i].archetype) {
            take_over(patcher, patcher->replacements[i].archetype);
        }
    }
    for (size_t i = 0; patcher->replacements && i < patcher->steps.count; i++) {
        const kith_patch_step *step = &patcher->steps.items[i];
        if (step->kind != KITH_PATCH_RESHAPE) {
            continue;
        }
        kith_pair *pair =
            kith_pair_at(world, pair_of(world, step->entity, step->part->component, step->target));
        if (pair->as.data) {
            kith_destroy_component(world, step->part->before.type, pair->as.data, step->entity);
            kith_pair_data_free(world, pair->as.data);
        }
        pair->as.data = step->value;
    }
}

void kith_undo_replacements(kith_patcher *patcher) {
    for (size_t i = 1; patcher->replacements && i < patcher->archetype_count; i++) {
        if (patcher->replacements[i].archetype) {
            discard(patcher, patcher->replacements[i].archetype, patcher->diffs->new_table);
        }
    }
}
