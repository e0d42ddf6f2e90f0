/* Records within the registry. A record is stored as a definition is, so that one resolver and one
 * revision serve both: its id comes from kith_store_record_id, and its only component is its
 * fields, whose type is the record type's `row`. A kith_record has the index of that id. */
#ifndef KITH_REGISTRY_RECORDS_H
#define KITH_REGISTRY_RECORDS_H

#include "registry/revision.h"

#include <kith/record.h>

static inline kith_record kith_record_of(kith_static_id id) {
    return (kith_record){id.index};
}

static inline kith_static_id kith_id_of_record(kith_record record) {
    return (kith_static_id){record.index};
}

/* The record that has this id, else the one that formerly had it; NULL if none. While changes
 * are prepared, it answers as they will leave things. Takes constant time. */
const kith_entity_static_data *kith_record_once_named(const kith_registry *registry,
                                                      const char *record_type, const char *name);

/* The records' share of kith_changes_prepare and kith_changes_commit. */
bool kith_records_prepare(kith_registry *registry, kith_changes *changes);
void kith_records_commit(kith_registry *registry, const kith_changes *changes);

#endif
