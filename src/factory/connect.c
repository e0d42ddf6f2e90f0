#include "factory/connect.h"

#include "base/text/text.h"
#include "registry/reflect/entity_path.h"
#include "registry/reflect/values.h"

#include <stdlib.h>

typedef struct connector {
    kith_world *world;
    const kith_plan *plan;
    kith_plan_member *member;
    kith_dictionary ids; /* member n - 1 has number n; filled on first use */
    kith_text id;
    KITH_VECTOR(kith_plan_path) paths;
    bool failed;
} connector;

static void index_members(connector *work) {
    for (size_t i = work->ids.keys.count; !work->failed && i < work->plan->member_count; i++) {
        const char *name = work->plan->members[i].definition->name;
        work->failed =
            !kith_dictionary_add(&work->world->allocator, &work->ids, name, strlen(name));
    }
}

/* A member's id is its path from the root, so following a path is editing that text. */
static bool follow(connector *work, const char *path, uint32_t *target) {
    index_members(work);
    const bool inside = kith_entity_path_target(&work->id, work->member->definition->name, path);
    work->failed = work->failed || work->id.failed;
    const uint32_t number =
        work->failed || !inside
            ? 0
            : kith_dictionary_find(&work->ids, kith_text_string(&work->id), work->id.length);
    *target = number - 1;
    return number != 0;
}

static void note_path(kith_entity *entity, void *context) {
    connector *work = context;
    const char *path = kith_stored_path(work->world->registry, *entity);
    kith_plan_path found = {entity->bits, 0};
    if (path && follow(work, path, &found.target) &&
        !KITH_PUSH(&work->world->allocator, &work->paths, found)) {
        work->failed = true;
    }
}

static void note_paths(connector *work, const kith_part *part) {
    if (part->mapping->holds_entities) {
        void *read_only = NULL;
        memcpy(&read_only, &part->data->data, sizeof read_only);
        kith_visit_entities(part->data->type, read_only, note_path, work);
    }
}

static int compare_paths(const void *left_item, const void *right_item) {
    const uint64_t left = ((const kith_plan_path *)left_item)->path;
    const uint64_t right = ((const kith_plan_path *)right_item)->path;
    return left < right ? -1 : left > right;
}

static void connect_relations(connector *work, kith_arena *arena) {
    kith_plan_member *member = work->member;
    const kith_entity_static_data *definition = member->definition;
    member->relations = KITH_ARENA_NEW(arena, kith_plan_relation, definition->relation_count);
    work->failed = work->failed || !member->relations;
    for (size_t i = 0; !work->failed && i < definition->relation_count; i++) {
        const kith_relation_static_data *relation = &definition->relations[i];
        kith_plan_relation *next = &member->relations[member->relation_count];
        next->part = kith_parts_outline(work->world->components, &relation->fields).items[0];
        if (next->part.type && follow(work, relation->target, &next->target)) {
            note_paths(work, &next->part);
            member->relation_count++;
        }
    }
}

static void connect_member(connector *work, kith_arena *arena) {
    kith_plan_member *member = work->member;
    work->paths.count = 0;
    connect_relations(work, arena);
    for (size_t i = 0; i < member->part_count; i++) {
        note_paths(work, &member->parts[i].part);
    }
    if (work->paths.count) {
        qsort(work->paths.items, work->paths.count, sizeof(kith_plan_path), compare_paths);
        member->paths =
            kith_arena_copy(arena, work->paths.items, work->paths.count * sizeof(kith_plan_path));
        member->path_count = work->paths.count;
        work->failed = work->failed || !member->paths;
    }
}

/* A relation that only C calls exclusive can have several pairs in the data. */
static kith_status check_exclusive(kith_world *world, const kith_plan_member *member) {
    for (size_t i = 0; i < member->relation_count; i++) {
        const kith_component_type *type = member->relations[i].part.type;
        for (size_t earlier = 0; type->info.exclusive && earlier < i; earlier++) {
            if (member->relations[earlier].part.type == type) {
                return kith_world_fail(world, KITH_ERROR_BINDING,
                                       "cannot spawn '%s': it has several pairs of '%s', which is "
                                       "exclusive",
                                       member->definition->name, type->info.name);
            }
        }
    }
    return KITH_OK;
}

kith_status kith_plan_connect(kith_world *world, kith_arena *arena, kith_plan *plan) {
    connector work = {.world = world, .plan = plan, .id = {.allocator = &world->allocator}};
    for (size_t i = 0; !work.failed && plan->members->definition && i < plan->member_count; i++) {
        work.member = &plan->members[i];
        connect_member(&work, arena);
    }
    kith_dictionary_release(&world->allocator, &work.ids);
    kith_text_release(&work.id);
    KITH_VECTOR_RELEASE(&world->allocator, &work.paths);
    kith_status status = work.failed ? kith_world_no_memory(world) : KITH_OK;
    for (size_t i = 0; status == KITH_OK && i < plan->member_count; i++) {
        status = check_exclusive(world, &plan->members[i]);
    }
    return status;
}
