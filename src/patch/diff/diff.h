/* What differs between the static data that instances have and the one that they are to have, by a
 * reload or a change in play, worked out once for all of them. */
#ifndef KITH_PATCH_DIFF_DIFF_H
#define KITH_PATCH_DIFF_DIFF_H

#include "binding/component.h"
#include "patch/diff/renames.h"
#include "registry/reflect/convert.h"
#include "registry/registry.h"
#include "world/storage/storage.h"

/* One member of a component that may need a new value. */
typedef struct kith_field_diff {
    const kith_member *old; /* NULL if the field is new */
    const kith_member *member;
    const kith_initializer *old_initializer, *initializer;
    kith_value before; /* what an untouched instance was made from; no value: unknown */
    kith_value after;
    bool drawn;  /* on either side, each instance has its own value from a range instead */
    bool edited; /* the two differ */
} kith_field_diff;

typedef enum kith_difference {
    KITH_DIFFERENCE_GAINED,
    KITH_DIFFERENCE_LOST,
    KITH_DIFFERENCE_VALUES,
    KITH_DIFFERENCE_PROVIDER /* another binding builds it */
} kith_difference;

typedef struct kith_part_diff {
    kith_difference difference;
    kith_component component;
    kith_part before, after;         /* zeroed where absent */
    const char *old_target, *target; /* of a relation's pair */
    /* Copied fields ahead of derived ones: the edited ones, or all if it is made anew. */
    const kith_field_diff *fields;
    size_t field_count;
    const kith_field_diff *dropped; /* the old fields that go, with only their old half set */
    size_t dropped_count;
    bool edited; /* else it is here only for its layout or its paths */
} kith_part_diff;

typedef struct kith_diff {
    const kith_entity_static_data *before, *after;
    bool orphaned; /* it is deleted: `after` is what the new schema and its bases make of it */
    const kith_heritage *heritage; /* of such a child, if it has bases */
    bool relinks;                  /* a path may lead elsewhere though its text is the same */
    bool plain;  /* it changes nothing but values that own nothing and have no hook */
    bool direct; /* the same, but components that are only bytes may also come and go */
    const kith_part_diff *parts; /* components, then pairs */
    size_t part_count;
    /* Unless the children or their order differ, these are NULL. */
    const bool *child_stays;  /* by position in `before` */
    const bool *child_is_new; /* by position in `after`, as is the next */
    uint32_t *child_nodes;    /* scratch; zero between uses */
    size_t orphans;           /* instances found that outlive the definition */
    const char *lost_mode;    /* one that was active, and that `after` cannot keep */
    kith_route route;         /* of a direct diff */
} kith_diff;

/* What a diff that is not kept by id is made from. The caller gives the parts their meaning. */
typedef struct kith_diff_key {
    const void *from, *to;
    const char *name; /* compared as text; or NULL */
} kith_diff_key;

typedef struct kith_kept_diff {
    kith_diff_key key;
    kith_diff *diff;
} kith_kept_diff;

typedef struct kith_diffs {
    kith_registry *registry;
    const kith_installation *installation; /* NULL in play */
    const kith_component_table *old_table, *new_table;
    kith_arena *arena;
    bool live_patching;
    bool schema_changed;
    bool rekeying; /* something is renamed that a map may have as a key */
    kith_renames renames;
    kith_diff **by_id, **sources;     /* those made so far */
    KITH_VECTOR(kith_kept_diff) kept; /* and those by key */
    kith_table kept_index;
    bool any_orphaned;
    uint32_t *child_positions; /* by id, from 1: among its siblings, where the children differ */
    /* By old component index: for one whose layout changes, the diff of an instance that has no
     * static data. NULL for the rest. */
    const kith_part_diff **reshaped;
    /* The same, with no fields, for one that keeps its layout and goes to the other storage. */
    const kith_part_diff **carried;
    bool any_retyped;    /* some component is either */
    uint32_t *positions; /* scratch, by component index; zero between uses */
    bool failed;         /* memory ran out */
} kith_diffs;

/* The static data of an entity that has none. */
extern const kith_entity_static_data kith_no_static_data;

/* Between prepare and commit. The diffs lie in the arena. False when memory runs out; release them
 * either way. */
bool kith_diffs_init(kith_diffs *diffs, const kith_installation *installation, kith_arena *arena,
                     bool live_patching);

/* The same for changes in play, good until the registry's content or bindings change. */
bool kith_diffs_init_for_play(kith_diffs *diffs, kith_registry *registry, kith_arena *arena);
void kith_diffs_release(kith_diffs *diffs);

static inline bool kith_map_is_keyed_by_ids(const kith_type *type) {
    return type->key && type->key->kind != KITH_KIND_ENUM;
}

/* For carrying values into the reload's types and keys. */
kith_migration kith_diffs_migration(kith_diffs *diffs, kith_arena *scratch);

/* NULL if none is kept under the key. */
kith_diff *kith_diff_find(const kith_diffs *diffs, kith_diff_key key);

/* Fills in and keeps a diff, of which the draft gives the two sides and the flags before `plain`.
 * Without `whole` it leaves out pairs and children. The key's name must last. NULL when memory runs
 * out. */
kith_diff *kith_diff_make(kith_diffs *diffs, kith_diff_key key, kith_diff draft, bool whole);

/* Puts the draft's `after` in those modes of its `before` that it has and allows. False when memory
 * runs out. */
bool kith_carry_modes(kith_registry *registry, const kith_component_table *table, kith_diff *draft);

/* Both of those for a whole diff, unless it is kept already. */
kith_diff *kith_diff_keeping_modes(kith_diffs *diffs, kith_diff draft);

/* Whether the instances of a valid or null id may have anything to follow. A schema diff can change
 * what a definition implies and leave its data the same. */
static inline bool kith_diffs_reach(const kith_diffs *diffs, kith_static_id id) {
    return diffs->renames.changes_by_id[id.index] != KITH_ID_UNCHANGED ||
           ((diffs->schema_changed || diffs->rekeying) && id.index);
}

/* For an id that the diffs reach. NULL when memory runs out. */
kith_diff *kith_diff_of(kith_diffs *diffs, kith_static_id id);

/* The same for what kith_add_from has taken from that id, which outlasts the source's losing it. */
kith_diff *kith_source_diff_of(kith_diffs *diffs, kith_static_id id);

/* After the installation is committed: keeps what the next reload must compare with. */
void kith_diffs_commit(const kith_diffs *diffs);

/* The diff that makes a new child out of nothing. NULL when memory runs out. */
kith_diff *kith_birth_of(kith_diffs *diffs, const kith_entity_static_data *child);

/* Of a diff whose children differ: where the instances of an id belong among them, from 1; else 0.
 */
uint32_t kith_child_position(const kith_diffs *diffs, const kith_diff *diff, kith_static_id id);

#endif
