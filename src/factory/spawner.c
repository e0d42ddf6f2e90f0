/* Spawners: a definition with changes, compiled to a plan of their own. */
#include "binding/layout.h"
#include "factory/override.h"
#include "factory/restate.h"
#include "factory/spawn.h"

#include <kith/spawner.h>

typedef struct kept_value {
    kith_override override;
    void *bytes;                     /* its value */
    const kith_component_type *type; /* whose layout those have */
    bool object;                     /* the component's hooks made it, and must end it */
} kept_value;

struct kith_spawner {
    kith_attachment attachment;
    kith_factory *factory;
    kith_static_id id;
    KITH_VECTOR(kith_plan_edit) edits;
    KITH_VECTOR(kept_value) values;
    kith_plan *plan; /* NULL after a change */
    uint64_t epoch;
    kith_arena arena;
    uint32_t spawning;
};

static void release_value(kith_world *world, const kept_value *value) {
    if (value->object) {
        kith_slice_drop(world, value->type, (kith_entity){0}, value->bytes);
    }
    kith_release(&world->allocator, value->bytes);
}

static void release_spawner(kith_attachment *attachment) {
    kith_spawner *spawner = (kith_spawner *)attachment;
    const kith_allocator *allocator = &spawner->factory->world->allocator;
    kith_detach(attachment);
    for (size_t i = 0; i < spawner->values.count; i++) {
        release_value(spawner->factory->world, &spawner->values.items[i]);
    }
    KITH_VECTOR_RELEASE(allocator, &spawner->values);
    KITH_VECTOR_RELEASE(allocator, &spawner->edits);
    kith_arena_release(&spawner->arena);
    kith_release(allocator, spawner);
}

kith_spawner *kith_spawner_create(kith_factory *factory) {
    if (!factory || kith_check_unlocked(factory->world, "create a spawner") != KITH_OK) {
        return NULL;
    }
    kith_spawner *spawner = kith_allocate_zeroed(&factory->world->allocator, 1, sizeof *spawner);
    if (!spawner) {
        kith_world_no_memory(factory->world);
        return NULL;
    }
    spawner->factory = factory;
    spawner->arena.allocator = &factory->world->allocator;
    kith_attach(&factory->spawners, &spawner->attachment, release_spawner);
    return spawner;
}

kith_spawner *kith_spawner_create_from(kith_factory *factory, kith_static_id id) {
    kith_spawner *spawner = factory && kith_spawnable(factory->world, id, "spawn")
                                ? kith_spawner_create(factory)
                                : NULL;
    if (spawner) {
        spawner->id = id;
    }
    return spawner;
}

static kith_status check_idle(const kith_spawner *spawner) {
    if (!spawner) {
        return KITH_ERROR_ARGUMENT;
    }
    kith_world *world = spawner->factory->world;
    return spawner->spawning || world->parallel
               ? kith_world_fail(
                     world, KITH_ERROR_BUSY,
                     "cannot change a spawner while it is spawning, or from a parallel body")
               : KITH_OK;
}

void kith_spawner_destroy(kith_spawner *spawner) {
    if (check_idle(spawner) == KITH_OK) {
        release_spawner(&spawner->attachment);
    }
}

static kith_plan_edit *edit_of(const kith_spawner *spawner, kith_component component) {
    for (size_t i = 0; i < spawner->edits.count; i++) {
        if (spawner->edits.items[i].component.index == component.index) {
            return &spawner->edits.items[i];
        }
    }
    return NULL;
}

/* Gives the part that the component is built from. */
static kith_status check_present(const kith_spawner *spawner, kith_component component,
                                 kith_part *part) {
    kith_world *world = spawner->factory->world;
    const kith_component_type *type = NULL;
    kith_status status = kith_check_kind(world, component, KITH_COMPONENT_DATA, &type);
    const kith_plan_edit *edit = edit_of(spawner, component);
    if (status != KITH_OK) {
        return status;
    }
    const bool added = edit && !edit->removed;
    if (!added && spawner->id.index && !kith_spawnable(world, spawner->id, "spawn")) {
        return world->status;
    }
    *part = kith_default_part(type);
    status = edit && !added
                 ? KITH_ERROR_ABSENT
                 : kith_part_find(world->registry, world->components,
                                  kith_static_data(world->registry, spawner->id), component, part);
    if (status == KITH_ERROR_ABSENT && !added) {
        return kith_world_fail(world, status, "the spawner has no '%s'", type->info.name);
    }
    return status == KITH_ERROR_MEMORY ? kith_world_no_memory(world) : KITH_OK;
}

/* Drops the kept values that `newer` makes pointless; without it, all of the component's. */
static void drop_values(kith_spawner *spawner, kith_component component,
                        const kith_override *newer) {
    size_t kept = 0;
    for (size_t i = 0; i < spawner->values.count; i++) {
        const kept_value value = spawner->values.items[i];
        const bool replaced = !newer || !newer->field ||
                              (value.override.field && value.override.offset == newer->offset &&
                               value.override.static_field == newer->static_field &&
                               value.override.size == newer->size);
        if (value.override.component.index == component.index && replaced) {
            release_value(spawner->factory->world, &value);
        } else {
            spawner->values.items[kept++] = value;
        }
    }
    spawner->values.count = kept;
    spawner->plan = NULL;
}

static kith_status copy_static_value(kith_world *world, kept_value *value) {
    kith_override *override = &value->override;
    const char *type = override->type;
    override->field = true;
    override->static_field = kith_store_text(world->registry, override->static_field);
    override->type = type ? kith_store_text(world->registry, type) : NULL;
    value->bytes = override->static_field && (override->type || !type)
                       ? kith_allocate(&world->allocator, override->size)
                       : NULL;
    if (value->bytes) {
        memcpy(value->bytes, override->value, override->size);
    }
    return value->bytes ? KITH_OK : kith_world_no_memory(world);
}

static kith_status copy_value(kith_world *world, kept_value *value) {
    const kith_value_slice slice = kith_override_slice(world, &value->override);
    value->bytes = kith_allocate_aligned(&world->allocator, kith_slice_copy_size(&slice),
                                         slice.type->info.align);
    if (!value->bytes) {
        return kith_world_no_memory(world);
    }
    if (!kith_slice_is_object(&slice) || !slice.type->copy) {
        kith_slice_copy(&slice, value->bytes);
        return KITH_OK;
    }
    const kith_status status = kith_slice_keep(world, &slice, (kith_entity){0}, value->bytes);
    value->object = status == KITH_OK;
    return status;
}

static kith_status keep_value(kith_spawner *spawner, const kith_override *override) {
    kith_world *world = spawner->factory->world;
    kith_status status = kith_override_check_kept(world, override, true);
    if (status != KITH_OK || !KITH_RESERVE(&world->allocator, &spawner->values, 1)) {
        return status == KITH_OK ? kith_world_no_memory(world) : status;
    }
    kept_value value = {*override, .type = kith_type_at_index(world, override->component.index)};
    status = override->static_field ? copy_static_value(world, &value) : copy_value(world, &value);
    if (status != KITH_OK) {
        release_value(world, &value);
        return status;
    }
    value.override.value = value.bytes;
    drop_values(spawner, override->component, &value.override);
    spawner->values.items[spawner->values.count++] = value;
    return KITH_OK;
}

static kith_status edit(kith_spawner *spawner, kith_plan_edit wanted, const void *value) {
    kith_world *world = spawner->factory->world;
    const kith_component_type *type = NULL;
    kith_status status = kith_check_kind(world, wanted.component, KITH_COMPONENT_DATA, &type);
    if (status == KITH_OK && !KITH_RESERVE(&world->allocator, &spawner->edits, 1)) {
        status = kith_world_no_memory(world);
    }
    if (status == KITH_OK && value) {
        status = keep_value(spawner, &(kith_override){.component = wanted.component,
                                                      .value = value,
                                                      .size = type->info.size});
    } else if (status == KITH_OK) {
        drop_values(spawner, wanted.component, NULL);
    }
    if (status == KITH_OK) {
        kith_plan_edit *known = edit_of(spawner, wanted.component);
        *(known ? known : &spawner->edits.items[spawner->edits.count++]) = wanted;
    }
    return status;
}

kith_status kith_spawner_set(kith_spawner *spawner, kith_component component,
                             const void *value_or_null) {
    const kith_status status = check_idle(spawner);
    return status == KITH_OK ? edit(spawner, (kith_plan_edit){component, false}, value_or_null)
                             : status;
}

kith_status kith_spawner_remove(kith_spawner *spawner, kith_component component) {
    kith_status status = check_idle(spawner);
    status = status == KITH_OK ? check_present(spawner, component, &(kith_part){0}) : status;
    return status == KITH_OK ? edit(spawner, (kith_plan_edit){component, true}, NULL) : status;
}

kith_status kith_spawner_override(kith_spawner *spawner, const kith_override *override) {
    kith_status status = check_idle(spawner);
    if (status != KITH_OK) {
        return status;
    }
    if (!override || override->stride) {
        return kith_world_fail(spawner->factory->world, KITH_ERROR_ARGUMENT,
                               "a spawner keeps an override with one value for all entities");
    }
    kith_part part;
    status = check_present(spawner, override->component, &part);
    if (status == KITH_OK && override->static_field && override->value) {
        status = kith_restating_check(spawner->factory->world, override, &part, 1);
    }
    return status == KITH_OK ? keep_value(spawner, override) : status;
}

static kith_status check_layout(kith_world *world, const kept_value *value) {
    const kith_type *culprit = NULL;
    const kith_status status =
        kith_layout_follows(&world->allocator, value->type,
                            kith_type_at_index(world, value->override.component.index), &culprit);
    if (status == KITH_ERROR_BINDING) {
        return kith_world_fail(
            world, status, "the layout of '%s' has changed since the spawner was given its value",
            value->type->info.name);
    }
    return status == KITH_OK ? KITH_OK : kith_world_no_memory(world);
}

/* A value that is only bytes goes into the image. One for a component that the definition has
 * since lost is left out. */
static kith_status apply_values(kith_spawner *spawner, kith_plan *plan) {
    kith_world *world = spawner->factory->world;
    kith_override *kept = KITH_ARENA_NEW(&spawner->arena, kith_override, spawner->values.count);
    kith_status status = kept ? KITH_OK : kith_world_no_memory(world);
    plan->kept.items = kept;
    for (size_t i = 0; i < spawner->values.count; i++) {
        const kith_override *override = &spawner->values.items[i].override;
        kith_plan_part *part = kith_plan_find(plan->members, override->component);
        if (part && override->static_field) {
            part->built = true;
        }
    }
    for (size_t i = 0; status == KITH_OK && i < spawner->values.count; i++) {
        const kith_override *override = &spawner->values.items[i].override;
        kith_plan_part *part = kith_plan_find(plan->members, override->component);
        if (part) {
            status = override->static_field ? kith_restating_check(world, override, &part->part, 1)
                                            : check_layout(world, &spawner->values.items[i]);
        }
        if (status != KITH_OK || !part) {
            continue;
        }
        if (part->built || part->part.type->copy || part->part.type->move) {
            kept[plan->kept.count++] = *override;
            part->built = plan->members->builds = true;
            plan->plain = false;
        } else {
            memcpy(part->image + (override->field ? override->offset : 0), override->value,
                   override->size);
        }
    }
    return status;
}

static kith_status compile(kith_spawner *spawner) {
    kith_world *world = spawner->factory->world;
    const kith_entity_static_data *definition =
        spawner->id.index ? kith_spawnable(world, spawner->id, "spawn") : NULL;
    if (spawner->id.index && !definition) {
        return world->status;
    }
    kith_plan *plan = NULL;
    spawner->plan = NULL;
    kith_arena_reset(&spawner->arena);
    const kith_plan_edits edits = {spawner->edits.items, spawner->edits.count, true};
    kith_status status =
        kith_plan_compile(world, &spawner->arena, (kith_known_parts){0}, definition, edits, &plan);
    status = status == KITH_OK ? apply_values(spawner, plan) : status;
    spawner->plan = status == KITH_OK ? plan : NULL;
    spawner->epoch = world->epoch;
    return status;
}

static bool is_compiled(const kith_spawner *spawner) {
    return spawner && spawner->plan && spawner->epoch == spawner->factory->world->epoch;
}

kith_status kith_spawner_spawn_many_with(kith_spawner *spawner, size_t count,
                                         const kith_override *overrides, size_t override_count,
                                         kith_entity *out_or_null) {
    kith_status status =
        spawner ? kith_check_unlocked(spawner->factory->world, "spawn") : KITH_ERROR_ARGUMENT;
    status = status == KITH_OK && !is_compiled(spawner) ? compile(spawner) : status;
    if (status != KITH_OK) {
        return status;
    }
    kith_spawn_order order = {spawner->plan, count, {overrides, override_count}, NULL};
    order.out = out_or_null;
    spawner->spawning++;
    status = kith_spawn_ordered(spawner->factory, &order);
    spawner->spawning--;
    return status;
}

kith_status kith_spawner_spawn_many(kith_spawner *spawner, size_t count, kith_entity *out_or_null) {
    return kith_spawner_spawn_many_with(spawner, count, NULL, 0, out_or_null);
}

kith_entity kith_spawner_spawn_with(kith_spawner *spawner, const kith_override *overrides,
                                    size_t override_count) {
    kith_entity entity = {0};
    kith_spawner_spawn_many_with(spawner, 1, overrides, override_count, &entity);
    return entity;
}

kith_entity kith_spawner_spawn(kith_spawner *spawner) {
    const kith_entity entity =
        is_compiled(spawner) ? kith_spawn_plain(spawner->factory, spawner->plan) : (kith_entity){0};
    return entity.bits ? entity : kith_spawner_spawn_with(spawner, NULL, 0);
}
