/* What inheritance makes of a definition or a child. */
#ifndef KITH_LOADER_MODEL_RESOLVED_H
#define KITH_LOADER_MODEL_RESOLVED_H

#include "loader/model/remark.h"
#include "loader/model/value_state.h"

/* A component (type, bytes), a relation (type, kith_entries of targets), a target (path, bytes), a
 * child (name, kith_resolved) or a mode (name, kith_mode). */
typedef struct kith_entry {
    const void *key;
    const void *data;
    const kith_value_state *state;
} kith_entry;

typedef struct kith_entries {
    const kith_entry *items;
    size_t count;
    const kith_removals *removals;
} kith_entries;

/* A mode with the last of its bodies. They are applied only to a finished entity. */
typedef struct kith_mode {
    const kith_item *item;
    const kith_body *body;
    const struct kith_mode *earlier; /* as it was before that body */
    kith_site site;                  /* of the last key */
    const char *group, *doc;
    kith_names formerly;
    size_t body_count;
    uint64_t weight; /* the components that its bodies name */
} kith_mode;

typedef struct kith_ancestry {
    const kith_static_id *parents, *ancestors;
    uint32_t parent_count, ancestor_count;
} kith_ancestry;

/* An entity with its bodies applied, wherever in a tree it may come to stand. Immutable; shares
 * what it can with its parents, so a tree that doubles at each level stays small. */
struct kith_resolved {
    kith_entries components, relations, children, modes;
    kith_ancestry ancestry;
    const char *doc;
    kith_names formerly;
    const kith_former_source *former_source;
    kith_remark *remarks; /* that count only if it ends up in a concrete definition */
    kith_site site;       /* the id, or the key that brought the child in */
    uint64_t weight;      /* entities and components in its tree */
    uint32_t tree_size, depth;
    uint8_t doubt;
};

/* Its states from the first body to the last, in scratch memory. NULL when that runs out. */
const kith_mode **kith_mode_bodies(kith_project *project, const kith_mode *mode);

/* Whether the component has the name or provides it. */
bool kith_type_stands_for(const kith_type *type, const char *name);

/* The component that has the name or provides it, or NULL. */
const kith_type *kith_resolved_provider(const kith_resolved *resolved, const char *name,
                                        const kith_type *except);

/* NULL if there is none. A linear search. */
const kith_entry *kith_resolved_child(const kith_resolved *parent, const char *name, size_t length);

#endif
