#include "persist/restore/moved.h"

#include "world/graph/node.h"

bool kith_was_own_child(const kith_save_file *file, uint32_t position) {
    const uint32_t parent = file->entities[position].parent;
    const kith_saved_definition *own = kith_saved_definition_at(file, position);
    const kith_saved_definition *above =
        own && parent >= KITH_REFERENCE_FIRST
            ? kith_saved_definition_at(file, parent - KITH_REFERENCE_FIRST)
            : NULL;
    const size_t length = above ? above->id->length : 0;
    return above && own->id->length > length &&
           memcmp(own->id->text, above->id->text, length) == 0 &&
           strrchr(own->id->text, '/') == own->id->text + length;
}

void kith_note_moved(kith_restorer *restorer, uint32_t position, kith_static_id child) {
    kith_decoder *decoder = &restorer->file.decoder;
    const uint32_t number =
        KITH_RESERVE(decoder->allocator, &restorer->movers, 1)
            ? kith_numbering_add(decoder->allocator, &restorer->moved,
                                 restorer->restored.items[position].home, child.index)
            : 0;
    if (kith_input_allocated(&decoder->in, number != 0) && number > restorer->movers.count) {
        restorer->movers.items[restorer->movers.count++] = KITH_NOBODY;
    }
}

void kith_note_moved_children(kith_restorer *restorer, uint32_t position) {
    const kith_saved_definition *saved = kith_saved_definition_at(&restorer->file, position);
    const kith_children_match *match =
        saved ? &restorer->children[saved - restorer->file.definitions] : NULL;
    for (size_t i = 0; match && i < match->moved_count && kith_restorer_ok(restorer); i++) {
        kith_note_moved(restorer, position, match->moved[i]);
    }
}

/* NULL unless that child has moved within the tree that the entity at `position` belongs to. */
static uint32_t *mover_of(const kith_restorer *restorer, uint32_t position,
                          const kith_entity_static_data *child) {
    const uint32_t number =
        restorer->movers.count && child
            ? kith_numbering_find(&restorer->moved, restorer->restored.items[position].home,
                                  child->id.index)
            : 0;
    return number ? &restorer->movers.items[number - 1] : NULL;
}

bool kith_offer_moved(kith_restorer *restorer, uint32_t position) {
    const kith_tree_member member = restorer->tree.members.items[position];
    uint32_t *mover =
        member.parent == KITH_NOBODY ? mover_of(restorer, position, member.definition) : NULL;
    if (mover && *mover == KITH_NOBODY) {
        *mover = position;
    }
    return mover != NULL;
}

static bool is_beneath(const kith_restorer *restorer, uint32_t position, uint32_t above) {
    const kith_restored_entity *all = restorer->restored.items;
    while (position != above && position != KITH_NOBODY && position != all[above].home) {
        position = all[position].parent;
    }
    return position == above;
}

bool kith_take_moved(kith_restorer *restorer, uint32_t parent, size_t child) {
    kith_world *world = restorer->world;
    kith_saved_tree *tree = &restorer->tree;
    uint32_t *mover =
        mover_of(restorer, parent, tree->members.items[parent].definition->children[child]);
    if (mover && *mover != KITH_NOBODY && !is_beneath(restorer, parent, *mover) &&
        kith_restorer_check(restorer, kith_nodes_reserve(world, 2))) {
        const uint32_t node = kith_node_ensure(world, restorer->restored.items[*mover].entity);
        if (kith_node_at(world, node)->parent) {
            kith_node_detach(world, node);
        }
        kith_node_attach(world, node,
                         kith_node_ensure(world, restorer->restored.items[parent].entity));
        kith_saved_tree_set_child(tree, parent, child, *mover);
        tree->members.items[*mover].parent = restorer->restored.items[*mover].parent = parent;
        *mover = KITH_NOBODY;
    }
    return mover != NULL;
}
