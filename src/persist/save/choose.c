#include "persist/save/choose.h"

#include "registry/revision.h"
#include "world/graph/node.h"

#include <kith/uid.h>

static void choose(kith_saver *saver, kith_entity entity, kith_entity parent) {
    const kith_allocator *allocator = saver->encoder.allocator;
    if (kith_saver_allocated(
            saver, KITH_PUSH(allocator, &saver->chosen, entity) &&
                       kith_saved_tree_add(&saver->tree, kith_static_data_of(saver->world, entity),
                                           kith_chosen_position(saver, parent)))) {
        saver->numbers[kith_entity_index(entity)] = (uint32_t)saver->chosen.count;
    }
}

static kith_entity entity_of(const kith_world *world, uint32_t node) {
    return node ? kith_node_at(world, node)->entity : (kith_entity){0};
}

static bool has_tag(const kith_saver *saver, kith_entity entity) {
    return saver->unsaved.index && kith_storage_read(saver->world, entity, saver->unsaved);
}

/* Whether to go on to its children. While a handler hears of a despawn, a tree may still hold
 * entities that are no longer alive. All beneath those is about to follow, and is left out. */
static bool visit(kith_saver *saver, uint32_t number, bool in_unsaved_tree) {
    const kith_entity_node *node = kith_node_at(saver->world, number);
    const kith_entity parent = entity_of(saver->world, node->parent);
    const bool beneath_chosen = kith_chosen_position(saver, parent) != KITH_NOBODY;
    if (!kith_is_alive(saver->world, node->entity)) {
        return false;
    }
    if (!in_unsaved_tree && has_tag(saver, node->entity)) {
        kith_saver_allocated(saver, !beneath_chosen || KITH_PUSH(saver->encoder.allocator,
                                                                 &saver->unsaved_roots, number));
        return false;
    }
    if (beneath_chosen || saver->options.all_entities || !kith_uid_is_null(node->uid)) {
        choose(saver, node->entity, parent);
    }
    return true;
}

/* Parents first and without a stack. */
static void choose_tree(kith_saver *saver, uint32_t root, bool unsaved) {
    const kith_world *world = saver->world;
    for (uint32_t number = root; kith_saver_ok(saver);) {
        if (visit(saver, number, unsaved) && kith_node_at(world, number)->first_child) {
            number = kith_node_at(world, number)->first_child;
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
    saver->unsaved = kith_unsaved_component(world->registry);
    size_t alive = 0;
    for (uint32_t i = 0; i < kith_storage_limit(world) && kith_saver_ok(saver); i++) {
        const kith_entity entity = kith_storage_entity(world, i);
        if (!entity.bits) {
            continue;
        }
        alive++;
        const uint32_t node = kith_node_of(world, entity);
        if (!node && saver->options.all_entities && !has_tag(saver, entity)) {
            choose(saver, entity, (kith_entity){0});
        } else if (node && !kith_node_at(world, node)->parent) {
            choose_tree(saver, node, false);
        }
    }
    saver->saved_count = (uint32_t)saver->chosen.count;
    for (size_t i = 0; i < saver->unsaved_roots.count; i++) {
        choose_tree(saver, saver->unsaved_roots.items[i], true);
    }
    if (alive && saver->saved_count == 0) {
        kith_record_warning(&saver->losses, "empty-save",
                            "the save holds none of the world's entities: it takes %s that are "
                            "neither Unsaved nor being despawned",
                            saver->options.all_entities ? "those"
                                                        : "those with an EntityIdentifier");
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

bool kith_save_is_gone(kith_saver *saver, kith_static_id id) {
    enum {
        UNKNOWN,
        FOUND,
        GONE
    };
    const kith_registry *registry = saver->world->registry;
    if (saver->standing[id.index] == UNKNOWN) {
        const kith_static_id found =
            kith_former_ids_follow(&saver->former_ids, registry, kith_static_id_name(registry, id));
        kith_saver_allocated(saver, !saver->former_ids.failed);
        saver->standing[id.index] = kith_static_data(registry, found) ? FOUND : GONE;
    }
    return saver->standing[id.index] == GONE;
}

kith_static_id kith_save_vet_definition(kith_encoder *encoder, kith_static_id id) {
    kith_saver *saver = (kith_saver *)encoder;
    const kith_static_id current = kith_static_id_current(encoder->registry, id);
    const char *name = kith_static_id_name(encoder->registry, current);
    if (name && kith_save_is_gone(saver, current)) {
        kith_record_warning(&saver->losses, "unknown-definition",
                            "the definition '%s' no longer exists, so a restore will miss it",
                            name);
    }
    return current;
}

void kith_save_set_subject(kith_saver *saver, uint32_t position) {
    const kith_entity_static_data *definition = saver->tree.members.items[position].definition;
    saver->losses.definition = definition ? definition->name : NULL;
    saver->losses.uid = kith_uid_of(saver->world, saver->chosen.items[position]);
    saver->losses.component = saver->losses.field = NULL;
}
