#include "world/storage/sparse.h"

/* The next set of those buckets. */
static kith_sparse_set *next_in(const kith_storage *storage, uint32_t buckets,
                                const kith_sparse_set *previous) {
    kith_sparse_set *set = previous ? previous->next_in_bucket : NULL;
    uint32_t bucket = previous ? previous->component.index % KITH_SPARSE_BUCKETS + 1 : 0;
    for (; !set && buckets >> bucket; bucket++) {
        set = buckets >> bucket & 1 ? storage->sparse_buckets[bucket] : NULL;
    }
    return set;
}

kith_sparse_set *kith_sparse_after(const kith_storage *storage,
                                   const kith_sparse_set *previous_or_null) {
    return next_in(storage, (1U << KITH_SPARSE_BUCKETS) - 1, previous_or_null);
}

kith_sparse_set *kith_sparse_next(const kith_storage *storage, kith_entity entity, uint32_t origin,
                                  const kith_sparse_set *previous) {
    kith_sparse_set *set = next_in(storage, origin >> KITH_ORIGIN_BITS, previous);
    while (set && !(kith_sparse_read(set, entity) & KITH_SPARSE_PRESENT)) {
        set = next_in(storage, origin >> KITH_ORIGIN_BITS, set);
    }
    return set;
}

kith_sparse_set *kith_sparse_ensure(kith_world *world, kith_component component) {
    kith_storage *storage = &world->storage;
    kith_holders *holders = kith_holders_ensure(world, component);
    if (!holders || (holders->sparse && !holders->sparse->outdated)) {
        return holders ? holders->sparse : NULL;
    }
    kith_sparse_set *set = kith_allocate(&world->allocator, sizeof *set);
    if (!set) {
        return NULL;
    }
    kith_sparse_set **link = &storage->sparse_buckets[component.index % KITH_SPARSE_BUCKETS];
    while (*link && (*link)->component.index < component.index) {
        link = &(*link)->next_in_bucket;
    }
    const kith_component_type *type = kith_component_type_of(storage->types, component);
    *set = (kith_sparse_set){.size = type->info.size,
                             .component = component,
                             .moving = type->move ? type : NULL,
                             .serial = ++storage->set_serial,
                             .needs_cleanup = type->needs_cleanup,
                             .next_in_bucket = *link,
                             .older = holders->sparse};
    storage->crowded = storage->widest + ++storage->sparse_count > KITH_MAX_COMPONENTS;
    return holders->sparse = *link = set;
}

static uint32_t chunk_count(const kith_sparse_set *set) {
    return kith_highest_bit(set->capacity + (1U << KITH_SPARSE_FIRST_BITS)) -
           KITH_SPARSE_FIRST_BITS;
}

static uint32_t chunk_rows(uint32_t chunk) {
    return 1U << (chunk + KITH_SPARSE_FIRST_BITS);
}

static size_t row_size(const kith_sparse_set *set) {
    return set->size + sizeof(kith_entity) + sizeof(uint32_t);
}

/* Gives back the chunks that so many entries do not need. */
static void keep_room_for(kith_world *world, kith_sparse_set *set, size_t count) {
    for (uint32_t chunk = chunk_count(set);
         chunk-- && set->capacity - chunk_rows(chunk) >= count;) {
        kith_release(&world->allocator, set->chunks[chunk]);
        set->capacity -= chunk_rows(chunk);
    }
}

bool kith_sparse_reserve(kith_world *world, kith_sparse_set *set, size_t extra) {
    const uint32_t had = set->capacity;
    while (set->capacity - set->count - set->expected < extra) {
        const uint32_t chunk = chunk_count(set);
        const uint64_t bytes = (uint64_t)chunk_rows(chunk) * row_size(set);
        /* Entries that are only listed can outnumber the entities, but not a position's bits. */
        if (set->count + set->expected + (uint64_t)extra > KITH_MAX_ENTITIES ||
            bytes > SIZE_MAX / 2 ||
            !(set->chunks[chunk] =
                  kith_allocate_aligned(&world->allocator, (size_t)bytes, KITH_MAX_ALIGN))) {
            keep_room_for(world, set, had);
            return false;
        }
        set->capacity += chunk_rows(chunk);
    }
    return true;
}

bool kith_sparse_cover(kith_world *world, kith_sparse_set *set, uint32_t entity_index) {
    const uint32_t page = entity_index >> KITH_SPARSE_PAGE_BITS;
    while (set->index.count <= page) {
        if (!KITH_PUSH(&world->allocator, &set->index, NULL)) {
            return false;
        }
    }
    if (!set->index.items[page]) {
        set->index.items[page] =
            kith_allocate_zeroed(&world->allocator, KITH_SPARSE_PAGE, sizeof(uint32_t));
    }
    return set->index.items[page] != NULL;
}

bool kith_sparse_cover_all(kith_world *world, kith_sparse_set *set) {
    for (; (size_t)set->covered << KITH_SPARSE_PAGE_BITS < world->storage.slots.capacity;
         set->covered++) {
        if (!kith_sparse_cover(world, set, set->covered << KITH_SPARSE_PAGE_BITS)) {
            return false;
        }
    }
    return true;
}

static void touch(kith_storage *storage, kith_sparse_set *set) {
    KITH_ASSERT(storage->defer_depth);
    if (!set->touched) {
        set->touched = true;
        set->settled = set->count;
        set->next_touched = storage->first_touched;
        storage->first_touched = set;
    }
}

void kith_sparse_mark(kith_storage *storage, kith_sparse_set *set, kith_entity entity,
                      bool present) {
    uint32_t *entry = kith_sparse_entry(set, entity);
    const uint32_t position = *entry >> KITH_SPARSE_FLAG_BITS;
    KITH_ASSERT(*entry);
    touch(storage, set);
    if (!(*entry & KITH_SPARSE_LISTED)) {
        *kith_sparse_at(set, position).next_listed = set->first_listed;
        set->first_listed = position + 1;
    }
    *entry = position << KITH_SPARSE_FLAG_BITS | KITH_SPARSE_LISTED |
             (present ? KITH_SPARSE_PRESENT : 0U);
}

char *kith_sparse_prepare(kith_world *world, kith_sparse_set *set, kith_entity entity) {
    kith_storage *storage = &world->storage;
    if (!kith_sparse_read(set, entity)) {
        if (!kith_sparse_reserve(world, set, 1) ||
            !kith_sparse_cover(world, set, kith_entity_index(entity))) {
            return NULL;
        }
        touch(storage, set);
        kith_sparse_push(set, kith_slot_of(storage, entity), entity,
                         kith_sparse_entry(set, entity));
        kith_sparse_mark(storage, set, entity, false);
    }
    return kith_sparse_value(world, set, kith_sparse_read(set, entity));
}

void kith_sparse_drop(kith_storage *storage, kith_entity entity, uint32_t origin) {
    for (kith_sparse_set *set = NULL; (set = next_in(storage, origin >> KITH_ORIGIN_BITS, set));) {
        uint32_t *entry = kith_sparse_entry(set, entity);
        if (!entry || !*entry) {
            continue;
        }
        if (storage->defer_depth) {
            kith_sparse_mark(storage, set, entity, false);
        } else {
            kith_sparse_fill(set, *entry >> KITH_SPARSE_FLAG_BITS);
        }
        *entry = 0;
    }
}

/* First each listed position stays or becomes a gap, which has a null handle. Then the gaps fill.
 */
static void settle(kith_sparse_set *set) {
    for (uint32_t next = set->first_listed; next;) {
        const kith_sparse_row row = kith_sparse_at(set, next - 1);
        uint32_t *entry = kith_sparse_entry(set, *row.entity);
        /* A dead entity's index may have gone to another, which has another position. */
        const bool own = *entry && *entry >> KITH_SPARSE_FLAG_BITS == next - 1;
        const bool stays = own && *entry & KITH_SPARSE_PRESENT;
        if (own) {
            *entry = stays ? *entry & ~(uint32_t)KITH_SPARSE_LISTED : 0;
        }
        row.entity->bits = stays ? row.entity->bits : 0;
        next = *row.next_listed;
    }
    for (uint32_t next = set->first_listed; next;
         next = *kith_sparse_at(set, next - 1).next_listed) {
        while (set->count && !kith_sparse_at(set, set->count - 1).entity->bits) {
            set->count--;
        }
        if (next <= set->count && !kith_sparse_at(set, next - 1).entity->bits) {
            kith_sparse_fill(set, next - 1);
        }
    }
    set->first_listed = 0;
    set->touched = false;
}

void kith_sparse_settle(kith_storage *storage) {
    for (; storage->first_touched; storage->first_touched = storage->first_touched->next_touched) {
        settle(storage->first_touched);
    }
}

void kith_sparse_shrink(kith_world *world, kith_sparse_set *set) {
    static const uint32_t unused[KITH_SPARSE_PAGE];
    keep_room_for(world, set, set->count);
    set->covered = 0;
    for (size_t i = 0; i < set->index.count; i++) {
        if (set->index.items[i] &&
            (!set->count || memcmp(set->index.items[i], unused, sizeof unused) == 0)) {
            kith_release(&world->allocator, set->index.items[i]);
            set->index.items[i] = NULL;
        }
    }
    if (!set->count) {
        KITH_VECTOR_RELEASE(&world->allocator, &set->index);
    }
}

void kith_sparse_sweep(kith_world *world) {
    kith_storage *storage = &world->storage;
    for (kith_sparse_set *set = NULL; (set = kith_sparse_after(storage, set));) {
        kith_holders_of(storage, set->component)->sparse = set->older = NULL;
    }
    for (size_t i = 0; i < KITH_SPARSE_BUCKETS; i++) {
        for (kith_sparse_set **link = &storage->sparse_buckets[i], *set; (set = *link);) {
            if (!set->outdated) {
                kith_holders_of(storage, set->component)->sparse = set;
                link = &set->next_in_bucket;
                continue;
            }
            KITH_ASSERT(set->count == 0);
            *link = set->next_in_bucket;
            kith_sparse_shrink(world, set);
            kith_release(&world->allocator, set);
            storage->sparse_count--;
            world->epoch++;
        }
    }
}

void kith_sparse_measure(const kith_sparse_set *set, kith_world_stats *stats) {
    kith_stats_add(stats, set->capacity, set->count, row_size(set));
    stats->bytes += sizeof *set + set->index.capacity * sizeof *set->index.items;
    for (size_t i = 0; i < set->index.count; i++) {
        stats->bytes += set->index.items[i] ? KITH_SPARSE_PAGE * sizeof(uint32_t) : 0;
    }
}
