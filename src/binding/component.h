/* Runtime component types, and how static data builds them. Types and mappings are immutable and
 * interned like values: one that a reload does not affect keeps its pointer. */
#ifndef KITH_BINDING_COMPONENT_H
#define KITH_BINDING_COMPONENT_H

#include "base/dictionary.h"

#include <kith/binding.h>
#include <string.h>

enum {
    KITH_IDENTIFIER_INDEX = 1
};

/* Fills one member from static data. A member that one binding derives and another copies has the
 * role KITH_FIELD_COPIED: the function then only gives it its first value. One with the role
 * KITH_FIELD_STATE has an initializer if the schema says `state`: it starts from that default. */
typedef struct kith_initializer {
    const kith_type_field *source; /* of the static type; NULL derives from all of it */
    kith_derive_hook derive;       /* NULL: a copy */
    const kith_type_field *drawn;  /* the draw that `source` is or starts from, or NULL */
    const kith_type_field *range;  /* what that is drawn from */
    uint32_t member;               /* a position in the component's members */
    uint32_t live_source;          /* from 1: the member that stands in for `source`; or 0 */
} kith_initializer;

/* Stands in for a derived field's function until there is a schema to give it its source, and
 * fails. */
bool kith_derive_too_early(void *field, kith_value source, const kith_setup *setup);

/* How one static-data type builds its component. */
typedef struct kith_mapping {
    const kith_component_static_data *defaults; /* has the static type; NULL in C alone */
    kith_construct_hook construct;
    kith_reload_hook reload;
    void *context;
    const kith_initializer *initializers;
    size_t initializer_count;
    bool derives;        /* some initializer has a function */
    bool holds_entities; /* some copied member does */
    bool draws;          /* some initializer is drawn */
} kith_mapping;

typedef struct kith_component_type {
    kith_component_info info;
    kith_component handle;
    const kith_mapping *mappings; /* at least one; the first serves where there is no static data */
    size_t mapping_count;
    kith_copy_hook copy;
    kith_move_hook move;
    kith_destroy_hook destroy;
    kith_save_hook save;
    kith_restore_hook restore;
    kith_object_hook retain, release;
    void *context;
    kith_names formerly;
    bool broadcaster;
    bool owns_lists;
    bool adapts;        /* some member has an adapter: see binding/member.h */
    bool releases;      /* some derived member has a release */
    bool needs_cleanup; /* has a destructor, an owned list or a derived field with a release */
} kith_component_type;

typedef struct kith_component_entry {
    const kith_component_type *type;
    uint32_t binding; /* its first, from 1; 0 if C has not bound it */
    bool retired;     /* gone from the schema: not found by name, though entities may have it */
} kith_component_entry;

/* What a name stands for, as component indexes or 0. */
typedef struct kith_name_entry {
    uint32_t component; /* the one that has or last had the name */
    uint32_t built;     /* the one that the static-data type of that name builds */
} kith_name_entry;

typedef struct kith_component_table {
    KITH_VECTOR(kith_component_entry) entries; /* by index; the first is unused */
    kith_dictionary names;
    KITH_VECTOR(kith_name_entry) meanings; /* name n is at n - 1 */
} kith_component_table;

const kith_component_table *kith_registry_components(const kith_registry *registry);

/* The name's meaning, made if it is new; NULL when memory runs out. The name must be interned. */
kith_name_entry *kith_table_name(const kith_allocator *allocator, kith_component_table *table,
                                 const char *name);

/* The name's meaning; zeroed if it has none. */
kith_name_entry kith_table_meaning(const kith_component_table *table, const char *name);

/* The component that has the name now, or 0. */
uint32_t kith_table_component(const kith_component_table *table, const char *name);

void kith_component_table_release(const kith_allocator *allocator, kith_component_table *table);

/* Sets the initializer's source, a field of `type`, and what follows from that. */
void kith_initializer_set_source(kith_initializer *initializer, const kith_type *type,
                                 const kith_type_field *source_or_null);

/* Interns the draft, its members and its mappings, which all have their padding zeroed. */
const kith_component_type *kith_store_component_type(kith_registry *registry,
                                                     kith_component_type *draft);

/* NULL for a null or unknown handle. */
static inline const kith_component_type *kith_component_type_of(const kith_component_table *table,
                                                                kith_component component) {
    return component.index < table->entries.count ? table->entries.items[component.index].type
                                                  : NULL;
}

/* As kith_component_find, and then by former names. */
const kith_component_type *kith_component_once_named(const kith_component_table *table,
                                                     const char *name);

/* The built-in Unsaved; null before the first load, or if the project or C has that name. */
kith_component kith_unsaved_component(const kith_registry *registry);

const kith_member *kith_member_named(const kith_component_type *type, const char *name);

/* Whether that stretch of its component holds all of the member. */
static inline bool kith_member_within(const kith_member *member, size_t offset, size_t size) {
    return offset <= member->offset && (size_t)member->offset + member->size <= offset + size;
}

/* Kept by the storage: data or a tag. */
static inline bool kith_is_stored_in_rows(const kith_component_type *type) {
    return type->info.kind <= KITH_COMPONENT_TAG;
}

static inline bool kith_is_sparse(const kith_component_type *type) {
    return type->info.storage == KITH_STORAGE_SPARSE && kith_is_stored_in_rows(type);
}

/* Leaves `from` as raw memory. */
static inline void kith_component_move(const kith_component_type *type, void *to, void *from) {
    if (type->move) {
        type->move(to, from, type->context);
    } else {
        memcpy(to, from, type->info.size);
    }
}

/* Whether a binding lets a static-data type of another name build it. */
static inline bool kith_has_other_builders(const kith_component_type *type) {
    const kith_component_static_data *defaults = type->mappings->defaults;
    return type->mapping_count > 1 ||
           (defaults && strcmp(defaults->type->name, type->info.name) != 0);
}

/* One component to build, and what from. */
typedef struct kith_part {
    const kith_component_type *type;
    const kith_mapping *mapping;
    const kith_component_static_data *data; /* NULL in C alone */
} kith_part;

/* With the schema's defaults. */
static inline kith_part kith_default_part(const kith_component_type *type) {
    return (kith_part){type, type->mappings, type->mappings->defaults};
}

/* What one ComponentStaticData builds: its component and, where that is not itself what its type
 * `provides`, an implied second one that starts from its own defaults and the entry's fields of
 * the same name and type. The count is 0 if the entry's type is not the table's, as with a
 * definition deleted before a schema edit. */
typedef struct kith_parts {
    kith_part items[2];
    size_t count;
} kith_parts;

/* Any thread. False when memory runs out, which only an implied part can cause. */
bool kith_parts_of(kith_registry *registry, const kith_component_table *table,
                   const kith_component_static_data *entry, kith_parts *out);

/* The same, but an implied part has only its defaults; needs no memory. */
kith_parts kith_parts_outline(const kith_component_table *table,
                              const kith_component_static_data *entry);

/* The definition's part for one component: KITH_OK, KITH_ERROR_ABSENT or KITH_ERROR_MEMORY. */
kith_status kith_part_find(kith_registry *registry, const kith_component_table *table,
                           const kith_entity_static_data *definition, kith_component component,
                           kith_part *out);

/* Writes the copied members and no other byte. Owned lists are still the static data's, and
 * `entity` fields still paths. Adapted members are left out. */
void kith_part_copy_fields(const kith_part *part, void *component);

/* Whether zeroed memory and kith_part_copy_fields make the whole component, paths aside. */
static inline bool kith_part_is_plain(const kith_part *part) {
    return !part->mapping->construct && !part->mapping->derives && !part->mapping->draws &&
           !part->type->owns_lists && !part->type->adapts;
}

#endif
