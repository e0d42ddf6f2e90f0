#include "world/validate.h"

#include "world/graph/pairs.h"
#include "world/memos/memos.h"

#include <kith/uid.h>

/* Counts the items of a list, whose chain lies at that offset in each and whose owner at the other.
 */
static const char *check_chain(const kith_slab *slab, uint32_t first, size_t chain_offset,
                               size_t owner_offset, uint32_t owner, size_t *count) {
    uint32_t last = 0;
    for (uint32_t number = first; number;
         number = kith_chain_of(slab, chain_offset, number)->next) {
        KITH_RULE(number <= slab->count && (*count)++ < slab->used);
        KITH_RULE(!last || kith_chain_of(slab, chain_offset, number)->previous == last);
        KITH_RULE(
            memcmp((char *)kith_slab_item(slab, number) + owner_offset, &owner, sizeof owner) == 0);
        last = number;
    }
    KITH_RULE(!first || kith_chain_of(slab, chain_offset, first)->previous == last);
    return NULL;
}

/* What the nodes add up to. */
typedef struct tally {
    size_t nodes, objects, uids;
    size_t with_parent, children, beneath_roots;
    size_t outgoing, incoming, indexed_names;
} tally;

/* Without a stack. Nodes in a cycle are beneath no root, and so are never counted. */
static size_t count_beneath(const kith_world *world, uint32_t root) {
    size_t count = 0;
    for (uint32_t number = kith_node_at(world, root)->first_child; number; count++) {
        uint32_t next = kith_node_at(world, number)->first_child;
        for (; !next && number != root; number = kith_node_at(world, number)->parent) {
            next = kith_node_at(world, number)->siblings.next;
        }
        number = next;
    }
    return count;
}

/* Each group is in one piece, and only its ends name each other. */
static const char *check_groups(const kith_world *world, uint32_t node, bool outgoing) {
    const kith_entity_node *holder = kith_node_at(world, node);
    for (uint32_t first = outgoing ? holder->first_out : holder->first_in; first;) {
        const kith_pair *pair = kith_pair_at(world, first);
        const uint32_t last = outgoing ? pair->out.other_end : pair->in.other_end;
        KITH_RULE(!pair->target ||
                  first == (outgoing ? kith_pair_first(world, node, pair->component)
                                     : kith_pair_first_to(world, node, pair->component)));
        for (uint32_t number = first, next = 0; number; number = next) {
            const kith_pair_place *place =
                outgoing ? &kith_pair_at(world, number)->out : &kith_pair_at(world, number)->in;
            next = kith_pair_if_alike(world, pair, place->next);
            KITH_RULE(!next == (number == last));
            KITH_RULE(number == first || place->other_end == (next ? 0 : first));
        }
        first = outgoing ? kith_pair_at(world, last)->out.next : kith_pair_at(world, last)->in.next;
    }
    return NULL;
}

static const char *check_names(const kith_world *world, uint32_t parent, tally *sums) {
    const kith_entity_node *node = kith_node_at(world, parent);
    for (uint32_t child = node->indexes_names ? node->first_child : 0; child;
         child = kith_node_at(world, child)->siblings.next) {
        const char *name = kith_node_at(world, child)->label.name;
        const uint32_t found = name ? kith_node_child(world, parent, name, strlen(name)) : 0;
        KITH_RULE(!name || found == child || (found && kith_node_at(world, found)->shadows));
        sums->indexed_names += found == child;
    }
    return NULL;
}

/* One whose parent is being despawned stays as it was, even if it is cut loose in its last look. */
static bool is_hidden_rightly(const kith_world *world, const kith_entity_node *node) {
    const kith_entity parent = kith_node_entity(world, node->parent);
    return (!parent.bits && (node->parent || world->dying)) ||
           kith_is_hidden(world, node->entity) ==
               (node->disabled || (parent.bits && kith_is_hidden(world, parent)));
}

/* What the storage's flags say of each entity. */
static const char *check_entities(const kith_world *world) {
    for (uint32_t index = 0; index < kith_storage_limit(world); index++) {
        const kith_entity entity = kith_storage_entity(world, index);
        KITH_RULE(!kith_is_hidden(world, kith_entity_of(0, 0, index)) ||
                  kith_node_of(world, entity));
    }
    for (uint32_t index = 0; index < world->changes.watched.count; index++) {
        const kith_entity only = world->changes.watched.items[index].only;
        kith_entity found[2];
        if (kith_has(world, only, (kith_component){index})) {
            kith_storage_find_two(world, (kith_component){index}, found);
            KITH_RULE(kith_entity_equal(found[0], only) && !found[1].bits);
        }
    }
    return NULL;
}

static const char *check_node(const kith_world *world, uint32_t number, tally *sums) {
    const kith_entity_graph *graph = &world->graph;
    const kith_entity_node *node = kith_node_at(world, number);
    const bool has_uid = !kith_uid_is_null(node->uid);
    if (node->entity.bits) {
        KITH_RULE(kith_node_of(world, node->entity) == number);
        KITH_RULE(world->callback_depth || kith_is_alive(world, node->entity));
        KITH_RULE(!has_uid || kith_entity_equal(kith_uid_find(world, node->uid), node->entity));
        KITH_RULE(!kith_is_alive(world, node->entity) ||
                  has_uid ==
                      kith_has(world, node->entity, (kith_component){KITH_IDENTIFIER_INDEX}));
        KITH_RULE(!kith_is_alive(world, node->entity) || is_hidden_rightly(world, node));
    } else {
        KITH_RULE(node->first_in && kith_object_find(world, node->label.object) == number);
        sums->objects++;
    }
    sums->nodes++;
    sums->uids += has_uid;
    sums->with_parent += node->parent != 0;
    KITH_RULES(check_chain(&graph->nodes, node->first_child, offsetof(kith_entity_node, siblings),
                           offsetof(kith_entity_node, parent), number, &sums->children));
    KITH_RULES(check_chain(&graph->pairs, node->first_out, offsetof(kith_pair, out),
                           offsetof(kith_pair, source), number, &sums->outgoing));
    KITH_RULES(check_chain(&graph->pairs, node->first_in, offsetof(kith_pair, in),
                           offsetof(kith_pair, target), number, &sums->incoming));
    KITH_RULES(check_groups(world, number, true));
    KITH_RULES(check_groups(world, number, false));
    return check_names(world, number, sums);
}

static const char *check_pairs(const kith_world *world, const tally *sums) {
    const kith_entity_graph *graph = &world->graph;
    size_t with_target = 0;
    size_t indexed = 0;
    for (uint32_t number = 1; number <= graph->pairs.count; number++) {
        const kith_pair *pair = kith_pair_at(world, number);
        if (pair->component.index) {
            KITH_RULE(kith_pair_find(world, pair->source, pair->component, pair->target) == number);
            const kith_entity source = kith_node_entity(world, pair->source);
            KITH_RULE(pair->target || !source.bits || kith_has(world, source, pair->component));
            with_target += pair->target != 0;
            indexed += pair->indexed;
        }
    }
    KITH_RULE(sums->outgoing == graph->pairs.used && sums->incoming == with_target);
    KITH_RULE(indexed == graph->pair_index.count);
    return NULL;
}

const char *kith_world_validate(const kith_world *world) {
    KITH_RULES(kith_storage_validate(world));
    KITH_RULES(kith_memos_validate(world));
    KITH_RULES(check_entities(world));
    const kith_entity_graph *graph = &world->graph;
    tally sums = {0};
    for (uint32_t number = 1; number <= graph->nodes.count; number++) {
        const kith_entity_node *node = kith_node_at(world, number);
        KITH_RULES(node->entity.bits || node->label.object ? check_node(world, number, &sums)
                                                           : NULL);
    }
    KITH_RULE(sums.nodes == graph->nodes.used && sums.children == sums.with_parent);
    for (uint32_t number = 1; number <= graph->nodes.count; number++) {
        const kith_entity_node *node = kith_node_at(world, number);
        sums.beneath_roots += node->entity.bits && !node->parent ? count_beneath(world, number) : 0;
    }
    KITH_RULE(sums.beneath_roots == sums.with_parent);
    KITH_RULE(sums.uids == graph->uid_index.count && sums.objects == graph->object_index.count);
    KITH_RULE(sums.indexed_names == graph->name_index.count);
    return check_pairs(world, &sums);
}
