/* Keeping the last static data of deleted definitions in step with the schema. */
#ifndef KITH_PATCH_DIFF_ORPHAN_H
#define KITH_PATCH_DIFF_ORPHAN_H

#include "patch/diff/diff.h"

/* A deleted definition's last data in the types of the new schema, so that its instances can still
 * be saved, and compared with it should it come back. NULL when memory runs out. */
const kith_entity_static_data *kith_orphan_migrate(kith_diffs *diffs,
                                                   const kith_entity_static_data *last);

#endif
