#include "patch/apply/values.h"

#include "binding/member.h"
#include "patch/apply/family.h"
#include "patch/apply/reshape.h"
#include "registry/reflect/range.h"
#include "registry/reflect/values.h"
#include "world/component/draw.h"
#include "world/graph/derivation.h"
#include "world/graph/uid.h"

typedef struct staging {
    kith_patcher *patcher;
    const kith_instance *instance;
    const kith_part_diff *part;
    kith_build build; /* from the new data */
    const char *live;
    const kith_derivation *derivation; /* of the value, once its step is taken */
} staging;

static kith_entity follow(const staging *work, kith_entity path, bool before) {
    const char *text = kith_stored_path(work->patcher->world->registry, path);
    return text ? kith_follow_path(work->patcher, work->instance, text, before) : path;
}

static kith_entity resolve(kith_entity path, void *context) {
    return follow(context, path, false);
}

static void resolve_in_place(kith_entity *entity, void *context) {
    *entity = follow(context, *entity, false);
}

static void start_staging(staging *work, kith_patcher *patcher, const kith_instance *instance,
                          const kith_part_diff *part) {
    const kith_entity_static_data *definition = instance->diff ? instance->diff->after : NULL;
    if (instance->added_from) {
        const kith_static_id id = kith_static_id_of(patcher->world, instance->entity);
        definition = kith_successor_of(&patcher->diffs->renames, id);
        if (!definition || definition == kith_static_data_last(patcher->world->registry, id)) {
            definition = kith_static_data_of(patcher->world, instance->entity);
        }
    }
    *work = (staging){.patcher = patcher,
                      .instance = instance,
                      .part = part,
                      .build = {.part = part->after,
                                .entity = instance->entity,
                                .definition = definition,
                                .resolve = resolve,
                                .context = work}};
}

/* Whether a live value is what static data makes. It goes no deeper than the static data. */
static bool is_made_from(const staging *work, kith_value live, kith_value data, bool before) {
    if (!live.type->holds_entities) {
        return kith_values_equal(live.type, live.data, data.data);
    }
    kith_entity handle;
    kith_entity path;
    if (kith_value_entity(live, &handle)) {
        memcpy(&path, data.data, sizeof path);
        const kith_entity made = follow(work, path, before);
        /* A target that has been despawned leaves the field as it was. */
        return kith_entity_equal(handle, made) ||
               (path.bits && !made.bits && !kith_alive(work->patcher->world, handle));
    }
    bool same = kith_value_count(live) == kith_value_count(data);
    for (size_t i = 0; same && i < kith_value_count(live); i++) {
        same = is_made_from(work, kith_value_at(live, i), kith_value_at(data, i), before);
    }
    return same;
}

static kith_value live_member(const staging *work, const kith_member *member) {
    kith_value value = kith_member_view(member, work->live, work->patcher->arena);
    work->patcher->starved = work->patcher->starved || !value.data;
    value.data = value.data ? value.data : value.type->initial;
    return value;
}

static kith_value live_field(const staging *work, const kith_field_diff *field) {
    return live_member(work, field->old);
}

static bool is_marked(const staging *work, const kith_field_diff *field) {
    return kith_memo_get(work->patcher->world, work->instance->entity,
                         kith_mark_key(&work->part->before, field->old)) != 0;
}

/* 0 if the field was not drawn. */
static uint64_t old_fraction(const staging *work, const kith_field_diff *field) {
    return field->drawn && field->old_initializer
               ? kith_draw_of(work->patcher->world, work->instance->entity, &work->part->before,
                              field->old_initializer)
               : 0;
}

/* Of a copied field. One that no static data used to fill has nothing to be compared with. */
static bool is_untouched(const staging *work, const kith_field_diff *field) {
    if (!field->before.type || is_marked(work, field)) {
        return false;
    }
    if (!field->drawn || !field->old_initializer->drawn) {
        return is_made_from(work, live_field(work, field), field->before, true);
    }
    uint64_t drawn = 0;
    return kith_drawn_value(work->patcher->world, work->instance->entity, &work->part->before,
                            field->old_initializer, &drawn) &&
           memcmp(&drawn, live_field(work, field).data, field->old->type->size) == 0;
}

/* For a field that the game has changed. A switch of modes marks it, so that no other mode's value
 * makes it look untouched. */
static kith_status leave_alone(const staging *work, const kith_field_diff *field) {
    kith_patcher *patcher = work->patcher;
    patcher->left_alone += field->edited;
    return patcher->cause == KITH_PATCH_SWITCHING && field->edited && !is_marked(work, field)
               ? kith_patcher_remember(patcher, work->instance->entity,
                                       kith_mark_key(&work->part->after, field->member), 1)
               : KITH_OK;
}

/* Gives the entity a fraction for a drawn initializer, unless it has one: the one that is offered,
 * else a fresh one. */
static kith_status draw(const staging *work, const kith_initializer *initializer,
                        uint64_t offered) {
    kith_patcher *patcher = work->patcher;
    kith_world *world = patcher->world;
    const kith_entity entity = work->instance->entity;
    if (kith_draw_of(world, entity, &work->part->after, initializer)) {
        return KITH_OK;
    }
    const kith_memo_key key = kith_draw_key(&work->part->after, initializer);
    const kith_memo_change undoing = {entity, key, 0};
    return KITH_PUSH(patcher->arena->allocator, &patcher->draws, undoing)
               ? kith_memo_set(world, entity, key, offered ? offered : kith_draw_next(world))
               : kith_world_no_memory(world);
}

/* Ahead of a build, which would leave its draws behind if the change fails. */
static kith_status draw_all(const staging *work) {
    const kith_mapping *mapping = work->part->after.mapping;
    kith_status status = KITH_OK;
    for (size_t i = 0; status == KITH_OK && mapping->draws && i < mapping->initializer_count; i++) {
        const kith_initializer *initializer = &mapping->initializers[i];
        status = initializer->drawn && !initializer->derive ? draw(work, initializer, 0) : KITH_OK;
    }
    return status;
}

/* Whether a field that was not edited needs nothing: its paths lead where it points. */
static bool is_still_linked(const staging *work, const kith_field_diff *field) {
    return is_made_from(work, live_field(work, field), field->after, false);
}

/* What goes with a removed child is not counted value by value. */
static void note_lost(const staging *work, const kith_member *member, size_t count) {
    kith_patcher *patcher = work->patcher;
    if (!count || kith_entity_is_dropped(patcher, work->instance->entity)) {
        return;
    }
    if (!patcher->lost) {
        const kith_part_diff *part = work->part;
        patcher->lossy = (part->after.type ? part->after.type : part->before.type)->info.name;
        patcher->lossy_field = member->name;
    }
    patcher->lost += count;
}

/* An entity field that points at nothing has nothing to lose. */
static bool is_worth_keeping(const staging *work, const kith_field_diff *field) {
    kith_entity handle;
    return !is_untouched(work, field) && (!kith_value_entity(live_field(work, field), &handle) ||
                                          kith_alive(work->patcher->world, handle));
}

static void note_dropped_fields(const staging *work) {
    for (size_t i = 0; i < work->part->dropped_count; i++) {
        const kith_field_diff *field = &work->part->dropped[i];
        note_lost(work, field->old, is_worth_keeping(work, field));
    }
}

void kith_note_loss(kith_patcher *patcher, const kith_instance *instance,
                    const kith_part_diff *part, const char *live) {
    note_dropped_fields(
        &(staging){.patcher = patcher, .instance = instance, .part = part, .live = live});
}

/* The member holds a view of static or scratch data, and becomes the instance's own. */
static kith_status adopt(staging *work, const kith_member *member, char *component) {
    if (member->owned && !kith_member_own(work->patcher->world, member, component)) {
        return kith_world_no_memory(work->patcher->world);
    }
    kith_member_visit_entities(member, component, resolve_in_place, work);
    return KITH_OK;
}

static char *room_for(const staging *work) {
    const kith_component_info *info = &work->part->after.type->info;
    return kith_arena_allocate_aligned(work->patcher->arena, info->size ? info->size : 1,
                                       info->align);
}

static bool reserve_step(kith_patcher *patcher) {
    return KITH_RESERVE(patcher->arena->allocator, &patcher->steps, 1);
}

/* Needs a reserved step. */
static void add_step(const staging *work, kith_patch_step step) {
    step.entity = work->instance->entity;
    step.part = work->part;
    step.pending = work->instance->pending;
    step.derivation = work->derivation;
    work->patcher->derivations += step.derivation != NULL;
    work->patcher->steps.items[work->patcher->steps.count++] = step;
    if (!step.pending) {
        kith_patcher_count(work->patcher, step.entity);
    }
}

/* Ahead of building a whole value. A component of the entity's own definition needs none. */
static kith_status renew_derivation(staging *work) {
    const kith_part *part = &work->part->after;
    return part->type->releases &&
                   (work->instance->added_from || !kith_is_stored_in_rows(part->type))
               ? kith_derivation_whole(work->patcher->world, part, &work->derivation)
               : KITH_OK;
}

kith_status kith_stage_gain(kith_patcher *patcher, const kith_instance *instance,
                            const kith_part_diff *part, kith_entity target) {
    kith_world *world = patcher->world;
    staging work;
    start_staging(&work, patcher, instance, part);
    const bool pair = !kith_entity_is_null(target);
    if (!reserve_step(patcher)) {
        return kith_world_no_memory(world);
    }
    if ((pair && !kith_node_ensure(world, instance->entity)) || draw_all(&work) != KITH_OK ||
        renew_derivation(&work) != KITH_OK) {
        return KITH_ERROR_MEMORY;
    }
    const bool allocated = pair && part->after.type->info.size;
    char *value = allocated ? kith_pair_data_allocate(world, part->after.type) : room_for(&work);
    kith_status status =
        value ? kith_build_whole(world, &work.build, value) : kith_world_no_memory(world);
    if (status != KITH_OK) {
        kith_pair_data_free(world, allocated ? value : NULL);
        return status;
    }
    add_step(&work, (kith_patch_step){.kind = KITH_PATCH_GAIN, .target = target, .value = value});
    patcher->new_pairs += pair;
    if (part->component.index == KITH_IDENTIFIER_INDEX) {
        status = kith_uid_assign(world, instance->entity, (kith_uid){0});
    }
    return status;
}

static kith_status unmark(kith_patcher *patcher, kith_entity entity, kith_component component) {
    const kith_world *world = patcher->world;
    kith_status status = KITH_OK;
    for (uint32_t number = kith_memo_first(world, entity); status == KITH_OK && number;
         number = kith_memo_at(world, number)->chain.next) {
        const kith_memo_key key = kith_memo_key_of(kith_memo_at(world, number));
        if (key.sort == KITH_MEMO_MARK && kith_component_equal(key.component, component)) {
            status = kith_patcher_remember(patcher, entity, key, 0);
        }
    }
    return status;
}

kith_status kith_stage_replacement(kith_patcher *patcher, const kith_instance *instance,
                                   const kith_part_diff *part) {
    staging work;
    start_staging(&work, patcher, instance, part);
    char *value = room_for(&work);
    char *previous = room_for(&work);
    kith_status status = kith_patcher_need(patcher, value && previous && reserve_step(patcher));
    status = status == KITH_OK ? draw_all(&work) : status;
    status = status == KITH_OK ? renew_derivation(&work) : status;
    status = status == KITH_OK ? kith_build_whole(patcher->world, &work.build, value) : status;
    if (status == KITH_OK) {
        add_step(&work, (kith_patch_step){
                            .kind = KITH_PATCH_REPLACE, .value = value, .previous = previous});
    }
    return status == KITH_OK ? unmark(patcher, instance->entity, part->component) : status;
}

/* A saved field to which a function gives its first value is untouched if the old data gives the
 * same again. It has no release. */
static kith_status is_as_derived(staging *work, const kith_field_diff *field, char *component,
                                 bool *untouched) {
    kith_build old = work->build;
    old.part = work->part->before;
    char *place = component + field->member->offset;
    const kith_status status =
        kith_build_derive(work->patcher->world, &old, field->old_initializer,
                          kith_live_source(&old.part, field->old_initializer, work->live), place);
    *untouched = status == KITH_OK && !is_marked(work, field) &&
                 kith_values_equal(field->member->type, place, live_field(work, field).data);
    memcpy(place, live_field(work, field).data, field->member->size);
    return status;
}

/* Of a field of any role but state. `component` is room that a function may use. */
static kith_status tell_untouched(staging *work, const kith_field_diff *field, char *component,
                                  bool *untouched) {
    *untouched = field->initializer->derive || is_untouched(work, field);
    return field->initializer->derive && field->member->role != KITH_FIELD_DERIVED &&
                   field->old_initializer
               ? is_as_derived(work, field, component, untouched)
               : KITH_OK;
}

kith_status kith_field_is_untouched(kith_patcher *patcher, const kith_instance *instance,
                                    const kith_part_diff *part, const char *live, bool *untouched) {
    staging work;
    start_staging(&work, patcher, instance, part);
    work.live = live;
    char *room = room_for(&work);
    const kith_status status =
        room ? tell_untouched(&work, part->fields, room, untouched) : KITH_OK;
    return room && !patcher->starved ? status : kith_world_no_memory(patcher->world);
}

/* The new value of the member that a field is made from; NULL if it has none, or that stays. */
static const void *moved_source(const staging *work, const kith_initializer *initializer,
                                char *const *replaced) {
    for (size_t i = 0; initializer->live_source && i < work->part->field_count; i++) {
        if (work->part->fields[i].initializer->member + 1 == initializer->live_source) {
            return replaced[i];
        }
    }
    return NULL;
}

/* `*place` is where the member lies in `component`. An adapted one is made elsewhere. */
static kith_status copy_field(staging *work, const kith_field_diff *field, char *component,
                              char **place) {
    const void *value = field->after.data;
    uint64_t drawn = 0;
    if (field->initializer->drawn) {
        if (draw(work, field->initializer, old_fraction(work, field)) != KITH_OK) {
            return KITH_ERROR_MEMORY;
        }
        kith_drawn_value(work->patcher->world, work->instance->entity, &work->part->after,
                         field->initializer, &drawn);
        value = &drawn;
    }
    if (!field->member->adapter) {
        memcpy(*place, value, field->member->size);
        return adopt(work, field->member, component);
    }
    kith_member spare = *field->member;
    spare.offset = 0;
    *place = kith_spare_make(field->member, value, work->patcher->arena);
    return *place ? adopt(work, &spare, *place) : kith_world_no_memory(work->patcher->world);
}

static kith_status write_field(staging *work, const kith_patch_step *step, size_t position) {
    const kith_field_diff *field = &work->part->fields[position];
    const kith_member *member = field->member;
    const bool forced =
        work->patcher->cause == KITH_PATCH_RESETTING && member->role == KITH_FIELD_COPIED;
    kith_status status = KITH_OK;
    const void *source = moved_source(work, field->initializer, step->replaced);
    if (field->initializer->live_source && !forced && !source) {
        return status; /* what is made from a member changes only with it */
    }
    source = source ? source : kith_live_source(&work->part->after, field->initializer, work->live);
    if (!field->initializer->derive && !field->edited && is_still_linked(work, field)) {
        return status;
    }
    bool untouched = true;
    if (forced) {
        status = kith_patcher_remember(work->patcher, work->instance->entity,
                                       kith_mark_key(&work->part->after, member), 0);
    } else {
        status = tell_untouched(work, field, step->value, &untouched);
    }
    if (status != KITH_OK || !untouched) {
        return status == KITH_OK ? leave_alone(work, field) : status;
    }
    char *place = step->value + member->offset;
    status = field->initializer->derive ? kith_build_derive(work->patcher->world, &work->build,
                                                            field->initializer, source, place)
                                        : copy_field(work, field, step->value, &place);
    step->replaced[position] = status == KITH_OK ? place : NULL;
    return status == KITH_OK ? kith_derivation_amend(work->patcher->world, &work->part->after,
                                                     field->initializer->member, &work->derivation)
                             : status;
}

static kith_status stage_write(staging *work, kith_entity target) {
    kith_patcher *patcher = work->patcher;
    const kith_part_diff *part = work->part;
    const kith_patch_step step = {.kind = KITH_PATCH_WRITE,
                                  .part = part,
                                  .target = target,
                                  .value = room_for(work),
                                  .replaced =
                                      KITH_ARENA_NEW(patcher->arena, char *, part->field_count)};
    if (!step.value || !step.replaced || !reserve_step(patcher)) {
        return kith_world_no_memory(patcher->world);
    }
    memcpy(step.value, work->live, part->after.type->info.size);
    work->derivation =
        kith_derivation_of(patcher->world, work->instance->entity, part->after.type, work->live);
    kith_status status = KITH_OK;
    bool wanted = part->edited && part->after.mapping->reload;
    for (size_t i = 0; status == KITH_OK && i < part->field_count; i++) {
        status = write_field(work, &step, i);
        wanted = wanted || step.replaced[i];
    }
    if (wanted) {
        add_step(work, step);
    }
    return status;
}

static kith_status keep_member(staging *work, const kith_member *member, char *component) {
    if (member->adapter) {
        return kith_patcher_need(
            work->patcher, kith_member_assign(member, component, live_member(work, member).data));
    }
    if (member->owned) {
        kith_member_disown(work->patcher->world, member, component);
    }
    memcpy(component + member->offset, work->live + member->offset, member->size);
    return adopt(work, member, component);
}

/* State that the old constructor may have set cannot be told from the game's. */
static bool is_games_state(const staging *work, const kith_member *member) {
    const kith_construct_hook old = work->part->before.mapping->construct;
    bool set = old == work->part->after.mapping->construct;
    for (size_t i = 0; !old && !set && i < member->size; i++) {
        set = work->live[member->offset + i] != 0;
    }
    return member->role == KITH_FIELD_STATE && member->type && set;
}

static kith_status keep_games_values(staging *work, char *component) {
    const kith_component_info *info = &work->part->after.type->info;
    kith_status status = KITH_OK;
    for (size_t i = 0; status == KITH_OK && i < work->part->field_count; i++) {
        const kith_field_diff *field = &work->part->fields[i];
        if (field->old_initializer && !field->old_initializer->derive &&
            !is_untouched(work, field)) {
            status = leave_alone(work, field);
            status = status == KITH_OK ? keep_member(work, field->member, component) : status;
        }
    }
    for (size_t i = 0; status == KITH_OK && i < info->member_count; i++) {
        if (is_games_state(work, &info->members[i])) {
            status = keep_member(work, &info->members[i], component);
        }
    }
    return status;
}

static kith_status stage_rebuild(staging *work, kith_entity target) {
    kith_world *world = work->patcher->world;
    char *value = room_for(work);
    char *previous = room_for(work);
    kith_status status =
        kith_patcher_need(work->patcher, value && previous && reserve_step(work->patcher));
    status = status == KITH_OK ? draw_all(work) : status;
    status = status == KITH_OK ? renew_derivation(work) : status;
    status = status == KITH_OK ? kith_build_start(world, &work->build, value) : status;
    if (status != KITH_OK) {
        return status;
    }
    status = keep_games_values(work, value);
    status = status == KITH_OK ? kith_build_finish(world, &work->build, value) : status;
    if (status != KITH_OK) {
        kith_build_undo(world, &work->build, value, false);
        return status;
    }
    add_step(work, (kith_patch_step){.kind = KITH_PATCH_REBUILD,
                                     .target = target,
                                     .value = value,
                                     .previous = previous});
    return KITH_OK;
}

/* Writes each drawn field of the new layout. The old memos go with the old one, so each fraction is
 * remembered again, on the first field that starts from it. */
static kith_status reshape_draws(const staging *work, char *component) {
    const kith_part_diff *part = work->part;
    const kith_field_diff *const end = part->fields + part->field_count;
    kith_status status = KITH_OK;
    for (const kith_field_diff *first = part->fields; status == KITH_OK && first < end; first++) {
        const kith_type_field *drawn = first->initializer->drawn;
        uint64_t fraction = 0;
        for (const kith_field_diff *field = part->fields; drawn && field < end; field++) {
            if (field->initializer->drawn == drawn) {
                drawn = field < first ? NULL : drawn;
                fraction = fraction ? fraction : old_fraction(work, field);
            }
        }
        if (!drawn) {
            continue;
        }
        fraction = fraction ? fraction : kith_draw_next(work->patcher->world);
        for (const kith_field_diff *field = first; field < end; field++) {
            if (field->initializer->drawn == drawn) {
                kith_range_at(kith_draw_range(&part->after, field->initializer), fraction,
                              component + field->member->offset);
            }
        }
        status = kith_patcher_remember(work->patcher, work->instance->entity,
                                       kith_draw_key(&part->after, first->initializer), fraction);
    }
    return status;
}

static kith_status reshape_field(staging *work, const kith_field_diff *field, char *component) {
    kith_patcher *patcher = work->patcher;
    kith_migration *migration = &patcher->migration;
    const kith_member *member = field->member;
    char *place = component + member->offset;
    if (!field->initializer->drawn) {
        memcpy(place, field->after.data, member->size);
    }
    const bool untouched = field->old && is_untouched(work, field);
    const bool relinked =
        untouched && work->instance->diff->relinks && member->type->holds_entities;
    if (field->old && !(untouched && (field->edited || field->drawn)) && !relinked) {
        const kith_value live = live_field(work, field);
        migration->lost = migration->altered = 0;
        const bool carried = member->owned ? kith_migrate_items(migration, live, member->type,
                                                                (kith_list *)(void *)place)
                                           : kith_migrate(migration, live, member->type, place);
        patcher->left_alone += carried && field->edited && field->before.type;
        note_lost(work, member, untouched ? 0 : migration->lost + migration->altered);
    }
    const kith_status status =
        migration->failed ? kith_world_no_memory(patcher->world) : adopt(work, member, component);
    return status == KITH_OK && field->old && is_marked(work, field)
               ? kith_patcher_remember(patcher, work->instance->entity,
                                       kith_mark_key(&work->part->after, member), 1)
               : status;
}

static kith_status stage_reshape(staging *work, kith_entity target) {
    char *value = NULL;
    kith_status status = kith_reshaped_value(work->patcher, work->instance->entity,
                                             work->part->component, target, &value);
    if (status == KITH_OK && work->part->after.mapping->draws) {
        status = reshape_draws(work, value);
    }
    for (size_t i = 0; status == KITH_OK && i < work->part->field_count; i++) {
        status = reshape_field(work, &work->part->fields[i], value);
    }
    note_dropped_fields(work);
    kith_arena_reset(work->patcher->migration.scratch);
    kith_patcher_count(work->patcher, work->instance->entity);
    return status;
}

kith_status kith_stage_values(kith_patcher *patcher, const kith_instance *instance,
                              const kith_part_diff *part, kith_entity target) {
    staging work;
    start_staging(&work, patcher, instance, part);
    work.live = kith_live_value(patcher->world, instance->entity, part->component, target);
    if (patcher->diffs->reshaped[part->component.index]) {
        return stage_reshape(&work, target);
    }
    return part->difference == KITH_DIFFERENCE_PROVIDER ? stage_rebuild(&work, target)
                                                        : stage_write(&work, target);
}

static void release_replaced(kith_world *world, const kith_patch_step *step) {
    const kith_component_type *type = step->part->after.type;
    for (size_t i = type->needs_cleanup ? step->part->field_count : 0; i--;) {
        const kith_member *member = step->part->fields[i].member;
        if (step->replaced[i] && member->adapter) {
            kith_spare_discard(member, step->replaced[i]);
        } else if (step->replaced[i] && member->release) {
            member->release(step->value + member->offset, type->context);
        } else if (step->replaced[i] && member->owned) {
            /* A reload hook may still look at the length. */
            kith_array array;
            memcpy(&array, step->value + member->offset, sizeof array);
            kith_member_disown(world, member, step->value);
            memcpy(step->value + member->offset, &array, sizeof array);
        }
    }
}

void kith_patch_step_release(kith_world *world, const kith_patch_step *step) {
    if (step->kind == KITH_PATCH_WRITE) {
        release_replaced(world, step);
    } else if (step->value) {
        const kith_component_type *type = step->part->after.type;
        kith_destroy_component(world, type, step->value, step->entity);
        if (!kith_patch_step_trades(step) && step->target.bits && type->info.size) {
            kith_pair_data_free(world, step->value);
        }
    }
}
