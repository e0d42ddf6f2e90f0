/* Following many old ids to today's definitions, without a scan for each. */
#ifndef KITH_REGISTRY_FORMER_IDS_H
#define KITH_REGISTRY_FORMER_IDS_H

#include "base/table.h"

#include <kith/registry.h>

/* An id that leads to an entity: the first `prefix` bytes of its own, and then `rest`. */
typedef struct kith_former_id {
    const kith_entity_static_data *entity;
    size_t prefix; /* 0 for a whole id; for a child's name, its parent's id and the slash */
    const char *rest;
} kith_former_id;

/* Filled at the first id that is not today's, and good until the registry changes. Valid when
 * zeroed but for the allocator. */
typedef struct kith_former_ids {
    const kith_allocator *allocator;
    bool filled, failed; /* the latter when memory runs out */
    kith_table table;
    KITH_VECTOR(kith_former_id) list;
} kith_former_ids;

/* As kith_static_id_once_named. */
kith_static_id kith_former_ids_follow(kith_former_ids *index_or_null, const kith_registry *registry,
                                      const char *name);
void kith_former_ids_release(kith_former_ids *index);

#endif
