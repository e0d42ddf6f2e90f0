#include "world/memos/memos.h"

#include "world/validate.h"

enum {
    CHAIN = offsetof(kith_memo, chain)
};

static bool is_indexed(unsigned sort) {
    return sort >= KITH_MEMO_PAIR;
}

static bool is_of_field(unsigned sort) {
    return sort == KITH_MEMO_DRAW || sort == KITH_MEMO_MARK || sort == KITH_MEMO_DERIVATION;
}

static uint32_t hash_of(uint32_t owner, kith_memo_key key) {
    return kith_hash_word(kith_mix(key.detail) ^ ((uint64_t)owner << 32 | key.component.index));
}

static bool has_key(const kith_memo *memo, kith_memo_key key) {
    return memo->sort == (unsigned)key.sort && memo->component == key.component.index &&
           memo->detail == key.detail;
}

static uint32_t *head_of(const kith_world *world, uint32_t owner) {
    return kith_chunks_item(&world->graph.memo_heads, sizeof(uint32_t), owner);
}

static uint32_t find_indexed(const kith_world *world, uint32_t owner, kith_memo_key key) {
    kith_probe probe = kith_table_probe(&world->graph.memo_index, hash_of(owner, key));
    uint32_t number = 0;
    while ((number = kith_table_next(&world->graph.memo_index, &probe)) &&
           !(kith_memo_at(world, number)->owner == owner &&
             has_key(kith_memo_at(world, number), key))) {
    }
    return number;
}

uint32_t kith_memo_find(const kith_world *world, kith_entity entity, kith_memo_key key) {
    if (is_indexed(key.sort)) {
        return find_indexed(world, kith_entity_index(entity), key);
    }
    for (uint32_t number = kith_memo_first(world, entity); number;) {
        const kith_memo *memo = kith_memo_at(world, number);
        if (has_key(memo, key)) {
            return number;
        }
        number = is_indexed(memo->sort) ? 0 : memo->chain.next;
    }
    return 0;
}

static bool reserve_items(kith_world *world, size_t count) {
    kith_chunks *heads = &world->graph.memo_heads;
    const size_t room = kith_storage_index_room(world);
    world->graph.memos.item_size = sizeof(kith_memo);
    return (heads->capacity >= room ||
            kith_chunks_resize(&world->allocator, heads, sizeof(uint32_t), room, true)) &&
           kith_slab_reserve(&world->allocator, &world->graph.memos, count);
}

kith_status kith_memos_reserve(kith_world *world, size_t count) {
    return !count || (reserve_items(world, count) &&
                      kith_table_reserve(&world->allocator, &world->graph.memo_index, count))
               ? KITH_OK
               : kith_world_no_memory(world);
}

static void add(kith_world *world, uint32_t owner, kith_memo_key key, uint64_t value) {
    const uint32_t number = kith_slab_take(&world->graph.memos);
    kith_memo *memo = kith_memo_at(world, number);
    *memo = (kith_memo){.chain = {0, number},
                        .owner = owner,
                        .component = key.component.index & 0xffffffU,
                        .sort = (unsigned)key.sort & 0xffU,
                        .detail = key.detail,
                        .value = value};
    uint32_t *head = head_of(world, owner);
    if (is_indexed(key.sort)) {
        kith_chain_append(&world->graph.memos, CHAIN, head, number);
        kith_table_insert(&world->graph.memo_index, hash_of(owner, key), number);
        return;
    }
    if (*head) {
        memo->chain = (kith_chain){*head, kith_memo_at(world, *head)->chain.previous};
        kith_memo_at(world, *head)->chain.previous = number;
    }
    *head = number;
}

static void drop(kith_world *world, uint32_t number) {
    kith_memo *memo = kith_memo_at(world, number);
    kith_chain_remove(&world->graph.memos, CHAIN, head_of(world, memo->owner), number);
    if (is_indexed(memo->sort)) {
        kith_table_remove(&world->graph.memo_index, hash_of(memo->owner, kith_memo_key_of(memo)),
                          number);
    }
    *memo = (kith_memo){0};
    kith_slab_give(&world->graph.memos, number);
}

void kith_memo_put(kith_world *world, kith_entity entity, kith_memo_key key, uint64_t value) {
    const uint32_t number = kith_memo_find(world, entity, key);
    if (number && value) {
        kith_memo_at(world, number)->value = value;
    } else if (number) {
        drop(world, number);
    } else if (value) {
        add(world, kith_entity_index(entity), key, value);
    }
}

kith_status kith_memo_set(kith_world *world, kith_entity entity, kith_memo_key key,
                          uint64_t value) {
    const kith_status status = kith_memos_reserve(world, value != 0);
    if (status == KITH_OK) {
        kith_memo_put(world, entity, key, value);
    }
    return status;
}

void kith_memos_drop_fields(kith_world *world, kith_entity entity, kith_component component) {
    for (uint32_t number = kith_memo_first(world, entity), next; number; number = next) {
        const kith_memo *memo = kith_memo_at(world, number);
        next = is_indexed(memo->sort) ? 0 : memo->chain.next;
        if (is_of_field(memo->sort) && memo->component == component.index) {
            drop(world, number);
        }
    }
}

void kith_memos_drop(kith_world *world, kith_entity entity) {
    for (uint32_t number; (number = kith_memo_first(world, entity));) {
        drop(world, number);
    }
}

void kith_memos_shrink(kith_world *world) {
    kith_slab_shrink(&world->allocator, &world->graph.memos);
    kith_table_shrink(&world->allocator, &world->graph.memo_index);
    const size_t wanted = world->graph.memos.used ? kith_storage_index_room(world) : 0;
    if (wanted < world->graph.memo_heads.capacity) {
        (void)kith_chunks_resize(&world->allocator, &world->graph.memo_heads, sizeof(uint32_t),
                                 wanted, true);
    }
}

void kith_memos_measure(const kith_world *world, kith_world_stats *stats) {
    const kith_entity_graph *graph = &world->graph;
    const size_t heads = graph->memo_heads.capacity;
    kith_stats_add(stats, graph->memos.capacity, graph->memos.used, sizeof(kith_memo));
    kith_stats_add(stats, heads, heads < stats->entities ? heads : stats->entities,
                   sizeof(uint32_t));
    stats->bytes += graph->memo_index.capacity * sizeof(kith_table_entry);
}

void kith_memos_release(kith_world *world) {
    kith_slab_release(&world->allocator, &world->graph.memos);
    kith_chunks_release(&world->allocator, &world->graph.memo_heads);
    kith_table_release(&world->allocator, &world->graph.memo_index);
}

static const char *check_memo(const kith_world *world, kith_entity entity, uint32_t number) {
    const kith_memo *memo = kith_memo_at(world, number);
    const kith_memo_key key = kith_memo_key_of(memo);
    KITH_RULE(memo->value && kith_memo_find(world, entity, key) == number);
    if (is_of_field(memo->sort)) {
        KITH_RULE(kith_storage_read(world, entity, key.component));
        KITH_RULE(key.detail < kith_type_at_index(world, key.component.index)->info.member_count);
    } else if (key.sort == KITH_MEMO_MODES) {
        const kith_entity_static_data *data = kith_memo_address(memo->value);
        KITH_RULE(data->active_modes &&
                  kith_static_id_equal(data->id, kith_storage_origin(world, entity)));
    }
    return NULL;
}

const char *kith_memos_validate(const kith_world *world) {
    size_t indexed = 0;
    for (uint32_t number = 1; number <= world->graph.memos.count; number++) {
        const kith_memo *memo = kith_memo_at(world, number);
        if (!memo->sort) {
            continue;
        }
        indexed += is_indexed(memo->sort);
        KITH_RULE(memo->owner < kith_storage_limit(world));
        const kith_entity entity = kith_storage_entity(world, memo->owner);
        KITH_RULE(entity.bits || world->dying);
        KITH_RULES(entity.bits ? check_memo(world, entity, number) : NULL);
    }
    KITH_RULE(indexed == world->graph.memo_index.count);
    return NULL;
}
