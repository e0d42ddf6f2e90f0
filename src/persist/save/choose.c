#include "persist/save/choose.h"

#include "registry/revision.h"
#include "world/graph/node.h"

#include <kith/uid.h>

static void choose(kith_saver *saver, kith_entity entity, kith_entity parent) {
    const kith_allocator *allocator = saver->encoder.allocator;
    const bool added =
        KITH_PUSH(allocator, &saver->chosen, entity) &&
        kith_saved_tree_add(&saver->tree, kith_static_data_of(saver->world, entity),
                            kith_chosen_position(saver, parent)) &&
        (!saver->part || kith_numbering_add(allocator, &saver->part_numbers, entity.bits, 0));
    if (kith_saver_allocated(saver, added) && !saver->part) {
        saver->numbers[kith_entity_index(entity)] = (uint32_t)saver->chosen.count;
    }
}

static kith_entity entity_of(const kith_world *world, uint32_t node) {
    return node ? kith_node_at(world, node)->entity : (kith_entity){0};
}

static bool has_tag(const kith_saver *saver, kith_entity entity) {
    return saver->unsaved.index && kith_storage_read(saver->world, entity, saver->unsaved);
}

/* With a UID or not. */
static bool takes_any(const kith_saver *saver) {
    return saver->part || saver->options.all_entities;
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
    if (beneath_chosen || takes_any(saver) || !kith_uid_is_null(node->uid)) {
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

static void choose_root(kith_saver *saver, kith_entity entity, uint32_t node) {
    if (node) {
        choose_tree(saver, node, false);
    } else if (takes_any(saver) && !has_tag(saver, entity)) {
        choose(saver, entity, (kith_entity){0});
    }
}

/* Returns how many entities it could have taken. */
static size_t choose_world(kith_saver *saver) {
    const kith_world *world = saver->world;
    saver->numbers =
        kith_allocate_zeroed(saver->encoder.allocator, kith_storage_limit(world), sizeof(uint32_t));
    kith_saver_allocated(saver, saver->numbers != NULL);
    size_t alive = 0;
    for (uint32_t i = 0; i < kith_storage_limit(world) && kith_saver_ok(saver); i++) {
        const kith_entity entity = kith_storage_entity(world, i);
        if (!entity.bits) {
            continue;
        }
        alive++;
        const uint32_t node = kith_node_of(world, entity);
        if (!node || !kith_node_at(world, node)->parent) {
            choose_root(saver, entity, node);
        }
    }
    return alive;
}

static bool is_beneath_any(const kith_world *world, uint32_t node, const kith_numbering *roots) {
    do {
        node = node ? kith_node_at(world, node)->parent : 0;
    } while (node && !kith_numbering_find(roots, entity_of(world, node).bits, 0));
    return node != 0;
}

/* A root that is given twice, or is beneath another, is saved once. */
static size_t choose_part(kith_saver *saver) {
    kith_world *world = saver->world;
    const kith_allocator *allocator = saver->encoder.allocator;
    kith_numbering roots = {0};
    for (size_t i = 0; i < saver->part->count && kith_saver_ok(saver); i++) {
        const kith_entity root = saver->part->items[i];
        saver->status =
            kith_world_call_check(saver->call, kith_check_alive(world, root, "save that root"));
        kith_saver_allocated(saver, kith_numbering_add(allocator, &roots, root.bits, 0) != 0);
    }
    for (size_t i = 0; i < roots.keys.count && kith_saver_ok(saver); i++) {
        const kith_entity root = {roots.keys.items[i].first};
        const uint32_t node = kith_node_of(world, root);
        if (!is_beneath_any(world, node, &roots)) {
            choose_root(saver, root, node);
        }
    }
    kith_numbering_release(allocator, &roots);
    return saver->part->count;
}

static void warn_of_emptiness(kith_saver *saver) {
    if (saver->part) {
        kith_record_warning(&saver->losses, "empty-save",
                            "the save holds nothing: all its roots are Unsaved");
        return;
    }
    kith_record_warning(&saver->losses, "empty-save",
                        "the save holds none of the world's entities: it takes %s that are "
                        "neither Unsaved nor being despawned",
                        saver->options.all_entities ? "those" : "those with an EntityIdentifier");
}

void kith_save_choose(kith_saver *saver) {
    saver->unsaved = kith_unsaved_component(saver->world->registry);
    const size_t candidates = saver->part ? choose_part(saver) : choose_world(saver);
    saver->saved_count = (uint32_t)saver->chosen.count;
    for (size_t i = 0; i < saver->unsaved_roots.count; i++) {
        choose_tree(saver, saver->unsaved_roots.items[i], true);
    }
    if (candidates && saver->saved_count == 0) {
        warn_of_emptiness(saver);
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

/* For an entity that is not saved; null unless it is of another part, and has a UID. */
static uint64_t refer_outside(kith_saver *saver, kith_entity entity) {
    const kith_uid uid = kith_uid_of(saver->world, entity);
    if (!saver->part || kith_uid_is_null(uid) ||
        kith_chosen_position(saver, entity) != KITH_NOBODY) {
        return KITH_REFERENCE_NULL;
    }
    const size_t known = saver->outside.keys.count;
    const uint32_t number =
        kith_numbering_add(saver->encoder.allocator, &saver->outside, uid.high, uid.low);
    if (kith_saver_allocated(saver, number != 0) && number > known) {
        kith_put_uid(kith_encode_attribute(&saver->encoder, KITH_SECTION_OUTSIDE, known), uid);
    }
    return (uint64_t)KITH_REFERENCE_FIRST + saver->saved_count + number - 1;
}

uint64_t kith_save_reference(kith_encoder *encoder, kith_entity entity) {
    kith_saver *saver = (kith_saver *)encoder;
    const uint64_t reference = kith_reference_to(saver, entity);
    if (reference != KITH_REFERENCE_NOT_SAVED) {
        return reference;
    }
    const uint64_t outside = refer_outside(saver, entity);
    if (outside == KITH_REFERENCE_NULL) {
        kith_record_lost_reference(&saver->losses);
    }
    return outside == KITH_REFERENCE_NULL ? reference : outside;
}

uint64_t kith_save_parent(kith_saver *saver, kith_entity parent) {
    return saver->part && kith_reference_to(saver, parent) == KITH_REFERENCE_NOT_SAVED
               ? refer_outside(saver, parent)
               : kith_save_reference(&saver->encoder, parent);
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
