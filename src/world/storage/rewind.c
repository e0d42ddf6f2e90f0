/* The tape holds a header, the archetypes, the pages, the sparse sets, and then the values of the
 * slots, the flags and the pages, which preparing does not read. */
#include "world/storage/rewind.h"

#include "world/storage/lookup.h"
#include "world/storage/storage.h"

typedef struct taped_storage {
    size_t archetype_count, page_count, set_count;
    size_t alive, free_count, sweep_at;
    uint32_t slot_count, first_free, first_generation;
    uint32_t flag_words;
} taped_storage;

/* Its columns follow. */
typedef struct taped_archetype {
    uint32_t first, last_with_block, tail, count, capacity;
    uint16_t component_count;
    bool careful, reserved;
} taped_archetype;

typedef struct taped_page {
    uint32_t archetype, next, previous, bytes;
    uint16_t count, capacity;
    bool has_block, may_hide;
} taped_page;

/* Its handles follow, and then its values. */
typedef struct taped_set {
    kith_component component;
    uint32_t count;
} taped_set;

/* A tape's copy of a page has the page's own layout. One copy beats many short ones. */
static void copy_rows(char *to, const char *from, const kith_page *page) {
    enum {
        SMALL_PAGE = 4096
    };
    if (page->bytes <= SMALL_PAGE || page->count >= page->capacity / 2) {
        memcpy(to, from, page->bytes);
        return;
    }
    memcpy(to, from, page->count * sizeof(kith_entity));
    for (uint32_t i = 0; i < page->archetype->data_count; i++) {
        memcpy(to + page->offsets[i], from + page->offsets[i],
               (size_t)page->count * page->archetype->columns[i].size);
    }
}

/* The processor cannot foresee where the next one lies. */
static const kith_page *page_to_copy(const kith_storage *storage, uint32_t number) {
    const char *next =
        number + 1 < storage->pages.count ? storage->pages.items[number + 1].block : NULL;
    for (size_t done = 0; next && done < 8 * (size_t)KITH_MAX_ALIGN; done += KITH_MAX_ALIGN) {
        KITH_PREFETCH(next + done);
    }
    return kith_page_at(storage, number);
}

/* In one direction or the other. */
static void copy_entries(const kith_sparse_set *set, kith_tape *tape, bool to_tape) {
    kith_entity *entities = kith_tape_next(tape, set->count * sizeof *entities);
    char *values = kith_tape_next(tape, (size_t)set->count * set->size);
    for (size_t done = 0; entities && done < set->count;) {
        const kith_sparse_row row = kith_sparse_at(set, (uint32_t)done);
        const size_t count =
            row.neighbours < set->count - done ? row.neighbours : set->count - done;
        char *value = values + done * set->size;
        memcpy(to_tape ? entities + done : row.entity, to_tape ? row.entity : entities + done,
               count * sizeof *entities);
        memcpy(to_tape ? value : row.value, to_tape ? row.value : value, count * set->size);
        done += count;
    }
}

static taped_storage header_of(const kith_storage *storage) {
    taped_storage header = {.archetype_count = storage->archetypes.count,
                            .page_count = storage->pages.count,
                            .alive = storage->alive,
                            .free_count = storage->free_count,
                            .sweep_at = storage->sweep_at,
                            .slot_count = storage->lookup.slot_count,
                            .first_free = storage->first_free,
                            .first_generation = storage->first_generation};
    header.flag_words = storage->hidden.words ? header.slot_count / KITH_FLAG_WORD + 1 : 0;
    for (const kith_sparse_set *set = NULL; (set = kith_sparse_after(storage, set));) {
        header.set_count += set->count != 0;
    }
    return header;
}

static void write_archetype(const kith_archetype *archetype, kith_tape *tape) {
    const taped_archetype taped = {
        archetype->first,    archetype->last_with_block, archetype->tail,    archetype->count,
        archetype->capacity, archetype->component_count, archetype->careful, archetype->reserved};
    kith_tape_write(tape, &taped, sizeof taped);
    kith_tape_write(tape, archetype->columns, taped.component_count * sizeof(kith_column_type));
}

static void write_pages(const kith_storage *storage, kith_tape *tape) {
    taped_page *taped = kith_tape_next(tape, storage->pages.count * sizeof *taped);
    for (uint32_t number = 1; taped && number < storage->pages.count; number++) {
        const kith_page *page = kith_page_at(storage, number);
        taped[number] = (taped_page){
            page->archetype->index, page->next,          page->previous, page->bytes, page->count,
            page->capacity,         page->block != NULL, page->may_hide};
    }
}

void kith_storage_write_tape(const kith_world *world, kith_tape *tape) {
    const kith_storage *storage = &world->storage;
    KITH_ASSERT(!storage->defer_depth && !storage->any_outdated);
    const taped_storage header = header_of(storage);
    kith_tape_write(tape, &header, sizeof header);
    for (size_t i = 0; i < header.archetype_count; i++) {
        write_archetype(storage->archetypes.items[i], tape);
    }
    write_pages(storage, tape);
    for (const kith_sparse_set *set = NULL; (set = kith_sparse_after(storage, set));) {
        if (set->count) {
            kith_tape_write(tape, &(taped_set){set->component, set->count}, sizeof(taped_set));
            copy_entries(set, tape, true);
        }
    }
    kith_chunks_write(&storage->slots, sizeof(kith_slot), header.slot_count, tape);
    kith_tape_write(tape, storage->hidden.words, header.flag_words * sizeof(kith_flag_words));
    for (uint32_t number = 1; number < header.page_count; number++) {
        const kith_page *page =
            tape->block ? page_to_copy(storage, number) : kith_page_at(storage, number);
        char *rows = page->count ? kith_tape_next(tape, page->bytes) : NULL;
        if (rows) {
            copy_rows(rows, page->block, page);
        }
    }
}

/* Where it was, unless the archetypes have been swept since. NULL after reporting a failure. */
static kith_archetype *find_archetype(kith_world *world, size_t index, kith_tape *tape) {
    const taped_archetype *taped = kith_tape_next(tape, sizeof *taped);
    const size_t bytes = taped->component_count * sizeof(kith_column_type);
    const kith_column_type *columns = kith_tape_next(tape, bytes);
    kith_archetype *known =
        index < world->storage.archetypes.count ? world->storage.archetypes.items[index] : NULL;
    if (known && known->component_count == taped->component_count &&
        memcmp(known->columns, columns, bytes) == 0) {
        return known;
    }
    kith_component components[KITH_MAX_COMPONENTS];
    for (size_t i = 0; i < taped->component_count; i++) {
        components[i] = columns[i].component;
    }
    return kith_archetype_of(world, taped->component_count ? components : NULL,
                             taped->component_count);
}

static bool is_laid_out_as(const kith_storage *storage, const kith_rewind *rewind, uint32_t number,
                           const taped_page *taped) {
    const kith_page *page = number < storage->pages.count ? kith_page_at(storage, number) : NULL;
    return page && page->archetype == rewind->archetypes[taped->archetype] &&
           page->capacity == taped->capacity && page->bytes == taped->bytes;
}

static bool supply_page(kith_world *world, kith_rewind *rewind, uint32_t number,
                        const taped_page *taped) {
    const bool kept = is_laid_out_as(&world->storage, rewind, number, taped);
    const bool needs_block =
        taped->has_block && !(kept && kith_page_at(&world->storage, number)->block);
    rewind->pages_kept += kept && rewind->pages_kept == number;
    if (kept && !needs_block) {
        return true;
    }
    if (!KITH_RESERVE(&world->allocator, &rewind->supplies, 1)) {
        return false;
    }
    kith_page_supply *supply = &rewind->supplies.items[rewind->supplies.count++];
    *supply = (kith_page_supply){.number = number};
    return (kept || (supply->offsets = kith_page_offsets(
                         world, rewind->archetypes[taped->archetype], taped->capacity))) &&
           (!needs_block || (supply->block = kith_block_take(world, taped->bytes)));
}

static bool make_room_in_set(kith_world *world, kith_tape *tape) {
    const taped_set *taped = kith_tape_next(tape, sizeof *taped);
    const kith_entity *entities = kith_tape_next(tape, taped->count * sizeof *entities);
    kith_sparse_set *set = kith_sparse_ensure(world, taped->component);
    bool done = set && (taped->count <= set->count ||
                        kith_sparse_reserve(world, set, taped->count - set->count));
    for (size_t i = 0; done && i < taped->count; i++) {
        done = kith_sparse_entry(set, entities[i]) ||
               kith_sparse_cover(world, set, kith_entity_index(entities[i]));
    }
    (void)kith_tape_next(tape, set ? (size_t)taped->count * set->size : 0);
    return done;
}

static kith_status make_room(kith_world *world, const taped_storage *header, kith_tape *tape,
                             kith_rewind *rewind) {
    kith_storage *storage = &world->storage;
    const size_t taken = storage->lookup.slot_count - storage->free_count;
    kith_status status = header->slot_count > taken
                             ? kith_slots_grow(world, header->slot_count - taken, false)
                             : KITH_OK;
    status = status == KITH_OK && header->flag_words ? kith_hiding_start(world) : status;
    for (size_t i = 0; status == KITH_OK && i < header->archetype_count; i++) {
        rewind->archetypes[i] = find_archetype(world, i, tape);
        status = rewind->archetypes[i] ? KITH_OK : world->status;
    }
    if (status != KITH_OK) {
        return status;
    }
    const taped_page *pages = kith_tape_next(tape, header->page_count * sizeof *pages);
    bool done =
        header->page_count <= storage->pages.count ||
        KITH_RESERVE(&world->allocator, &storage->pages, header->page_count - storage->pages.count);
    for (uint32_t number = 1; done && number < header->page_count; number++) {
        done = supply_page(world, rewind, number, &pages[number]);
    }
    for (size_t i = 0; done && i < header->set_count; i++) {
        done = make_room_in_set(world, tape);
    }
    return done ? KITH_OK : kith_world_no_memory(world);
}

kith_status kith_rewind_prepare(kith_world *world, kith_tape tape, kith_rewind *rewind) {
    KITH_ASSERT(!world->storage.defer_depth && !world->storage.any_outdated);
    *rewind = (kith_rewind){.tape = tape, .pages_kept = 1};
    const taped_storage *header = kith_tape_next(&tape, sizeof *header);
    rewind->archetypes =
        kith_allocate(&world->allocator, header->archetype_count * sizeof(kith_archetype *));
    const kith_status status =
        rewind->archetypes ? make_room(world, header, &tape, rewind) : kith_world_no_memory(world);
    if (status != KITH_OK) {
        kith_rewind_cancel(world, rewind);
    }
    return status;
}

void kith_rewind_cancel(kith_world *world, kith_rewind *rewind) {
    for (size_t i = 0; i < rewind->supplies.count; i++) {
        kith_release(&world->allocator, rewind->supplies.items[i].offsets);
        kith_release(&world->allocator, rewind->supplies.items[i].block);
    }
    KITH_VECTOR_RELEASE(&world->allocator, &rewind->supplies);
    kith_release(&world->allocator, (void *)rewind->archetypes);
    rewind->archetypes = NULL;
}

static void read_archetypes(kith_storage *storage, const taped_storage *header,
                            kith_rewind *rewind) {
    for (size_t i = 0; i < storage->archetypes.count; i++) {
        kith_archetype *archetype = storage->archetypes.items[i];
        archetype->first = archetype->last_with_block = archetype->tail = 0;
        archetype->count = archetype->capacity = 0;
        archetype->reserved = false;
    }
    for (size_t i = 0; i < header->archetype_count; i++) {
        const taped_archetype *taped = kith_tape_next(&rewind->tape, sizeof *taped);
        (void)kith_tape_next(&rewind->tape, taped->component_count * sizeof(kith_column_type));
        kith_archetype *archetype = rewind->archetypes[i];
        archetype->first = taped->first;
        archetype->last_with_block = taped->last_with_block;
        archetype->tail = taped->tail;
        archetype->count = taped->count;
        archetype->capacity = taped->capacity;
        archetype->reserved = taped->reserved;
        archetype->careful = archetype->careful || taped->careful;
    }
}

/* Takes from each page what the tape's page of that number has no use for. */
static void strip_pages(kith_world *world, const kith_rewind *rewind, const taped_page *taped,
                        size_t count) {
    kith_storage *storage = &world->storage;
    for (uint32_t number = 1; number < storage->pages.count; number++) {
        const bool kept = number < count && is_laid_out_as(storage, rewind, number, &taped[number]);
        if (kith_page_at(storage, number)->block && !(kept && taped[number].has_block)) {
            kith_block_give(world, number, true);
        }
        if (!kept) {
            kith_page_release(world, number);
        }
    }
}

static void read_pages(kith_world *world, size_t count, kith_rewind *rewind) {
    kith_storage *storage = &world->storage;
    const taped_page *taped = kith_tape_next(&rewind->tape, count * sizeof *taped);
    strip_pages(world, rewind, taped, count);
    while (storage->pages.count < count) {
        storage->pages.items[storage->pages.count++] = (kith_page){0};
    }
    storage->pages.count = count;
    for (uint32_t number = 1; number < count; number++) {
        kith_page *page = kith_page_at(storage, number);
        *page = (kith_page){.block = page->block,
                            .offsets = page->offsets,
                            .archetype = rewind->archetypes[taped[number].archetype],
                            .count = taped[number].count,
                            .capacity = taped[number].capacity,
                            .next = taped[number].next,
                            .previous = taped[number].previous,
                            .bytes = taped[number].bytes,
                            .may_hide = taped[number].may_hide};
    }
    while (rewind->supplies.count) {
        const kith_page_supply supply = rewind->supplies.items[--rewind->supplies.count];
        kith_page *page = kith_page_at(storage, supply.number);
        page->offsets = supply.offsets ? supply.offsets : page->offsets;
        page->block = supply.block ? supply.block : page->block;
    }
}

static void read_sets(kith_storage *storage, size_t count, kith_tape *tape) {
    for (kith_sparse_set *set = NULL; (set = kith_sparse_after(storage, set));) {
        while (set->count) {
            *kith_sparse_entry(set, *kith_sparse_at(set, --set->count).entity) = 0;
        }
    }
    for (size_t i = 0; i < count; i++) {
        const taped_set *taped = kith_tape_next(tape, sizeof *taped);
        kith_sparse_set *set = kith_sparse_set_of(storage, taped->component);
        set->count = taped->count;
        copy_entries(set, tape, false);
        for (uint32_t position = 0; position < set->count; position++) {
            *kith_sparse_entry(set, *kith_sparse_at(set, position).entity) =
                position << KITH_SPARSE_FLAG_BITS | KITH_SPARSE_PRESENT;
        }
    }
}

static void read_slots(kith_storage *storage, const taped_storage *header, kith_tape *tape) {
    kith_chunks_read(&storage->slots, sizeof(kith_slot), header->slot_count, tape);
    storage->lookup.slot_count = header->slot_count;
    storage->first_free = header->first_free;
    storage->free_count = header->free_count;
    storage->first_generation = header->first_generation;
    storage->alive = header->alive;
    if (storage->hidden.words) {
        memset(storage->hidden.words, 0, kith_flags_bytes(&storage->hidden));
        kith_tape_read(tape, storage->hidden.words, header->flag_words * sizeof(kith_flag_words));
    }
}

void kith_rewind_commit(kith_world *world, kith_rewind *rewind) {
    kith_storage *storage = &world->storage;
    kith_tape *tape = &rewind->tape;
    const taped_storage *header = kith_tape_next(tape, sizeof *header);
    read_archetypes(storage, header, rewind);
    read_pages(world, header->page_count, rewind);
    read_sets(storage, header->set_count, tape);
    read_slots(storage, header, tape);
    for (uint32_t number = 1; number < header->page_count; number++) {
        const kith_page *page = page_to_copy(storage, number);
        if (page->count) {
            copy_rows(page->block, kith_tape_next(tape, page->bytes), page);
        }
    }
    storage->sweep_at = header->sweep_at;
    kith_rewind_cancel(world, rewind);
    kith_change_everything(world);
    kith_news_lose(&world->news);
}
