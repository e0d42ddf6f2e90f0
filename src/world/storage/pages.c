#include "world/storage/pages.h"

#include "base/copy.h"
#include "world/storage/lookup.h"

/* Most archetypes hold few rows, so pages start small, and double until they make runs worth a
 * loop's while. Most rows are in large archetypes, so those grow by a part, which leaves little
 * unused, up to a size at which loops run at the speed of arrays. */
enum {
    FIRST_ROWS = 8,
    FAIR_BYTES = 16384,
    GROWTH_PART = 4,
    SMALLEST_CLASS = 12,
    LARGEST_CLASS = 20,
    MOST_ROWS = 1 << KITH_ROW_BITS,
    MOST_PAGES = 1 << KITH_PAGE_BITS
};

/* The block's size, with each column's offset if they are wanted. Even a short column starts on a
 * cache line, since games rely on that for aligned vector loads. */
static uint32_t lay_out(const kith_archetype *archetype, uint32_t rows, uint32_t *offsets_or_null) {
    size_t end = rows * sizeof(kith_entity);
    for (uint32_t i = 0; i < archetype->data_count; i++) {
        const size_t size = archetype->columns[i].size;
        end = kith_align_up(end, KITH_MAX_ALIGN);
        if (offsets_or_null) {
            offsets_or_null[i] = (uint32_t)end;
        }
        end += (rows - 1) * size + kith_align_up(size, KITH_COPY_UNIT);
    }
    return (uint32_t)end;
}

static uint32_t class_of(uint32_t bytes) {
    uint32_t size_class = SMALLEST_CLASS;
    while (UINT32_C(1) << size_class < bytes) {
        size_class++;
    }
    return size_class;
}

/* At least one, however wide. */
static uint32_t rows_within(const kith_archetype *archetype, uint32_t bytes) {
    uint32_t high = bytes / archetype->row_size;
    high = high < MOST_ROWS ? high : MOST_ROWS;
    uint32_t low = 1;
    while (low < high) {
        const uint32_t middle = high - (high - low) / 2;
        const bool fits = lay_out(archetype, middle, NULL) <= bytes;
        low = fits ? middle : low;
        high = fits ? high : middle - 1;
    }
    return low;
}

/* Gives a page its capacity and size. It fills a size class, so that its block can serve others
 * later, unless `exact`: a large request is met to the row. */
static void size_page(kith_page *page, size_t wanted, bool exact) {
    const kith_archetype *archetype = page->archetype;
    const uint64_t bytes =
        (uint64_t)(wanted < MOST_ROWS ? wanted : MOST_ROWS) * archetype->row_size;
    const uint32_t largest = UINT32_C(1) << LARGEST_CLASS;
    const uint32_t whole = UINT32_C(1)
                           << class_of(exact || bytes > largest ? largest : (uint32_t)bytes);
    const uint32_t rows = rows_within(archetype, whole);
    page->capacity = (uint16_t)(exact && wanted < rows ? wanted : rows);
    const uint32_t needed = lay_out(archetype, page->capacity, NULL);
    page->bytes = needed > whole || (exact && needed < whole - whole / 64) ? needed : whole;
}

uint32_t *kith_page_offsets(kith_world *world, const kith_archetype *archetype, uint32_t capacity) {
    uint32_t *offsets = kith_allocate(&world->allocator, archetype->data_count * sizeof *offsets);
    if (offsets) {
        lay_out(archetype, capacity, offsets);
    }
    return offsets;
}

static bool add_page(kith_world *world, kith_archetype *archetype, size_t wanted, bool exact) {
    kith_storage *storage = &world->storage;
    kith_page page = {.archetype = archetype, .previous = archetype->last_with_block};
    size_page(&page, wanted, exact);
    uint32_t *offsets = kith_page_offsets(world, archetype, page.capacity);
    const uint32_t number = (uint32_t)storage->pages.count;
    page.offsets = offsets;
    if (!offsets || number == MOST_PAGES || !KITH_PUSH(&world->allocator, &storage->pages, page)) {
        kith_release(&world->allocator, offsets);
        return false;
    }
    *(page.previous ? &kith_page_at(storage, page.previous)->next : &archetype->first) = number;
    return true;
}

/* NULL for a size of its own. */
static void **idle_list(kith_storage *storage, uint32_t bytes) {
    const uint32_t size_class = class_of(bytes);
    return bytes == UINT32_C(1) << size_class ? &storage->idle_blocks[size_class] : NULL;
}

static void *pop_block(void **list) {
    void *block = *list;
    memcpy((void *)list, block, sizeof block);
    return block;
}

static uint32_t first_without_block(const kith_storage *storage, const kith_archetype *archetype) {
    return archetype->last_with_block ? kith_page_at(storage, archetype->last_with_block)->next
                                      : archetype->first;
}

char *kith_block_take(kith_world *world, uint32_t bytes) {
    void **idle = idle_list(&world->storage, bytes);
    if (!idle || !*idle) {
        return kith_allocate_aligned(&world->allocator, bytes, KITH_MAX_ALIGN);
    }
    world->storage.idle_bytes -= bytes;
    return pop_block(idle);
}

static bool take_block(kith_world *world, kith_archetype *archetype) {
    const uint32_t number = first_without_block(&world->storage, archetype);
    kith_page *page = kith_page_at(&world->storage, number);
    page->block = kith_block_take(world, page->bytes);
    if (page->block) {
        archetype->last_with_block = number;
        archetype->tail = archetype->tail ? archetype->tail : number;
        archetype->capacity += page->capacity;
    }
    return page->block != NULL;
}

void kith_block_give(kith_world *world, uint32_t number, bool reusable) {
    kith_storage *storage = &world->storage;
    kith_page *page = kith_page_at(storage, number);
    void **idle = reusable ? idle_list(storage, page->bytes) : NULL;
    if (idle) {
        memcpy(page->block, (void *)idle, sizeof *idle);
        *idle = page->block;
        storage->idle_bytes += page->bytes;
    } else {
        kith_release(&world->allocator, page->block);
    }
    kith_lookup_forget_page(storage, number);
    page->block = NULL;
}

/* Of the last page that has one. */
static void give_block(kith_world *world, kith_archetype *archetype, bool reusable) {
    const kith_page *page = kith_page_at(&world->storage, archetype->last_with_block);
    kith_block_give(world, archetype->last_with_block, reusable);
    archetype->capacity -= page->capacity;
    archetype->tail =
        archetype->tail == archetype->last_with_block ? page->previous : archetype->tail;
    archetype->last_with_block = page->previous;
}

static size_t usual_rows(const kith_archetype *archetype) {
    const size_t fair = FAIR_BYTES / archetype->row_size;
    const size_t doubling = archetype->capacity < fair ? archetype->capacity : fair;
    const size_t part = archetype->capacity / GROWTH_PART;
    const size_t rows = part > doubling ? part : doubling;
    return rows < FIRST_ROWS ? FIRST_ROWS : rows;
}

static bool grow_to(kith_world *world, kith_archetype *archetype, size_t needed, bool exact) {
    const uint32_t last = archetype->last_with_block;
    const size_t usual = usual_rows(archetype);
    exact = exact || needed - archetype->capacity > 2 * usual;
    bool done = kith_could_allocate(&world->allocator,
                                    (uint64_t)(needed - archetype->capacity) * archetype->row_size);
    while (done && archetype->capacity < needed) {
        done = (first_without_block(&world->storage, archetype) ||
                add_page(world, archetype, exact ? needed - archetype->capacity : usual, exact)) &&
               take_block(world, archetype);
    }
    while (!done && archetype->last_with_block != last) {
        give_block(world, archetype, false);
    }
    return done;
}

kith_status kith_pages_grow(kith_world *world, kith_archetype *archetype, size_t extra) {
    const size_t used = (size_t)archetype->count + archetype->expected;
    if (extra > KITH_MAX_ENTITIES || used + extra > KITH_MAX_ENTITIES) {
        return kith_world_full(world);
    }
    return grow_to(world, archetype, used + extra, false) ? KITH_OK : kith_world_no_memory(world);
}

void kith_pages_step_back(kith_world *world, kith_archetype *archetype) {
    kith_storage *storage = &world->storage;
    const uint32_t emptied = archetype->tail;
    const kith_page *last = kith_page_at(storage, archetype->last_with_block);
    archetype->tail = kith_page_at(storage, emptied)->previous;
    /* A block of a size of its own was asked for by the game, and is of no use to others. */
    if (archetype->last_with_block != emptied && idle_list(storage, last->bytes) &&
        archetype->capacity - last->capacity >= archetype->count + archetype->expected) {
        give_block(world, archetype, true);
    }
}

void kith_page_release(kith_world *world, uint32_t number) {
    kith_page *page = kith_page_at(&world->storage, number);
    void *offsets = NULL;
    memcpy((void *)&offsets, (const void *)&page->offsets, sizeof offsets);
    kith_release(&world->allocator, offsets);
    kith_release(&world->allocator, page->block);
    *page = (kith_page){0};
}

static void drop_chain(kith_world *world, uint32_t number) {
    while (number) {
        const uint32_t next = kith_page_at(&world->storage, number)->next;
        kith_page_release(world, number);
        number = next;
    }
}

void kith_pages_drop(kith_world *world, kith_archetype *archetype) {
    drop_chain(world, archetype->first);
    archetype->first = archetype->tail = archetype->last_with_block = archetype->capacity = 0;
}

static void move_cells(const kith_storage *storage, kith_column_type column, char *to, char *from,
                       size_t count) {
    const kith_component_type *type = kith_component_type_of(storage->types, column.component);
    if (!type->move) {
        memcpy(to, from, count * column.size);
    }
    for (size_t i = 0; type->move && i < count; i++) {
        type->move(to + i * column.size, from + i * column.size, type->context);
    }
}

/* Appends a page's rows to the archetype, which has room. Their slots are left behind. */
static void append_page(kith_storage *storage, kith_archetype *archetype, const kith_page *from) {
    for (uint32_t done = 0; done < from->count;) {
        kith_page *to = kith_page_at(storage, archetype->tail);
        const uint32_t room = (uint32_t)(to->capacity - to->count);
        const uint32_t count = from->count - done < room ? from->count - done : room;
        if (!count) {
            archetype->tail = to->next;
            continue;
        }
        memcpy(kith_page_entities(to) + to->count, kith_page_entities(from) + done,
               count * sizeof(kith_entity));
        for (uint32_t i = 0; i < archetype->data_count; i++) {
            move_cells(storage, archetype->columns[i], kith_cell(to, i, to->count),
                       kith_cell(from, i, done), count);
        }
        to->may_hide = to->may_hide || from->may_hide;
        to->count = (uint16_t)(to->count + count);
        done += count;
    }
}

static void point_slots_at(kith_storage *storage, const kith_page *page, uint32_t number) {
    for (uint32_t row = 0; row < page->count; row++) {
        kith_slot_set(kith_slot_of(storage, kith_page_entities(page)[row]), KITH_SLOT_SETTLED,
                      kith_address_at(number, row).bits);
    }
}

void kith_pages_compact(kith_world *world, kith_archetype *archetype) {
    kith_storage *storage = &world->storage;
    KITH_ASSERT(!storage->defer_depth && !archetype->expected);
    const uint32_t old[] = {archetype->first, archetype->tail, archetype->last_with_block,
                            archetype->capacity};
    if (archetype->count == archetype->capacity && !first_without_block(storage, archetype)) {
        return;
    }
    archetype->first = archetype->tail = archetype->last_with_block = archetype->capacity = 0;
    if (!grow_to(world, archetype, archetype->count, true)) {
        kith_pages_drop(world, archetype);
        archetype->first = old[0];
        archetype->tail = old[1];
        archetype->last_with_block = old[2];
        archetype->capacity = old[3];
        return;
    }
    for (uint32_t number = old[0]; number; number = kith_page_at(storage, number)->next) {
        append_page(storage, archetype, kith_page_at(storage, number));
    }
    for (uint32_t number = archetype->first; number; number = kith_page_at(storage, number)->next) {
        point_slots_at(storage, kith_page_at(storage, number), number);
    }
    drop_chain(world, old[0]);
}

/* A page's `next` is still its old number when that page's own turn comes. */
static void renumber(kith_storage *storage, uint32_t from, uint32_t to) {
    kith_page *page = kith_page_at(storage, to);
    *page = *kith_page_at(storage, from);
    kith_archetype *archetype = page->archetype;
    *(page->previous ? &kith_page_at(storage, page->previous)->next : &archetype->first) = to;
    if (page->next) {
        kith_page_at(storage, page->next)->previous = to;
    }
    archetype->tail = archetype->tail == from ? to : archetype->tail;
    archetype->last_with_block =
        archetype->last_with_block == from ? to : archetype->last_with_block;
    point_slots_at(storage, page, to);
}

void kith_pages_renumber(kith_storage *storage) {
    KITH_ASSERT(!storage->defer_depth);
    uint32_t kept = 1;
    for (uint32_t number = 1; number < storage->pages.count; number++) {
        if (kith_page_at(storage, number)->archetype && number != kept++) {
            renumber(storage, number, kept - 1);
        }
    }
    storage->pages.count = kept;
    storage->epoch++;
}

void kith_idle_blocks_release(kith_world *world) {
    for (size_t i = 0; i < KITH_BLOCK_CLASSES; i++) {
        while (world->storage.idle_blocks[i]) {
            kith_release(&world->allocator, pop_block(&world->storage.idle_blocks[i]));
        }
    }
    world->storage.idle_bytes = 0;
}
