#include "world/events/kept.h"

static kith_kept_listeners **place_of(kith_world *world, const kith_kept_listeners *kept) {
    kith_kept_listeners **place = &world->kept_listeners;
    while (*place && *place != kept) {
        place = &(*place)->next;
    }
    return place;
}

static size_t beyond(size_t wanted, size_t count) {
    return wanted > count ? wanted - count : 0;
}

bool kith_kept_reserve(kith_world *world, kith_kept_listeners *kept) {
    const kith_allocator *allocator = &world->allocator;
    const size_t count = world->listeners.used;
    *place_of(world, kept) = kept;
    return KITH_RESERVE(allocator, &kept->list, beyond(count, kept->list.count)) &&
           kith_table_reserve(allocator, &kept->by_serial, beyond(count, kept->by_serial.count)) &&
           kith_table_reserve(allocator, &kept->by_entity, beyond(count, kept->by_entity.count));
}

static void keep_list(const kith_world *world, kith_kept_listeners *kept,
                      const kith_entity_node *node) {
    kith_table_insert(&kept->by_entity, kith_hash_word(node->entity.bits),
                      (uint32_t)kept->list.count + 1);
    for (uint32_t number = node->first_listener; number;) {
        const kith_listener *listener = kith_listener_at(world, number);
        kept->list.items[kept->list.count++] =
            (kith_kept_listener){.listener = *listener, .entity = node->entity};
        kith_table_insert(&kept->by_serial, kith_hash_word(listener->serial),
                          (uint32_t)kept->list.count);
        number = listener->chain.next;
    }
}

void kith_kept_fill(const kith_world *world, kith_kept_listeners *kept) {
    kept->list.count = 0;
    kith_table_clear(&kept->by_serial);
    kith_table_clear(&kept->by_entity);
    for (uint32_t number = 1; number <= world->listeners.count; number++) {
        const uint32_t node = kith_listener_at(world, number)->node;
        if (node && kith_node_at(world, node)->first_listener == number) {
            keep_list(world, kept, kith_node_at(world, node));
        }
    }
}

void kith_kept_release(kith_world *world, kith_kept_listeners *kept) {
    *place_of(world, kept) = kept->next;
    KITH_VECTOR_RELEASE(&world->allocator, &kept->list);
    kith_table_release(&world->allocator, &kept->by_serial);
    kith_table_release(&world->allocator, &kept->by_entity);
}

/* The count if it is not there. */
static size_t position_of(const kith_kept_listeners *kept, kith_subscription subscription) {
    kith_probe probe = kith_table_probe(&kept->by_serial, kith_hash_word(subscription.bits));
    for (uint32_t number; (number = kith_table_next(&kept->by_serial, &probe));) {
        if (kept->list.items[number - 1].listener.serial == subscription.bits) {
            return number - 1;
        }
    }
    return kept->list.count;
}

/* NULL unless a restore is under way that brings it back. */
static kith_kept_listener *coming_back(const kith_world *world, kith_subscription subscription) {
    const kith_copying *copying = world->copying;
    if (!copying || !copying->restored) {
        return NULL;
    }
    const size_t position = position_of(copying->kept, subscription);
    return position < copying->kept->list.count ? &copying->restored[position] : NULL;
}

bool kith_kept_end(const kith_world *world, kith_subscription subscription) {
    kith_kept_listener *coming = coming_back(world, subscription);
    if (coming && coming->claimed) {
        return false;
    }
    if (coming) {
        coming->ended = true;
    }
    for (kith_kept_listeners *kept = world->kept_listeners; kept; kept = kept->next) {
        const size_t position = position_of(kept, subscription);
        if (position < kept->list.count) {
            kept->list.items[position].ended = true;
        }
    }
    return true;
}

/* The position of the entity's first; the count if it has none. */
static size_t first_of(const kith_kept_listeners *kept, kith_entity entity) {
    kith_probe probe = kith_table_probe(&kept->by_entity, kith_hash_word(entity.bits));
    for (uint32_t number; (number = kith_table_next(&kept->by_entity, &probe));) {
        if (kith_entity_equal(kept->list.items[number - 1].entity, entity)) {
            return number - 1;
        }
    }
    return kept->list.count;
}

kith_subscription kith_kept_claim(kith_world *world, const kith_subscriber *subscriber) {
    const kith_copying *copying = world->copying;
    const size_t count = copying->kept ? copying->kept->list.count : 0;
    for (size_t i = count ? first_of(copying->kept, subscriber->entity) : 0;
         i < count && kith_entity_equal(copying->restored[i].entity, subscriber->entity); i++) {
        kith_kept_listener *kept = &copying->restored[i];
        if (!kept->claimed && kept->listener.handler == subscriber->handler &&
            kith_topic_equal(kept->listener.topic, subscriber->topic) &&
            kith_component_equal(kept->listener.component, subscriber->component)) {
            kept->claimed = true;
            kept->listener.context = subscriber->context;
            return (kith_subscription){kept->listener.serial};
        }
    }
    return (kith_subscription){++world->listener_serial};
}

kith_status kith_kept_prepare(kith_world *world, const kith_kept_listeners *kept,
                              kith_copying *copying) {
    const size_t bytes = kept->list.count * sizeof *kept->list.items;
    *copying = (kith_copying){kept, NULL};
    if (!bytes) {
        return KITH_OK;
    }
    if (!kith_listeners_reserve(world, kept->list.count) ||
        !(copying->restored = kith_allocate(&world->allocator, bytes))) {
        return kith_world_no_memory(world);
    }
    memcpy(copying->restored, kept->list.items, bytes);
    return KITH_OK;
}

void kith_listeners_drop_all(kith_world *world) {
    for (uint32_t number = 1; number <= world->listeners.count; number++) {
        if (kith_listener_at(world, number)->node) {
            kith_listeners_drop(world, kith_listener_at(world, number)->node);
        }
    }
}

void kith_kept_restore(kith_world *world, const kith_copying *copying) {
    const size_t count = copying->kept->list.count;
    for (size_t i = 0; i < count; i++) {
        kith_node_at(world, copying->restored[i].listener.node)->first_listener = 0;
    }
    for (size_t i = 0; i < count; i++) {
        if (!copying->restored[i].ended || copying->restored[i].claimed) {
            kith_listener_add(world, &copying->restored[i].listener);
        }
    }
}

void kith_copying_release(kith_world *world, kith_copying *copying) {
    kith_release(&world->allocator, copying->restored);
}
