/* Finding today's static data for a definition in the modes that a save had it in. */
#ifndef KITH_PERSIST_RESTORE_MODES_H
#define KITH_PERSIST_RESTORE_MODES_H

#include "persist/restore/match.h"

/* For each entity, since it counts the modes that are lost. `today` is what the saved one's id
 * leads to. */
const kith_entity_static_data *kith_restore_modes(kith_restorer *restorer,
                                                  const kith_saved_definition *saved,
                                                  const kith_entity_static_data *today);

#endif
