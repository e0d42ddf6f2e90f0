/* Which static data each id's instances follow after a reload: their own, or that of the definition
 * or child that `formerly` had their id. */
#ifndef KITH_PATCH_DIFF_RENAMES_H
#define KITH_PATCH_DIFF_RENAMES_H

#include "binding/install.h"

typedef enum kith_id_change {
    KITH_ID_UNCHANGED,
    KITH_ID_CHANGED, /* edited, added or renamed */
    KITH_ID_DELETED  /* by this reload, and with no heir */
} kith_id_change;

typedef struct kith_succession {
    const kith_registry *registry;
    uint8_t *fates; /* by id: dense, since it is asked once for every entity */
    const kith_entity_static_data **heirs; /* by id; set only for KITH_ID_CHANGED */
    bool renames;                          /* some heir has another id */
} kith_succession;

/* Between prepare and commit. False when memory runs out. */
bool kith_succession_find(kith_succession *succession, const kith_installation *installation,
                          kith_arena *arena);

/* After the installation is committed: has the ids that the game kept follow their instances. */
void kith_succession_commit(const kith_succession *succession, kith_registry *registry);

/* NULL if the id will have no static data, whether it is deleted now or was before. */
const kith_entity_static_data *kith_heir_of(const kith_succession *succession, kith_static_id id);

#endif
