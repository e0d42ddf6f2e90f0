/* All of the graph on a tape, and back. The values of relations, the objects of links and the
 * subscriptions on nodes are the caller's to see to. */
#ifndef KITH_WORLD_GRAPH_REWIND_H
#define KITH_WORLD_GRAPH_REWIND_H

#include "base/tape.h"
#include "world/world.h"

void kith_graph_write_tape(const kith_world *world, kith_tape *tape);

/* Makes room, so that reading cannot fail. Reports its failure. */
kith_status kith_graph_reserve_for(kith_world *world, kith_tape tape);
void kith_graph_read_tape(kith_world *world, kith_tape tape);

#endif
