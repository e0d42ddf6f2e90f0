/* Broadcasters, and the game's own messages. */
#include "world/events/messages.h"
#include "world/graph/pairs.h"

enum {
    PAYLOAD_ON_STACK = 256
};

bool kith_is_broadcaster(const kith_world *world, kith_entity entity, kith_component component) {
    return kith_is_alive(world, entity) && kith_storage_read(world, entity, component) &&
           kith_type_at_index(world, component.index)->broadcaster !=
               kith_note_of(world, entity, component).flipped;
}

static kith_status set_broadcaster(kith_world *world, kith_entity entity, kith_component component,
                                   bool registered) {
    const kith_component_type *type = NULL;
    kith_status status = kith_check_changeable(world, entity, "change a broadcaster");
    status =
        status == KITH_OK ? kith_check_kind(world, component, KITH_COMPONENT_DATA, &type) : status;
    if (status != KITH_OK) {
        return status;
    }
    if (!kith_has(world, entity, component)) {
        return kith_report_absent(world, entity, type);
    }
    kith_pair_note note = kith_note_of(world, entity, component);
    note.flipped = registered != type->broadcaster;
    return kith_note_set(world, entity, component, note);
}

kith_status kith_register_broadcaster(kith_world *world, kith_entity entity,
                                      kith_component component) {
    return set_broadcaster(world, entity, component, true);
}

kith_status kith_unregister_broadcaster(kith_world *world, kith_entity entity,
                                        kith_component component) {
    return set_broadcaster(world, entity, component, false);
}

static kith_status check_payload(kith_world *world, kith_topic topic, const void *payload,
                                 size_t size) {
    if (!topic.world || !kith_topic_is_known(world, topic)) {
        return kith_world_fail(world, KITH_ERROR_ARGUMENT,
                               "only a topic that the game has registered in this world can be "
                               "broadcast");
    }
    const size_t expected = world->topics.items[kith_topic_number(topic) - 1].payload_size;
    if (size != expected || (size && !payload)) {
        return kith_world_fail(world, KITH_ERROR_ARGUMENT,
                               "the topic '%s' has a payload of %zu bytes, not %zu",
                               world->topic_names.keys.items[kith_topic_number(topic) - 1].text,
                               expected, payload ? size : 0);
    }
    return KITH_OK;
}

static kith_status check_sender(kith_world *world, kith_entity entity, kith_component component) {
    if (!entity.bits && !component.index) {
        return KITH_OK;
    }
    kith_status status = kith_check_alive(world, entity, "broadcast");
    if (status != KITH_OK || !component.index || kith_is_broadcaster(world, entity, component)) {
        return status;
    }
    const kith_component_type *type = NULL;
    status = kith_check_kind(world, component, KITH_COMPONENT_DATA, &type);
    return status != KITH_OK
               ? status
               : kith_world_fail(world, KITH_ERROR_ABSENT,
                                 "'%s' of %s is not a registered broadcaster", type->info.name,
                                 kith_entity_label(world, entity).text);
}

/* The game's payload may lie in a component, which a handler can move or free. */
static kith_status send_copy(kith_world *world, kith_message message) {
    _Alignas(KITH_MAX_ALIGN) char on_stack[PAYLOAD_ON_STACK];
    const size_t size = message.payload_size;
    char *copy = size <= sizeof on_stack
                     ? on_stack
                     : kith_allocate_aligned(&world->allocator, size, KITH_MAX_ALIGN);
    if (!copy) {
        return kith_world_no_memory(world);
    }
    if (size) {
        message.payload = memcpy(copy, message.payload, size);
    }
    kith_send(world, message);
    if (copy != on_stack) {
        kith_release(&world->allocator, copy);
    }
    return KITH_OK;
}

kith_status kith_broadcast(kith_world *world, kith_topic topic, kith_entity entity,
                           kith_component component, const void *payload, size_t payload_size) {
    kith_status status = kith_check_unlocked(world, "broadcast");
    status = status == KITH_OK ? check_payload(world, topic, payload, payload_size) : status;
    status = status == KITH_OK ? check_sender(world, entity, component) : status;
    if (status == KITH_OK && world->topics.items[kith_topic_number(topic) - 1].listeners) {
        status = send_copy(world, (kith_message){.topic = topic,
                                                 .entity = entity,
                                                 .component = component,
                                                 .payload = payload,
                                                 .payload_size = payload_size});
    }
    return status;
}
