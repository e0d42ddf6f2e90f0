/* The definitions and component types that a snapshot rests on. Both are interned, so whether a
 * reload has changed one is a comparison of pointers. */
#ifndef KITH_WORLD_SNAPSHOT_BASIS_H
#define KITH_WORLD_SNAPSHOT_BASIS_H

#include "base/tape.h"
#include "world/world.h"

void kith_basis_write_tape(const kith_world *world, kith_tape *tape);

/* Reports the first that has changed. */
kith_status kith_basis_check(kith_world *world, kith_tape tape);

#endif
