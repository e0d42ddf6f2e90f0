/* Compiling each entity of a definition's tree. */
#include "factory/plan.h"

#include "factory/connect.h"

enum {
    SIEVE_WORDS = 16
};

typedef struct compiler {
    kith_world *world;
    kith_arena *arena;
    kith_known_parts known;
    kith_plan *plan;
    KITH_VECTOR(kith_part) parts;
    size_t defined; /* how many of those are the definition's, which come first */
    KITH_VECTOR(kith_component) components;
    uint64_t gathered[SIEVE_WORDS]; /* a bit for the low part of each one's index */
} compiler;

const kith_entity_static_data *kith_spawnable(kith_world *world, kith_static_id id,
                                              const char *verb) {
    const kith_entity_static_data *definition = kith_world_definition(world, id);
    if (!definition || (!definition->abstract && !definition->child_name)) {
        return definition;
    }
    kith_world_fail(world, KITH_ERROR_ABSTRACT, "cannot %s '%s': %s", verb, definition->name,
                    definition->child_name ? "it is a child, and spawns with its root"
                                           : "it is abstract, only to be extended");
    return NULL;
}

kith_plan_part *kith_plan_find(const kith_plan_member *member, kith_component component) {
    for (size_t i = 0; i < member->part_count; i++) {
        if (member->parts[i].part.type->handle.index == component.index) {
            return &member->parts[i];
        }
    }
    return NULL;
}

static bool add_part(compiler *work, kith_part part) {
    const uint32_t index = part.type->handle.index;
    work->gathered[index / 64 % SIEVE_WORDS] |= UINT64_C(1) << index % 64;
    return KITH_PUSH(&work->world->allocator, &work->parts, part) &&
           KITH_PUSH(&work->world->allocator, &work->components, part.type->handle);
}

static bool is_removed(kith_plan_edits edits, kith_component component) {
    for (size_t i = 0; i < edits.count; i++) {
        if (edits.items[i].component.index == component.index) {
            return edits.items[i].removed;
        }
    }
    return false;
}

static bool is_gathered(const compiler *work, kith_component component) {
    const bool likely =
        work->gathered[component.index / 64 % SIEVE_WORDS] >> component.index % 64 & 1;
    for (size_t i = 0; likely && i < work->components.count; i++) {
        if (work->components.items[i].index == component.index) {
            return true;
        }
    }
    return false;
}

kith_known_parts kith_known_parts_make(const kith_world *world, kith_arena *arena) {
    const uint32_t count = 2U << kith_highest_bit((uint32_t)world->components->entries.count);
    return (kith_known_parts){kith_arena_zeroed(arena, count, sizeof(kith_known_part)), count - 1};
}

/* An implied part depends on the entry's values, so a type that has one is not remembered. */
static bool find_parts(const compiler *work, const kith_component_static_data *entry,
                       kith_parts *out) {
    kith_known_part *known =
        work->known.items
            ? &work->known.items[kith_hash_word((uintptr_t)entry->type) & work->known.mask]
            : NULL;
    if (known && known->built_by == entry->type) {
        *out = (kith_parts){{{known->part.type, known->part.mapping, entry}}, 1};
        return true;
    }
    const bool found = kith_parts_of(work->world->registry, work->world->components, entry, out);
    if (found && known && out->count == 1) {
        *known = (kith_known_part){entry->type, out->items[0]};
    }
    return found;
}

static kith_status gather_entry(compiler *work, const kith_entity_static_data *definition,
                                const kith_component_static_data *entry, kith_plan_edits edits) {
    kith_world *world = work->world;
    kith_parts parts;
    if (!find_parts(work, entry, &parts)) {
        return kith_world_no_memory(world);
    }
    for (size_t i = 0; i < parts.count; i++) {
        const kith_component_type *type = parts.items[i].type;
        if (is_gathered(work, type->handle) || !kith_is_stored_in_rows(type)) {
            return kith_world_fail(world, KITH_ERROR_BINDING,
                                   "cannot spawn '%s': '%s' builds '%s' a second time",
                                   definition->name, entry->type->name, type->info.name);
        }
        if (!is_removed(edits, type->handle) && !add_part(work, parts.items[i])) {
            return kith_world_no_memory(world);
        }
    }
    return KITH_OK;
}

static kith_status gather_parts(compiler *work, const kith_entity_static_data *definition,
                                kith_plan_edits edits) {
    kith_status status = KITH_OK;
    work->parts.count = work->components.count = 0;
    memset(work->gathered, 0, sizeof work->gathered);
    const size_t expected = definition ? definition->component_count : 0;
    if (!KITH_RESERVE(&work->world->allocator, &work->parts, expected) ||
        !KITH_RESERVE(&work->world->allocator, &work->components, expected)) {
        return kith_world_no_memory(work->world);
    }
    for (size_t i = 0; status == KITH_OK && i < expected; i++) {
        KITH_PREFETCH(definition->components[i].data); /* for the image */
        status = gather_entry(work, definition, &definition->components[i], edits);
    }
    work->defined = work->parts.count;
    for (size_t i = 0; status == KITH_OK && i < edits.count; i++) {
        const kith_component component = edits.items[i].component;
        if (!edits.items[i].removed && !is_gathered(work, component) &&
            !add_part(work, kith_default_part(kith_type_at_index(work->world, component.index)))) {
            status = kith_world_no_memory(work->world);
        }
    }
    return status;
}

static bool is_built(const kith_part *part) {
    return !kith_part_is_plain(part) || part->mapping->holds_entities;
}

static bool fill_member(compiler *work, kith_plan_member *member, bool overridden) {
    const size_t count = work->parts.count;
    for (size_t i = 0; i < count; i++) {
        const kith_part *part = &work->parts.items[i];
        member->builds = member->builds || is_built(part);
        member->identified =
            member->identified || part->type->handle.index == KITH_IDENTIFIER_INDEX;
    }
    if ((member->builds || overridden) &&
        !(member->parts = KITH_ARENA_NEW(work->arena, kith_plan_part, count))) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const kith_part *part = &work->parts.items[i];
        char *image = kith_image_value(work->world, &member->image, part->type->handle);
        kith_part_copy_fields(part, image);
        if (member->parts) {
            member->parts[member->part_count++] =
                (kith_plan_part){*part, image, is_built(part), i >= work->defined};
        }
    }
    return true;
}

/* The depth is that of a definition's tree, which loading has limited. */
static kith_status compile_tree(compiler *work, const kith_entity_static_data *definition,
                                kith_plan_edits edits, uint32_t parent) {
    kith_world *world = work->world;
    const uint32_t position = work->plan->member_count++;
    kith_plan_member *member = &work->plan->members[position];
    member->definition = definition;
    member->origin = definition ? definition->id : (kith_static_id){0};
    member->parent = parent;
    kith_status status = gather_parts(work, definition, edits);
    if (status == KITH_OK) {
        status = kith_image_make(world, work->arena, work->components.items, work->components.count,
                                 &member->image);
    }
    if (status != KITH_OK) {
        return status;
    }
    status = fill_member(work, member, edits.overridden) ? KITH_OK : kith_world_no_memory(world);
    for (size_t i = 0; status == KITH_OK && definition && i < definition->child_count; i++) {
        status = compile_tree(work, definition->children[i], (kith_plan_edits){0}, position);
    }
    return status;
}

kith_status kith_plan_compile(kith_world *world, kith_arena *arena, kith_known_parts known,
                              const kith_entity_static_data *definition, kith_plan_edits edits,
                              kith_plan **out) {
    const size_t size = definition ? definition->tree_size : 1;
    kith_plan *plan = kith_arena_zeroed(arena, 1, sizeof *plan + size * sizeof(kith_plan_member));
    if (!plan) {
        return kith_world_no_memory(world);
    }
    compiler work = {.world = world, .arena = arena, .known = known, .plan = plan};
    kith_status status = compile_tree(&work, definition, edits, 0);
    KITH_VECTOR_RELEASE(&world->allocator, &work.parts);
    KITH_VECTOR_RELEASE(&world->allocator, &work.components);
    status = status == KITH_OK ? kith_plan_connect(world, arena, plan) : status;
    if (status == KITH_OK) {
        const kith_plan_member *root = plan->members;
        plan->plain = size == 1 && !root->builds && !root->identified && !root->relation_count;
        *out = plan;
    }
    return status;
}
