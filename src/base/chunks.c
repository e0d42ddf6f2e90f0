#include "base/chunks.h"

#include <string.h>

static size_t items_in(size_t capacity, size_t chunk) {
    const size_t before = chunk * KITH_CHUNK_ITEMS;
    const size_t rest = capacity > before ? capacity - before : 0;
    return rest < KITH_CHUNK_ITEMS ? rest : KITH_CHUNK_ITEMS;
}

static void *make_chunk(const kith_allocator *allocator, size_t item_size, size_t count,
                        bool zeroed) {
    return zeroed ? kith_allocate_zeroed(allocator, count, item_size)
                  : kith_allocate(allocator, count * item_size);
}

static void keep_first(const kith_allocator *allocator, kith_chunks *chunks, size_t count) {
    while (chunks->list.count > count) {
        kith_release(allocator, chunks->list.items[--chunks->list.count]);
    }
}

/* The one chunk that is there both before and after, but with another length. */
static bool refit(const kith_allocator *allocator, kith_chunks *chunks, size_t item_size,
                  size_t capacity, bool zeroed) {
    const size_t chunk =
        (capacity < chunks->capacity ? capacity : chunks->capacity) / KITH_CHUNK_ITEMS;
    const size_t before = items_in(chunks->capacity, chunk);
    const size_t after = items_in(capacity, chunk);
    if (!before || !after || before == after) {
        return true;
    }
    void *items = make_chunk(allocator, item_size, after, zeroed);
    if (items) {
        memcpy(items, chunks->list.items[chunk], (before < after ? before : after) * item_size);
        kith_release(allocator, chunks->list.items[chunk]);
        chunks->list.items[chunk] = items;
    }
    return items != NULL;
}

bool kith_chunks_resize(const kith_allocator *allocator, kith_chunks *chunks, size_t item_size,
                        size_t capacity, bool zeroed) {
    const size_t had = chunks->list.count;
    const size_t wanted = (capacity + KITH_CHUNK_ITEMS - 1) / KITH_CHUNK_ITEMS;
    bool done =
        wanted <= had ||
        (kith_could_allocate(allocator, (uint64_t)(capacity - chunks->capacity) * item_size) &&
         KITH_RESERVE(allocator, &chunks->list, wanted - had));
    while (done && chunks->list.count < wanted) {
        void *items =
            make_chunk(allocator, item_size, items_in(capacity, chunks->list.count), zeroed);
        chunks->list.items[chunks->list.count] = items;
        done = items != NULL;
        chunks->list.count += done;
    }
    done = done && refit(allocator, chunks, item_size, capacity, zeroed);
    keep_first(allocator, chunks, done ? wanted : had);
    chunks->capacity = done ? capacity : chunks->capacity;
    return done;
}

size_t kith_chunks_roomy(const kith_chunks *chunks, size_t needed) {
    const size_t doubled = chunks->capacity * 2 + 16;
    const size_t wanted = needed < doubled && doubled < KITH_CHUNK_ITEMS ? doubled : needed;
    return doubled < KITH_CHUNK_ITEMS ? wanted : kith_align_up(wanted, KITH_CHUNK_ITEMS);
}

void kith_chunks_write(const kith_chunks *chunks, size_t item_size, size_t count, kith_tape *tape) {
    for (size_t chunk = 0; items_in(count, chunk); chunk++) {
        kith_tape_write(tape, chunks->list.items[chunk], items_in(count, chunk) * item_size);
    }
}

void kith_chunks_read(const kith_chunks *chunks, size_t item_size, size_t count, kith_tape *tape) {
    for (size_t chunk = 0; items_in(count, chunk); chunk++) {
        kith_tape_read(tape, chunks->list.items[chunk], items_in(count, chunk) * item_size);
    }
}

void kith_chunks_release(const kith_allocator *allocator, kith_chunks *chunks) {
    keep_first(allocator, chunks, 0);
    KITH_VECTOR_RELEASE(allocator, &chunks->list);
    chunks->capacity = 0;
}
