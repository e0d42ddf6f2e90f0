/* The static data of a definition in a set of its modes. A set has bit n for modes[n]. */
#ifndef KITH_REGISTRY_MODES_H
#define KITH_REGISTRY_MODES_H

#include "base/os/thread.h"
#include "base/table.h"
#include "base/text/text.h"

#include <kith/registry.h>

/* The sets that have been asked for so far. */
typedef struct kith_mode_cache {
    kith_mutex mutex;
    kith_table table;
    KITH_VECTOR(const kith_entity_static_data *) list;
} kith_mode_cache;

static inline const kith_entity_static_data *kith_plain_data(const kith_entity_static_data *data) {
    return data->plain ? data->plain : data;
}

/* `mode` is one of the definition's. */
static inline uint64_t kith_mode_bit(const kith_entity_static_data *definition,
                                     const kith_mode_static_data *mode) {
    return UINT64_C(1) << (mode - definition->modes);
}

/* The set with that mode, and without the others of its group. */
uint64_t kith_modes_with(const kith_entity_static_data *definition, uint64_t set,
                         const kith_mode_static_data *mode);

/* The modes of `to` that have, or formerly had, the names of those of `from` in the set. Of two
 * that are now in one group, the later stays. */
uint64_t kith_modes_carried(const kith_entity_static_data *from, uint64_t set,
                            const kith_entity_static_data *to);

/* The definition, installed or not, with exactly these modes active: all but `components`,
 * `active_modes` and `plain` is the same. It is interned, and worked out when first asked for;
 * later it costs a lock and a lookup. Any thread. KITH_ERROR_MEMORY, KITH_ERROR_LIMIT past
 * KITH_MAX_COMPONENTS, or KITH_ERROR_DATA if the set breaks `requires` or `conflicts`; the last
 * two add their reason to the text. */
kith_status kith_static_data_in_modes(kith_registry *registry,
                                      const kith_entity_static_data *definition, uint64_t set,
                                      const kith_entity_static_data **out,
                                      kith_text *reason_or_null);

#endif
