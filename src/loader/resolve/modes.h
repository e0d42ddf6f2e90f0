/* Finishing an entity's modes: each is applied to the entity alone, and checked as it was. */
#ifndef KITH_LOADER_RESOLVE_MODES_H
#define KITH_LOADER_RESOLVE_MODES_H

#include "loader/resolve/finishing.h"

/* Gives the draft its modes, in scratch memory. */
void kith_finish_modes(kith_finishing *finishing, kith_entity_static_data *draft);

#endif
