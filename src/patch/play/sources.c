#include "patch/play/sources.h"

#include "patch/apply/family.h"
#include "patch/apply/values.h"
#include "patch/diff/fields.h"
#include "patch/play/cache.h"

void kith_inquiry_begin(kith_inquiry *inquiry, kith_world *world) {
    *inquiry = (kith_inquiry){
        .patcher = {.world = world, .diffs = &inquiry->diffs, .arena = &inquiry->arena},
        .diffs = {.registry = world->registry, .renames = {.registry = world->registry}},
        .arena = {.allocator = &world->allocator}};
}

void kith_inquiry_end(kith_inquiry *inquiry) {
    kith_patcher_release(&inquiry->patcher);
    kith_arena_release(&inquiry->arena);
}

static void find_pair(kith_patcher *patcher, kith_component relation, kith_part_source *source) {
    const kith_entity_static_data *data = source->diff.after;
    for (size_t i = 0; !source->part.type && i < data->relation_count; i++) {
        const kith_part part =
            kith_parts_outline(patcher->world->components, &data->relations[i].fields).items[0];
        if (part.type && kith_component_equal(part.type->handle, relation) &&
            kith_entity_equal(source->target, kith_follow_path(patcher, &source->instance,
                                                               data->relations[i].target, true))) {
            source->part = part;
        }
    }
}

kith_status kith_source_find(kith_patcher *patcher, kith_entity entity, kith_component component,
                             kith_entity target, kith_part_source *out) {
    kith_world *world = patcher->world;
    const kith_static_id lender = kith_note_of(world, entity, component).source;
    *out = (kith_part_source){.instance = {entity, &out->diff, .added_from = lender.index != 0},
                              .target = target};
    kith_status status = KITH_OK;
    if (lender.index) {
        const kith_static_slot *slot = kith_static_slot_at(world->registry, lender);
        status =
            kith_part_find(world->registry, world->components, slot->last, component, &out->part);
        out->diff.after = status == KITH_ERROR_ABSENT && slot->lent ? slot->lent : slot->last;
    } else if (kith_play_data_of(world, entity, &out->diff.after) != KITH_OK) {
        return KITH_ERROR_MEMORY;
    }
    out->diff.before = out->diff.after;
    if (target.bits) {
        find_pair(patcher, component, out);
    } else if (!out->part.type) {
        status = kith_part_find(world->registry, world->components, out->diff.after, component,
                                &out->part);
    }
    const kith_memo_key key = {target.bits ? KITH_MEMO_PAIR : KITH_MEMO_COMPONENT, component,
                               target.bits};
    out->games_own =
        !out->part.type || (!lender.index && kith_memo_get(world, entity, key) == KITH_GAME_ADDED);
    return kith_patcher_need(patcher, status != KITH_ERROR_MEMORY && !patcher->starved);
}

/* KITH_ERROR_ABSENT, unreported, if no data fills the member. */
static kith_status list_fields(kith_patcher *patcher, const kith_part_source *source,
                               const kith_member *member_or_null, kith_part_diff *out) {
    if (!source->part.type) {
        return KITH_ERROR_ABSENT;
    }
    if (!kith_list_fields(patcher->arena, source->part, member_or_null, out)) {
        return kith_world_no_memory(patcher->world);
    }
    return !member_or_null || (out->field_count && member_or_null->role == KITH_FIELD_COPIED &&
                               out->fields->member == member_or_null)
               ? KITH_OK
               : KITH_ERROR_ABSENT;
}

kith_value_origin kith_source_origin(kith_patcher *patcher, const kith_part_source *source,
                                     const kith_member *member, const char *live) {
    if (member->role == KITH_FIELD_STATE) {
        return KITH_ORIGIN_STATE;
    }
    if (source->games_own || member->role == KITH_FIELD_DERIVED) {
        return source->games_own ? KITH_ORIGIN_PLAY : KITH_ORIGIN_DATA;
    }
    kith_part_diff part;
    kith_status status = list_fields(patcher, source, member, &part);
    if (status == KITH_ERROR_ABSENT) {
        return KITH_ORIGIN_STATE;
    }
    bool untouched = false;
    if (status == KITH_OK) {
        status = kith_field_is_untouched(patcher, &source->instance, &part, live, &untouched);
    }
    if (status != KITH_OK) {
        return KITH_ORIGIN_NONE;
    }
    return untouched ? KITH_ORIGIN_DATA : KITH_ORIGIN_PLAY;
}

/* NULL after reporting it. */
static const kith_member *member_named(kith_world *world, kith_component component,
                                       const char *name) {
    const kith_component_type *type = kith_type_at_index(world, component.index);
    const kith_member *member = name ? kith_member_named(type, name) : NULL;
    if (!member) {
        kith_world_fail(world, KITH_ERROR_ABSENT, "'%s' has no field '%s'", type->info.name,
                        name ? name : "");
    }
    return member;
}

kith_value_origin kith_field_origin_of(kith_world *world, kith_entity entity,
                                       kith_component component, const char *field) {
    const char *live = kith_get(world, entity, component);
    const kith_member *member = live ? member_named(world, component, field) : NULL;
    if (!member) {
        return KITH_ORIGIN_NONE;
    }
    kith_inquiry inquiry;
    kith_inquiry_begin(&inquiry, world);
    kith_part_source source;
    const kith_value_origin origin =
        kith_source_find(&inquiry.patcher, entity, component, (kith_entity){0}, &source) == KITH_OK
            ? kith_source_origin(&inquiry.patcher, &source, member, live)
            : KITH_ORIGIN_NONE;
    kith_inquiry_end(&inquiry);
    return origin;
}

static kith_status prepare_reset(kith_patcher *patcher, kith_entity entity,
                                 kith_component component, kith_entity target,
                                 const kith_member *member_or_null) {
    kith_world *world = patcher->world;
    kith_part_source *source = KITH_ARENA_NEW(patcher->arena, kith_part_source, 1);
    kith_part_diff *part = KITH_ARENA_NEW(patcher->arena, kith_part_diff, 1);
    if (!source || !part) {
        return kith_world_no_memory(world);
    }
    kith_status status = kith_source_find(patcher, entity, component, target, source);
    status = status == KITH_OK ? list_fields(patcher, source, member_or_null, part) : status;
    if (status == KITH_ERROR_ABSENT) {
        return kith_world_fail(world, status, "no static data of %s fills %s%s%s",
                               kith_entity_label(world, entity).text,
                               kith_type_at_index(world, component.index)->info.name,
                               member_or_null ? "." : "",
                               member_or_null ? member_or_null->name : "");
    }
    if (status == KITH_OK && !member_or_null && !target.bits) {
        status = kith_patcher_remember(patcher, entity,
                                       (kith_memo_key){KITH_MEMO_COMPONENT, component, 0}, 0);
    }
    return status == KITH_OK ? kith_stage_values(patcher, &source->instance, part, target) : status;
}

kith_status kith_reset_field_of(kith_world *world, kith_entity entity, kith_component component,
                                kith_entity target, const char *field_or_null) {
    const kith_status status = kith_check_changeable(world, entity, "reset a field");
    if (status != KITH_OK) {
        return status;
    }
    const bool present = target.bits || kith_get(world, entity, component) != NULL;
    const kith_member *member =
        present && field_or_null ? member_named(world, component, field_or_null) : NULL;
    kith_patcher *patcher = present && (member || !field_or_null) && kith_play_diffs(world)
                                ? kith_play_begin(world, KITH_PATCH_RESETTING)
                                : NULL;
    return patcher
               ? kith_play_end(patcher, prepare_reset(patcher, entity, component, target, member))
               : world->status;
}

kith_status kith_reset_field(kith_world *world, kith_entity entity, kith_component component,
                             const char *field_or_null) {
    return kith_reset_field_of(world, entity, component, (kith_entity){0}, field_or_null);
}
