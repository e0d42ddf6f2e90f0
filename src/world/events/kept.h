/* The subscriptions on entities, as a snapshot keeps them. */
#ifndef KITH_WORLD_EVENTS_KEPT_H
#define KITH_WORLD_EVENTS_KEPT_H

#include "world/events/listener.h"
#include "world/events/messages.h"

typedef struct kith_kept_listener {
    kith_listener listener;
    kith_entity entity;
    bool ended;   /* by the game, since */
    bool claimed; /* by a copy hook, in a restore */
} kith_kept_listener;

/* Valid when zeroed. Those of one entity are neighbours, in their order. */
typedef struct kith_kept_listeners {
    KITH_VECTOR(kith_kept_listener) list;
    kith_table by_serial, by_entity; /* positions from 1; the latter has each entity's first */
    struct kith_kept_listeners *next;
} kith_kept_listeners;

/* While a snapshot copies or ends components, their hooks add no subscription. */
typedef struct kith_copying {
    const kith_kept_listeners *kept; /* in a restore */
    kith_kept_listener *restored;    /* its list, as the copy hooks leave it */
} kith_copying;

/* Makes room for the world's, and has it hear of those that the game ends. False without memory. */
bool kith_kept_reserve(kith_world *world, kith_kept_listeners *kept);
void kith_kept_fill(const kith_world *world, kith_kept_listeners *kept);
void kith_kept_release(kith_world *world, kith_kept_listeners *kept);

/* The game ends that subscription, which may have gone with its entity already. False if it must go
 * on: in a restore, a copy shares it with the value that it replaces, and only one of them ends. */
bool kith_kept_end(const kith_world *world, kith_subscription subscription);

/* What a hook gets for subscribing while the world is copying: in a restore, the subscription that
 * the original had, and otherwise one that has ended. */
kith_subscription kith_kept_claim(kith_world *world, const kith_subscriber *subscriber);

/* Restoring. Preparing reports its failure. Drop before the nodes go back, and restore after. */
kith_status kith_kept_prepare(kith_world *world, const kith_kept_listeners *kept,
                              kith_copying *copying);
void kith_listeners_drop_all(kith_world *world);
void kith_kept_restore(kith_world *world, const kith_copying *copying);
void kith_copying_release(kith_world *world, kith_copying *copying);

#endif
