/* Spawning piece by piece: trees, hooks, owned lists and UIDs, and any spawn inside a loop. The
 * entities stay pending until the last piece is in place. */
#ifndef KITH_FACTORY_ASSEMBLE_H
#define KITH_FACTORY_ASSEMBLE_H

#include "factory/plan.h"

/* The plan's room is reserved. Writes every member's handle, and reports its failure. */
kith_status kith_assemble(kith_world *world, const kith_spawn_order *order, kith_entity *members);

#endif
