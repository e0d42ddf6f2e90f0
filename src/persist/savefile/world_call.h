/* One public call that saves or restores a world, and how its failures are reported. */
#ifndef KITH_PERSIST_SAVEFILE_WORLD_CALL_H
#define KITH_PERSIST_SAVEFILE_WORLD_CALL_H

#include "persist/codec/losses.h"
#include "world/world.h"

typedef struct kith_world_call {
    kith_persist_call persist;
    kith_world *world;
    bool world_failed; /* the failure is the world's error already */
} kith_world_call;

/* Refuses a NULL world, one that may not be used now, and then the call itself if `null_argument`
 * names one. End it whatever the result. */
kith_status kith_world_call_begin(kith_world_call *call, kith_world *world, const char *path,
                                  const char *action, const char *null_argument);

/* Passes on the status of a call into the world, and reports the world's error if it failed. */
kith_status kith_world_call_check(kith_world_call *call, kith_status status);

/* Makes a failure the world's error, then as kith_persist_call_end. */
kith_status kith_world_call_end(kith_world_call *call, kith_status status,
                                kith_diagnostics **problems);

/* The warning for a reference, or a parent if no component is being worked on. */
void kith_record_lost_reference(kith_losses *losses);

#endif
