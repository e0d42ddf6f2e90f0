/* Which static data each id's instances follow after a reload: their own, or that of the definition
 * or child that `formerly` had their id. */
#ifndef KITH_PATCH_DIFF_RENAMES_H
#define KITH_PATCH_DIFF_RENAMES_H

#include "binding/install.h"

typedef enum kith_id_change {
    KITH_ID_UNCHANGED,
    KITH_ID_CHANGED, /* edited, added or renamed */
    KITH_ID_DELETED  /* by this reload, and with no successor */
} kith_id_change;

typedef struct kith_renames {
    const kith_registry *registry;
    uint8_t *changes_by_id; /* by id: dense, since it is asked once for every entity */
    const kith_entity_static_data **successors; /* by id; set only for KITH_ID_CHANGED */
    bool renames;                               /* some successor has another id */
} kith_renames;

/* Between prepare and commit. False when memory runs out. */
bool kith_renames_find(kith_renames *renames, const kith_installation *installation,
                       kith_arena *arena);

/* After the installation is committed: has the ids that the game kept follow their instances. */
void kith_renames_commit(const kith_renames *renames, kith_registry *registry);

/* NULL if the id will have no static data, whether it is deleted now or was before. */
const kith_entity_static_data *kith_successor_of(const kith_renames *renames, kith_static_id id);

#endif
