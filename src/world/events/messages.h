/* Sending messages. Handlers may change anything, so keep only handles across these calls. */
#ifndef KITH_WORLD_EVENTS_MESSAGES_H
#define KITH_WORLD_EVENTS_MESSAGES_H

#include "world/graph/node.h"

#include <kith/messages.h>

/* A world lists the built-in topics first. The indexes of the game's own follow the named ones, so
 * those without a name have the top bit set instead. */
enum {
    KITH_NAMED_TOPICS = 6,
    KITH_BUILT_IN_TOPICS = 10
};

bool kith_messages_init(kith_world *world);
void kith_messages_release(kith_world *world);

/* Whether it is a built-in topic or one of this world. */
bool kith_topic_is_known(const kith_world *world, kith_topic topic);

/* Where the world lists it, from 1. */
static inline uint32_t kith_topic_number(kith_topic topic) {
    return topic.world ? topic.index + (KITH_BUILT_IN_TOPICS - KITH_NAMED_TOPICS)
                       : topic.index & INT32_MAX;
}

/* Of a built-in topic. */
static inline uint32_t kith_topic_bit(kith_topic topic) {
    return UINT32_C(1) << kith_topic_number(topic);
}

static inline bool kith_is_heard(const kith_world *world, kith_topic topic) {
    return (world->listening & kith_topic_bit(topic)) != 0;
}

/* Fills in the StaticDataID and the UID of the message's entity, where it still has them, and the
 * value. What tells of a live entity reaches no one once it is outdated, as by the entity's death.
 * Spawned runs the world's hook first, and both it and Added are followed by Changed; they count as
 * heard for those too. */
void kith_send(kith_world *world, kith_message message);

/* A built-in topic about an entity. */
static inline void kith_announce(kith_world *world, kith_topic topic, kith_entity entity,
                                 kith_component component) {
    if (KITH_UNLIKELY(kith_is_heard(world, topic))) {
        kith_send(world, (kith_message){.topic = topic, .entity = entity, .component = component});
    }
}

static inline void kith_announce_spawned(kith_world *world, kith_entity entity, kith_cause cause) {
    if (KITH_UNLIKELY(kith_is_heard(world, KITH_TOPIC_SPAWNED))) {
        kith_send(world,
                  (kith_message){.topic = KITH_TOPIC_SPAWNED, .entity = entity, .cause = cause});
    }
}

/* Changed, for each component of an entity, if it is alive. */
void kith_announce_all_changed(kith_world *world, kith_entity entity);

/* For a change that failed: ends what its hooks have subscribed since the world's `listener_serial`
 * was that. Cancelling a pending entity does so by itself. */
void kith_listeners_undo(kith_world *world, uint64_t serial);

/* Ends the subscriptions on a node. */
void kith_listeners_drop(kith_world *world, uint32_t node);

#endif
