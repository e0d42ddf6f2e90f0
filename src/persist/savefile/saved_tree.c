#include "persist/savefile/saved_tree.h"

#include "registry/modes.h"
#include "registry/reflect/entity_path.h"
#include "registry/revision.h"

static uint32_t child_hash(const kith_entity_static_data *parent, const char *name, size_t length) {
    return kith_hash_bytes(name, length) ^ kith_hash_word(parent->id.index);
}

bool kith_saved_tree_index(kith_saved_tree *tree, const kith_entity_static_data *parent) {
    if (!tree->places) {
        tree->places = kith_allocate_zeroed(tree->allocator, kith_static_id_limit(tree->registry),
                                            sizeof(kith_child_place));
    }
    if (!tree->places) {
        return false;
    }
    if (tree->places[parent->children[0]->id.index].parent) {
        return true;
    }
    if (!kith_table_reserve(tree->allocator, &tree->by_name, parent->child_count)) {
        return false;
    }
    for (uint32_t i = 0; i < parent->child_count; i++) {
        const kith_entity_static_data *child = parent->children[i];
        tree->places[child->id.index] = (kith_child_place){kith_plain_data(parent), i};
        kith_table_insert(&tree->by_name,
                          child_hash(parent, child->child_name, strlen(child->child_name)),
                          child->id.index);
    }
    return true;
}

bool kith_saved_tree_set_child(kith_saved_tree *tree, uint32_t parent, size_t position,
                               uint32_t member) {
    uint32_t *child = kith_saved_tree_child(tree, parent, position);
    const bool vacant = *child == KITH_NOBODY;
    *child = vacant ? member : *child;
    return vacant;
}

/* The first entity with a child's id under such a parent counts as that child. */
static bool claim_child(kith_saved_tree *tree, const kith_entity_static_data *definition,
                        uint32_t parent) {
    if (!definition || parent == KITH_NOBODY || !tree->places) {
        return false;
    }
    const kith_child_place place = tree->places[definition->id.index];
    const kith_entity_static_data *above = tree->members.items[parent].definition;
    return above && place.parent == kith_plain_data(above) &&
           kith_saved_tree_set_child(tree, parent, place.position, (uint32_t)tree->members.count);
}

bool kith_saved_tree_add(kith_saved_tree *tree, const kith_entity_static_data *definition,
                         uint32_t parent) {
    KITH_ASSERT(parent == KITH_NOBODY || parent < tree->members.count);
    const size_t count = definition ? definition->child_count : 0;
    if (tree->children.count + count > UINT32_MAX ||
        !KITH_RESERVE(tree->allocator, &tree->members, 1) ||
        !KITH_RESERVE(tree->allocator, &tree->children, count) ||
        (count && !kith_saved_tree_index(tree, definition))) {
        return false;
    }
    const kith_tree_member member = {definition,
                                     claim_child(tree, definition, parent) ? parent : KITH_NOBODY,
                                     (uint32_t)tree->children.count};
    tree->members.items[tree->members.count++] = member;
    for (size_t i = 0; i < count; i++) {
        tree->children.items[tree->children.count++] = KITH_NOBODY;
    }
    return true;
}

uint32_t kith_saved_tree_child_position(const kith_saved_tree *tree,
                                        const kith_entity_static_data *definition, const char *name,
                                        size_t length) {
    kith_probe probe = kith_table_probe(&tree->by_name, child_hash(definition, name, length));
    for (uint32_t id; (id = kith_table_next(&tree->by_name, &probe));) {
        const kith_child_place place = tree->places[id];
        const char *found = place.parent->children[place.position]->child_name;
        if (place.parent == kith_plain_data(definition) && strncmp(found, name, length) == 0 &&
            !found[length]) {
            return place.position;
        }
    }
    return KITH_NOBODY;
}

typedef struct tree_cursor {
    const kith_saved_tree *tree;
    uint32_t member;
} tree_cursor;

static bool go_to_parent(void *context) {
    tree_cursor *at = context;
    at->member = at->tree->members.items[at->member].parent;
    return at->member != KITH_NOBODY;
}

static bool go_to_child(void *context, const char *name, size_t length) {
    tree_cursor *at = context;
    const kith_entity_static_data *definition = at->tree->members.items[at->member].definition;
    const uint32_t position =
        definition ? kith_saved_tree_child_position(at->tree, definition, name, length)
                   : KITH_NOBODY;
    at->member = position == KITH_NOBODY ? KITH_NOBODY
                                         : *kith_saved_tree_child(at->tree, at->member, position);
    return at->member != KITH_NOBODY;
}

uint32_t kith_saved_tree_follow(const kith_saved_tree *tree, uint32_t member, const char *path) {
    tree_cursor at = {tree, member};
    return path && member != KITH_NOBODY &&
                   kith_entity_path_follow(path, go_to_parent, go_to_child, &at)
               ? at.member
               : KITH_NOBODY;
}

uint32_t kith_saved_tree_find(const kith_saved_tree *tree, uint32_t member, const char *id) {
    for (; member != KITH_NOBODY; member = tree->members.items[member].parent) {
        const char *name = tree->members.items[member].definition->name;
        const size_t length = strlen(name);
        if (strncmp(id, name, length) == 0 && (!id[length] || id[length] == '/')) {
            return id[length] ? kith_saved_tree_follow(tree, member, id + length + 1) : member;
        }
    }
    return KITH_NOBODY;
}

void kith_saved_tree_release(kith_saved_tree *tree) {
    KITH_VECTOR_RELEASE(tree->allocator, &tree->members);
    KITH_VECTOR_RELEASE(tree->allocator, &tree->children);
    kith_release(tree->allocator, tree->places);
    kith_table_release(tree->allocator, &tree->by_name);
}
