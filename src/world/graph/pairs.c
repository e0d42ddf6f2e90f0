#include "world/graph/pairs.h"
#include "world/memos/memos.h"

#include "world/graph/derivation.h"
#include "world/graph/uid.h"

/* Most sources have a few pairs, which a walk finds sooner than a table would. Only a pair that
 * joins a longer group goes into the index; as pairs only move up, the rest stay within the walk.
 */
enum {
    WALKED = 8
};

enum {
    PREFETCHED = 512
};

static uint32_t pair_hash(uint32_t source, kith_component component, uint32_t target) {
    return kith_hash_word(((uint64_t)source << 32 | target) + kith_mix(component.index));
}

enum {
    OUT = offsetof(kith_pair, out),
    IN = offsetof(kith_pair, in)
};

/* `side` is one of those two. */
static KITH_INLINE kith_pair_place *place_of(const kith_world *world, uint32_t number,
                                             size_t side) {
    return (kith_pair_place *)(void *)((char *)kith_pair_at(world, number) + side);
}

/* The first of the component's group in the list that starts there, or 0. */
static KITH_INLINE uint32_t find_group(const kith_world *world, uint32_t number, size_t side,
                                       kith_component component) {
    while (number && !kith_component_equal(kith_pair_at(world, number)->component, component)) {
        number = place_of(world, place_of(world, number, side)->other_end, side)->next;
    }
    return number;
}

/* At the end of its group, which starts at `group`; or as a new group at the end of the list. */
static KITH_INLINE void join_list(const kith_world *world, uint32_t *first, size_t side,
                                  uint32_t group, uint32_t number) {
    kith_pair_place *place = place_of(world, number, side);
    if (!*first) {
        *place = (kith_pair_place){0, number, number};
        *first = number;
        return;
    }
    const uint32_t previous =
        group ? place_of(world, group, side)->other_end : place_of(world, *first, side)->previous;
    kith_pair_place *before = place_of(world, previous, side);
    *place = (kith_pair_place){before->next, previous, group ? group : number};
    place_of(world, before->next ? before->next : *first, side)->previous = number;
    before->next = number;
    if (group) {
        before->other_end = 0;
        place_of(world, group, side)->other_end = number;
    }
}

static KITH_INLINE void leave_list(const kith_world *world, uint32_t *first, size_t side,
                                   uint32_t number) {
    const kith_pair *pair = kith_pair_at(world, number);
    const kith_pair_place place = *place_of(world, number, side);
    if (place.other_end && place.other_end != number) {
        const uint32_t new_end =
            kith_pair_if_alike(world, pair, place.next) ? place.next : place.previous;
        place_of(world, new_end, side)->other_end = place.other_end;
        place_of(world, place.other_end, side)->other_end = new_end;
    }
    place_of(world, place.next ? place.next : *first, side)->previous = place.previous;
    *(*first == number ? first : &place_of(world, place.previous, side)->next) = place.next;
}

uint32_t kith_pair_find(const kith_world *world, uint32_t source, kith_component component,
                        uint32_t target) {
    uint32_t number =
        source ? find_group(world, kith_node_at(world, source)->first_out, OUT, component) : 0;
    for (int walked = 0; number && walked < WALKED; walked++) {
        if (kith_pair_at(world, number)->target == target) {
            return number;
        }
        number = kith_pair_next(world, number);
    }
    if (!number) {
        return 0;
    }
    kith_probe probe =
        kith_table_probe(&world->graph.pair_index, pair_hash(source, component, target));
    while ((number = kith_table_next(&world->graph.pair_index, &probe))) {
        const kith_pair *pair = kith_pair_at(world, number);
        if (pair->source == source && pair->target == target &&
            pair->component.index == component.index) {
            break;
        }
    }
    return number;
}

uint32_t kith_pair_first(const kith_world *world, uint32_t source, kith_component component) {
    const uint32_t number =
        source ? find_group(world, kith_node_at(world, source)->first_out, OUT, component) : 0;
    return number && kith_pair_at(world, number)->target ? number : 0;
}

uint32_t kith_pair_first_to(const kith_world *world, uint32_t target, kith_component component) {
    return target ? find_group(world, kith_node_at(world, target)->first_in, IN, component) : 0;
}

kith_status kith_pairs_reserve(kith_world *world, size_t count) {
    return kith_slab_reserve(&world->allocator, &world->graph.pairs, count) &&
                   kith_table_reserve(&world->allocator, &world->graph.pair_index, count)
               ? KITH_OK
               : kith_world_no_memory(world);
}

static bool is_long(const kith_world *world, uint32_t number) {
    int length = 0;
    for (; number && length < WALKED; length++) {
        number = kith_pair_next(world, number);
    }
    return length == WALKED;
}

uint32_t kith_pair_insert(kith_world *world, uint32_t source, kith_component component,
                          uint32_t target, void *data) {
    uint32_t *first_out = &kith_node_at(world, source)->first_out;
    const kith_entity entity = kith_node_at(world, source)->entity;
    const uint32_t group = find_group(world, *first_out, OUT, component);
    const bool indexed = is_long(world, group);
    kith_tallies_before(world->tallies, entity);
    const uint32_t number = kith_slab_take(&world->graph.pairs);
    *kith_pair_at(world, number) = (kith_pair){.source = source,
                                               .target = target,
                                               .component = component,
                                               .indexed = indexed,
                                               .as.data = data};
    join_list(world, first_out, OUT, group, number);
    if (target) {
        uint32_t *first_in = &kith_node_at(world, target)->first_in;
        join_list(world, first_in, IN, find_group(world, *first_in, IN, component), number);
        kith_news_add(&world->news, entity);
        kith_change_gain(world, entity, component);
    }
    if (indexed) {
        kith_table_insert(&world->graph.pair_index, pair_hash(source, component, target), number);
    }
    world->graph.pair_changes++;
    kith_tallies_after(world->tallies, entity);
    world->disturbances++;
    return number;
}

/* The block starts with room for the link of kith_defer_release, and its address stands just before
 * the data. Between the two, a type that `releases` has its derivation. */
void *kith_pair_data_allocate(kith_world *world, const kith_component_type *type) {
    const size_t words = type->releases ? 3 : 2;
    const size_t header = kith_align_up(words * sizeof(uint64_t), type->info.align);
    char *block =
        kith_allocate_aligned(&world->allocator, header + type->info.size, type->info.align);
    if (!block) {
        return NULL;
    }
    memcpy(block + header - sizeof block, &block, sizeof block);
    kith_derivation_put(world, (kith_entity){0}, type, block + header, NULL);
    return block + header;
}

void kith_pair_data_free(kith_world *world, void *data_or_null) {
    void *block = NULL;
    if (data_or_null) {
        memcpy(&block, (char *)data_or_null - sizeof block, sizeof block);
    }
    kith_defer_release(world, block);
}

kith_status kith_pair_build(kith_world *world, const kith_build *build, kith_entity target,
                            void **out) {
    const kith_component_type *type = build->part.type;
    const uint32_t from = kith_node_ensure(world, build->entity);
    const uint32_t to = from ? kith_node_ensure(world, target) : 0;
    if (!to || kith_pairs_reserve(world, 1) != KITH_OK) {
        return KITH_ERROR_MEMORY;
    }
    void *data = type->info.size ? kith_pair_data_allocate(world, type) : NULL;
    if (type->info.size && !data) {
        return kith_world_no_memory(world);
    }
    kith_status status = type->releases ? kith_derivation_record(world, build, data) : KITH_OK;
    if (status == KITH_OK && (data || !kith_part_is_plain(&build->part))) {
        status = kith_build_whole(world, build, data ? data : world->nothing);
    }
    if (status == KITH_OK) {
        *out = data;
    } else {
        kith_pair_data_free(world, data);
    }
    return status;
}

kith_status kith_pair_relate(kith_world *world, const kith_build *build, kith_entity target) {
    void *data = NULL;
    const kith_status status = kith_pair_build(world, build, target, &data);
    if (status == KITH_OK) {
        kith_pair_insert(world, kith_node_of(world, build->entity), build->part.type->handle,
                         kith_node_of(world, target), data);
    }
    return status;
}

static void call_locked(kith_world *world, kith_object_hook hook, void *object, void *context) {
    if (hook) {
        kith_hook_enter(world);
        hook(object, context);
        kith_hook_leave(world);
    }
}

kith_status kith_pair_link(kith_world *world, kith_entity entity, const kith_component_type *type,
                           void *object) {
    const uint32_t from = kith_node_ensure(world, entity);
    const bool room = from && kith_pairs_reserve(world, 1) == KITH_OK;
    const uint32_t to = room ? kith_object_ensure(world, object) : 0;
    if (!to) {
        return KITH_ERROR_MEMORY;
    }
    kith_pair_insert(world, from, type->handle, to, NULL);
    call_locked(world, type->retain, object, type->context);
    return KITH_OK;
}

static void destroy_value(kith_world *world, const kith_pair *pair) {
    const kith_component_type *type = kith_type_at_index(world, pair->component.index);
    if (type->info.kind == KITH_COMPONENT_LINK) {
        void *object = kith_node_at(world, pair->target)->label.object;
        kith_object_free_if_unused(world, pair->target);
        call_locked(world, type->release, object, type->context);
    } else if (pair->as.data || type->needs_cleanup) {
        kith_destroy_component(world, type, pair->as.data ? pair->as.data : world->nothing,
                               kith_node_at(world, pair->source)->entity);
        kith_pair_data_free(world, pair->as.data);
    }
}

/* From all but its target's list. */
static KITH_INLINE void discard(kith_world *world, uint32_t number) {
    kith_pair *pair = kith_pair_at(world, number);
    leave_list(world, &kith_node_at(world, pair->source)->first_out, OUT, number);
    if (pair->indexed) {
        kith_table_remove(&world->graph.pair_index,
                          pair_hash(pair->source, pair->component, pair->target), number);
    }
    *pair = (kith_pair){0};
    kith_slab_give(&world->graph.pairs, number);
}

void kith_pair_remove(kith_world *world, uint32_t number) {
    const kith_pair pair = *kith_pair_at(world, number);
    const kith_entity source = kith_node_at(world, pair.source)->entity;
    kith_tallies_before(world->tallies, source);
    if (pair.target) {
        leave_list(world, &kith_node_at(world, pair.target)->first_in, IN, number);
    }
    discard(world, number);
    world->graph.pair_changes++;
    kith_tallies_after(world->tallies, source);
    world->disturbances++;
    if (pair.target) {
        destroy_value(world, &pair);
    }
}

void kith_pairs_drop_first_group(kith_world *world, uint32_t node) {
    uint32_t number = kith_node_at(world, node)->first_in;
    const kith_pair_place first = kith_pair_at(world, number)->in;
    const uint32_t rest = kith_pair_at(world, first.other_end)->in.next;
    kith_node_at(world, node)->first_in = rest;
    if (rest) {
        kith_pair_at(world, rest)->in.previous = first.previous;
    }
    while (number != rest) {
        const kith_pair *pair = kith_pair_at(world, number);
        const uint32_t next = pair->in.next;
        if (pair->as.data) {
            kith_pair_data_free(world, pair->as.data);
        }
        discard(world, number);
        number = next;
    }
    world->graph.pair_changes++;
    world->disturbances++;
}

void kith_pairs_prefetch_incoming(const kith_world *world, uint32_t node) {
    uint32_t front = kith_node_at(world, node)->first_in;
    uint32_t back = front ? kith_pair_at(world, front)->in.previous : 0;
    for (int steps = 0; front && steps < PREFETCHED / 2; steps++) {
        const kith_pair *first = kith_pair_at(world, front);
        const kith_pair *last = kith_pair_at(world, back);
        KITH_PREFETCH(&kith_node_at(world, first->source)->first_out);
        KITH_PREFETCH(&kith_node_at(world, last->source)->first_out);
        front = front == back || first->in.next == back ? 0 : first->in.next;
        back = last->in.previous;
    }
}

void kith_pairs_drop_outgoing(kith_world *world, uint32_t node) {
    while (kith_node_at(world, node)->first_out) {
        kith_pair_remove(world, kith_node_at(world, node)->first_out);
    }
}

void kith_pairs_release(kith_world *world) {
    for (uint32_t number = 1; number <= world->graph.pairs.count; number++) {
        if (kith_pair_at(world, number)->component.index) {
            kith_pair_remove(world, number);
        }
    }
    kith_slab_release(&world->allocator, &world->graph.pairs);
    kith_table_release(&world->allocator, &world->graph.pair_index);
    kith_table_release(&world->allocator, &world->graph.object_index);
}

kith_pair_note kith_note_of(const kith_world *world, kith_entity entity, kith_component component) {
    const uint32_t number = kith_pair_find(world, kith_node_of(world, entity), component, 0);
    return number ? kith_pair_at(world, number)->as.note : (kith_pair_note){0};
}

kith_status kith_note_set(kith_world *world, kith_entity entity, kith_component component,
                          kith_pair_note note) {
    if (!note.source.index && !note.flipped) {
        kith_note_drop(world, kith_node_of(world, entity), component);
        return KITH_OK;
    }
    const uint32_t node = kith_node_ensure(world, entity);
    uint32_t number = kith_pair_find(world, node, component, 0);
    if (!number && (!node || kith_pairs_reserve(world, 1) != KITH_OK)) {
        return KITH_ERROR_MEMORY;
    }
    number = number ? number : kith_pair_insert(world, node, component, 0, NULL);
    kith_pair_at(world, number)->as.note = note;
    return KITH_OK;
}

void kith_note_drop(kith_world *world, uint32_t node, kith_component component) {
    const uint32_t number = kith_pair_find(world, node, component, 0);
    if (number) {
        kith_pair_remove(world, number);
    }
}

void kith_component_untie(kith_world *world, kith_entity entity, kith_component component) {
    const uint32_t node = kith_node_of(world, entity);
    kith_note_drop(world, node, component);
    kith_memos_drop_fields(world, entity, component);
    if (node && component.index == KITH_IDENTIFIER_INDEX) {
        kith_uid_drop(world, node);
    }
}
