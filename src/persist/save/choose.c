#include "persist/save/choose.h"

#include "registry/revision.h"
#include "world/graph/node.h"

#include <kith/uid.h>

static void choose(kith_saver *saver, kith_entity entity, kith_entity parent) {
    const kith_allocator *allocator = saver->encoder.allocator;
    if (kith_saver_allocated(
            saver, KITH_PUSH(allocator, &saver->chosen, entity) &&
                       kith_saved_tree_add(&saver->tree, kith_static_data_of(saver->world, entity),
                                           kith_saved_position(saver, parent)))) {
        saver->numbers[kith_entity_index(entity)] = (uint32_t)saver->chosen.count;
    }
}

static kith_entity entity_of(const kith_world *world, uint32_t node) {
    return node ? kith_node_at(world, node)->entity : (kith_entity){0};
}

/* Parents first and without a stack. While a handler hears of a despawn, a tree may still hold
 * entities that are no longer alive: those beneath them count as roots. */
static void choose_tree(kith_saver *saver, uint32_t root) {
    const kith_world *world = saver->world;
    for (uint32_t number = root; kith_saver_ok(saver);) {
        const kith_entity_node *node = kith_node_at(world, number);
        const kith_entity parent = entity_of(world, node->parent);
        const bool alive = kith_is_alive(world, node->entity);
        if (alive && (saver->options.all_entities || !kith_uid_is_null(node->uid) ||
                      kith_saved_position(saver, parent) != KITH_NOBODY)) {
            choose(saver, node->entity, parent);
        }
        if (alive && node->first_child) {
            number = node->first_child;
            continue;
        }
        while (number != root && !kith_node_at(world, number)->siblings.next) {
            number = kith_node_at(world, number)->parent;
        }
        if (number == root) {
            return;
        }
        number = kith_node_at(world, number)->siblings.next;
    }
}

void kith_save_choose(kith_saver *saver) {
    const kith_world *world = saver->world;
    saver->numbers =
        kith_allocate_zeroed(saver->encoder.allocator, kith_storage_limit(world), sizeof(uint32_t));
    kith_saver_allocated(saver, saver->numbers != NULL);
    for (uint32_t i = 0; i < kith_storage_limit(world) && kith_saver_ok(saver); i++) {
        const kith_entity entity = kith_storage_entity(world, i);
        if (!entity.bits) {
            continue;
        }
        const uint32_t node = kith_node_of(world, entity);
        if (!node && saver->options.all_entities) {
            choose(saver, entity, (kith_entity){0});
        } else if (node &&
                   !kith_is_alive(world, entity_of(world, kith_node_at(world, node)->parent))) {
            choose_tree(saver, node);
        }
    }
}

/* A handle of this world that has died means null already. One of another world is lost. */
uint64_t kith_reference_to(const kith_saver *saver, kith_entity entity) {
    const kith_world *world = saver->world;
    const uint32_t position = kith_saved_position(saver, entity);
    if (position != KITH_NOBODY) {
        return (uint64_t)KITH_REFERENCE_FIRST + position;
    }
    const bool foreign =
        entity.bits >> KITH_TAG_SHIFT && (entity.bits ^ world->tag) >> KITH_TAG_SHIFT;
    return foreign || kith_is_alive(world, entity) ? KITH_REFERENCE_NOT_SAVED : KITH_REFERENCE_NULL;
}

uint64_t kith_save_reference(kith_encoder *encoder, kith_entity entity) {
    kith_saver *saver = (kith_saver *)encoder;
    const uint64_t reference = kith_reference_to(saver, entity);
    if (reference == KITH_REFERENCE_NOT_SAVED) {
        kith_record_lost_reference(&saver->losses);
    }
    return reference;
}

void kith_save_set_subject(kith_saver *saver, uint32_t position) {
    const kith_entity_static_data *definition = saver->tree.members.items[position].definition;
    saver->losses.definition = definition ? definition->name : NULL;
    saver->losses.uid = kith_uid_of(saver->world, saver->chosen.items[position]);
    saver->losses.component = saver->losses.field = NULL;
}
