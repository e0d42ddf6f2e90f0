#include "patch/apply/commit.h"

#include "binding/member.h"
#include "patch/apply/children.h"
#include "patch/apply/plain.h"
#include "patch/apply/reshape.h"
#include "patch/apply/values.h"
#include "world/entity/pending.h"
#include "world/events/messages.h"
#include "world/graph/derivation.h"
#include "world/graph/uid.h"

static void rename_instance(kith_world *world, const kith_instance *instance) {
    const kith_diff *diff = instance->diff;
    kith_storage_set_origin(world, instance->entity, diff->after->id);
    const uint32_t node = kith_node_of(world, instance->entity);
    const char *name = node ? kith_node_at(world, node)->label.name : NULL;
    if (name && diff->before->child_name && diff->after->child_name &&
        strcmp(name, diff->before->child_name) == 0) {
        kith_node_rename(world, node, diff->after->child_name);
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
    for (uint32_t number = 1; renames->renames && number <= world->graph.pairs.count; number++) {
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

/* The room for a note is reserved as for a pair. */
static void lend(const kith_patcher *patcher, const kith_patch_step *step) {
    kith_pair_note note = kith_note_of(patcher->world, step->entity, step->part->component);
    note.source = patcher->lender;
    (void)kith_note_set(patcher->world, step->entity, step->part->component, note);
}

static void commit_derivation(kith_world *world, const kith_patch_step *step) {
    const kith_component_type *type = step->part->after.type;
    if (type->releases) {
        void *value = kith_live_value(world, step->entity, type->handle, step->target);
        kith_derivation_put(world, step->entity, type, value, step->derivation);
    }
}

static void commit_memos(const kith_patcher *patcher) {
    for (size_t i = 0; i < patcher->memos.count; i++) {
        const kith_memo_change *change = &patcher->memos.items[i];
        kith_memo_put(patcher->world, change->entity, change->key, change->value);
    }
    for (size_t i = 0; patcher->cause == KITH_PATCH_LENDING && i < patcher->steps.count; i++) {
        if (patcher->steps.items[i].kind != KITH_PATCH_LOSE) {
            lend(patcher, &patcher->steps.items[i]);
        }
    }
}

static void commit_loss(const kith_patcher *patcher, const kith_patch_step *step) {
    kith_world *world = patcher->world;
    const kith_component component = step->part->component;
    if (step->target.bits) {
        kith_pair_remove(
            world, kith_pair_to(world, step->entity, component, kith_node_of(world, step->target)));
        return;
    }
    if (!patcher->diffs->reshaped[component.index]) {
        kith_destroy_component(world, kith_type_at_index(world, component.index), step->old,
                               step->entity);
    }
    kith_component_untie(world, step->entity, component);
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
    if (step->kind == KITH_PATCH_GAIN) {
        kith_pair_insert(world, kith_node_of(world, step->entity), part->component,
                         kith_node_of(world, step->target), size ? step->value : NULL);
        return;
    }
    char *live = kith_live_value(world, step->entity, part->component, step->target);
    kith_change_mark(world, step->entity, part->component);
    if (step->kind != KITH_PATCH_WRITE) {
        kith_component_move(part->after.type, step->previous, live);
        kith_component_move(part->after.type, live, step->value);
        kith_component_move(part->after.type, step->value, step->previous);
    }
    for (size_t i = 0; step->kind == KITH_PATCH_WRITE && i < part->field_count; i++) {
        const kith_member *member = part->fields[i].member;
        if (step->replaced[i] && member->adapter) {
            kith_spare_trade(member, live, step->replaced[i]);
        } else if (step->replaced[i]) {
            trade(live + member->offset, step->replaced[i], member->size);
        }
    }
}

static void announce_step(kith_world *world, const kith_patch_step *step, kith_topic topic) {
    if (!step->pending && kith_is_heard(world, topic)) {
        kith_send(world, (kith_message){.topic = topic,
                                        .entity = step->entity,
                                        .component = step->part->component,
                                        .target = step->target});
    }
}

void kith_patcher_forewarn(kith_patcher *patcher) {
    for (size_t i = 0; i < patcher->steps.count; i++) {
        if (patcher->steps.items[i].kind == KITH_PATCH_LOSE) {
            announce_step(patcher->world, &patcher->steps.items[i], KITH_TOPIC_REMOVING);
        }
    }
}

void kith_patcher_commit_rows(kith_patcher *patcher) {
    kith_world *world = patcher->world;
    for (size_t i = 0; i < patcher->moves.count; i++) {
        kith_move_commit(world, &patcher->moves.items[i]);
    }
    for (size_t i = 0; i < patcher->steps.count; i++) {
        const kith_patch_step *step = &patcher->steps.items[i];
        if (step->kind == KITH_PATCH_RESHAPE) {
            kith_commit_reshape(world, step);
        } else if (step->kind == KITH_PATCH_CARRY) {
            kith_commit_carry(world, step);
        } else if (step->kind == KITH_PATCH_GAIN && !step->target.bits) {
            kith_component_move(step->part->after.type,
                                kith_storage_write(world, step->entity, step->part->component),
                                step->value);
        }
    }
}

void kith_patcher_commit(kith_patcher *patcher) {
    kith_world *world = patcher->world;
    const kith_patch_step *steps = patcher->steps.items;
    const size_t count = patcher->steps.count;
    for (size_t i = 0; i < count; i++) {
        if (steps[i].kind == KITH_PATCH_LOSE) {
            commit_loss(patcher, &steps[i]);
        }
    }
    kith_commit_plain(patcher);
    commit_renames(patcher);
    commit_memos(patcher);
    for (size_t i = 0; i < patcher->instances.count; i++) {
        if (patcher->instances.items[i].pending) {
            kith_entity_commit(world, patcher->instances.items[i].entity);
        }
    }
    kith_commit_children(patcher);
    for (size_t i = 0; i < count; i++) {
        if ((steps[i].kind == KITH_PATCH_GAIN && steps[i].target.bits) ||
            kith_patch_step_trades(&steps[i])) {
            commit_value(world, &steps[i]);
        }
        if (steps[i].kind == KITH_PATCH_GAIN || kith_patch_step_trades(&steps[i])) {
            commit_derivation(world, &steps[i]);
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (steps[i].kind == KITH_PATCH_REBUILD) {
            memcpy(steps[i].previous, steps[i].value, steps[i].part->after.type->info.size);
        }
        if (kith_patch_step_trades(&steps[i])) {
            kith_patch_step_release(world, &steps[i]);
        }
    }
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
    for (size_t i = patcher->moves.count; i--;) {
        kith_move_cancel(world, &patcher->moves.items[i]);
    }
    for (size_t i = patcher->draws.count; i--;) {
        kith_memo_put(world, patcher->draws.items[i].entity, patcher->draws.items[i].key, 0);
    }
    world->graph.dealer = patcher->dealer;
    kith_listeners_undo(world, patcher->listener_serial);
    for (size_t i = patcher->instances.count; i-- && patcher->instances.items[i].pending;) {
        kith_entity_cancel(world, patcher->instances.items[i].entity);
    }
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
    /* Deferring, so that the component stays where it is whatever the hook does. */
    kith_defer_begin(world);
    part->after.mapping->reload(live, &patch);
    kith_defer_end(world);
}

void kith_patcher_announce(kith_patcher *patcher) {
    kith_world *world = patcher->world;
    const kith_patch_step *steps = patcher->steps.items;
    for (size_t i = 0; i < patcher->dropped.count; i++) {
        (void)kith_despawn(world, patcher->dropped.items[i]);
    }
    for (size_t i = 0; i < patcher->steps.count; i++) {
        if ((steps[i].kind == KITH_PATCH_WRITE || steps[i].kind == KITH_PATCH_REBUILD) &&
            steps[i].part->after.mapping->reload) {
            run_reload_hook(world, &steps[i]);
        }
    }
    for (size_t i = 0; i < patcher->instances.count; i++) {
        const kith_instance *instance = &patcher->instances.items[i];
        if (instance->pending) {
            kith_announce_spawned(world, instance->entity,
                                  patcher->cause == KITH_PATCH_RELOADING ? KITH_CAUSE_RELOAD
                                                                         : KITH_CAUSE_FACTORY);
        }
    }
    for (size_t i = 0; i < patcher->steps.count; i++) {
        const kith_patch_step_kind kind = steps[i].kind;
        if (kind == KITH_PATCH_GAIN || kind == KITH_PATCH_LOSE) {
            announce_step(world, &steps[i],
                          kind == KITH_PATCH_GAIN ? KITH_TOPIC_ADDED : KITH_TOPIC_REMOVED);
        } else if (kind != KITH_PATCH_CARRY) {
            announce_step(world, &steps[i], KITH_TOPIC_CHANGED);
        }
    }
}
