/* What a registry holds. */
#ifndef KITH_REGISTRY_REGISTRY_H
#define KITH_REGISTRY_REGISTRY_H

#include "base/assert.h"
#include "base/dictionary.h"
#include "registry/interner.h"
#include "registry/misses.h"
#include "registry/modes.h"
#include "registry/revision.h"
#include "registry/store.h"

#include <kith/record.h>

enum {
    KITH_STATIC_ID_BITS = 24
};

/* Something that a dropped child extended: as it was at the drop, and as it last was. */
typedef struct kith_base {
    const kith_entity_static_data *then, *now;
} kith_base;

/* What a dropped child's data is worked out from, in the types of the present schema. */
typedef struct kith_heritage {
    const kith_entity_static_data *dropped;
    const kith_base *bases;
    size_t base_count;
} kith_heritage;

/* What stands behind one StaticDataID, or one record's handle. */
typedef struct kith_static_slot {
    const kith_entity_static_data *stored; /* most recently, installed or not */
    const kith_entity_static_data *last;   /* outlives a deletion, for the instances left */
    const kith_heritage *heritage;         /* of a dropped child that had instances */
    const kith_entity_static_data *lent; /* of a kith_add_from source: with all it has since lost */
    const char *record_type;             /* interned; NULL for a definition or a child */
    const kith_entity_static_data *coming; /* of a marked record: its own, its heir's, or NULL */
    bool present;
    bool revised;       /* it has had several definitions, which are all among the `versions` */
    bool former_record; /* it is among the registry's */
    kith_static_id renamed_to; /* while it is not present: the id that its instances took */
    uint32_t mark;             /* scratch for preparing changes */
} kith_static_slot;

typedef struct kith_stored_schema {
    kith_schema schema;
    const void *fingerprint; /* interned: equal for equal schemas */
    kith_arena arena;        /* holds this struct and the types that were new with it */
    struct kith_stored_schema *older;
} kith_stored_schema;

struct kith_registry {
    kith_record_table record_fields; /* first, for <kith/record.h>; by id */
    kith_allocator allocator;
    kith_interner values;
    const char *empty; /* "", interned */

    kith_type primitives[KITH_KIND_LIMIT]; /* zeroed for the other kinds */
    kith_type identifier, unsaved;
    const kith_schema *schema;
    kith_stored_schema *schemas; /* every one ever adopted, newest first */

    kith_arena definitions; /* with their lists of components, and the names of ids and paths */
    /* Equal definitions have the same id, so an id's only one needs no filing. That keeps the
     * largest values of a load out of any table. */
    KITH_VECTOR(const kith_entity_static_data *) versions;
    kith_table version_index;
    kith_dictionary id_names;
    KITH_VECTOR(kith_static_slot) slots; /* id n is at n - 1 */
    kith_table record_ids;
    kith_sorted_ids roots, records;
    KITH_VECTOR(kith_static_id) former_records; /* all that have ever stood for other records */
    bool any_renamed, any_heritage;
    bool pending; /* changes are prepared, and neither committed nor released */
    uint32_t mark;
    kith_dictionary paths;
    kith_names mods;
    kith_mode_cache modes;
    kith_misses own_misses, *misses; /* the pointer lets a reader write them */

    struct kith_bindings *bindings; /* filled by binding/ */
};

static inline kith_static_slot *kith_static_slot_at(const kith_registry *registry,
                                                    kith_static_id id) {
    KITH_ASSERT(id.index > 0 && id.index <= registry->slots.count);
    return &registry->slots.items[id.index - 1];
}

/* On a zeroed registry that has its allocator. Release it whatever the result. */
bool kith_registry_init(kith_registry *registry);
void kith_registry_release(kith_registry *registry);

bool kith_types_init(kith_registry *registry);

#endif
