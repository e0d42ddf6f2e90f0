/* A change to the registry's content: prepared, which may fail, then committed, which cannot. */
#ifndef KITH_REGISTRY_REVISION_H
#define KITH_REGISTRY_REVISION_H

#include "registry/type.h"

#include <kith/diagnostics.h>

/* Something in the data that a binding's diagnostic points at. */
typedef struct kith_subject {
    const char *type_name;  /* a declared type, or NULL */
    const char *field_name; /* one of its fields, or NULL */
    const char *definition; /* instead of a type: a definition's or a child's id */
} kith_subject;

/* What a loader or a pack wants the registry to become. */
typedef struct kith_revision {
    const kith_schema *schema;
    /* Roots and records, not children, to add or replace. Unchanged ones cost a comparison. All
     * that use a type which the schema changes must be here. */
    const kith_entity_static_data *const *definitions;
    size_t definition_count;
    const kith_static_id *deleted; /* roots and records */
    size_t deleted_count;
    bool whole; /* also delete every definition and record that is not listed */
    /* Optional. The place must last until the next call. */
    bool (*locate)(const kith_subject *subject, kith_place *place, void *context);
    void *context;
    kith_names mods; /* the names of all that are loaded, in order */
} kith_revision;

/* One definition or child that differs. `before` is NULL if it is new, `after` if it is deleted. */
typedef struct kith_change {
    kith_static_id id;
    const kith_entity_static_data *before, *after;
} kith_change;

typedef KITH_VECTOR(kith_change) kith_change_list;

/* Sorted by record type, then by name. */
typedef struct kith_sorted_ids {
    kith_static_id *items;
    size_t count;
} kith_sorted_ids;

typedef struct kith_changes {
    const kith_schema *schema;
    kith_change_list list;    /* definitions and children; a parent comes before its children */
    kith_change_list records; /* a renamed one is deleted here, and its heir is new */
    KITH_VECTOR(kith_static_id) former_records; /* ids that are to stand for other records */
    kith_sorted_ids roots, sorted_records;      /* replace the registry's, if they have items */
    kith_names mods;
} kith_changes;

/* False when memory runs out. Release the changes either way, committed or not. */
bool kith_changes_prepare(kith_registry *registry, const kith_revision *revision,
                          kith_changes *changes);
void kith_changes_commit(kith_registry *registry, kith_changes *changes);
void kith_changes_release(kith_registry *registry, kith_changes *changes);

/* Sorts ids by record type, then bytewise by name. False when memory runs out. */
bool kith_sort_ids(const kith_registry *registry, kith_static_id *ids, size_t count);

/* The name of the record type that an id belongs to; NULL for a definition's or a child's. */
const char *kith_id_record_type(const kith_registry *registry, kith_static_id id);

/* What an id has now, be it a definition's or a record's. The functions below know no records. */
const kith_entity_static_data *kith_installed_data(const kith_registry *registry,
                                                   kith_static_id id);

/* After a commit: has an id without static data stand for one with, until it gets its own again. */
void kith_static_id_rename(kith_registry *registry, kith_static_id old, kith_static_id successor);

/* As kith_static_data, but NULL for an id that was renamed. */
const kith_entity_static_data *kith_static_data_own(const kith_registry *registry,
                                                    kith_static_id id);

/* The static data that an id has, or last had before it was deleted; NULL if it never had any. */
const kith_entity_static_data *kith_static_data_last(const kith_registry *registry,
                                                     kith_static_id id);

/* The last static data of a child's parent; NULL for a root. */
const kith_entity_static_data *kith_static_data_above(const kith_entity_static_data *data);

/* One more than the highest id's index, for tables kept by id. */
size_t kith_static_id_limit(const kith_registry *registry);

/* The definition or child that has this id, else the one that a reload renamed it to, else the one
 * that `formerly` had it, step by step along a child's path. Null if none. A child may have moved
 * to another parent or become a root: a name with '/' in `formerly` is a whole id, which the loader
 * has spelt out for each copy that descendants inherit. Former ids are found by a scan, so keep the
 * result. */
kith_static_id kith_static_id_once_named(const kith_registry *registry, const char *name);

/* A child by its present name, else by a former one; NULL if none. */
const kith_entity_static_data *kith_child_once_named(const kith_entity_static_data *parent,
                                                     const char *name, size_t length);

#endif
