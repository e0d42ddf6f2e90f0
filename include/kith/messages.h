/* The message broker. A message reaches its subscribers before the call that sent it returns:
 * first those on its entity, then the world-wide ones, each in the order they subscribed. Handlers
 * may change the world, subscribe and unsubscribe; a new subscriber hears only later messages.
 *
 * Spawned, Added, Changed, Removing, Removed and Reparented are true whenever they are heard: once
 * a handler has despawned the entity or undone the change, the remaining subscribers hear only of
 * that. The game's own topics reach every subscriber, so their entity may be dead by then.
 *
 * A despawn goes in this order:
 *  1. KITH_TOPIC_DESPAWNING, with everything still readable;
 *  2. the entity's components are unregistered as broadcasters;
 *  3. the entity turns null: not alive, no components, destructors run;
 *  4. KITH_TOPIC_ENTITY_IS_NULL, while kith_uid_find, kith_sources, kith_targets,
 *     kith_linked_objects and kith_children still answer for its handle;
 *  5. its UID, relations and links go, with each source of a `despawn_with_target` pair; each child
 *     despawns (kith_parent is null for it by then); and its subscriptions and slot go. Those
 *     sources and children despawn in this same way.
 *
 * A message costs as much as its entity has subscriptions, of any topic, and its topic has
 * world-wide ones, for any component. So to hear one entity, subscribe on it.
 *
 * Errors and threading are as in <kith/world.h>. */
#ifndef KITH_MESSAGES_H
#define KITH_MESSAGES_H

#include <kith/world.h>

/* A topic of one world, which other worlds refuse, or a built-in one. Zero is null. */
typedef struct kith_topic {
    uint32_t index;
    uint32_t world;
} kith_topic;

static inline bool kith_topic_is_null(kith_topic topic) {
    return topic.index == 0;
}

static inline bool kith_topic_equal(kith_topic left, kith_topic right) {
    return left.index == right.index && left.world == right.world;
}

#ifdef __cplusplus
#define KITH_BUILT_IN_TOPIC(index) (kith_topic{index, 0})
#else
#define KITH_BUILT_IN_TOPIC(index) ((kith_topic){index, 0})
#endif

/* An entity is complete; a whole tree is alive before the first of its messages. */
#define KITH_TOPIC_SPAWNED KITH_BUILT_IN_TOPIC(1)
/* A live entity has gained or lost a component, a relation's pair or a link's. Not sent for what
 * it spawns or despawns with. */
#define KITH_TOPIC_ADDED KITH_BUILT_IN_TOPIC(2)
#define KITH_TOPIC_REMOVED KITH_BUILT_IN_TOPIC(3)
#define KITH_TOPIC_DESPAWNING KITH_BUILT_IN_TOPIC(4)
#define KITH_TOPIC_ENTITY_IS_NULL KITH_BUILT_IN_TOPIC(5)
/* A reload changed, added or deleted the definition `static_id`. Has no entity. */
#define KITH_TOPIC_DEFINITION_CHANGED KITH_BUILT_IN_TOPIC(6)
/* A component came to exist or was set, marked, enabled or patched: what a query's `changed` term
 * sees. Where Spawned or Added is sent too, this follows it. It is not sent for an entity that
 * comes into sight because a reload or a call of <kith/instance.h> drops a disabled child above it.
 */
#define KITH_TOPIC_CHANGED KITH_BUILT_IN_TOPIC(0x80000007U)
/* What Removed will tell of is about to go, and is still there. For data or a tag, rows wait to
 * move as in a loop. If a handler changes the entity, memory may yet run out or a rule forbid it,
 * which leaves it in place; what a handler puts in its place goes without this message. So free
 * resources in a destructor. When a reload or a call of <kith/instance.h> sends it, its handlers
 * may only read the world. */
#define KITH_TOPIC_REMOVING KITH_BUILT_IN_TOPIC(0x80000008U)
/* kith_reparent has given the entity another parent, or none. */
#define KITH_TOPIC_REPARENTED KITH_BUILT_IN_TOPIC(0x80000009U)
/* A snapshot has put the world back. Has no entity. */
#define KITH_TOPIC_SNAPSHOT_RESTORED KITH_BUILT_IN_TOPIC(0x8000000AU)

/* Why an entity came to exist. */
typedef enum kith_cause {
    KITH_CAUSE_NONE,
    KITH_CAUSE_SPAWN,   /* kith_spawn */
    KITH_CAUSE_FACTORY, /* a factory or a spawner; also a child that becoming or a mode brings */
    KITH_CAUSE_RESTORE, /* from a save */
    KITH_CAUSE_RELOAD,  /* a child that its parent's definition gained */
    KITH_CAUSE_CLONE
} kith_cause;

/* Valid during the handler. What does not apply is zero. */
typedef struct kith_message {
    kith_topic topic;
    kith_entity entity;
    kith_component component;
    kith_static_id static_id; /* the entity's */
    kith_uid uid;             /* the entity's */
    kith_entity target;       /* of a relation's pair; of a despawn, the one that took it along */
    void *object;             /* of a link added or removed; if removed, already released */
    const void *payload;
    size_t payload_size;
    kith_cause cause; /* of Spawned */
    /* Of Removing, and of Changed for data: the value, which lasts like a component pointer. */
    const void *value;
    /* Of Reparented: the parent after and before. Of Despawning and EntityIsNull: `former_parent`
     * is the parent that took the entity along. */
    kith_entity parent, former_parent;
} kith_message;

/* The payload as `const Type *`; NULL if its size is another. */
#define KITH_PAYLOAD(message, Type)                                                                \
    ((message)->payload_size == sizeof(Type) ? (Type const *)(message)->payload : NULL)

typedef void (*kith_handler)(kith_world *world, const kith_message *message, void *context);

/* Sees every entity that comes to exist, whatever the cause: after the hook of its factory or
 * restore, and before Spawned. It may change the world. A world has one; NULL takes it away. */
typedef void (*kith_entity_hook)(kith_world *world, kith_entity entity, kith_cause cause,
                                 void *context);
KITH_API kith_status kith_world_set_hook(kith_world *world, kith_entity_hook hook_or_null,
                                         void *context);

/* The topic of that name, made on first use. KITH_ERROR_ARGUMENT if it has another payload size.
 * Of the built-in ones, only these have a name: Spawned, Added, Removed, Despawning, EntityIsNull
 * and DefinitionChanged. */
KITH_API kith_topic kith_topic_register(kith_world *world, const char *name, size_t payload_size);

/* Zero is null. */
typedef struct kith_subscription {
    uint64_t bits;
} kith_subscription;

static inline bool kith_subscription_is_null(kith_subscription subscription) {
    return subscription.bits == 0;
}

typedef struct kith_subscriber {
    kith_topic topic;
    kith_handler handler;
    void *context;
    kith_entity entity; /* only from this entity, and until it despawns; null: world-wide */
    /* Null: any. Otherwise only messages from or about this component, and for Spawned,
     * Despawning and Reparented only entities that have it. EntityIsNull, DefinitionChanged and
     * SnapshotRestored take none. */
    kith_component component;
} kith_subscriber;

/* A constructor or a copy hook may call this too, for its own entity. If the change then fails, the
 * subscription ends. */
KITH_API kith_subscription kith_subscribe(kith_world *world, const kith_subscriber *subscriber);

/* Takes effect at once. A subscription that has already ended is no error. Costs as much as the
 * world has snapshots. */
KITH_API kith_status kith_unsubscribe(kith_world *world, kith_subscription subscription);

/* Lets one entity's data or tag component broadcast, until it is unregistered or removed.
 * KITH_ERROR_ABSENT if the entity lacks it. Doing either twice is no error. */
KITH_API kith_status kith_register_broadcaster(kith_world *world, kith_entity entity,
                                               kith_component component);
KITH_API kith_status kith_unregister_broadcaster(kith_world *world, kith_entity entity,
                                                 kith_component component);
KITH_API bool kith_is_broadcaster(const kith_world *world, kith_entity entity,
                                  kith_component component);

/* Sends a message from a registered broadcaster; with a null component, from the entity itself;
 * with both null, from the world. KITH_ERROR_ABSENT if the component is no broadcaster;
 * KITH_ERROR_ARGUMENT for a built-in topic or a payload of the wrong size. Handlers get a copy of
 * the payload's bytes, so it may lie in a component; one above 256 bytes needs memory. */
KITH_API kith_status kith_broadcast(kith_world *world, kith_topic topic, kith_entity entity,
                                    kith_component component, const void *payload,
                                    size_t payload_size);

#endif
