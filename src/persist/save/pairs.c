#include "persist/save/pairs.h"

#include "persist/save/choose.h"
#include "persist/save/values.h"
#include "world/graph/pairs.h"

/* A pair that its holder's definition makes again, along with its unsaved target. */
#define REMADE UINT32_MAX

typedef struct pair_state {
    uint32_t defined;  /* which relation of its holder's definition it is, from 1 */
    uint32_t next_due; /* in the stack of those whose turn has come */
    uint8_t ahead;     /* of its two lists, those in which it still waits */
    bool first;        /* it never waited */
} pair_state;

/* The pairs in the lists of the saved entities, by their place from 1. For a whole world that is
 * the pair's own number. */
typedef struct pair_order {
    kith_saver *saver;
    kith_numbering places; /* for a part */
    pair_state *states;    /* the first takes what is said about pairs that do not exist */
} pair_order;

static pair_state *state_of(const pair_order *order, uint32_t number) {
    return &order->states[order->saver->part ? kith_numbering_find(&order->places, number, 0)
                                             : number];
}

/* Whether the order in a node's lists counts. */
static bool keeps_order(const kith_saver *saver, uint32_t node) {
    return node &&
           (!saver->part ||
            kith_saved_position(saver, kith_node_at(saver->world, node)->entity) != KITH_NOBODY);
}

/* 0 if the entity has no pair that is this relation of its definition. */
static uint32_t find_defined(const kith_saver *saver, uint32_t position, uint32_t target,
                             const kith_part *part) {
    const kith_world *world = saver->world;
    return target == KITH_NOBODY
               ? 0
               : kith_pair_to(world, saver->chosen.items[position], part->type->handle,
                              kith_node_of(world, saver->chosen.items[target]));
}

static void mark_defined(const pair_order *order, uint32_t position) {
    const kith_saver *saver = order->saver;
    const kith_entity_static_data *data = saver->tree.members.items[position].definition;
    const kith_definition_plan *plan = saver->group_of[position]->definition;
    uint32_t recorded = 0;
    for (size_t i = 0; data && i < data->relation_count; i++) {
        /* Looked up by name only if the record omits some. */
        const kith_part part = plan->relation_count == data->relation_count
                                   ? plan->relation_plans[i].part
                                   : kith_relation_part(saver->world, &data->relations[i]);
        const uint32_t target =
            kith_saved_tree_follow(&saver->tree, position, data->relations[i].target);
        if (part.type) {
            state_of(order, find_defined(saver, position, target, &part))->defined =
                kith_is_unsaved(saver, target) ? REMADE : ++recorded;
        }
    }
}

static void write_pair(kith_saver *saver, uint32_t number, uint32_t defined) {
    const kith_world *world = saver->world;
    const kith_pair *pair = kith_pair_at(world, number);
    const uint32_t holder = kith_saved_position(saver, kith_node_at(world, pair->source)->entity);
    if (!pair->target || holder == KITH_NOBODY || defined == REMADE) {
        return;
    }
    const kith_component_type *type = kith_type_at_index(world, pair->component.index);
    const kith_entity_node *target = kith_node_at(world, pair->target);
    const bool is_link = type->info.kind == KITH_COMPONENT_LINK;
    kith_save_set_subject(saver, holder);
    kith_save_vet_component(saver, type);
    saver->losses.component = type->info.name;
    if (is_link && !type->save) {
        kith_record_warning(&saver->losses, "lost-reference",
                            "the link has no save hook, and is left out");
        return;
    }
    const kith_component_plan *component = kith_save_component(saver, type);
    if (!component || !(is_link || kith_is_alive(world, target->entity))) {
        return;
    }
    kith_output *out = &saver->pairs.bytes;
    saver->pairs.count++;
    kith_put_varint(out, component->number - 1);
    kith_put_varint(out, holder);
    if (is_link) {
        kith_save_values(saver, out, &component->whole, holder, target->label.object);
        return;
    }
    kith_put_varint(out, kith_save_reference(&saver->encoder, target->entity));
    /* What play added outlasts the definition's. */
    const kith_memo_key key = {KITH_MEMO_PAIR, pair->component, target->entity.bits};
    if (defined && kith_memo_get(world, saver->chosen.items[holder], key) == KITH_GAME_ADDED) {
        defined = 0;
    }
    kith_put_varint(out, defined);

    kith_save_values(saver, out,
                     defined ? &saver->group_of[holder]->relations[defined - 1] : &component->whole,
                     holder, kith_pair_value(world, number));
}

/* Writes a pair that waits for none, and all that then need wait no longer. */
static void write_from(const pair_order *order, uint32_t due) {
    kith_saver *saver = order->saver;
    while (due && kith_saver_ok(saver)) {
        const kith_pair *pair = kith_pair_at(saver->world, due);
        const pair_state *state = state_of(order, due);
        const uint32_t followers[] = {
            keeps_order(saver, pair->target) ? kith_pair_next_to(saver->world, due) : 0,
            keeps_order(saver, pair->source) ? kith_pair_next(saver->world, due) : 0};
        write_pair(saver, due, state->defined);
        due = state->next_due;
        for (size_t i = 0; i < KITH_COUNT(followers); i++) {
            pair_state *follower = followers[i] ? state_of(order, followers[i]) : NULL;
            KITH_ASSERT(!follower || follower->ahead > 0);
            if (follower && --follower->ahead == 0) {
                follower->next_due = due;
                due = followers[i];
            }
        }
    }
}

/* 0 if it is the first of its component at both ends. Only the order within one can be seen. */
static uint8_t lists_waited_in(const kith_saver *saver, uint32_t number) {
    const kith_world *world = saver->world;
    const kith_pair *pair = kith_pair_at(world, number);
    return (uint8_t)((keeps_order(saver, pair->source) &&
                      kith_pair_next(world, pair->out.previous) == number) +
                     (keeps_order(saver, pair->target) &&
                      kith_pair_next_to(world, pair->in.previous) == number));
}

static bool place_pair(pair_order *order, uint32_t number) {
    kith_saver *saver = order->saver;
    return kith_saver_allocated(
        saver, kith_numbering_add(saver->encoder.allocator, &order->places, number, 0) != 0);
}

/* Those that lead into the part are not written, but others wait for them. */
static size_t place_parts_pairs(pair_order *order) {
    const kith_saver *saver = order->saver;
    const kith_world *world = saver->world;
    for (uint32_t i = 0; i < saver->saved_count; i++) {
        const uint32_t node = kith_node_of(world, saver->chosen.items[i]);
        uint32_t number = node ? kith_node_at(world, node)->first_out : 0;
        while (number && place_pair(order, number)) {
            number = kith_pair_at(world, number)->out.next;
        }
        number = node ? kith_node_at(world, node)->first_in : 0;
        while (number && place_pair(order, number)) {
            number = kith_pair_at(world, number)->in.next;
        }
    }
    return order->places.keys.count;
}

/* 0 if the place is free. */
static uint32_t pair_in_place(const pair_order *order, uint32_t place) {
    if (order->saver->part) {
        return (uint32_t)order->places.keys.items[place - 1].first;
    }
    return kith_pair_at(order->saver->world, place)->component.index ? place : 0;
}

static void write_in_order(const pair_order *order, size_t count) {
    const kith_saver *saver = order->saver;
    for (uint32_t i = 0; i < saver->saved_count; i++) {
        mark_defined(order, i);
    }
    for (uint32_t place = 1; place <= count; place++) {
        const uint32_t number = pair_in_place(order, place);
        order->states[place].ahead = number ? lists_waited_in(saver, number) : 0;
        order->states[place].first = number && !order->states[place].ahead;
    }
    for (uint32_t place = 1; place <= count; place++) {
        if (order->states[place].first) {
            write_from(order, pair_in_place(order, place));
        }
    }
}

void kith_save_pairs(kith_saver *saver) {
    const kith_allocator *allocator = saver->encoder.allocator;
    if (!kith_saver_ok(saver)) {
        return;
    }
    pair_order order = {.saver = saver};
    const size_t count = saver->part ? place_parts_pairs(&order) : saver->world->graph.pairs.count;
    order.states = count ? kith_allocate_zeroed(allocator, count + 1, sizeof(pair_state)) : NULL;
    if (count && kith_saver_allocated(saver, order.states != NULL) && order.states) {
        write_in_order(&order, count);
    }
    kith_release(allocator, order.states);
    kith_numbering_release(allocator, &order.places);
}
