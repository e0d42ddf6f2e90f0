/* Copying a live tree. The copies stay pending until the last piece is in place. */
#include "patch/play/cache.h"
#include "world/access/copying.h"
#include "world/entity/pending.h"
#include "world/events/messages.h"
#include "world/graph/disabled.h"
#include "world/graph/uid.h"
#include "world/storage/storage.h"

#include <kith/instance.h>

enum {
    FEW = 16 /* entities, which lie on the stack and are searched in line */
};

typedef struct twins {
    kith_entity original, copy;
    uint32_t parent; /* a position; unused for the root */
    uint32_t built;  /* of its components, in the storage's order */
    bool intricate;  /* one of those is */
} twins;

typedef struct cloning {
    kith_world *world;
    const bool *intricate;
    twins *tree; /* parents before children */
    size_t count, prepared;
    kith_table index; /* of more than a few, by original */
} cloning;

static kith_entity lead_into_copy(kith_entity entity, void *context) {
    const cloning *work = context;
    kith_probe probe = kith_table_probe(&work->index, kith_hash_word(entity.bits));
    const bool few = work->count <= FEW;
    for (size_t number = few ? work->count : kith_table_next(&work->index, &probe); number;
         number = few ? number - 1 : kith_table_next(&work->index, &probe)) {
        if (kith_entity_equal(work->tree[number - 1].original, entity)) {
            return work->tree[number - 1].copy;
        }
    }
    return entity;
}

static kith_status start_build(cloning *work, const twins *pair, kith_component component,
                               const void *value, kith_build *build) {
    const kith_status status =
        kith_build_of_copy(work->world, pair->original, component, value, "clone", build);
    build->entity = pair->copy;
    build->resolve = work->intricate[component.index] ? lead_into_copy : NULL;
    build->context = work;
    return status;
}

static kith_status copy_component(cloning *work, const twins *pair, kith_component component,
                                  void *value) {
    const void *original = kith_storage_read(work->world, pair->original, component);
    kith_build build;
    const kith_status status = start_build(work, pair, component, original, &build);
    return status == KITH_OK ? kith_build_whole(work->world, &build, value) : status;
}

static kith_status copy_pair(cloning *work, const twins *pair, uint32_t number) {
    kith_world *world = work->world;
    const kith_pair tie = *kith_pair_at(world, number);
    const kith_component_type *type = kith_type_at_index(world, tie.component.index);
    if (!tie.target) {
        return kith_note_set(world, pair->copy, tie.component, tie.as.note);
    }
    if (type->info.kind == KITH_COMPONENT_LINK) {
        return kith_pair_link(world, pair->copy, type,
                              kith_node_at(world, tie.target)->label.object);
    }
    const kith_entity target = kith_node_entity(world, tie.target);
    if (!target.bits) {
        return KITH_OK; /* it is being despawned */
    }
    kith_build build;
    const kith_status status = start_build(work, pair, tie.component, tie.as.data, &build);
    return status == KITH_OK ? kith_pair_relate(world, &build, lead_into_copy(target, work))
                             : status;
}

static kith_status copy_memos(cloning *work, const twins *pair) {
    kith_world *world = work->world;
    kith_status status = KITH_OK;
    for (uint32_t number = kith_memo_first(world, pair->original); status == KITH_OK && number;
         number = kith_memo_at(world, number)->chain.next) {
        kith_memo_key key = kith_memo_key_of(kith_memo_at(world, number));
        if (key.sort == KITH_MEMO_PAIR) {
            key.detail = lead_into_copy((kith_entity){key.detail}, work).bits;
        }
        status = kith_memo_set(world, pair->copy, key, kith_memo_at(world, number)->value);
    }
    return status;
}

static kith_status copy_ties(cloning *work, const twins *pair, uint32_t node) {
    kith_world *world = work->world;
    kith_status status =
        kith_node_at(world, node)->disabled ? kith_disabled_set(world, pair->copy, true) : KITH_OK;
    for (uint32_t number = kith_node_at(world, node)->first_out; status == KITH_OK && number;
         number = kith_pair_at(world, number)->out.next) {
        status = copy_pair(work, pair, number);
    }
    return status;
}

static kith_status build_copy(cloning *work, twins *pair) {
    kith_world *world = work->world;
    const uint32_t node = kith_node_of(world, pair->original);
    kith_status status = copy_memos(work, pair);
    if (status == KITH_OK && node && !kith_uid_is_null(kith_node_at(world, node)->uid)) {
        status = kith_uid_assign(world, pair->copy, (kith_uid){0});
    }
    for (kith_component_cursor each = kith_components_begin(world, pair->copy);
         status == KITH_OK && pair->intricate && kith_components_next(&each);) {
        if (work->intricate[each.component.index]) {
            status = copy_component(work, pair, each.component, each.value);
        }
        pair->built += status == KITH_OK;
    }
    return status == KITH_OK && node ? copy_ties(work, pair, node) : status;
}

static void cancel(cloning *work) {
    kith_world *world = work->world;
    while (work->prepared--) {
        twins *pair = &work->tree[work->prepared];
        for (kith_component_cursor each = kith_components_begin(world, pair->copy);
             pair->built && kith_components_next(&each); pair->built--) {
            kith_destroy_component(world, kith_type_at_index(world, each.component.index),
                                   each.value, pair->copy);
        }
        kith_entity_cancel(world, pair->copy);
    }
}

/* The node after this one in a walk of `root` and all beneath it; 0 at the end. */
static uint32_t next_beneath(const kith_world *world, uint32_t root, uint32_t node) {
    uint32_t next = kith_node_at(world, node)->first_child;
    for (; !next && node != root; node = kith_node_at(world, node)->parent) {
        next = kith_node_at(world, node)->siblings.next;
    }
    return next;
}

static void list_tree(cloning *work, kith_entity root) {
    const kith_world *world = work->world;
    work->tree[0] = (twins){.original = root};
    for (size_t parent = 0, listed = 1; listed < work->count; parent++) {
        const uint32_t node = kith_node_of(world, work->tree[parent].original);
        for (uint32_t child = kith_node_at(world, node)->first_child; child;
             child = kith_node_at(world, child)->siblings.next) {
            work->tree[listed++] =
                (twins){.original = kith_node_at(world, child)->entity, .parent = (uint32_t)parent};
        }
    }
    for (uint32_t i = 0; work->count > FEW && i < work->count; i++) {
        kith_table_insert(&work->index, kith_hash_word(work->tree[i].original.bits), i + 1);
    }
}

static kith_status prepare_tree(cloning *work) {
    kith_world *world = work->world;
    kith_status status = kith_storage_reserve_handles(world, work->count, false);
    status = status == KITH_OK && work->count > 1 ? kith_nodes_reserve(world, work->count) : status;
    while (status == KITH_OK && work->prepared < work->count) {
        twins *pair = &work->tree[work->prepared];
        status = kith_twin_prepare(world, pair->original, work->intricate, &pair->copy,
                                   &pair->intricate);
        const uint32_t node =
            status == KITH_OK && work->count > 1 ? kith_node_take(world, pair->copy) : 0;
        if (node && work->prepared) {
            kith_node_at(world, node)->label.name =
                kith_node_at(world, kith_node_of(world, pair->original))->label.name;
            kith_node_attach(world, node, kith_node_of(world, work->tree[pair->parent].copy));
        }
        work->prepared += status == KITH_OK;
    }
    return status;
}

static kith_entity clone_tree(cloning *work) {
    kith_world *world = work->world;
    const kith_uid_dealer dealer = world->graph.dealer;
    kith_status status = prepare_tree(work);
    for (size_t i = 0; status == KITH_OK && i < work->count; i++) {
        twins *pair = &work->tree[i];
        if (pair->intricate || kith_node_by_index(world, pair->original) ||
            kith_memo_first(world, pair->original)) {
            status = build_copy(work, pair);
        }
    }
    if (status != KITH_OK) {
        cancel(work);
        world->graph.dealer = dealer;
        return (kith_entity){0};
    }
    for (size_t i = 0; i < work->count; i++) {
        kith_entity_commit(world, work->tree[i].copy);
    }
    kith_callback_enter(world);
    for (size_t i = 0; i < work->count; i++) {
        kith_announce_spawned(world, work->tree[i].copy, KITH_CAUSE_CLONE);
    }
    kith_callback_leave(world);
    return work->tree->copy;
}

kith_entity kith_clone(kith_world *world, kith_entity entity) {
    if (KITH_UNLIKELY(!kith_is_alive(world, entity) || world->read_only_depth)) {
        kith_check_changeable(world, entity, "clone an entity");
        return (kith_entity){0};
    }
    twins few[FEW];
    cloning work = {world, kith_play_intricate(world), few, .count = 1};
    const uint32_t root = kith_node_of(world, entity);
    for (uint32_t node = root; node && (node = next_beneath(world, root, node));) {
        work.count++;
    }
    kith_entity copy = {0};
    if (work.intricate && work.count > FEW) {
        work.tree = kith_allocate_zeroed(&world->allocator, work.count, sizeof(twins));
        if (!work.tree || !kith_table_reserve(&world->allocator, &work.index, work.count)) {
            kith_world_no_memory(world);
            work.intricate = NULL;
        }
    }
    if (work.intricate) {
        list_tree(&work, entity);
        copy = clone_tree(&work);
    }
    if (work.tree != few) {
        kith_release(&world->allocator, work.tree);
        kith_table_release(&world->allocator, &work.index);
    }
    return copy;
}
