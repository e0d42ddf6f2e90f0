/* A name that the project declares or mentions, with what it resolves to. */
#ifndef KITH_LOADER_MODEL_DEFINITION_H
#define KITH_LOADER_MODEL_DEFINITION_H

#include "base/diagnostics/diagnostics.h"
#include "loader/merge/apply.h"

/* A component (type, bytes), a relation (type, kith_entries of targets), a target (path, bytes) or
 * a child (name, kith_resolved). */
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

typedef struct kith_ancestry {
    const kith_static_id *parents, *ancestors;
    uint32_t parent_count, ancestor_count;
} kith_ancestry;

/* An entity with its bodies applied, wherever in a tree it may come to stand. Immutable; shares
 * what it can with its parents, so a tree that doubles at each level stays small. */
struct kith_resolved {
    kith_entries components, relations, children;
    kith_ancestry ancestry;
    const char *doc;
    kith_names formerly;
    kith_site site;  /* the id, or the key that brought the child in */
    uint64_t weight; /* entities and components in its tree */
    uint32_t tree_size, depth;
    uint8_t doubt;
};

/* A diagnostic about a resolved definition. It is kept with sites, not places, as lines move. */
typedef struct kith_problem {
    kith_severity severity;
    const char *code, *message, *hint, *note;
    kith_site site, note_site;
    const char *holder; /* the entity, if every heir finds this at the same site: one reports it */
    const kith_definition *owner;
    struct kith_problem *next;
} kith_problem;

struct kith_definition {
    kith_static_id id;
    uint32_t vertex; /* while dirty */
    const kith_entity_static_data *data;
    const char *name;
    kith_use *users;
    const kith_item *declaration; /* NULL if it is only mentioned */
    const kith_item **items;      /* the declaration, then its patches */
    size_t item_count;
    const kith_resolved *resolved;   /* NULL if undeclared, on a cycle or past a limit, or its heir */
    const kith_use *former_claim; /* the first `formerly` that names it */
    kith_problem *problems;
    const uint64_t *error_hashes; /* sorted hashes of what is wrong, so that heirs do not repeat it */
    size_t error_hash_count;
    kith_definition *next_dirty;
    uint64_t stamp;
    bool dirty, declared_twice;
    kith_arena arena;
};

/* Finds or makes it. NULL when memory runs out. */
kith_definition *kith_definition_named(kith_project *project, const char *name, size_t length);

/* NULL if the project never mentioned it. */
kith_definition *kith_definition_of(const kith_project *project, kith_static_id id);

kith_arena *kith_definition_arena(kith_project *project, kith_definition *definition);

/* Has the next resolution redo it and all that depends on it. */
void kith_definition_mark_dirty(kith_project *project, kith_definition *definition);

/* Enters an item's uses among their targets' users, and takes them out again. Need no memory. */
void kith_item_link(kith_project *project, kith_item *item);
void kith_item_discard(kith_project *project, kith_item *item);

/* Redoes the dirty definitions. False if the project is past KITH_MAX_RESOLVED; then `*last` is
 * where it got to. */
bool kith_resolve_dirty(kith_project *project, const kith_definition **last);

/* Makes the components of a definition that has no parents as soon as it is compiled: its edits
 * are then in the cache, and other threads are still busy parsing. */
void kith_inherit_early(kith_project *project, kith_item *item, kith_arena *arena);

/* Gives a declared definition, whose parents are done, its shape. */
void kith_inherit_definition(kith_project *project, kith_definition *definition);

/* Warns where the patches of two mods set the same thing. */
void kith_compare_patches(kith_project *project, kith_definition *definition);

/* Reports the cycle through definitions that all need one another. */
void kith_report_cycle(kith_project *project, kith_definition *const *members, size_t count);

/* The component that has the name or provides it, or NULL. */
const kith_type *kith_resolved_provider(const kith_resolved *resolved, const char *name,
                                     const kith_type *except);

/* Adds an error, which the caller may fill in further. NULL when memory runs out. */
kith_problem *kith_add_error(kith_project *project, kith_definition *owner, const char *code,
                             kith_site site, const char *format, ...) KITH_PRINTF(5, 6);

/* Text that lasts as long as the owner's findings; NULL when memory runs out. */
const char *kith_problem_text(kith_project *project, kith_definition *owner, const char *format,
                              ...) KITH_PRINTF(3, 4);

void kith_report_problems(kith_project *project, kith_diagnostics *diagnostics);

/* Checks the uses that an edit may have reached, and again those that failed before. */
void kith_check_uses(kith_project *project, kith_diagnostics *diagnostics);

#endif
