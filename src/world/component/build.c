#include "world/component/build.h"

#include "binding/member.h"
#include "world/component/draw.h"

static void *field_of(void *component, const kith_member *member) {
    return (char *)component + member->offset;
}

kith_setup kith_build_setup(kith_world *world, const kith_build *build) {
    world->reason[0] = '\0';
    return (kith_setup){world, build->entity, build->definition, build->part.data,
                        build->part.mapping->context};
}

bool kith_fail(const kith_setup *setup, const char *reason) {
    if (setup && setup->world && !setup->world->parallel && reason) {
        kith_text text = {.bytes = setup->world->reason, .capacity = sizeof setup->world->reason};
        kith_text_add_printable(&text, reason);
    }
    return false;
}

kith_status kith_hook_failed(kith_world *world, const kith_build *build, const char *hook,
                             const char *field_or_null) {
    return kith_world_fail(world, KITH_ERROR_HOOK, "the %s of %s%s%s failed%s%s%s%s%s", hook,
                           build->part.type->info.name, field_or_null ? "." : "",
                           field_or_null ? field_or_null : "", build->definition ? " for '" : "",
                           build->definition ? build->definition->name : "",
                           build->definition ? "'" : "", *world->reason ? ": " : "", world->reason);
}

kith_status kith_check_shareable(kith_world *world, const kith_component_type *type) {
    if ((!type->destroy && !type->move) || type->copy || type->info.size == 0) {
        return KITH_OK;
    }
    return kith_world_fail(world, KITH_ERROR_ARGUMENT,
                           "'%s' has a %s but no copy hook, so one value cannot start "
                           "several entities",
                           type->info.name, type->destroy ? "destructor" : "move hook");
}

bool kith_member_own(kith_world *world, const kith_member *member, void *component) {
    kith_array view;
    memcpy(&view, field_of(component, member), sizeof view);
    const size_t bytes = member->type ? (size_t)view.count * member->type->element->size : 0;
    const bool wanted = member->type && view.count;
    kith_array copy = {wanted ? kith_allocate(&world->allocator, bytes) : NULL, 0, 0};
    if (copy.items) {
        memcpy(copy.items, view.items, bytes);
        copy.count = copy.capacity = view.count;
    }
    memcpy(field_of(component, member), &copy, sizeof copy);
    return !wanted || copy.items;
}

void kith_member_disown(kith_world *world, const kith_member *member, void *component) {
    kith_array array;
    memcpy(&array, field_of(component, member), sizeof array);
    kith_release(&world->allocator, array.capacity ? array.items : NULL);
    memset(field_of(component, member), 0, sizeof array);
}

static void disown_lists(kith_world *world, const kith_component_type *type, void *component) {
    for (size_t i = 0; type->owns_lists && i < type->info.member_count; i++) {
        if (type->info.members[i].owned) {
            kith_member_disown(world, &type->info.members[i], component);
        }
    }
}

void kith_member_release(kith_world *world, const kith_component_type *type,
                         const kith_member *member, void *component) {
    if (member->release) {
        kith_hook_enter(world);
        member->release(field_of(component, member), type->context);
        kith_hook_leave(world);
        memset(field_of(component, member), 0, member->size);
    }
}

static void unmake(kith_world *world, const kith_component_type *type, void *component,
                   kith_entity entity, bool destroy, bool derived) {
    if (destroy && type->destroy) {
        kith_hook_enter(world);
        type->destroy(component, entity, type->context);
        kith_hook_leave(world);
    }
    for (size_t i = derived && type->mappings->defaults ? type->info.member_count : 0; i--;) {
        kith_member_release(world, type, &type->info.members[i], component);
    }
    disown_lists(world, type, component);
    memset(component, 0, type->info.size);
}

/* Without a copy hook, the entity takes the game's value over, which then has to move. */
static bool moves_value(const kith_build *build) {
    return build->value && build->part.type->move && !build->part.type->copy;
}

static void *given_value(const kith_build *build) {
    return (void *)(uintptr_t)build->value; /* NOLINT(performance-no-int-to-ptr) */
}

/* The game's own lists and derived fields have stayed in its bytes, and go back with the value. */
static void give_value_back(kith_world *world, const kith_build *build, void *component,
                            bool finished) {
    const kith_component_type *type = build->part.type;
    disown_lists(world, type, component);
    for (size_t i = type->info.member_count; i--;) {
        const kith_member *member = &type->info.members[i];
        if (finished) {
            kith_member_release(world, type, member, component);
        }
        if (member->owned || member->release) {
            memcpy(field_of(component, member), field_of(given_value(build), member), member->size);
        }
    }
    kith_component_move(type, given_value(build), component);
}

void kith_build_undo(kith_world *world, const kith_build *build, void *component, bool finished) {
    const kith_component_type *type = build->part.type;
    if (moves_value(build)) {
        give_value_back(world, build, component, finished);
    } else if (type->needs_cleanup) {
        unmake(world, type, component, build->entity, !build->value || type->copy, finished);
    }
}

void kith_destroy_component(kith_world *world, const kith_component_type *type, void *component,
                            kith_entity entity) {
    if (type->needs_cleanup) {
        unmake(world, type, component, entity, true, true);
    }
}

const void *kith_live_source(const kith_part *part, const kith_initializer *initializer,
                             const void *component) {
    const kith_member *members = part->type->info.members;
    return initializer->live_source
               ? (const char *)component + members[initializer->live_source - 1].offset
               : NULL;
}

static kith_status derive_from(kith_world *world, const kith_build *build,
                               const kith_initializer *initializer, kith_value source,
                               void *field) {
    const kith_member *member = &build->part.type->info.members[initializer->member];
    const kith_setup setup = kith_build_setup(world, build);
    kith_hook_enter(world);
    const bool done = initializer->derive(field, source, &setup);
    kith_hook_leave(world);
    if (done) {
        return KITH_OK;
    }
    memset(field, 0, member->size);
    if (initializer->derive == kith_derive_too_early) {
        (void)kith_fail(&setup, "it is derived from static data, so load the project first");
    }
    return kith_hook_failed(world, build, "initializer", member->name);
}

kith_status kith_build_derive(kith_world *world, const kith_build *build,
                              const kith_initializer *initializer, const void *live_source,
                              void *field) {
    const kith_member *members = build->part.type->info.members;
    memset(field, 0, members[initializer->member].size);
    kith_value source = kith_static_value(build->part.data);
    if (initializer->source) {
        source = (kith_value){
            initializer->source->type,
            live_source ? live_source : (const char *)source.data + initializer->source->offset};
    }
    if (!live_source || !members[initializer->live_source - 1].adapter) {
        return derive_from(world, build, initializer, source, field);
    }
    kith_arena scratch = {.allocator = &world->allocator};
    source = kith_member_view_at(&members[initializer->live_source - 1], live_source, &scratch);
    const kith_status status = source.data ? derive_from(world, build, initializer, source, field)
                                           : kith_world_no_memory(world);
    kith_arena_release(&scratch);
    return status;
}

static const kith_initializer *initializer_of(const kith_mapping *mapping, uint32_t member) {
    for (size_t i = 0; i < mapping->initializer_count; i++) {
        if (mapping->initializers[i].member == member) {
            return &mapping->initializers[i];
        }
    }
    return NULL;
}

/* Changes a copy's part to the one that made the original's field, and gives its initializer. That
 * may be from before a schema edit, which its static data outlasts but a member's type does not. */
static const kith_initializer *recall(kith_build *build, const kith_initializer *present) {
    const kith_derivation *made = build->derivation;
    while (made && made->rest && made->member != present->member) {
        made = made->rest;
    }
    const kith_initializer *then =
        made ? initializer_of(made->part.mapping, present->member) : NULL;
    if (!then || (then->live_source && made->part.type != build->part.type)) {
        return present;
    }
    build->part = made->part;
    return then;
}

static kith_status derive_in(kith_world *world, const kith_build *build,
                             const kith_initializer *initializer, const void *sources,
                             void *component) {
    return kith_build_derive(
        world, build, initializer, kith_live_source(&build->part, initializer, sources),
        field_of(component, &build->part.type->info.members[initializer->member]));
}

/* Whether copying gave the source other items or handles, which the field may point at. */
static bool has_other_source(const kith_build *build, const kith_initializer *initializer,
                             const void *component) {
    if (!initializer->live_source) {
        return false;
    }
    const kith_member *source = &build->part.type->info.members[initializer->live_source - 1];
    return source->adapter ? source->type->holds_entities
                           : memcmp(kith_live_source(&build->part, initializer, component),
                                    kith_live_source(&build->part, initializer, build->value),
                                    source->size) != 0;
}

/* A field with a release cannot be shared, so it is made again. Any other keeps its bytes, unless
 * it has another source now and is what the original's source gives. */
static kith_status copy_derived(kith_world *world, kith_build build,
                                const kith_initializer *present, void *component) {
    const kith_initializer *initializer = recall(&build, present);
    const kith_member *member = &build.part.type->info.members[initializer->member];
    const char *original = (const char *)build.value + member->offset;
    bool again = member->release != NULL;
    if (!again && has_other_source(&build, initializer, component)) {
        const kith_status status = derive_in(world, &build, initializer, build.value, component);
        if (status != KITH_OK) {
            return status;
        }
        again = memcmp(field_of(component, member), original, member->size) == 0;
    }
    if (again) {
        return derive_in(world, &build, initializer, component, component);
    }
    memcpy(field_of(component, member), original, member->size);
    return KITH_OK;
}

/* Either the derived fields, or the functions that only give a saved field its first value. */
static kith_status derive_fields(kith_world *world, const kith_build *build, void *component,
                                 bool derived) {
    const kith_mapping *mapping = build->part.mapping;
    const kith_member *members = build->part.type->info.members;
    for (size_t i = 0; mapping->derives && i < mapping->initializer_count; i++) {
        const kith_initializer *initializer = &mapping->initializers[i];
        const kith_member *member = &members[initializer->member];
        if (!initializer->derive || (member->role == KITH_FIELD_DERIVED) != derived) {
            continue;
        }
        const kith_status status = build->copies
                                       ? copy_derived(world, *build, initializer, component)
                                       : derive_in(world, build, initializer, component, component);
        while (status != KITH_OK && derived && i--) {
            kith_member_release(world, build->part.type, &members[mapping->initializers[i].member],
                                component);
        }
        if (status != KITH_OK) {
            return status;
        }
    }
    return KITH_OK;
}

/* Around a hook that may subscribe its entity. No build starts inside one. */
static void enter_own_hook(kith_world *world, const kith_build *build) {
    kith_hook_enter(world);
    world->building = build->entity;
}

static void leave_own_hook(kith_world *world) {
    world->building = (kith_entity){0};
    kith_hook_leave(world);
}

/* Gives it lists of its own, and no derived fields yet. */
static kith_status part_from_original(kith_world *world, const kith_component_type *type,
                                      void *component) {
    bool copied = true;
    for (size_t i = 0; type->needs_cleanup && i < type->info.member_count; i++) {
        const kith_member *member = &type->info.members[i];
        if (member->owned) {
            copied = kith_member_own(world, member, component) && copied;
        } else if (member->release) {
            memset(field_of(component, member), 0, member->size);
        }
    }
    return copied ? KITH_OK : kith_world_no_memory(world);
}

static kith_status run_copy_hook(kith_world *world, const kith_build *build, void *component) {
    const kith_component_type *type = build->part.type;
    kith_setup setup = kith_build_setup(world, build);
    setup.context = type->context;
    enter_own_hook(world, build);
    const bool copied = type->copy(component, build->value, &setup);
    leave_own_hook(world);
    return copied ? KITH_OK : kith_hook_failed(world, build, "copy hook", NULL);
}

/* The hooks of a component that moves write all of it, so its lists come after them. */
static kith_status start_from_moving_value(kith_world *world, const kith_build *build,
                                           void *component) {
    const kith_component_type *type = build->part.type;
    kith_status status = KITH_OK;
    if (type->copy) {
        memmove(component, build->value, type->info.size);
        status = run_copy_hook(world, build, component);
    } else {
        kith_component_move(type, component, given_value(build));
    }
    if (status == KITH_OK && (status = part_from_original(world, type, component)) != KITH_OK) {
        kith_build_undo(world, build, component, false);
    }
    return status;
}

static kith_status start_from_value(kith_world *world, const kith_build *build, void *component) {
    const kith_component_type *type = build->part.type;
    if (type->move) {
        return start_from_moving_value(world, build, component);
    }
    memmove(component, build->value, type->info.size);
    kith_status status = part_from_original(world, type, component);
    status = status == KITH_OK && type->copy ? run_copy_hook(world, build, component) : status;
    if (status != KITH_OK) {
        disown_lists(world, type, component);
    }
    return status;
}

static void resolve_path(kith_entity *entity, void *context) {
    const kith_build *build = *(const kith_build **)context;
    if (kith_entity_is_path(*entity)) {
        *entity = build->resolve ? build->resolve(*entity, build->context) : (kith_entity){0};
    }
}

static void resolve_handle(kith_entity *entity, void *context) {
    const kith_build *build = *(const kith_build **)context;
    *entity = build->resolve(*entity, build->context);
}

static kith_status start_copy(kith_world *world, const kith_build *build, void *component) {
    const kith_component_info *info = &build->part.type->info;
    const kith_status status = start_from_value(world, build, component);
    for (size_t i = 0; status == KITH_OK && build->resolve && i < info->member_count; i++) {
        kith_member_visit_entities(&info->members[i], component, resolve_handle, (void *)&build);
    }
    return status;
}

static bool assign_member(kith_world *world, const kith_member *member, void *component,
                          const void *value) {
    if (member->adapter) {
        return kith_member_assign(member, component, value);
    }
    if (member->owned) {
        kith_member_disown(world, member, component);
    }
    memcpy(field_of(component, member), value, member->size);
    return !member->owned || kith_member_own(world, member, component);
}

static bool copy_static_fields(kith_world *world, const kith_build *build, void *component) {
    const kith_part *part = &build->part;
    const kith_mapping *mapping = part->mapping;
    if (!part->type->owns_lists && !part->type->adapts && !mapping->holds_entities) {
        kith_part_copy_fields(part, component);
        return true;
    }
    for (size_t i = 0; i < mapping->initializer_count; i++) {
        const kith_initializer *initializer = &mapping->initializers[i];
        const kith_member *member = &part->type->info.members[initializer->member];
        if (initializer->derive) {
            continue;
        }
        if (!assign_member(world, member, component,
                           (const char *)part->data->data + initializer->source->offset)) {
            return false;
        }
        kith_member_visit_entities(member, component, resolve_path, (void *)&build);
    }
    return true;
}

kith_status kith_build_start(kith_world *world, const kith_build *build, void *component) {
    if (build->value) {
        return build->copies ? start_copy(world, build, component)
                             : start_from_value(world, build, component);
    }
    const kith_part *part = &build->part;
    memset(component, 0, part->type->info.size);
    if (part->mapping->construct) {
        const kith_setup setup = kith_build_setup(world, build);
        enter_own_hook(world, build);
        const bool constructed = part->mapping->construct(component, &setup);
        leave_own_hook(world);
        if (!constructed) {
            disown_lists(world, part->type, component);
            return kith_hook_failed(world, build, "constructor", NULL);
        }
    }
    kith_status status =
        copy_static_fields(world, build, component) ? KITH_OK : kith_world_no_memory(world);
    if (status == KITH_OK && part->mapping->draws) {
        status = kith_draw_fields(world, build->entity, part, component);
    }
    status = status == KITH_OK ? derive_fields(world, build, component, false) : status;
    if (status != KITH_OK) {
        kith_build_undo(world, build, component, false);
    }
    return status;
}

kith_status kith_build_finish(kith_world *world, const kith_build *build, void *component) {
    return derive_fields(world, build, component, true);
}

kith_status kith_build_whole(kith_world *world, const kith_build *build, void *component) {
    kith_status status = kith_build_start(world, build, component);
    if (status == KITH_OK) {
        status = kith_build_finish(world, build, component);
        if (status != KITH_OK) {
            kith_build_undo(world, build, component, false);
        }
    }
    return status;
}
