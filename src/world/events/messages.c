/* Topics, subscriptions and delivery. */
#include "world/events/messages.h"

#include "base/text/utf8.h"
#include "world/events/kept.h"
#include "world/graph/pairs.h"

#include <kith/relations.h>
#include <kith/tree.h>
#include <kith/uid.h>

/* A walk along a list of listeners, on the stack of the call that makes it. */
typedef struct kith_delivery {
    uint32_t next;
    const kith_message *message;
    struct kith_delivery *outer;
} kith_delivery;

static kith_topic_entry *topic_entry(const kith_world *world, kith_topic topic) {
    return &world->topics.items[kith_topic_number(topic) - 1];
}

static kith_topic topic_numbered(const kith_world *world, uint32_t number) {
    if (number > KITH_BUILT_IN_TOPICS) {
        return (kith_topic){number - (KITH_BUILT_IN_TOPICS - KITH_NAMED_TOPICS),
                            (uint32_t)(world->tag >> KITH_TAG_SHIFT)};
    }
    return (kith_topic){number > KITH_NAMED_TOPICS ? number | UINT32_C(1) << 31 : number, 0};
}

bool kith_topic_is_known(const kith_world *world, kith_topic topic) {
    const uint32_t number = kith_topic_number(topic);
    return number && number <= world->topics.count &&
           kith_topic_equal(topic, topic_numbered(world, number));
}

static uint32_t add_topic(kith_world *world, const char *name, size_t length, size_t payload_size) {
    const uint32_t number =
        name && KITH_RESERVE(&world->allocator, &world->topics, 1)
            ? kith_dictionary_add(&world->allocator, &world->topic_names, name, length)
            : 0;
    if (number > world->topics.count) {
        world->topics.items[world->topics.count++] =
            (kith_topic_entry){.payload_size = payload_size};
    }
    return number;
}

bool kith_messages_init(kith_world *world) {
    static const char *const names[KITH_BUILT_IN_TOPICS] = {
        "Spawned",           "Added",   "Removed",  "Despawning", "EntityIsNull",
        "DefinitionChanged", "Changed", "Removing", "Reparented", "SnapshotRestored"};
    world->listeners.item_size = sizeof(kith_listener);
    world->listener_serial = world->tag;
    for (size_t i = 0; i < KITH_COUNT(names); i++) {
        /* With its terminator in the key, a name stays free for the game. */
        if (!add_topic(world, names[i], strlen(names[i]) + (i >= KITH_NAMED_TOPICS), 0)) {
            return false;
        }
    }
    return true;
}

void kith_messages_release(kith_world *world) {
    kith_dictionary_release(&world->allocator, &world->topic_names);
    KITH_VECTOR_RELEASE(&world->allocator, &world->topics);
    kith_slab_release(&world->allocator, &world->listeners);
    kith_table_release(&world->allocator, &world->listener_index);
}

kith_topic kith_topic_register(kith_world *world, const char *name, size_t payload_size) {
    if (kith_check_unlocked(world, "register a topic") != KITH_OK) {
        return (kith_topic){0};
    }
    const char *problem = name ? kith_name_problem(name, strlen(name)) : "is NULL";
    if (problem) {
        kith_world_fail(world, KITH_ERROR_ARGUMENT, "a topic's name %s", problem);
        return (kith_topic){0};
    }
    const kith_topic topic =
        topic_numbered(world, add_topic(world, kith_store_text(world->registry, name), strlen(name),
                                        payload_size));
    if (!topic.index) {
        kith_world_no_memory(world);
    } else if (topic_entry(world, topic)->payload_size != payload_size) {
        kith_world_fail(world, KITH_ERROR_ARGUMENT,
                        "the topic '%s' has a payload of %zu bytes, not %zu", name,
                        topic_entry(world, topic)->payload_size, payload_size);
        return (kith_topic){0};
    }
    return topic;
}

static uint32_t *list_of(const kith_world *world, const kith_listener *member) {
    return member->node ? &kith_node_at(world, member->node)->first_listener
                        : &topic_entry(world, member->topic)->first_listener;
}

static void update_listening(kith_world *world) {
    world->listening = world->hook ? kith_topic_bit(KITH_TOPIC_SPAWNED) : 0;
    for (uint32_t index = 1; index <= KITH_BUILT_IN_TOPICS; index++) {
        const kith_topic topic = topic_numbered(world, index);
        world->listening |= topic_entry(world, topic)->listeners ? kith_topic_bit(topic) : 0;
    }
    if (kith_is_heard(world, KITH_TOPIC_CHANGED)) {
        world->listening |= kith_topic_bit(KITH_TOPIC_SPAWNED) | kith_topic_bit(KITH_TOPIC_ADDED);
    }
}

kith_status kith_world_set_hook(kith_world *world, kith_entity_hook hook_or_null, void *context) {
    const kith_status status = kith_check_unlocked(world, "set the world's hook");
    if (status == KITH_OK) {
        world->hook = hook_or_null;
        world->hook_context = context;
        update_listening(world);
    }
    return status;
}

static void count_listener(kith_world *world, kith_topic topic, bool added) {
    kith_topic_entry *entry = topic_entry(world, topic);
    entry->listeners = added ? entry->listeners + 1 : entry->listeners - 1;
    if (!topic.world && entry->listeners == added) {
        update_listening(world);
    }
}

static kith_status check_subscriber(kith_world *world, const kith_subscriber *subscriber) {
    const bool by_own_hook = world && subscriber && world->building.bits &&
                             kith_entity_equal(subscriber->entity, world->building);
    const kith_status status = by_own_hook ? KITH_OK : kith_check_unlocked(world, "subscribe");
    if (status != KITH_OK) {
        return status;
    }
    if (!subscriber || !subscriber->handler || !kith_topic_is_known(world, subscriber->topic)) {
        (void)kith_world_fail(world, KITH_ERROR_ARGUMENT,
                              "a subscriber needs a handler and a topic of this world");
        return KITH_ERROR_ARGUMENT;
    }
    if (subscriber->component.index >= world->components->entries.count) {
        return kith_world_fail(world, KITH_ERROR_UNKNOWN,
                               "the component is not of this world's registry");
    }
    if (subscriber->component.index &&
        (kith_topic_equal(subscriber->topic, KITH_TOPIC_ENTITY_IS_NULL) ||
         kith_topic_equal(subscriber->topic, KITH_TOPIC_SNAPSHOT_RESTORED) ||
         kith_topic_equal(subscriber->topic, KITH_TOPIC_DEFINITION_CHANGED))) {
        return kith_world_fail(
            world, KITH_ERROR_ARGUMENT,
            "'%s' is about no component, so its subscriber cannot name one",
            world->topic_names.keys.items[kith_topic_number(subscriber->topic) - 1].text);
    }
    return subscriber->entity.bits && !by_own_hook
               ? kith_check_alive(world, subscriber->entity, "subscribe")
               : KITH_OK;
}

void kith_listener_add(kith_world *world, const kith_listener *listener) {
    const uint32_t number = kith_slab_take(&world->listeners);
    *kith_listener_at(world, number) = *listener;
    kith_chain_append(&world->listeners, offsetof(kith_listener, chain), list_of(world, listener),
                      number);
    kith_table_insert(&world->listener_index, kith_hash_word(listener->serial), number);
    count_listener(world, listener->topic, true);
}

kith_subscription kith_subscribe(kith_world *world, const kith_subscriber *subscriber) {
    if (check_subscriber(world, subscriber) != KITH_OK) {
        return (kith_subscription){0};
    }
    if (world->copying) {
        return kith_kept_claim(world, subscriber);
    }
    const uint32_t node = subscriber->entity.bits ? kith_node_ensure(world, subscriber->entity) : 0;
    if (subscriber->entity.bits && !node) {
        return (kith_subscription){0};
    }
    if (!kith_listeners_reserve(world, 1)) {
        kith_world_no_memory(world);
        return (kith_subscription){0};
    }
    kith_listener_add(world, &(kith_listener){.serial = ++world->listener_serial,
                                              .handler = subscriber->handler,
                                              .context = subscriber->context,
                                              .topic = subscriber->topic,
                                              .component = subscriber->component,
                                              .node = node});
    return (kith_subscription){world->listener_serial};
}

static void end_listener(kith_world *world, uint32_t number) {
    kith_listener *ended = kith_listener_at(world, number);
    for (kith_delivery *delivery = world->delivery; delivery; delivery = delivery->outer) {
        delivery->next = delivery->next == number ? ended->chain.next : delivery->next;
    }
    kith_table_remove(&world->listener_index, kith_hash_word(ended->serial), number);
    count_listener(world, ended->topic, false);
    kith_chain_remove(&world->listeners, offsetof(kith_listener, chain), list_of(world, ended),
                      number);
    *ended = (kith_listener){0};
    kith_slab_give(&world->listeners, number);
}

void kith_listeners_drop(kith_world *world, uint32_t node) {
    while (kith_node_at(world, node)->first_listener) {
        end_listener(world, kith_node_at(world, node)->first_listener);
    }
}

kith_status kith_unsubscribe(kith_world *world, kith_subscription subscription) {
    if (!world || world->parallel) {
        return kith_check_unlocked(world, "unsubscribe");
    }
    if (subscription.bits && (subscription.bits ^ world->tag) >> KITH_TAG_SHIFT) {
        return kith_world_fail(world, KITH_ERROR_FOREIGN,
                               "the subscription belongs to another world");
    }
    if (!kith_kept_end(world, subscription)) {
        return KITH_OK;
    }
    kith_probe probe = kith_table_probe(&world->listener_index, kith_hash_word(subscription.bits));
    for (uint32_t number; (number = kith_table_next(&world->listener_index, &probe));) {
        if (kith_listener_at(world, number)->serial == subscription.bits) {
            end_listener(world, number);
            break;
        }
    }
    return KITH_OK;
}

void kith_listeners_undo(kith_world *world, uint64_t serial) {
    while (serial < world->listener_serial) {
        (void)kith_unsubscribe(world, (kith_subscription){++serial});
    }
}

static bool is_about(const kith_message *message, kith_topic topic) {
    return message->topic.index == topic.index;
}

static bool holds_subject(const kith_world *world, const kith_message *message) {
    if (message->object) {
        return kith_linked(world, message->entity, message->component, message->object);
    }
    return message->target.bits
               ? kith_related(world, message->entity, message->component, message->target)
               : kith_has(world, message->entity, message->component);
}

/* A handler's own change is told at once, and the older news must not follow it. */
static bool is_outdated(const kith_world *world, const kith_message *message) {
    const bool removed = is_about(message, KITH_TOPIC_REMOVED);
    if (removed || is_about(message, KITH_TOPIC_ADDED) || is_about(message, KITH_TOPIC_CHANGED) ||
        is_about(message, KITH_TOPIC_REMOVING)) {
        return !kith_alive(world, message->entity) || holds_subject(world, message) == removed;
    }
    if (is_about(message, KITH_TOPIC_REPARENTED)) {
        return !kith_alive(world, message->entity) ||
               !kith_entity_equal(kith_parent(world, message->entity), message->parent);
    }
    return is_about(message, KITH_TOPIC_SPAWNED) && !kith_alive(world, message->entity);
}

static bool concerns(const kith_world *world, const kith_message *message,
                     kith_component component) {
    const bool of_whole_entity = is_about(message, KITH_TOPIC_SPAWNED) ||
                                 is_about(message, KITH_TOPIC_DESPAWNING) ||
                                 is_about(message, KITH_TOPIC_REPARENTED);
    return of_whole_entity ? kith_has(world, message->entity, component)
                           : component.index == message->component.index;
}

/* Found anew for each handler, since the one before may have moved it. */
static const void *value_of(const kith_world *world, const kith_message *message) {
    if (!is_about(message, KITH_TOPIC_REMOVING) && !is_about(message, KITH_TOPIC_CHANGED)) {
        return NULL;
    }
    const uint32_t pair = kith_pair_to(world, message->entity, message->component,
                                       kith_node_of(world, message->target));
    return pair ? kith_pair_value(world, pair)
                : kith_storage_read(world, message->entity, message->component);
}

/* To those from `first` on that had subscribed when the message was sent. */
static void deliver(kith_world *world, uint32_t first, kith_message *message, uint64_t newest) {
    kith_delivery delivery = {first, message, world->delivery};
    world->delivery = &delivery;
    while (delivery.next && kith_listener_at(world, delivery.next)->serial <= newest) {
        const kith_listener *next = kith_listener_at(world, delivery.next);
        delivery.next = next->chain.next;
        if (next->topic.index == message->topic.index &&
            (!next->component.index || concerns(world, message, next->component)) &&
            !is_outdated(world, message)) {
            message->value = value_of(world, message);
            next->handler(world, message, next->context);
        }
    }
    world->delivery = delivery.outer;
}

/* A handler of Removing may remove the thing itself, and is not told of it again. */
static bool is_under_way(const kith_world *world, const kith_message *message) {
    for (const kith_delivery *delivery = world->delivery; delivery; delivery = delivery->outer) {
        const kith_message *outer = delivery->message;
        if (is_about(outer, message->topic) && kith_entity_equal(outer->entity, message->entity) &&
            kith_component_equal(outer->component, message->component) &&
            kith_entity_equal(outer->target, message->target) && outer->object == message->object) {
            return true;
        }
    }
    return false;
}

static void send_one(kith_world *world, kith_message *message) {
    const uint32_t node = kith_node_of(world, message->entity);
    if (!message->static_id.index) {
        message->static_id = kith_static_id_of(world, message->entity);
    }
    if (kith_uid_is_null(message->uid)) {
        message->uid = kith_uid_of(world, message->entity);
    }
    const uint64_t newest = world->listener_serial;
    deliver(world, node ? kith_node_at(world, node)->first_listener : 0, message, newest);
    deliver(world, topic_entry(world, message->topic)->first_listener, message, newest);
}

void kith_send(kith_world *world, kith_message message) {
    const bool spawned = is_about(&message, KITH_TOPIC_SPAWNED);
    if (is_about(&message, KITH_TOPIC_REMOVING) && is_under_way(world, &message)) {
        return;
    }
    kith_callback_enter(world);
    if (spawned && world->hook && kith_alive(world, message.entity)) {
        world->hook(world, message.entity, message.cause, world->hook_context);
    }
    send_one(world, &message);
    if (spawned) {
        kith_announce_all_changed(world, message.entity);
    } else if (is_about(&message, KITH_TOPIC_ADDED) && kith_is_heard(world, KITH_TOPIC_CHANGED)) {
        message.topic = KITH_TOPIC_CHANGED;
        send_one(world, &message);
    }
    kith_callback_leave(world);
}

void kith_announce_all_changed(kith_world *world, kith_entity entity) {
    if (!kith_is_heard(world, KITH_TOPIC_CHANGED)) {
        return;
    }
    /* Handlers may change the list, so each round takes the lowest that is left. */
    for (uint32_t done = 0; done != UINT32_MAX && kith_is_alive(world, entity);) {
        uint32_t lowest = UINT32_MAX;
        for (kith_component_cursor each = kith_components_begin(world, entity);
             kith_components_next(&each);) {
            const uint32_t index = each.component.index;
            lowest = index > done && index < lowest ? index : lowest;
        }
        const uint32_t node = kith_node_of(world, entity);
        for (uint32_t pair = node ? kith_node_at(world, node)->first_out : 0; pair;
             pair = kith_pair_next_group(world, pair)) {
            const uint32_t index = kith_pair_at(world, pair)->component.index;
            lowest = index > done && index < lowest ? index : lowest;
        }
        if ((done = lowest) != UINT32_MAX) {
            kith_announce(world, KITH_TOPIC_CHANGED, entity, (kith_component){done});
        }
    }
}
