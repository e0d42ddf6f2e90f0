/* Sending messages. Handlers may change anything, so keep only handles across these calls. */
#ifndef KITH_WORLD_EVENTS_MESSAGES_H
#define KITH_WORLD_EVENTS_MESSAGES_H

#include "world/graph/node.h"

#include <kith/messages.h>

enum {
    KITH_BUILT_IN_TOPICS = 6
};

bool kith_messages_init(kith_world *world);
void kith_messages_release(kith_world *world);

/* Whether it is a built-in topic or one of this world. */
bool kith_topic_is_known(const kith_world *world, kith_topic topic);

/* Of a built-in topic. */
static inline uint32_t kith_topic_bit(kith_topic topic) {
    return UINT32_C(1) << topic.index;
}

static inline bool kith_is_heard(const kith_world *world, kith_topic topic) {
    return (world->listening & kith_topic_bit(topic)) != 0;
}

/* Fills in the StaticDataID and the UID of the message's entity, where it still has them. Spawned,
 * Added and Removed reach no one once they are outdated, as by the entity's death. */
void kith_send(kith_world *world, kith_message message);

/* A built-in topic about an entity. */
static inline void kith_announce(kith_world *world, kith_topic topic, kith_entity entity,
                                 kith_component component) {
    if (KITH_UNLIKELY(kith_is_heard(world, topic))) {
        kith_send(world, (kith_message){.topic = topic, .entity = entity, .component = component});
    }
}

/* Ends the subscriptions on a node. */
void kith_listeners_drop(kith_world *world, uint32_t node);

#endif
