#include "world/entity/field.h"

#include "binding/member.h"
#include "registry/reflect/cursor.h"
#include "registry/reflect/range.h"
#include "registry/reflect/walk.h"
#include "world/entity/coerce.h"
#include "world/entity/set.h"
#include "world/graph/derivation.h"

#include <kith/relations.h>

typedef struct edit {
    kith_field_path path;
    kith_coercion coercion;
    kith_arena scratch;
} edit;

static void *scratch_copy(edit *work, const void *bytes, size_t size) {
    void *copy = kith_arena_allocate_aligned(&work->scratch, size, KITH_MAX_ALIGN);
    if (!copy) {
        kith_world_no_memory(work->path.world);
    }
    return copy && size ? memcpy(copy, bytes, size) : copy;
}

static kith_status write_value(edit *work, const kith_type *type, char *data, bool owned);

/* A list, a map or a variant is shared, so a changed copy takes its place. */
static kith_status write_in_copy(edit *work, const kith_type *type, char *data, kith_value part) {
    kith_world *world = work->path.world;
    const kith_value whole = {type, data};
    const kith_contents contents = kith_contents_of(whole);
    const kith_type *unit = contents.element ? contents.element : kith_case_fields(whole).type;
    kith_cursor cursor = {0};
    kith_cursor_begin(&cursor, &work->scratch, unit);
    for (size_t i = 0; i < (contents.element ? contents.count : 1); i++) {
        void *room = kith_cursor_add(&cursor, contents.keys ? contents.keys[i] : NULL);
        if (!room) {
            return kith_world_no_memory(world);
        }
        memcpy(room, contents.data + i * unit->size, unit->size);
    }
    work->coercion.lends_text = false;
    const kith_status status = write_value(
        work, part.type, cursor.parts + ((const char *)part.data - contents.data), false);
    if (status != KITH_OK) {
        return status;
    }
    const kith_type_case *chosen = NULL;
    return (kith_value_case(whole, &chosen)
                ? kith_cursor_finish_case(&cursor, world->registry, type, chosen, data)
                : kith_cursor_finish(&cursor, world->registry, type, data))
               ? KITH_OK
               : kith_world_no_memory(world);
}

static kith_status write_range_end(edit *work, const kith_type *type, char *data, kith_value end) {
    char *range = scratch_copy(work, data, type->size);
    kith_status status =
        range ? write_value(work, end.type, range + ((const char *)end.data - data), false)
              : KITH_ERROR_MEMORY;
    if (status == KITH_OK && !kith_range_is_ordered((kith_value){type, range})) {
        status = kith_coercion_failed(&work->coercion, end.type,
                                      (kith_label){": the low end would lie above the high one"});
    }
    if (status == KITH_OK) {
        memcpy(data, range, type->size);
    }
    return status;
}

/* Follows the rest of the path within a value. A failure has written nothing. */
static kith_status write_value(edit *work, const kith_type *type, char *data, bool owned) {
    if (!*work->path.rest) {
        return kith_coerce(&work->coercion, type, data);
    }
    const kith_value part = kith_path_step(&work->path, (kith_value){type, data});
    if (!part.type) {
        return work->path.world->status;
    }
    if (type->kind == KITH_KIND_RANGE) {
        return write_range_end(work, type, data, part);
    }
    if (owned) {
        kith_array list;
        memcpy(&list, data, sizeof list);
        data = list.items;
    } else if (kith_kind_is(type->kind, KITH_TRAIT_CONTAINER | KITH_TRAIT_CASES) &&
               !kith_kind_is(type->kind, KITH_TRAIT_INLINE)) {
        return write_in_copy(work, type, data, part);
    }
    return write_value(work, part.type, data + ((const char *)part.data - data), false);
}

/* The member's new value, in the scratch arena with the items of a list that is its own. */
static kith_status draft_member(edit *work, const kith_member *member, const void *component,
                                char **out) {
    const kith_value view = kith_member_view(member, component, &work->scratch);
    if (!view.data) {
        return kith_world_no_memory(work->path.world);
    }
    if (!(*out = scratch_copy(work, view.data, view.type->size))) {
        return KITH_ERROR_MEMORY;
    }
    if (!member->owned && !(member->adapter && view.type->kind == KITH_KIND_LIST)) {
        return write_value(work, view.type, *out, false);
    }
    kith_list *list = (kith_list *)(void *)*out;
    if (!*work->path.rest) {
        return kith_coerce_items(&work->coercion, view.type, list);
    }
    list->items = scratch_copy(work, list->items, (size_t)list->count * view.type->element->size);
    return list->items ? write_value(work, view.type, *out, true) : KITH_ERROR_MEMORY;
}

static bool follows(const kith_build *build, size_t initializer, const kith_member *source) {
    const kith_initializer *each = &build->part.mapping->initializers[initializer];
    const kith_member *members = build->part.type->info.members;
    return each->derive && each->live_source && &members[each->live_source - 1] == source &&
           members[each->member].role == KITH_FIELD_DERIVED;
}

static bool has_followers(const kith_build *build, const kith_member *source) {
    bool found = false;
    for (size_t i = 0; !found && i < build->part.mapping->initializer_count; i++) {
        found = follows(build, i, source);
    }
    return found;
}

static const kith_member *member_made_by(const kith_build *build, size_t initializer) {
    return &build->part.type->info.members[build->part.mapping->initializers[initializer].member];
}

/* Makes, in the draft, the derived fields whose source is that member, from its new value. */
static kith_status derive_followers(kith_world *world, const kith_build *build,
                                    const kith_member *source, const void *value, char *draft) {
    const kith_mapping *mapping = build->part.mapping;
    for (size_t i = 0; i < mapping->initializer_count; i++) {
        const kith_status status =
            follows(build, i, source)
                ? kith_build_derive(world, build, &mapping->initializers[i], value,
                                    draft + member_made_by(build, i)->offset)
                : KITH_OK;
        while (status != KITH_OK && i--) {
            if (follows(build, i, source)) {
                kith_member_release(world, build->part.type, member_made_by(build, i), draft);
            }
        }
        if (status != KITH_OK) {
            return status;
        }
    }
    return KITH_OK;
}

static kith_status amend_for_followers(kith_world *world, const kith_build *build,
                                       const kith_member *source,
                                       const kith_derivation **derivation) {
    const kith_mapping *mapping = build->part.mapping;
    kith_status status = KITH_OK;
    for (size_t i = 0; status == KITH_OK && i < mapping->initializer_count; i++) {
        if (follows(build, i, source)) {
            status = kith_derivation_amend(world, &build->part, mapping->initializers[i].member,
                                           derivation);
        }
    }
    return status;
}

/* Makes the derived fields of a member anew from its next value: all of them, or none. */
static kith_status replace_followers(edit *work, const kith_build *build, const kith_member *member,
                                     const void *value, char *component) {
    kith_world *world = work->path.world;
    const kith_component_type *type = build->part.type;
    const kith_derivation *derivation = kith_derivation_of(world, build->entity, type, component);
    char *draft = scratch_copy(work, component, type->info.size);
    kith_status status =
        draft ? amend_for_followers(world, build, member, &derivation) : KITH_ERROR_MEMORY;
    status = status == KITH_OK ? derive_followers(world, build, member, value, draft) : status;
    if (status == KITH_OK) {
        kith_derivation_put(world, build->entity, type, component, derivation);
    }
    for (size_t i = 0; status == KITH_OK && i < build->part.mapping->initializer_count; i++) {
        if (follows(build, i, member)) {
            const kith_member *derived = member_made_by(build, i);
            kith_member_release(world, type, derived, component);
            memcpy(component + derived->offset, draft + derived->offset, derived->size);
        }
    }
    return status;
}

static kith_status replace_member(edit *work, const kith_build *build, const kith_member *member,
                                  char *value, char *component) {
    kith_world *world = work->path.world;
    kith_member aside = *member;
    aside.offset = 0;
    if (member->owned && !kith_member_own(world, &aside, value)) {
        return kith_world_no_memory(world);
    }
    const kith_status status = replace_followers(work, build, member, value, component);
    if (member->owned) {
        kith_member_disown(world, &aside, status == KITH_OK ? component + member->offset : value);
    }
    if (status == KITH_OK) {
        memcpy(component + member->offset, value, member->size);
    }
    return status;
}

static kith_status replace_adapted(edit *work, const kith_build *build, const kith_member *member,
                                   const char *value, char *component) {
    void *spare = kith_spare_make(member, value, &work->scratch);
    if (!spare) {
        return kith_world_no_memory(work->path.world);
    }
    const kith_status status = replace_followers(work, build, member, spare, component);
    if (status == KITH_OK) {
        kith_spare_trade(member, component, spare);
    }
    kith_spare_discard(member, spare);
    return status;
}

static kith_status write_member(edit *work, kith_entity entity, const kith_member *member,
                                char *component) {
    kith_world *world = work->path.world;
    kith_build build;
    kith_status status = kith_build_in_place_of(world, entity, work->path.type, &build);
    if (status != KITH_OK) {
        return status;
    }
    kith_array list = {0};
    memcpy(&list, component + member->offset, member->owned ? sizeof list : 0);
    const bool in_place = !member->owned || (list.capacity && *work->path.rest);
    if (in_place && !member->adapter && !has_followers(&build, member)) {
        return write_value(work, member->type, component + member->offset, member->owned);
    }
    char *value = NULL;
    work->coercion.lends_text = member->adapter != NULL;
    status = draft_member(work, member, component, &value);
    if (status != KITH_OK) {
        return status;
    }
    return member->adapter ? replace_adapted(work, &build, member, value, component)
                           : replace_member(work, &build, member, value, component);
}

kith_status kith_set_field_of(kith_world *world, kith_entity entity, kith_component component,
                              kith_entity target, const char *path, kith_value value) {
    kith_status status = kith_check_changeable(world, entity, "set a field");
    char *data = status != KITH_OK ? NULL
                 : target.bits     ? kith_relation_data(world, entity, component, target)
                                   : kith_get(world, entity, component);
    if (!data) {
        return status == KITH_OK ? world->status : status;
    }
    path = path ? path : "";
    edit work = {.path = {world, kith_type_at_index(world, component.index), path, path},
                 .scratch = {.allocator = &world->allocator}};
    work.coercion =
        (kith_coercion){&work.path, value.data ? value : (kith_value){0}, &work.scratch, false};
    const kith_member *member = kith_path_member(&work.path);
    status = member ? write_member(&work, entity, member, data) : world->status;
    kith_arena_release(&work.scratch);
    if (status == KITH_OK) {
        kith_tell_changed_of(world, entity, component, target);
    }
    return status;
}

kith_status kith_set_field(kith_world *world, kith_entity entity, kith_component component,
                           const char *path, kith_value value) {
    return kith_set_field_of(world, entity, component, (kith_entity){0}, path, value);
}

static kith_value primitive(const kith_world *world, const char *type_name, const void *data) {
    return (kith_value){kith_type_find(kith_world_registry(world), type_name), data};
}

kith_status kith_set_field_number(kith_world *world, kith_entity entity, kith_component component,
                                  const char *path, double number) {
    return kith_set_field(world, entity, component, path, primitive(world, "f64", &number));
}

kith_status kith_set_field_text(kith_world *world, kith_entity entity, kith_component component,
                                const char *path, const char *text) {
    return kith_set_field(world, entity, component, path,
                          primitive(world, "string", text ? (const void *)&text : NULL));
}
