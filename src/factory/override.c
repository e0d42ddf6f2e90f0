#include "factory/override.h"

#include "binding/member.h"
#include "factory/restate.h"
#include "registry/reflect/kind.h"
#include "world/component/build.h"

static bool overlaps(const kith_override *override, const kith_member *member) {
    return member->offset < override->offset + override->size &&
           override->offset < (size_t)member->offset + member->size;
}

static bool covers(const kith_override *override, const kith_member *member) {
    return kith_member_within(member, override->offset, override->size);
}

/* Part of a pointer, a handle or a list's head would leave it pointing anywhere. */
static bool is_indivisible(const kith_member *member) {
    const kith_kind kind = member->type ? member->type->kind : KITH_KIND_NONE;
    const bool has_parts = kind == KITH_KIND_NONE || kith_kind_is(kind, KITH_TRAIT_DIVISIBLE);
    return member->owned || member->adapter || !has_parts;
}

/* The adapted member that a field's override replaces, or NULL. */
static const kith_member *adapted_member(const kith_override *override,
                                         const kith_component_type *type) {
    const bool field = override->field && !override->static_field;
    for (size_t i = 0; field && type->adapts && i < type->info.member_count; i++) {
        if (type->info.members[i].adapter && overlaps(override, &type->info.members[i])) {
            return &type->info.members[i];
        }
    }
    return NULL;
}

static kith_status check_field(kith_world *world, const kith_override *override,
                               const kith_component_type *type) {
    const kith_component_info *info = &type->info;
    if (override->struct_size && override->struct_size != info->size) {
        return kith_check_size(world, type, override->struct_size);
    }
    if (override->offset > info->size || override->size > info->size - override->offset) {
        return kith_world_fail(world, KITH_ERROR_ARGUMENT, "an overridden field lies outside '%s'",
                               info->name);
    }
    for (size_t i = 0; i < info->member_count; i++) {
        const kith_member *member = &info->members[i];
        const bool derived = member->role == KITH_FIELD_DERIVED;
        if (member->adapter && overlaps(override, member) && override->size > member->size) {
            return kith_world_fail(world, KITH_ERROR_ARGUMENT,
                                   "%s.%s has an adapter, so it needs an override of its own",
                                   info->name, member->name);
        }
        if (overlaps(override, member) &&
            (derived || (is_indivisible(member) && !covers(override, member)))) {
            return kith_world_fail(world, KITH_ERROR_ARGUMENT, "cannot override %s%s.%s%s",
                                   derived ? "" : "part of ", info->name, member->name,
                                   derived ? ": it is derived; override its source instead" : "");
        }
    }
    return KITH_OK;
}

kith_status kith_override_check(kith_world *world, const kith_override *override, bool shared) {
    const kith_component_type *type = NULL;
    kith_status status = kith_check_kind(world, override->component, KITH_COMPONENT_DATA, &type);
    if (status != KITH_OK) {
        return status;
    }
    if (!override->value) {
        return kith_world_fail(world, KITH_ERROR_ARGUMENT, "the override of '%s' has no value",
                               type->info.name);
    }
    if (override->static_field) {
        return KITH_OK; /* only the definition says which static type it is of */
    }
    if (override->field) {
        return check_field(world, override, type);
    }
    status = kith_check_size(world, type, override->size);
    return status == KITH_OK && shared ? kith_check_shareable(world, type) : status;
}

kith_status kith_override_check_kept(kith_world *world, const kith_override *override,
                                     bool shared) {
    const kith_status status = kith_override_check(world, override, shared);
    if (status != KITH_OK) {
        return status;
    }
    const kith_component_type *type = kith_type_at_index(world, override->component.index);
    const kith_member *adapted = adapted_member(override, type);
    if (adapted) {
        return kith_world_fail(world, KITH_ERROR_ARGUMENT,
                               "cannot keep an override of %s.%s, which has an adapter; override "
                               "the static field or the whole component",
                               type->info.name, adapted->name);
    }
    return type->move && !override->field ? kith_check_shareable(world, type) : KITH_OK;
}

kith_status kith_overrides_check(kith_world *world, const kith_plan *plan, kith_overrides overrides,
                                 size_t entity_count) {
    const kith_plan_member *root = plan->members;
    if (overrides.count && !overrides.items) {
        return kith_world_fail(world, KITH_ERROR_ARGUMENT,
                               "there is an override count but no overrides");
    }
    for (size_t i = 0; i < overrides.count; i++) {
        const kith_override *override = &overrides.items[i];
        kith_status status =
            kith_override_check(world, override, entity_count > 1 && !override->stride);
        if (status != KITH_OK) {
            return status;
        }
        if (override->counted && override->count < entity_count) {
            return kith_world_fail(world, KITH_ERROR_ARGUMENT,
                                   "the override of '%s' has values for %zu of %zu entities",
                                   kith_type_at_index(world, override->component.index)->info.name,
                                   override->count, entity_count);
        }
        if (!kith_image_value(world, &root->image, override->component)) {
            return kith_world_fail(world, KITH_ERROR_ABSENT, "'%s' has no '%s' to override",
                                   root->definition ? root->definition->name : "the spawner",
                                   kith_type_at_index(world, override->component.index)->info.name);
        }
        if (override->static_field) {
            const kith_part *part = &kith_plan_find(root, override->component)->part;
            status = kith_restating_check(world, override, part, entity_count);
        }
        if (status != KITH_OK) {
            return status;
        }
    }
    return KITH_OK;
}

bool kith_overrides_touch(kith_overrides overrides, kith_component component) {
    for (size_t i = 0; i < overrides.count; i++) {
        if (overrides.items[i].component.index == component.index) {
            return true;
        }
    }
    return false;
}

const void *kith_overrides_whole(kith_overrides overrides, kith_component component,
                                 size_t entity) {
    for (size_t i = overrides.count; i--;) {
        const kith_override *override = &overrides.items[i];
        if (!override->field && !override->static_field && override->size &&
            override->component.index == component.index) {
            return kith_override_value(override, entity);
        }
    }
    return NULL;
}

/* `value` is the game's own object. */
static bool write_adapted(kith_world *world, const kith_member *member, const char *value,
                          void *component) {
    kith_member alone = *member;
    alone.offset = 0;
    kith_arena scratch = {.allocator = &world->allocator};
    const void *view = kith_member_view(&alone, value, &scratch).data;
    const bool done = view && kith_member_assign(member, component, view);
    kith_arena_release(&scratch);
    return done;
}

static bool write_field(kith_world *world, const kith_override *override,
                        const kith_component_type *type, size_t entity, void *component) {
    const kith_member *adapted = adapted_member(override, type);
    if (adapted) {
        return write_adapted(world, adapted, kith_override_value(override, entity), component);
    }
    const size_t members = type->owns_lists ? type->info.member_count : 0;
    for (size_t i = 0; i < members; i++) {
        if (type->info.members[i].owned && covers(override, &type->info.members[i])) {
            kith_member_disown(world, &type->info.members[i], component);
        }
    }
    memcpy((char *)component + override->offset, kith_override_value(override, entity),
           override->size);
    bool done = true;
    for (size_t i = 0; i < members; i++) {
        if (type->info.members[i].owned && covers(override, &type->info.members[i])) {
            done = kith_member_own(world, &type->info.members[i], component) && done;
        }
    }
    return done;
}

bool kith_overrides_write_fields(kith_world *world, kith_overrides overrides,
                                 const kith_component_type *type, size_t entity, void *component) {
    bool done = true;
    for (size_t i = 0; done && i < overrides.count; i++) {
        const kith_override *override = &overrides.items[i];
        if (override->field && !override->static_field &&
            override->component.index == type->handle.index) {
            done = write_field(world, override, type, entity, component);
        }
    }
    return done;
}
