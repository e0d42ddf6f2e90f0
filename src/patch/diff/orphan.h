/* Static data that instances still rely on after the project has dropped it. Each function gives
 * NULL when memory runs out. */
#ifndef KITH_PATCH_DIFF_ORPHAN_H
#define KITH_PATCH_DIFF_ORPHAN_H

#include "patch/diff/diff.h"

/* A deleted definition's last data in the new types and keys, so that its instances can still
 * be saved, and compared with it should it come back. */
const kith_entity_static_data *kith_orphan_migrate(kith_diffs *diffs,
                                                   const kith_entity_static_data *last);

/* The data, followed by the components of `earlier` whose types it lacks. */
const kith_entity_static_data *kith_with_leftovers(kith_diffs *diffs,
                                                   const kith_entity_static_data *data,
                                                   const kith_entity_static_data *earlier_or_null);

#endif
