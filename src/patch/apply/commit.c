/* What becomes of a world's prepared changes. Nothing here needs memory. */
#include "patch/apply/patcher.h"

#include "world/events/messages.h"
#include "world/graph/uid.h"
#include "world/storage/rows.h"

static void rename_instance(kith_world *world, const kith_instance *instance) {
    const kith_diff *diff = instance->diff;
    kith_slot_set_origin(kith_slot_of(world, instance->entity), diff->after->id);
    const uint32_t node = kith_node_of(world, instance->entity);
    const char **name = node ? &kith_node_at(world, node)->label.name : NULL;
    if (name && *name && diff->before->child_name && strcmp(*name, diff->before->child_name) == 0) {
        *name = diff->after->child_name;
    }
}

static void commit_renames(kith_patcher *patcher) {
    kith_world *world = patcher->world;
    for (size_t i = 0; i < patcher->instances.count; i++) {
        const kith_instance *instance = &patcher->instances.items[i];
        if (!kith_static_id_equal(instance->diff->before->id, instance->diff->after->id)) {
            rename_instance(world, instance);
        }
    }
    const kith_renames *renames = &patcher->diffs->renames;
    for (uint32_t number = 1; renames->renames && number <= world->pairs.count; number++) {
        kith_pair *pair = kith_pair_at(world, number);
        const kith_entity_static_data *successor =
            pair->component.index && !pair->target
                ? kith_successor_of(renames, pair->as.note.source)
                : NULL;
        if (successor) {
            pair->as.note.source = successor->id;
        }
    }
}

static void commit_loss(kith_world *world, const kith_patch_step *step) {
    const kith_component component = step->part->component;
    const uint32_t node = kith_node_of(world, step->entity);
    if (step->target.bits) {
        kith_pair_remove(world,
                         kith_pair_find(world, node, component, kith_node_of(world, step->target)));
        return;
    }
    kith_destroy_component(world, kith_type_at_index(world, component.index),
                           kith_live_value(world, step->entity, component, step->target),
                           step->entity);
    kith_note_drop(world, node, component);
    if (node && component.index == KITH_IDENTIFIER_INDEX) {
        kith_uid_drop(world, node);
    }
}

static void commit_transfer(kith_world *world, const kith_transfer *transfer) {
    kith_slot *slot = kith_slot_of(world, transfer->entity);
    kith_archetype *to = world->archetypes.items[transfer->archetype];
    if (kith_state_of(slot) == KITH_SLOT_FREE) {
        kith_row_settle(to, slot, transfer->entity);
        world->alive++;
    } else {
        kith_row_move(world, slot, transfer->entity, to);
    }
}

static void trade(char *left, char *right, size_t size) {
    char kept[KITH_MAX_ALIGN];
    for (size_t done = 0; done < size; done += sizeof kept) {
        const size_t part = size - done < sizeof kept ? size - done : sizeof kept;
        kith_copy(kept, left + done, part);
        kith_copy(left + done, right + done, part);
        kith_copy(right + done, kept, part);
    }
}

static void commit_value(kith_world *world, const kith_patch_step *step) {
    const kith_part_diff *part = step->part;
    const size_t size = part->after.type->info.size;
    if (step->kind == KITH_PATCH_GAIN && step->target.bits) {
        kith_pair_insert(world, kith_node_of(world, step->entity), part->component,
                         kith_node_of(world, step->target), size ? step->value : NULL);
        return;
    }
    char *live = kith_live_value(world, step->entity, part->component, step->target);
    if (step->kind == KITH_PATCH_GAIN) {
        memcpy(live, step->value, size);
    } else if (step->kind == KITH_PATCH_REBUILD) {
        trade(live, step->value, size);
    }
    for (size_t i = 0; step->kind == KITH_PATCH_WRITE && i < part->field_count; i++) {
        const kith_member *member = part->fields[i].member;
        if (step->replaced[i]) {
            trade(live + member->offset, step->value + member->offset, member->size);
        }
    }
}

static bool trades(const kith_patch_step *step) {
    return step->kind == KITH_PATCH_WRITE || step->kind == KITH_PATCH_REBUILD;
}

void kith_patcher_commit(kith_patcher *patcher) {
    kith_world *world = patcher->world;
    const kith_patch_step *steps = patcher->steps.items;
    const size_t count = patcher->steps.count;
    for (size_t i = 0; i < count; i++) {
        if (steps[i].kind == KITH_PATCH_LOSE) {
            commit_loss(world, &steps[i]);
        }
    }
    kith_commit_plain(patcher);
    commit_renames(patcher);
    for (size_t i = 0; i < patcher->transfers.count; i++) {
        commit_transfer(world, &patcher->transfers.items[i]);
    }
    kith_commit_children(patcher);
    for (size_t i = 0; i < count; i++) {
        if (steps[i].kind == KITH_PATCH_GAIN || trades(&steps[i])) {
            commit_value(world, &steps[i]);
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (steps[i].kind == KITH_PATCH_REBUILD) {
            memcpy(steps[i].previous, steps[i].value, steps[i].part->after.type->info.size);
        }
        if (trades(&steps[i])) {
            kith_patch_step_release(world, &steps[i]);
        }
    }
    kith_free_old_blocks(world);
}

static void discard_unborn(kith_world *world, kith_entity entity) {
    const uint32_t node = kith_node_of(world, entity);
    kith_node_detach(world, node);
    kith_node_free(world, node);
    kith_slot_free(world, entity);
}

void kith_patcher_undo(kith_patcher *patcher) {
    kith_world *world = patcher->world;
    for (size_t i = patcher->steps.count; i--;) {
        const kith_patch_step *step = &patcher->steps.items[i];
        const uint32_t node = kith_node_of(world, step->entity);
        kith_patch_step_release(world, step);
        if (node && step->kind == KITH_PATCH_GAIN &&
            step->part->component.index == KITH_IDENTIFIER_INDEX) {
            kith_uid_drop(world, node);
        }
    }
    memcpy(world->uid_state, patcher->uid_state, sizeof world->uid_state);
    for (size_t i = patcher->instances.count; i-- && patcher->instances.items[i].pending;) {
        discard_unborn(world, patcher->instances.items[i].entity);
    }
    kith_undo_replacements(patcher);
    /* These may have components that now will never exist. */
    while (world->archetypes.count > patcher->archetype_count) {
        kith_archetype *archetype = world->archetypes.items[--world->archetypes.count];
        kith_table_remove(&world->archetype_index, kith_hash_word(archetype->key),
                          archetype->index);
        kith_archetype_release(world, archetype);
    }
    kith_free_old_blocks(world);
}

static void run_reload_hook(kith_world *world, const kith_patch_step *step) {
    const kith_part_diff *part = step->part;
    void *live = kith_live_value(world, step->entity, part->component, step->target);
    if (!live) {
        return;
    }
    const kith_patch patch = {world,
                              step->entity,
                              part->before.data,
                              part->after.data,
                              step->kind == KITH_PATCH_REBUILD ? step->previous : step->value,
                              part->after.mapping->context};
    /* Held, so that the component stays where it is whatever the hook does. */
    kith_defer_begin(world);
    part->after.mapping->reload(live, &patch);
    kith_defer_end(world);
}

static void announce_step(kith_world *world, const kith_patch_step *step) {
    const kith_topic topic = step->kind == KITH_PATCH_GAIN ? KITH_TOPIC_ADDED : KITH_TOPIC_REMOVED;
    if (!step->pending && kith_is_heard(world, topic)) {
        kith_send(world, (kith_message){.topic = topic,
                                        .entity = step->entity,
                                        .component = step->part->component,
                                        .target = step->target});
    }
}

void kith_patcher_announce(kith_patcher *patcher) {
    kith_world *world = patcher->world;
    const kith_patch_step *steps = patcher->steps.items;
    for (size_t i = 0; i < patcher->dropped.count; i++) {
        (void)kith_despawn(world, patcher->dropped.items[i]);
    }
    for (size_t i = 0; i < patcher->steps.count; i++) {
        if (trades(&steps[i]) && steps[i].part->after.mapping->reload) {
            run_reload_hook(world, &steps[i]);
        }
    }
    for (size_t i = 0; i < patcher->instances.count; i++) {
        const kith_instance *instance = &patcher->instances.items[i];
        if (instance->pending) {
            kith_announce(world, KITH_TOPIC_SPAWNED, instance->entity, (kith_component){0});
        }
    }
    for (size_t i = 0; i < patcher->steps.count; i++) {
        if (steps[i].kind <= KITH_PATCH_LOSE) {
            announce_step(world, &steps[i]);
        }
    }
}
