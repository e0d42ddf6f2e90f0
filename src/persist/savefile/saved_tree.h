/* The entities of a save as trees, to follow a definition's paths through them. A step holds only
 * between an entity and the child that its definition gave it, so a path to a child that has died
 * or moved leads nowhere. Saving and restoring follow the same steps, which is what lets a save
 * leave out an `entity` field that still points where the definition says. */
#ifndef KITH_PERSIST_SAVEFILE_SAVED_TREE_H
#define KITH_PERSIST_SAVEFILE_SAVED_TREE_H

#include "base/assert.h"
#include "base/table.h"

#include <kith/registry.h>

/* In place of a position: of a member, or of a child in its definition. */
#define KITH_NOBODY UINT32_MAX

typedef struct kith_tree_member {
    const kith_entity_static_data *definition; /* in its modes; or NULL */
    uint32_t parent;                           /* KITH_NOBODY unless it is the defined child */
    uint32_t first_child; /* in `children`, one for each child of the definition */
} kith_tree_member;

/* Where a child's definition stands in its parent's. */
typedef struct kith_child_place {
    const kith_entity_static_data *parent;
    uint32_t position;
} kith_child_place;

/* Valid when zeroed but for the first two members. */
typedef struct kith_saved_tree {
    const kith_allocator *allocator;
    const kith_registry *registry;
    KITH_VECTOR(kith_tree_member) members;
    KITH_VECTOR(uint32_t) children;
    kith_child_place *places; /* by StaticDataID */
    kith_table by_name;       /* the children's ids, by parent and name */
} kith_saved_tree;

/* Adds the next member, under an earlier one or KITH_NOBODY. False when memory runs out. */
bool kith_saved_tree_add(kith_saved_tree *tree, const kith_entity_static_data *definition,
                         uint32_t parent);

/* Makes the children of a definition that has some known, as adding a member does. False when
 * memory runs out. */
bool kith_saved_tree_index(kith_saved_tree *tree, const kith_entity_static_data *parent);

/* The position of a child in the definition of some member; KITH_NOBODY if it has none so named. */
uint32_t kith_saved_tree_child_position(const kith_saved_tree *tree,
                                        const kith_entity_static_data *definition, const char *name,
                                        size_t length);

/* Holds the member that is the child at that position of another's definition, or KITH_NOBODY. */
static inline uint32_t *kith_saved_tree_child(const kith_saved_tree *tree, uint32_t member,
                                              size_t position) {
    KITH_ASSERT(member < tree->members.count &&
                position < tree->members.items[member].definition->child_count);
    return &tree->children.items[tree->members.items[member].first_child + position];
}

/* Lets a member count as the child at that position of its parent's definition, so that paths lead
 * down to it. False if another does already. */
bool kith_saved_tree_set_child(kith_saved_tree *tree, uint32_t parent, size_t position,
                               uint32_t member);

/* The member at a normalised path, or KITH_NOBODY, which is also where NULL leads. */
uint32_t kith_saved_tree_follow(const kith_saved_tree *tree, uint32_t member, const char *path);

/* The member that has a definition's id in the same tree as `member`, or KITH_NOBODY. */
uint32_t kith_saved_tree_find(const kith_saved_tree *tree, uint32_t member, const char *id);

void kith_saved_tree_release(kith_saved_tree *tree);

#endif
