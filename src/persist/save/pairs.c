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
} pair_state;

/* 0 if the entity has no pair that is this relation of its definition. */
static uint32_t find_defined(const kith_saver *saver, uint32_t position, uint32_t target,
                             const kith_part *part) {
    const kith_world *world = saver->world;
    return target == KITH_NOBODY
               ? 0
               : kith_pair_to(world, saver->chosen.items[position], part->type->handle,
                              kith_node_of(world, saver->chosen.items[target]));
}

static void mark_defined(kith_saver *saver, uint32_t position, pair_state *states) {
    const kith_entity_static_data *data = saver->tree.members.items[position].definition;
    uint32_t recorded = 0;
    for (size_t i = 0; data && i < data->relation_count; i++) {
        const kith_part part = kith_relation_part(saver->world, &data->relations[i]);
        const uint32_t target =
            kith_saved_tree_follow(&saver->tree, position, data->relations[i].target);
        if (part.type) {
            states[find_defined(saver, position, target, &part)].defined =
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
    kith_put_varint(out, defined);

    kith_save_values(saver, out,
                     defined ? &saver->group_of[holder]->relations[defined - 1] : &component->whole,
                     holder, kith_pair_value(world, number));
}

/* Writes a pair that waits for none, and all that then need wait no longer. */
static void write_from(kith_saver *saver, pair_state *states, uint32_t due) {
    while (due && kith_saver_ok(saver)) {
        const kith_pair *pair = kith_pair_at(saver->world, due);
        const uint32_t followers[] = {pair->target ? kith_pair_next_to(saver->world, due) : 0,
                                      kith_pair_next(saver->world, due)};
        write_pair(saver, due, states[due].defined);
        due = states[due].next_due;
        for (size_t i = 0; i < KITH_COUNT(followers); i++) {
            KITH_ASSERT(!followers[i] || states[followers[i]].ahead > 0);
            if (followers[i] && --states[followers[i]].ahead == 0) {
                states[followers[i]].next_due = due;
                due = followers[i];
            }
        }
    }
}

/* 0 if it is the first of its component at both ends. Only the order within one can be seen. */
static uint8_t lists_waited_in(const kith_world *world, uint32_t number) {
    const kith_pair *pair = kith_pair_at(world, number);
    return (uint8_t)((kith_pair_next(world, pair->out.previous) == number) +
                     (pair->target && kith_pair_next_to(world, pair->in.previous) == number));
}

void kith_save_pairs(kith_saver *saver) {
    const kith_world *world = saver->world;
    const size_t count = world->graph.pairs.count;
    if (count == 0 || !kith_saver_ok(saver)) {
        return;
    }
    /* By number. The first takes what is said about pairs that do not exist. */
    pair_state *states = kith_allocate_zeroed(saver->encoder.allocator, count + 1, sizeof *states);
    if (!states) {
        kith_saver_allocated(saver, false);
        return;
    }
    for (uint32_t i = 0; i < saver->saved_count; i++) {
        mark_defined(saver, i, states);
    }
    for (uint32_t number = 1; number <= count; number++) {
        if (kith_pair_at(world, number)->component.index) {
            states[number].ahead = lists_waited_in(world, number);
        }
    }
    for (uint32_t number = 1; number <= count; number++) {
        if (kith_pair_at(world, number)->component.index && !lists_waited_in(world, number)) {
            write_from(saver, states, number);
        }
    }
    kith_release(saver->encoder.allocator, states);
}
