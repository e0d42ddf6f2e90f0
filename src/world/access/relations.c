/* Reading relations and links. */
#include "world/graph/pairs.h"

#include <kith/relations.h>

bool kith_related(const kith_world *world, kith_entity source, kith_component relation,
                  kith_entity target) {
    return kith_pair_to(world, source, relation, kith_node_of(world, target)) != 0;
}

void *kith_relation_data(kith_world *world, kith_entity source, kith_component relation,
                         kith_entity target) {
    const uint32_t number = kith_pair_to(world, source, relation, kith_node_of(world, target));
    return number ? kith_pair_value(world, number) : NULL;
}

void *kith_relation_data_sized(kith_world *world, kith_entity source, kith_component relation,
                               kith_entity target, size_t size) {
    return kith_check_sized(world, relation, size) == KITH_OK
               ? kith_relation_data(world, source, relation, target)
               : NULL;
}

kith_entity kith_target(const kith_world *world, kith_entity source, kith_component relation) {
    const uint32_t number = kith_pair_first(world, kith_node_of(world, source), relation);
    return number ? kith_node_at(world, kith_pair_at(world, number)->target)->entity
                  : (kith_entity){0};
}

static kith_entity source_of(const kith_world *world, uint32_t pair_or_0) {
    return pair_or_0 ? kith_node_at(world, kith_pair_at(world, pair_or_0)->source)->entity
                     : (kith_entity){0};
}

static kith_entity first_source(const kith_world *world, kith_component component, uint32_t node) {
    return source_of(world, kith_pair_first_to(world, node, component));
}

kith_entity kith_source(const kith_world *world, kith_component relation, kith_entity target) {
    return first_source(world, relation, kith_node_of(world, target));
}

/* `out` takes entities for a relation, and objects for a link. */
static size_t list_targets(const kith_world *world, kith_entity source, kith_component component,
                           kith_component_kind kind, void *out, size_t capacity) {
    size_t count = 0;
    uint32_t number = kith_pair_first(world, kith_node_of(world, source), component);
    if (number && kith_type_at_index(world, component.index)->info.kind != kind) {
        return 0;
    }
    for (; number; number = kith_pair_next(world, number)) {
        const kith_pair *pair = kith_pair_at(world, number);
        if (count++ >= capacity || !out) {
            continue;
        }
        const kith_entity_node *target = kith_node_at(world, pair->target);
        if (kind == KITH_COMPONENT_RELATION) {
            ((kith_entity *)out)[count - 1] = target->entity;
        } else {
            ((void **)out)[count - 1] = target->label.object;
        }
    }
    return count;
}

static size_t list_sources(const kith_world *world, kith_component component, uint32_t target,
                           kith_entity *out, size_t capacity) {
    size_t count = 0;
    for (uint32_t number = kith_pair_first_to(world, target, component); number;
         number = kith_pair_next_to(world, number)) {
        if (count++ < capacity && out) {
            out[count - 1] = source_of(world, number);
        }
    }
    return count;
}

size_t kith_targets(const kith_world *world, kith_entity source, kith_component relation,
                    kith_entity *out, size_t capacity) {
    return list_targets(world, source, relation, KITH_COMPONENT_RELATION, out, capacity);
}

size_t kith_sources(const kith_world *world, kith_component relation, kith_entity target,
                    kith_entity *out, size_t capacity) {
    return list_sources(world, relation, kith_node_of(world, target), out, capacity);
}

bool kith_linked(const kith_world *world, kith_entity entity, kith_component link,
                 const void *object) {
    return world && kith_pair_to(world, entity, link, kith_object_find(world, object)) != 0;
}

void *kith_linked_object(const kith_world *world, kith_entity entity, kith_component link) {
    const uint32_t number = kith_pair_first(world, kith_node_of(world, entity), link);
    const kith_entity_node *target =
        number ? kith_node_at(world, kith_pair_at(world, number)->target) : NULL;
    return target && !target->entity.bits ? target->label.object : NULL;
}

kith_entity kith_linked_entity(const kith_world *world, kith_component link, const void *object) {
    return first_source(world, link, world ? kith_object_find(world, object) : 0);
}

size_t kith_linked_objects(const kith_world *world, kith_entity entity, kith_component link,
                           void **out, size_t capacity) {
    return list_targets(world, entity, link, KITH_COMPONENT_LINK, (void *)out, capacity);
}

size_t kith_linked_entities(const kith_world *world, kith_component link, const void *object,
                            kith_entity *out, size_t capacity) {
    return world ? list_sources(world, link, kith_object_find(world, object), out, capacity) : 0;
}
