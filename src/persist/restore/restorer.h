/* The state of one restore. Its entities are pending until the end, when all are committed or all
 * cancelled. A failure sticks in the status of the file's input. */
#ifndef KITH_PERSIST_RESTORE_RESTORER_H
#define KITH_PERSIST_RESTORE_RESTORER_H

#include "persist/codec/numbering.h"
#include "persist/savefile/components.h"
#include "persist/savefile/saved_tree.h"
#include "persist/savefile/saved_values.h"
#include "persist/savefile/world_call.h"
#include "registry/former_ids.h"

#include <kith/save.h>

typedef struct kith_restored_entity {
    kith_entity entity;               /* null if it is skipped */
    const struct kith_recipe *recipe; /* NULL then too */
    uint32_t parent; /* the position of the nearest entity above it that stays, or KITH_NOBODY */
    uint32_t home;   /* of the root of the defined tree that it was saved in; may be its own */
    uint32_t above;  /* without a parent: the reference to what the top of its tree was beneath */
    bool announced;
} kith_restored_entity;

/* Valid when zeroed. */
typedef struct kith_name_index {
    kith_dictionary names;
    KITH_VECTOR(const void *) things; /* by the number of the name */
} kith_name_index;

typedef struct kith_restorer {
    kith_save_file file; /* first, so that its decoder's callbacks find the restorer */
    kith_world_call *call;
    kith_world *world;
    kith_restore_options options;

    /* Each of these is filled when first needed. */
    struct kith_component_match *components;
    struct kith_definition_match *definitions;
    struct kith_recipe *recipes;        /* by group */
    struct kith_recipe **fresh_recipes; /* by StaticDataID */

    KITH_VECTOR(kith_restored_entity) restored; /* the saved ones, then the gained children */
    size_t built;                               /* of those, how many have all their components */
    kith_saved_tree tree;
    kith_former_ids former_ids;
    kith_arena scratch; /* for the value of an adapted member */
    kith_name_index former_types;
    size_t types_indexed;
    bool drops_relations;                 /* some saved definition has lost one */
    struct kith_children_match *children; /* by saved definition */
    kith_entity *outside;                 /* the entities of other parts; null if absent */

    /* The saved children that have become definitions, and for each the child that its parent has
     * gained in its place. */
    kith_dictionary inherited_ids;
    KITH_VECTOR(const kith_entity_static_data *) heirs;

    /* The children that the save knew in another place of their tree: by home and today's id, the
     * position of each, or KITH_NOBODY if play has taken it away. */
    kith_numbering moved;
    KITH_VECTOR(uint32_t) movers;

    /* The places that play had emptied: by home, and the number of the path from a tree's root. */
    bool sought_lost;
    kith_dictionary paths;
    kith_numbering emptied;
} kith_restorer;

_Static_assert(offsetof(kith_restorer, file.decoder) == 0, "a decoder is cast to its restorer");

static inline bool kith_restorer_ok(const kith_restorer *restorer) {
    return kith_input_ok(&restorer->file.decoder.in);
}

/* Takes the status of a call into the world, and passes on whether all is still well. */
static inline bool kith_restorer_check(kith_restorer *restorer, kith_status status) {
    if (status != KITH_OK && kith_restorer_ok(restorer)) {
        kith_input_fail(&restorer->file.decoder.in, kith_world_call_check(restorer->call, status));
    }
    return kith_restorer_ok(restorer);
}

static inline bool kith_saved_everything(const kith_restorer *restorer) {
    return (restorer->file.options & KITH_SAVED_EVERYTHING) != 0;
}

/* What the game's functions are told about a part of the entity at `position`. */
static inline kith_build kith_restore_build(const kith_restorer *restorer, kith_part part,
                                            uint32_t position) {
    return (kith_build){.part = part,
                        .entity = restorer->restored.items[position].entity,
                        .definition = restorer->tree.members.items[position].definition};
}

#endif
