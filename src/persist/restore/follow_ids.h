/* Following a save's ids to today's definitions. */
#ifndef KITH_PERSIST_RESTORE_FOLLOW_IDS_H
#define KITH_PERSIST_RESTORE_FOLLOW_IDS_H

#include "persist/restore/restorer.h"

/* What has become of the children of a saved definition. */
typedef struct kith_children_match {
    const kith_entity_static_data **today; /* for each; NULL if it is gone */
    kith_static_id *moved;                 /* those that have another parent today */
    size_t moved_count;
    bool some_gone;
} kith_children_match;

/* Fills `children` and `heirs`, before any id is followed. */
void kith_match_children(kith_restorer *restorer);

/* Each follows renames, and gives null if the definition is gone. */
kith_static_id kith_follow_id(kith_restorer *restorer, const char *name);
const kith_entity_static_data *kith_match_id(kith_restorer *restorer, kith_file_string *id);
const kith_entity_static_data *kith_follow_beneath(kith_restorer *restorer, const char *id,
                                                   const char *path);

/* The same for where a path leads from an id. The caller sees whether `scratch` has failed. */
kith_static_id kith_follow_target(kith_restorer *restorer, kith_text *scratch, const char *holder,
                                  const char *path);

bool kith_is_defined_child(const kith_entity_static_data *child_or_null,
                           const kith_entity_static_data *parent_or_null);

#endif
