#include "factory/assemble.h"

#include "factory/override.h"
#include "factory/restate.h"
#include "world/entity/pending.h"
#include "world/graph/derivation.h"
#include "world/graph/pairs.h"
#include "world/graph/uid.h"

/* One entity of one of the order's trees. */
typedef struct site {
    kith_world *world;
    const kith_spawn_order *order;
    size_t tree;
    const kith_entity *entities; /* of that tree */
    const kith_plan_member *member;
    kith_entity entity;
} site;

static site site_at(kith_world *world, const kith_spawn_order *order, const kith_entity *entities,
                    size_t tree, size_t member) {
    entities += tree * order->plan->member_count;
    return (site){world, order, tree, entities, &order->plan->members[member], entities[member]};
}

static kith_entity resolve(kith_entity path, void *context) {
    const site *at = context;
    size_t low = 0;
    size_t high = at->member->path_count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        const kith_plan_path *known = &at->member->paths[middle];
        if (known->path == path.bits) {
            return at->entities[known->target];
        }
        low = known->path < path.bits ? middle + 1 : low;
        high = known->path < path.bits ? high : middle;
    }
    return (kith_entity){0};
}

static bool is_root(const site *at) {
    return at->member == at->order->plan->members;
}

static bool is_built(const site *at, const kith_plan_part *part) {
    return part->built ||
           (is_root(at) && kith_overrides_touch(at->order->overrides, part->part.type->handle));
}

static kith_build build_of(site *at, const kith_part *part) {
    kith_build build = {.part = *part,
                        .entity = at->entity,
                        .definition = at->member->definition,
                        .resolve = resolve,
                        .context = at};
    if (is_root(at)) {
        const kith_component component = part->type->handle;
        build.value = kith_overrides_whole(at->order->overrides, component, at->tree);
        build.value =
            build.value ? build.value : kith_overrides_whole(at->order->plan->kept, component, 0);
    }
    return build;
}

static char *cell_of(const site *at, const kith_plan_part *part) {
    return kith_storage_write(at->world, at->entity, part->part.type->handle);
}

/* The spawner's. A whole component from the call also replaces the fields that it has set. */
static kith_overrides kept_overrides(const site *at, kith_component component) {
    return is_root(at) && !kith_overrides_whole(at->order->overrides, component, at->tree)
               ? at->order->plan->kept
               : (kith_overrides){0};
}

static kith_status build_overridden(site *at, const kith_plan_part *part, kith_arena *scratch) {
    kith_world *world = at->world;
    const kith_component_type *type = part->part.type;
    const kith_overrides kept = kept_overrides(at, type->handle);
    const kith_overrides given = at->order->overrides;
    kith_build build = build_of(at, &part->part);
    if (!kith_restate(world, kept, 0, scratch, &build.part) ||
        !kith_restate(world, given, at->tree, scratch, &build.part)) {
        return kith_world_no_memory(world);
    }
    char *cell = cell_of(at, part);
    const bool restated = build.part.data != part->part.data;
    kith_status status =
        restated || part->added ? kith_derivation_record(world, &build, cell) : KITH_OK;
    if (status == KITH_OK && (part->built || build.value || restated)) {
        status = kith_build_start(world, &build, cell);
    }
    if (status != KITH_OK) {
        return status;
    }
    const bool written = (build.value || (kith_restate_draws(kept, &build.part, cell) &&
                                          kith_restate_draws(given, &build.part, cell))) &&
                         kith_overrides_write_fields(world, kept, type, 0, cell) &&
                         kith_overrides_write_fields(world, given, type, at->tree, cell);
    status = written ? kith_build_finish(world, &build, cell) : kith_world_no_memory(world);
    if (status != KITH_OK) {
        kith_build_undo(world, &build, cell, false);
    }
    return status;
}

static kith_status build_part(site *at, const kith_plan_part *part) {
    if (!is_root(at) || !(at->order->overrides.count | at->order->plan->kept.count)) {
        const kith_build build = build_of(at, &part->part);
        char *cell = cell_of(at, part);
        const kith_status status =
            part->added ? kith_derivation_record(at->world, &build, cell) : KITH_OK;
        return status == KITH_OK ? kith_build_whole(at->world, &build, cell) : status;
    }
    kith_arena scratch = {.allocator = &at->world->allocator};
    const kith_status status = build_overridden(at, part, &scratch);
    kith_arena_release(&scratch);
    return status;
}

/* The first `count` parts, last first. */
static void undo_parts(site *at, size_t count) {
    while (count--) {
        const kith_plan_part *part = &at->member->parts[count];
        if (is_built(at, part)) {
            const kith_build build = build_of(at, &part->part);
            kith_build_undo(at->world, &build, cell_of(at, part), true);
        }
    }
}

/* A failure leaves none of the member's parts; its pairs and UID go when it is cancelled. */
static kith_status build_member(site *at) {
    const kith_plan_member *member = at->member;
    kith_status status =
        member->identified ? kith_uid_assign(at->world, at->entity, (kith_uid){0}) : KITH_OK;
    size_t done = 0;
    while (status == KITH_OK && done < member->part_count) {
        status =
            is_built(at, &member->parts[done]) ? build_part(at, &member->parts[done]) : KITH_OK;
        done += status == KITH_OK;
    }
    for (size_t i = 0; status == KITH_OK && i < member->relation_count; i++) {
        const kith_plan_relation *relation = &member->relations[i];
        const kith_build build = {.part = relation->part,
                                  .entity = at->entity,
                                  .definition = member->definition,
                                  .resolve = resolve,
                                  .context = at};
        status = kith_pair_relate(at->world, &build, at->entities[relation->target]);
    }
    if (status != KITH_OK) {
        undo_parts(at, done);
    }
    return status;
}

/* Counts the entities in `*prepared`. */
static kith_status prepare_tree(kith_world *world, const kith_plan *plan, kith_entity *entities,
                                size_t *prepared) {
    for (uint32_t i = 0; i < plan->member_count; i++) {
        const kith_plan_member *member = &plan->members[i];
        const kith_status status =
            kith_entity_prepare(world, &member->image, member->origin, &entities[i]);
        if (status != KITH_OK) {
            return status;
        }
        ++*prepared;
        const uint32_t node = plan->member_count > 1 ? kith_node_take(world, entities[i]) : 0;
        if (i) {
            kith_node_at(world, node)->label.name = member->definition->child_name;
            kith_node_attach(world, node, *kith_node_number(world, entities[member->parent]));
        }
    }
    return KITH_OK;
}

static kith_status build_tree(kith_world *world, const kith_spawn_order *order,
                              const kith_entity *entities, size_t tree, size_t *built) {
    for (uint32_t i = 0; i < order->plan->member_count; i++, ++*built) {
        const kith_plan_member *member = &order->plan->members[i];
        if (member->builds || member->identified || member->relation_count ||
            (!i && order->overrides.count)) {
            site at = site_at(world, order, entities, tree, i);
            const kith_status status = build_member(&at);
            if (status != KITH_OK) {
                return status;
            }
        }
    }
    return KITH_OK;
}

kith_status kith_assemble(kith_world *world, const kith_spawn_order *order, kith_entity *members) {
    const size_t size = order->plan->member_count;
    const kith_uid_dealer dealer = world->graph.dealer;
    size_t prepared = 0;
    size_t built = 0;
    kith_status status = KITH_OK;
    for (size_t tree = 0; status == KITH_OK && tree < order->count; tree++) {
        status = prepare_tree(world, order->plan, members + tree * size, &prepared);
        status = status == KITH_OK ? build_tree(world, order, members, tree, &built) : status;
    }
    for (size_t i = 0; status == KITH_OK && i < prepared; i++) {
        kith_entity_commit(world, members[i]);
    }
    while (status != KITH_OK && prepared--) {
        if (prepared < built) {
            site at = site_at(world, order, members, prepared / size, prepared % size);
            undo_parts(&at, at.member->part_count);
        }
        kith_entity_cancel(world, members[prepared]);
        world->graph.dealer = dealer;
    }
    return status;
}
