/* Snapshots: a world put back exactly as it was, for rollback networking, undo and replays.
 *
 * Restoring brings back every handle and value, the order of rows and pairs, modes, the free slots
 * and the generators of UIDs and ranges. The same calls then give the same handles and bytes, so a
 * handle from the abandoned future may be issued again: keep handles in components, or forget those
 * made since the snapshot. Only a new subscription's handle differs. A snapshot lives in memory and
 * fits one world; see <kith/save.h> for files.
 *
 * Each call costs as much as the world has bytes. Taking and restoring give KITH_ERROR_BUSY inside
 * loops, hooks and handlers. Errors go to the world, and threading is as in <kith/world.h>. */
#ifndef KITH_SNAPSHOT_H
#define KITH_SNAPSHOT_H

#include <kith/world.h>

typedef struct kith_snapshot kith_snapshot;

/* Copies components through their hooks, and retains the objects of links. KITH_ERROR_ARGUMENT if
 * some entity has a component with a destructor or a move hook, but no copy hook.
 *
 * A derived field without a release keeps its bytes. One with a release cannot be shared: taking
 * and restoring make it again, from the static data that made it, or from the present value of the
 * member that is its source. What the game wrote in or behind such a field is lost, so keep what
 * changes in play in a member that the copy hook copies. */
KITH_API kith_snapshot *kith_snapshot_take(kith_world *world);

/* Takes it anew, of the same world. Unless the world has outgrown it, this needs no memory beyond
 * that of copy hooks and owned lists. On failure it holds what it held. */
KITH_API kith_status kith_snapshot_refill(kith_world *world, kith_snapshot *snapshot);

/* Any number of times. Queries, factories, spawners and world-wide subscriptions stay valid, and
 * pointers to components do not. Subscriptions on entities come back, unless the game has ended
 * them. Everything counts as changed, and the one message is KITH_TOPIC_SNAPSHOT_RESTORED.
 *
 * Copy hooks run before the world changes, so their entity may not be alive. One that subscribes
 * its entity takes over the subscription that the original had with that topic and handler.
 *
 * KITH_ERROR_FOREIGN for another world's snapshot. KITH_ERROR_DATA once a reload or a binding has
 * changed a definition that it holds, or a component type that its world had stored. */
KITH_API kith_status kith_snapshot_restore(kith_world *world, const kith_snapshot *snapshot);

/* Before or after its world, whose end empties it. Refused from inside a hook. */
KITH_API void kith_snapshot_destroy(kith_snapshot *snapshot);

/* The memory that it holds, without what its components own. */
KITH_API size_t kith_snapshot_bytes(const kith_snapshot *snapshot);

#endif
